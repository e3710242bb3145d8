"""The corpus in the window. Only its menu is loaded until one of its items is used."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from poetstudio.gui.corpus.menu import CorpusMenu
    from poetstudio.gui.window import MainWindow


def install(window: "MainWindow") -> "CorpusMenu":
    """Adds the Corpus menu, and keeps the editor's scanner told of remembered words."""
    from poetstudio.gui.corpus.menu import CorpusMenu

    return CorpusMenu(window)
