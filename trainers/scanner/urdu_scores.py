"""Scoring the Urdu scanner."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from operator import is_
from pathlib import Path

from poetstudio.prosody.meters import Meter
from poetstudio.prosody.scanner import Scanner
from poetstudio.script.letters import HAMZA, KASRA, WORD, bare, letters_of
from poetstudio.trainers.datasets import Row, held_out_poets, lexicon_rows, optional_rows, rows_of
from poetstudio.trainers.figures import Figure, f1
from poetstudio.trainers.scanner import scores, slips, today_scores, tuning_scores
from poetstudio.trainers.scanner.scores import MeteredPoem
from poetstudio.trainers.scanner.urdu_data import all_poems, poems_for_training, roman_words


def _has_meter(row: Row, meter: Meter | None) -> bool:
    if meter is None:
        return False
    return meter.pattern in row["patterns"] if row["patterns"] else "hindi" in meter.rules


def _izafats(text: str) -> list[bool]:
    words = (letters_of(word, "ur") for word in WORD.findall(text))
    return [KASRA in letters[-1].marks or HAMZA in letters[-1].marks for letters in words]


def izafat(scanner: Scanner, name: str, poems: list[tuple[list[str], list[list[bool]]]]) -> Figure:
    pairs: list[tuple[bool, bool]] = []
    for lines, truths in poems:
        for line, true in zip(scanner.scan_poem(lines, "ur").lines, truths, strict=True):
            if len(found := _izafats(line.diacritized)) == len(true):
                pairs += zip(found, true, strict=True)
    return f1(f"{name}: izafat F1", pairs)


def listed_weights(data: Path) -> dict[str, set[str]]:
    listed = defaultdict(set)
    for word, _, pattern, *_ in lexicon_rows(data, "rahbar"):
        listed[bare(word, "ur")].add(pattern)
    return listed


def evaluate(data: Path, model: Path | None) -> Iterator[Figure]:
    scanner = scores.scanner_with(model, "ur")
    rows = rows_of(data / "dev-meters.jsonl.xz")
    poems = [MeteredPoem(row["lines"], partial(_has_meter, row)) for row in rows]
    yield from scores.meter_from_lines(scanner, "ur", "dev-meters", poems)
    yield from scores.meter_from_poems(scanner, "ur", "dev-meters", poems)
    yield from scores.faults(scanner, "ur", "dev-meters", scores.damaged(poems, 3000))
    yield from slips.figures(scanner, "ur", [poem.lines for poem in poems], listed_weights(data))
    yield scores.everyday_words(scanner, "ur")
    marked = [row for row in rows if row["lines_with_izafat"]]
    truths = [
        (r["lines"], [_izafats(line or "") for line in r["lines_with_izafat"]]) for r in marked
    ]
    yield izafat(scanner, "dev-meters", truths)
    nazms = [row["ur"] for row in optional_rows(data / "dev-rashed.jsonl.xz")]
    yield from today_scores.free_verse(scanner, "ur", "dev-rashed", nazms)
    ghalib = [row for row in all_poems(data) if "ghalib" in row["poet"].lower()]
    yield from today_scores.other_scripts(scanner, "Ghalib", ghalib)


def evaluate_held_out(data: Path, model: Path | None) -> Iterator[Figure]:
    """The scores to tune on. A poem's meter is the one that its lines vote for."""
    if data.is_file():
        yield from tuning_scores.evaluate(data, model, "ur")
        return
    scanner = scores.scanner_with(model, "ur")
    rows = poems_for_training(data)
    poets = held_out_poets(rows)
    rows = [row for row in rows if row["poet"] in poets]
    votes = [(row, scanner.find_meter(row["lines"], "ur").meter) for row in rows]
    poems = [
        MeteredPoem(row["lines"], partial(is_, meter))
        for row, meter in votes
        if meter and not meter.free and len(row["lines"]) >= 6
    ]
    yield from scores.meter_from_lines(scanner, "ur", "held out", poems)
    yield from scores.faults(scanner, "ur", "held out", scores.damaged(poems, 2000))
    yield from slips.figures(scanner, "ur", [poem.lines for poem in poems], listed_weights(data))
    truths = [
        (
            row["lines"],
            [
                [w.endswith("=") for w in roman_words(*pair)]
                for pair in zip(row["lines"], row["roman"], strict=True)
            ],
        )
        for row in rows
        if len(row.get("roman", ())) == len(row["lines"])
    ]
    yield izafat(scanner, "held out", truths)
    yield from today_scores.other_scripts(scanner, "held out", rows)
