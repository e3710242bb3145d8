"""The menus, their shortcuts, and the switches that mirror the preferences."""

from collections.abc import Callable
from functools import partial
from importlib.metadata import version
from typing import TYPE_CHECKING, Any, cast

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu, QWidget

from poetstudio.gui.common import terms
from poetstudio.gui.common.context import AppContext
from poetstudio.gui.common.dock import Dock
from poetstudio.gui.common.locale import NAMES, direction
from poetstudio.gui.common.preferences import Preferences
from poetstudio.gui.common.widgets import add_action, inform
from poetstudio.gui.drafts.open_draft import OpenDraft
from poetstudio.gui.drafts.recent import RecentMenu
from poetstudio.gui.drafts.welcome import Welcome
from poetstudio.gui.editor.editor import Editor
from poetstudio.gui.editor.find import FindBar
from poetstudio.gui.editor.outline_menu import add_outline_actions
from poetstudio.gui.editor.poem_bar import PoemBar
from poetstudio.gui.editor.scripts_dialog import show_in_another_script
from poetstudio.gui.notebook.alternatives_strip import AlternativesStrip
from poetstudio.gui.notebook.moving import move_couplet
from poetstudio.gui.own_words.read_as import read_word_as
from poetstudio.translation import tr

if TYPE_CHECKING:
    from poetstudio.gui.compose.panel import ComposePanel

_Key = QKeySequence.StandardKey


class Switches(QObject):
    """Menu items that set a preference, and are ticked as it stands."""

    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self._context = context
        self._actions: list[tuple[QAction, str, Any]] = []
        context.preferences_changed.connect(self._tick)

    def add_switch(self, menu: QMenu, text: str, name: str, key: str = "") -> QAction:
        action = add_action(
            menu, text, lambda: self._context.prefer(**{name: action.isChecked()}), key
        )
        self._mirror(action, name, True)
        return action

    def add_panel(self, menu: QMenu, text: str, dock: Dock, key: str = "") -> QAction:
        """One that is open behind another comes to the front, as whoever asks wants to see it."""

        def switch() -> None:
            self._context.prefer(**{dock.name: not dock.in_front})
            dock.raise_()

        action = add_action(menu, text, switch, key)
        self._mirror(action, dock.name, True)
        return action

    def add_choice(self, menu: QMenu, name: str, options: dict[str, str]) -> None:
        group = QActionGroup(menu)
        for value, text in options.items():
            action = add_action(menu, text, partial(self._context.prefer, **{name: value}))
            self._mirror(action, name, value)
            action.setActionGroup(group)

    def _mirror(self, action: QAction, name: str, value: object) -> None:
        action.setCheckable(True)
        action.setChecked(getattr(self._context.preferences, name) == value)
        self._actions.append((action, name, value))

    def _tick(self) -> None:
        for action, name, value in self._actions:
            action.setChecked(getattr(self._context.preferences, name) == value)


def fill_file_menu(
    menu: QMenu, context: AppContext, open_draft: OpenDraft, editor: Editor, notebook: Dock
) -> None:
    def share(as_picture: bool) -> None:
        from poetstudio.gui.notebook.sharing import print_page  # slow, for a window's start

        print_page(context, editor, open_draft.title, as_picture)

    def show_notebook() -> None:
        context.prefer(notebook=True)
        notebook.raise_()
        notebook.widget().setFocus()

    add_action(menu, tr("&New"), open_draft.new, _Key.New)
    add_action(menu, tr("&Open…"), open_draft.open, _Key.Open)
    menu.addMenu(RecentMenu(open_draft.open_file, menu))
    add_action(menu, tr("Your Poe&ms"), show_notebook, "Ctrl+Shift+O")
    add_action(menu, tr("Earlier &Versions…"), open_draft.choose_version, "Ctrl+Shift+H")
    menu.addSeparator()
    add_action(menu, tr("&Save"), open_draft.save, _Key.Save)
    add_action(menu, tr("Save &As…"), open_draft.save_as, "Ctrl+Shift+S")
    menu.addSeparator()
    add_action(menu, tr("&Print, PDF or Word…"), partial(share, False), "Ctrl+P")
    add_action(menu, tr("Share as a Pic&ture…"), partial(share, True), "Ctrl+Shift+P")
    menu.addSeparator()
    add_action(menu, tr("&Quit"), lambda: editor.window().close(), "Ctrl+Q")


