"""Set Poet Studio up in .venv, beside this file, and run it.

    python start.py                  open the window
    python start.py scan poem.txt    run any `poetstudio` command
    python start.py test             run ruff, mypy and the tests
    python start.py lint             run only ruff and mypy

Only the first run, and the first after the dependencies change, needs the network.
"""

import hashlib
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")


def run(*arguments: str, folder: "Path | None" = ROOT) -> None:
    """Run a module of the environment, and stop if it fails."""
    if status := subprocess.call([PYTHON, "-m", *arguments], cwd=folder):
        sys.exit(status)


def install(extras: str) -> None:
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest()
    stamp = VENV / f"installed{extras}"
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print("Setting up Poet Studio. This takes a few minutes, once.", file=sys.stderr)
    if not PYTHON.exists():
        venv.create(VENV, with_pip=True)
    run("pip", "install", "--quiet", "--editable", f".{extras}")
    stamp.write_text(wanted)


def lint() -> None:
    run("ruff", "check")
    run("ruff", "format", "--check")
    # mypy cannot see that three folders are installed inside the package, so it reads a copy.
    package = ROOT / "build" / "typed" / "poetstudio"
    shutil.rmtree(package, ignore_errors=True)
    for folder in ("poetstudio", "models", "resources", "trainers"):
        inside = package if folder == "poetstudio" else package / folder
        shutil.copytree(ROOT / folder, inside, ignore=shutil.ignore_patterns("*.onnx", "*.ttf"))
    scripts = [ROOT / "start.py", *(ROOT / "packaging").rglob("*.py")]
    config = f"--config-file={ROOT / 'pyproject.toml'}"
    run("mypy", config, "poetstudio", *map(str, scripts), folder=package.parent)


def main(arguments: list[str]) -> None:
    if not (3, 11) <= sys.version_info[:2] <= (3, 13):
        sys.exit("Poet Studio needs Python 3.11, 3.12 or 3.13.")
    if arguments in (["test"], ["lint"]):
        install("[dev,train]")
        lint()
        if arguments == ["test"]:
            run("pytest", "-q", "--numprocesses=2", "--dist=loadfile")
    else:
        install("[train]" if arguments[:1] in (["train"], ["benchmark"]) else "")
        run("poetstudio", *arguments, folder=None)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
