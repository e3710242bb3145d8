"""Persian poems and transcriptions, as examples for the network."""

import re
from collections import Counter
from dataclasses import replace
from itertools import accumulate

from poetstudio.prosody.meters import find_meter
from poetstudio.prosody.reading.alignment import parted
from poetstudio.script.letters import KASRA, SUKUN, WORD, bare
from poetstudio.trainers.datasets import Row
from poetstudio.trainers.dictionary.uses import is_arabic
from poetstudio.trainers.scanner.examples import EZAFE_SIGN, Example

_MI = re.compile(r"(?<!\S)می(?=[ \u200c](\w+)|$)")
_DONE_TO_WINE = ("خور", "نوش", "کش", "ده", "فروش", "پرست", "بر", "باید", "آر", "ریز", "داد")


def _plain(phonemes: str) -> str:
    """With the ezafe as one sign, and with one glide for the conjunction."""
    return re.sub("-y?e$", EZAFE_SIGN, "vo" if phonemes == "yo" else phonemes)


def from_transcription(row: Row) -> Example | None:
    written, spoken = row["text"].split(), [_plain(word) for word in row["phonemes"].split()]
    written = [word for word in written if WORD.search(word)]
    if len(written) != len(spoken):
        return None
    phonemes = []
    for word, sounds in zip(written, spoken, strict=True):
        parts = [bare(part, "fa") for part in WORD.findall(word)]
        *firsts, last = parted(parts, sounds.rstrip(EZAFE_SIGN), "fa") or ["?"] * len(parts)
        phonemes += [*firsts, last + EZAFE_SIGN * sounds.endswith(EZAFE_SIGN)]
    meter = find_meter("fa", str(row["meter_id"])) if row.get("meter_id") else None
    return Example(row["text"], meter, tuple(phonemes))


def vowelled_clauses(rows: list[Row]) -> list[Example]:
    """Prose in which every ezafe is marked."""
    clauses = (clause.strip() for row in rows for clause in re.split("[.،؛؟!:()«»]", row["text"]))
    return [Example(text, ezafes_marked=True) for text in clauses if 20 < len(text) < 250]


def weighted_lines(poems: list[Row]) -> tuple[list[Example], list[float]]:
    """Lines and how often to draw each: rare meters and minor poets more than their share."""
    meters: Counter[int] = Counter()
    poets: Counter[str] = Counter()
    for poem in poems:
        meters[poem["meter_id"]] += len(poem["lines"])
        poets[poem["poet"]] += len(poem["lines"])
    examples, weights = [], []
    for poem in poems:
        lines, meter = poem["lines"], find_meter("fa", str(poem["meter_id"]))
        marked = poem.get("ezafes_marked", False)
        lines = [line for line in lines if 8 < len(line) < 90]
        examples += [
            Example(line, meter, ezafes_marked=marked, arabic=is_arabic(line)) for line in lines
        ]
        weight = max(meters[poem["meter_id"]], 1500) ** -0.35
        weight *= max(poets[poem["poet"]], 1e4) ** -0.2
        weights += [weight] * len(lines)
    return examples, list(accumulate(weights))


def verbs_in(verse: list[Example]) -> set[str]:
    """The words that follow the prefix می, as its half-space shows."""
    counts = Counter(w for e in verse for w in re.findall(r"(?<!\S)ن?می\u200c(\w+)", e.text))
    return {word for word, count in counts.items() if count > 1}


def with_wine_marked(example: Example, verbs: set[str]) -> Example:
    """The meter cannot tell mey (wine) from the prefix mī, but the next word mostly can."""

    def marked(match: re.Match[str]) -> str:
        following = match.group(1) or ""
        if following.startswith(_DONE_TO_WINE):
            return match.group()
        if following in verbs:
            return f"م{SUKUN}ی"
        return match.group() if following.endswith(("د", "م", "ی", "ت")) else f"م{KASRA}ی"

    return replace(example, text=_MI.sub(marked, example.text))
