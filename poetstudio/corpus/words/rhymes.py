"""A poem's rhyme by its letters, in a form that joined and parted spellings share."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from poetstudio.corpus.words.pieces import WRITTEN_WORD, as_if_joined
from poetstudio.documents.edition import latest
from poetstudio.documents.poem import Poem, Position
from poetstudio.script.letters import Lang, strip_vowels
from poetstudio.script.search import rhyme_key

_SAMPLE = 12  # lines
_LAST_WORDS = 9
_NEARLY_ALL = 0.8
_AST = "ست"
_VOWELS = "اویے"
# From its first long vowel on. What comes before that is shared by luck, or as an ornament.
_BINDING = re.compile("(?:[اوے]|ی(?![او])).+|[او]$")

_key = lru_cache(maxsize=50_000)(rhyme_key)


class Rhyme(NamedTuple):
    qafia: str
    radif: str
    written: str  # the radif as the poem has it

    @property
    def letters(self) -> str:
        return self.qafia + self.radif

    @property
    def ending(self) -> tuple[str, bool]:
        """What two poems must share, wherever their radifs are taken to begin.

        Only «ما بست» must not pass for «نابست», nor «جا نیست» for «جانیست».
        """
        return self.letters, self.radif.find(_AST) > 0


def radif_key(radif: str, lang: Lang) -> str:
    return "".join(_joined(WRITTEN_WORD.findall(radif), lang))


def rhyme_of(poem: Poem, texts: Sequence[str]) -> Rhyme | None:
    """The one rhyme of a poem whose lines are `texts`, with a person's corrections."""
    lang = poem.language
    verse = [at for at, line in enumerate(poem.lines) if line.position.is_verse]
    closing = [texts[at] for at in verse if poem.lines[at].position is Position.SECOND]
    found = None
    if 0 < len(closing) <= 2:  # too few to tell without the matla
        found = shared_rhyme([texts[verse[0]], *closing], lang)
    found = found or shared_rhyme(closing, lang)
    qafia, radif = latest(poem.annotations, "rhyme"), latest(poem.annotations, "radif")
    if qafia is None and radif is None:
        return found
    found = found or Rhyme("", "", "")
    if radif is not None:
        key = radif_key(radif, lang)
        found = Rhyme(found.letters.removesuffix(key), key, radif)
    return found if qafia is None else found._replace(qafia=rhyme_key(qafia, lang))


def shared_rhyme(lines: Sequence[str], lang: Lang) -> Rhyme | None:
    """Of lines that ought to rhyme. None if they do not, as in a masnavi."""
    sample = lines[:: len(lines) // _SAMPLE + 1]
    written = [WRITTEN_WORD.findall(line)[-_LAST_WORDS:] for line in sample]
    written = [[word for word in words if _key(word, lang)] for words in written]
    keys = [_joined(words, lang) for words in written]
    ending = _usual_ending(["".join(words) for words in keys])
    if not ending:
        return None
    # For each line that rhymes, the lengths of its last word, its last two, and so on.
    edges = {
        at: list(accumulate(map(len, reversed(words))))
        for at, words in enumerate(keys)
        if "".join(words).endswith(ending)
    }
    lines_with = Counter(size for sizes in edges.values() for size in sizes if size <= len(ending))
    size = max((size for size, count in lines_with.items() if count > len(edges) / 2), default=0)
    qafia, radif = ending[: len(ending) - size], ""
    if size:
        at = next(at for at, sizes in edges.items() if size in sizes)
        radif = strip_vowels(" ".join(written[at][-1 - edges[at].index(size) :]))
    stem = qafia.removesuffix(_AST)
    if stem not in ("", qafia) and (stem[-1] not in _VOWELS or lines_with[size + len(_AST)]):
        qafia, radif = stem, f"است {radif}".strip()
    binding = _BINDING.search(qafia)
    return Rhyme(binding[0] if binding else qafia, ending[len(qafia) :], radif)


def _joined(words: Sequence[str], lang: Lang) -> list[str]:
    return as_if_joined([_key(word, lang) for word in words])


def _usual_ending(lines: list[str]) -> str:
    least, ending = max(2, _NEARLY_ALL * len(lines)), ""
    while len(lines) >= least:
        longer, count = Counter(line[-len(ending) - 1 :] for line in lines).most_common(1)[0]
        if count < least or len(longer) <= len(ending):
            break
        ending = longer
    return ending
