"""The editor's Trainers menu."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMenu

from poetstudio.gui.corpus.widgets import add_action, complain
from poetstudio.trainers.catalogue import GET_THE_EXTRA, TRAINERS, Trainer, has_the_extra

if TYPE_CHECKING:
    from poetstudio.gui.trainers.window import RunsWindow
    from poetstudio.gui.window import MainWindow


class TrainersMenu(QObject):
    def __init__(self, editor: "MainWindow") -> None:
        super().__init__(editor)
        self._editor = editor
        self._window: RunsWindow | None = None
        menu = QMenu(self.tr("&Trainers"), editor)
        editor.menuBar().insertMenu(editor.menus.help.menuAction(), menu)
        for trainer in TRAINERS.values():
            add_action(menu, f"{trainer.title}…", partial(self._offer, trainer))
        menu.addSeparator()
        add_action(menu, self.tr("&Runs and Models"), self.window)

    def window(self) -> "RunsWindow":
        """The window of runs, brought to the front."""
        if self._window is None:
            from poetstudio.gui.trainers.window import RunsWindow

            self._window = RunsWindow(self._editor)
        self._window.show()
        self._window.raise_()
        self._window.activateWindow()
        return self._window

    def _offer(self, trainer: Trainer) -> None:
        from poetstudio.gui.trainers.dialog import TrainDialog

        if not has_the_extra():
            complain(self._editor, GET_THE_EXTRA)
            return
        dialog = TrainDialog(self._editor, trainer)
        dialog.created.connect(lambda run: self.window().start(run))
        dialog.open()
