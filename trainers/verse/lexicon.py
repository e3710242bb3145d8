"""Building a language model's lexicon, by scanning its words where poets have used them."""

from collections import Counter, defaultdict

import numpy as np
from numpy.typing import NDArray

from poetstudio.compose.beats import Shape, shape_of, variants
from poetstudio.compose.features import shared_ending
from poetstudio.compose.vocabulary import BITS_A_LINE, Vocabulary, bits_of
from poetstudio.compose.words import SPECIAL, words_of, words_read
from poetstudio.prosody.rhyme.qafia import RhymeWord, rhyme_word
from poetstudio.prosody.scanner import Scanner
from poetstudio.script.letters import Lang
from poetstudio.trainers.journal import Journal
from poetstudio.trainers.verse.urdu_split import Poem
from poetstudio.translation import tr

_USES = 3  # of each word that are scanned; a common one comes along in many more lines
_VOTERS = 4
_SHAPES_A_WORD = 8
_ALONE, _VARIANT = 0.5, 0.1  # uses that are credited to a word's reading alone, and to its variants


def _uses(
    scanner: Scanner, poems: list[Poem], words: set[str], lang: Lang, journal: Journal
) -> dict[str, Counter[bytes]]:
    wanted = dict.fromkeys(words, _USES)
    uses: dict[str, Counter[bytes]] = defaultdict(Counter)
    for poem in journal.track(poems, tr("Scanning the words in use"), len(poems)):
        lines = [line for line in poem if any(map(wanted.get, words_of(line, lang)))]
        if not lines or not (meter := scanner.find_meter((lines + poem)[:_VOTERS], lang).meter):
            continue
        for line in scanner.scan_lines(lines, lang, meter.id):
            for word in words_read(line.ending) if line.verdict == "fits" else ():
                uses[word.word][word.readings] += 1
                wanted[word.word] = max(wanted.get(word.word, 0) - 1, 0)
    return uses


def _radifs(poems: list[Poem], lang: Lang) -> Counter[str]:
    """How much more often than not a word that ends a matla's first half also ends its second."""
    votes: Counter[str] = Counter()
    for poem in (poem for poem in poems if len(poem) > 1):
        first, second = (words_of(line, lang) for line in poem[:2])
        size = shared_ending(first, second)
        if size or first[-1][-1] == second[-1][-1]:
            votes.update(first[len(first) - size :])
            votes.subtract([first[-size - 1]])
    return votes


def _bloom(poems: list[Poem]) -> NDArray[np.uint8]:
    bits = np.zeros(8 * (BITS_A_LINE * sum(map(len, poems)) // 8 + 64), bool)
    for poem in poems:
        bits[[at for line in poem for at in bits_of(line, len(bits))]] = True
    return np.packbits(bits, bitorder="little")


def build(counts: Counter[str], poems: list[Poem], lang: Lang, journal: Journal) -> Vocabulary:
    words, scanner = list(counts), Scanner()
    uses = _uses(scanner, poems, set(words), lang, journal)
    ids: dict[Shape, int] = {}
    readings: list[str] = []
    shapes = np.zeros((len(words), _SHAPES_A_WORD), np.int32)
    chances = np.zeros(shapes.shape, np.float32)
    sounds = []
    for at, word in enumerate(journal.track(words, tr("Listing the words"), len(words))):
        ending = None if word in SPECIAL else scanner.judge_line(word, lang, None).ending
        sounds.append(rhyme_word(ending, len(word)) if ending else RhymeWord("", "", "", -1))
        ways: dict[bytes, float] = defaultdict(float, uses[word])
        if ending:
            ways[ending.readings] += _ALONE
            for variant in variants(word, max(ways, key=ways.__getitem__)):
                ways[variant] += _VARIANT
        totals: dict[int, float] = defaultdict(float)
        for way, count in ways.items():
            if (shape := shape_of(way, lang)) not in ids:
                ids[shape] = len(ids)
                readings.append(way.hex())
            totals[ids[shape]] += count
        for k, best in enumerate(sorted(totals, key=lambda s: -totals[s])[:_SHAPES_A_WORD]):
            shapes[at, k], chances[at, k] = best, totals[best] / sum(totals.values())
    radifs = _radifs(poems, lang)
    letters, cores, stem_cores, vowels = map(np.array, zip(*sounds, strict=True))
    return Vocabulary(
        lang, np.array(words), np.array(list(counts.values())), shapes,
        chances.astype(np.float16).astype(np.float32), np.array(readings), letters, cores,
        stem_cores, vowels, np.array([radifs[word] > 1 for word in words]), _bloom(poems),
    )  # fmt: skip
