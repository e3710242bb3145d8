"""The poet's own texts, kept as they are typed."""

import json
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime
from pathlib import Path
from typing import Any

from sqlite_utils import Database

from poetstudio.corpus.database import transaction
from poetstudio.notebook.versions import Versions

_SELECT = "SELECT id, text, path, settings, saved, modified, revision, title FROM drafts"


@dataclass(frozen=True)
class Draft:
    id: int
    text: str
    path: Path | None  # the file that it was opened from or saved to
    settings: dict[str, Any]
    saved: bool  # whether that file holds this text
    modified: datetime
    revision: int  # counts its saves, to notice those of another window
    title: str = ""  # given when it is created; `Library` changes it


class Drafts:
    def __init__(self, db: Database) -> None:
        self._db = db

    def create(
        self,
        text: str = "",
        path: Path | None = None,
        settings: dict[str, Any] | None = None,
        saved: bool = False,
        title: str = "",
    ) -> Draft:
        draft = Draft(0, text, path, settings or {}, saved, datetime.now(UTC), 0, title)
        with transaction(self._db):
            cursor = self._db.execute(
                "INSERT INTO drafts (text, path, settings, saved, modified, revision, title, date)"
                " VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                [*_values(draft), title, date.today().isoformat()],
            )
        return replace(draft, id=cursor.lastrowid or 0)

    def save(self, draft: Draft) -> Draft:
        """Stores the draft, and returns the one to go on with.

        If another window has changed its text or deleted it meanwhile, this becomes a new
        draft, with a new id, and the other window's stays. New text takes it out of the bin.
        """
        with transaction(self._db):
            stored = self.get(draft.id)
            if stored is None or (stored.revision != draft.revision and stored.text != draft.text):
                return self.create(draft.text, draft.path, draft.settings, draft.saved, draft.title)
            if stored.text != draft.text:
                self.versions(draft).keep(stored.text, stored.settings, stored.modified, draft.text)
                self._db.execute("UPDATE drafts SET binned = NULL WHERE id = ?", [draft.id])
            revision = stored.revision if stored.text == draft.text else stored.revision + 1
            draft = replace(draft, modified=datetime.now(UTC), revision=revision)
            self._db.execute(
                "UPDATE drafts SET text = ?, path = ?, settings = ?, saved = ?, modified = ?,"
                " revision = ? WHERE id = ?",
                [*_values(draft), draft.id],
            )
        return draft

    def versions(self, draft: Draft) -> Versions:
        return Versions(self._db, draft.id)

    def keep_version(self, draft: Draft) -> None:
        """Of its text as it is now, however little may change next."""
        with transaction(self._db):
            if stored := self.get(draft.id):
                self.versions(draft).add(stored.text, stored.settings, stored.modified)

    def get(self, draft_id: int) -> Draft | None:
        row = self._db.execute(f"{_SELECT} WHERE id = ?", [draft_id]).fetchone()
        return _draft(*row) if row else None

    def recent(self, limit: int | None = None) -> list[Draft]:
        """Those that are not in the bin, the latest first."""
        rows = self._db.execute(
            f"{_SELECT} WHERE binned IS NULL ORDER BY modified DESC, id DESC LIMIT ?",
            [-1 if limit is None else limit],
        )
        return [_draft(*row) for row in rows]


def _values(draft: Draft) -> list[Any]:
    modified = draft.modified.isoformat(timespec="microseconds")
    path = draft.path and str(draft.path)
    return [draft.text, path, json.dumps(draft.settings), draft.saved, modified, draft.revision]


def _draft(
    number: int,
    text: str,
    path: str | None,
    settings: str,
    saved: int,
    when: str,
    revision: int,
    title: str,
) -> Draft:
    file = Path(path) if path else None
    modified = datetime.fromisoformat(when)
    return Draft(number, text, file, json.loads(settings), bool(saved), modified, revision, title)
