"""Where a Persian ezafe cannot stand, as marked and transcribed lines show.

An ezafe turns one long into two shorts, and so does a common licence. Left to the meter alone, the
reader puts ezafes before verbs and prepositions rather than pay for the licence.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise

from poetstudio.script.letters import HAMZA, KASRA, WORD, bare, letters_of
from poetstudio.trainers.scanner.alignment import EZAFE_SIGN
from poetstudio.trainers.scanner.examples import Example

_ENOUGH, _ENOUGH_FOR_A_VERB = 130, 40  # uses of a word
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
