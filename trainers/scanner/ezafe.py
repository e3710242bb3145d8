"""Where a Persian ezafe cannot stand, as marked and transcribed lines show.

An ezafe turns one long into two shorts, and so does a common licence. Left to the meter alone, the
network puts ezafes before verbs and prepositions rather than pay for the licence.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from poetstudio.prosody.letter_readings import EZAFE
from poetstudio.prosody.reading.pronunciation import alone, weights
from poetstudio.prosody.scanner import Scanner
from poetstudio.script.letters import HAMZA, KASRA, WORD, bare, letters_of, strip_vowels
from poetstudio.trainers.scanner.examples import EZAFE_SIGN, Example

_ENOUGH, _ENOUGH_FOR_A_VERB = 130, 40  # uses of a word
_FEWEST_MARKED, _MARKED = 4, 0.9
_SELDOM = 0.015  # the share of them that may be slips
_FINITE = re.compile(".{3,}[دت]|.{2,}(?:یم|دم|تم)")  # shorter forms are mostly nouns too


def _words(example: Example) -> Iterator[tuple[str, bool]]:
    """Each bare word, and whether it has an ezafe."""
    words = [word for word in WORD.findall(example.text) if bare(word, "fa")]
    if len(example.phonemes) == len(words):
        found = [phonemes.endswith(EZAFE_SIGN) for phonemes in example.phonemes]
    elif example.ezafes_marked:
        found = [not {KASRA, HAMZA}.isdisjoint(letters_of(w, "fa")[-1].marks) for w in words]
    else:
        return iter(())
    return zip((bare(word, "fa") for word in words), found, strict=True)


def barred(examples: Iterable[Example], verbs: set[str]) -> tuple[set[str], set[str]]:
    """The words that take no ezafe, and those that follow none. `verbs` may follow می."""
    on: Counter[tuple[str, bool]] = Counter()
    before: Counter[tuple[str, bool]] = Counter()
    for example in examples:
        if example.ezafes_marked or example.phonemes:
            for (word, ezafe), (after, _) in pairwise(_words(example)):
                on[word, ezafe] += 1
                before[after, ezafe] += 1
    finite = {p + verb for verb in verbs if _FINITE.fullmatch(verb) for p in ("", "ن", "ب")}

    def seldom(counts: Counter[tuple[str, bool]]) -> set[str]:
        known = finite | {
            word
            for (word, _), count in counts.items()
            if count >= (_ENOUGH_FOR_A_VERB if word in verbs else _ENOUGH)
        }
        return {w for w in known if counts[w, True] <= _SELDOM * counts[w, False]}

    # Editors leave the ezafe unmarked after ه and ی, so the counts say nothing of those words.
    takes_none = {word for word in seldom(on) if not word.endswith(("ه", "ی"))}
    return takes_none, seldom(before) | {""}  # nor does a line end in one


class Compared(NamedTuple):
    typed: bool
    found: bool
    open: bool  # the meter cannot tell, as the word ends in an overlong syllable


def compared(lines: list[str], scanner: Scanner) -> Iterator[Compared]:
    """Each ezafe that the editor typed or the scanner finds, and each that neither does.

    Words that end in ی or ه are left out, as editors seldom mark those.
    """
    scanned = scanner.scan_poem([strip_vowels(line) for line in lines], "fa").lines
    for text, line in zip(lines, scanned, strict=True):
        typed = [letters for word in WORD.findall(text) if (letters := letters_of(word, "fa"))]
        if not (line.sound and (ending := line.ending) and len(ending.words) == len(typed)):
            continue
        for letters, (start, stop) in zip(typed, pairwise(ending.words), strict=False):
            word, readings = ending.letters[start:stop], ending.readings[start:stop]
            if len(word) > 1 and word[-1] not in "یه":
                overlong = weights(alone(word, readings, "fa")).endswith("-u") and word[-1] != "ن"
                found = bool(EZAFE >> readings[-1] & 1)
                yield Compared(KASRA in letters[-1].marks, found, overlong)


def are_marked(lines: list[str], scanner: Scanner) -> bool:
    """Whether the editor typed nine in ten of the ezafes that the meter proves."""
    if len(re.findall(f"{KASRA}(?: |$)", " ".join(lines))) < _FEWEST_MARKED:
        return False
    proven = [each.typed for each in compared(lines, scanner) if each.found and not each.open]
    return len(proven) >= _FEWEST_MARKED and sum(proven) >= _MARKED * len(proven)
