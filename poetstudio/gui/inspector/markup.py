"""Pieces of the inspector's rich text."""

from html import escape

from poetstudio.gui.common import terms
from poetstudio.gui.common.fonts import NASKH, typeface_for
from poetstudio.gui.common.locale import direction
from poetstudio.gui.common.theme import Theme
from poetstudio.prosody.lessons import LESSONS, example_of, mend
from poetstudio.prosody.scansion import Note, Scansion
from poetstudio.prosody.taqti import TaqtiFoot, taqti
from poetstudio.script.languages import Calligraphy
from poetstudio.script.letters import Lang
from poetstudio.translation import isolated


def rtl(html: str, size: int, family: str = NASKH, colour: str = "") -> str:
    style = f"margin:0; font-family:'{family}'; font-size:{size}px"
    return f'<p dir="rtl" style="{style}{colour and "; color:" + colour}">{html}</p>'


def paragraph(html: str, colour: str, above: int = 2) -> str:
    return f'<p dir="{direction()}" style="margin:{above}px 0 0; color:{colour}">{html}</p>'


def link(target: str, text: str) -> str:
    return f'<a href="#{target}" style="text-decoration:none">{text}</a>'


def told(line: Scansion, note: Note) -> str:
    """The note, after the words that it is about unless it begins with them."""
    words, message = terms.touched(line.text, note), note.message
    is_named = message.lstrip("«\u2068").startswith(words)
    return escape(message if is_named else f"«{isolated(words)}»: {message}")


def advice(line: Scansion, note: Note) -> str:
    how = mend(note, line.lang, of_rhyme=note in line.rhyme_faults)
    return escape(format(how)) if how else ""


def lesson(kind: str, lang: Lang, script: Calligraphy, theme: Theme) -> str:
    """What a licence is, and an example."""
    example = example_of(kind, lang)
    marked = f'<span style="background:{theme.qafia}">{escape(example.words)}</span>'
    before, _, after = map(escape, example.line.rpartition(example.words))
    poet = f' <span style="font-size:12px; color:{theme.muted}">({example.poet})</span>'
    family = typeface_for(example.lang, script, 16).family
    verse = rtl(before + marked + after + poet * bool(example.poet), 16, family)
    return paragraph(escape(format(LESSONS[kind])), theme.muted) + verse


def taqti_table(line: Scansion, theme: Theme, numbers: bool, across: int) -> str:
    """`across` feet to a row. It is in Naskh, where single letters and their marks are clearest."""
    feet = taqti(line)
    if not line.feet:  # prose has no feet to part it
        pieces = feet[0].pieces
        feet = [TaqtiFoot("", pieces[at : at + 4]) for at in range(0, len(pieces), 4)]
    cells = [_foot(foot, line, theme, numbers) for foot in feet]
    cells += ["<td></td>"] * (-len(cells) % across)
    # Qt lays a table out from the left, whatever its direction.
    rows = ("".join(cells[at : at + across][::-1]) for at in range(0, len(cells), across))
    body = "".join(f"<tr>{row}</tr>" for row in rows).replace(
        "<td bg", f'<td width="{100 // across}%" bg'
    )
    # The cells are in the order of the eye, so the line follows for copying and screen readers.
    line_of = " | ".join(" ".join(piece.letters for piece in foot.pieces) for foot in feet)
    table = f'<table width="100%" cellspacing="4" cellpadding="2">{body}</table>'
    return table + rtl(escape(line_of), 14, colour=theme.muted)


def _foot(foot: TaqtiFoot, line: Scansion, theme: Theme, numbers: bool) -> str:
    def cell(text: str, size: int, colour: str, columns: int = 1) -> str:
        style = f"font-family:'{NASKH}'; font-size:{size}px; color:{colour}; white-space:nowrap"
        return f'<td align="center" colspan="{columns}" style="{style}">{escape(text)}</td>'

    signs = {"u": "1", "-": "2"} if numbers else {"u": "U", "-": "–"}
    faults = () if line.verdict == "unmetered" else line.faults
    letters = weights = ""
    for piece in reversed(foot.pieces):
        is_wrong = any(note.start < piece.end and piece.start < note.end for note in faults)
        letters += cell(piece.letters, 17, theme.fault if is_wrong else theme.ink)
        weights += cell(signs[piece.weight], 12, theme.fault if is_wrong else theme.accent)
    name = f"<tr>{cell(foot.name, 15, theme.accent, len(foot.pieces))}</tr>" if foot.name else ""
    table = (
        f'<table width="100%" cellspacing="0">{name}<tr>{letters}</tr><tr>{weights}</tr></table>'
    )
    return f'<td bgcolor="{theme.paper}">{table}</td>'
