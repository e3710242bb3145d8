"""What is typed into a search: terms, of which `|` parts the choices and `+` the needs."""

import re
from collections.abc import Sequence

from poetstudio.corpus.words.pieces import WRITTEN_WORD, pieces_in
from poetstudio.corpus.words.vowels import asks_for_reading, may_be_read
from poetstudio.errors import InputError
from poetstudio.script.letters import Lang, bare
from poetstudio.script.search import SearchPhrase, rhyme_key
from poetstudio.translation import tr

LONGEST_QUERY = 500

Span = tuple[int, int]

_OR = re.compile(r'\||\bOR\b(?=[^"]*(?:"[^"]*"[^"]*)*$)')  # the word, only outside quotes
_QUOTED = re.compile('["«“”](.*)["»“”]')


class Term:
    """A phrase, a word's beginning or ending, or in quotes one whole word as a word list has it."""

    def __init__(self, typed: str) -> None:
        self._typed = typed = typed.strip()
        words = WRITTEN_WORD.findall(typed)
        alone = len(words) == 1
        self.is_ending = typed.startswith("*") and len(pieces_in(typed)) == 1
        self.phrase = SearchPhrase(typed.lstrip("*") if self.is_ending else typed)
        quoted = alone and _QUOTED.fullmatch(typed) and "*" not in typed
        self.word = bare(words[0], "ur") if quoted else ""
        # In a phrase the marks have most likely come along with a pasted line.
        is_reading = alone and not self.is_ending and asks_for_reading(words[0])
        self.reading: str = words[0] if is_reading else ""

    def spans(self, text: str, lang: Lang, vowels: str = "") -> list[Span]:
        """`vowels` are the scanner's for the text, if it has any."""
        spans = self.spelled_at(text, lang)
        if not self.reading:
            return spans
        return [span for span in spans if may_be_read(self.reading, text, span[0], vowels)]

    def spelled_at(self, text: str, lang: Lang) -> list[Span]:
        if self.word:
            return [w.span() for w in WRITTEN_WORD.finditer(text) if bare(w[0], lang) == self.word]
        if not self.is_ending:
            return self.phrase.spans(text, lang)
        ending = rhyme_key(self._typed.strip("*"), lang)
        return [
            (start, end)
            for start, end, key in pieces_in(text)
            if self.phrase.letters in key and self.ends(rhyme_key(text[start:end], lang), ending)
        ]

    def ends(self, key: str, ending: str) -> bool:
        return ending in key if self.phrase.open_ended else key.endswith(ending)


Needs = Sequence[Sequence[Term]]  # each is met by any of its terms


def parse(text: str) -> Needs:
    if len(text) > LONGEST_QUERY:
        raise InputError(tr("A search has at most {} characters.", LONGEST_QUERY))
    groups = ([Term(t) for t in _OR.split(need) if t.strip()] for need in text.split("+"))
    needs = [terms for terms in groups if terms]
    if text.strip() and not (needs and all(t.phrase.letters for terms in needs for t in terms)):
        raise InputError(tr("There are no letters to search for."))
    return needs


def spans_of(needs: Needs, text: str, lang: Lang, vowels: str = "") -> list[list[Span]]:
    """For each need, where the text meets it."""
    return [[span for term in terms for span in term.spans(text, lang, vowels)] for terms in needs]
