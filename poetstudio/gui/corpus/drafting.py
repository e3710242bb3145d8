"""The annotation that a dialog starts from, for what is picked in the poem."""

from poetstudio.corpus.scanning.analysis import Analysis
from poetstudio.documents.edition import on_selection
from poetstudio.documents.poem import Annotation, AnnotationKind
from poetstudio.errors import InputError
from poetstudio.gui.corpus.poem_view import PoemView
from poetstudio.script.letters import WORD
from poetstudio.translation import tr


def draft_at(
    view: PoemView, kind: AnnotationKind, analysis: Analysis, witness: tuple[str, str]
) -> Annotation:
    """`witness` is the siglum and folio that were last used."""
    scansion = analysis.lines.get(view.line)
    first, last = view.first, view.last
    if first == last and kind in ("tag", "note"):
        return Annotation(kind, line=view.line)
    if first == last and kind in ("weight", "vowels"):
        raise InputError(tr("Pick a word with ← or a syllable with Alt+←, or click on it."))
    if first[0] != last[0] and kind not in ("tag", "note"):
        raise InputError(tr("Pick words within one line."))
    if first == last:
        first, last = (view.line, 0), (view.line, len(view.texts[view.line]))
    draft = on_selection(analysis.poem, Annotation(kind), first, last)
    text = view.texts[view.line][first[1] : last[1]]
    if kind == "weight" and scansion:
        within = [s for s in scansion.syllables if first[1] <= s.start and s.end <= last[1]]
        if len(within) > 1:
            raise InputError(tr("Pick one syllable: click on its mark, or press Alt+←."))
        return draft._replace(value=within[0].weight if within else "")
    if kind == "vowels" and scansion:
        place = len(WORD.findall(scansion.text[: first[1]]))
        vowelled = WORD.findall(scansion.diacritized)[place : place + 1]
        return draft._replace(value=vowelled[0] if WORD.fullmatch(text) and vowelled else text)
    if kind == "page":
        draft = draft._replace(end=draft.start)
    if kind in ("variant", "page"):
        draft = draft._replace(witness=witness[0], folio=witness[1])
    return draft._replace(value=text) if kind in ("variant", "emendation", "vowels") else draft
