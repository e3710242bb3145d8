"""Annotations that come from another corpus: each is added once, and follows its author's undo."""

import json
from collections.abc import Hashable, Sequence

from sqlite_utils import Database

from poetstudio.corpus.annotations import annotating
from poetstudio.corpus.store.poems import differences
from poetstudio.documents.poem import Annotation, Poem, line_range

# The poems whose annotations an import may undo, or whose new ones may be undone already.
_CONCERNED = """
    poem_id IN (
        SELECT poem_id FROM withdrawals WHERE source_id = :source
        UNION SELECT poem_id FROM all_annotations WHERE source_id = :source
    )
"""


def import_annotations(db: Database, poem: Poem, poem_id: int, source_id: int) -> int:
    """Stores what a file says of a poem, as yet unseen. Returns how many annotations are new."""
    db.conn.executemany(
        "INSERT OR IGNORE INTO withdrawals VALUES (?, ?, ?, ?, ?, ?)",
        [(poem_id, *withdrawal, source_id) for withdrawal in poem.withdrawals],
    )
    if not poem.annotations:
        return 0
    # Undone ones count too: importing again must not bring them back.
    query = f"SELECT {', '.join(Annotation._fields)} FROM all_annotations WHERE poem_id = ?"
    stored = (Annotation(*row) for row in db.conn.execute(query, [poem_id]))
    known = {_identity(annotation): annotation.id for annotation in stored}
    added = 0
    query = "SELECT text FROM lines WHERE id BETWEEN ? AND ? ORDER BY id"
    texts = [text for (text,) in db.conn.execute(query, line_range(poem_id))]
    for annotation in (_carried(each, poem, texts) for each in poem.annotations):
        if twin := known.get(_identity(annotation)):
            query = "INSERT OR IGNORE INTO held_annotations VALUES (?, ?)"
            db.conn.execute(query, [twin, source_id])
        else:
            annotating.insert(db, poem_id, annotation, source_id)
            added += 1
    return added


def _carried(annotation: Annotation, poem: Poem, texts: Sequence[str]) -> Annotation:
    """On the stored text, which may have other spaces around its lines than the file's has."""
    if annotation.line is None or annotation.start is None:
        return annotation

    def carried(line: int, offset: int) -> int:
        theirs, ours = poem.lines[line].text, texts[line]
        shift = (len(ours) - len(ours.lstrip())) - (len(theirs) - len(theirs.lstrip()))
        return min(max(offset + shift, 0), len(ours))

    start, end = annotation.span
    last_line = annotation.last_line or annotation.line
    return annotation._replace(start=carried(annotation.line, start), end=carried(last_line, end))


def _identity(annotation: Annotation) -> Hashable:
    """One made here is known by its microsecond, as it may travel with or without a name."""
    timed = "." in annotation.made
    return annotation._replace(id=0, author="" if timed else annotation.author)


def follow_withdrawals(db: Database, source_id: int) -> None:
    """Imported annotations follow their authors' last word, unless a person here has had one."""
    rows = db.execute(
        "SELECT id, poem_id, kind, value, author, withdrawn, ("
        " SELECT iif(undone, w.decided, NULL) FROM withdrawals AS w"
        " JOIN sources ON sources.id = w.source_id AND imported IS NOT NULL"
        " WHERE (w.poem_id, w.kind, w.made) = (a.poem_id, a.kind, a.made)"
        " ORDER BY w.decided DESC LIMIT 1"
        f") FROM all_annotations AS a WHERE {_CONCERNED}"
        " AND source_id IS NOT NULL AND decided IS NULL AND made != ''",
        {"source": source_id},
    ).fetchall()
    for number, poem_id, kind, value, author, withdrawn, told in rows:
        if told != withdrawn:
            db.execute(
                "UPDATE all_annotations SET withdrawn = ?, withdrawn_by = ? WHERE id = ?",
                [told, told and author, number],
            )
            annotating.mark_for_rescan(db, poem_id, kind, value)


def standing_imports(db: Database, source_id: int) -> set[int]:
    """The ids of the standing annotations that this import could undo."""
    rows = db.execute(
        "SELECT id FROM annotations WHERE withdrawn IS NULL AND source_id != :source"
        " AND poem_id IN (SELECT poem_id FROM withdrawals WHERE source_id = :source)",
        {"source": source_id},
    )
    return {number for (number,) in rows}


def count_waiting(db: Database, source_ids: Sequence[int]) -> int:
    """How many annotations of these imports differ from ones that were here."""
    rows = db.execute(
        "SELECT id FROM annotations WHERE source_id IN (SELECT value FROM json_each(?))",
        [json.dumps(source_ids)],
    )
    imported = {number for (number,) in rows}
    return sum(difference.waiting.id in imported for difference in differences(db))
