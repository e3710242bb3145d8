"""The Edition menu: witnesses, their collation, and their readings side by side."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QFileDialog, QMenu, QWidget

from poetstudio.corpus.search import Query
from poetstudio.corpus.witnesses.register import Registered, registered
from poetstudio.documents.poem import BOOK_SEPARATOR, AnnotationKind, Witness
from poetstudio.gui.common.terms import shortened
from poetstudio.gui.common.widgets import add_action, ask_where
from poetstudio.gui.common.worker import Worker
from poetstudio.gui.corpus.commands import Commands
from poetstudio.gui.corpus.poem_panel import PoemPanel
from poetstudio.gui.corpus.transfers import filter_options
from poetstudio.gui.corpus.witness_dialogs import CollateDialog, RegisterDialog
from poetstudio.gui.corpus.witness_window import WitnessWindow
from poetstudio.translation import tr

_FORMATS = ["Text (*.txt)", "JSON lines (*.jsonl)", "Word (*.docx)", "PDF (*.pdf)"]


class EditionMenu(QObject):
    """`selection` gives the poems that the filters choose."""

    def __init__(
        self,
        side_by_side: WitnessWindow,
        worker: Worker,
        jobs: Commands,
        panel: PoemPanel,
        selection: Callable[[], Query],
    ) -> None:
        super().__init__(panel)
        self.side_by_side, self._worker, self._jobs = side_by_side, worker, jobs
        self._panel, self._selection = panel, selection
        side_by_side.collation_wanted.connect(self._choose_file)

    def fill(self, menu: QMenu) -> None:
        add_action(menu, tr("Co&llate a Witness…"), self._choose_file, "Ctrl+Shift+O")
        add_action(menu, tr("&Witnesses Side by Side"), self.show_witnesses, "Ctrl+Shift+W")
        add_action(menu, tr("&Register of Witnesses…"), self._show_register)
        menu.addSeparator()
        kinds: dict[AnnotationKind, str] = {
            "supplied": tr("Mark as &Supplied…"),
            "unclear": tr("Mark as &Unclear…"),
            "page": tr("&Page Break…"),
        }
        for kind, text in kinds.items():
            add_action(menu, text, partial(self._panel.ask, kind, text))

    def show_witnesses(self) -> None:
        self.side_by_side.show()
        self.side_by_side.raise_()
        self.side_by_side.activateWindow()

    @property
    def _window(self) -> QWidget:
        return self.side_by_side if self.side_by_side.isActiveWindow() else self._panel.window()

    def _choose_file(self) -> None:
        parent = self._window
        dialog = QFileDialog(parent, tr("Collate a witness"))
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        dialog.fileSelected.connect(lambda name: self._offer(parent, Path(name)))
        dialog.open()

    def _offer(self, parent: QWidget, path: Path) -> None:
        def ask(known: list[Registered]) -> None:
            dialog = CollateDialog(parent, path, known, self._scopes())
            dialog.confirmed.connect(collate)
            dialog.open()

        def collate(witness: Witness, query: Query) -> None:
            self._jobs.run(
                "collate", f"--witness={witness.siglum}", f"--description={witness.description}",
                f"--date={witness.date}", f"--author={self._panel.author}", *filter_options(query),
                "--", str(path),
            )  # fmt: skip

        self._worker.ask("", lambda tools: registered(tools.db), ask)

    def _scopes(self) -> dict[str, Query]:
        """A book comes first: a file that has only one of its poems is collated with that one."""
        scopes = {}
        if analysis := self._panel.analysis:
            poem = analysis.poem
            part = poem.poet + BOOK_SEPARATOR + poem.book
            book = shortened(part.removeprefix(BOOK_SEPARATOR), 50)
            scopes[tr("The book «{}»", book)] = Query(parts=(part,))
            scopes[tr("Only the poem «{}»", shortened(poem.name, 50))] = Query(poems=(poem.id,))
        return scopes | {tr("All poems that the filters choose"): self._selection()}

    def _show_register(self) -> None:
        dialog = RegisterDialog(self._window, self._worker)
        dialog.changed.connect(self._panel.reopen)
        dialog.export_wanted.connect(self._export)
        dialog.open()

    def _export(self, siglum: str) -> None:
        def run(path: Path) -> None:
            options = [f"--witness={siglum}", *filter_options(self._selection())]
            self._jobs.run("export", "--force", *options, "--", str(path))

        ask_where(self._window, tr("Export"), "witness", _FORMATS, run)
