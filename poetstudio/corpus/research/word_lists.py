"""Words with their counts: of a selection, beside a word, and against another selection."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from sqlite_utils import Database

from poetstudio.corpus.research.table import Row, Table
from poetstudio.corpus.selection import Query, selected_matches, selected_text
from poetstudio.corpus.words.index import Ints, Text, looked_up, ranges, whole_text
from poetstudio.errors import InputError
from poetstudio.translation import tr

Order = Literal["count", "word"]

Floats = NDArray[np.float64]

_RATE = 10_000  # words


class _Counts:
    """By the number of a word. می‌کند and میکند are one, and so are a word and its ezafe."""

    def __init__(self, text: Text) -> None:
        self._vocabulary, self._of_tokens = text.vocabulary, text.token_counts
        words = self._vocabulary.words
        self.of_word = np.bincount(words.of_token, self._of_tokens, len(words.values)).astype(int)
        self.of_word[0] = 0  # the ends of lines, and numbers
        self.total = int(self.of_word.sum())

    def spellings(self) -> Callable[[int], str]:
        """Gives a word its commonest spelling."""
        used = np.flatnonzero(self._of_tokens)
        used = used[np.argsort(-self._of_tokens[used], kind="stable")]
        words, firsts = np.unique(self._vocabulary.words.of_token[used], return_index=True)
        tokens = np.zeros(len(self.of_word), int)
        tokens[words] = used[firsts]
        return lambda word: self._vocabulary.spellings[tokens[word]]


def word_list(db: Database, query: Query, order: Order = "count") -> Table:
    query = query.filters
    counts = _Counts(text := selected_text(db, query))
    words, spelled = np.flatnonzero(counts.of_word), counts.spellings()
    words = words[np.argsort(text.vocabulary.words.ranks[words])]
    if order == "count":
        words = words[np.argsort(-counts.of_word[words], kind="stable")]

    def rows() -> Iterator[Row]:
        for word in words.tolist():
            count = int(counts.of_word[word])
            cells = {"word": spelled(word), "count": count, "rate": _rate(count, counts.total)}
            yield Row(cells, {"count": replace(query, text=f'"{spelled(word)}"')})

    return Table(("word", "count", "rate"), len(words), rows())


def keywords(db: Database, query: Query, against: Query | None = None) -> Table:
    """The words that the selection uses more than another, or than the rest of the corpus."""
    query, whole = query.filters, whole_text(db)
    ours = _Counts(text := selected_text(db, query))
    others = whole if against is None else selected_text(db, against.filters)
    apart = np.flatnonzero(np.isin(others.line_ids, text.line_ids, invert=True))
    theirs = _Counts(others.only(apart))
    if ours.total and not theirs.total:
        raise InputError(tr("Select a poet or a book, to set it against the rest of the corpus."))
    scores, spelled = _log_likelihood(ours.of_word, theirs.of_word), ours.spellings()
    words = _best(scores)
    columns = ("word", "count", "rate", "other_count", "other_rate", "score")

    def rows() -> Iterator[Row]:
        for word in words.tolist():
            count, other = int(ours.of_word[word]), int(theirs.of_word[word])
            cells = (
                spelled(word), count, _rate(count, ours.total), other, _rate(other, theirs.total),
                round(float(scores[word]), 1),
            )  # fmt: skip
            quoted = f'"{spelled(word)}"'
            opens = {
                "count": replace(query, text=quoted),
                "other_count": replace(against or Query(), text=quoted, without=query),
            }
            yield Row(dict(zip(columns, cells, strict=True)), opens)

    return Table(columns, len(words), rows())


def collocates(db: Database, query: Query) -> Table:
    """The words that share a line or a couplet with the query's text more than chance would."""
    text, found = selected_matches(db, query)
    of_token = text.vocabulary.words.of_token
    hit_lines = np.unique(text.lines_at(found.starts))
    scopes = text.couplets() if query.within == "couplet" else np.arange(len(text.line_ids))
    # For each line with a hit, the tokens of its scope.
    starts = text.bounds[np.searchsorted(scopes, scopes[hit_lines])]
    sizes = text.bounds[np.searchsorted(scopes, scopes[hit_lines], "right")] - starts
    near = looked_up(of_token, text.tokens[ranges(starts, sizes)])
    counts = _Counts(text)
    size = len(counts.of_word)
    pairs = np.unique(np.repeat(np.arange(len(sizes)), sizes) * size + near)
    lines = np.bincount(pairs % size, minlength=size)
    uses = np.minimum(np.bincount(near, minlength=size), counts.of_word)
    scores = _log_likelihood(uses, counts.of_word - uses)
    scores[of_token[text.tokens[ranges(found.starts, found.stops - found.starts)]]] = 0
    words, spelled = _best(scores * (lines > 1)), counts.spellings()

    def rows() -> Iterator[Row]:
        for word in words.tolist():
            cells = {
                "word": spelled(word), "lines": int(lines[word]),
                "count": int(counts.of_word[word]), "score": round(float(scores[word]), 1),
            }  # fmt: skip
            opens = {
                "lines": replace(query, text=f'{query.text} + "{spelled(word)}"'),
                "count": replace(query.filters, text=f'"{spelled(word)}"'),
            }
            yield Row(cells, opens)

    return Table(("word", "lines", "count", "score"), len(words), rows())


def _rate(count: int, total: int) -> float:
    return round(_RATE * count / total, 2)


def _log_likelihood(ours: Ints, theirs: Ints) -> Floats:
    """Dunning's G², for the words that are commoner in ours; for the others 0."""
    share = ours.sum() / max(1, ours.sum() + theirs.sum())
    both, scores = ours + theirs, np.zeros(len(ours))
    more = np.flatnonzero(ours > share * both)
    for counts, expected in ((ours, share), (theirs, 1 - share)):
        own = counts[more]
        scores[more] += 2 * own * np.log(np.maximum(own, 1) / (expected * both[more]))
    return scores


def _best(scores: Floats) -> Ints:
    words = np.flatnonzero(scores > 0)
    return words[np.argsort(-scores[words], kind="stable")]
