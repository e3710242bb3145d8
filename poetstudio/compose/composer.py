"""Suggestions for one line of a poem: its next words, its rest, its rhyme word, or its repair."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import cycle, islice

import numpy as np

from poetstudio.compose.diction import extra_worth
from poetstudio.compose.extra_words import extra_words
from poetstudio.compose.model import Floats32, VerseModel
from poetstudio.compose.options import SuggestionOptions
from poetstudio.compose.poem_line import NoMeterError, PoemLine, scan
from poetstudio.compose.repairs import mending
from poetstudio.compose.repairs.kinds import Repair
from poetstudio.compose.rhyming import RhymeKind
from poetstudio.compose.search import Search, Taste
from poetstudio.compose.toolkit import Toolkit
from poetstudio.compose.vocabulary import ExtraWord
from poetstudio.compose.words import UNKNOWN, Words, words_of, words_read
from poetstudio.errors import InputError
from poetstudio.prosody.line_scanner import MAX_LINE
from poetstudio.prosody.meters import Meter, catalogue
from poetstudio.prosody.reading.lattice import Ints
from poetstudio.prosody.scansion import Scansion
from poetstudio.script.arguments import check_hemistichs, check_lang
from poetstudio.script.detect import detect_lang
from poetstudio.translation import tr

__all__ = ["Composer", "LineSuggester", "NoMeterError", "NoRoomError"]

_OPENING_METERS = 8  # the commonest, for a poem that has none yet
_LINES_A_ROUND, _CHECKED_A_ROUND, _IDLE_ROUNDS = 3, 24, 3
_NEW_RHYMES: tuple[RhymeKind, ...] = ("rich", "plain")
_FIT = 0.6  # the weight of the scanner's log chance, which is low for an unlikely ezafe


class NoRoomError(InputError):
    """The search has no place in the rest of the line for a word that the poet asks for."""


class Composer(Toolkit):
    """Continues and mends Persian and Urdu verse, within its meter and rhyme.

    A poem is a list of hemistichs. Use a composer from one thread at a time.
    """

    def line(
        self, poem: Sequence[str], at: int, options: SuggestionOptions | None = None
    ) -> "LineSuggester":
        """Hemistich `at`, which may be empty, begun or broken."""
        _check(poem, options)
        if not (isinstance(at, int) and 0 <= at < len(poem)):
            raise InputError(tr("There is no line {}: the poem has {}.", at, len(poem)))
        return LineSuggester(self, poem, at, options or SuggestionOptions())

    def next_line(
        self, poem: Sequence[str], options: SuggestionOptions | None = None
    ) -> "LineSuggester":
        """The poem's last hemistich if it is only begun, or else a new one."""
        _check(poem, options)
        if poem and (last := self.line(poem, len(poem) - 1, options)).begun:
            return last
        return self.line([*poem, ""], len(poem), options)

    def broken_lines(
        self, poem: Sequence[str], options: SuggestionOptions | None = None
    ) -> Iterator[tuple[int, "LineSuggester"]]:
        """Each hemistich that is not in the meter, strains it or lacks the rhyme, by its place."""
        _check(poem, options)
        options = options or SuggestionOptions()
        scanned = scan(self.scanner, poem, options.lang or detect_lang(poem), options)
        for at, scansion in enumerate(scanned.lines):
            prose = scansion.verdict == "unmetered" and at and scansion.syllables
            if prose or scansion.verdict not in ("fits", "unmetered") or scansion.rhyme_faults:
                yield at, self.line(poem, at, options)


