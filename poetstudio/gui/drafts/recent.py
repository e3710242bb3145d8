"""The menu of files that were lately opened or saved."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu, QWidget

from poetstudio.gui.common.preferences import settings
from poetstudio.gui.common.widgets import add_action
from poetstudio.translation import isolated, tr

_MOST = 10


def recent_files() -> list[Path]:
    names = settings().value("recent", [], list)
    return (
        [Path(name) for name in names if isinstance(name, str)] if isinstance(names, list) else []
    )


def note_recent(path: Path) -> None:
    settings().setValue("recent", [*map(str, dict.fromkeys([path, *recent_files()]))][:_MOST])


class RecentMenu(QMenu):
    def __init__(self, open_file: Callable[[Path], object], parent: QWidget) -> None:
        super().__init__(tr("Open &Recent"), parent)
        self._open_file = open_file
        self.aboutToShow.connect(self._fill)

    def _fill(self) -> None:
        self.clear()
        for path in recent_files():
            text = f"{isolated(path.name)}  –  {isolated(str(path.parent))}".replace("&", "&&")
            add_action(self, text, partial(self._open_file, path))
        self.addSeparator()
        forget = add_action(self, tr("Clear the List"), lambda: settings().remove("recent"))
        forget.setEnabled(bool(recent_files()))
