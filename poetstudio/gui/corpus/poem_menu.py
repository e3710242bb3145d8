"""The Poem menu: copying, studying, saving and printing the poem in view."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QMenu

from poetstudio.corpus.scanning.analysis import Analysis
from poetstudio.corpus.search import Query
from poetstudio.documents.edition import edited_lines
from poetstudio.documents.poem import Poem
from poetstudio.documents.witnesses.texts import as_edited
from poetstudio.gui.common.context import AppContext
from poetstudio.gui.common.widgets import add_action
from poetstudio.gui.corpus.poem_panel import PoemPanel
from poetstudio.gui.corpus.research import Research
from poetstudio.gui.corpus.transfers import Transfers
from poetstudio.translation import tr


class PoemMenu(QObject):
    text_opened = Signal(str, str)  # a poem's text and name, for the editor
    study_wanted = Signal()

    def __init__(
        self, context: AppContext, panel: PoemPanel, research: Research, transfers: Transfers
    ) -> None:
        super().__init__(panel)
        self._context, self._panel = context, panel
        self._research, self._transfers = research, transfers

    def fill(self, menu: QMenu) -> None:
        def add(text: str, act: Callable[[Analysis], None], key: str = "") -> None:
            add_action(menu, text, partial(self._on_poem, act), key)

        add(tr("Open a Copy in the &Editor"), self._edit)
        add_action(menu, tr("&Copy the Couplet"), partial(self._panel.copy, False), "Ctrl+C")
        add_action(
            menu, tr("Copy the &Whole Poem"), partial(self._panel.copy, True), "Ctrl+Shift+C"
        )
        answers = partial(self._study, self._research.show_answers)
        add(tr("Poems in This &Meter and Rhyme"), answers, "Ctrl+Shift+K")
        add(tr("Ec&hoes"), partial(self._study, self._research.show_echoes), "Ctrl+Shift+E")
        menu.addSeparator()
        add(tr("&Save As…"), self._save, "Ctrl+S")
        add_action(menu, tr("&Print…"), self.print, "Ctrl+P")

    def print(self) -> None:
        self._on_poem(partial(self._transfers.print, self._context))

    def _on_poem(self, act: Callable[[Analysis], None]) -> None:
        if analysis := self._panel.analysis:
            act(analysis)

    def _study(self, show: Callable[[Poem], None], analysis: Analysis) -> None:
        self.study_wanted.emit()
        show(analysis.poem)

    def _edit(self, analysis: Analysis) -> None:
        self.text_opened.emit("\n".join(edited_lines(as_edited(analysis.poem))), analysis.poem.name)

    def _save(self, analysis: Analysis) -> None:
        self._transfers.export(Query(poems=(analysis.poem.id,)))
