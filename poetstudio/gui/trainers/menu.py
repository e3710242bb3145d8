"""The editor's Trainers menu."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMenu, QWidget

from poetstudio.errors import InputError
from poetstudio.gui.common.context import AppContext
from poetstudio.gui.common.widgets import add_action, complain
from poetstudio.trainers.catalogue import TRAINERS, Trainer, check_the_extra
from poetstudio.translation import tr

if TYPE_CHECKING:
    from poetstudio.gui.trainers.runs_window import RunsWindow


class TrainersMenu(QObject):
    def __init__(self, context: AppContext, parent: QWidget) -> None:
        super().__init__(parent)
        self._context, self._parent = context, parent
        self._window: RunsWindow | None = None
        self.menu = menu = QMenu(tr("&Trainers"), parent)
        for trainer in TRAINERS.values():
            add_action(menu, f"{tr(trainer.title)}…", partial(self._offer, trainer))
        menu.addSeparator()
        add_action(menu, tr("&Runs and Models"), self.window)

    @property
    def busy(self) -> bool:
        return bool(self._window and self._window.processes.running)

    def window(self) -> "RunsWindow":
        """The window of runs, brought to the front."""
        if self._window is None:
            from poetstudio.gui.trainers.runs_window import RunsWindow

            self._window = RunsWindow(self._context)
        self._window.show()
        self._window.raise_()
        self._window.activateWindow()
        return self._window

    def _offer(self, trainer: Trainer) -> None:
        from poetstudio.gui.trainers.dialog import TrainDialog

        try:
            check_the_extra()
        except InputError as error:
            complain(self._parent, str(error))
            return
        dialog = TrainDialog(self._context, trainer, self._parent)
        dialog.created.connect(lambda run: self.window().start(run))
        dialog.open()
