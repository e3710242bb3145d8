"""The review queue: doubted labels, lines that do not scan, and annotations that differ."""

from collections.abc import Iterator
from typing import Literal, get_args

from sqlite_utils import Database

from poetstudio.corpus.search import Hit, Query, find_poems, hit_at
from poetstudio.corpus.store.poems import differences
from poetstudio.documents.poem import KIND_NAMES, LINE_IDS, Annotation
from poetstudio.translation import Notice, Phrase, phrase

Queue = Literal["labels", "lines", "differences"]


_QUEUES: dict[Queue, str] = {
    "labels": f"SELECT poem_id * {LINE_IDS}, meter_label, model_meter"
    " FROM poem_scansions JOIN poems ON poems.id = poem_id"
    " WHERE doubt > 0 ORDER BY doubt DESC, size DESC, poem_id",
    "lines": "SELECT id FROM line_scansions WHERE to_review ORDER BY id",
}


def _reason(label: str = "", found: str | None = None) -> Notice:
    if found is None:
        return Notice("broken-line", phrase("does not scan"))
    return Notice(
        "doubted-label", phrase("labelled {}, scans as {}", label or phrase("in parts"), found)
    )


def review_queue(db: Database, queue: Queue | None, query: Query) -> Iterator[Hit]:
    """One queue, or all. A person's decision takes an item off it."""
    among = None if query == Query() else set(find_poems(db, query))
    for name in [queue] if queue else get_args(Queue):
        for line_id, notice, annotation in _items(db, name):
            if (among is None or line_id // LINE_IDS in among) and (hit := hit_at(db, line_id)):
                yield hit._replace(notice=notice, annotation=annotation)


def _items(db: Database, queue: Queue) -> Iterator[tuple[int, Notice, int | None]]:
    if queue != "differences":
        for line_id, *meters in db.execute(_QUEUES[queue]).fetchall():
            yield line_id, _reason(*meters), None
        return
    for poem_id, waiting, holding in differences(db):
        author = waiting.author or phrase("unsigned")
        reason = phrase("{}: {}; yours: {}", author, _cited(waiting), _cited(holding[-1]))
        yield poem_id * LINE_IDS + (waiting.line or 0), Notice("difference", reason), waiting.id


def _cited(annotation: Annotation) -> Phrase:
    said = annotation.value or Phrase(KIND_NAMES[annotation.kind])
    return phrase("[{}] «{}»", str(annotation.id), said)
