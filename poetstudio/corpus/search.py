"""Finding poems and lines. Results are lazy, so a first page costs only its own rows."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from heapq import merge
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np
from sqlite_utils import Database

from poetstudio.corpus.selection import (
    Query,
    in_book_order,
    line_condition,
    poem_ids,
    selected_matches,
    selected_text,
)
from poetstudio.corpus.store.poems import POEMS_WITH_BOOKS
from poetstudio.corpus.terms import Needs, Term, parse, spans_of
from poetstudio.corpus.words.index import Ints
from poetstudio.corpus.words.matching import shown_lines
from poetstudio.corpus.words.rhymes import shared_rhyme
from poetstudio.documents.poem import LINE_IDS, line_range
from poetstudio.errors import InputError
from poetstudio.prosody.scansion import PoemScansion
from poetstudio.script.letters import Lang
from poetstudio.script.search import squeezed
from poetstudio.translation import Notice, Phrase, phrase, tr, tr_noop

__all__ = [
    "Hit",
    "Query",
    "browse",
    "count_hits",
    "find_lines",
    "find_poems",
    "hit_at",
    "like_poem",
]

_FEW_LINES = 3000  # fewer are read through, which is quicker than walking a common word's hits
_PAGE = 200
_OTHER_READING = Notice("other-reading", Phrase(tr_noop("another reading")))


class Hit(NamedTuple):
    poem: int
    line: int  # from 0
    text: str
    spans: tuple[tuple[int, int], ...]
    before: str  # a hit is shown with the other half of its couplet
    after: str
    poet: str
    book: str
    title: str
    lang: Lang
    meter: str = ""
    verdict: str = ""
    pattern: str = ""
    notice: Notice | None = None  # why it is listed, where its text does not show that
    annotation: int | None = None  # in the review queue, the one that waits

    @property
    def couplet(self) -> str:
        return " / ".join(filter(None, (self.before, self.text, self.after)))

    @property
    def note(self) -> str:
        return str(self.notice or "")


def like_poem(poem: PoemScansion, query: Query) -> Query:
    """The query, narrowed to poems in the meter and rhyme of this one."""
    if poem.meter is None:
        raise InputError(tr("This poem has no meter yet."))
    query = replace(query, lang=poem.lang, meter=poem.meter.id, rhyme="", radif=None)
    rhyming = [line for at, line in enumerate(poem.lines) if line.qafia and (at % 2 or not at)]
    # A masnavi's couplets each have their own, so there the first is taken.
    for lines in (rhyming, rhyming[:2]):
        if rhyme := shared_rhyme([line.text for line in lines], poem.lang):
            return replace(query, rhyme=rhyme.qafia, radif=rhyme.written)
    return query


def find_poems(db: Database, query: Query) -> Iterator[int]:
    if query.finds_lines:
        poems = [poem for poem, _ in groupby(hit.poem for hit in find_lines(db, query))]
    else:
        poems = poem_ids(db, query)
    return iter(in_book_order(db, poems))


def browse(db: Database, query: Query) -> Iterator[Hit]:
    """Lines where the query is about lines, or else the first line of each poem."""
    if query.finds_lines:
        return find_lines(db, query)
    return (hit for poem in find_poems(db, query) if (hit := hit_at(db, poem * LINE_IDS)))


def count_hits(db: Database, query: Query) -> int:
    """How many hits `browse` has, without reading them."""
    if not query.finds_lines:
        return len(poem_ids(db, query))
    if not parse(query.text):
        return len(selected_text(db, query).line_ids)
    if query.within == "notes" or query.lines:
        return sum(1 for _ in find_lines(db, query))
    # The index has one text of each line, so the few that have several are read.
    rows = db.execute("SELECT DISTINCT line_id FROM readings")
    several = tuple({line for (line,) in rows}.union(_added_lines(db)))
    plain = int(np.isin(_in_index(db, query), several, invert=True).sum())
    return plain + (count_hits(db, replace(query, lines=several)) if several else 0)


def find_lines(db: Database, query: Query) -> Iterator[Hit]:
    needs = parse(query.text)
    poems = poem_ids(db, query) if query.filters != Query() or not needs else None
    if needs and query.within == "notes":
        return _in_notes(db, query, needs, poems)
    return _lines(db, query, needs, poems)


def hit_at(
    db: Database, line_id: int, condition: str = "1", values: Sequence[str] = ()
) -> Hit | None:
    row = db.conn.execute(
        "SELECT l.text,"
        " iif(l.position IN (1, 3), (SELECT text FROM lines WHERE id = l.id - 1), NULL),"
        " iif(l.position IN (0, 2), (SELECT text FROM lines WHERE id = l.id + 1), NULL),"
        " poets.name, books.title, poems.title, lang, s.meter, s.verdict, s.pattern"
        f" FROM lines AS l LEFT JOIN line_scansions AS s USING (id), {POEMS_WITH_BOOKS}"
        f" WHERE l.id = ? AND poems.id = l.id / {LINE_IDS} AND {condition}",
        [line_id, *values],
    ).fetchone()
    if row is None:
        return None
    text, *rest = (value or "" for value in row)
    return Hit._make((*divmod(line_id, LINE_IDS), text, (), *rest, None, None))


def _lines(db: Database, query: Query, needs: Needs, poems: Sequence[int] | None) -> Iterator[Hit]:
    condition, values = line_condition(replace(query, lines=()))
    # Of a couplet, the line that meets the first need is the hit.
    own = needs[:1] if query.within == "couplet" else needs
    readings, added = _readings(db, needs, poems), _added_lines(db)
    for line_id in _of_poems(list(added), poems) if needs else ():
        texts = [text for text in added[line_id] if _may_meet(needs[0], squeezed(text))]
        readings |= {line_id: readings.get(line_id, []) + texts} if texts else {}
    readings = dict(sorted(readings.items()))
    ids: Iterable[int]
    if query.lines or query.without:
        if query.without:
            ids = (_in_index(db, query) if needs else selected_text(db, query).line_ids).tolist()
        else:
            ids = _of_poems(sorted(query.lines), poems)
        readings = {line: readings[line] for line in sorted(readings.keys() & ids)}
    elif not needs or (poems is not None and _are_few(db, poems)):
        ids = _read_through(db, poems or (), own, condition, values)
    elif own != needs or any(term.is_ending for terms in needs for term in terms):
        ids = _in_index(db, query).tolist()
        edited = [line for (line,) in db.execute("SELECT id FROM edited_lines ORDER BY id")]
        ids = merge(ids, _of_poems(edited, poems))  # their imported text is not in the index
    else:
        ids = _indexed(db, needs, poems)
    for line_id, _ in groupby(merge(ids, readings)):
        if (hit := hit_at(db, line_id, condition, values)) is None:
            continue
        for at, text in enumerate((hit.text, *readings.get(line_id, ()))):
            found = _spans_in(db, needs, line_id, text, hit.lang)
            met = list(map(bool, found))
            if own != needs and met[0] and (hit.before or hit.after):
                other = line_id - 1 if hit.before else line_id + 1
                beside = _spans_in(db, needs, other, None, hit.lang)
                met = [here or bool(there) for here, there in zip(met, beside, strict=True)]
            if all(met):
                spans = tuple(sorted({span for spans in found for span in spans}))
                if at and text in added.get(line_id, ()):
                    hit = hit._replace(before="", after="", meter="", verdict="", pattern="")
                yield hit._replace(text=text, spans=spans, notice=_OTHER_READING if at else None)
                break


def _of_poems(lines: list[int], poems: Sequence[int] | None) -> list[int]:
    allowed = set(poems or ())
    return lines if poems is None else [line for line in lines if line // LINE_IDS in allowed]


def _spans_in(
    db: Database, needs: Needs, line_id: int, text: str | None, lang: Lang
) -> list[list[tuple[int, int]]]:
    """With no `text`, in the line as it is shown."""
    if text is not None and not any(term.reading for terms in needs for term in terms):
        return spans_of(needs, text, lang)
    shown, vowels = shown_lines(db, [line_id]).get(line_id, ("", ""))
    text = shown if text is None else text
    return spans_of(needs, text, lang, vowels if squeezed(text) == squeezed(shown) else "")


def _in_index(db: Database, query: Query) -> Ints:
    """The ids of the lines whose edited text is a hit."""
    text, found = selected_matches(db, query)
    lines = text.lines_at(found.starts)
    return text.line_ids.take(lines[np.diff(lines, prepend=-1) > 0])


def _in_notes(
    db: Database, query: Query, needs: Needs, poems: Sequence[int] | None
) -> Iterator[Hit]:
    allowed = None if poems is None else set(poems)
    condition, values = line_condition(query)
    rows = db.execute(
        "SELECT poem_id, coalesce(line, 0), value, start, iif(last_line, NULL, end)"
        " FROM annotations WHERE kind IN ('note', 'tag') AND withdrawn IS NULL ORDER BY 1, 2, id"
    ).fetchall()
    for poem, line, said, start, end in rows:
        if (allowed is not None and poem not in allowed) or not all(spans_of(needs, said, "fa")):
            continue
        if hit := hit_at(db, poem * LINE_IDS + line, condition, values):
            spans = () if start is None else ((start, len(hit.text) if end is None else end),)
            yield hit._replace(spans=spans, notice=Notice("note", phrase("«{}»", said)))


def _are_few(db: Database, poems: Sequence[int]) -> bool:
    query = "SELECT total(size) FROM all_poems WHERE id IN (SELECT value FROM json_each(?))"
    return (
        len(poems) < _FEW_LINES
        and db.execute(query, [json.dumps(poems)]).fetchone()[0] < _FEW_LINES
    )


def _read_through(
    db: Database,
    poems: Sequence[int],
    needs: Needs,
    condition: str,
    values: list[str],
) -> Iterator[int]:
    query = (
        "SELECT id, text FROM lines AS l LEFT JOIN line_scansions AS s USING (id)"
        f" WHERE id BETWEEN ? AND ? AND {condition} ORDER BY id"
    )
    for poem in poems:
        for line_id, text in db.conn.execute(query, [*line_range(poem), *values]).fetchall():
            if all(_may_meet(terms, squeezed(text)) for terms in needs):
                yield line_id


def _may_meet(terms: Sequence[Term], letters: str) -> bool:
    return any(term.phrase.letters in letters for term in terms)


def _indexed(db: Database, needs: Needs, poems: Sequence[int] | None) -> Iterator[int]:
    def is_word(word: str) -> bool:
        query = "SELECT 1 FROM line_keys WHERE line_keys MATCH ? LIMIT 1"
        return bool(db.conn.execute(query, [f'"{word}"']).fetchall())

    # Keys hold only letters and digits, so nothing typed can break out of the quotes.
    choices = [
        " OR ".join(
            f'"{" ".join(words)}"' + ("*" if whole and term.phrase.open_ended else "")
            for term in terms
            for words, whole in term.phrase.spellings(is_word)
        )
        for terms in needs
    ]
    newest = db.execute("SELECT max(id) FROM poems").fetchone()[0]
    if not all(choices) or newest is None or poems == []:
        return
    first, last = (poems[0], poems[-1]) if poems else (0, newest)
    among = f"AND rowid / {LINE_IDS} IN (SELECT value FROM json_each(:poems))" if poems else ""
    values: dict[str, Any] = {
        "match": " AND ".join(f"({choice})" for choice in choices),
        "poems": json.dumps(poems),
        "after": first * LINE_IDS - 1,
        "last": line_range(last)[1],
        "page": _PAGE,
    }
    # In pages, as a cursor left open would stop this connection from seeing later changes.
    while rows := db.conn.execute(
        "SELECT rowid FROM line_keys WHERE line_keys MATCH :match AND rowid > :after"
        f" AND rowid <= :last {among} ORDER BY rowid LIMIT :page",
        values,
    ).fetchall():
        yield from (line_id for (line_id,) in rows)
        if len(rows) < values["page"]:
            return
        values |= {"after": rows[-1][0], "page": min(2 * values["page"], 100 * _PAGE)}


def _added_lines(db: Database) -> dict[int, list[str]]:
    """Those that witnesses add, by the id of the line that they stand by."""
    found: dict[int, list[str]] = {}
    for line_id, kind, value in db.execute(
        f"SELECT poem_id * {LINE_IDS} + line, kind, value FROM annotations"
        " WHERE kind IN ('addition', 'added-poem') AND withdrawn IS NULL"
    ):
        found.setdefault(line_id, []).extend(value.split("\n")[kind == "added-poem" :])
    return found


def _readings(db: Database, needs: Needs, poems: Sequence[int] | None) -> dict[int, list[str]]:
    """Emended and variant texts that may match, by line, in order."""
    found: dict[int, list[str]] = {}
    allowed = None if poems is None else set(poems)
    query = (
        "SELECT line_id, text FROM readings WHERE EXISTS"
        " (SELECT 1 FROM json_each(?) WHERE instr(letters, value)) ORDER BY line_id"
    )
    letters = [term.phrase.letters for terms in needs[:1] for term in terms]
    for line_id, text in db.execute(query, [json.dumps(letters)]):
        if allowed is None or line_id // LINE_IDS in allowed:
            found.setdefault(line_id, []).append(text)
    return found
