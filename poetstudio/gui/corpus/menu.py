"""The editor's Corpus menu."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMenu

from poetstudio.corpus.database import explained, open_database
from poetstudio.corpus.store import remembered_words
from poetstudio.errors import InputError
from poetstudio.gui.corpus.restoring import RestoreDialog
from poetstudio.gui.widgets import add_action, complain
from poetstudio.translation import tr

if TYPE_CHECKING:
    from poetstudio.gui.corpus.window import CorpusWindow
    from poetstudio.gui.window import MainWindow


class CorpusMenu(QObject):
    def __init__(self, editor: "MainWindow") -> None:
        super().__init__(editor)
        self._editor = editor
        self._window: CorpusWindow | None = None
        menu = QMenu(tr("&Corpus"), editor)
        editor.menuBar().insertMenu(editor.menus.help.menuAction(), menu)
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
        editor.editor.live.ready.connect(self.pass_on_words)
        editor.closing.connect(self._shut)

    @property
    def busy(self) -> bool:
        return bool(self._window and self._window.jobs.busy)

    def window(self) -> "CorpusWindow":
        """The corpus's window, brought to the front."""
        if self._window is None:
            from poetstudio.gui.corpus.window import CorpusWindow

            self._window = CorpusWindow(self._editor)
            self._window.annotated.connect(self.pass_on_words)
        self._window.show()
        self._window.raise_()
        self._window.activateWindow()
        return self._window

    def offer_restore(self, cause: str = "") -> None:
        parent = self._window if self._window and self._window.isActiveWindow() else self._editor
        dialog = RestoreDialog(parent, self._editor.db_path, cause)
        dialog.chosen.connect(self._restore)
        dialog.open()

    def _restore(self, backup: Path) -> None:
        if self.busy or self._editor.trainers.busy:
            complain(self._editor, tr("Work is under way. Let it end or cancel it, then restore."))
        else:
            self._editor.backup_chosen.emit(backup)

    def pass_on_words(self) -> None:
        try:
            with open_database(path := self._editor.db_path) as db, explained(path):
                words = remembered_words(db)
        except InputError:
            return  # the editor already says that its drafts cannot be kept, and why
        if words != self._editor.editor.live.words:
            self._editor.editor.live.remember(words)

    def _shut(self) -> None:
        if self._window:
            self._window.shut()
            self._window = None

    def _find_alike(self) -> None:
        from poetstudio.corpus.search import Query, like_poem

        poem = self._editor.current_poem()
        if poem is None or poem.meter is None:
            self._editor.say(tr("The poem at the caret has no meter yet."))
        else:
            self.window().show_query(like_poem(poem, Query()))
