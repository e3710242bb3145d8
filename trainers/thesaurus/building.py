"""The trainer of a thesaurus. It joins what the texts, the meanings and the dictionary say."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from poetstudio.compose.thesaurus import Thesaurus
from poetstudio.compose.vocabulary import pen_names
from poetstudio.compose.words import spelled
from poetstudio.prosody.reading.dictionary import Trait
from poetstudio.prosody.reading.pronunciation import weights
from poetstudio.prosody.rhyme.qafia import RhymeWord, rhyme_word
from poetstudio.prosody.scanner import Scanner
from poetstudio.script.letters import WORD, ZWNJ, Lang, bare
from poetstudio.storage import write_atomically
from poetstudio.trainers.datasets import check_is_folder
from poetstudio.trainers.journal import Journal
from poetstudio.trainers.settings import ThesaurusSettings
from poetstudio.trainers.thesaurus import meanings, usage
from poetstudio.translation import tr

_LONGEST_WORD = 13
_ELSEWHERE = 0.1  # what all the prose and the epics are worth, beside all the lyrics
_NAME, _NO_STEM = 4.0, 1.5  # are taken from the log of a word's count
_UNSEEN = 0.05  # the count of a word that no text has
_STEPS = 24  # to each side of zero, in a vector; few enough for the file to pack well


class _Word(NamedTuple):
    text: str
    patterns: str
    sound: RhymeWord
    is_stem: bool


def train(settings: ThesaurusSettings) -> Path:
    data, lang, scanner = settings.data, settings.lang, Scanner()
    check_is_folder(data)
    meant = meanings.read(data.resolve().parent / "meanings", lang)
    used = usage.learned(settings)
    rows = {word: at for at, word in enumerate(used.words.tolist())}
    texts = _distinct([*rows, *meant.own, *_stems(scanner, lang)], lang)
    tracked = Journal(settings.out).track(texts, tr("Listing the words"), len(texts))
    words = [word for text in tracked if (word := _read(text, scanner, lang))]
    kept = [rows[word.text] for word in words if word.text in rows]

    def counted(counts: NDArray[np.float32]) -> NDArray[np.float32]:
        return np.pad(counts[kept], (0, len(words) - len(kept)))

    names = meant.names | pen_names(lang)
    odd = np.array([_NAME * (w.text in names) + _NO_STEM * (not w.is_stem) for w in words])
    worth = _ELSEWHERE * used.in_lyrics.sum() / max(used.elsewhere.sum(), 1)
    uses = counted(used.in_lyrics + worth * used.elsewhere) + _UNSEEN
    ids = {word.text: at for at, word in enumerate(words)}
    ones, others, strengths = zip(*meanings.links(meant, ids), strict=True)
    letters, cores, stem_cores, vowels = map(np.array, zip(*(w.sound for w in words), strict=True))
    thesaurus = Thesaurus(
        lang,
        np.array(list(ids)),
        _packed(used.vectors[kept]),
        _rounded(np.log(uses) - odd),
        _rounded(np.log(counted(used.as_rhyme) + _UNSEEN * np.sqrt(uses)) - odd),
        np.array([word.patterns for word in words]),
        letters,
        cores,
        stem_cores,
        vowels.astype(np.int8),
        np.array([ones, others], np.int32),
        np.round(255 * np.array(strengths)).astype(np.uint8),
        {word: gloss for word, gloss in meant.glosses.items() if word in ids},
    )
    return write_atomically(settings.out / f"thesaurus-{lang}.npz", thesaurus.to_bytes())


def _stems(scanner: Scanner, lang: Lang) -> Iterator[str]:
    """Today's Persian words, which the poets lack. Urdu has its prose for that."""
    dictionary = scanner.pronouncer(lang).dictionary
    for word in dictionary if dictionary and lang == "fa" else ():
        if dictionary and (entry := dictionary.get(word)) and Trait.STEM in entry.traits:
            yield word


def _distinct(words: list[str], lang: Lang) -> list[str]:
    """The first spelling of each. A lone letter or a word with its ezafe is none."""
    first: dict[str, str] = {}
    for word in words:
        if 1 < len(word) <= _LONGEST_WORD and not word.endswith(spelled("هٔ", lang)):
            first.setdefault(word.replace(ZWNJ, ""), word)
    return list(first.values())


def _read(text: str, scanner: Scanner, lang: Lang) -> _Word | None:
    """None if the dictionary does not know how it is said."""
    pronouncer = scanner.pronouncer(lang)
    if not all(pronouncer.entry(bare(part, lang)) for part in WORD.findall(text)):
        return None
    entry, line = pronouncer.entry(bare(text, lang)), scanner.judge_line(text, lang, None)
    if not (entry and line.ending):
        return None
    patterns = (weights(variant.said.readings) for variant in entry.variants if not variant.rare)
    sound = rhyme_word(line.ending, len(text))
    return _Word(text, " ".join(dict.fromkeys(patterns)), sound, Trait.STEM in entry.traits)


def _packed(vectors: NDArray[np.float32]) -> NDArray[np.int8]:
    """Their mean tells how common a word is, and nothing of what it means."""
    vectors = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    vectors -= vectors.mean(0)
    scale = _STEPS / np.abs(vectors).max(1, keepdims=True)
    return np.asarray(np.round(vectors * scale), np.int8)


def _rounded(scores: NDArray[np.float64]) -> NDArray[np.float32]:
    return np.asarray(np.round(8 * scores) / 8, np.float32)
