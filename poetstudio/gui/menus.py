"""The menus, their shortcuts, and the switches that mirror the preferences."""

from collections.abc import Callable
from functools import partial
from importlib.metadata import version
from typing import TYPE_CHECKING, Any, cast

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu

from poetstudio.gui import words
from poetstudio.gui.locale import NAMES, direction
from poetstudio.gui.preferences import Preferences
from poetstudio.gui.recent import RecentMenu
from poetstudio.gui.widgets import add_action, inform
from poetstudio.translation import tr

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
        self.file = bar.addMenu(tr("&File"))
        self.edit = bar.addMenu(tr("&Edit"))
        self.poem = bar.addMenu(tr("&Poem"))
        self.view = bar.addMenu(tr("&View"))
        self.help = bar.addMenu(tr("&Help"))
        self._fill_file()
        self._fill_edit()
        self._fill_poem()
        self._fill_view()
        add_action(self.help, tr("Reading the &Marks"), self._explain, _Key.HelpContents)
        add_action(self.help, tr("Meter &Guide"), window.poem_bar.choose_meter)
        add_action(self.help, tr("Show the &Examples"), window.welcome.show_examples)
        add_action(self.help, tr("&About Poet Studio"), self._about)

    def tick(self, preferences: Preferences) -> None:
        for action, name, value in self._switches:
            action.setChecked(getattr(preferences, name) == value)

    def _fill_file(self) -> None:
        menu, desk = self.file, self._window.desk
        add_action(menu, tr("&New"), desk.new, _Key.New)
        add_action(menu, tr("&Open…"), desk.open, _Key.Open)
        menu.addMenu(RecentMenu(desk.open_file, menu))
        add_action(menu, tr("Earlier &Drafts…"), desk.choose_draft, "Ctrl+Shift+O")
        add_action(menu, tr("Earlier &Versions…"), self._window.choose_version, "Ctrl+Shift+H")
        menu.addSeparator()
        add_action(menu, tr("&Save"), desk.save, _Key.Save)
        add_action(menu, tr("Save &As…"), desk.save_as, "Ctrl+Shift+S")
        menu.addSeparator()
        add_action(menu, tr("&Quit"), self._window.close, "Ctrl+Q")

    def _fill_edit(self) -> None:
        menu, editor, finder = self.edit, self._window.editor, self._window.finder
        for text, act, key, available in (
            (tr("&Undo"), editor.undo, _Key.Undo, editor.undoAvailable),
            (tr("&Redo"), editor.redo, _Key.Redo, editor.redoAvailable),
            (tr("Cu&t"), editor.cut, _Key.Cut, editor.copyAvailable),
            (tr("&Copy"), editor.copy, _Key.Copy, editor.copyAvailable),
        ):
            action = add_action(menu, text, act, key)
            action.setEnabled(False)
            available.connect(action.setEnabled)
        menu.insertSeparator(menu.actions()[2])
        add_action(menu, tr("&Paste"), editor.paste, _Key.Paste)
        add_action(menu, tr("Select &All"), editor.selectAll, _Key.SelectAll)
        menu.addSeparator()
        add_action(menu, tr("Copy with &Vowels"), editor.copy_vowelled, "Ctrl+Shift+C")
        add_action(menu, tr("&Write Vowels In"), editor.write_vowels, "Ctrl+Shift+D")
        menu.addSeparator()
        add_action(menu, tr("&Find…"), finder.summon, _Key.Find)
        add_action(menu, tr("Find &Next"), finder.find_next, _Key.FindNext)
        add_action(menu, tr("Find Pr&evious"), finder.find_previous, _Key.FindPrevious)
        editor.customContextMenuRequested.connect(lambda at: menu.popup(editor.mapToGlobal(at)))

    def _fill_poem(self) -> None:
        menu, bar = self.poem, self._window.poem_bar
        menu.addMenu(bar.language_menu)
        add_action(menu, tr("Choose the &Meter…"), bar.choose_meter, "Ctrl+Shift+L")
        add_action(menu, tr("Loc&k or Unlock the Meter"), bar.toggle_lock, "Ctrl+L")
        menu.addSeparator()
        self._switch(menu, tr("Rhyme by &Ear"), "by_ear")
        menu.addSeparator()
        for text, act, key in (
            (tr("&Write the Suggestion In"), lambda p: p.take_line(), "Ctrl+Return"),
            (tr("Mark the &Next Suggestion"), lambda p: p.select_line(1), "Alt+Down"),
            (tr("Mark the &Previous Suggestion"), lambda p: p.select_line(-1), "Alt+Up"),
            (tr("&Other Suggestions"), lambda p: p.ask(), "Ctrl+R"),
        ):
            add_action(menu, text, partial(self._with_suggestions, act), key)

    def _with_suggestions(self, act: Callable[["ComposePanel"], object]) -> None:
        """If the panel is out of sight it is only shown: nothing unseen is written in."""
        dock = self._window.docks["composer"]
        if not dock.in_front:
            self._window.prefer(composer=True)
            dock.raise_()
        else:
            act(cast("ComposePanel", dock.widget()))

    def _fill_view(self) -> None:
        menu, window = self.view, self._window
        vowels = self._switch(menu, tr("&Vowels"), "vowels", "Ctrl+Shift+V")
        inspector = self._switch(menu, tr("&Inspector"), "inspector", "Ctrl+I")
        composer = self._switch(menu, tr("&Continue"), "composer", "Ctrl+J")
        normalizer = self._switch(menu, tr("&Normalize"), "normalizer", "Ctrl+Shift+N")
        window.poem_bar.addActions([vowels, inspector, composer, normalizer])
        add_action(menu, tr("&Go to the Panel or the Page"), window.swap_focus, "F6")
        menu.addSeparator()
        weights = {
            "marks": tr("Short and Long &Marks"),
            "numbers": tr("&Numbers, 1 and 2"),
            "hidden": tr("&Hidden"),
        }
        scripts = {
            "auto": tr("&By Language"),
            "naskh": tr("Nas&kh"),
            "nastaliq": tr("Nas&taliq"),
        }
        themes = {
            "system": tr("&System"),
            "light": tr("&Light"),
            "dark": tr("&Dark"),
        }
        self._choice(menu.addMenu(tr("&Weights")), "weights", weights)
        self._choice(menu.addMenu(tr("&Font")), "script", scripts)
        self._choice(menu.addMenu(tr("&Theme")), "theme", themes)
        languages = {"system": tr("&System")} | {str(key): name for key, name in NAMES.items()}
        # Its name is for those who cannot read the present language, too.
        self._choice(menu.addMenu("L&anguage / زبان"), "language", languages)
        menu.addSeparator()
        add_action(menu, tr("&Larger"), lambda: window.zoom(1), "Ctrl+=; Ctrl++")
        add_action(menu, tr("&Smaller"), lambda: window.zoom(-1), "Ctrl+-")
        add_action(menu, tr("&Usual Size"), lambda: window.prefer(size=Preferences.size), "Ctrl+0")

    def _switch(self, menu: QMenu, text: str, name: str, key: str = "") -> QAction:
        action = add_action(
            menu, text, lambda: self._window.prefer(**{name: action.isChecked()}), key
        )
        action.setCheckable(True)
        self._switches.append((action, name, True))
        return action

    def _choice(self, menu: QMenu, name: str, options: dict[str, str]) -> None:
        group = QActionGroup(menu)
        for value, text in options.items():
            action = add_action(menu, text, partial(self._window.prefer, **{name: value}))
            action.setCheckable(True)
            action.setActionGroup(group)
            self._switches.append((action, name, value))

    def _explain(self) -> None:
        inform(self._window, tr("Reading the marks"), words.legend())

    def _about(self) -> None:
        lines = (
            tr("Vowels and scans Persian and Urdu verse as you type."),
            tr(
                "The Persian and Urdu translations are model-made. No native speaker has read them."
            ),
            tr(
                "Free software, under the GNU General Public License, version 3. The file"
                " NOTICE.md names the fonts, libraries and data that it uses."
            ),
        )
        html = "".join(f'<p dir="{direction()}">{line}</p>' for line in lines)
        inform(self._window, "Poet Studio", f"<h3>Poet Studio {version('poetstudio')}</h3>{html}")
