"""Finding a search's terms in the index, all their places at once."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from sqlite_utils import Database

from poetstudio.corpus.terms import Needs, Term
from poetstudio.corpus.words.index import Ints, Mask, Text, Vocabulary, looked_up, ranges
from poetstudio.corpus.words.pieces import pieces_in, pieces_of
from poetstudio.corpus.words.vowels import may_be_read
from poetstudio.script.letters import Lang

_LONGEST_WORD = 40  # letters


class Matches(NamedTuple):
    """Runs of a text's tokens, in order."""

    starts: Ints
    stops: Ints

    def where(self, kept: Mask) -> "Matches":
        return Matches(self.starts[kept], self.stops[kept])


def find(db: Database, text: Text, needs: Needs, in_couplet: bool = False) -> Matches:
    """The places of the first need, in the lines or couplets that meet the others too."""
    found = _any_of(db, text, needs[0])
    for terms in needs[1:]:
        scope = text.couplets() if in_couplet else np.arange(len(text.line_ids))
        others = _any_of(db, text, terms)
        met = scope[text.lines_at(others.starts)]
        found = found.where(np.isin(scope[text.lines_at(found.starts)], met))
    return found


def shown_lines(db: Database, line_ids: Sequence[int]) -> dict[int, tuple[str, str]]:
    """By id, the lines as the index has them, each with the scanner's vowels."""
    rows = db.execute(
        "SELECT id, coalesce(edited.text, lines.text), coalesce(vowels, '') FROM lines"
        " LEFT JOIN edited_lines AS edited USING (id) LEFT JOIN line_scansions USING (id)"
        " WHERE id IN (SELECT value FROM json_each(?))",
        [json.dumps(line_ids)],
    )
    return {line_id: (text, vowels) for line_id, text, vowels in rows}


def _any_of(db: Database, text: Text, terms: Sequence[Term]) -> Matches:
    found = [run for term in terms for run in _runs(db, text, term)]
    if len(found) == 1:
        return found[0]
    starts, stops = (np.concatenate([[], *(run[at] for run in found)]).astype(int) for at in (0, 1))
    order = np.lexsort((-stops, starts))  # of two at one place, the longer is the hit
    return Matches(starts[order], stops[order]).where(np.diff(starts[order], prepend=-1) > 0)


def _runs(db: Database, text: Text, term: Term) -> Iterator[Matches]:
    for found in [_whole_words(text, term)] if term.word else _by_letters(text, term):
        yield _as_read(db, text, found, term.reading) if term.reading else found


def _whole_words(text: Text, term: Term) -> Matches:
    words = text.vocabulary.words
    starts = np.flatnonzero(
        looked_up(words.of_token == words.numbers.get(term.word, -1), text.tokens)
    )
    stops = starts + 1
    while (more := text.vocabulary.goes_on[text.tokens[stops]]).any():
        stops += more
    return Matches(starts, stops)


def _by_letters(text: Text, term: Term) -> Iterator[Matches]:
    """Tokens whose keys spell the term, however it is cut into them. A run for each length."""
    keys, letters = text.vocabulary.keys, term.phrase.letters
    end = len(letters)

    def advances(at: int) -> Ints:
        """By token, how many letters it spells from here."""
        sizes = np.zeros(len(keys.values), np.int16)
        if term.is_ending:
            sizes[[n for n, key in enumerate(keys.values) if term.ends(key, letters)]] = end
            return sizes[keys.of_token]
        for stop in range(at + 1, min(at + _LONGEST_WORD, end) + 1):
            if number := keys.numbers.get(letters[at:stop]):
                sizes[number] = stop - at
        if term.phrase.open_ended:
            rest = letters[at:]
            sizes[[n for n, key in enumerate(keys.values) if key.startswith(rest)]] = end - at
        return sizes[keys.of_token]

    first = advances(0)
    starts = np.flatnonzero(looked_up(first > 0, text.tokens))
    spelled = first[text.tokens[starts]]
    tables: dict[int, Ints] = {}
    for length in range(1, end + 1):
        if (done := spelled == end).any():
            yield _checked(text, term, starts[done], length)
        starts, spelled = starts[~done], spelled[~done]
        more = np.zeros_like(spelled)
        for at in np.flatnonzero(np.bincount(spelled)).tolist():
            table = tables[at] = tables[at] if at in tables else advances(at)
            here = spelled == at
            more[here] = table[text.tokens[starts[here] + length]]
        starts, spelled = starts[more > 0], (spelled + more)[more > 0]
        if not len(starts):
            return


def _checked(text: Text, term: Term, starts: Ints, length: int) -> Matches:
    """Keys know nothing of where a gap may stand, nor of the letters that only Urdu tells apart."""
    doubtful = np.flatnonzero(text.vocabulary.is_urdu[text.tokens[starts]] | (length > 1))
    runs = text.tokens[ranges(starts[doubtful], np.full(len(doubtful), length))]
    places: defaultdict[tuple[int, ...], list[int]] = defaultdict(list)
    for at, run in zip(doubtful.tolist(), runs.reshape(-1, length).tolist(), strict=True):
        places[tuple(run)].append(at)
    kept, keys = np.ones(len(starts), bool), text.vocabulary.keys
    for tokens, own in places.items():
        lang: Lang = "ur" if text.vocabulary.is_urdu[tokens[0]] else "fa"
        written = " ".join(_piece(text.vocabulary, token) for token in tokens)
        kept[own] = (0, len(written)) in term.spelled_at(written, lang) and _may_be_cut(
            term, [keys.values[keys.of_token[token]] for token in tokens]
        )
    return Matches(starts[kept], starts[kept] + length)


def _may_be_cut(term: Term, keys: Sequence[str]) -> bool:
    """As a search has it: most letters cannot stand alone, so «مول آ» is no مولا."""
    if len(keys) == 1 or min(map(len, keys)) > 1:
        return True
    spellings = term.phrase.spellings(keys.__contains__)
    return any(all(map(str.startswith, keys, words)) for words, _ in spellings)


def _piece(vocabulary: Vocabulary, token: int) -> str:
    first = token
    while vocabulary.goes_on[first]:
        first -= 1
    spelling = vocabulary.spellings[token]
    start, end, _ = pieces_of(spelling)[token - first]
    return spelling[start:end]


def _as_read(db: Database, text: Text, found: Matches, reading: str) -> Matches:
    lines = text.lines_at(found.starts)
    line_ids = text.line_ids[lines].tolist()
    shown = shown_lines(db, line_ids)
    kept = []
    for line_id, place in zip(line_ids, (found.starts - text.bounds[lines]).tolist(), strict=True):
        line, vowels = shown[line_id]
        kept.append(may_be_read(reading, line, pieces_in(line)[place].start, vowels))
    return found.where(np.array(kept, bool))
