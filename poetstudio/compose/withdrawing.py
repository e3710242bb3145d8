"""Ending a search whose answer is no longer wanted, so that it does not hold up typing."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar

_wanted: ContextVar[Callable[[], bool]] = ContextVar("wanted", default=lambda: True)


class _WithdrawnError(Exception):
    pass


@contextmanager
def only_while(wanted: Callable[[], bool]) -> Iterator[None]:
    """The block ends quietly at the first `stop_if_withdrawn` on this thread that finds it so."""
    token = _wanted.set(wanted)
    try:
        with suppress(_WithdrawnError):
            yield
    finally:
        _wanted.reset(token)


def stop_if_withdrawn() -> None:
    if not _wanted.get()():
        raise _WithdrawnError
