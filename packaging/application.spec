# PyInstaller's recipe, the same on every system. packaging/build.py runs it.
import sys
from importlib.metadata import version
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

from poetstudio.rules import write_checksums

icon = str(Path(workpath).parents[1] / "poetstudio.png")
# Commands import what they need only when they run, so nothing is left to be found by analysis.
own = collect_submodules("poetstudio", lambda name: not name.startswith("poetstudio.trainers."))
with_data = ("poetstudio", "unicode_rbnf", "arabic_reshaper", "docx", "odfdo")
analysis = Analysis(
    ["launch.py"],
    hiddenimports=own,
    datas=[
        *copy_metadata("poetstudio"),
        *copy_metadata("odfdo"),  # which reads its own version as it is imported
        *(file for name in with_data for file in collect_data_files(name)),
        (str(write_checksums(Path(workpath))), "poetstudio/resources"),
    ],
    excludes=["tkinter", "torch", "matplotlib", "PIL", "PySide6.QtQml", "PySide6.QtQuick"],
    # numba keeps what it compiles by its source file, and python-docx finds its templates by one.
    module_collection_mode={"poetstudio.prosody": "py", "poetstudio.compose": "py", "docx": "pyz+py"},
)
archive = PYZ(analysis.pure)
executables = [
    EXE(archive, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=icon)
    for name, console in (("Poet Studio", False), ("poetstudio", True))
]
folder = COLLECT(*executables, analysis.binaries, analysis.datas, name="Poet Studio")
if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Poet Studio.app",
        icon=icon,
        version=version("poetstudio"),
        # Else the command's executable would make it a program with no Dock icon.
        info_plist={"CFBundleExecutable": "Poet Studio", "LSBackgroundOnly": False},
    )
