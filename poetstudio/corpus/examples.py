"""Couplets of the corpus that use a word."""

from itertools import islice

from sqlite_utils import Database

from poetstudio.corpus.search import Hit, Query, find_lines
from poetstudio.script.letters import Lang, has_word

_LOOKED_AT = 40


def couplets_using(db: Database, word: str, lang: Lang, count: int) -> list[Hit]:
    """From as many poets as the first hits have, and then from as many poems."""
    if not has_word(word):
        return []
    hits = [hit for hit in islice(find_lines(db, Query(word)), _LOOKED_AT) if hit.lang == lang]
    by_poet = {hit.poet: hit for hit in reversed(hits)}
    by_poem = {hit.poem: hit for hit in reversed(hits)}
    return list(dict.fromkeys([*sorted(by_poet.values()), *sorted(by_poem.values())]))[:count]
