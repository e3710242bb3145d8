"""Bringing poems in and sending them out: the dialogs, and then the command that does it.

A dialog asks before it names a file that is already there, and the yes is passed on as `--force`.
"""

from collections.abc import Callable, Sequence
from dataclasses import asdict
from datetime import date
from functools import partial
from io import BytesIO
from pathlib import Path

from PySide6.QtCore import QObject, Qt
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QFileDialog, QWidget

from poetstudio.corpus.backups.overwriting import exporting_to
from poetstudio.corpus.scanning.analysis import Analysis
from poetstudio.corpus.search import Query
from poetstudio.documents.suffixes import FORMATS, PACKED
from poetstudio.documents.typesetting import Style, typeset
from poetstudio.errors import InputError
from poetstudio.gui.common.widgets import ask_where, complain
from poetstudio.gui.common.worker import Tools, Worker
from poetstudio.gui.corpus.commands import Commands
from poetstudio.gui.corpus.dialogs import DownloadDialog, ImportDialog, StyleDialog
from poetstudio.gui.corpus.printing import print_sheets, write_pdf
from poetstudio.translation import tr

_PAGES = ["PDF (*.pdf)", "Word (*.docx)"]
_DATA = ["TEI P5 (*.xml)", "JSON lines (*.jsonl)", "CSV (*.csv)", "Text (*.txt)", "Ganjoor (*.gdb)"]


class Transfers(QObject):
    def __init__(self, window: QWidget, worker: Worker, commands: Commands) -> None:
        super().__init__(window)
        self._window, self._worker, self._commands = window, worker, commands
        self._style = Style()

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
        def run(path: Path, style: Style) -> None:
            options = [f"--vowels={style.vowels}", f"--script={style.script}"]
            if style.marks:
                options.append("--marks")
            self._commands.run("export", "--force", *options, *_filters(query), "--", str(path))

        def take(path: Path) -> None:
            if path.suffix.lower() in (".pdf", ".docx"):
                self._ask_style(tr("Save"), lambda style: run(path, style))
            else:
                run(path, Style())

        kinds = _PAGES + _DATA if query.poems else _DATA + _PAGES
        ask_where(self._window, tr("Export"), "poem" if query.poems else "poems", kinds, take)

    def print(self, analysis: Analysis) -> None:
        def send(printer: QPrinter, style: Style) -> None:
            sheets = [typeset(analysis.poem, analysis.lines, style)]
            if name := printer.outputFileName():
                write_pdf(sheets, pdf := BytesIO(), printer.pageLayout())
                self._worker.ask("", partial(_save, pdf.getvalue(), Path(name)), lambda _: None)
                return
            try:
                print_sheets(sheets, printer)
            except InputError as error:
                complain(self._window, str(error))

        def choose_printer(style: Style) -> None:
            printer = QPrinter(QPrinter.PrinterMode.HighResolution)
            dialog = QPrintDialog(printer, self._window)
            if dialog.exec():
                send(printer, style)
            dialog.deleteLater()

        self._ask_style(tr("Print"), choose_printer)

    def _ask_style(self, verb: str, take: Callable[[Style], None]) -> None:
        def remember(style: Style) -> None:
            self._style = style
            take(style)

        dialog = StyleDialog(self._window, verb, self._style)
        dialog.confirmed.connect(remember)
        dialog.open()

    def _choose(self, mode: QFileDialog.FileMode, kinds: str) -> None:
        dialog = QFileDialog(self._window, tr("Import"), "", kinds)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setFileMode(mode)
        dialog.filesSelected.connect(lambda names: self.offer(list(map(Path, names))))
        dialog.open()


def _save(data: bytes, path: Path, tools: Tools) -> None:
    with exporting_to(path, tools.db, force=True) as stream:
        stream.write(data)


def _filters(query: Query) -> list[str]:
    """The query as options of the command line."""
    plain = asdict(Query())
    given = {name: value for name, value in asdict(query).items() if value != plain[name]}
    poems = [f"--poem={poem}" for poem in given.pop("poems", ())]
    return [*poems, *(f"--{name}={value}" for name, value in given.items())]
