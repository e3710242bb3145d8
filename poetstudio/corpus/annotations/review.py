"""The review queue: doubted labels, lines that do not scan, and annotations that differ."""

from collections.abc import Iterator
from typing import Literal, get_args

from sqlite_utils import Database

from poetstudio.corpus.meter_titles import meter_title
from poetstudio.corpus.scanning.rows import FOR_ITS_MARKS
from poetstudio.corpus.search import Hit, Query, find_poems, hit_at
from poetstudio.corpus.store.poems import differences
from poetstudio.documents.poem import KIND_NAMES, LINE_IDS, Annotation
from poetstudio.script.letters import Lang
from poetstudio.translation import Notice, Phrase, phrase

Queue = Literal["labels", "lines", "differences"]


_QUEUES: dict[Queue, str] = {
    "labels": f"SELECT poem_id * {LINE_IDS}, lang, meter_label, model_meter"
    " FROM poem_scansions JOIN poems ON poems.id = poem_id"
    " WHERE doubt > 0 ORDER BY doubt DESC, size DESC, poem_id",
    "lines": "SELECT id, to_review FROM line_scansions WHERE to_review ORDER BY id",
}


def _doubted(lang: Lang, label: str, found: str) -> Notice:
    labelled = meter_title(label, lang) or phrase("in parts")
    return Notice(
        "doubted-label", phrase("labelled {}, scans as {}", labelled, meter_title(found, lang))
    )


def _broken(why: int) -> Notice:
    if why == FOR_ITS_MARKS:
        return Notice("faulty-mark", phrase("only a typed vowel mark breaks it"))
    return Notice("broken-line", phrase("does not scan"))


def review_queue(db: Database, queue: Queue | None, query: Query) -> Iterator[Hit]:
    """One queue, or all. A person's decision takes an item off it."""
    among = None if query == Query() else set(find_poems(db, query))
    for name in [queue] if queue else get_args(Queue):
        for line_id, notice, annotation in _items(db, name, query.annotator):
            if (among is None or line_id // LINE_IDS in among) and (hit := hit_at(db, line_id)):
                yield hit._replace(notice=notice, annotation=annotation)


def _items(
    db: Database, queue: Queue, annotator: str | None
) -> Iterator[tuple[int, Notice, int | None]]:
    if queue != "differences":
        for line_id, *why in db.execute(_QUEUES[queue]).fetchall():
            yield line_id, _doubted(*why) if queue == "labels" else _broken(*why), None
        return
    for poem_id, waiting, holding in differences(db):
        if annotator not in (None, *(each.author for each in (waiting, *holding))):
            continue
        author = waiting.author or phrase("unsigned")
        (lang,) = db.execute("SELECT lang FROM poems WHERE id = ?", [poem_id]).fetchone()
        reason = phrase(
            "{}: {}; yours: {}", author, _cited(waiting, lang), _cited(holding[-1], lang)
        )
        yield poem_id * LINE_IDS + (waiting.line or 0), Notice("difference", reason), waiting.id


def _cited(annotation: Annotation, lang: Lang) -> Phrase:
    value = meter_title(annotation.value, lang) if annotation.kind == "meter" else annotation.value
    if annotation.kind == "collated":
        return phrase("{} reads as the base", annotation.witness)
    is_worded = value.strip() and annotation.kind != "order"
    said = " / ".join(value.splitlines()) if is_worded else Phrase(KIND_NAMES[annotation.kind])
    cited = phrase("[{}] «{}»", str(annotation.id), said)
    return phrase("{} in {}", cited, annotation.witness) if annotation.witness else cited
