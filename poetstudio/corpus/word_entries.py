"""All that is known of a word: its readings, its meanings, and couplets that use it."""

from itertools import islice
from typing import NamedTuple

from sqlite_utils import Database

from poetstudio.compose.finder.finder import WordFinder
from poetstudio.compose.finder.query import FoundWord
from poetstudio.compose.finder.stardict import Definition, definitions
from poetstudio.corpus.search import Hit, Query, find_lines
from poetstudio.script.letters import Lang, has_word

_LOOKED_AT = 40


class WordEntry(NamedTuple):
    readings: list[FoundWord]
    definitions: list[Definition]
    couplets: list[Hit]


def entry_of(finder: WordFinder, db: Database, word: str, lang: Lang, couplets: int) -> WordEntry:
    if not (readings := finder.describe(word, lang)):
        return WordEntry([], [], [])
    word = readings[0].word  # in the Arabic script
    return WordEntry(readings, definitions(word), couplets_using(db, word, lang, couplets))


def couplets_using(db: Database, word: str, lang: Lang, count: int) -> list[Hit]:
    """From as many poets as the first hits have, and then from as many poems."""
    if not has_word(word):
        return []
    hits = [hit for hit in islice(find_lines(db, Query(word)), _LOOKED_AT) if hit.lang == lang]
    by_poet = {hit.poet: hit for hit in reversed(hits)}
    by_poem = {hit.poem: hit for hit in reversed(hits)}
    return list(dict.fromkeys([*sorted(by_poet.values()), *sorted(by_poem.values())]))[:count]
