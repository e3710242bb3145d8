"""All that is known of one word, as rich text."""

from html import escape
from typing import TYPE_CHECKING

from poetstudio.gui.common.fonts import Typeface
from poetstudio.gui.common.locale import direction
from poetstudio.gui.common.worker import Tools
from poetstudio.script.letters import Lang
from poetstudio.translation import isolated

if TYPE_CHECKING:
    from poetstudio.corpus.word_entries import WordEntry

_COUPLETS = 3
_BRIEF = 300  # characters of a definition, in a tooltip


def look_up(word: str, lang: Lang, tools: Tools) -> "WordEntry":
    from poetstudio.compose.finder.finder import WordFinder  # which loads the scanner
    from poetstudio.corpus.word_entries import entry_of

    return entry_of(WordFinder(tools.engine.composer()), tools.db, word, lang, _COUPLETS)


def from_left(text: str) -> str:
    """Among words that run from the right, the weights `u-` would be shown as `-u`."""
    return f"\u2066{text}\u2069"


def as_html(entry: "WordEntry", typeface: Typeface, muted: str, brief: bool = False) -> str:
    def paragraph(html: str, way: str) -> str:
        return f'<p dir="{way}" style="margin:3px 0">{html}</p>'

    def verse(text: str) -> str:
        font = f"font-family:'{typeface.family}'; font-size:{typeface.size}px"
        return f'<span style="{font}">{escape(text)}</span>'

    def quiet(text: str) -> str:
        return f'<span style="color:{muted}">{escape(text)}</span>'

    parts = []
    for each in entry.readings:
        said = escape(from_left(each.phonemes)), quiet(from_left(each.pattern))
        parts.append(
            paragraph(" &nbsp;".join((verse(isolated(each.vowelled)), *said)), direction())
        )
    parts += [paragraph(escape(each.gloss), "ltr") for each in entry.readings[:1] if each.gloss]
    for name, text in entry.definitions[: 1 if brief else None]:
        shown = text[:_BRIEF] + "…" if brief and len(text) > _BRIEF else text
        lines = escape(shown).replace("\n", "<br>")
        first = next(filter(str.isalpha, text), "a")
        parts.append(paragraph(f"{quiet(name)}<br>{lines}", "ltr" if first.isascii() else "rtl"))
    for hit in entry.couplets[: 1 if brief else None]:
        halves = "<br>".join(verse(half) for half in (hit.before, hit.text, hit.after) if half)
        parts.append(paragraph(f"{halves} &nbsp;{quiet(hit.poet)}", "rtl"))
    return "".join(parts)
