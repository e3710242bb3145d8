"""Builds the self-contained application into dist/. Run `python packaging/build.py`.

It works in an environment of its own, so that only the product's libraries are bundled.
"""

import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
WORK = ROOT / "build" / "application"


def main() -> None:
    # setuptools would add whatever an earlier build left in build/lib.
    for folder in (WORK, ROOT / "build" / "lib"):
        shutil.rmtree(folder, ignore_errors=True)
    venv.create(WORK / "venv", with_pip=True)
    python = WORK / "venv" / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
    # PyInstaller needs Pillow to make each system's icon file.
    install = "-m", "pip", "install", "--quiet", ROOT, "pyinstaller>=6.10", "pillow"
    subprocess.run([python, *install], check=True)
    subprocess.run([python, ROOT / "packaging" / "bundle.py", WORK, ROOT / "dist"], check=True)


if __name__ == "__main__":
    main()
