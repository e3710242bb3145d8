"""Pieces of the inspector's rich text."""

from html import escape

from poetstudio.gui.common import terms
from poetstudio.gui.common.context import AppContext
from poetstudio.gui.common.fonts import NASKH, other_typeface
from poetstudio.gui.common.locale import direction
from poetstudio.gui.common.theme import Theme
from poetstudio.prosody.lessons import LESSONS, example_of, mend
from poetstudio.prosody.scansion import Note, Scansion
from poetstudio.prosody.taqti import TaqtiFoot
from poetstudio.prosody.term_sounds import terms_in
from poetstudio.script.letters import Lang
from poetstudio.script.scripts import Script, script_of, scripts_of
from poetstudio.translation import isolated


def verse(
    html: str, size: int, script: Script = "arabic", family: str = NASKH, colour: str = ""
) -> str:
    """A paragraph that runs the way of its script. `family` is for the Arabic one."""
    style = f"margin:0; {_font(script, size, family)}{colour and '; color:' + colour}"
    return f'<p dir="{"rtl" if script == "arabic" else "ltr"}" style="{style}">{html}</p>'


def _font(script: Script, size: int, family: str = NASKH) -> str:
    if script != "arabic":
        family, size = other_typeface(script, size).family, size - (script == "roman") * 2
    return f"font-family:'{family}'; font-size:{size}px"


def script_of_line(line: Scansion) -> Script:
    return script_of(line.text) or "arabic"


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
    how = mend(note, line.lang, note in line.rhyme_faults, script_of_line(line))
    return escape(format(how)) if how else ""


def lesson(kind: str, lang: Lang, script: Script, context: AppContext) -> str:
    """What a licence is, and an example, unless its only one cannot be given in this script."""
    example, theme = example_of(kind, lang), context.theme
    html = paragraph(escape(format(LESSONS[kind])), theme.muted)
    if script not in scripts_of(example.lang):
        return html
    before, words, after = map(escape, example.parted(script))
    line = f'{before}<span style="background:{theme.qafia}">{words}</span>{after}'
    if poet := terms_in(example.poet, script):
        line += f' <span style="font-size:12px; color:{theme.muted}">({poet})</span>'
    return html + verse(line, 16, script, context.typeface(example.lang, 16).family)


def taqti_table(line: Scansion, theme: Theme, numbers: bool, across: int) -> str:
    """`across` feet to a row. Naskh shows single letters and their marks most clearly."""
    from poetstudio.prosody.transliteration import taqti_in  # the scanner has loaded it all

    script = script_of_line(line)
    feet, step = taqti_in(line, script), -1 if script == "arabic" else 1
    if not line.feet:  # prose has no feet to part it
        pieces = feet[0].pieces
        feet = [TaqtiFoot("", pieces[at : at + 4]) for at in range(0, len(pieces), 4)]
    cells = [_foot(foot, line, theme, numbers, step) for foot in feet]
    cells += ["<td></td>"] * (-len(cells) % across)
    # Qt lays a table out from the left, whatever its direction.
    rows = ("".join(cells[at : at + across][::step]) for at in range(0, len(cells), across))
    body = "".join(f"<tr>{row}</tr>" for row in rows).replace(
        "<td bg", f'<td width="{100 // across}%" bg'
    )
    # The cells are in the order of the eye, so the line follows for copying and screen readers.
    line_of = " | ".join(" ".join(piece.letters for piece in foot.pieces) for foot in feet)
    table = f'<table width="100%" cellspacing="4" cellpadding="2">{body}</table>'
    return table + verse(escape(line_of), 14, script, colour=theme.muted)


def _foot(foot: TaqtiFoot, line: Scansion, theme: Theme, numbers: bool, step: int) -> str:
    def cell(text: str, size: int, colour: str, columns: int = 1) -> str:
        style = f"{_font(script_of_line(line), size)}; color:{colour}; white-space:nowrap"
        return f'<td align="center" colspan="{columns}" style="{style}">{escape(text)}</td>'

    signs = {"u": "1", "-": "2"} if numbers else {"u": "U", "-": "–"}
    faults = () if line.verdict == "unmetered" else line.faults
    letters = weights = ""
    for piece in foot.pieces[::step]:
        is_wrong = any(note.start < piece.end and piece.start < note.end for note in faults)
        letters += cell(piece.letters, 17, theme.fault if is_wrong else theme.ink)
        weights += cell(signs[piece.weight], 12, theme.fault if is_wrong else theme.accent)
    name = f"<tr>{cell(foot.name, 15, theme.accent, len(foot.pieces))}</tr>" if foot.name else ""
    table = (
        f'<table width="100%" cellspacing="0">{name}<tr>{letters}</tr><tr>{weights}</tr></table>'
    )
    return f'<td bgcolor="{theme.paper}">{table}</td>'