def fill_edit_menu(menu: QMenu, context: AppContext, editor: Editor, finder: FindBar) -> None:
    """Its items are also those of a right click, which offers a word's readings first."""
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
    add_action(
        menu, tr("Show in Another &Script…"), partial(show_in_another_script, context, editor)
    )
    add_action(menu, tr("&Write Vowels In"), editor.write_vowels, "Ctrl+Shift+D")
    read_as = add_action(
        menu, tr("Read T&his Word As…"), partial(read_word_as, context, editor), "Ctrl+Shift+R"
    )
    add_action(menu, tr("&Own Words…"), partial(_show_own_words, context, editor))
    menu.addSeparator()
    add_outline_actions(menu, context, editor)
    menu.addSeparator()
    add_action(menu, tr("&Find…"), finder.activate, _Key.Find)
    add_action(menu, tr("Find &Next"), finder.find_next, _Key.FindNext)
    add_action(menu, tr("Find Pr&evious"), finder.find_previous, _Key.FindPrevious)
    add_action(menu, tr("Rep&lace…"), partial(finder.activate, True), "Ctrl+H; Ctrl+Alt+F")
    on_click = QMenu(editor)
    on_click.addAction(read_as)
    on_click.addSeparator()
    on_click.addActions([action for action in menu.actions() if action is not read_as])
    editor.menu_wanted.connect(on_click.popup)


def fill_poem_menu(
    menu: QMenu, context: AppContext, switches: Switches, bar: PoemBar, suggestions: Dock
) -> None:
    def with_suggestions(act: Callable[["ComposePanel"], object]) -> None:
        """If the panel is out of sight it is only shown: nothing unseen is written in."""
        if suggestions.in_front:
            act(cast("ComposePanel", suggestions.widget()))
        else:
            context.prefer(composer=True)
            suggestions.raise_()

    menu.addMenu(bar.language_menu)
    add_action(menu, tr("Choose the &Meter…"), bar.choose_meter, "Ctrl+Shift+L")
    add_action(menu, tr("Loc&k or Unlock the Meter"), bar.toggle_lock, "Ctrl+L")
    menu.addSeparator()
    switches.add_switch(menu, tr("Rhyme by &Ear"), "by_ear")
    menu.addSeparator()
    for text, act, key in (
        (tr("&Write the Suggestion In"), lambda panel: panel.take_line(), "Ctrl+Return"),
        (tr("Mark the &Next Suggestion"), lambda panel: panel.select_line(1), "Alt+Down"),
        (tr("Mark the &Previous Suggestion"), lambda panel: panel.select_line(-1), "Alt+Up"),
        (tr("&Other Suggestions"), lambda panel: panel.ask(), "Ctrl+R"),
    ):
        add_action(menu, text, partial(with_suggestions, act), key)


def add_revising(
    menu: QMenu, context: AppContext, editor: Editor, strip: AlternativesStrip
) -> None:
    menu.addSeparator()
    add_action(menu, tr("Add an &Alternative…"), strip.begin, "Ctrl+Shift+A")
    add_action(menu, tr("&Swap with the Next Alternative"), strip.swap, "F4")
    add_action(menu, tr("Alternatives of Dele&ted Lines"), strip.show_those_of_deleted_lines)
    for text, step, key in (
        (tr("Move the Couplet &Up"), -1, "Ctrl+Shift+Up"),
        (tr("Move the Couplet &Down"), 1, "Ctrl+Shift+Down"),
    ):
        add_action(menu, text, partial(move_couplet, context, editor, step), key)


