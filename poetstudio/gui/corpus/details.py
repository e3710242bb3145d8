"""What the poem's panel says of the poem in view, and of its present line."""

from html import escape
from typing import cast

from poetstudio.corpus.citing import summary
from poetstudio.corpus.scanning.analysis import Analysis
from poetstudio.documents.edition import by_line
from poetstudio.documents.labels import meter_words
from poetstudio.documents.poem import Poem
from poetstudio.documents.witnesses.texts import is_rearranged, sigla_of
from poetstudio.gui.common import terms
from poetstudio.gui.common.locale import direction
from poetstudio.gui.corpus.annotation_list import signed
from poetstudio.prosody.scansion import Form
from poetstudio.translation import isolated, right_to_left, tr


def poem_details(analysis: Analysis) -> str:
    poem, lang = analysis.poem, analysis.poem.language
    start = "\u200f" if right_to_left() else "\u200e"  # a label's direction is its first letter's
    said = [
        f"{signed(who)}: {isolated(meter_words(meter, lang))} {when[:10]}"
        for who, meter, when in analysis.labels()
    ]
    lines = filter(None, (_about(poem), *said, _about_witnesses(poem)))
    return "\n".join(start + line for line in lines)


def line_details(analysis: Analysis, at: int) -> str:
    """As rich text."""
    rows = [f"<b>{tr('Line {}', at + 1)}</b>"]
    if scansion := analysis.lines.get(at):
        rows[0] += (
            f" · {terms.verdict(scansion.verdict)} · {terms.weights(scansion.pattern, False)}"
        )
        if marked := analysis.faulty_marks.get(at):
            word = scansion.text[slice(*marked)]
            rows.append(escape(tr("It scans without the vowel marks typed in «{}».", word)))
        faults = scansion.faults + scansion.rhyme_faults
        for note in faults + scansion.remarks + scansion.licences:
            where = isolated(terms.touched(scansion.text, note)[:60])
            rows.append(escape(f"{where}: {note.message}"))
            if note.kind == "guess":
                rows.append(tr("To correct it, pick the word and press Ctrl+D."))
    elif code := analysis.poem.lines[at].other_lang:
        rows.append(escape(tr("Not scanned: the source gives its language as {}.", code)))
    for witness, other in analysis.witness_texts.get(at, ()):
        name = escape(isolated(witness or tr("As imported")))
        rows.insert(
            1,
            f"<b>{name}</b>: {escape(isolated(other.text))} · {terms.verdict(other.verdict)}",
        )
    for said in by_line(analysis.poem)[at]:
        if said.kind in ("note", "tag"):
            rows.insert(1, f"<b>{escape(signed(said.author))}</b>: {escape(isolated(said.value))}")
    return "".join(f'<p dir="{direction()}" style="margin: 2px 8px">{row}</p>' for row in rows)


def _about_witnesses(poem: Poem) -> str:
    sigla = tr(", ").join(map(isolated, sigla_of(poem)))
    sigla = "\u200f" + sigla if sigla and right_to_left() else sigla
    said = [tr("Witnesses: {}. Ctrl+Shift+W sets them side by side.", sigla)] * bool(sigla)
    if is_rearranged(poem):
        said.append(tr("Your text adds, drops or moves lines. Here they stand as in the base."))
    return " ".join(said)


def _about(poem: Poem) -> str:
    meter, form, rhyme, radif = summary(poem)
    parts = (
        isolated(terms.form(cast(Form, form))) if form else "",
        isolated(meter) if meter else "",
        tr("rhyme {}", rhyme) if rhyme else "",
        tr("radif {}", radif) if radif else "",
    )
    return " · ".join(filter(None, parts))