class LineSuggester(PoemLine):
    """Every suggestion is the whole hemistich, with the poet's own words as they were typed."""

    def next_words(self) -> Iterator[str]:
        """The line with a word more, likeliest first. A rhyme word brings the radif with it."""
        for meter, search in self._searches[:1]:
            for word, last in search.next_words(self._worths):
                text = self._with((word,), closed=last)
                line = self.judge(text, meter)
                good = self._is_good(line) if last else line.verdict == "unfinished"
                if good and (typed := self.script.line(text, meter)):
                    yield typed

    def rhyme_words(self, count: int) -> list[tuple[str, str | None]]:
        """Words that rhyme and that the remaining beats have room for, likeliest first.

        With each is the line that it completes, if it can come next.
        """
        if not self.rhyming:
            return []
        extras = extra_words(self, 2 * count)
        poor = self.toolkit.diction(self.lang).poor_rhymes
        poor = np.append(poor, np.array([extra.is_rare for extra in extras], bool))
        model = self.model.with_words(extras)
        found: dict[str, str | None] = {}
        for kind in _NEW_RHYMES:
            searches = self._possible_searches(model, kind) if len(found) < count else ()
            for meter, search in islice(searches, 1):
                for word, now in search.rhyme_words(count, poor):
                    text = self._with((word,), closed=True)
                    if now and self._is_good(self.judge(text, meter)):
                        found[self.script.words(word)] = self.script.line(text, meter)
                    elif not now and self.rhymes(self.judge(text, None)):
                        found[self.script.words(word)] = None
        return list(found.items())[:count]

    def completions(self) -> Iterator[str]:
        """Whole lines that differ from each other, until the search finds no more."""
        chance = np.random.default_rng(self.options.seed)
        offered: list[Words] = []
        if self.wanted:
            self._check_room()
        else:
            closed = (self.script.line(text, self.meter) for text in self._with_radif_alone())
            yield from filter(None, closed)
        yield from self._lines(self._searches, chance, offered)
        if self.rhyming:
            plain = list(self._possible_searches(self._wide_model, "plain"))
            yield from self._lines(plain, chance, offered)
            if not offered:  # a rhyme that the scanner remarks on is better than none
                used = self._possible_searches(self._wide_model, "used")
                yield from self._lines([*plain, *used], chance, offered, anew=False)

    def _lines(
        self,
        searches: list[tuple[Meter, Search]],
        chance: np.random.Generator,
        offered: list[Words],
        anew: bool = True,
    ) -> Iterator[str]:
        diction, grammar = self.toolkit.diction(self.lang), self.toolkit.grammar(self.lang)
        idle, passed_over = 0, list[Words]()
        for meter, search in cycle(searches):
            worths = diction.after(self._worths, offered + passed_over)
            taste = Taste(worths, grammar, self.options.temperature, self._wanted_ids)
            found = search.lines(taste, chance)
            best = [line.words for line in found[:_LINES_A_ROUND]]
            found = [line for line in found if _differs(line.words, offered)][:_CHECKED_A_ROUND]
            texts = [self._with(line.words, closed=True) for line in found]
            merits = [line.merit for line in found] + _FIT * self.log_fits(texts, meter)
            before = len(offered)
            for at in np.argsort(-merits):
                words, text = found[at].words, texts[at]
                fresh = _differs(words, offered) and self._is_new(text, words)
                good = fresh and self._is_good(self.judge(text, meter), anew)
                if good and (typed := self.script.line(text, meter)):
                    offered.append(words)
                    yield typed
                if len(offered) - before == (_LINES_A_ROUND if self.meter else 1):
                    break
            idle = 0 if len(offered) > before else idle + 1
            passed_over += best if idle else []
            if idle >= max(_IDLE_ROUNDS, len(searches)):
                return

    def repairs(self, count: int) -> list[Repair]:
        """Wordings that scan and rhyme. Those that are nearest to the poet's come first."""
        fits, rhymes = self.scansion.verdict == "fits", self.rhymes(self.scansion, anew=False)
        if fits:
            found = [] if rhymes else mending.faithful_repairs(self, self.wording, count)
        else:
            found = mending.repairs(self, count)
        if fits or (self.scansion.sound and not rhymes):
            found += islice(self._other_endings(), count - len(found))
        typed = ((self.script.lines(text, self.meter), kind) for text, kind in found)
        return [Repair(text, kind) for text, kind in typed if text]

    def _other_endings(self) -> Iterator[Repair]:
        """For a line that scans but does not rhyme. Those that keep most of it come first."""
        poem, offered = [line.text for line in self.poem.lines], {self.wording}
        meter = self.meter.id if self.meter else None
        options = self.options._replace(lang=self.lang, meter=meter, words="")
        for word in words_read(self.scansion.ending)[:0:-1]:
            poem[self.at] = self.wording[: word.start].rstrip()
            pins = {**options.pins, **self.pins_in([poem[self.at]])}
            begun = LineSuggester(self.toolkit, poem, self.at, options._replace(pins=pins))
            for text in islice(begun.completions(), _LINES_A_ROUND if begun.begun else 0):
                if text not in offered:
                    offered.add(text)
                    yield Repair(text, "rhymed")

    @cached_property
    def _extras(self) -> list[ExtraWord]:
        return extra_words(self)

    @cached_property
    def _wide_model(self) -> VerseModel:
        return self.model.with_words(self._extras)

    @cached_property
    def _worths(self) -> Floats32:
        *earlier, begun = (tuple(words_of(t, self.lang)) for t in (*self.earlier, self.wording))
        worths = self.toolkit.diction(self.lang).worths(list(filter(None, earlier)), begun)
        worths = np.append(worths, np.fromiter(map(extra_worth, self._extras), np.float32))
        worths[self._wanted_ids] = 0  # even a pen-name
        return worths

    @cached_property
    def _wanted_ids(self) -> Ints:
        ids = self._wide_model.vocabulary.ids
        return np.array([ids.get(word, UNKNOWN) for word in self.wanted], np.int64)

    def _check_room(self) -> None:
        for word, at in zip(self.wanted, self._wanted_ids.tolist(), strict=True):
            if self._searches and not any(search.has_room_for(at) for _, search in self._searches):
                shown = self.script.words(word)
                raise NoRoomError(
                    tr("No place for «{}» was found in the meter of this line.", shown)
                )

    @cached_property
    def _searches(self) -> list[tuple[Meter, Search]]:
        return list(self._possible_searches(self._wide_model))

    def _possible_searches(
        self, model: VerseModel, kind: RhymeKind = "rich"
    ) -> Iterator[tuple[Meter, Search]]:
        if self.meter is None and self.others:
            raise NoMeterError(
                tr("These lines have no meter in common. Set one to go on from them.")
            )
        if len(self.wording) > MAX_LINE:
            return
        common = (meter for meter in catalogue(self.lang) if not meter.free)
        begun = model.begin(self.earlier, tuple(words_of(self.wording, self.lang)))
        rhymes = self.rhyming.words(model.vocabulary, kind) if self.rhyming else None
        radif = self.rhyming.radif if self.rhyming else []
        for meter in [self.meter] if self.meter else islice(common, _OPENING_METERS):
            read = words_read(self.judge(self.wording, meter).ending)
            walk = self.toolkit.walk(meter).over(model.vocabulary)
            search = Search(model, walk, begun, read, rhymes, radif)
            if search.possible:
                yield meter, search

    def _with(self, words: Words, closed: bool) -> str:
        gap = " " if self.wording[-1:].strip() else ""
        text = self.wording + gap + " ".join(words)
        return self.rhyming.closed(text) if closed and self.rhyming else text

    def _with_radif_alone(self) -> Iterator[str]:
        """The poet may have written the rhyme word already, and some of the radif."""
        if self.rhyming and self.meter:
            radif = [word.word for word in self.rhyming.radif]
            for said in range(len(radif)):
                line = self.judge(self._with(tuple(radif[said:]), closed=False), self.meter)
                if line.verdict == "fits" and self.rhymes(line, anew=False):
                    yield line.text

    def _is_good(self, line: Scansion, anew: bool = True) -> bool:
        known = self.model.vocabulary.has_line(line.text)
        radif = self.poem.radif
        blurs_rhyme = not self.rhyming and radif and line.text.endswith(f" {radif}")
        return line.verdict == "fits" and self.rhymes(line, anew) and not (known or blurs_rhyme)

    @cached_property
    def _phrases(self) -> set[Words]:
        return {run for text in self.others for run in _runs(words_of(text, self.lang))}

    def _is_new(self, text: str, words: Words) -> bool:
        return text not in self.others and self._phrases.isdisjoint(_runs(words))


def _check(poem: Sequence[str], options: SuggestionOptions | None) -> None:
    check_hemistichs(poem)
    check_lang(options.lang if options else None)


def _runs(words: Sequence[str]) -> Iterator[Words]:
    return zip(words, words[1:], words[2:], strict=False)


def _differs(words: Words, offered: list[Words]) -> bool:
    """In its last word, and in most of the others."""
    return all(
        words[-1] != other[-1] and 2 * len(set(words) & set(other)) <= len(words)
        for other in offered
    )
