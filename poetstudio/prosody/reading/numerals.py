"""Which of a line's digits are words of the verse, and which only number it or its footnotes."""

import re

from poetstudio.normalize.numerals import spoken_numerals
from poetstudio.prosody.reading.spelling import Numeral
from poetstudio.script.letters import WORD, Lang

_LONGEST = 200  # characters of a line's numerals, as they are said
_OPENED, _CLOSED, _LABEL = (
    re.compile(r"[(\[]\s*$"),
    re.compile(r"\s*[)\]]"),
    re.compile(r"\s*[-–.:۔]"),
)


def ways_to_say(text: str, lang: Lang) -> list[list[Numeral]]:
    """The numerals that are said; then, if some may only be labels, the others alone."""
    numerals = spoken_numerals(text, lang)
    if not numerals or sum(len(spoken) for _, _, spoken in numerals) > _LONGEST:
        return [[]]
    said, certain = [], []
    for numeral in numerals:
        before, after = text[: numeral[0]], text[numeral[1] :]
        opens = not WORD.search(before)
        if _OPENED.search(before) or (opens and (_CLOSED.match(after) or _LABEL.match(after))):
            continue
        said.append(numeral)
        if not opens and WORD.search(after) and not before[-1].isalpha():
            certain.append(numeral)
    return [said] if said == certain else [said, certain]
