"""The main window, which joins the page to its panels."""

from contextlib import suppress
from pathlib import Path
from typing import cast

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QApplication, QLabel, QMainWindow, QTabWidget, QVBoxLayout, QWidget

from poetstudio.corpus.backups.automatic import automatic_backups
from poetstudio.corpus.store.file import default_path, has_content, set_stray_log_aside
from poetstudio.gui import menus
from poetstudio.gui.common.context import AppContext
from poetstudio.gui.common.dock import Dock
from poetstudio.gui.common.fonts import INTERFACE, load_fonts, pixel_font
from poetstudio.gui.common.locale import resolved
from poetstudio.gui.common.preferences import restore_place, settings, store_place
from poetstudio.gui.common.theme import icon, palette, style_sheet
from poetstudio.gui.common.widgets import complain
from poetstudio.gui.corpus.maintenance import Maintenance
from poetstudio.gui.corpus.menu import CorpusMenu
from poetstudio.gui.drafts.open_draft import OpenDraft
from poetstudio.gui.drafts.welcome import Welcome
from poetstudio.gui.editor.editor import Editor
from poetstudio.gui.editor.find import FindBar
from poetstudio.gui.editor.poem_bar import PoemBar
from poetstudio.gui.inspector.fault_strip import FaultStrip
from poetstudio.gui.inspector.panel import Inspector
from poetstudio.gui.notebook.alternatives_strip import AlternativesStrip
from poetstudio.gui.own_words.read_as import read_word_as
from poetstudio.gui.trainers.menu import TrainersMenu
from poetstudio.gui.words.pointing import Pointing
from poetstudio.prosody.meters import Meter
from poetstudio.translation import current_locale, isolated, right_to_left, tr

_PANEL_DELAY = 60  # milliseconds; the marks are drawn first, and a burst of keys costs one update
_MESSAGE_TIME = 6000
_PANEL_WIDTH = 350


