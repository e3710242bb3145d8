"""Carrying a run out: gathering its data, training, and scoring beside the model in use."""

import shutil
import traceback
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from filelock import Timeout

from poetstudio import models
from poetstudio.corpus.search import Query
from poetstudio.errors import InputError
from poetstudio.trainers import selection
from poetstudio.trainers.catalogue import check_the_extra
from poetstudio.trainers.figures import Figure
from poetstudio.trainers.runs import Run, Score
from poetstudio.trainers.settings import Settings, options_of
from poetstudio.translation import tr

_ROOM = 500_000_000  # bytes; a run must not take the last of the disk from the drafts
_TIMEOUT = 2  # seconds; a window that asks whether it is running holds the lock for a moment


def carry_out(run: Run) -> Path:
    """Goes on from the run's last checkpoint, and returns the path of what it made."""
    check_the_extra()
    try:
        run.lock.acquire(_TIMEOUT)
    except Timeout:
        raise InputError(tr("The run in {} is still running.", run.folder)) from None
    try:
        return _train_and_score(run)
    except Exception as error:
        run.record.error = _cause(error)
        with suppress(OSError):  # the disk may still be full
            run.save()
            expected = isinstance(error, InputError | OSError)
            run.journal.append("log.txt", run.record.error if expected else traceback.format_exc())
        raise InputError(run.record.error) from error
    finally:
        run.lock.release()


def _cause(error: Exception) -> str:
    if isinstance(error, InputError):
        return str(error)
    if isinstance(error, OSError):
        return tr("A file could not be read or written: {}. The run can go on afterwards.", error)
    return tr(
        "The trainer failed, perhaps on data of another form: {!r}. See the run's log.", error
    )


def _train_and_score(run: Run) -> Path:
    record, trainer = run.record, run.trainer
    record.made, record.error, record.scores = "", "", []
    run.save()
    for left_by_a_kill in run.folder.glob(".*.partial"):
        left_by_a_kill.unlink()
    if shutil.disk_usage(run.folder).free < _ROOM:
        raise InputError(
            tr("A run needs {} MB free on the disk of {}.", _ROOM // 10**6, run.folder)
        )
    run.journal.begin(tr("Reading the data"))
    settings = _settings(run)
    made: Path = import_module(f"poetstudio.trainers.{trainer.module}").train(settings)
    if trainer.model:
        run.journal.begin(tr("Scoring on held-out data"))
        new = _figures(run, settings.data, made)
        try:
            current = _figures(run, settings.data, models.in_use(trainer.model))
        except InputError:  # there is none, or it is damaged, which is a reason to train one
            current = {}
        record.scores = [
            Score(name, figure.shown, current[name].shown if name in current else "", figure.cases)
            for name, figure in new.items()
            if figure.cases
        ]
    record.made = made.name
    run.save()
    return made


def _settings(run: Run) -> Settings:
    record, trainer = run.record, run.trainer
    data = Path(record.data)
    if trainer.lang and not data.is_dir():
        kept = run.folder / "poems.jsonl.xz"  # so that a resumed run has the same
        if not kept.exists():
            query = None if record.query is None else Query(**record.query)
            selection.keep(data, query, trainer.lang, kept)
        data = kept
    paths = {option.name for option in options_of(trainer.settings) if option.kind is Path}
    values = {n: Path(v) if n in paths and v else v for n, v in record.settings.items()}
    return trainer.settings(data, run.folder, **values)  # type: ignore[arg-type]


def _figures(run: Run, data: Path, model: Path) -> dict[str, Figure]:
    scorer = import_module(f"poetstudio.trainers.{run.trainer.scorer}")
    return {figure.name: figure for figure in scorer.evaluate_held_out(data, model)}
