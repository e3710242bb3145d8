"""Freezes the installed Poet Studio, adds the licences, and packs it. build.py runs this."""

import os
import platform
import shutil
import subprocess
import sys
import sysconfig
from importlib.metadata import distributions, version
from pathlib import Path

import PyInstaller.__main__
from PIL import Image
from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader

from poetstudio import resources

HERE = Path(__file__).resolve().parent
ICON = resources.FOLDER / "icons" / "poetstudio.svg"
_BUILD_TOOLS = {"altgraph", "pillow", "pip", "poetstudio", "pyinstaller-hooks-contrib"}
_LICENCE_FILES = ("licen", "copying", "notice", "thirdpartynotices")

_DESKTOP_ENTRY = """\
[Desktop Entry]
Type=Application
Name=Poet Studio
Comment=Vowels and scans Persian and Urdu verse as you type
Comment[fa]=حرکت‌گذاری و تقطیع شعر فارسی و اردو، هنگام نوشتن
Comment[ur]=لکھتے لکھتے فارسی اور اردو کلام کی تقطیع
Exec=poetstudio
Icon=poetstudio
Categories=Office;TextEditor;
StartupWMClass=Poet Studio
"""
_CONTROL = """\
Package: poetstudio
Version: {version}
Architecture: {architecture}
Maintainer: Poet Studio
Section: editors
Priority: optional
Depends: libc6 (>= {libc}), libgl1, libegl1, libxcb1
Description: editor that vowels and scans Persian and Urdu verse
"""


def freeze(work: Path) -> None:
    drawing = QImageReader(str(ICON))
    drawing.setScaledSize(QSize(512, 512))
    drawing.read().save(str(work / "poetstudio.png"))
    places = f"--workpath={work / 'freezing'}", f"--distpath={work / 'frozen'}"
    PyInstaller.__main__.run([str(HERE / "application.spec"), *places, "--log-level=WARN", "-y"])


def add_licences(folder: Path) -> None:
    licences = folder / "licences"
    licences.mkdir()
    for name in ("LICENSE", "NOTICE.md"):
        shutil.copy(HERE.parent / name, folder)
    shutil.copy(HERE / "LGPL-3.txt", licences)  # Qt's wheels have no copy of it
    for home in (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)):
        for text in home.glob("LICENSE*.txt"):
            shutil.copy(text, licences / "Python.txt")
    rows = [f"Python {platform.python_version()}\tPSF-2.0\thttps://www.python.org"]
    for library in sorted(distributions(), key=lambda each: each.name.lower()):
        if library.name.lower().replace("_", "-") in _BUILD_TOOLS:
            continue
        about = library.metadata
        terms = [
            *about.get_all("License-Expression", []),
            *(c.split(" :: ")[-1] for c in about.get_all("Classifier", []) if "License ::" in c),
            *(text.partition("\n")[0] for text in about.get_all("License", [])),
        ]
        links = [*about.get_all("Home-page", []), *about.get_all("Project-URL", [])]
        link = links[0].split(", ")[-1] if links else ""
        rows.append(f"{library.name} {library.version}\t{next(iter(terms), '')}\t{link}")
        for file in library.files or ():
            if file.name.lower().startswith(_LICENCE_FILES) and file.suffix not in (".py", ".pyc"):
                (copy := licences / library.name / file).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(str(file.locate()), copy)
    (licences / "libraries.txt").write_text("\n".join(rows) + "\n", encoding="utf-8")


def add_debian_copyrights(folder: Path) -> None:
    """Of the system's libraries that were bundled."""
    names = [f"*/{path.name}" for path in (folder / "_internal").glob("lib*.so*")]
    owners = subprocess.run(["dpkg", "--search", *names], capture_output=True, text=True).stdout
    (system := folder / "licences" / "system").mkdir()
    for package in {line.partition(":")[0] for line in owners.splitlines()}:
        if (text := Path("/usr/share/doc", package, "copyright")).exists():
            shutil.copy(text, system / f"{package}.txt")


def pack_deb(folder: Path, tree: Path, target: Path) -> None:
    """A package that installs with a double click, and puts the program in the menu."""
    shutil.copytree(folder, tree / "opt" / "poetstudio", symlinks=True)
    architecture = subprocess.check_output(["dpkg", "--print-architecture"], text=True).strip()
    for name, text in {
        "DEBIAN/control": _CONTROL.format(
            version=version("poetstudio"), architecture=architecture, libc=platform.libc_ver()[1]
        ),
        "usr/share/applications/poetstudio.desktop": _DESKTOP_ENTRY,
        "usr/share/icons/hicolor/scalable/apps/poetstudio.svg": ICON.read_text(encoding="utf-8"),
    }.items():
        (tree / name).parent.mkdir(parents=True)
        (tree / name).write_text(text, encoding="utf-8")
    (tree / "usr" / "bin").mkdir()
    (tree / "usr" / "bin" / "poetstudio").symlink_to("/opt/poetstudio/poetstudio")
    subprocess.run(["dpkg-deb", "--root-owner-group", "-Zgzip", "-b", tree, target], check=True)


def pack_installer(folder: Path, icon: Path, target: Path) -> None:
    """With NSIS, whose own installer does not put it on the path."""
    usual = Path(os.environ["PROGRAMFILES(X86)"], "NSIS")
    if not (makensis := shutil.which("makensis") or shutil.which("makensis", path=usual)):
        print("NSIS is not installed, so Windows' Python makes no installer.", file=sys.stderr)
        return
    names = {"VERSION": version("poetstudio"), "FOLDER": folder, "ICON": icon, "TARGET": target}
    options = "-V2", "-INPUTCHARSET", "UTF8", *(f"-D{name}={each}" for name, each in names.items())
    subprocess.run([makensis, *options, HERE / "installer.nsi"], check=True)


def pack_dmg(application: Path, image: Path, target: Path) -> None:
    """The notices go beside the bundle, whose signature they would break."""
    image.mkdir()
    shutil.move(application, image)
    add_licences(image)
    (image / "Applications").symlink_to("/Applications")  # to drag it onto
    options = "-ov", "-volname", "Poet Studio", "-srcfolder", str(image)
    subprocess.run(["hdiutil", "create", *options, target], check=True)


def main(work: Path, dist: Path) -> None:
    freeze(work)
    dist.mkdir(exist_ok=True)
    name = dist / f"poet-studio-{version('poetstudio')}-{platform.system()}-{platform.machine()}"
    folder = work / "frozen" / "Poet Studio"
    if sys.platform == "darwin":
        pack_dmg(folder.with_suffix(".app"), work / "image", Path(f"{name}.dmg"))
        return
    add_licences(folder)
    if sys.platform == "win32":
        Image.open(work / "poetstudio.png").save(icon := work / "poetstudio.ico")
        pack_installer(folder, icon, Path(f"{name}-setup.exe"))
    elif shutil.which("dpkg-deb"):
        add_debian_copyrights(folder)
        pack_deb(folder, work / "deb", Path(f"{name}.deb"))
    shape = "zip" if sys.platform == "win32" else "gztar"
    shutil.make_archive(str(name), shape, folder.parent, folder.name)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
