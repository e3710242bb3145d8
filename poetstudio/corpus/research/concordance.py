"""Keyword in context: every place of a word or phrase, with what stands on either side."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

import numpy as np
from sqlite_utils import Database

from poetstudio.corpus.research.table import Row, Table, origins, pages
from poetstudio.corpus.selection import Query, selected_matches
from poetstudio.corpus.words.index import Ints, Text
from poetstudio.corpus.words.matching import Matches, shown_lines
from poetstudio.corpus.words.pieces import pieces_in
from poetstudio.documents.poem import LINE_IDS

Order = Literal["place", "before", "after", "hit"]

COLUMNS = ("before", "hit", "after", "poet", "book", "title", "poem", "line")

_CONTEXT = 200  # characters on either side, which only prose exceeds
_SORTED_WORDS = 3


def concordance(db: Database, query: Query, order: Order = "place") -> Table:
    """A row for each hit in the edited text. With `+` in the query, its first term is the hit."""
    text, found = selected_matches(db, query)
    if order != "place":
        places = _sorted(text, found, order)
        found = Matches(found.starts[places], found.stops[places])
    return Table(COLUMNS, len(found.starts), _rows(db, query, text, found))


def _sorted(text: Text, found: Matches, order: Order) -> Ints:
    """By the nearest word on that side, then the next. A line's end comes before any word."""
    keys = text.vocabulary.keys
    ranks = keys.ranks[keys.of_token]
    places, step = {
        "before": (found.starts - 1, -1), "after": (found.stops, 1), "hit": (found.starts, 1),
    }[order]  # fmt: skip
    size = len(keys.values)
    depth = min(_SORTED_WORDS, 63 // size.bit_length())
    packed, within = np.zeros(len(places), np.int64), np.ones(len(places), bool)
    for at in range(depth):
        # Before the first line stands the last one's end.
        rank = ranks[text.tokens.take(places + at * step, mode="wrap")]
        within &= rank > 0
        packed = packed * size + rank * within
    return np.argsort(packed, kind="stable")


def _rows(db: Database, query: Query, text: Text, found: Matches) -> Iterator[Row]:
    for page in pages(len(found.starts)):
        lines = text.lines_at(found.starts[page])
        line_ids = text.line_ids[lines].tolist()
        shown = shown_lines(db, line_ids)
        where = origins(db, {line // LINE_IDS for line in line_ids})
        firsts, stops = ((ends[page] - text.bounds[lines]).tolist() for ends in found)
        for line_id, first, stop in zip(line_ids, firsts, stops, strict=True):
            poem, number = divmod(line_id, LINE_IDS)
            line = shown.get(line_id, ("",))[0]
            if poem not in where or len(pieces := pieces_in(line)) < stop:
                continue  # it has been changed since the question was asked
            start, end = pieces[first].start, pieces[stop - 1].end
            origin = where[poem]
            cells = (
                line[max(0, start - _CONTEXT) : start], line[start:end], line[end : end + _CONTEXT],
                origin.poet.name, origin.book, origin.title, poem, number + 1,
            )  # fmt: skip
            opens = {"hit": replace(query, lines=(line_id,))}
            yield Row(dict(zip(COLUMNS, cells, strict=True)), opens)
