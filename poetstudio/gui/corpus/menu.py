"""The editor's Corpus menu."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QMenu, QWidget

from poetstudio.gui.common.context import AppContext
from poetstudio.gui.common.widgets import add_action
from poetstudio.gui.corpus.restoring import RestoreDialog
from poetstudio.gui.editor.editor import Editor
from poetstudio.translation import tr

if TYPE_CHECKING:
    from poetstudio.gui.corpus.corpus_window import CorpusWindow


class CorpusMenu(QObject):
    text_opened = Signal(str, str)  # a poem's text and name, for the editor
    backup_chosen = Signal(Path)

    def __init__(self, context: AppContext, editor: Editor, parent: QWidget) -> None:
        super().__init__(parent)
        self._context, self._editor, self._parent = context, editor, parent
        self._window: CorpusWindow | None = None
        self.menu = menu = QMenu(tr("&Corpus"), parent)
        add_action(menu, tr("&Browse and Search"), self.window, "Ctrl+K")
        add_action(menu, tr("Poems in This &Meter and Rhyme"), self._find_alike, "Ctrl+Shift+K")
        add_action(menu, tr("&Review Queue"), lambda: self.window().show_review())
        menu.addSeparator()
        add_action(menu, tr("&Import Files…"), lambda: self.window().transfers.import_files())
        add_action(menu, tr("Import a &Folder…"), lambda: self.window().transfers.import_folder())
        add_action(
            menu, tr("&Get Poets from Ganjoor…"), lambda: self.window().transfers.get_poets()
        )
        menu.addSeparator()
        add_action(menu, tr("Back &Up…"), lambda: self.window().transfers.back_up())
        add_action(menu, tr("Res&tore…"), self.offer_restore)
        context.closing.connect(self._shut)

    @property
    def busy(self) -> bool:
        return bool(self._window and self._window.jobs.busy)

    def window(self) -> "CorpusWindow":
        """The corpus's window, brought to the front."""
        if self._window is None:
            from poetstudio.gui.corpus.corpus_window import CorpusWindow

            self._window = CorpusWindow(self._context, self._parent)
            self._window.text_opened.connect(self.text_opened)
            self._window.restore_wanted.connect(self.offer_restore)
        self._window.show()
        self._window.raise_()
        self._window.activateWindow()
        return self._window

    def offer_restore(self, cause: str = "") -> None:
        parent = self._window if self._window and self._window.isActiveWindow() else self._parent
        dialog = RestoreDialog(parent, self._context.db_path, cause)
        dialog.chosen.connect(self.backup_chosen)
        dialog.open()

    def _shut(self) -> None:
        if self._window:
            self._window.shut()
            self._window = None

    def _find_alike(self) -> None:
        from poetstudio.corpus.search import Query, like_poem

        poem = self._editor.scanned_poem()
        if poem is None or poem.meter is None:
            self._context.say(tr("The poem at the caret has no meter yet."))
        else:
            self.window().show_query(like_poem(poem, Query()))
