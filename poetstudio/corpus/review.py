"""The review queue: labels that the scanner doubts, then lines that do not scan."""

from collections.abc import Iterator
from typing import Literal

from sqlite_utils import Database

from poetstudio.corpus.records import LINE_IDS
from poetstudio.corpus.search import Hit, Query, find_poems, hit_at
from poetstudio.translation import tr

Queue = Literal["labels", "lines"]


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
    """One queue, or both. A person's decision takes an item off it."""
    among = None if query == Query() else set(find_poems(db, query))
    for name in [queue] if queue else _QUEUES:
        for line_id, *meters in db.execute(_QUEUES[name]).fetchall():
            if (among is None or line_id // LINE_IDS in among) and (hit := hit_at(db, line_id)):
                yield hit._replace(note=_reason(*meters))
