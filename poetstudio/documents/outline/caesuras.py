"""Whether stars part the hemistichs of a couplet, or only mark the middle of one."""

from poetstudio.documents.cutting import FLOOR, meter_fits, meter_shares
from poetstudio.documents.outline.roles import size_of
from poetstudio.documents.outline.typescript import NEAR, Typescript
from poetstudio.script.detect import detect_lang
from poetstudio.script.poems import starred_halves

_LONGEST = 46  # letters of a hemistich with a caesura
_DECISIVE = 30  # times likelier


def find_caesuras(text: Typescript) -> None:
    """The first starred lines of a run decide for all of it. Where none scans, length does."""
    for run in text.runs():
        starred = [row for row in run if "*" in text.texts[row] or "٭" in text.texts[row]]
        doubtful = [row for row in starred if size_of(text.texts[row]) <= _LONGEST]
        if 2 * len(doubtful) <= len(starred):
            text.caesuras |= dict.fromkeys(doubtful, False)
            continue
        odds = 1.0
        for row in doubtful[:NEAR]:
            if 1 / _DECISIVE < odds < _DECISIVE and (halves := starred_halves(text.texts[row])):
                odds *= _odds_of_one_hemistich(text, halves)
        if not 1 / 2 < odds < 2:
            rows = (row for row in doubtful if starred_halves(text.texts[row]))
            text.caesuras |= dict.fromkeys(rows, odds > 1)


def _odds_of_one_hemistich(text: Typescript, halves: list[str]) -> float:
    lang = text.lang or detect_lang(halves)
    whole, first, second = meter_fits([" ".join(halves), *halves], text.scanner, lang)
    shares = meter_shares(lang)
    return float((whole @ shares + FLOOR) / ((first * second) ** 0.5 @ shares + FLOOR))
