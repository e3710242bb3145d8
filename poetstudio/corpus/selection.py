"""The filters that select poems and lines. They mean the same wherever they are given."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import Literal, get_args

import numpy as np
from sqlite_utils import Database

from poetstudio.corpus.citing import holding_form
from poetstudio.corpus.store.poems import load_poem
from poetstudio.corpus.store.poets import poets_of
from poetstudio.corpus.terms import parse
from poetstudio.corpus.words.index import Text, whole_text
from poetstudio.corpus.words.indexing import index_pending
from poetstudio.corpus.words.matching import Matches, find
from poetstudio.corpus.words.rhymes import Rhyme, radif_key
from poetstudio.documents.edition import latest
from poetstudio.documents.labels import form_of
from poetstudio.documents.poem import BOOK_SEPARATOR, LINE_IDS
from poetstudio.errors import InputError
from poetstudio.prosody.fitting.licences import LICENCES
from poetstudio.prosody.meter_names import as_pattern, named_meter
from poetstudio.prosody.scansion import Verdict
from poetstudio.script.arguments import check_lang
from poetstudio.script.languages import LANGS
from poetstudio.script.letters import Lang
from poetstudio.script.search import rhyme_key, squeezed
from poetstudio.translation import tr

Scope = Literal["line", "couplet", "notes"]

# The one of several values that is for the poem's language.
_BY_LANG = "CASE lang " + "".join(f"WHEN '{lang}' THEN ? " for lang in LANGS) + "END"


@dataclass(frozen=True)
class Query:
    text: str = ""  # as `terms.parse` reads it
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
    annotator: str | None = None  # poems that this person has annotated; "" for one with no name
    poems: tuple[int, ...] = ()
    parts: tuple[str, ...] = ()  # poets, and books with their poets before them: حافظ » غزلیات
    century: int | None = None  # of the Hijra; 0 asks for poets who have no dates
    within: Scope = "line"  # where the text is looked for
    lines: tuple[int, ...] = ()  # ids
    without: "Query | None" = None  # a selection whose lines are left out
    every_line: bool = False  # of the poems, and not just their first

    def __post_init__(self) -> None:
        check_lang(self.lang)
        if self.within not in get_args(Scope):
            raise InputError(tr("«{}» is not one of {}.", self.within, ", ".join(get_args(Scope))))

    @property
    def filters(self) -> "Query":
        """Without the text."""
        return replace(self, text="", within="line", every_line=False)

    @property
    def is_whole_books(self) -> bool:
        return replace(self, poet=None, book=None, parts=(), lang=None, within="line") == Query()

    @property
    def finds_lines(self) -> bool:
        of_scans = self.licence or self.verdict or self.pattern
        return bool(self.text.strip() or of_scans or self.lines or self.without or self.every_line)

    @property
    def needs_scans(self) -> bool:
        of_lines = self.meter or self.licence or self.verdict or self.pattern
        reading = any(term.reading for terms in parse(self.text) for term in terms)
        return bool(of_lines or reading or self.form or self.rhyme or self.radif is not None)


def _glob(pattern: str) -> str:
    weights = as_pattern(pattern)
    if not re.fullmatch(r"\^?[-ux]{1,80}\$?", weights):
        raise InputError(tr("A pattern is written in u and -, with x for either, such as ^u---u."))
    body = weights.strip("^$").replace("x", "?")
    before, after = "" if weights.startswith("^") else "*", "" if weights.endswith("$") else "*"
    return before + body + after


def line_condition(query: Query) -> tuple[str, list[str]]:
    """SQL about a line `l` and its scansion `s`, and its values."""
    conditions = {
        "(s.meter IS NULL OR s.meter = ?)": query.meter and named_meter(query.meter, query.lang).id,
        "s.verdict = ?": query.verdict,
        "instr(' ' || s.licences || ' ', ?)": query.licence and f" {query.licence} ",
        "s.pattern GLOB ?": query.pattern and _glob(query.pattern),
        "l.id IN (SELECT value FROM json_each(?))": query.lines and json.dumps(query.lines),
    }
    chosen = {sql: value for sql, value in conditions.items() if value}
    return " AND ".join(chosen) or "1", list(chosen.values())


def poem_ids(db: Database, query: Query) -> list[int]:
    """The poems that pass every filter but the text.

    The source's meter counts until the scanner finds one.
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
    if query.lines:
        among("poems.id", [line // LINE_IDS for line in query.lines])
    if query.century is not None:
        poets = [poet.name for poet in poets_of(db) if poet.century == query.century]
        require(
            "book_id IN (SELECT books.id FROM books JOIN poets ON poets.id = poet_id"
            " WHERE name IN (SELECT value FROM json_each(?)))",
            json.dumps(poets),
        )
    if query.poet is not None or query.book is not None or query.parts:
        among("book_id", _book_ids(db, query))
    if query.lang:
        require("lang = ? AND other_lang = ''", query.lang)
    if query.form:
        form = form_of(query.form)
        among("poems.id", [poem for poem, own in poem_forms(db).items() if own == form])
    if query.meter:
        meter = named_meter(query.meter, query.lang)
        require(
            "(coalesce(s.meter, '') = '' AND lang = ?"
            f" AND meter_label IN (SELECT value FROM json_each(?)) OR {tally.format('=')})",
            *(meter.lang, json.dumps([meter.id, *meter.aliases])),
            *("meter", f"{meter.lang}:{meter.id}"),
        )
    if query.rhyme or query.radif is not None:
        index_pending(db)
        rhyming, keys = _rhyme_condition(query.rhyme, query.radif)
        require(rhyming, *keys)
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
    if query.annotator is not None:
        require(
            "poems.id IN (SELECT poem_id FROM annotations WHERE author = ? AND withdrawn IS NULL)",
            query.annotator,
        )
    rows = db.conn.execute(
        "SELECT poems.id FROM poems LEFT JOIN poem_scansions AS s ON s.poem_id = poems.id"
        " LEFT JOIN poem_rhymes AS r ON r.poem_id = poems.id"
        f" WHERE {' AND '.join(conditions) or 1}",
        values,
    )
    return sorted(poem_id for (poem_id,) in rows)


def _rhyme_condition(rhyme: str, radif: str | None) -> tuple[str, Sequence[object]]:
    """The scanner's rhyme `s` will do, and so will the letters' `r`, which spelling cannot hide."""
    qafias = [rhyme_key(rhyme, lang) for lang in LANGS]
    radifs = [rhyme_key(radif or "", lang) for lang in LANGS]
    joined = [radif_key(radif or "", lang) for lang in LANGS]
    has_radif = (
        f"(s.radif = {_BY_LANG} OR r.radif = {_BY_LANG} AND (r.radif != '' OR s.radif IS NULL))"
    )
    if not rhyme:
        return has_radif, (*radifs, *joined)
    size = -len(squeezed(rhyme))
    whole = [qafia + key for qafia, key in zip(qafias, joined, strict=True)]
    has_rhyme = (
        f"({_BY_LANG} IN (substr(s.qafia, ?), s.qafia || s.radif, substr(r.qafia, ?))"
        " OR rhyme_label = ? AND poems.id NOT IN (SELECT poem_id FROM annotations"
        "  WHERE kind IN ('rhyme', 'radif') AND withdrawn IS NULL))"
    )
    values = (*qafias, size, size, squeezed(rhyme) + squeezed(radif or ""))
    same = f"r.qafia || r.radif = {_BY_LANG}"
    if radif is None:
        return f"({same} OR {has_rhyme})", (*whole, *values)
    same += " AND (instr(r.radif, 'ست') > 1) = ?"  # as `Rhyme.ending` has it
    _, apart = Rhyme("", joined[0], "").ending
    condition = f"({same} OR {has_rhyme} AND {has_radif})"
    return condition, (*whole, apart, *values, *radifs, *joined)


def poem_forms(db: Database) -> dict[int, str]:
    """Each poem's form: a person's, or else its source's, or else the scanner's."""
    holding = cache(holding_form)
    rows = db.execute(
        "SELECT id, form_label, form FROM poems LEFT JOIN poem_scansions ON poem_id = id"
    )
    forms = {poem: holding(label, scanned) for poem, label, scanned in rows}
    query = "SELECT DISTINCT poem_id FROM annotations WHERE kind = 'form' AND withdrawn IS NULL"
    for (poem,) in db.execute(query).fetchall():
        forms[poem] = form_of(latest(load_poem(db, poem).annotations, "form") or forms[poem])
    return forms


def in_book_order(db: Database, poems: Sequence[int]) -> list[int]:
    """A poem that was split or joined has a new id, but keeps its place."""
    places = dict(db.execute("SELECT id, place FROM all_poems WHERE place IS NOT NULL"))
    return sorted(poems, key=lambda poem: places.get(poem, poem * LINE_IDS))


def selected_text(db: Database, query: Query) -> Text:
    """The lines that pass every filter but the text."""
    text = whole_text(db)
    if query.filters == Query():
        return text
    lines = text.lines_of(poems := poem_ids(db, query))
    condition, values = line_condition(query)
    if query.without:
        left_out = selected_text(db, query.without).line_ids
        lines = lines[np.isin(text.line_ids[lines], left_out, invert=True)]
    if values:
        (failing,) = db.execute(
            "SELECT json_group_array(l.id) FROM json_each(?) CROSS JOIN lines AS l"
            f" ON l.id BETWEEN value * {LINE_IDS} AND (value + 1) * {LINE_IDS} - 1"
            f" LEFT JOIN line_scansions AS s ON s.id = l.id WHERE ({condition}) IS NOT TRUE",
            [json.dumps(poems), *values],
        ).fetchone()
        lines = lines[~np.isin(text.line_ids[lines], json.loads(failing))]
    return text.only(lines)


def selected_matches(db: Database, query: Query) -> tuple[Text, Matches]:
    """Where the query's text stands in the selection."""
    needs, text = parse(query.text), selected_text(db, query)
    if not needs:
        raise InputError(tr("There are no letters to search for."))
    if query.within == "notes":
        raise InputError(tr("Only a search looks into notes and tags."))
    if query.within == "line" or not line_condition(query)[1]:
        return text, find(db, text, needs, query.within == "couplet")
    whole = whole_text(db)  # the couplet's other half need not pass the filters on lines
    poems = whole.only(whole.lines_of(poem_ids(db, query)))
    found = find(db, poems, needs, in_couplet=True)
    return poems, found.where(np.isin(poems.line_ids[poems.lines_at(found.starts)], text.line_ids))


def _book_ids(db: Database, query: Query) -> list[int]:
    books = db.execute(
        "SELECT books.id, name, title FROM books JOIN poets ON poets.id = poet_id"
    ).fetchall()
    by_poet = _named(query.poet, {book_id: name for book_id, name, _ in books})
    by_book = _named(query.book, {book_id: title for book_id, _, title in books})
    paths = {book_id: poet + BOOK_SEPARATOR + title for book_id, poet, title in books}
    return sorted(by_poet & by_book & _named(query.parts or None, paths))


def _named(wanted: str | Sequence[str] | None, names: dict[int, str]) -> set[int]:
    """The ids with any of these names. A book's name includes those of its parts."""
    if wanted is None:
        return set(names)
    found: set[int] = set()
    for name in [wanted] if isinstance(wanted, str) else wanted:
        start = name_parts(name)
        own = {
            number for number, other in names.items() if name_parts(other)[: len(start)] == start
        }
        if not own and not isinstance(wanted, str):  # the others' poems would hide the slip
            raise InputError(tr("The corpus has no poet or book «{}».", name))
        found |= own
    return found


@lru_cache(maxsize=20_000)
def name_parts(name: str) -> tuple[str, ...]:
    """As names are compared."""
    return tuple(squeezed(part) for part in name.split(BOOK_SEPARATOR))
