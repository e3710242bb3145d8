"""Running a benchmark of the window in a process of its own, off the screen."""

import json
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

_SCREEN = {"name": "desk", "x": 0, "y": 0, "width": 1920, "height": 1080, "logicalDpi": 96}


def in_a_new_process(module: str, function: str, *arguments: object) -> str:
    """What the function prints. It is given a fresh data folder, and then the arguments."""
    with TemporaryDirectory() as home:
        (Path(home) / "screen.json").write_text(json.dumps({"screens": [_SCREEN]}))
        folders = ("XDG_DATA_HOME", "XDG_CONFIG_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA")
        env = os.environ | dict.fromkeys(folders, home)
        env["QT_QPA_PLATFORM"] = "offscreen:configfile=screen.json"
        env["QT_LOGGING_RULES"] = "*.warning=false;*.info=false"
        env["PYTHONPATH"], env["PYTHONUTF8"] = str(Path(__file__).resolve().parent), "1"
        script = f"from {module} import {function}; {function}(*{(home, *arguments)!r})"
        command = [sys.executable, "-c", script]
        return subprocess.check_output(command, cwd=home, env=env, encoding="utf-8")


def peak_memory() -> str:
    if sys.platform == "win32":
        return "not measured"
    import resource

    unit = 1 if sys.platform == "darwin" else 1024
    return f"{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6:.0f} MB"
