"""Long work on every core, with its results in order."""

import atexit
import gc
import os
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from itertools import islice
from multiprocessing import get_context, parent_process
from threading import Thread
from typing import TypeVar

Task = TypeVar("Task")
Result = TypeVar("Result")

_MOST_PROCESSES = 8
_QUEUED = 6  # tasks for each helper, so that it is busy while this process is
_FURTHEST = 20  # results for each helper that may wait for an earlier one


def collect_garbage_rarely() -> None:
    """Scansions hold no cycles, and searching them for some would take a third of the time."""
    gc.set_threshold(5_000_000)
    atexit.register(gc.freeze)  # Python searches once more as it exits


def on_every_core(
    work: Callable[[Task], Result], tasks: Iterable[Task], alone: int = 0
) -> Iterator[Result]:
    """As `map`. This process does the first `alone`, and then what its helpers have no time for.

    A helper imports the program's main module again, so only a command may call this.
    """
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    helpers, tasks = min(cores or 1, _MOST_PROCESSES) - 1, iter(tasks)
    done = 0
    for task in islice(tasks, alone if helpers else None):
        yield work(task)
        done += 1
    if helpers and done == alone:
        pool = ProcessPoolExecutor(helpers, get_context("spawn"), _start_helper)
        try:
            yield from _shared(work, tasks, pool, helpers)
        finally:
            pool.shutdown(cancel_futures=True)


def _shared(
    work: Callable[[Task], Result], tasks: Iterator[Task], pool: ProcessPoolExecutor, helpers: int
) -> Iterator[Result]:
    for _ in range(helpers):
        pool.submit(callable, work)  # so that they import it while the first task is made
    waiting: deque[tuple[Task, Future[Result]]] = deque()
    for task in tasks:
        is_busy = sum(not future.done() for _, future in waiting) >= _QUEUED * helpers
        waiting.append((task, _done(work(task)) if is_busy else pool.submit(work, task)))
        while waiting and (waiting[0][1].done() or len(waiting) > _FURTHEST * helpers):
            yield waiting.popleft()[1].result()
    # Those that no helper has begun are taken back, from the last.
    last = [_done(work(task)) if own.cancel() else own for task, own in reversed(waiting)]
    yield from (future.result() for future in reversed(last))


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
