"""Bringing poems in and sending them out: the dialogs, and then the command that does it.

A dialog asks before it names a file that is already there, and the yes is passed on as `--force`.
"""

from collections.abc import Sequence
from dataclasses import asdict
from datetime import date
from pathlib import Path

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QFileDialog, QWidget

from poetstudio.corpus.exporting import printed
from poetstudio.corpus.scanning.analysis import Analysis
from poetstudio.corpus.search import Query
from poetstudio.documents.suffixes import FORMATS, PACKED
from poetstudio.documents.typesetting import Style
from poetstudio.gui.common.context import AppContext
from poetstudio.gui.common.widgets import ask_where
from poetstudio.gui.common.worker import Worker
from poetstudio.gui.corpus.commands import Commands
from poetstudio.gui.corpus.dialogs import DownloadDialog, ImportDialog, StyleDialog
from poetstudio.gui.printing.dialog import PrintDialog, Subject
from poetstudio.translation import tr

_PAGES = ["PDF (*.pdf)", "Word (*.docx)"]
_DATA = ["TEI P5 (*.xml)", "JSON lines (*.jsonl)", "CSV (*.csv)", "Text (*.txt)", "Ganjoor (*.gdb)"]


class Transfers(QObject):
    def __init__(self, window: QWidget, worker: Worker, commands: Commands) -> None:
        super().__init__(window)
        self._window, self._worker, self._commands = window, worker, commands

    def import_files(self) -> None:
        endings = " ".join(f"*{ending}" for ending in (*FORMATS, *PACKED))
        kinds = f"{tr('Verse')} ({endings});;{tr('All files')} (*)"
        self._choose(QFileDialog.FileMode.ExistingFiles, kinds)

    def import_folder(self) -> None:
        self._choose(QFileDialog.FileMode.Directory, "")

    def offer(self, paths: Sequence[Path]) -> None:
        dialog = ImportDialog(self._window, self._worker, paths)
        dialog.confirmed.connect(lambda given: self._commands.run("import", "--no-scan", *given))
        dialog.open()

    def get_poets(self) -> None:
        dialog = DownloadDialog(self._window, self._worker)
        dialog.confirmed.connect(lambda given: self._commands.run("download", "--no-scan", *given))
        dialog.open()

    def back_up(self) -> None:
        ask_where(
            self._window,
            tr("Back up the corpus and the drafts"),
            f"poetstudio-{date.today()}",
            ["Poet Studio (*.db)"],
            lambda path: self._commands.run("backup", "--force", "--", str(path)),
        )

    def export(self, query: Query) -> None:
        def run(path: Path, style: Style, title: str = "") -> None:
            names = ("vowels", "script", "paper", "layout", "apparatus")
            options = [f"--{name}={getattr(style, name)}" for name in names]
            options += ["--marks"] * style.marks + [f"--size={style.size}"] * bool(style.size)
            options += [f"--title={title}"] * bool(title)
            self._commands.run(
                "export", "--force", *options, *filter_options(query), "--", str(path)
            )

        def take(path: Path) -> None:
            if path.suffix.lower() in (".pdf", ".docx"):
                dialog = StyleDialog(self._window)
                dialog.confirmed.connect(lambda style, title: run(path, style, title))
                dialog.open()
            else:
                run(path, Style())

        kinds = _PAGES + _DATA if query.poems else _DATA + _PAGES
        ask_where(self._window, tr("Export"), "poem" if query.poems else "poems", kinds, take)

    def print(self, context: AppContext, analysis: Analysis) -> None:
        subject = Subject("", lambda tools, style: [printed(tools.db, analysis, style)])
        PrintDialog(context, self._window, [subject], signed=False).open()

    def _choose(self, mode: QFileDialog.FileMode, kinds: str) -> None:
        dialog = QFileDialog(self._window, tr("Import"), "", kinds)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setFileMode(mode)
        dialog.filesSelected.connect(lambda names: self.offer(list(map(Path, names))))
        dialog.open()


def filter_options(query: Query) -> list[str]:
    """The query as options of the command line."""
    plain = asdict(Query())
    given = {name: value for name, value in asdict(query).items() if value != plain[name]}
    poems = [f"--poem={poem}" for poem in given.pop("poems", ())]
    parts = [f"--part={part}" for part in given.pop("parts", ())]
    return [*poems, *parts, *(f"--{name}={value}" for name, value in given.items())]
