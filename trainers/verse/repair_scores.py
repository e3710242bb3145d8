"""Scoring repairs: of poets' lines that were damaged, and of lines with learners' slips."""

import random
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from poetstudio.compose.composer import Composer, LineSuggester
from poetstudio.compose.large_model.asking import Judge
from poetstudio.compose.options import SuggestionOptions
from poetstudio.compose.repairs.mending import faithful_repairs
from poetstudio.compose.words import words_of
from poetstudio.script.letters import Lang
from poetstudio.script.search import squeezed
from poetstudio.trainers.figures import Figure, share
from poetstudio.trainers.scanner.scores import Damage
from poetstudio.trainers.verse.urdu_split import Poem

_DAMAGED, _MOVED, _SLIPS, _FIRST = 100, 100, 50, 3


def damaged_lines(
    composer: Composer, lang: Lang, name: str, damages: Sequence[Damage]
) -> Iterator[Figure]:
    mended, restored = [], []
    for damage in random.Random(0).sample(damages, min(_DAMAGED, len(damages))):
        others = [line for line in damage.poem if line != damage.original][:4]
        line = composer.line([*others, damage.text], len(others), SuggestionOptions(lang))
        texts = [repair.text for repair in line.repairs(5)]
        poems = (composer.scanner.scan_poem([text, *others], lang) for text in texts[:1])
        mended.append(any(poem.lines[0].sound for poem in poems))
        restored.append(squeezed(damage.original) in map(squeezed, texts))
    yield share(f"{name}: the first repair scans", mended)
    yield share(f"{name}: the poet's line is among five repairs", restored)


def with_words_moved(
    composer: Composer, lang: Lang, poems: Sequence[Poem]
) -> Iterator[tuple[str, LineSuggester]]:
    """Lines that fit, each with what it is in its poem when two moves have broken it."""
    chance, options = random.Random(0), SuggestionOptions(lang)
    poems = [poem[:6] for poem in poems if len(poem) >= 6]
    for poem in chance.sample(poems, len(poems)):
        words = poem[at := chance.randrange(len(poem))].split()
        for _ in range(2):
            word = words.pop(chance.randrange(len(words)))
            words.insert(chance.randrange(len(words) + 1), word)
        line = composer.line([*poem[:at], " ".join(words), *poem[at + 1 :]], at, options)
        if line.scansion.verdict == "broken" and line.judge(poem[at], line.meter).verdict == "fits":
            yield poem[at], line


def moved_words(composer: Composer, lang: Lang, poems: Sequence[Poem]) -> Iterator[Figure]:
    own, restored, waits = [], [], []
    for original, line in with_words_moved(composer, lang, poems):
        began = time.process_time()
        offered = [words_of(repair.text, lang) for repair in line.repairs(_FIRST)]
        waits.append(time.process_time() - began)
        own.append(sorted(words_of(original, lang)) in map(sorted, offered))
        restored.append(words_of(original, lang) in offered)
        if len(own) == _MOVED:
            break
    yield share("two words moved: the poet's words among three repairs", own)
    yield share("two words moved: the poet's line among three repairs", restored)
    slow = float(np.quantile(waits or [0], 0.95))
    yield Figure("repairs: processor seconds, 95th percentile", slow, len(waits), share=False)


def learners_lines(composer: Composer, lang: Lang, part: str) -> list[LineSuggester]:
    """Of a model-written list, each in the meter that was meant. Some scan as they are."""
    lines = (Path(__file__).parent / f"slips_{lang}.tsv").read_text("utf-8").splitlines()
    rows = (line.split("\t") for line in lines if line.startswith(part))
    return [composer.line([text], 0, SuggestionOptions(lang, meter)) for _, meter, text in rows]


def slips(composer: Composer, lang: Lang, part: str) -> Iterator[Figure]:
    """Such a repair may still be bad grammar, which only a reader can tell."""
    lines = [
        line for line in learners_lines(composer, lang, part) if line.scansion.verdict != "fits"
    ]
    mended = (bool(faithful_repairs(line, line.text, 1)) for line in lines[:_SLIPS])
    yield share("learners' slips: mended with no word of substance lost", mended)


def large_models_lines(composer: Composer, lang: Lang) -> Iterator[Figure]:
    """A model-written list, judged as a server's reply is. No server is asked."""
    lines = (Path(__file__).parent / "model_lines.tsv").read_text("utf-8").splitlines()
    answers = [
        Judge(composer.line([""], 0, SuggestionOptions(lang, meter))).verdict(text)[0]
        for _, meter, text in (line.split("\t") for line in lines if line.startswith(lang))
    ]
    as_they_came = (answer is not None and not answer.mended for answer in answers)
    yield share("a large model's lines that scan as they come", as_they_came)
    yield share("a large model's lines that scan after mending", map(bool, answers))
