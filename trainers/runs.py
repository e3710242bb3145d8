"""Runs: each is a folder with its settings, data, checkpoints, model and scores.

Importing this needs no torch.
"""

import filecmp
import json
import shutil
from dataclasses import asdict, dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any, Literal, NamedTuple

from filelock import FileLock, Timeout

from poetstudio import models
from poetstudio.errors import InputError
from poetstudio.storage import data_folder, write_atomically
from poetstudio.trainers.catalogue import TRAINERS, Trainer
from poetstudio.trainers.journal import Journal
from poetstudio.trainers.settings import Value
from poetstudio.translation import tr

State = Literal["running", "finished", "failed", "stopped"]

_RECORD = "run.json"
_MAY_CHANGE = ("steps", "threads", "download")  # when a run goes on


class Score(NamedTuple):
    name: str
    new: str
    current: str  # of the model that was in use; empty if there was none
    cases: int


@dataclass
class Record:
    trainer: str
    settings: dict[str, Any]
    data: str  # a folder, a file, or with `query` the corpus
    query: dict[str, Any] | None = None
    began: str = field(default_factory=lambda: f"{datetime.now():%Y-%m-%d %H:%M}")
    made: str = ""  # the result's file, once the run has finished
    scores: list[Score] = field(default_factory=list)
    error: str = ""


def runs_folder() -> Path:
    return data_folder() / "runs"


class Run:
    def __init__(self, folder: Path, record: Record) -> None:
        self.folder, self.record = folder, record
        self.journal = Journal(folder)
        self.lock = FileLock(folder / "run.lock")  # held while it trains

    @classmethod
    def open(cls, folder: Path) -> "Run":
        try:
            record = Record(**json.loads((folder / _RECORD).read_text("utf-8")))
            record.scores = [Score(*score) for score in record.scores]
            TRAINERS[record.trainer]
        except (OSError, ValueError, TypeError, KeyError) as error:
            raise InputError(
                tr("{} is not a run. `poetstudio runs` lists them.", folder)
            ) from error
        return cls(folder, record)

    @classmethod
    def create(
        cls,
        trainer: Trainer,
        values: dict[str, Value],
        data: Path,
        query: dict[str, Any] | None = None,
        folder: Path | None = None,
    ) -> "Run":
        """A new run; or the one in `folder`, if only its length is to differ."""
        settings = {n: str(v.resolve()) if isinstance(v, Path) else v for n, v in values.items()}
        query = json.loads(json.dumps(query))
        record = Record(trainer.name, settings, str(data.resolve()), query)
        run = cls(folder or _new_folder(trainer), record)
        if (run.folder / _RECORD).exists():
            earlier = cls.open(run.folder)
            earlier.refuse_if_running()
            earlier.record.settings |= {n: v for n, v in settings.items() if n in _MAY_CHANGE}
            if earlier.recipe != run.recipe:
                raise InputError(tr("The run in {} had other data or settings.", run.folder))
        run.folder.mkdir(parents=True, exist_ok=True)
        run.save()
        return run

    @property
    def trainer(self) -> Trainer:
        return TRAINERS[self.record.trainer]

    @property
    def recipe(self) -> tuple[object, ...]:
        return self.record.trainer, self.record.settings, self.record.data, self.record.query

    @property
    def state(self) -> State:
        if self.record.made:
            return "finished"
        if self._is_locked():
            return "running"
        return "failed" if self.record.error else "stopped"

    @property
    def usable(self) -> bool:
        return bool(self.trainer.model and self.record.made)

    @property
    def in_use(self) -> bool:
        if not self.usable:
            return False
        own, used = self.folder / self.record.made, models.chosen(self.trainer.model)
        return bool(used) and own.exists() and filecmp.cmp(own, used[-1], shallow=False)

    def save(self) -> None:
        write_atomically(self.folder / _RECORD, json.dumps(asdict(self.record), indent=1).encode())

    def use(self) -> None:
        if not self.usable:
            raise InputError(tr("This run has no finished model that could replace a shipped one."))
        if not self.in_use:
            models.use(self.trainer.model, self.folder / self.record.made)

    def delete(self) -> None:
        """A model of its that is in use stays so."""
        self.refuse_if_running()
        if self.folder.resolve().parent != runs_folder().resolve():
            raise InputError(
                tr("{} may hold other files of yours. Delete it yourself.", self.folder)
            )
        shutil.rmtree(self.folder)

    def refuse_if_running(self) -> None:
        if self._is_locked():
            raise InputError(tr("The run in {} is still running.", self.folder))

    def _is_locked(self) -> bool:
        try:
            with FileLock(self.lock.lock_file, timeout=0):
                return False
        except Timeout:
            return True
        except OSError:  # nothing can train in a folder that cannot be written
            return False


def _new_folder(trainer: Trainer) -> Path:
    taken = (path.name.rpartition("-")[2] for path in runs_folder().glob(f"{trainer.name}-*"))
    number = 1 + max((int(end) for end in taken if end.isdecimal()), default=0)
    return runs_folder() / f"{trainer.name}-{number}"


def kept_runs() -> list[Run]:
    """The newest first."""
    runs = []
    for record in runs_folder().glob(f"*/{_RECORD}"):
        try:
            runs.append(Run.open(record.parent))
        except InputError:
            continue  # one damaged record must not hide the others
    return sorted(runs, key=lambda run: (run.record.began, run.folder.name), reverse=True)
