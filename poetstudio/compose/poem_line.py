"""One line in its poem: the meter and rhyme that it must keep, and the judge of other wordings."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from poetstudio.compose.model import VerseModel
from poetstudio.compose.options import SuggestionOptions
from poetstudio.compose.rhyming import Rhyming
from poetstudio.compose.scripts import PoemScript
from poetstudio.compose.toolkit import Toolkit
from poetstudio.compose.withdrawing import stop_if_withdrawn
from poetstudio.compose.words import Words, is_stray_letter, words_of, words_read
from poetstudio.documents.pins import PinsByLine, apply_pins, carried
from poetstudio.errors import InputError
from poetstudio.prosody.languages import LANGUAGES
from poetstudio.prosody.meter_names import named_meter
from poetstudio.prosody.meters import Meter
from poetstudio.prosody.reading.lattice import Floats
from poetstudio.prosody.rhyme import forms
from poetstudio.prosody.scanner import Scanner
from poetstudio.prosody.scansion import Ending, PoemScansion, Scansion
from poetstudio.prosody.transliteration import written_in
from poetstudio.script.detect import detect_lang
from poetstudio.script.letters import Lang, has_word
from poetstudio.translation import tr

_NEARBY = 120  # lines each way that are read, at least; a whole number of most stanzas
_FEWEST_SYLLABLES = 8  # of a lone line that is taken as whole, and not as a beginning
_MOST_WANTED = 3


class NoMeterError(InputError):
    """The poem gives nothing to keep to."""


class PoemLine:
    """`text` is as the poet typed it. All other texts are in the Arabic script, as `wording` is."""

    def __init__(
        self, toolkit: Toolkit, poem: Sequence[str], at: int, options: SuggestionOptions
    ) -> None:
        self.toolkit, self.options, scanner = toolkit, options, toolkit.scanner
        first = max(at // _NEARBY - 1, 0) * _NEARBY
        poem, at = poem[first : at + _NEARBY], at - first
        self.text, self.lang = poem[at], options.lang or detect_lang([*poem, options.rhyme])
        self.poem = scan(scanner, poem, self.lang, options)
        self.script = PoemScript(scanner, self.poem, at)
        if self.script.is_other:
            poem, meter = self.script.in_arabic, self.poem.meter
            settled = options._replace(meter=meter.id if meter else None, by_ear=True)
            self.poem = scan(scanner, poem, self.lang, settled)
        self.wording, self.earlier = poem[at], poem[:at]
        self.others = [text for n, text in enumerate(poem) if n != at and has_word(text)]
        self.at, self.meter = at, self.poem.meter or self._nearest_meter()
        self.scansion = self.judge(self.wording, self.meter)
        lone = not (self.others or options.meter)
        if lone and (
            self.scansion.verdict == "unfinished"
            or len(self.scansion.syllables) < _FEWEST_SYLLABLES
        ):
            self.meter = None

    @property
    def begun(self) -> bool:
        """Whether it is empty or a good beginning, rather than whole or broken."""
        if self.meter is None:
            return not self.others
        return not has_word(self.wording) or self.scansion.verdict == "unfinished"

    @property
    def broken(self) -> bool:
        """In its meter, or in its rhyme. A strained line counts."""
        faults = self.poem.lines[self.at].rhyme_faults
        unrhymed = self.scansion.sound and bool(faults) and not self._is_left_free
        faulty = self.scansion.verdict in ("broken", "strained")
        return self.meter is not None and (faulty or unrhymed)

    @property
    def model(self) -> VerseModel:
        return self.toolkit.model(self.lang)

    @property
    def may_rhyme_with_first(self) -> bool:
        """Whether it follows a lone first line, where the poem's form is still open."""
        return self.at == 1 == len(self.others) and has_word(self.earlier[0])

    @property
    def _is_left_free(self) -> bool:
        return self.may_rhyme_with_first and not self.options.matla

    @cached_property
    def rhyming(self) -> Rhyming | None:
        """None if the line is free of rhyme."""
        by_ear, models = self.options.by_ear, self._partners()
        # A set rhyme is for the lines that rhyme, and for a matla's first half.
        if self.options.rhyme.strip() and (models or not self.others):
            rhyme = written_in(self.judge(self.options.rhyme, None), "arabic")
            given = self.judge(rhyme, None).ending
            if given is None:
                raise InputError(
                    tr("The rhyme must be a Persian or Urdu word, and then any radif.")
                )
            radif = len(words_read(given)) - 1
            return Rhyming([given], self.model.vocabulary, by_ear, radif=radif)
        if self._is_left_free or not models:
            return None
        matla = self.poem.matla and self.at > 1
        return Rhyming(models, self.model.vocabulary, by_ear, matla=matla)

    @cached_property
    def wanted(self) -> Words:
        """The words that the poet asks for, less those that the line or its radif has already."""
        if not self.options.words.strip():
            return ()
        typed = written_in(self.judge(self.options.words, None), "arabic")
        words = dict.fromkeys(words_of(typed, self.lang))
        if not 0 < len(words) <= _MOST_WANTED or any(map(is_stray_letter, words)):
            raise InputError(tr("Name from one to {} Persian or Urdu words to use.", _MOST_WANTED))
        there = words_of(self.wording, self.lang)
        there += (word.word for word in (self.rhyming.radif if self.rhyming else ()))
        return tuple(word for word in words if word not in there)

    def _nearest_meter(self) -> Meter | None:
        """A miscopied line can leave a short poem without one."""
        for meter in self.poem.nearest if self.others else ():
            if 2 * sum(self.judge(text, meter).sound for text in self.others) >= len(self.others):
                return meter
        return None

    def _partners(self) -> list[Ending]:
        """The lines that it must rhyme with."""
        partners = forms.partners(self.poem, self.at, self.options.by_ear)
        is_last_half = self.at % 2 and self.at == len(self.others) > 1
        if not (is_last_half and self.meter) or self.meter.free:
            return partners
        lines = (self.poem.lines[0], *self.poem.lines[1 : self.at : 2])
        ghazal = [line.ending for line in lines if line.ending]
        # Three lines are taken for a ghazal's even if the matla is faulty. So are more, if its
        # first halves rhyme too and make it look like a masnavi.
        opening = self.at == 3 and self.meter.pattern != LANGUAGES[self.lang].rhyme.epic
        if self.poem.form == "ghazal" and not partners:
            return ghazal
        if len(ghazal) > 1 and (opening or len(partners) == 1):
            return ghazal if _end_alike(ghazal if opening else ghazal + partners) else partners
        return partners

    def rhymes(self, line: Scansion, anew: bool = True) -> bool:
        if self.rhyming is None:
            return True
        return line.ending is not None and self.rhyming.kept_by(line.ending, anew)

    def judge(self, text: str, meter: Meter | None) -> Scansion:
        stop_if_withdrawn()
        apply_pins(self.toolkit.scanner, [text], self.lang, self.pins_in([text]))
        return self.toolkit.scanner.judge_line(text, self.lang, meter, self.poem.register)

    def log_fits(self, texts: list[str], meter: Meter) -> Floats:
        """For each, the scanner's log chance that it is read in the meter."""
        stop_if_withdrawn()
        apply_pins(self.toolkit.scanner, texts, self.lang, self.pins_in(texts))
        chances = self.toolkit.scanner.chances(texts, meter, self.poem.register)
        return np.asarray(np.log(chances + 1e-9))

    def pins_in(self, texts: Sequence[str]) -> PinsByLine:
        """The line's pins go with their words into whatever is made of it."""
        pins = self.options.pins.get(self.wording)
        return {text: carried(pins, self.wording, text) for text in texts} if pins else {}


def _end_alike(endings: list[Ending]) -> bool:
    return len({ending.letters[-2:] for ending in endings}) == 1


def scan(
    scanner: Scanner, poem: Sequence[str], lang: Lang, options: SuggestionOptions
) -> PoemScansion:
    apply_pins(scanner, poem, lang, options.pins)
    meter = named_meter(options.meter, lang).id if options.meter else None
    return scanner.scan_poem(poem, lang, meter, by_ear=options.by_ear, register=options.register)
