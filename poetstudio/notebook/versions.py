"""A draft's earlier texts: which are kept, and for how long."""

import json
from collections import Counter
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple

from sqlite_utils import Database

from poetstudio.script.edits import changed_span

LARGE_DELETION = 40  # characters: about a couplet
LEAST_LARGE_DELETION = 10  # where that is half of the text
MOST_KEPT = 20_000_000  # characters of one draft's versions

# Up to each age, one version is kept for each such stretch of time.
_SPACINGS = (
    (timedelta(hours=1), timedelta(minutes=5)),
    (timedelta(days=1), timedelta(hours=1)),
    (timedelta(days=30), timedelta(days=1)),
    (timedelta.max, timedelta(days=30)),
)
_LONGEST_COMPARED = 100_000  # characters; a longer stretch is only sampled, or typing would wait
_SAMPLES = 8


class Version(NamedTuple):
    id: int
    written: datetime
    size: int  # in characters
    lost: int  # how many of them went in a large deletion after it; 0 if there was none


class Versions:
    """The versions of one draft. Call `keep` and `add` inside a transaction."""

    def __init__(self, db: Database, draft_id: int) -> None:
        self._db, self._draft_id = db, draft_id

    def listed(self) -> list[Version]:
        """The latest first."""
        rows = self._db.execute(
            "SELECT id, written, size, lost FROM draft_versions WHERE draft_id = ?"
            " ORDER BY id DESC",
            [self._draft_id],
        )
        return [Version(number, datetime.fromisoformat(at), *sizes) for number, at, *sizes in rows]

    def read(self, version: Version) -> tuple[str, dict[str, Any]] | None:
        """Its text and the draft's settings then; None if it has been thinned out since."""
        query = "SELECT text, settings FROM draft_versions WHERE id = ?"
        row = self._db.execute(query, [version.id]).fetchone()
        return row and (row[0], json.loads(row[1]))

    def keep(self, text: str, settings: dict[str, Any], written: datetime, new_text: str) -> None:
        """Takes note of the draft's `text`, which `new_text` is about to replace."""
        now, lost = datetime.now(UTC), _large_loss(text, new_text)
        latest = next(iter(self.listed()), None)
        if latest and (earlier := self.read(latest)):
            # Small deletions add up, as when Backspace is held down.
            if not lost or text == earlier[0]:
                self._mark(latest, _large_loss(earlier[0], new_text))
            is_fullest = len(text) > max(latest.size, len(new_text))
            is_due = now - latest.written >= _SPACINGS[0][1] or _large_loss(text, earlier[0])
            if text == earlier[0] or not (lost or is_fullest or is_due):
                return
        self.add(text, settings, written, lost)

    def add(self, text: str, settings: dict[str, Any], written: datetime, lost: int = 0) -> None:
        if text.strip():
            self._db.execute(
                "INSERT INTO draft_versions (draft_id, written, size, lost, settings, text)"
                " VALUES (?, ?, ?, ?, ?, ?)",
                [
                    self._draft_id, written.isoformat(timespec="microseconds"), len(text),
                    lost, json.dumps(settings), text,
                ],
            )  # fmt: skip
            self._thin(datetime.now(UTC))

    def _mark(self, version: Version, lost: int) -> None:
        if lost > version.lost:
            self._db.execute("UPDATE draft_versions SET lost = ? WHERE id = ?", [lost, version.id])

    def _thin(self, now: datetime) -> None:
        """The latest stays, and so does each that came before a large deletion."""
        older = self.listed()[1:]
        kept = [version for version in older if version.lost]
        by_stretch = {_stretch(v.written, now): v for v in reversed(older) if not v.lost}
        kept += by_stretch.values()
        # Past the limit, those that hold the least that was deleted go first.
        kept.sort(key=lambda version: (version.lost, version.id))
        total = sum(version.size for version in kept)
        while total > MOST_KEPT and len(kept) > 1:
            total -= kept.pop(0).size
        gone = set(older).difference(kept)
        self._db.conn.executemany(
            "DELETE FROM draft_versions WHERE id = ?", [(version.id,) for version in gone]
        )


def _stretch(written: datetime, now: datetime) -> tuple[timedelta, int]:
    spacing = next(spacing for age, spacing in _SPACINGS if now - written <= age)
    return spacing, int(written.timestamp() // spacing.total_seconds())


def _large_loss(old: str, new: str) -> int:
    """How much of `old` is not in `new`, if that is a couplet or half of all; or else 0."""
    start, old_end, new_end = changed_span(old, new)
    gone, come = old[start:old_end], new[start:new_end]
    if len(gone) + len(come) < _LONGEST_COMPARED:
        words = Counter(gone.split()) - Counter(come.split())
        lost = min(len(gone), sum((len(word) + 1) * count for word, count in words.items()))
    else:
        step = len(gone) // _SAMPLES + 1
        places = range(step // 2, len(gone), step)
        missing = sum(gone[at : at + LARGE_DELETION] not in come for at in places)
        lost = max(len(gone) - len(come), min(len(gone), missing * step))
    return lost if lost >= min(LARGE_DELETION, max(LEAST_LARGE_DELETION, len(old) / 2)) else 0
