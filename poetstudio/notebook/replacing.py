"""Putting other words in the place of those that a search finds."""

from poetstudio.notebook.manuscript import Manuscript
from poetstudio.script.letters import HALF_SPACES, KASRA
from poetstudio.script.search import SearchPhrase

Edit = tuple[int, int, str]  # a span of a row, and its new text


def edits_in(manuscript: Manuscript, phrase: SearchPhrase, number: int, new: str) -> list[Edit]:
    """A word that is only part of a compound, as دل is in دل‌ها, is left alone."""
    text = manuscript.rows[number].text
    return [
        edit(text, start, end, new)
        for start, end in manuscript.find(phrase, number)
        if {text[start - 1 : start], text[end : end + 1]}.isdisjoint(HALF_SPACES)
    ]


def edit(text: str, start: int, end: int, new: str) -> Edit:
    """A typed ezafe belongs to the sentence, and stays. A word that is deleted takes a space."""
    if not new:
        if text[end : end + 1] == " ":
            return start, end + 1, ""
        return start - (text[start - 1 : start] == " "), end, ""
    keeps_ezafe = text[start:end].endswith(KASRA) and not new.endswith(KASRA)
    return start, end, new + KASRA * keeps_ezafe


def rewritten(text: str, edits: list[Edit]) -> str:
    pieces, done = list[str](), 0
    for start, end, new in edits:
        pieces += text[done:start], new
        done = end
    return "".join([*pieces, text[done:]])
