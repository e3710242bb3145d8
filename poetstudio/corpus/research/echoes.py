"""Borrowed lines and shared poems, side by side with their differences marked."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from functools import cache
from itertools import accumulate, pairwise, product

from rapidfuzz.distance import Indel
from sqlite_utils import Database

from poetstudio.corpus.research.borrowing import Borrowings, Echo
from poetstudio.corpus.research.table import Row, Table, origins, pages
from poetstudio.corpus.selection import Query, selected_text
from poetstudio.corpus.store.poems import load_poem
from poetstudio.corpus.terms import Span
from poetstudio.corpus.words.index import whole_text
from poetstudio.corpus.words.matching import shown_lines
from poetstudio.corpus.words.pieces import as_if_joined, pieces_in
from poetstudio.documents.edition import edited_lines
from poetstudio.documents.poem import LINE_IDS, Progress, no_progress
from poetstudio.errors import InputError
from poetstudio.script.search import squeezed
from poetstudio.translation import tr

MOST_LINES = 3_000_000  # of a selection
MOST_PAIRS = 4_000_000  # of the lines of two poems

_SHARED = 0.5  # of the shorter poem's lines
_FEWEST_SHARED = 2
_SAME_LINE = 0.65  # of the letters, in two poems that are known to be akin


def echoes(db: Database, query: Query, progress: Progress = no_progress) -> Table:
    """The selection's lines that other poets have too, anywhere in the corpus."""
    found = _found(db, query, progress)
    columns = (
        "text", "other_text", "other_poet", "likeness", "poet", "poem", "line", "other_poem",
        "other_line",
    )  # fmt: skip

    def rows() -> Iterator[Row]:
        for page in pages(len(found)):
            ids = [line for echo in found[page] for line in echo[:2]]
            shown, where = shown_lines(db, ids), origins(db, {line // LINE_IDS for line in ids})
            for line, other, likeness in found[page]:
                if {line // LINE_IDS, other // LINE_IDS} <= where.keys():
                    row = _side_by_side(line, shown[line][0], other, shown[other][0])
                    ours, theirs = where[line // LINE_IDS], where[other // LINE_IDS]
                    row.cells.update(
                        poet=ours.poet.name, title=ours.title, other_poet=theirs.poet.name,
                        other_title=theirs.title, likeness=round(likeness, 2),
                    )  # fmt: skip
                    yield row

    return Table(columns, len(found), rows())


def shared_poems(db: Database, query: Query, progress: Progress = no_progress) -> Table:
    """The selection's poems of which another poet has at least half, or that have half of his."""
    pairs: defaultdict[tuple[int, int], list[Echo]] = defaultdict(list)
    for echo in _found(db, query, progress):
        pairs[echo.line // LINE_IDS, echo.other // LINE_IDS].append(echo)
    where = origins(db, {poem for pair in pairs for poem in pair})
    columns = ("title", "other_title", "other_poet", "lines", "poet", "poem", "other_poem")

    def name(poem: int) -> str:
        return where[poem].title or load_poem(db, poem).name

    rows = []
    for (poem, other), found in pairs.items():
        lines = tuple(dict.fromkeys(echo.line for echo in found))
        size = min(len(lines), len({echo.other for echo in found}))  # a refrain counts once
        ours, theirs = where[poem], where[other]
        if size >= max(_FEWEST_SHARED, _SHARED * min(ours.size, theirs.size)):
            cells = (
                name(poem), name(other), theirs.poet.name, len(lines), ours.poet.name, poem, other,
            )  # fmt: skip
            opens = {
                "lines": Query(lines=lines), "poem": Query(poems=(poem,)),
                "other_poem": Query(poems=(other,)),
            }  # fmt: skip
            rows.append(Row(dict(zip(columns, cells, strict=True)), opens))
    return Table(columns, len(rows), iter(rows))


def parallel(db: Database, poem_id: int, other_id: int) -> Table:
    """Each line of a poem beside its fellow in another, in any order; then the other's rest."""
    ours, theirs = (edited_lines(load_poem(db, poem)) for poem in (poem_id, other_id))
    if len(ours) * len(theirs) > MOST_PAIRS:
        raise InputError(tr("These poems are too long to set side by side. List their echoes."))
    keys, other_keys = (enumerate(map(squeezed, texts)) for texts in (ours, theirs))
    alike = [
        (-score, abs(at - other), at, other)
        for (at, key), (other, other_key) in product(keys, other_keys)
        if (score := Indel.normalized_similarity(key, other_key, score_cutoff=_SAME_LINE))
    ]
    fellows: dict[int, int] = {}
    left = dict.fromkeys(range(len(theirs)))
    for *_, at, other in sorted(alike):
        if at not in fellows and other in left:
            fellows[at] = other
            del left[other]

    def side(poem: int, texts: Sequence[str], at: int | None) -> tuple[int | None, str]:
        return (None, "") if at is None else (poem * LINE_IDS + at, texts[at])

    pairs = [(at, fellows.get(at)) for at in range(len(ours))]
    rows = [
        _side_by_side(*side(poem_id, ours, at), *side(other_id, theirs, other))
        for at, other in (*pairs, *((None, other) for other in left))
    ]
    return Table(("line", "text", "other_text", "other_line"), len(rows), iter(rows))


def differing_words(text: str, other: str) -> tuple[list[Span], list[Span]]:
    """In each text. Vowel marks, letter forms, and joining or parting are no difference."""
    pieces = pieces_in(text), pieces_in(other)
    keys = [as_if_joined([piece.key for piece in own]) for own in pieces]
    spans: tuple[list[Span], list[Span]] = [], []
    matcher = SequenceMatcher(None, keys[0], keys[1], autojunk=False)
    for _, start, end, other_start, other_end in matcher.get_opcodes():
        runs = keys[0][start:end], keys[1][other_start:other_end]
        for side, first in enumerate((start, other_start)):
            changed = _changed(runs[side], "".join(runs[1 - side]))
            spans[side].extend(pieces[side][first + at][:2] for at in changed)
    return spans


def _changed(keys: Sequence[str], letters: str) -> Iterator[int]:
    """Those with a letter that the other text lacks there, or with one missing in their midst."""
    edits = [edit for edit in Indel.opcodes("".join(keys), letters) if edit.tag != "equal"]
    for at, (start, end) in enumerate(pairwise(accumulate(map(len, keys), initial=0))):
        if any(e.src_start < end and start < e.src_end for e in edits) or (
            edits and len(keys) == 1
        ):
            yield at


def _side_by_side(line: int | None, text: str, other: int | None, other_text: str) -> Row:
    cells: dict[str, object] = {"text": text, "other_text": other_text}
    opens: dict[str, Query] = {}
    marks = {}
    for side, line_id, spans in zip(
        ("", "other_"), (line, other), differing_words(text, other_text), strict=True
    ):
        cells[f"{side}poem"] = line_id and line_id // LINE_IDS
        cells[f"{side}line"] = line_id and line_id % LINE_IDS + 1
        marks[f"{side}text"] = spans
        if line_id:
            columns = (f"{side}{name}" for name in ("text", "poet", "poem", "line"))
            opens |= dict.fromkeys(columns, Query(lines=(line_id,)))
    return Row(cells, opens, marks)


def _found(db: Database, query: Query, progress: Progress) -> list[Echo]:
    @cache
    def poet_of(poem: int) -> str | None:
        """A poem with no poet is taken to be by the poet of its book."""
        origin = origins(db, [poem]).get(poem)
        return origin and (origin.poet.name or f" {origin.book}")

    ours = selected_text(db, query.filters)
    if len(ours.line_ids) > MOST_LINES:
        raise InputError(tr("Echoes are sought for at most {:,} lines at a time.", MOST_LINES))
    return list(Borrowings(whole_text(db), poet_of).of(ours, progress))