class MainWindow(QMainWindow):
    language_chosen = Signal()  # and the window may be replaced by one that speaks it
    backup_chosen = Signal(Path)  # and the window must make way while it is restored

    def __init__(self, db: Path | None = None) -> None:
        super().__init__()
        load_fonts()
        QApplication.setFont(pixel_font(INTERFACE, 13))
        db = db or default_path()
        with suppress(OSError):  # autosave then says what is wrong with the file
            set_stray_log_aside(db)
        is_lost = not has_content(db) and automatic_backups(db)
        self.context = context = AppContext(db, self)
        self.editor = Editor(context)
        self.finder = FindBar(self.editor)
        self.poem_bar = PoemBar(context, self.editor)
        self.inspector = Inspector(context)
        self.faults = FaultStrip(context)
        self.alternatives = AlternativesStrip(context, self.editor)
        self.notice = QLabel()
        self.status = QLabel(tr("Starting the scanner…"))
        self.open_draft = OpenDraft(context, self.editor, self)
        self.maintenance = Maintenance(context, self)
        self.welcome = Welcome(context, self.editor, self.open_draft, self.poem_bar.choose_meter)
        self.corpus = CorpusMenu(context, self.editor, self)
        self.trainers = TrainersMenu(context, self)
        self.docks = {
            dock.name: dock
            for dock in (
                Dock(tr("Inspector"), "inspector", lambda: self.inspector),
                Dock(tr("Notebook"), "notebook", self._build_notebook),
                Dock(tr("Suggestions"), "composer", self._build_composer),
                Dock(tr("Normalize"), "normalizer", self._build_normalizer),
                Dock(tr("Words"), "words", self._build_words),
            )
        }
        self.pointing = Pointing(context, self.editor)
        self._troubles: dict[str, str] = {}
        self._closed = False
        self._panels = QTimer(self, singleShot=True, interval=_PANEL_DELAY)
        self._fill_menus()
        self._arrange()
        self._connect()
        self._apply_theme()
        self.docks.get(str(settings().value("editor/panel")), self.docks["inspector"]).raise_()
        self._retitle()
        self.open_draft.restore()
        self.editor.setFocus()
        # Loading the scanner slows this thread too, so the window comes up first.
        self._opening = QTimer(self, singleShot=True, interval=0)
        self._opening.timeout.connect(context.follow_own_words)
        self._opening.timeout.connect(self.editor.live.start)
        if is_lost:
            cause = tr("{} was missing or empty, but it has backups.", db)
            self._opening.timeout.connect(lambda: self.corpus.offer_restore(cause))
        self._opening.start()

    def swap_focus(self) -> None:
        """Tab is a separator on the page, so it cannot lead out of it."""
        if self.editor.hasFocus() and (front := self._front_panel()):
            front.take_focus()
        else:
            self.editor.setFocus()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            self.open_draft.check_file()
            self.context.follow_own_words()  # a command may have changed them

    def closeEvent(self, event: QCloseEvent) -> None:
        if self._closed:
            return
        if not self.open_draft.leave():
            event.ignore()
            return
        self._closed = True
        self._opening.stop()
        store_place(self, "editor")
        if front := self._front_panel():
            settings().setValue("editor/panel", front.name)
            settings().setValue("editor/panel_width", front.width())
        self.hide()  # the scanner may take a while to finish what it has begun
        self.open_draft.autosave.close()
        self.maintenance.stop()
        self.editor.live.stop()
        self.context.closing.emit()

    def _front_panel(self) -> Dock | None:
        return next((dock for dock in self.docks.values() if dock.in_front), None)

    def _build_notebook(self) -> QWidget:
        from poetstudio.gui.notebook.panel import NotebookPanel

        return NotebookPanel(self.context, self.open_draft)

    def _build_composer(self) -> QWidget:
        from poetstudio.gui.compose.panel import ComposePanel

        return ComposePanel(self.context, self.editor, self.poem_bar.choose_meter)

    def _build_words(self) -> QWidget:
        from poetstudio.gui.words.panel import WordsPanel

        return WordsPanel(self.context, self.editor)

    def _build_normalizer(self) -> QWidget:
        from poetstudio.gui.normalize.panel import NormalizePanel

        return NormalizePanel(self.context, self.editor)

    def _fill_menus(self) -> None:
        bar, context, switches = self.menuBar(), self.context, menus.Switches(self.context)
        file = bar.addMenu(tr("&File"))
        menus.fill_file_menu(file, context, self.open_draft, self.editor, self.docks["notebook"])
        menus.fill_edit_menu(bar.addMenu(tr("&Edit")), context, self.editor, self.finder)
        poem, view = bar.addMenu(tr("&Poem")), bar.addMenu(tr("&View"))
        menus.fill_poem_menu(poem, context, switches, self.poem_bar, self.docks["composer"])
        menus.add_revising(poem, context, self.editor, self.alternatives)
        menus.add_words(poem, context, self.docks["words"])
        menus.fill_view_menu(view, context, switches, self.poem_bar, self.docks, self.swap_focus)
        bar.addMenu(self.corpus.menu)
        bar.addMenu(self.trainers.menu)
        helping = bar.addMenu(tr("&Help"))
        menus.fill_help_menu(helping, context, self.editor, self.poem_bar, self.welcome, self)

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
            column.addWidget(widget, widget is self.editor)
        column.addWidget(self.faults)
        column.addWidget(self.alternatives)
        self.setCentralWidget(centre)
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
        self.docks["inspector"].visibilityChanged.connect(self._schedule_panels)
        self.context.said.connect(self._show_message)
        self.context.preferences_changed.connect(self._apply_theme)
        self.context.language_preferred.connect(self._follow_language)
        editor.modificationChanged.connect(self._retitle)
        live.ready.connect(self.status.clear)
        live.scanned.connect(self._clear_scanner_trouble)
        live.failed.connect(self._show_scanner_trouble)
        live.vowel_request_dropped.connect(
            lambda: self.context.say(
                tr("The text changed before its vowels were ready. Try again.")
            )
        )
        self.poem_bar.new_poem_wanted.connect(self._begin_poem)
        self.corpus.text_opened.connect(self.open_draft.open_text)
        self.corpus.backup_chosen.connect(self._restore)
        self.inspector.word_picked.connect(self._read_word_as)
        self.inspector.opinion_wanted.connect(live.fetch_opinion)
        self.inspector.meter_picked.connect(self.poem_bar.lock_meter)
        self.open_draft.renamed.connect(self._retitle)
        self.open_draft.autosave.trouble.connect(self._show_draft_trouble)
        self.open_draft.file_noticed.connect(lambda notice: self._notify("file", notice))
        live.ready.connect(self.maintenance.start)  # so that it does not slow the start
        self.maintenance.trouble.connect(self._show_backup_trouble)
        self.maintenance.damaged.connect(self._show_damage)
        self.open_draft.autosave.damaged.connect(self._show_damage)

    def _apply_theme(self) -> None:
        theme = self.context.theme
        if (sheet := style_sheet(theme)) != self.styleSheet():
            QApplication.setPalette(palette(theme))
            self.setStyleSheet(sheet)
        front = self._front_panel()
        for name, dock in self.docks.items():
            dock.present(getattr(self.context.preferences, name))
        if front and front.isHidden() and self.docks["inspector"] is not front:
            self.docks["inspector"].raise_()
        self._refresh_panels()

    @property
    def _busy(self) -> bool:
        return self.corpus.busy or self.trainers.busy

    def _follow_language(self) -> None:
        if resolved(self.context.preferences.language) == current_locale():
            return
        if self._busy or not self.open_draft.autosave.flush():
            self.context.say(tr("The language will change at the next start."))
        else:
            self.language_chosen.emit()

    def _restore(self, backup: Path) -> None:
        if self._busy:
            complain(self, tr("Work is under way. Let it end or cancel it, then restore."))
        else:
            self.backup_chosen.emit(backup)

    def _begin_poem(self, meter: Meter) -> None:
        if self.open_draft.open_text("", ""):
            self.poem_bar.lock_meter(meter)
            self.editor.setFocus()

    def _read_word_as(self, start: int, end: int) -> None:
        self.editor.select_in_line(start, end)
        read_word_as(self.context, self.editor)

    def _show_message(self, message: str) -> None:
        self.statusBar().showMessage(message, _MESSAGE_TIME)

    def _retitle(self) -> None:
        name = isolated(self.open_draft.name) if right_to_left() else self.open_draft.name
        # A draft with no file is never "unsaved": it is kept as it is typed.
        self.setWindowTitle(f"{name}[*] – Poet Studio")
        self.setWindowModified(bool(self.open_draft.path) and self.editor.document().isModified())
        self._schedule_panels()

    def _schedule_panels(self) -> None:
        if not self._panels.isActive():
            self._panels.start()

    def _refresh_panels(self) -> None:
        self.poem_bar.refresh()
        self.faults.show_line(None if self.docks["inspector"].in_front else self.editor.scansion())
        if self.docks["inspector"].in_front:
            scanned = self.editor.live.of_poem(poem := self.editor.poem())
            locked, nearest = poem.choices.meter is not None, scanned.nearest if scanned else ()
            self.inspector.show_line(self.editor.scansion(), locked, nearest)

    def _show_draft_trouble(self, cause: str) -> None:
        advice = tr("Your draft is not being kept, so save it to a file. {}", cause)
        self._notify("drafts", cause and advice)

    def _show_backup_trouble(self, cause: str) -> None:
        self._notify("backups", cause and tr("No automatic backup could be made. {}", cause))

    def _show_damage(self, cause: str) -> None:
        if "damage" not in self._troubles and not self._closed:
            self._notify("damage", cause)
            self.corpus.offer_restore(tr("{} is damaged.", self.context.db_path))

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
