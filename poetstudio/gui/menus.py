"""The menus, their shortcuts, and the switches that mirror the preferences."""

from collections.abc import Callable
from functools import partial
from importlib.metadata import version
from typing import TYPE_CHECKING, Any, cast

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu, QMessageBox

from poetstudio.gui.preferences import Preferences
from poetstudio.gui.words import words

if TYPE_CHECKING:
    from poetstudio.gui.compose.panel import ComposePanel
    from poetstudio.gui.window import MainWindow

_Key = QKeySequence.StandardKey


class Menus(QObject):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._window = window
        self._switches: list[tuple[QAction, str, Any]] = []
        bar = window.menuBar()
        self.file = bar.addMenu(self.tr("&File"))
        self.edit = bar.addMenu(self.tr("&Edit"))
        self.poem = bar.addMenu(self.tr("&Poem"))
        self.view = bar.addMenu(self.tr("&View"))
        self.help = bar.addMenu(self.tr("&Help"))
        self._fill_file()
        self._fill_edit()
        self._fill_poem()
        self._fill_view()
        self._add(self.help, self.tr("Reading the &Marks"), self._explain, _Key.HelpContents)
        self._add(self.help, self.tr("&About Poet Studio"), self._about)

    def tick(self, preferences: Preferences) -> None:
        for action, name, value in self._switches:
            action.setChecked(getattr(preferences, name) == value)

    def _fill_file(self) -> None:
        menu, desk = self.file, self._window.desk
        self._add(menu, self.tr("&New"), desk.new, _Key.New)
        self._add(menu, self.tr("&Open…"), desk.open, _Key.Open)
        self._add(menu, self.tr("Earlier &Drafts…"), desk.choose_draft, "Ctrl+Shift+O")
        menu.addSeparator()
        self._add(menu, self.tr("&Save"), desk.save, _Key.Save)
        self._add(menu, self.tr("Save &As…"), desk.save_as, "Ctrl+Shift+S")
        menu.addSeparator()
        self._add(menu, self.tr("&Quit"), self._window.close, "Ctrl+Q")

    def _fill_edit(self) -> None:
        menu, editor, finder = self.edit, self._window.editor, self._window.finder
        for text, act, key, available in (
            (self.tr("&Undo"), editor.undo, _Key.Undo, editor.undoAvailable),
            (self.tr("&Redo"), editor.redo, _Key.Redo, editor.redoAvailable),
            (self.tr("Cu&t"), editor.cut, _Key.Cut, editor.copyAvailable),
            (self.tr("&Copy"), editor.copy, _Key.Copy, editor.copyAvailable),
        ):
            action = self._add(menu, text, act, key)
            action.setEnabled(False)
            available.connect(action.setEnabled)
        menu.insertSeparator(menu.actions()[2])
        self._add(menu, self.tr("&Paste"), editor.paste, _Key.Paste)
        self._add(menu, self.tr("Select &All"), editor.selectAll, _Key.SelectAll)
        menu.addSeparator()
        self._add(menu, self.tr("Copy with &Vowels"), editor.copy_vowelled, "Ctrl+Shift+C")
        self._add(menu, self.tr("&Write Vowels In"), editor.write_vowels, "Ctrl+Shift+D")
        menu.addSeparator()
        self._add(menu, self.tr("&Find…"), finder.summon, _Key.Find)
        self._add(menu, self.tr("Find &Next"), finder.find_next, _Key.FindNext)
        self._add(menu, self.tr("Find Pr&evious"), finder.find_previous, _Key.FindPrevious)
        editor.customContextMenuRequested.connect(lambda at: menu.popup(editor.mapToGlobal(at)))

    def _fill_poem(self) -> None:
        menu, bar = self.poem, self._window.poem_bar
        menu.addMenu(bar.language_menu)
        self._add(menu, self.tr("Choose the &Meter…"), bar.choose_meter, "Ctrl+Shift+L")
        self._add(menu, self.tr("Loc&k or Unlock the Meter"), bar.toggle_lock, "Ctrl+L")
        menu.addSeparator()
        self._switch(menu, self.tr("Rhyme by &Ear"), "by_ear")
        menu.addSeparator()
        for text, act, key in (
            (self.tr("&Write the Suggestion In"), lambda p: p.take_line(), "Ctrl+Return"),
            (self.tr("Mark the &Next Suggestion"), lambda p: p.select_line(1), "Alt+Down"),
            (self.tr("Mark the &Previous Suggestion"), lambda p: p.select_line(-1), "Alt+Up"),
            (self.tr("&Other Suggestions"), lambda p: p.ask(), "Ctrl+R"),
        ):
            self._add(menu, text, partial(self._with_suggestions, act), key)

    def _with_suggestions(self, act: Callable[["ComposePanel"], object]) -> None:
        """If the panel is out of sight it is only shown: nothing unseen is written in."""
        dock = self._window.docks["composer"]
        if dock.visibleRegion().isEmpty():
            self._window.prefer(composer=True)
            dock.raise_()
        else:
            act(cast("ComposePanel", dock.widget()))

    def _fill_view(self) -> None:
        menu, window = self.view, self._window
        vowels = self._switch(menu, self.tr("&Vowels"), "vowels", "Ctrl+Shift+V")
        inspector = self._switch(menu, self.tr("&Inspector"), "inspector", "Ctrl+I")
        composer = self._switch(menu, self.tr("&Continue"), "composer", "Ctrl+J")
        normalizer = self._switch(menu, self.tr("&Normalize"), "normalizer", "Ctrl+Shift+N")
        window.poem_bar.addActions([vowels, inspector, composer, normalizer])
        menu.addSeparator()
        weights = {
            "marks": self.tr("Short and Long &Marks"),
            "numbers": self.tr("&Numbers, 1 and 2"),
            "hidden": self.tr("&Hidden"),
        }
        scripts = {
            "auto": self.tr("&By Language"),
            "naskh": self.tr("Nas&kh"),
            "nastaliq": self.tr("Nas&taliq"),
        }
        themes = {
            "system": self.tr("&System"),
            "light": self.tr("&Light"),
            "dark": self.tr("&Dark"),
        }
        self._choice(menu.addMenu(self.tr("&Weights")), "weights", weights)
        self._choice(menu.addMenu(self.tr("&Font")), "script", scripts)
        self._choice(menu.addMenu(self.tr("&Theme")), "theme", themes)
        menu.addSeparator()
        larger = self._add(menu, self.tr("&Larger"), lambda: window.zoom(1))
        larger.setShortcuts([QKeySequence("Ctrl++"), QKeySequence("Ctrl+=")])
        self._add(menu, self.tr("&Smaller"), lambda: window.zoom(-1), "Ctrl+-")
        self._add(
            menu, self.tr("&Usual Size"), lambda: window.prefer(size=Preferences.size), "Ctrl+0"
        )

    def _add(
        self, menu: QMenu, text: str, act: Callable[[], object], key: _Key | str = ""
    ) -> QAction:
        action = menu.addAction(text)
        action.setShortcuts([QKeySequence(key)] if isinstance(key, str) else key)
        action.triggered.connect(lambda: act())
        return action

    def _switch(self, menu: QMenu, text: str, name: str, key: str = "") -> QAction:
        action = self._add(
            menu, text, lambda: self._window.prefer(**{name: action.isChecked()}), key
        )
        action.setCheckable(True)
        self._switches.append((action, name, True))
        return action

    def _choice(self, menu: QMenu, name: str, options: dict[str, str]) -> None:
        group = QActionGroup(menu)
        for value, text in options.items():
            action = self._add(menu, text, partial(self._window.prefer, **{name: value}))
            action.setCheckable(True)
            action.setActionGroup(group)
            self._switches.append((action, name, value))

    def _explain(self) -> None:
        QMessageBox.about(self._window, self.tr("Reading the marks"), words().legend())

    def _about(self) -> None:
        text = self.tr(
            "<h3>Poet Studio {}</h3><p>Vowels and scans Persian and Urdu verse as you type.</p>"
            "<p>Set in Noto Naskh Arabic, Noto Nastaliq Urdu and Vazirmatn,"
            " under the SIL Open Font License.</p>"
        )
        QMessageBox.about(self._window, self.tr("About"), text.format(version("poetstudio")))
