"""Annotations follow their lines when poems are split or joined, and again when that is undone."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Any

from sqlite_utils import Database

from poetstudio.corpus.annotations.annotating import mark_for_rescan
from poetstudio.documents.poem import LINE_IDS

_PLACE = ("poem_id", "line", "start", "end", "last_line")
_Place = tuple[int, int | None, int | None, int | None, int | None]


def carry_annotations(db: Database, old: Sequence[int], new: Sequence[int]) -> None:
    """`old` and `new` are poems that have the same lines in the same order, but cut otherwise.

    Each keeps its own copy of an annotation. One that is there already only follows undo and redo.
    """
    stretches = _stretches(db, new)
    rows = [
        (row, lines)
        for poem, lines in _stretches(db, old).items()
        for row in db.query(
            "SELECT * FROM all_annotations WHERE poem_id = ? AND coalesce(source_id, 0)"
            " NOT IN (SELECT id FROM sources WHERE imported IS NULL)",
            [poem],
        )
    ]
    copies: dict[tuple[int, int], dict[str, Any]] = {}
    for row, lines in sorted(rows, key=lambda pair: pair[0]["copy_of"] or pair[0]["id"]):
        first = row["copy_of"] or row["id"]
        for place in _places(db, [row[name] for name in _PLACE[1:]], lines, stretches):
            copy = row | dict(zip(_PLACE, place, strict=True)) | {"id": None, "copy_of": first}
            copies[place[0], first] = _as_one(copies.get((place[0], first), copy), copy)
    for copy in copies.values():
        _copy(db, copy)


def _as_one(earlier: dict[str, Any], later: dict[str, Any]) -> dict[str, Any]:
    """Two copies of an annotation that meet in one poem. A span that was cut is whole again."""
    if earlier["withdrawn"] is not None:
        return later
    if later["withdrawn"] is not None or earlier["line"] in (None, later["line"]):
        return earlier
    one, other = sorted((earlier, later), key=lambda row: row["line"])
    if (one["last_line"] or one["line"]) + 1 != other["line"]:
        return earlier
    return one | {"last_line": other["last_line"] or other["line"], "end": other["end"]}


def _copy(db: Database, row: dict[str, Any]) -> None:
    same = "poem_id = :poem_id AND coalesce(copy_of, id) = :copy_of"
    there = db.execute(f"SELECT withdrawn FROM all_annotations WHERE {same}", row).fetchone()
    if there is None:
        values = ", ".join(f":{name}" for name in row)
        db.execute(f"INSERT INTO all_annotations VALUES ({values})", row)
    else:
        db.execute(
            "UPDATE all_annotations SET withdrawn = :withdrawn, withdrawn_by = :withdrawn_by,"
            f" decided = :decided WHERE {same}",
            row,
        )
    stood = there is not None and there[0] is None
    if stood != (row["withdrawn"] is None):
        mark_for_rescan(db, row["poem_id"], row["kind"], row["value"])


def _stretches(db: Database, poems: Sequence[int]) -> dict[int, range]:
    """Each poem's lines, as counted through all of them."""
    query = "SELECT size FROM all_poems WHERE id = ?"
    ends = list(accumulate(db.execute(query, [poem]).fetchone()[0] for poem in poems))
    return dict(zip(poems, map(range, [0, *ends], ends), strict=False))


def _places(
    db: Database, place: Sequence[int | None], lines: range, stretches: dict[int, range]
) -> Iterator[_Place]:
    """What is said of a whole poem goes to every part of it. A span that runs on is cut too."""
    line, start, end, last_line = place
    if line is not None:
        lines = lines[line : (last_line or line) + 1]
    for poem, own in stretches.items():
        first, last = max(lines.start, own.start), min(lines.stop, own.stop) - 1
        if first > last:
            continue
        if line is None:
            yield poem, None, None, None, None
            continue
        query = "SELECT text FROM lines WHERE id = ?"
        (text,) = db.execute(query, [poem * LINE_IDS + last - own.start]).fetchone()
        yield (
            poem,
            first - own.start,
            start if first == lines.start else 0,
            end if last == lines[-1] else len(text),
            last - own.start if last > first else None,
        )
