"""What the radif of some lines may be, and how many of them rhyme before it."""

from statistics import mode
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
_FEWEST_STEMS = 3
_VOWEL_LETTERS = frozenset("اویے")
# Their ی is ī, or the alef that it is in Arabic, as the rhyme asks.
_EITHER_ENDING = frozenset(
    "معنی تقوی دعوی فتوی لیلی موسی عیسی یحیی دنیی عقبی طوبی ماوی مولی اعلی کسری".split()
)


def _last_words(ending: Ending, by_ear: bool) -> list[str]:
    letters = comparable(ending, by_ear)
    return [letters[at:] for at in ending.words[1:]]


def _may_open_a_radif(ending: Ending, run: str, by_ear: bool) -> bool:
    size = len(ending.letters)
    word = ending.words.index(size - len(run))
    return not is_enclitic(comparable(ending, by_ear), *(*ending.words, size)[word : word + 2])


def radifs(endings: tuple[Ending, ...], by_ear: bool) -> list[str]:
    """The runs of whole words in which most of the lines end, and lastly none."""
    sample = endings[:SAMPLE]
    holders: dict[str, list[Ending]] = {}
    for ending in sample:
        for run in _last_words(ending, by_ear):
            holders.setdefault(run, []).append(ending)
    enough = max(2, len(sample) / 2)
    common = [
        run
        for run, own in holders.items()
        if len(own) >= enough and sum(_may_open_a_radif(e, run, by_ear) for e in own) >= enough
    ]
    if "است" in holders and "است" not in common:
        common.append("ست")  # joined to the rhyme word in the other lines
    return [*sorted(common, key=len, reverse=True), ""]


def _radif_length(ending: Ending, radif: str, by_ear: bool) -> int | None:
    letters = comparable(ending, by_ear)
    if radif.startswith(("است", "ست")) and LANGUAGES[ending.lang].rhyme.joins_ast:
        joined = radif.removeprefix("ا")
        is_apart = len(letters) - len(joined) - 1 in ending.words[1:]
        radif = "ا" + joined if is_apart and letters.endswith("ا" + joined) else joined
    return len(radif) if letters.endswith(radif) and len(radif) < len(letters) else None


def _agree(qafia: Qafia, core: str) -> bool:
    """In letters, which also have the last word where a vowel was misread."""
    if core == "ا" and qafia.word in _EITHER_ENDING:
        return True
    return qafia.core == core or (
        qafia.letters.endswith(core) and _VOWEL_LETTERS.isdisjoint(qafia.core[: -len(core)])
    )


class Trial(NamedTuple):
    lengths: list[int | None]  # of each line's radif
    qafias: list[Qafia]
    core: str
    keeping: list[int]  # the lines that have the radif and the core


def try_radif(endings: tuple[Ending, ...], radif: str, by_ear: bool) -> Trial:
    lengths: list[int | None] = [0] * len(endings)
    if radif:
        lengths = [_radif_length(ending, radif, by_ear) for ending in endings]
    qafias = [qafia_of(e, length or 0, by_ear) for e, length in zip(endings, lengths, strict=True)]
    holders = [at for at, length in enumerate(lengths) if length is not None]
    cores = [qafias[at].core for at in holders[:SAMPLE]]
    core, keeping = "", list[int]()
    for other in sorted(dict.fromkeys(cores), key=cores.count, reverse=True)[:2]:
        agreeing = [at for at in holders if _agree(qafias[at], other)]
        if len(agreeing) > len(keeping):
            core, keeping = other, agreeing
    if len(keeping) >= _FEWEST_STEMS:
        stem = mode(stems := [qafias[at].stem_core for at in keeping])
        if len(stem) > len(core) and stems.count(stem) >= max(
            _FEWEST_STEMS, MOST_STEMS * len(stems)
        ):
            keeping = [at for at in keeping if qafias[at].letters.endswith(stem)]
    return Trial(lengths, qafias, core, keeping)
