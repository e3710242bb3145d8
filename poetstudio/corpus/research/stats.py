"""Counts of the corpus, and poets, books or centuries compared."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import Literal, NamedTuple, cast

import numpy as np
from sqlite_utils import Database

from poetstudio.corpus.meter_titles import meter_code, meter_name
from poetstudio.corpus.research.table import Origin, Row, Table, origins
from poetstudio.corpus.search import find_poems
from poetstudio.corpus.selection import Query, poem_forms, selected_matches
from poetstudio.corpus.store.poems import POEMS_WITH_BOOKS
from poetstudio.documents.labels import meter_words
from poetstudio.documents.poem import BOOK_SEPARATOR, LINE_IDS
from poetstudio.errors import InputError
from poetstudio.prosody.fitting.automata import exact
from poetstudio.prosody.fitting.licences import LICENCES
from poetstudio.prosody.meter_names import meter_of
from poetstudio.prosody.meters import Meter, catalogue
from poetstudio.script.languages import LANGS
from poetstudio.script.letters import Lang
from poetstudio.translation import tr

Facet = Literal["meter", "form", "licence", "word"]
Across = Literal["poet", "book", "century"]

_TOTALS = {
    "poets": f"SELECT count(DISTINCT poets.id) FROM {POEMS_WITH_BOOKS} WHERE name != ''",
    "books": "SELECT count(DISTINCT book_id) FROM poems",
    "poems": "SELECT count(*) FROM poems",
    "lines": "SELECT total(size) FROM poems",
    "scanned lines": "SELECT total(size) FROM poems JOIN poem_scansions ON poem_id = id"
    " WHERE other_lang = ''",
    "annotations": "SELECT count(*) FROM annotations WHERE withdrawn IS NULL",
    "doubted labels": "SELECT count(*) FROM poems JOIN poem_scansions ON poem_id = id WHERE doubt",
    "lines to review": "SELECT count(*) FROM line_scansions AS s"
    f" JOIN poems ON poems.id = s.id / {LINE_IDS} WHERE to_review",
}

_CHARTED = 8  # values

_Lines = dict[int, int]  # by poem
_Tallies = dict[str, _Lines]  # by value


class Count(NamedTuple):
    group: str | int | None  # a poet, a poet's book, or a century; None where there are no dates
    value: str  # a form, a licence's kind, a word, or a language and a meter's id: fa:24
    name: str
    code: str  # Elwell-Sutton's
    found: _Lines
    among: _Lines  # where it could have been
    query: Query  # of the lines, once it is given the poems

    @property
    def lines(self) -> int:
        return sum(self.found.values())

    @property
    def share(self) -> float:
        return round(self.lines / sum(self.among.values()), 5)


def totals(db: Database) -> dict[str, int]:
    return {name: int(db.execute(query).fetchone()[0]) for name, query in _TOTALS.items()}


def compare(
    db: Database, facet: Facet, query: Query, across: Across = "poet", words: Sequence[str] = ()
) -> list[Count]:
    """Centuries in their order; else the largest group first. Within each, the commonest value."""
    where = origins(db, find_poems(db, query))
    sizes = {poem: origin.size for poem, origin in where.items()}
    meters: _Tallies = {}
    if facet == "word":
        tallies = _words(db, query, words, sizes)
    elif facet == "form":
        forms, tallies = poem_forms(db), defaultdict(dict)
        for poem in filter(forms.get, sizes):
            tallies[forms[poem]][poem] = sizes[poem]
    else:
        meters, sizes = _tallies(db, "meter", sizes), _summed(_tallies(db, "verdict", sizes))
        tallies = meters if facet == "meter" else _tallies(db, "licence", sizes)
    if facet == "meter":  # the source's stands in until a poem is scanned
        for poem, value in _labels(db, where.keys() - sizes.keys()):
            sizes[poem] = tallies[value][poem] = where[poem].size
    groups = {poem: _group(origin, across, query.parts) for poem, origin in where.items()}
    whole = _grouped(sizes, groups)
    counts = []
    for value, lines in tallies.items():
        among = whole
        if facet == "licence" and value in _metrical_licences():
            allowing = _summed(
                {m: own for m, own in meters.items() if value in _allowed(_meter(m))}
            )
            among = _grouped(
                {p: max(allowing[p], lines.get(p, 0)) for p in {*allowing, *lines}}, groups
            )
        found = _grouped(lines, groups)
        # That a poet has no use for a word is an answer too.
        for group in whole if facet == "word" else found:
            name, code, behind = _described(facet, value, query)
            counts.append(
                Count(group, value, name, code, found.get(group, {}), among[group], behind)
            )
    if across == "century":
        return sorted(counts, key=lambda c: (c.group is None, c.group or 0, -c.lines))
    size = {group: sum(own.values()) for group, own in whole.items()}
    return sorted(counts, key=lambda c: (-size[c.group], str(c.group), -c.lines))


def as_table(counts: Sequence[Count], across: Across) -> Table:
    columns = (across, "value", "name", "poems", "lines", "share", "poem_share", "out_of", "code")

    def rows() -> Iterator[Row]:
        for count in counts:
            cells = (
                count.group, count.value, count.name, len(count.found), count.lines, count.share,
                round(len(count.found) / len(count.among), 5), sum(count.among.values()),
                count.code,
            )  # fmt: skip
            opens = {"out_of": Query(poems=tuple(count.among), every_line=True)}
            if poems := tuple(count.found):
                opens |= dict.fromkeys(("lines", "share"), replace(count.query, poems=poems))
                opens |= dict.fromkeys(("poems", "poem_share"), Query(poems=poems))
            yield Row(dict(zip(columns, cells, strict=True)), opens)

    return Table(columns, len(counts), rows())


def with_other(
    counts: Sequence[Count], facet: Facet
) -> tuple[list[str], dict[str | int | None, dict[str, float]]]:
    """For a chart: the commonest values, and each group's shares.

    The other meters or forms are summed as "". Licences and words overlap, so all are given.
    """
    weights: defaultdict[str, float] = defaultdict(float)
    for count in counts:
        weights[count.value] += count.share  # so that a small divan counts like a large one
    values = sorted(weights, key=lambda value: -weights[value])
    if facet in ("meter", "form") and len(values) > _CHARTED:
        values = [*values[:_CHARTED], ""]
    shares: dict[str | int | None, dict[str, float]] = {}
    for count in counts:
        own, value = (
            shares.setdefault(count.group, {}),
            count.value if count.value in values else "",
        )
        own[value] = own.get(value, 0) + count.share
    return values, shares


def _described(facet: Facet, value: str, query: Query) -> tuple[str, str, Query]:
    if facet == "meter":
        meter = _meter(value)
        behind = Query(lang=meter.lang, meter=meter.id, every_line=True)
        name, feet = meter_name(meter.id, meter.lang), meter_words(meter.id, meter.lang)
        return name if name == feet else f"{name} ({feet})", meter_code(meter), behind
    if facet == "licence":
        return tr(LICENCES[value].name), "", Query(licence=value)
    if facet == "word":
        return value, "", replace(query, text=value)
    return value, "", Query(every_line=True)


def _meter(value: str) -> Meter:
    lang, _, label = value.partition(":")
    meter = meter_of(label, cast(Lang, lang))
    assert meter
    return meter


@cache
def _allowed(meter: Meter) -> frozenset[str]:
    return frozenset(edge.licence for edge in exact(meter).edges)


@cache
def _metrical_licences() -> frozenset[str]:
    """The others are ways of reading, which every meter allows."""
    return frozenset().union(*(_allowed(meter) for lang in LANGS for meter in catalogue(lang)))


def _group(origin: Origin, across: Across, parts: Sequence[str]) -> str | int | None:
    """A book is the one that was selected, or else the topmost that the poem is in."""
    if across != "book":
        return origin.poet.name if across == "poet" else origin.poet.century or None
    path = [origin.poet.name, *origin.book.split(BOOK_SEPARATOR)]
    above = [BOOK_SEPARATOR.join(path[:depth]) for depth in range(2, len(path) + 1)]
    return next((book for book in above[::-1] if book in parts), above[0])


def _grouped(lines: _Lines, groups: dict[int, str | int | None]) -> dict[str | int | None, _Lines]:
    found: defaultdict[str | int | None, _Lines] = defaultdict(dict)
    for poem in sorted(lines):
        found[groups[poem]][poem] = lines[poem]
    return found


def _summed(tallies: _Tallies) -> Counter[int]:
    total: Counter[int] = Counter()
    for lines in tallies.values():
        total.update(lines)
    return total


def _tallies(db: Database, facet: str, poems: _Lines) -> _Tallies:
    found: _Tallies = defaultdict(dict)
    query = "SELECT value, poem_id, lines FROM tallies WHERE facet = ?"
    for value, poem, lines in db.execute(query, [facet]):
        if poem in poems:
            found[value][poem] = lines
    return found


def _labels(db: Database, poems: set[int]) -> Iterator[tuple[int, str]]:
    rows = db.execute(
        "SELECT id, lang, meter_label FROM poems"
        " WHERE other_lang = '' AND id IN (SELECT value FROM json_each(?))",
        [json.dumps(list(poems))],
    )
    return ((p, f"{lang}:{m.id}") for p, lang, label in rows if (m := meter_of(label, lang)))


def _words(db: Database, query: Query, words: Sequence[str], poems: _Lines) -> _Tallies:
    if not words:
        raise InputError(tr("Name the words to compare."))
    tallies = {}
    for word in words:
        text, found = selected_matches(db, replace(query, text=word))
        lines = text.line_ids[np.unique(text.lines_at(found.starts))]
        counts = Counter((lines // LINE_IDS).tolist())
        tallies[word] = {poem: count for poem, count in counts.items() if poem in poems}
    return tallies
