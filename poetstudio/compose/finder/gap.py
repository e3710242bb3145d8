"""A place in a line that a word is wanted for."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice

import numpy as np

from poetstudio.compose.beats import Places, closing
from poetstudio.compose.extra_words import as_extras
from poetstudio.compose.finder.everyday import least_shares
from poetstudio.compose.grammar.clauses import Clause
from poetstudio.compose.model import Beginnings, Floats32, VerseModel
from poetstudio.compose.poem_line import PoemLine
from poetstudio.compose.repairs.sentence import has_ezafe
from poetstudio.compose.words import UNKNOWN, words_of, words_read
from poetstudio.prosody.meters import Meter, catalogue
from poetstudio.prosody.rhyme.qafia import RhymeWord
from poetstudio.prosody.scansion import Scansion

_BATCH = 32
_LEAST_FIT = -7.0  # the scanner's log chance; with less, the line needs a far-fetched reading
_GRAMMAR, _COMMONPLACE = 0.5, 0.4
_NEAR = 4  # lines each way that set the scene
_UNKNOWN_SHARE = 1e-3  # of the model's chance for a word that it lacks
_METERS = 12  # the commonest, for a line that stands alone
_LOOKED_ON, _READ_ON = 160, 24  # words that are ranked by the next word too, and by all the rest


class Gap:
    """It lies from `start` to `end` in the line as it was typed, and may hold words."""

    def __init__(self, line: PoemLine, meter: Meter, start: int, end: int) -> None:
        self.line, self._meter = line, meter
        parts = line.text[:start], line.text[start:end], line.text[end:]
        self._before, self.held, self._after = map(line.script.in_arabic_letters, parts)

    @cached_property
    def is_open(self) -> bool:
        """Whether the line is only begun, so that no one word here can make it whole."""
        if words_of(self.held, self.line.lang):
            return self.line.scansion.verdict == "unfinished"
        return not self.chance()

    def chance(self) -> float:
        """That a word drawn at random makes the line whole."""
        return float(self._fits(True, self.line.model) @ self.line.model.vocabulary.shares)

    @property
    def rhyme(self) -> RhymeWord | None:
        """What the word must rhyme with, if this is the place of the line's rhyme."""
        rhyming = self.line.rhyming
        radif = [word.word for word in rhyming.radif] if rhyming else []
        due = rhyming and not self.is_open and words_of(self._after, self.line.lang) == radif
        return rhyming.sounds[-1] if rhyming and due else None

    def likeliest(self) -> Iterator[str]:
        """The words that the meter has room for, best first by what comes before them."""
        vocabulary = self._model.vocabulary
        merits = self._begun.chances[0] * self._fits(not self.is_open, self._model)
        merits *= np.exp(self._lifts)
        merits[list(vocabulary.pen_names)] = 0
        order = np.argsort(-merits)[: np.count_nonzero(merits)]
        return map(str, vocabulary.words[order])

    def by_what_follows(self, words: Sequence[str]) -> list[str]:
        """The first of these, ranked by how well the whole line reads with each."""
        if self.is_open or not words:
            return list(words)
        model, begun, after = self._model, self._begun, words_of(self._after, self.line.lang)
        ids = [begun.context.id(word) for word in words[:_LOOKED_ON]]
        scores = np.log(begun.chances[0, ids] + 1e-12) + self._worths[ids]
        scores += model.leading_to(begun, words[:_LOOKED_ON], after)
        ranked = [*(words[at] for at in np.argsort(-scores)), *words[_LOOKED_ON:]]
        first = ranked[:_READ_ON]
        scores = model.score(begun, [0] * len(first), [(word, *after) for word in first])
        grammar = self.line.toolkit.grammar(self.line.lang)
        clause, _ = grammar.after(Clause(), begun.words[0])
        scores += self._worths[list(map(begun.context.id, first))]
        scores -= [_GRAMMAR * grammar.ending(clause, (word, *after)) for word in first]
        return [*(first[at] for at in np.argsort(-scores)), *ranked[_READ_ON:]]

    @cached_property
    def _worths(self) -> Floats32:
        """By word, what is added to its log chance. Common ones get no great advantage."""
        return np.asarray(self._lifts - _COMMONPLACE * np.log(self._model.vocabulary.shares))

    @cached_property
    def _everyday(self) -> dict[str, float]:
        near = [each.text for each in self.line.poem.lines][max(self.line.at - _NEAR, 0) :]
        text = " ".join([*near[: 2 * _NEAR], self._before, self._after])
        return least_shares(words_of(text, self.line.lang), self.line.model.vocabulary)

    @cached_property
    def _model(self) -> VerseModel:
        """With the everyday words that it lacks."""
        return self.line.model.with_words(as_extras(self.line, self._everyday, _UNKNOWN_SHARE))

    @cached_property
    def _begun(self) -> Beginnings:
        return self._model.begin(self.line.earlier, tuple(words_of(self._before, self.line.lang)))

    @cached_property
    def _lifts(self) -> Floats32:
        """By word, the log of how much likelier it is here today than the model finds it.

        The model knows little of a rare word, so it is also asked about rare words in general.
        """
        vocabulary, chances = self._model.vocabulary, self._begun.chances[0] + 1e-12
        suits, today = chances / vocabulary.shares, np.zeros(len(chances), np.float32)
        for word, share in self._everyday.items():
            if (at := vocabulary.ids.get(word)) is not None:
                today[at] = share * (suits[at] + suits[UNKNOWN]) / 2
        return np.asarray(np.log1p(today / chances))

    def filled(self, words: Sequence[str]) -> Iterator[tuple[str, Scansion]]:
        """Those of the words with which the line scans, each with that line."""
        for start in range(0, len(words), _BATCH):
            batch = words[start : start + _BATCH]
            texts = list(map(self._with, batch))
            fits = self.line.log_fits(texts, self._meter)
            for word, text, fit in zip(batch, texts, fits, strict=True):
                if fit > _LEAST_FIT or self.is_open:
                    line = self.line.judge(text, self._meter)
                    scans = line.verdict in (("fits", "unfinished") if self.is_open else ("fits",))
                    if scans and self._keeps_ezafes(line):
                        yield word, line

    def _keeps_ezafes(self, filled: Scansion) -> bool:
        """A word that is too short would scan if the scanner gave it, or a neighbour, an ezafe."""
        old = self.line.scansion
        if old.verdict == "broken":
            old = self.line.judge(old.text, None)
        before, after = (list(map(has_ezafe, words_read(line.ending))) for line in (old, filled))
        return len(before) != len(after) or before == after

    def _with(self, word: str) -> str:
        before, after = self._before, self._after
        if not words_of(self.held, self.line.lang) or self.line.script.is_other:
            before += " " * bool(before[-1:].strip())
            after = " " * after[:1].isalpha() + after
        return before + word + after

    def _fits(self, whole: bool, model: VerseModel) -> Places:
        """For each of the language model's words, its chance of bridging the gap."""
        walk = self.line.toolkit.walk(self._meter).over(model.vocabulary)
        before, after = (
            words_read(self.line.judge(text, None).ending) for text in (self._before, self._after)
        )
        end = closing(self._meter)
        goal = walk.backward(after, end if whole else walk.toward(end))[0]
        everything = np.arange(len(walk.vocabulary.words))
        return walk.fits(walk.forward(before)[-1][None], walk.reaching(goal), everything)


def likeliest_meter(line: PoemLine, start: int, end: int) -> Meter | None:
    """With a word missing, a line cannot show its meter by itself."""
    common = islice((meter for meter in catalogue(line.lang) if not meter.free), _METERS)
    chances = {meter: meter.share * Gap(line, meter, start, end).chance() for meter in common}
    return max(chances, key=chances.__getitem__) if any(chances.values()) else None
