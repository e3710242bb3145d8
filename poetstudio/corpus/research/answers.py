"""Poems by their meter and rhyme: which answer which, and the indexes of a divan."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sqlite_utils import Database

from poetstudio.corpus.meter_titles import meter_title
from poetstudio.corpus.research.table import Row, Table, origins, pages
from poetstudio.corpus.selection import Query, poem_ids
from poetstudio.corpus.store.poems import load_poem
from poetstudio.corpus.words.index import alphabetical
from poetstudio.corpus.words.indexing import index_pending
from poetstudio.corpus.words.matching import shown_lines
from poetstudio.corpus.words.rhymes import Rhyme
from poetstudio.documents.poem import LINE_IDS
from poetstudio.errors import InputError
from poetstudio.prosody.meter_names import meter_of
from poetstudio.script.letters import Lang
from poetstudio.script.search import search_key
from poetstudio.translation import tr

_ABOUT = ("first_line", "poet", "born", "died", "book", "title", "poem")


class _Rhymed(NamedTuple):
    poem: int
    lang: Lang
    meter: str  # its id; the source's until the poem is scanned
    rhyme: Rhyme

    @property
    def family(self) -> tuple[object, ...]:
        return self.lang, self.meter, self.rhyme.ending


def answers(db: Database, poem_id: int, query: Query) -> Table:
    """The selection's poems in this one's meter, rhyme and radif, with itself. Oldest first."""
    index_pending(db)
    load_poem(db, poem_id)
    own = next(iter(_rhymed(db, "poems.id = ?", poem_id)), None)
    if own is None:
        raise InputError(tr("This poem has no one rhyme. If it does, correct its rhyme."))
    if not own.meter:
        raise InputError(tr("This poem has no meter yet."))
    rhyming = _rhymed(db, "r.qafia || r.radif = ?", own.rhyme.letters)
    poems = {other.poem for other in rhyming if other.family == own.family}
    if query.filters != Query():
        poems &= {poem_id, *poem_ids(db, query)}
    where = origins(db, poems)
    ordered = sorted(poems, key=lambda poem: (where[poem].poet.age_order, poem))
    return Table(_ABOUT, len(ordered), _first_lines(db, ordered))


def families(db: Database, query: Query) -> Table:
    """Poems that share meter, rhyme and radif. The largest families first."""
    groups: defaultdict[tuple[object, ...], list[_Rhymed]] = defaultdict(list)
    for each in _selected(db, query):
        if each.meter:
            groups[each.family].append(each)
    found = sorted((own for own in groups.values() if len(own) > 1), key=lambda own: -len(own))
    columns = ("rhyme", "radif", "poems", "poets", "oldest", "meter")

    def rows() -> Iterator[Row]:
        for own in found:
            poems, rhyme = tuple(each.poem for each in own), _usual(own)
            poets = dict.fromkeys(origin.poet for origin in origins(db, poems).values())
            oldest = min(poets, key=lambda poet: poet.age_order)
            cells = (
                rhyme.qafia, rhyme.written, len(own), len(poets),
                oldest.name if oldest.flourished else "", meter_title(own[0].meter, own[0].lang),
            )  # fmt: skip
            row = dict(zip(columns, cells, strict=True)) | {"ids": poems}
            yield Row(row, {"poems": Query(poems=poems)})

    return Table(columns, len(found), rows())


def rhyme_index(db: Database, query: Query) -> Table:
    """In a divan's order: by the last letter, then by the one before it."""
    groups: defaultdict[tuple[str, bool], list[_Rhymed]] = defaultdict(list)
    for each in _selected(db, query):
        groups[each.rhyme.ending].append(each)

    def rows() -> Iterator[Row]:
        for ending in sorted(groups, key=lambda ending: alphabetical(ending[0][::-1])):
            poems, rhyme = tuple(each.poem for each in groups[ending]), _usual(groups[ending])
            cells = {
                "rhyme": rhyme.qafia,
                "radif": rhyme.written,
                "poems": len(poems),
                "ids": poems,
            }
            yield Row(cells, {"poems": Query(poems=poems)})

    return Table(("rhyme", "radif", "poems"), len(groups), rows())


def first_lines(db: Database, query: Query) -> Table:
    """In the alphabet's order."""
    index_pending(db)
    shown = shown_lines(db, [poem * LINE_IDS for poem in poem_ids(db, query)])
    ordered = sorted(shown, key=lambda line: alphabetical(search_key(shown[line][0]).strip()))
    return Table(_ABOUT, len(ordered), _first_lines(db, [line // LINE_IDS for line in ordered]))


def _first_lines(db: Database, poems: Sequence[int]) -> Iterator[Row]:
    for page in pages(len(poems)):
        where = origins(db, poems[page])
        shown = shown_lines(db, [poem * LINE_IDS for poem in poems[page]])
        for poem in filter(where.__contains__, poems[page]):
            origin = where[poem]
            cells = (shown[poem * LINE_IDS][0][:200], *origin.poet, origin.book, origin.title, poem)
            yield Row(dict(zip(_ABOUT, cells, strict=True)), {"poem": Query(poems=(poem,))})


def _usual(poems: Sequence[_Rhymed]) -> Rhyme:
    return Counter(each.rhyme for each in poems).most_common(1)[0][0]


def _selected(db: Database, query: Query) -> list[_Rhymed]:
    index_pending(db)
    among = "poems.id IN (SELECT value FROM json_each(?))"
    return _rhymed(db, among, json.dumps(poem_ids(db, query)))


def _rhymed(db: Database, condition: str, value: object) -> list[_Rhymed]:
    rows = db.execute(
        "SELECT poems.id, lang, coalesce(nullif(meter, ''), meter_label), r.qafia, r.radif, written"
        " FROM poem_rhymes AS r CROSS JOIN poems ON poems.id = r.poem_id"
        f" LEFT JOIN poem_scansions AS s ON s.poem_id = poems.id WHERE {condition}",
        [value],
    )
    return [
        _Rhymed(poem, lang, meter.id if (meter := meter_of(label, lang)) else "", Rhyme(*rhyme))
        for poem, lang, label, *rhyme in rows
    ]
