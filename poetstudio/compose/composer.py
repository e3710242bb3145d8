"""Suggestions for one line of a poem: its next words, its rest, its rhyme word, or its repair."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import cycle, islice
from pathlib import Path

import numpy as np
from cachetools import LRUCache

from poetstudio import models
from poetstudio.compose import repair
from poetstudio.compose.model import VerseModel
from poetstudio.compose.options import SuggestionOptions
from poetstudio.compose.repair import Repair
from poetstudio.compose.rhyming import Rhyming
from poetstudio.compose.scripts import PoemScript
from poetstudio.compose.search import Search, commonplace
from poetstudio.compose.walk import Walk
from poetstudio.compose.words import ReadWord, Words, words_of, words_read
from poetstudio.documents.pins import PinsByLine, apply_pins, carried
from poetstudio.errors import InputError
from poetstudio.prosody.line_scanner import MAX_LINE
from poetstudio.prosody.meter_names import named_meter
from poetstudio.prosody.meters import Meter, catalogue
from poetstudio.prosody.reading.lattice import Floats
from poetstudio.prosody.rhyme import forms
from poetstudio.prosody.scanner import Scanner
from poetstudio.prosody.scansion import PoemScansion, Scansion
from poetstudio.prosody.transliteration import written_in
from poetstudio.script.arguments import check_hemistichs, check_lang
from poetstudio.script.detect import detect_lang
from poetstudio.script.letters import Lang, has_word
from poetstudio.translation import tr

_NEARBY = 120  # lines each way that are read, at least; a whole number of most stanzas
_FEWEST_SYLLABLES = 8  # of a lone line that is taken as whole, and not as a beginning
_OPENING_METERS = 8  # the commonest, for a poem that has none yet
_LINES_A_ROUND, _CHECKED_A_ROUND, _IDLE_ROUNDS = 3, 24, 5
_LONGEST_REPAIRED = 24  # words
_FIT = 1.0  # the weight of the scanner's log chance, which is low for an unlikely ezafe
_LEAST_FIT = -12.0  # a repair with a lower log chance is not worth judging
_RHYME_LOST = 10.0


class NoMeterError(InputError):
    """The poem gives nothing to keep to."""


class Composer:
    """Continues and mends Persian and Urdu verse, within its meter and rhyme.

    A poem is a list of hemistichs. Use a composer from one thread at a time.
    """

    def __init__(self, scanner: Scanner | None = None) -> None:
        self.scanner = scanner or Scanner()
        self._models: dict[Lang, VerseModel] = {}
        self._given: Path | None = None
        self._walks: LRUCache[Meter, Walk] = LRUCache(2 * _OPENING_METERS)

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
        """Each hemistich that does not scan or rhyme, with its place in the poem."""
        _check(poem, options)
        options = options or SuggestionOptions()
        scanned = _scan(self.scanner, poem, options.lang or detect_lang(poem), options)
        for at, scansion in enumerate(scanned.lines):
            if scansion.verdict in ("broken", "unfinished") or scansion.rhyme_faults:
                yield at, self.line(poem, at, options)

    def use(self, path: Path) -> None:
        """Takes this model in place of the shipped ones."""
        model = VerseModel(path)
        self._models, self._given = {model.vocabulary.lang: model}, path
        self._walks.clear()

    def model(self, lang: Lang) -> VerseModel:
        if lang not in self._models:
            if self._given:
                raise InputError(tr("{} is not a model of this poem's language.", self._given.name))
            self._models[lang] = VerseModel(models.in_use(f"verse-{lang}.onnx"))
        return self._models[lang]

    def walk(self, meter: Meter) -> Walk:
        if meter not in self._walks:
            self._walks[meter] = Walk(self.model(meter.lang).vocabulary, meter)
        return self._walks[meter]


class LineSuggester:
    """Every suggestion is the whole hemistich, with the poet's own words as they were typed."""

    def __init__(
        self, composer: Composer, poem: Sequence[str], at: int, options: SuggestionOptions
    ) -> None:
        self._composer, self._scanner, self._options = composer, composer.scanner, options
        first = max(at // _NEARBY - 1, 0) * _NEARBY
        poem, at = poem[first : at + _NEARBY], at - first
        self.text, self.lang = poem[at], options.lang or detect_lang([*poem, options.rhyme])
        self._poem = _scan(self._scanner, poem, self.lang, options)
        self._script = PoemScript(self._scanner, self._poem, at)
        if self._script.is_other:
            poem, meter = self._script.in_arabic, self._poem.meter
            settled = options._replace(meter=meter.id if meter else None, by_ear=True)
            self._poem = _scan(self._scanner, poem, self.lang, settled)
        self._text, self._earlier = poem[at], poem[:at]
        self._others = [text for n, text in enumerate(poem) if n != at and has_word(text)]
        self._at, self.meter = at, self._poem.meter
        self.scansion = self._judge(self._text, self.meter)
        lone = not (self._others or options.meter)
        if lone and (
            self.scansion.verdict == "unfinished"
            or len(self.scansion.syllables) < _FEWEST_SYLLABLES
        ):
            self.meter = None

    @property
    def begun(self) -> bool:
        """Whether it is empty or a good beginning, rather than whole or broken."""
        if self.meter is None:
            return not self._others
        return not has_word(self._text) or self.scansion.verdict == "unfinished"

    @property
    def broken(self) -> bool:
        """In its meter, or in its rhyme."""
        unrhymed = self.scansion.sound and bool(self._poem.lines[self._at].rhyme_faults)
        return self.meter is not None and (self.scansion.verdict == "broken" or unrhymed)

    def next_words(self) -> Iterator[str]:
        """The line with a word more, likeliest first. A rhyme word brings the radif with it."""
        for meter, search in self._searches[:1]:
            for word, last in search.next_words():
                text = self._with((word,), closed=last)
                line = self._judge(text, meter)
                good = self._is_good(line) if last else line.verdict == "unfinished"
                if good and (typed := self._script.line(text, meter)):
                    yield typed

    def rhyme_words(self, count: int) -> list[tuple[str, str | None]]:
        """Words that rhyme and that the remaining beats have room for, likeliest first.

        With each is the line that it completes, if it can come next.
        """
        found: list[tuple[str, str | None]] = []
        for meter, search in self._searches[:1] if self._rhyming else ():
            for word, now in search.rhyme_words(count):
                text = self._with((word,), closed=True)
                if now and self._is_good(self._judge(text, meter)):
                    found.append((self._script.words(word), self._script.line(text, meter)))
                elif not now and self._rhymes(self._judge(text, None)):
                    found.append((self._script.words(word), None))
        return found[:count]

    def completions(self) -> Iterator[str]:
        """Whole lines that differ from each other, until the search finds no more."""
        chance = np.random.default_rng(self._options.seed)
        offered: list[Words] = []
        yield from filter(
            None, (self._script.line(t, self.meter) for t in self._with_radif_alone())
        )
        idle = 0
        for meter, search in cycle(self._searches):
            found = search.lines(self._options.temperature, chance)
            found = [line for line in found if _differs(line.words, offered)][:_CHECKED_A_ROUND]
            texts = [self._with(line.words, closed=True) for line in found]
            merits = [line.merit for line in found] + _FIT * self._log_fits(texts, meter)
            before = len(offered)
            for at in np.argsort(-merits):
                words, text = found[at].words, texts[at]
                fresh = _differs(words, offered) and self._is_new(text, words)
                good = fresh and self._is_good(self._judge(text, meter))
                if good and (typed := self._script.line(text, meter)):
                    offered.append(words)
                    yield typed
                if len(offered) - before == (_LINES_A_ROUND if self.meter else 1):
                    break
            idle = 0 if len(offered) > before else idle + 1
            if idle == _IDLE_ROUNDS:
                return

    def repairs(self, count: int) -> list[Repair]:
        """The smallest edits after which the line scans, best first."""
        typed = ((self._script.line(text, self.meter), kind) for text, kind in self._repairs(count))
        return [Repair(text, kind) for text, kind in typed if text]

    def _repairs(self, count: int) -> list[Repair]:
        words, meter = words_read(self.scansion.ending), self.meter
        if meter is None or not 0 < len(words) <= _LONGEST_REPAIRED:
            return []
        if self.scansion.sound:
            return list(islice(self._other_endings(words, meter), count))
        opening = self._model.begin(self._earlier)
        walk = self._composer.walk(meter)
        edits: dict[str, Repair] = {}
        for edit in (
            *repair.with_own_words(self._text, words, self.lang),
            *repair.with_a_new_word(self._text, words, walk, self._model, opening),
        ):
            edits.setdefault(edit.text, edit)
        fits = dict(zip(edits, self._log_fits(list(edits), meter), strict=True))
        likeliest = sorted(edits.values(), key=lambda e: repair.COSTS[e.kind] - fits[e.text])
        judged = ((e, self._judge(e.text, meter)) for e in likeliest if fits[e.text] > _LEAST_FIT)
        sound = list(islice(((e, s) for e, s in judged if s.verdict == "fits"), 4 * count + 12))
        lines = [tuple(words_of(edit.text, self.lang)) for edit, _ in sound]
        merits = self._model.score(opening, [0] * len(lines), lines).tolist()
        kinds: Counter[str] = Counter()
        for at in np.argsort(merits)[::-1]:
            edit, line = sound[at]
            merits[at] += _FIT * fits[edit.text] - commonplace(self._model.vocabulary, lines[at])
            rhyme_cost = 0.0 if self._rhymes(line, anew=False) else _RHYME_LOST
            merits[at] -= repair.COSTS[edit.kind] + rhyme_cost
            merits[at] -= kinds[edit.kind]  # several kinds give the poet more to choose from
            kinds[edit.kind] += 1
        return [sound[at][0] for at in np.argsort(merits)[::-1][:count]]

    def _other_endings(self, words: Sequence[ReadWord], meter: Meter) -> Iterator[Repair]:
        """For a line that scans but does not rhyme. Those that keep most of it come first."""
        poem, offered = [line.text for line in self._poem.lines], {self._text}
        options = self._options._replace(lang=self.lang, meter=meter.id)
        for word in words[:0:-1]:
            poem[self._at] = self._text[: word.start].rstrip()
            pins = {**options.pins, **self._pins_in([poem[self._at]])}
            if (begun := self._composer.line(poem, self._at, options._replace(pins=pins))).begun:
                for text in islice(begun.completions(), _LINES_A_ROUND):
                    if text not in offered:
                        offered.add(text)
                        yield Repair(text, "rhymed")

    @property
    def _model(self) -> VerseModel:
        return self._composer.model(self.lang)

    @cached_property
    def _rhyming(self) -> Rhyming | None:
        vocabulary, by_ear = self._model.vocabulary, self._options.by_ear
        models = forms.partners(self._poem, self._at, by_ear)
        # A set rhyme is for the lines that rhyme, and for a matla's first half.
        if self._options.rhyme.strip() and (models or not self._others):
            rhyme = written_in(self._judge(self._options.rhyme, None), "arabic")
            given = self._judge(rhyme, None).ending
            if given is None:
                raise InputError(
                    tr("The rhyme must be a Persian or Urdu word, and then any radif.")
                )
            return Rhyming([given], vocabulary, by_ear, radif=len(words_read(given)) - 1)
        matla = self._poem.matla and self._at > 1
        return Rhyming(models, vocabulary, by_ear, matla=matla) if models else None

    @cached_property
    def _searches(self) -> list[tuple[Meter, Search]]:
        if self.meter is None and self._others:
            raise NoMeterError(
                tr("These lines have no meter in common. Set one to go on from them.")
            )
        if len(self._text) > MAX_LINE:
            return []
        common = (meter for meter in catalogue(self.lang) if not meter.free)
        written = tuple(words_of(self._text, self.lang))
        begun = self._model.begin(self._earlier, written)
        searches = []
        for meter in [self.meter] if self.meter else islice(common, _OPENING_METERS):
            read = words_read(self._judge(self._text, meter).ending)
            search = Search(self._model, self._composer.walk(meter), begun, read, self._rhyming)
            if search.possible:
                searches.append((meter, search))
        return searches

    def _judge(self, text: str, meter: Meter | None) -> Scansion:
        apply_pins(self._scanner, [text], self.lang, self._pins_in([text]))
        return self._scanner.judge_line(text, self.lang, meter, self._poem.register)

    def _pins_in(self, texts: Sequence[str]) -> PinsByLine:
        """The line's pins go with their words into whatever is made of it."""
        pins = self._options.pins.get(self._text)
        return {text: carried(pins, self._text, text) for text in texts} if pins else {}

    def _log_fits(self, texts: list[str], meter: Meter) -> Floats:
        apply_pins(self._scanner, texts, self.lang, self._pins_in(texts))
        return np.asarray(np.log(self._scanner.chances(texts, meter, self._poem.register) + 1e-9))

    def _with(self, words: Words, closed: bool) -> str:
        gap = " " if self._text[-1:].strip() else ""
        text = self._text + gap + " ".join(words)
        return self._rhyming.closed(text) if closed and self._rhyming else text

    def _with_radif_alone(self) -> Iterator[str]:
        """The poet may have written the rhyme word already, and some of the radif."""
        if self._rhyming and self.meter:
            radif = [word.word for word in self._rhyming.radif]
            for said in range(len(radif)):
                line = self._judge(self._with(tuple(radif[said:]), closed=False), self.meter)
                if line.verdict == "fits" and self._rhymes(line, anew=False):
                    yield line.text

    def _rhymes(self, line: Scansion, anew: bool = True) -> bool:
        if self._rhyming is None:
            return True
        return line.ending is not None and self._rhyming.kept_by(line.ending, anew)

    def _is_good(self, line: Scansion) -> bool:
        known = self._model.vocabulary.has_line(line.text)
        radif = self._poem.radif
        blurs_rhyme = not self._rhyming and radif and line.text.endswith(f" {radif}")
        return line.verdict == "fits" and self._rhymes(line) and not (known or blurs_rhyme)

    @cached_property
    def _phrases(self) -> set[Words]:
        return {run for text in self._others for run in _runs(words_of(text, self.lang))}

    def _is_new(self, text: str, words: Words) -> bool:
        return text not in self._others and self._phrases.isdisjoint(_runs(words))


def _check(poem: Sequence[str], options: SuggestionOptions | None) -> None:
    check_hemistichs(poem)
    check_lang(options.lang if options else None)


def _scan(
    scanner: Scanner, poem: Sequence[str], lang: Lang, options: SuggestionOptions
) -> PoemScansion:
    apply_pins(scanner, poem, lang, options.pins)
    meter = named_meter(options.meter, lang).id if options.meter else None
    return scanner.scan_poem(poem, lang, meter, by_ear=options.by_ear, register=options.register)


def _runs(words: Sequence[str]) -> Iterator[Words]:
    return zip(words, words[1:], words[2:], strict=False)


def _differs(words: Words, offered: list[Words]) -> bool:
    """In its last word, and in most of the others."""
    return all(
        words[-1] != other[-1] and 2 * len(set(words) & set(other)) <= len(words)
        for other in offered
    )
