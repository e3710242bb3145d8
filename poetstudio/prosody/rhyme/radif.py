"""What the radif of some lines may be, and how many of them rhyme before it."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from poetstudio.prosody.languages import LANGUAGES
from poetstudio.prosody.rhyme.qafia import (
    Qafia,
    comparable,
    is_enclitic,
    qafia_of,
)
from poetstudio.prosody.scansion import Ending

SAMPLE = 40  # lines that decide a rhyme
MOST_STEMS = 0.75  # where this share rhyme in their stems, the inflection alone is not enough
# Their ی is ī, or the alef that it is in Arabic, as the rhyme asks.
_EITHER_ENDING = frozenset(
    "معنی تقوی دعوی فتوی لیلی موسی عیسی یحیی دنیی عقبی طوبی ماوی مولی اعلی کسری".split()
)


@lru_cache(maxsize=1000)
def _last_words(ending: Ending, by_ear: bool) -> list[str]:
    letters = comparable(ending, by_ear)
    bounds = pairwise((*ending.words[1:], len(letters)))
    return [letters[at:] for at, to in bounds if not is_enclitic(letters, at, to)]


def radifs(endings: tuple[Ending, ...], by_ear: bool) -> Iterator[str]:
    """The runs of whole words in which most of the lines end, and lastly none."""
    sample = endings[:SAMPLE]
    runs: Counter[str] = Counter()
    for ending in sample:
        runs.update(_last_words(ending, by_ear))
    common = [run for run, count in runs.items() if count >= max(2, len(sample) / 2)]
    if runs["است"] and "است" not in common:
        common.append("ست")  # joined to the rhyme word in the other lines
    yield from sorted(common, key=len, reverse=True)
    yield ""


def _radif_length(ending: Ending, radif: str, by_ear: bool) -> int | None:
    letters = comparable(ending, by_ear)
    forms = [radif]
    if LANGUAGES[ending.lang].rhyme.joins_ast and radif.startswith(("است", "ست")):
        forms = ["ا" + radif.removeprefix("ا"), radif.removeprefix("ا")]
        if len(letters) - len(forms[0]) not in ending.words:
            del forms[0]
    return next((len(f) for f in forms if letters.endswith(f) and len(f) < len(letters)), None)


def _agree(qafia: Qafia, core: str) -> bool:
    """In letters, which also have the last word where a vowel was misread."""
    if core == "ا" and qafia.word in _EITHER_ENDING:
        return True
    return qafia.core == core or (
        qafia.letters.endswith(core) and not any(c in "اویے" for c in qafia.core[: -len(core)])
    )


class Trial(NamedTuple):
    lengths: list[int | None]  # of each line's radif
    qafias: list[Qafia]
    core: str
    keeping: list[int]  # the lines that have the radif and the core


def try_radif(endings: tuple[Ending, ...], radif: str, by_ear: bool) -> Trial:
    lengths = [_radif_length(ending, radif, by_ear) for ending in endings]
    qafias = [qafia_of(e, length or 0, by_ear) for e, length in zip(endings, lengths, strict=True)]
    holders = [at for at, length in enumerate(lengths) if length is not None]
    cores = Counter(qafias[at].core for at in holders[:SAMPLE]).most_common(2) or [("", 0)]
    options = [(core, [at for at in holders if _agree(qafias[at], core)]) for core, _ in cores]
    core, keeping = max(options, key=lambda option: len(option[1]))
    stem, count = (Counter(qafias[at].stem_core for at in keeping).most_common(1) or [("", 0)])[0]
    if len(stem) > len(core) and count >= max(3, MOST_STEMS * len(keeping)):
        keeping = [at for at in keeping if qafias[at].letters.endswith(stem)]
    return Trial(lengths, qafias, core, keeping)
