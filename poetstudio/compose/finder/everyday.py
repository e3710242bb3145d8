"""Words of today's life, which the language model has seldom met in verse.

They are listed by scene in everyday.tsv, and a poem that has one word of a scene may want others.
"""

from collections.abc import Iterable
from functools import cache

from poetstudio.compose.grammar.clauses import word_lists
from poetstudio.compose.tables import table
from poetstudio.compose.vocabulary import Vocabulary
from poetstudio.script.letters import Lang

# Shares of the texts that such a word is taken to have, at least.
_ANYWHERE, _IN_ITS_SCENE = 1e-4, 3e-3
_NO_SIGN = 1.0  # a poem that has no such word may be of today all the same
_TELLING: dict[Lang, float] = {"fa": 3e-5, "ur": 1e-4}  # the share at which a word is half a sign
_STILL_USED = frozenset("ز نبود کی دگر گر مه یک".split())  # old forms that today's verse has too
_LONGEST_ENDING, _SHORTEST_STEM = 4, 3


def least_shares(written: Iterable[str], vocabulary: Vocabulary) -> dict[str, float]:
    """For a place among these words. A poem with old forms gets none."""
    words, lang = set(written), vocabulary.lang
    if not words.isdisjoint(word_lists(lang)["old"] - _STILL_USED):
        return {}
    stems = words | {
        word[:-size]
        for word in words - vocabulary.ids.keys()
        for size in range(1, min(_LONGEST_ENDING, len(word) - _SHORTEST_STEM) + 1)
    }

    def novelty(word: str) -> float:
        """The night is in verse of every age, and tells little. A street tells much."""
        share = float(vocabulary.shares[vocabulary.ids[word]]) if word in vocabulary.ids else 0
        return _TELLING[lang] / (_TELLING[lang] + share)

    signs = [sum(map(novelty, stems.intersection(scene))) for scene in _scenes(lang)]
    shares: dict[str, float] = {}
    for scene, sign in sorted(zip(_scenes(lang), signs, strict=True), key=lambda pair: pair[1]):
        share = _ANYWHERE * (_NO_SIGN + max(signs)) + _IN_ITS_SCENE * sign
        shares |= dict.fromkeys(set(scene) - words, share)
    return dict(sorted(shares.items()))


@cache
def _scenes(lang: Lang) -> list[list[str]]:
    return [row["words"].split() for row in table("everyday", lang)]
