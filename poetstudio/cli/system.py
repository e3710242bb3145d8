"""Makes a command behave alike on every system: its streams, its patterns, and being stopped."""

import _thread
import errno
import glob
import io
import os
import signal
import sys
from pathlib import Path
from threading import Thread
from typing import Any

import click

_BELOW_NORMAL_PRIORITY = 0x4000


class _Pipe(io.FileIO):
    """Windows calls a write to a closed pipe an invalid argument."""

    def write(self, data: Any) -> int:
        try:
            return super().write(data)
        except OSError as error:
            if error.errno == errno.EINVAL:
                raise BrokenPipeError(errno.EPIPE, os.strerror(errno.EPIPE)) from error
            raise


def prepare_streams() -> None:
    is_own = sys.stdout is sys.__stdout__ is not None
    if sys.platform == "win32" and is_own and not sys.stdout.isatty():
        pipe = _Pipe(sys.stdout.fileno(), "w", closefd=False)
        sys.stdout = io.TextIOWrapper(io.BufferedWriter(pipe), "utf-8")
    # Redirected output would otherwise take the system's code page, which may lack the script.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def matching_paths(
    context: click.Context, argument: click.Parameter, given: tuple[str, ...]
) -> tuple[Path, ...]:
    """A callback for an argument of files and folders. Windows' shells leave *.txt as it is."""
    kind = click.Path(exists=True, allow_dash=True, path_type=Path)
    names: list[str] = []
    for name in given:
        found = [] if Path(name).exists() else glob.glob(name, recursive=True)  # noqa: PTH207
        names += sorted(found) or [name]
    return tuple(kind.convert(name, argument, context) for name in names)


def give_way(niceness: int) -> None:
    """Lets other programs have the processor first."""
    if sys.platform == "win32":
        import ctypes

        this_process = ctypes.c_void_p(-1)
        ctypes.windll.kernel32.SetPriorityClass(this_process, _BELOW_NORMAL_PRIORITY)
    else:
        os.nice(niceness)


def stop_when_told() -> None:
    """Takes any input as SIGTERM, which the window has no way to send on Windows."""
    # Windows would hold up whatever else touches standard input while the thread waits on it.
    orders = os.dup(0)
    with Path(os.devnull).open() as nothing:
        os.dup2(nothing.fileno(), 0)

    def listen() -> None:
        if os.read(orders, 1):
            _thread.interrupt_main(signal.SIGTERM)

    Thread(target=listen, daemon=True).start()
