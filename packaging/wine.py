"""Tries Poet Studio as a Windows program, on Linux. docs/installing.md lists what it needs.

    python packaging/wine.py test [OPTIONS FOR PYTEST]
    python packaging/wine.py build              an application and installer for Wine alone
    xvfb-run python packaging/wine.py drive     installs that, uses it, and uninstalls it

It keeps its files in ~/.cache/poetstudio-wine, or in the folder that POETSTUDIO_WINE names.
Its odd settings fill gaps of Wine 8, which Poet Studio itself must not work around.
"""

import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import drive

ROOT = Path(__file__).resolve().parents[1]
HOME = Path(os.environ.get("POETSTUDIO_WINE", "~/.cache/poetstudio-wine")).expanduser().resolve()
DISK = HOME / "prefix" / "drive_c"
INSTALLER = HOME / "dist" / "poet-studio-for-wine.exe"

_PYTHON = "3.12"
_QT = "PySide6-Essentials==6.8.3"  # 6.12 wants icuuc.dll, which Wine 8 lacks
_SETTINGS = {
    "WINEPREFIX": str(DISK.parent),
    "WINEDEBUG": "-all",
    # No offer to download Mono or Gecko, and no debugger's window. Microsoft's C and C++ libraries
    # must be the real ones, so that a program which does not bring them fails.
    "WINEDLLOVERRIDES": "mscoree,mshtml,winedbg.exe,winemenubuilder.exe=;ucrtbase=n,b;"
    "msvcp140,msvcp140_1,msvcp140_2,vcomp140,vcruntime140,vcruntime140_1=n",
    "KMP_AFFINITY": "disabled",  # PyTorch would ask how the processors are grouped
    "LC_ALL": "C.UTF-8",
}
# Libraries that are written in Rust get their random numbers from this.
_FORWARDER = "LIBRARY bcryptprimitives\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"
# Qt would ask for the desktop's colours, and abort.
_NO_THEME = "import PySide6.QtGui; PySide6.QtGui.QGuiApplication.setDesktopSettingsAware(False)\n"


def run(*command: str | Path) -> None:
    """Through pipes, as Python under Wine does not start with a file for a standard stream."""
    pipes = subprocess.PIPE, subprocess.PIPE, subprocess.STDOUT
    with subprocess.Popen(command, -1, None, *pipes, cwd=ROOT) as process:
        assert process.stdout
        while said := os.read(process.stdout.fileno(), 4096):
            os.write(sys.stdout.fileno(), said)
    if process.returncode:
        sys.exit(f"Failed: {' '.join(map(str, command))}")


def on_windows(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


def start_wine() -> None:
    os.environ.update(_SETTINGS)
    forwarder = DISK / "windows" / "system32" / "bcryptprimitives.dll"
    DISK.parent.mkdir(parents=True, exist_ok=True)
    # Wine's services start here, and stay for five minutes, so that they hold no pipe of ours open.
    for command in (["wineserver", "-p300"], ["wine", "winecfg", "-v", "win10"]):
        subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    if not forwarder.exists():
        (exports := HOME / "forwarder.def").write_text(_FORWARDER)
        run("x86_64-w64-mingw32-ld", "--shared", "--entry=0", "-o", forwarder, exports)


def python_with(name: str, extras: str, *others: str) -> Path:
    """A Windows Python, with Poet Studio as it is in this folder now."""
    if not (python := HOME / name / "python.exe").exists():
        place = "--platform=win-64", f"--prefix={python.parent}", "--channel=conda-forge"
        run("micromamba", "create", "--yes", "--quiet", *place, f"python={_PYTHON}")
        (python.parent / "DLLs" / "_wmi.pyd").unlink()  # it would crash Wine
    shutil.rmtree(ROOT / "build" / "lib", ignore_errors=True)  # setuptools would add what is left
    run(
        "uv", "pip", "install", "--quiet", f"--target={python.parent / 'Lib' / 'site-packages'}",
        f"--python-version={_PYTHON}", "--python-platform=x86_64-pc-windows-msvc",
        "--link-mode=copy", "--reinstall-package=poetstudio", f".{extras}", _QT, *others,
    )  # fmt: skip
    folders = python.parent, python.parent / "Library" / "bin"
    os.environ["WINEPATH"] = ";".join(map(on_windows, folders))
    return python


def test(*options: str) -> None:
    os.environ["WINEQT_QPA_PLATFORM"] = "offscreen"  # Wine hides Linux's own QT_ variables
    os.environ["PYTHONSAFEPATH"] = "1"  # or Python would import this folder, not the install
    python = python_with("testing", "[dev,train]")
    # Wine lacks this function, and shutil does without it where Python has none.
    (python.parent / "Lib/site-packages/wine.pth").write_text(
        "import _winapi; del _winapi.CopyFile2"
    )
    run("wine", python, "-m", "pytest", *options)


def build() -> None:
    python, work = python_with("building", "", "pyinstaller>=6.10", "pillow"), HOME / "application"
    shutil.rmtree(work, ignore_errors=True)
    work.mkdir()
    hook = python.parent / "Lib/site-packages/PyInstaller/hooks/rthooks/pyi_rth_pyside6.py"
    hook.write_text(hook.read_text("utf-8").removesuffix(_NO_THEME) + _NO_THEME, "utf-8")
    run("wine", python, *map(on_windows, (ROOT / "packaging" / "bundle.py", work, HOME / "dist")))
    pack(work)


def pack(work: Path) -> None:
    """With Linux's own NSIS."""
    folder = work / "frozen" / "Poet Studio"
    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    run(
        "makensis", "-V2", "-INPUTCHARSET", "UTF8",
        "-XTarget amd64-unicode",  # NSIS's usual 32 bits would need a second Wine
        "-XSetCompressor /FINAL zlib",  # which is quicker
        f"-DVERSION={version}", f"-DFOLDER={folder}", f"-DICON={work / 'poetstudio.ico'}",
        f"-DTARGET={INSTALLER}", ROOT / "packaging" / "installer.nsi",
    )  # fmt: skip


def install_and_drive() -> None:
    for data in DISK.glob("users/*/AppData/Local/poetstudio"):  # of an earlier try
        shutil.rmtree(data)
    run("wine", INSTALLER, "/S")
    (folder,) = DISK.glob("users/*/AppData/Local/Programs/Poet Studio")
    (shortcut,) = DISK.glob("users/*/AppData/Roaming/**/Start Menu/Programs/Poet Studio.lnk")
    library = Path(shutil.copy(HOME / "building" / "ucrtbase.dll", folder))  # Windows has its own
    data = folder.parents[1] / "poetstudio"
    window = "wine", "start", "/wait", "/unix", shortcut
    drive.main(window, ("wine", folder / "poetstudio.exe"), data)
    library.unlink()
    (poem := folder / "poem.txt").write_text(drive.FERDOWSI, encoding="utf-8")
    run("wine", folder / "Uninstall Poet Studio.exe", "/S")
    drive.wait_for("the uninstaller takes the shortcut away", lambda: not shortcut.exists())
    assert list(folder.iterdir()) == [poem]
    assert (data / "poetstudio.db").exists()
    print("it leaves the corpus, and a poem that was saved beside the program")
    shutil.rmtree(folder)


if __name__ == "__main__":
    steps = {"test": test, "build": build, "drive": install_and_drive}
    if not (step := steps.get("".join(sys.argv[1:2]))):
        sys.exit(__doc__)
    start_wine()
    step(*sys.argv[2:])
