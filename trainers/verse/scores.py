"""Scoring suggestions, in either language. docs/figures.md defines the scores."""

import math
import random
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path

import numpy as np

from poetstudio.compose.composer import Composer, NoMeterError
from poetstudio.compose.model import VerseModel
from poetstudio.compose.options import SuggestionOptions
from poetstudio.compose.words import LINE_END, UNKNOWN, words_of
from poetstudio.script.letters import Lang
from poetstudio.script.search import squeezed
from poetstudio.trainers.datasets import Row
from poetstudio.trainers.figures import Figure, share
from poetstudio.trainers.verse.texts import read
from poetstudio.trainers.verse.urdu_split import LONGEST, Poem

_POEMS, _OFFERS = 60, 3
_MATCHED = 5  # couplets
_CUTS = (1, 2, 3, 5, 9)  # lines that are given
_UNKNOWN_WORDS = 50_000
_SHORT_WORD = 2  # letters; particles are no longer


def composer_with(model: Path | None) -> Composer:
    composer = Composer()
    if model:
        composer.use(model)
    return composer


def perplexity(model: VerseModel, name: str, poems: list[Poem], spread: int) -> Iterator[Figure]:
    """Of every word but a line's first, given that the line goes on.

    The chance of an unknown word is shared out among `spread` words.
    """
    costs, right = [], []
    for poem in poems:
        for at, line in enumerate(poem):
            first, *rest = words_of(line, model.vocabulary.lang)[:LONGEST]
            begun = model.begin(poem[:at], (first,))
            for word in rest:
                chances, wanted = begun.chances[0], begun.context.id(word)
                chance = chances[wanted] / (1 - chances[LINE_END])
                costs.append(-math.log(chance / spread if wanted == UNKNOWN else chance))
                right.append(chances[UNKNOWN + 1 :].argmax() + UNKNOWN + 1 == wanted)
                begun = model.extend(begun, [0], [word])
    yield Figure(f"{name}: perplexity", math.exp(np.mean(costs)), len(costs), share=False)
    yield share(f"{name}: next word right", right)


def held_out(data: Path, model: Path | None, lang: Lang) -> Iterator[Figure]:
    """An unknown word is one of very many, or a smaller vocabulary would score better."""
    if poems := read(data, lang).held_out:
        composer = composer_with(model)
        yield from perplexity(composer.model(lang), "held out", poems, _UNKNOWN_WORDS)
        yield from matching(composer, lang, poems)


def matching(composer: Composer, lang: Lang, poems: list[Poem]) -> Iterator[Figure]:
    """Whether a first hemistich's own second is ranked above four others of its ghazal."""
    model, diction = composer.model(lang), composer.diction(lang)
    by_model, by_nearness = [], []
    poems = [poem for poem in poems if len(poem) >= 2 + 2 * _MATCHED]
    for poem in random.Random(0).sample(poems, min(_POEMS, len(poems))):
        couplets = poem[2 : 2 + 2 * _MATCHED]
        seconds = [tuple(words_of(text, lang)) for text in couplets[1::2]]
        for at, first in enumerate(couplets[::2]):
            begun = model.begin([*poem[:2], first])
            scores = model.score(begun, [0] * _MATCHED, seconds)
            scores -= [model.vocabulary.commonplace_of(words) for words in seconds]
            nearness = diction.nearness(words_of(first, lang))
            near = [nearness[list(map(begun.context.id, words))].sum() for words in seconds]
            by_model.append(scores.argmax() == at)
            by_nearness.append(np.argmax(near) == at)
    if by_model:
        yield share("second hemistichs matched to their first: by the model", by_model)
        yield share("second hemistichs matched to their first: by nearness", by_nearness)


def suggestions(
    composer: Composer, lang: Lang, poems: list[Poem], real: set[str]
) -> Iterator[Figure]:
    """For ghazals, each cut after its first couplet and again before its third couplet's end."""
    served, fits, rhymes, offered, true, waits = [], [], [], [], [], []
    poems = [poem for poem in poems if composer.scanner.scan_poem(poem[:8], lang).form == "ghazal"]
    for poem in random.Random(0).sample(poems, min(_POEMS, len(poems))):
        for given in (poem[:2], poem[:5]) if len(poem) > 5 else ():
            try:
                texts, *seconds = _timed(composer, given, SuggestionOptions(lang, seed=0))
            except NoMeterError:
                served.append(False)
                continue
            served.append(len(texts) == _OFFERS)
            waits.append(seconds)
            true += words_of(poem[len(given)], lang)
            for text in texts:
                line = composer.scanner.scan_poem([*given, text], lang).lines[-1]
                fits.append(line.verdict == "fits")
                offered += words_of(text, lang)
                if len(given) % 2:
                    rhymes.append(bool(line.qafia) and not (line.rhyme_faults or line.remarks))
    yield share(f"poems that get {_OFFERS} suggestions", served)
    yield share("suggestions that fit, within the poem", fits)
    yield share(
        "their words that are attested outside the training text",
        (squeezed(w) in real for w in offered),
    )
    yield share("rhyme and radif kept, with a new rhyme word", rhymes)
    for name, words in (("suggested", offered), ("the poets' own next lines", true)):
        yield share(f"words of two letters or one: {name}", (len(w) <= _SHORT_WORD for w in words))
    for name, times in zip(("next words", "first line"), zip(*waits, strict=True), strict=True):
        slow = float(np.quantile(times, 0.95))
        yield Figure(f"{name}: processor seconds, 95th percentile", slow, len(times), share=False)


def _timed(
    composer: Composer, poem: Poem, wishes: SuggestionOptions
) -> tuple[list[str], float, float]:
    """The suggestions, the time to ten next words, and the time to the first suggestion."""
    began = time.process_time()
    line = composer.line([*poem, ""], len(poem), wishes)
    list(islice(line.next_words(), 10))
    words, lines = time.process_time() - began, line.completions()
    texts = list(islice(lines, 1))
    first = time.process_time() - began
    return texts + list(islice(lines, _OFFERS - 1)), words, first


def rhyme_letters(composer: Composer, rows: Sequence[Row]) -> Iterator[Figure]:
    """For ghazals whose lines bear out Ganjoor's label; many a label is another poem's."""

    def keeps(text: str, row: Row) -> bool:
        return squeezed(text).endswith(squeezed(row["rhyme"]))

    rows = [row for row in rows if row["rhyme"] and len(row["lines"]) > max(_CUTS)]
    rows = [r for r in rows if all(keeps(text, r) for text in r["lines"][:1] + r["lines"][1::2])]
    served: list[bool] = []
    kept: dict[bool, list[bool]] = {True: [], False: []}
    for row in random.Random(0).sample(rows, min(_POEMS, len(rows))):
        for cut in _CUTS:
            texts: list[str] = []
            with suppress(NoMeterError):
                texts = _timed(composer, row["lines"][:cut], SuggestionOptions("fa", seed=0))[0]
            served.append(bool(texts))
            kept[cut > 1] += [keeps(text, row) for text in texts if cut % 2]
    yield share("cuts of a ghazal that get suggestions", served)
    yield share("Ganjoor's rhyme letters kept, after the matla", kept[True])
    yield share("Ganjoor's rhyme letters kept, after a lone first line", kept[False])
