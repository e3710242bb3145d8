"""What every panel and window shares, so that none has to know the main window."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QFont, QGuiApplication

from poetstudio.engine import Engine
from poetstudio.gui.common.fonts import Typeface, other_typeface, typeface_for
from poetstudio.gui.common.preferences import SIZES, load_preferences, store_preferences
from poetstudio.gui.common.theme import theme_named
from poetstudio.gui.common.worker import Tools, Worker
from poetstudio.script.letters import Lang
from poetstudio.script.scripts import Script

_SMALL_TYPE = 1.15  # the other scripts are set small on the page, but need not be beside it


class AppContext(QObject):
    preferences_changed = Signal()  # or the theme, with the system's
    language_preferred = Signal()
    models_changed = Signal()  # a trained model has been taken up or given up
    own_words_changed = Signal()
    said = Signal(str)  # a passing message
    closing = Signal()

    def __init__(self, db_path: Path, parent: QObject) -> None:
        super().__init__(parent)
        self.db_path, self.engine = db_path, Engine()
        self.preferences = load_preferences()
        self.theme = theme_named(self.preferences.theme)
        self._own_words: object = ()  # as they were last announced
        self._loader = self.worker(self)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._follow_preferences)

    def worker(self, parent: QObject, explain: Callable[[str], str] = str) -> Worker:
        """A new thread, which stops when the window closes."""
        worker = Worker(Tools(self.db_path, self.engine), parent, explain)
        self.closing.connect(worker.stop)
        return worker

    def typeface(self, lang: Lang, size: int, script: Script = "arabic") -> Typeface:
        if script == "arabic":
            return typeface_for(lang, self.preferences.script, size)
        return other_typeface(script, round(size * _SMALL_TYPE))

    def verse_font(self, lang: Lang, size: int, script: Script = "arabic") -> QFont:
        return self.typeface(lang, size, script).font

    def prefer(self, **changes: Any) -> None:
        self.preferences = replace(self.preferences, **changes)
        store_preferences(self.preferences)
        self._follow_preferences()
        if "language" in changes:
            self.language_preferred.emit()

    def zoom(self, steps: int) -> None:
        at = SIZES.index(self.preferences.size) + steps
        self.prefer(size=SIZES[min(max(at, 0), len(SIZES) - 1)])

    def say(self, message: str) -> None:
        self.said.emit(message)

    def follow_models(self) -> None:
        self.engine.follow_models()
        self.models_changed.emit()

    def follow_own_words(self) -> None:
        """Reads them anew. If the file cannot be read, the notice about its drafts says why."""
        self._loader.ask("own words", _load_own_words, self._announce)

    def _announce(self, own_words: object) -> None:
        if own_words != self._own_words:
            self._own_words = own_words
            self.own_words_changed.emit()

    def _follow_preferences(self) -> None:
        self.theme = theme_named(self.preferences.theme)
        self.preferences_changed.emit()


def _load_own_words(tools: Tools) -> object:
    from poetstudio.corpus.own_words.listing import own_words

    connection = tools.db.conn
    tools.engine.load_own_words(lambda: own_words(connection))
    return tools.engine.own_words
