"""Finding poems and lines. Results are lazy, so a first page costs only its own rows."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from heapq import merge
from itertools import groupby
from typing import Any, NamedTuple, get_args

from sqlite_utils import Database

from poetstudio.corpus.store.poems import POEMS_WITH_BOOKS
from poetstudio.documents.labels import form_of
from poetstudio.documents.poem import BOOK_SEPARATOR, LINE_IDS, line_range
from poetstudio.errors import InputError
from poetstudio.prosody.fitting.licences import LICENCES
from poetstudio.prosody.meter_names import as_pattern, named_meter
from poetstudio.prosody.rhyme.letters import last_syllable
from poetstudio.prosody.scansion import Form, PoemScansion, Verdict
from poetstudio.script.arguments import check_lang
from poetstudio.script.languages import LANGS
from poetstudio.script.letters import Lang
from poetstudio.script.search import SearchPhrase, rhyme_key, squeezed
from poetstudio.translation import Notice, Phrase, tr, tr_noop

LONGEST_QUERY = 500
_FEW_LINES = 3000  # fewer are read through, which is quicker than walking a common word's hits
_PAGE = 200
_OTHER_READING = Notice("other-reading", Phrase(tr_noop("another reading")))
_BY_LANG = (
    "CASE lang " + "".join(f"WHEN '{lang}' THEN ? " for lang in LANGS) + "END"
)  # for `_rhyme_keys`


@dataclass(frozen=True)
class Query:
    text: str = ""  # phrases with + between must all be in the line
    poet: str | Sequence[str] | None = None  # of several, any
    book: str | Sequence[str] | None = None
    lang: Lang | None = None
    form: str = ""
    meter: str = ""
    rhyme: str = ""
    radif: str | None = None  # "" asks for poems that have none
    licence: str = ""
    verdict: str = ""
    pattern: str = ""  # ^ and $ tie it to the line's ends, and x is either weight
    tag: str = ""
    poems: tuple[int, ...] = ()

    def __post_init__(self) -> None:
        check_lang(self.lang)

    @property
    def finds_lines(self) -> bool:
        return bool(self.text.strip() or self.licence or self.verdict or self.pattern)

    @property
    def needs_scans(self) -> bool:
        of_lines = self.meter or self.licence or self.verdict or self.pattern
        return bool(of_lines or self.form or self.rhyme or self.radif is not None)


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
    rhyme = last_syllable(rhyme_key(poem.qafia, poem.lang))
    radif = poem.radif if poem.qafia else None
    return replace(query, lang=poem.lang, meter=poem.meter.id, rhyme=rhyme, radif=radif)


def find_poems(db: Database, query: Query) -> Iterator[int]:
    if query.finds_lines:
        return (poem for poem, _ in groupby(hit.poem for hit in find_lines(db, query)))
    return iter(_poem_ids(db, query))


def browse(db: Database, query: Query) -> Iterator[Hit]:
    """Lines where the query is about lines, or else the first line of each poem."""
    if query.finds_lines:
        return find_lines(db, query)
    return (hit for poem in _poem_ids(db, query) if (hit := hit_at(db, poem * LINE_IDS)))


def find_lines(db: Database, query: Query) -> Iterator[Hit]:
    if len(query.text) > LONGEST_QUERY:
        raise InputError(tr("A search has at most {} characters.", LONGEST_QUERY))
    phrases = [SearchPhrase(typed) for typed in query.text.split("+") if typed.strip()]
    if query.text.strip() and not (phrases and all(phrase.letters for phrase in phrases)):
        raise InputError(tr("There are no letters to search for."))
    poems = _poem_ids(db, query) if replace(query, text="") != Query() or not phrases else None
    return _lines(db, query, phrases, poems)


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


def _lines(
    db: Database, query: Query, phrases: Sequence[SearchPhrase], poems: Sequence[int] | None
) -> Iterator[Hit]:
    condition, values = _line_condition(query)
    readings = _readings(db, phrases, poems)
    if not phrases or (poems is not None and _are_few(db, poems)):
        ids = _read_through(db, poems or (), phrases, condition, values)
    else:
        ids = _indexed(db, phrases, poems)
    for line_id, _ in groupby(merge(ids, readings)):
        if (hit := hit_at(db, line_id, condition, values)) is None:
            continue
        for at, text in enumerate((hit.text, *readings.get(line_id, ()))):
            found = [phrase.spans(text, hit.lang) for phrase in phrases]
            if all(found):
                spans = tuple(sorted(span for spans in found for span in spans))
                yield hit._replace(text=text, spans=spans, notice=_OTHER_READING if at else None)
                break


def _are_few(db: Database, poems: Sequence[int]) -> bool:
    query = "SELECT total(size) FROM all_poems WHERE id IN (SELECT value FROM json_each(?))"
    return (
        len(poems) < _FEW_LINES
        and db.execute(query, [json.dumps(poems)]).fetchone()[0] < _FEW_LINES
    )


def _read_through(
    db: Database,
    poems: Sequence[int],
    phrases: Sequence[SearchPhrase],
    condition: str,
    values: list[str],
) -> Iterator[int]:
    query = (
        "SELECT id, text FROM lines LEFT JOIN line_scansions AS s USING (id)"
        f" WHERE id BETWEEN ? AND ? AND {condition} ORDER BY id"
    )
    for poem in poems:
        for line_id, text in db.conn.execute(query, [*line_range(poem), *values]).fetchall():
            if all(phrase.letters in squeezed(text) for phrase in phrases):
                yield line_id


def _indexed(
    db: Database, phrases: Sequence[SearchPhrase], poems: Sequence[int] | None
) -> Iterator[int]:
    def is_word(word: str) -> bool:
        query = "SELECT 1 FROM line_keys WHERE line_keys MATCH ? LIMIT 1"
        return bool(db.conn.execute(query, [f'"{word}"']).fetchall())

    # Keys hold only letters and digits, so nothing typed can break out of the quotes.
    choices = [
        " OR ".join(
            f'"{" ".join(words)}"' + ("*" if whole and phrase.open_ended else "")
            for words, whole in phrase.spellings(is_word)
        )
        for phrase in phrases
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


def _readings(
    db: Database, phrases: Sequence[SearchPhrase], poems: Sequence[int] | None
) -> dict[int, list[str]]:
    """Emended and variant texts that may match, by line, in order."""
    found: dict[int, list[str]] = {}
    if phrases:
        allowed = None if poems is None else set(poems)
        query = "SELECT line_id, text FROM readings WHERE instr(letters, ?) ORDER BY line_id"
        for line_id, text in db.execute(query, [phrases[0].letters]):
            if allowed is None or line_id // LINE_IDS in allowed:
                found.setdefault(line_id, []).append(text)
    return found


def _glob(pattern: str) -> str:
    weights = as_pattern(pattern)
    if not re.fullmatch(r"\^?[-ux]{1,80}\$?", weights):
        raise InputError(tr("A pattern is written in u and -, with x for either, such as ^u---u."))
    body = weights.strip("^$").replace("x", "?")
    before, after = "" if weights.startswith("^") else "*", "" if weights.endswith("$") else "*"
    return before + body + after


def _line_condition(query: Query) -> tuple[str, list[str]]:
    conditions = {
        "(s.meter IS NULL OR s.meter = ?)": query.meter and named_meter(query.meter, query.lang).id,
        "s.verdict = ?": query.verdict,
        "instr(' ' || s.licences || ' ', ?)": query.licence and f" {query.licence} ",
        "s.pattern GLOB ?": query.pattern and _glob(query.pattern),
    }
    chosen = {sql: value for sql, value in conditions.items() if value}
    return " AND ".join(chosen) or "1", list(chosen.values())


def _poem_ids(db: Database, query: Query) -> list[int]:
    """The poems that pass every filter but the text.

    The source's meter counts until the scanner finds one. The source's form always does, as only
    its subject tells a long ghazal from a qasida.
    """
    conditions: list[str] = []
    values: list[object] = []

    def require(condition: str, *given: object) -> None:
        conditions.append(condition)
        values.extend(given)

    def among(column: str, items: Sequence[object]) -> None:
        require(f"{column} IN (SELECT value FROM json_each(?))", json.dumps(items))

    tally = "poems.id IN (SELECT poem_id FROM tallies WHERE facet = ? AND value {} ?)"
    if query.poems:
        among("poems.id", query.poems)
    if query.poet is not None or query.book is not None:
        among("book_id", _book_ids(db, query))
    if query.lang:
        require("lang = ? AND other_lang = ''", query.lang)
    if query.form:
        form = form_of(query.form)
        labels = [label for (label,) in db.execute("SELECT DISTINCT form_label FROM all_poems")]
        require(
            "(form_label IN (SELECT value FROM json_each(?))"
            " OR s.form = ? AND form_label NOT IN (SELECT value FROM json_each(?)))",
            json.dumps([label for label in labels if label and form_of(label) == form]),
            form,
            json.dumps([label for label in labels if form_of(label) in get_args(Form)]),
        )
    if query.meter:
        meter = named_meter(query.meter, query.lang)
        require(
            "(coalesce(s.meter, '') = '' AND lang = ?"
            f" AND meter_label IN (SELECT value FROM json_each(?)) OR {tally.format('=')})",
            *(meter.lang, json.dumps([meter.id, *meter.aliases])),
            *("meter", f"{meter.lang}:{meter.id}"),
        )
    if query.rhyme:
        rhyme, keys = squeezed(query.rhyme), _rhyme_keys(query.rhyme)
        require(
            f"(substr(s.qafia, ?) = {_BY_LANG} OR s.qafia || s.radif = {_BY_LANG}"
            " OR rhyme_label = ?)",
            *(-len(rhyme), *keys, *keys, rhyme + squeezed(query.radif or "")),
        )
    if query.radif is not None:
        require(f"s.radif = {_BY_LANG}", *_rhyme_keys(query.radif))
    for facet, value, known in (
        ("licence", query.licence, tuple(LICENCES)),
        ("verdict", query.verdict, get_args(Verdict)),
    ):
        if value and value not in known:
            raise InputError(tr("«{}» is not one of {}.", value, ", ".join(known)))
        if value:
            require(tally.format("="), facet, value)
    if query.pattern:
        require(tally.format("GLOB"), "pattern", _glob(query.pattern))
    if query.tag:
        require(
            "poems.id IN (SELECT poem_id FROM annotations"
            " WHERE kind = 'tag' AND value = ? AND withdrawn IS NULL)",
            query.tag,
        )
    rows = db.conn.execute(
        "SELECT poems.id FROM poems LEFT JOIN poem_scansions AS s ON s.poem_id = poems.id"
        f" WHERE {' AND '.join(conditions) or 1}",
        values,
    )
    return sorted(poem_id for (poem_id,) in rows)


def _rhyme_keys(ending: str) -> list[str]:
    return [rhyme_key(ending, lang) for lang in LANGS]


def _book_ids(db: Database, query: Query) -> list[int]:
    books = db.execute(
        "SELECT books.id, name, title FROM books JOIN poets ON poets.id = poet_id"
    ).fetchall()
    by_poet = _named(query.poet, {book_id: name for book_id, name, _ in books})
    return sorted(by_poet & _named(query.book, {book_id: title for book_id, _, title in books}))


def _named(wanted: str | Sequence[str] | None, names: dict[int, str]) -> set[int]:
    """The ids with any of these names. A book's name includes those of its parts."""

    def parts(name: str) -> list[str]:
        return [squeezed(part) for part in name.split(BOOK_SEPARATOR)]

    if wanted is None:
        return set(names)
    found: set[int] = set()
    for name in [wanted] if isinstance(wanted, str) else wanted:
        start = parts(name)
        own = {number for number, other in names.items() if parts(other)[: len(start)] == start}
        if not own and not isinstance(wanted, str):  # the others' poems would hide the slip
            raise InputError(tr("The corpus has no poet or book «{}».", name))
        found |= own
    return found
