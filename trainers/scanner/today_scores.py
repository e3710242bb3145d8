"""Scores on the verse that people write today: free verse, songs, and Urdu's other scripts."""

import random
import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import Path

from poetstudio.prosody.meters import Meter, find_meter
from poetstudio.prosody.scanner import Scanner
from poetstudio.script.letters import Lang
from poetstudio.script.registers import register_of
from poetstudio.trainers.datasets import Row, listed_rows
from poetstudio.trainers.figures import Figure, share
from poetstudio.trainers.scanner import scores
from poetstudio.trainers.scanner.scores import MeteredPoem

_PROSE_LINES, _MOST_WORDS, _PROSE_POEMS = 12, 8, 300


def _repeats(meter: Meter | None, feet: str) -> bool:
    """Whether it is free verse that goes round these beats."""
    if not (meter and meter.free):
        return False
    cycle = "".join(meter.foot_patterns[-2 if "alternating" in meter.rules else -1 :])
    return cycle == feet


def free_verse(
    scanner: Scanner,
    lang: Lang,
    name: str,
    poems: Sequence[Sequence[str]],
    feet: Sequence[str] = (),
) -> Iterator[Figure]:
    scanned = [scanner.scan_poem(lines, lang, finished=True) for lines in poems]
    yield share(f"{name}: poems called free verse", (p.form == "free-verse" for p in scanned))
    if feet:
        pairs = zip(scanned, feet, strict=True)
        yield share(f"{name}: named with their feet", (_repeats(p.meter, own) for p, own in pairs))
    yield share(f"{name}: lines sound", (line.sound for poem in scanned for line in poem.lines))


def cut_prose(scanner: Scanner, lang: Lang, sentences: Sequence[str]) -> Iterator[Figure]:
    """Running prose, cut into lines of any length."""
    chance, words = random.Random(0), iter(" ".join(sentences).split())
    poems = (
        [
            " ".join(next(words, "") for _ in range(chance.randint(2, _MOST_WORDS)))
            for _ in range(chance.randint(4, _PROSE_LINES))
        ]
        for _ in range(_PROSE_POEMS)
    )
    scanned = [scanner.scan_poem(lines, lang) for lines in poems if lines[-1].strip()]
    yield share("prose cut into lines: given a meter", (bool(poem.meter) for poem in scanned))
    yield share(
        "prose cut into lines: called a prose poem", (p.form == "prose-poem" for p in scanned)
    )


def songs(scanner: Scanner, literary: Sequence[Sequence[str]]) -> Iterator[Figure]:
    poems = listed_rows(Path(__file__).with_name("songs_fa.tsv"), "\t")
    yield share(
        "songs: lines sound in their meter",
        (
            line.sound and line.meter is find_meter("fa", meter)
            for meter, *lines in poems
            for line in scanner.scan_poem(lines).lines
        ),
    )
    damages = scores.damaged([MeteredPoem(lines, bool) for _, *lines in poems], 200)
    yield from scores.slips_caught(scanner, "fa", "songs, a word dropped or put in", damages)
    couplets = (lines[at : at + 2] for lines in literary for at in range(0, len(lines), 2))
    for name, texts in (("poems", literary), ("couplets", couplets)):
        taken = (register_of(lines, "fa") == "colloquial" for lines in texts)
        yield share(f"literary {name} taken for songs", taken)


def _stripped(text: str) -> str:
    decomposed = unicodedata.normalize("NFD", text.lower())
    return "".join(char for char in decomposed if not unicodedata.combining(char))


def other_scripts(scanner: Scanner, name: str, rows: Sequence[Row]) -> Iterator[Figure]:
    """Of the couplets that are sound in Urdu letters."""
    couplets = []
    for row in rows:
        if 0 < len(row.get("ur", ())) == len(row.get("hi", ())) == len(row.get("roman", ())):
            for at in range(0, len(row["ur"]) - 1, 2):
                urdu, hindi, roman = (row[key][at : at + 2] for key in ("ur", "hi", "roman"))
                found = scanner.scan_poem(urdu, "ur")
                if all(line.sound for line in found.lines):
                    couplets.append((found.meter, hindi, roman))
    versions = {
        "Devanagari": [hindi for _, hindi, _ in couplets],
        "Roman": [roman for _, _, roman in couplets],
        "Roman with no marks": [list(map(_stripped, roman)) for _, _, roman in couplets],
    }
    for script, texts in versions.items():
        yield share(
            f"{name}: couplets sound in the same meter, from {script}",
            (
                poem.meter is meter and all(line.sound for line in poem.lines)
                for (meter, _, _), poem in zip(couplets, map(scanner.scan_poem, texts), strict=True)
            ),
        )
