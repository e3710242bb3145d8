"""Long work on every core, with its results in order."""

import atexit
import gc
import os
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from multiprocessing import get_context, parent_process
from threading import Thread
from typing import TypeVar

Task = TypeVar("Task")
Result = TypeVar("Result")

_MOST_PROCESSES = 8
_QUEUED = 4  # tasks for each helper, so that it is busy while this process is
_FURTHEST = 40  # results that may wait for an earlier one


def collect_garbage_rarely() -> None:
    """Scansions hold no cycles, and searching them for some would take a third of the time."""
    gc.set_threshold(5_000_000)
    atexit.register(gc.freeze)  # Python searches once more as it exits


def on_every_core(work: Callable[[Task], Result], tasks: Iterable[Task]) -> Iterator[Result]:
    """As `map`. This process takes a task whenever its helpers have enough.

    The helpers import the program's main module again, so this is for commands, not for the library.
    """
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    helpers = min(cores or 1, _MOST_PROCESSES) - 1
    if not helpers:
        yield from map(work, tasks)
        return
    pool = ProcessPoolExecutor(helpers, get_context("spawn"), _start_helper)
    waiting: deque[tuple[Task, Future[Result]]] = deque()
    try:
        for task in tasks:
            if sum(not future.done() for _, future in waiting) < _QUEUED * helpers:
                waiting.append((task, pool.submit(work, task)))
            else:
                waiting.append((task, _done(work(task))))
            while waiting and (
                waiting[0][1].done() or len(waiting) > _FURTHEST + _QUEUED * helpers
            ):
                yield waiting.popleft()[1].result()
        for at, (task, future) in reversed(list(enumerate(waiting))):
            if future.cancel():
                waiting[at] = task, _done(work(task))
        yield from (future.result() for _, future in waiting)
    finally:
        pool.shutdown(cancel_futures=True)


def _done(result: Result) -> Future[Result]:
    future: Future[Result] = Future()
    future.set_result(result)
    return future


def _start_helper() -> None:
    collect_garbage_rarely()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C reaches all, and the parent answers it
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """One that is killed cannot say so, and the helper would wait for tasks for ever."""
    if parent := parent_process():
        parent.join()
        os._exit(1)
