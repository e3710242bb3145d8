"""Words by any mix of meaning, rhyme and weight, and for a place in a line."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from poetstudio.compose import thesaurus as thesauri
from poetstudio.compose.finder import ranking
from poetstudio.compose.finder.gap import Gap, likeliest_meter
from poetstudio.compose.finder.query import FoundWord, WordQuery
from poetstudio.compose.options import SuggestionOptions
from poetstudio.compose.poem_line import NoMeterError, PoemLine
from poetstudio.compose.thesaurus import Scores, Thesaurus
from poetstudio.compose.toolkit import Toolkit
from poetstudio.compose.words import words_of, words_read
from poetstudio.errors import InputError
from poetstudio.prosody.meter_names import as_pattern
from poetstudio.prosody.reading.pronunciation import weights
from poetstudio.prosody.rhyme.finding import find_rhyme
from poetstudio.prosody.rhyme.qafia import rhyme_word
from poetstudio.prosody.scansion import Ending
from poetstudio.prosody.transliteration import written_in
from poetstudio.script.arguments import check_lang, check_text
from poetstudio.script.detect import detect_lang
from poetstudio.script.languages import LANGS
from poetstudio.script.letters import Lang, bare
from poetstudio.script.scripts import poem_script, script_of
from poetstudio.translation import tr

LONGEST_QUERY = 100  # characters
_ENDING = re.compile(r"(?:[-ـ]+|(?=.$))(\w+)")  # a lone letter, or some after a dash
_ANY_START = "ژ"  # makes a word of an ending, and hardly one that is wanted
_USUAL = 0.15  # the least share of a word's uses, for a reading by which it is found
_TRIED = 200  # words, in a gap


class WordFinder:
    """Use it from the thread of its toolkit, which may be a `Composer`."""

    def __init__(self, toolkit: Toolkit, thesaurus: Thesaurus | None = None) -> None:
        self._toolkit, self._scanner, self._given = toolkit, toolkit.scanner, thesaurus

    def find(self, query: WordQuery, lang: Lang) -> Iterator[FoundWord]:
        """Best first."""
        check_lang(lang, LANGS)
        thesaurus, rhyme = self._thesaurus(lang), self._rhyme(query, lang)
        scores = self._scores(query, thesaurus, rhyme)
        found = (self._checked(word, query, lang, rhyme) for word in _ranked(thesaurus, scores))
        return filter(None, found)

    def find_for(
        self,
        query: WordQuery,
        poem: Sequence[str],
        at: int,
        span: tuple[int, int],
        options: SuggestionOptions | None = None,
    ) -> Iterator[FoundWord]:
        """Those with which hemistich `at` scans, in place of this span of it.

        They are like the word that is there, unless the query names another meaning.
        """
        line = PoemLine(self._toolkit, poem, at, options or SuggestionOptions())
        if "_" in line.text[slice(*span)] and not (line.others or line.options.meter):
            line.meter = likeliest_meter(line, *span)
        if line.meter is None:
            raise NoMeterError(tr("This poem has no meter yet."))
        gap, thesaurus = Gap(line, line.meter, *span), self._thesaurus(line.lang)
        held = words_of(gap.held, line.lang)
        if not query.like.strip() and ranking.meant(thesaurus, held):
            query = query._replace(like=" ".join(held))
        rhyme = self._rhyme(query, line.lang)
        words = self._candidates(query, thesaurus, rhyme, gap)
        for word, filled in gap.filled([word for word in words if [word] != held]):
            found = self._checked(word, query, line.lang, rhyme)
            if found and (typed := line.script.line(filled.text, line.meter)):
                yield found._replace(word=line.script.words(word), line=typed)

    def find_in_poem(
        self,
        query: WordQuery,
        poem: Sequence[str],
        at: int,
        span: tuple[int, int] | None,
        options: SuggestionOptions,
        usual: Lang = "fa",
    ) -> Iterator[FoundWord]:
        """For the span, if there is one and the poem has a meter; or else for anywhere."""
        if span:
            with suppress(NoMeterError):
                yield from self.find_for(query, poem, at, span, options)
                return
            query = query._replace(like=query.like or poem[at][slice(*span)].strip("_ "))
        if "".join(query).strip():
            lang = options.lang or self.language_of(f"{query.like} {query.rhyme}", usual)
            script = poem_script(poem) if lang == "ur" else "arabic"
            for found in self.find(query, lang):
                line = self._scanner.judge_line(found.word, lang, None)
                yield found._replace(word=written_in(line, script))

    def describe(self, word: str, lang: Lang) -> list[FoundWord]:
        """One for each way in which it is said. It may be in any of its language's scripts."""
        word, thesaurus = self._in_arabic(word, lang), self._thesaurus(lang)
        if len(words_of(word, lang)) != 1:
            return []
        gloss = ranking.gloss_of(thesaurus, word)
        readings = self._scanner.readings_of(word, lang)
        usual = [each for each in readings if each.standing != "rare"] or readings
        return [
            FoundWord(word, each.phonemes, each.pattern, each.vowelled, gloss, lang)
            for each in usual
        ]

    def language_of(self, text: str, usual: Lang = "fa") -> Lang:
        """A word or two seldom show it by their letters, so then the thesauri decide.

        English, or a word of both languages, asks for the `usual` one.
        """
        lang = usual if text.isascii() else detect_lang([text], usual)

        def knows(lang: Lang) -> bool:
            return all(self._thesaurus(lang).id(word) is not None for word in words_of(text, lang))

        return next(filter(knows, (lang, *LANGS)), lang)

    def _thesaurus(self, lang: Lang) -> Thesaurus:
        return self._given or thesauri.in_use(lang)

    def _in_arabic(self, text: str, lang: Lang) -> str:
        if script_of(text) == "arabic":
            return text
        return written_in(self._scanner.judge_line(text, lang, None), "arabic")

    def _rhyme(self, query: WordQuery, lang: Lang) -> Ending | None:
        for text in query:
            check_text(text)
            if len(text) > LONGEST_QUERY:
                raise InputError(tr("A search has at most {} characters.", LONGEST_QUERY))
        if not query.rhyme.strip():
            return None
        text = self._in_arabic(query.rhyme.strip(), lang)
        if ending := _ENDING.fullmatch(text):
            text = _ANY_START + ending[1]
        words = words_read(self._scanner.judge_line(text, lang, None).ending)
        if not words:
            raise InputError(tr("The rhyme must be a Persian or Urdu word, and then any radif."))
        return self._scanner.judge_line(text[: words[0].end], lang, None).ending

    def _scores(self, query: WordQuery, thesaurus: Thesaurus, rhyme: Ending | None) -> Scores:
        """Minus infinity for a word that is not wanted."""
        scores = ranking.by_use(thesaurus)
        if rhyme:
            scores = ranking.by_rhyme(thesaurus, rhyme_word(rhyme, len(rhyme.text)))
        if like := query.like.strip():
            words = words_of(self._in_arabic(like, thesaurus.lang), thesaurus.lang)
            alike = ranking.by_meaning(thesaurus, like, words)
            scores = np.where(np.isfinite(scores), alike, scores)
        if query.pattern.strip():
            scores[~_weighing(thesaurus, _weights(query.pattern))] = -np.inf
        return scores

    def _candidates(
        self, query: WordQuery, thesaurus: Thesaurus, rhyme: Ending | None, gap: Gap
    ) -> list[str]:
        scores = self._scores(query, thesaurus, rhyme)
        due = None if rhyme else gap.rhyme
        if due:
            scores[~np.isfinite(ranking.by_rhyme(thesaurus, due))] = -np.inf
        if query.like.strip():
            return list(islice(_ranked(thesaurus, scores), _TRIED))
        wanted = np.isfinite(scores) & (thesaurus.is_ordinary | thesaurus.is_listed)
        known = (w for w in gap.likeliest() if (at := thesaurus.id(w)) is not None and wanted[at])
        likely = gap.by_what_follows(list(islice(known, _TRIED)))
        # With a rare rhyme or weight, the language model's words soon run out.
        others = (word for word in _ranked(thesaurus, scores) if word not in likely)
        return [*likely, *islice(others, _TRIED - len(likely))]

    def _checked(
        self, word: str, query: WordQuery, lang: Lang, rhyme: Ending | None
    ) -> FoundWord | None:
        """In the reading that is asked for, if the scanner agrees with the index."""
        readings = self.describe(word, lang)
        if rhyme:
            said = self._scanner.judge_line(word, lang, None)
            readings.sort(key=lambda reading: reading.phonemes != said.phonemes)
            placed = find_rhyme((rhyme, said.ending), False).lines[1] if said.ending else None
            if not placed or placed.faults or not placed.qafia:
                return None
        if not query.pattern.strip():
            return next(iter(readings), None)
        # A seldom reading is mostly another word: darad is not dard.
        entry = self._scanner.pronouncer(lang).entry(bare(word, lang))
        usual = (
            [weights(v.said.readings) for v in entry.variants if v.share >= _USUAL] if entry else []
        )
        wanted = set(filter(_weights(query.pattern).fullmatch, usual))
        return next((each for each in readings if each.pattern in wanted), None)


def _ranked(thesaurus: Thesaurus, scores: Scores) -> Iterator[str]:
    order = np.argsort(-scores, kind="stable")[: np.isfinite(scores).sum()]
    return (str(thesaurus.words[at]) for at in order)


def _weights(typed: str) -> re.Pattern[str]:
    pattern = "".join(as_pattern(typed).split())
    if not re.fullmatch("[-ux]+", pattern):
        raise InputError(tr("Write a weight with u for short, - for long and x for either."))
    return re.compile(pattern.replace("x", "."))


def _weighing(thesaurus: Thesaurus, wanted: re.Pattern[str]) -> NDArray[np.bool_]:
    kinds, by_word = thesaurus.kinds_of_weight
    return np.array([any(map(wanted.fullmatch, kind.split())) for kind in kinds])[by_word]
