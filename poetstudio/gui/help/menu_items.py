"""The way to a menu item, read from the window's own menus so that it is never out of date."""

import sys
from collections.abc import Iterator
from html import escape

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar

from poetstudio.translation import isolated, right_to_left


def way_to(bar: QMenuBar, text: str) -> str:
    """Its menu, its name and its key, as rich text. `text` is as the menu has it."""
    path = next(path for path in _paths(bar) if path[-1].text().partition("\t")[0] == text)
    arrow = "\xa0←\xa0" if right_to_left() else "\xa0→\xa0"
    names = arrow.join(escape(action.iconText()) for action in path)
    # Elsewhere than on macOS, Qt would give the keys names that no keyboard has on it.
    formats = QKeySequence.SequenceFormat
    names_of_keys = formats.NativeText if sys.platform == "darwin" else formats.PortableText
    key = path[-1].shortcut().toString(names_of_keys)
    return f"<b>{names}</b>" + (f" ({isolated(key)})" if key else "")


def _paths(menu: QMenuBar | QMenu) -> Iterator[tuple[QAction, ...]]:
    for action in menu.actions():
        yield (action,)
        # With PySide6 6.8, `action.menu()` would make the menu's items unusable from Python.
        if isinstance(inner := QMenu.menuInAction(action), QMenu):
            yield from ((action, *path) for path in _paths(inner))
