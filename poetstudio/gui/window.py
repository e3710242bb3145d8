"""The main window, which joins the page to its panels."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, cast

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QFont, QGuiApplication
from PySide6.QtWidgets import QApplication, QLabel, QMainWindow, QTabWidget, QVBoxLayout, QWidget

from poetstudio.corpus.automatic_backups import automatic_backups
from poetstudio.corpus.database import default_path, set_stray_log_aside
from poetstudio.corpus.overwriting import has_content
from poetstudio.gui.corpus.menu import CorpusMenu
from poetstudio.gui.desk import Desk
from poetstudio.gui.editor import Editor
from poetstudio.gui.find import FindBar
from poetstudio.gui.fonts import INTERFACE, hand_for, load_fonts, pixel_font
from poetstudio.gui.inspector import Inspector
from poetstudio.gui.locale import resolved
from poetstudio.gui.menus import Menus
from poetstudio.gui.panel import Panel
from poetstudio.gui.poem_bar import PoemBar
from poetstudio.gui.preferences import (
    SIZES,
    load_preferences,
    restore_place,
    settings,
    store_place,
    store_preferences,
)
from poetstudio.gui.theme import Theme, icon, palette, style_sheet, theme_named
from poetstudio.gui.trainers.menu import TrainersMenu
from poetstudio.gui.upkeep import Upkeep
from poetstudio.gui.versions import VersionsDialog
from poetstudio.gui.welcome import Welcome
from poetstudio.prosody.scansion import PoemScansion
from poetstudio.script.letters import Lang
from poetstudio.translation import isolated, right_to_left, spoken, tr

_PANEL_DELAY = 60  # milliseconds; the marks are drawn first, and a burst of keys costs one update
_MESSAGE_TIME = 6000
_PANEL_WIDTH = 350
_PREVIEW_SIZE = 20  # pixels


class MainWindow(QMainWindow):
    theme_changed = Signal()  # `theme` or `verse_font` may now differ
    models_changed = Signal()  # a trained model has been taken up or given up
    language_chosen = Signal()  # and the window may be replaced by one that speaks it
    backup_chosen = Signal(Path)  # and the window must make way while it is restored
    closing = Signal()

    def __init__(self, db: Path | None = None) -> None:
        super().__init__()
        load_fonts()
        QApplication.setFont(pixel_font(INTERFACE, 13))
        self.db_path = db or default_path()
        with suppress(OSError):  # autosave then says what is wrong with the file
            set_stray_log_aside(self.db_path)
        is_lost = not has_content(self.db_path) and automatic_backups(self.db_path)
        self.preferences = load_preferences()
        self.theme: Theme = theme_named(self.preferences.theme)
        self.editor = Editor()
        self.finder = FindBar(self.editor)
        self.poem_bar = PoemBar(self)
        self.inspector = Inspector()
        self.notice = QLabel()
        self.status = QLabel(tr("Starting the scanner…"))
        self.desk = Desk(self.editor, self.db_path, self)
        self.upkeep = Upkeep(self.db_path, self)
        self.welcome = Welcome(self)
        self.menus = Menus(self)
        self.docks = {
            dock.name: dock
            for dock in (
                Panel(tr("Inspector"), "inspector", lambda: self.inspector),
                Panel(tr("Continue"), "composer", self._build_composer),
                Panel(tr("Normalize"), "normalizer", self._build_normalizer),
            )
        }
        self._troubles: dict[str, str] = {}
        self._closed = False
        self._panels = QTimer(self, singleShot=True, interval=_PANEL_DELAY)
        self._arrange()
        self.corpus = CorpusMenu(self)
        self.trainers = TrainersMenu(self)
        self._connect()
        self._dress()
        self.docks.get(str(settings().value("editor/panel")), self.docks["inspector"]).raise_()
        self._retitle()
        self.desk.restore()
        self.editor.setFocus()
        # Loading the scanner slows this thread too, so the window comes up first.
        self._opening = QTimer(self, singleShot=True, interval=0)
        self._opening.timeout.connect(self.editor.live.start)
        if is_lost:
            cause = tr("{} was missing or empty, but it has backups.", self.db_path)
            self._opening.timeout.connect(lambda: self.corpus.offer_restore(cause))
        self._opening.start()

    def open_text(self, text: str, title: str) -> None:
        """Opens the text as a new draft. The one that was open is kept."""
        self.desk.open_text(text, title)

    def current_poem(self) -> PoemScansion | None:
        """The scan of the poem at the caret, if there is one of its text as it now stands."""
        poem = self.editor.poem()
        scanned = self.editor.live.of_poem(poem)
        fresh = scanned and tuple(line.text for line in scanned.lines) == poem.lines
        return scanned if fresh else None

    def verse_font(self, lang: Lang, size: int | None = None) -> QFont:
        """The font for verse in this language; `size` is in pixels, by default the page's."""
        return hand_for(lang, self.preferences.script, size or self.preferences.size).font

    def prefer(self, **changes: Any) -> None:
        self.preferences = replace(self.preferences, **changes)
        store_preferences(self.preferences)
        self._dress()
        if "language" in changes and resolved(self.preferences.language) != spoken():
            if self.corpus.busy or self.trainers.busy or not self.desk.autosave.flush():
                self.say(tr("The language will change at the next start."))
            else:
                self.language_chosen.emit()

    def choose_version(self) -> None:
        autosave = self.desk.autosave
        autosave.flush()
        if not (versions := autosave.versions()):
            self.say(tr("This draft has no earlier versions yet."))
            return
        dialog = VersionsDialog(
            self, versions, autosave.read_version, lambda lang: self.verse_font(lang, _PREVIEW_SIZE)
        )
        dialog.chosen.connect(self.desk.restore_version)
        dialog.open()

    def swap_focus(self) -> None:
        """Tab is a separator on the page, so it cannot lead out of it."""
        if self.editor.hasFocus() and (front := self._front_panel()):
            front.take_focus()
        else:
            self.editor.setFocus()

    def zoom(self, steps: int) -> None:
        at = SIZES.index(self.preferences.size) + steps
        self.prefer(size=SIZES[min(max(at, 0), len(SIZES) - 1)])

    def say(self, message: str) -> None:
        self.statusBar().showMessage(message, _MESSAGE_TIME)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            self.desk.check_file()

    def closeEvent(self, event: QCloseEvent) -> None:
        if self._closed:
            return
        if not self.desk.leave():
            event.ignore()
            return
        self._closed = True
        self._opening.stop()
        store_place(self, "editor")
        if front := self._front_panel():
            settings().setValue("editor/panel", front.name)
            settings().setValue("editor/panel_width", front.width())
        self.hide()  # the scanner may take a while to finish what it has begun
        self.desk.autosave.close()
        self.upkeep.stop()
        self.editor.live.stop()
        self.closing.emit()

    def _front_panel(self) -> Panel | None:
        return next((dock for dock in self.docks.values() if dock.in_front), None)

    def _build_composer(self) -> QWidget:
        from poetstudio.gui.compose.panel import ComposePanel

        return ComposePanel(self)

    def _build_normalizer(self) -> QWidget:
        from poetstudio.gui.normalize.pane import NormalizationPane

        return NormalizationPane(self)

    def _arrange(self) -> None:
        self.notice.setObjectName("notice")
        self.notice.setTextFormat(Qt.TextFormat.PlainText)
        self.notice.setWordWrap(True)
        self.notice.setMargin(10)
        self.notice.hide()
        centre = QWidget()
        column = QVBoxLayout(centre)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        for widget in (self.notice, self.welcome, self.finder, self.editor):
            column.addWidget(widget)
        self.setCentralWidget(centre)
        self.editor.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.addToolBar(self.poem_bar)
        self.poem_bar.toggleViewAction().setVisible(False)
        areas, docks = Qt.DockWidgetArea, list(self.docks.values())
        side = areas.LeftDockWidgetArea if right_to_left() else areas.RightDockWidgetArea
        self.setTabPosition(side, QTabWidget.TabPosition.North)
        self.setDocumentMode(True)
        for dock in docks:
            self.addDockWidget(side, dock)
            if dock is not docks[0]:
                self.tabifyDockWidget(docks[0], dock)
        width = cast(int, settings().value("editor/panel_width", 0, int)) or _PANEL_WIDTH
        self.resizeDocks(docks, [width] * len(docks), Qt.Orientation.Horizontal)
        self.statusBar().setSizeGripEnabled(False)
        self.statusBar().addPermanentWidget(self.status)
        self.status.setContentsMargins(10, 0, 10, 0)
        self.setWindowIcon(icon("poetstudio"))
        restore_place(self, "editor", (1280, 860))

    def _connect(self) -> None:
        editor, live = self.editor, self.editor.live
        self._panels.timeout.connect(self._refresh_panels)
        for signal in (live.scanned, editor.cursorPositionChanged, editor.edited, editor.chosen):
            signal.connect(self._schedule_panels)
        editor.zoomed.connect(self.zoom)
        editor.said.connect(self.say)
        editor.modificationChanged.connect(self._retitle)
        live.ready.connect(self.status.clear)
        live.scanned.connect(self._clear_scanner_trouble)
        live.failed.connect(self._show_scanner_trouble)
        live.errand_dropped.connect(
            lambda: self.say(tr("The text changed before its vowels were ready. Try again."))
        )
        self.models_changed.connect(live.follow_models)
        self.models_changed.connect(self.inspector.follow_models)
        self.inspector.opinion_wanted.connect(live.fetch_opinion)
        self.inspector.meter_picked.connect(self.poem_bar.lock_meter)
        self.desk.renamed.connect(self._retitle)
        self.desk.autosave.trouble.connect(self._show_draft_trouble)
        self.desk.file_noticed.connect(lambda notice: self._notify("file", notice))
        live.ready.connect(self.upkeep.start)  # so that it does not slow the start
        self.upkeep.trouble.connect(self._show_backup_trouble)
        self.upkeep.damaged.connect(self._show_damage)
        self.desk.autosave.damaged.connect(self._show_damage)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._dress)

    def _dress(self) -> None:
        self.theme = theme_named(self.preferences.theme)
        if (sheet := style_sheet(self.theme)) != self.styleSheet():
            QApplication.setPalette(palette(self.theme))
            self.setStyleSheet(sheet)
        for part in (self.editor, self.inspector):
            part.dress(self.preferences, self.theme)
        self.poem_bar.dress(self.theme)
        self.menus.tick(self.preferences)
        for name, dock in self.docks.items():
            dock.present(getattr(self.preferences, name))
        self._refresh_panels()
        self.theme_changed.emit()

    def _retitle(self) -> None:
        name = isolated(self.desk.name) if right_to_left() else self.desk.name
        # A draft with no file is never "unsaved": it is kept as it is typed.
        self.setWindowTitle(f"{name}[*] – Poet Studio")
        self.setWindowModified(bool(self.desk.path) and self.editor.document().isModified())
        self._schedule_panels()

    def _schedule_panels(self) -> None:
        if not self._panels.isActive():
            self._panels.start()

    def _refresh_panels(self) -> None:
        self.poem_bar.refresh()
        if self.preferences.inspector:
            locked = self.editor.poem().choices.meter is not None
            self.inspector.show_line(self.editor.scansion(), locked)

    def _show_draft_trouble(self, cause: str) -> None:
        advice = tr("Your draft is not being kept, so save it to a file. {}", cause)
        self._notify("drafts", cause and advice)

    def _show_backup_trouble(self, cause: str) -> None:
        self._notify("backups", cause and tr("No automatic backup could be made. {}", cause))

    def _show_damage(self, cause: str) -> None:
        if "damage" not in self._troubles and not self._closed:
            self._notify("damage", cause)
            self.corpus.offer_restore(tr("{} is damaged.", self.db_path))

    def _show_scanner_trouble(self, cause: str) -> None:
        self._notify("scanner", tr("{} You can still write and save.", cause))

    def _clear_scanner_trouble(self) -> None:
        if "scanner" in self._troubles and self.editor.live.of_poem(self.editor.poem()):
            self._notify("scanner", "")

    def _notify(self, source: str, trouble: str) -> None:
        self._troubles[source] = trouble
        # A file that keeps no drafts fails at the rest for the same cause.
        echoes = ("backups", "damage") if self._troubles.get("drafts") else ()
        shown = (text for name, text in self._troubles.items() if text and name not in echoes)
        self.notice.setText("\n".join(shown))
        self.notice.setVisible(bool(self.notice.text()))
