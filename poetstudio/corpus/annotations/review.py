"""The review queue: doubted labels, lines that do not scan, and annotations that differ."""

from collections.abc import Iterator
from typing import Literal, get_args

from sqlite_utils import Database

from poetstudio.corpus.annotations.annotating import signature
from poetstudio.corpus.search import Hit, Query, find_poems, hit_at
from poetstudio.corpus.store.poems import differences
from poetstudio.documents.poem import KIND_NAMES, LINE_IDS, Annotation
from poetstudio.translation import tr

Queue = Literal["labels", "lines", "differences"]


_QUEUES: dict[Queue, str] = {
    "labels": f"SELECT poem_id * {LINE_IDS}, meter_label, model_meter"
    " FROM poem_scansions JOIN poems ON poems.id = poem_id"
    " WHERE doubt > 0 ORDER BY doubt DESC, size DESC, poem_id",
    "lines": "SELECT id FROM line_scansions WHERE to_review ORDER BY id",
}


def _reason(label: str = "", found: str | None = None) -> str:
    if found is None:
        return tr("does not scan")
    return tr("labelled {}, scans as {}", label or tr("in parts"), found)


def review_queue(db: Database, queue: Queue | None, query: Query) -> Iterator[Hit]:
    """One queue, or all. A person's decision takes an item off it."""
    among = None if query == Query() else set(find_poems(db, query))
    for name in [queue] if queue else get_args(Queue):
        for line_id, note, annotation in _items(db, name):
            if (among is None or line_id // LINE_IDS in among) and (hit := hit_at(db, line_id)):
                yield hit._replace(note=note, annotation=annotation)


def _items(db: Database, queue: Queue) -> Iterator[tuple[int, str, int | None]]:
    if queue != "differences":
        for line_id, *meters in db.execute(_QUEUES[queue]).fetchall():
            yield line_id, _reason(*meters), None
        return
    for poem_id, waiting, holding in differences(db):
        note = tr(
            "{}: {}; yours: {}", signature(waiting.author), _cited(waiting), _cited(holding[-1])
        )
        yield poem_id * LINE_IDS + (waiting.line or 0), note, waiting.id


def _cited(annotation: Annotation) -> str:
    return f"[{annotation.id}] «{annotation.value or tr(KIND_NAMES[annotation.kind])}»"
