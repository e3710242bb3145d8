"""Running one of Poet Studio's own commands as a process."""

import sys
from pathlib import Path

from PySide6.QtCore import QProcess


def start_command(process: QProcess, *arguments: str) -> None:
    if getattr(sys, "frozen", False):  # the window's own executable may have no standard output
        process.start(str(Path(sys.executable).with_stem("poetstudio")), arguments)
    else:
        # -P: a poetstudio.py in the current folder is not ours.
        process.start(sys.executable, ["-P", "-m", "poetstudio", *arguments])


def cause_of_failure(process: QProcess) -> str:
    """What the command said as it stopped. Empty if it crashed, or was killed."""
    errors = bytes(process.readAllStandardError().data()).decode(errors="replace")
    _, explained, cause = errors.rpartition("Error: ")
    return cause.strip() if explained else ""