def fill_view_menu(
    menu: QMenu,
    context: AppContext,
    switches: Switches,
    bar: PoemBar,
    docks: dict[str, Dock],
    swap_focus: Callable[[], object],
) -> None:
    bar.addAction(switches.add_switch(menu, tr("&Vowels"), "vowels", "Ctrl+Shift+V"))
    for text, name, key in (
        (tr("&Inspector"), "inspector", "Ctrl+I"),
        (tr("Note&book"), "notebook", "Ctrl+B"),
        (tr("Su&ggestions"), "composer", "Ctrl+J"),
        (tr("&Normalize"), "normalizer", "Ctrl+Shift+N"),
    ):
        bar.addAction(switches.add_panel(menu, text, docks[name], key))
    switches.add_panel(menu, tr("Wor&ds"), docks["words"])
    add_action(menu, tr("G&o to the Panel or the Page"), swap_focus, "F6")
    menu.addSeparator()
    weights = {
        "marks": tr("Short and Long &Marks"),
        "numbers": tr("&Numbers, 1 and 2"),
        "hidden": tr("&Hidden"),
    }
    scripts = {"auto": tr("&By Language"), "naskh": tr("Nas&kh"), "nastaliq": tr("Nas&taliq")}
    themes = {"system": tr("&System"), "light": tr("&Light"), "dark": tr("&Dark")}
    switches.add_choice(menu.addMenu(tr("&Weights")), "weights", weights)
    switches.add_choice(menu.addMenu(tr("&Font")), "script", scripts)
    switches.add_choice(menu.addMenu(tr("&Theme")), "theme", themes)
    languages = {"system": tr("&System")} | {str(key): name for key, name in NAMES.items()}
    # Its name is for those who cannot read the present language, too.
    switches.add_choice(menu.addMenu("L&anguage / زبان"), "language", languages)
    menu.addSeparator()
    add_action(menu, tr("&Larger"), lambda: context.zoom(1), "Ctrl+=; Ctrl++")
    add_action(menu, tr("&Smaller"), lambda: context.zoom(-1), "Ctrl+-")
    add_action(menu, tr("&Usual Size"), lambda: context.prefer(size=Preferences.size), "Ctrl+0")


def fill_help_menu(
    menu: QMenu,
    context: AppContext,
    editor: Editor,
    bar: PoemBar,
    welcome: Welcome,
    window: QMainWindow,
) -> None:
    explain = partial(inform, window, tr("Reading the marks"), terms.legend())
    add_action(menu, tr("&User Guide"), partial(_show_guide, context, window), _Key.HelpContents)
    add_action(menu, tr("Reading the &Marks"), explain)
    add_action(menu, tr("Meter &Guide"), bar.choose_meter)
    add_action(menu, tr("The Poet's &Licences"), partial(_show_licences, context, editor))
    add_action(menu, tr("Show the &Examples"), welcome.show_examples)
    add_action(menu, tr("&About Poet Studio"), partial(_about, window))


def _show_guide(context: AppContext, window: QMainWindow) -> None:
    from poetstudio.gui.help.user_guide import UserGuide  # slow, for a window's start

    guide = window.findChild(UserGuide) or UserGuide(context, window)
    guide.show()
    guide.raise_()
    guide.activateWindow()


def _show_licences(context: AppContext, editor: Editor) -> None:
    from poetstudio.gui.inspector.licences_dialog import LicencesDialog  # which loads the scanner

    LicencesDialog(context, editor.poem(), editor.window()).open()


def _show_own_words(context: AppContext, editor: Editor) -> None:
    from poetstudio.gui.own_words.word_list import OwnWordsDialog  # slow, for a window's start

    OwnWordsDialog(context, editor.window()).open()


def add_words(menu: QMenu, context: AppContext, words: Dock) -> None:
    def show() -> None:
        context.prefer(words=True)
        words.raise_()

    menu.addSeparator()
    add_action(menu, tr("&Find a Word"), show, "Ctrl+Shift+F")


def _about(window: QWidget) -> None:
    lines = (
        tr("Vowels and scans Persian and Urdu verse as you type."),
        tr("The Persian and Urdu translations are model-made. No native speaker has read them."),
        tr(
            "Free software, under the GNU General Public License, version 3. The file"
            " NOTICE.md names the fonts, libraries and data that it uses."
        ),
    )
    html = "".join(f'<p dir="{direction()}">{line}</p>' for line in lines)
    inform(window, "Poet Studio", f"<h3>Poet Studio {version('poetstudio')}</h3>{html}")
