"""Dehkhoda's notation, which gives only the letters that have a short vowel, in order."""

import re

from poetstudio.script.letters import DAMMA, FATHA, KASRA, SUKUN, TASHDID

_LETTER = re.compile(f"([^\\s/{FATHA}{KASRA}{DAMMA}{SUKUN}]) ?([{FATHA}{KASRA}{DAMMA}{SUKUN}]?)|/")
_TODAY = (
    (FATHA + "ی(?![اآ\u064e-\u0651])", KASRA + "ی" + SUKUN),
    (FATHA + "و(?![اآی\u064e-\u0651])", DAMMA + "و" + SUKUN),
    (FATHA + "ه$", KASRA + "ه"),
)


def vowelled(word: str, notation: str) -> str | None:
    """The word with today's vowels; None if the notation cannot be matched to it."""
    marked: list[tuple[str, str]] = []
    replacing = False
    for letter, mark in _LETTER.findall(notation):
        # A slash parts the classical vowel from the modern one.
        if replacing and not (marked and marked.pop()[0] == letter):
            return None
        replacing = not letter
        marked += [(letter, mark)] * bool(letter)
    marks, at = [""] * len(word), -1
    for letter, mark in marked:
        doubled = at >= 0 and word[at] == letter and marks[at] in ("", SUKUN)
        if doubled and letter not in word[at + 1 : at + 2]:
            marks[at] = TASHDID + mark
            continue
        # A letter that is listed has no long vowel.
        found = re.compile(f"{re.escape(letter)}(?!ا)" if mark else re.escape(letter)).search(
            word, at + 1
        )
        if not found:
            return None
        at = found.start()
        marks[at] = mark
    text = "".join(map(str.__add__, word, marks))
    for classical, modern in _TODAY:
        text = re.sub(classical, modern, text)
    return text
