"""The window of runs: their progress and scores, and which model is in use."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QSignalBlocker, Qt, QTimer, QUrl
from PySide6.QtGui import QDesktopServices, QFontDatabase, QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import (
    QHeaderView,
    QListWidget,
    QListWidgetItem,
    QMainWindow,
    QPlainTextEdit,
    QProgressBar,
    QSplitter,
    QTreeWidget,
    QTreeWidgetItem,
)

from poetstudio import models
from poetstudio.errors import InputError
from poetstudio.gui.common.context import AppContext
from poetstudio.gui.common.theme import icon, style_sheet
from poetstudio.gui.common.widgets import boxed, button, complain, confirm, fit_screen, label
from poetstudio.gui.trainers.curves import CurvesView
from poetstudio.gui.trainers.processes import Processes
from poetstudio.trainers.runs import Run, State, kept_runs
from poetstudio.translation import isolated, tr

_POLL = 700  # milliseconds


class RunsWindow(QMainWindow):
    """Closing it only hides it. Runs stop when the editor closes, and can go on later."""

    def __init__(self, context: AppContext) -> None:
        super().__init__()
        self._context = context
        self._runs: list[Run] = []
        self._chosen: Path | None = None
        self.processes = Processes(self)
        self.list, self.scores = QListWidget(), QTreeWidget()
        self.title, self.facts, self.status = label(), label(quiet=True), label()
        self.bar, self.curves = QProgressBar(textVisible=False), CurvesView(context.theme)
        self.log = QPlainTextEdit(readOnly=True)
        self.buttons = {
            name: button(text, self._for_run(act))
            for name, text, act in (
                ("cancel", tr("Cancel"), lambda run: self.processes.stop(run.folder)),
                ("resume", tr("Resume"), self.start),
                ("use", tr("Use This Model"), self._use),
                ("back", tr("Go Back to the One Before"), self._go_back),
                ("folder", tr("Open the Folder"), self._open_folder),
                ("delete", tr("Delete…"), self._ask_to_delete),
            )
        }
        self._poll = QTimer(self, interval=_POLL)
        self._arrange()
        QShortcut(QKeySequence.StandardKey.Close, self, self.close)
        self._poll.timeout.connect(self._tick)
        self.processes.ended.connect(self.refresh)
        self.list.currentRowChanged.connect(self._choose)
        context.preferences_changed.connect(self._apply_theme)
        context.closing.connect(self._shut)
        self._apply_theme()

    @property
    def run(self) -> Run | None:
        return next((run for run in self._runs if run.folder == self._chosen), None)

    def start(self, run: Run) -> None:
        self._chosen = run.folder
        self.processes.start(run.folder)
        self.refresh()

    def refresh(self) -> None:
        self._runs = kept_runs()
        if self.run is None and self._runs:
            self._chosen = self._runs[0].folder
        names = {
            "running": tr("running"), "finished": tr("finished"),
            "failed": tr("failed"), "stopped": tr("stopped"),
        }  # fmt: skip
        with QSignalBlocker(self.list):
            self.list.clear()
            for run in self._runs:
                state = tr("in use") if run.in_use else names[self._state(run)]
                item = QListWidgetItem(
                    f"{tr(run.trainer.title)}\n{run.folder.name} · {state}", self.list
                )
                if run is self.run:
                    self.list.setCurrentItem(item)
        self._show_run()

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def _tick(self) -> None:
        if self.isVisible() and (run := self.run) and run.state == "running":
            self._show_progress(run)
        elif self.isVisible() and not (run and run.folder in self.processes.running):
            self.refresh()  # one that the command line started has ended

    def _choose(self, row: int) -> None:
        self._chosen = self._runs[row].folder
        self._show_run()

    def _state(self, run: Run) -> State:
        if run.folder in self.processes.running:
            return "running"
        return "failed" if run.folder in self.processes.troubles else run.state

    def _show_run(self) -> None:
        run = self.run
        state = self._state(run) if run else None
        self._poll.start() if state == "running" else self._poll.stop()
        model = run.trainer.model if run else ""
        shown = {
            "cancel": run and run.folder in self.processes.running,
            "resume": state in ("stopped", "failed"),
            "use": run and run.usable and not run.in_use,
            "back": model and models.chosen(model),
            "folder": run,
            "delete": run and state != "running",
        }
        for name, each in self.buttons.items():
            each.setVisible(bool(shown[name]))
        self.bar.setVisible(state == "running")
        self.log.setVisible(run is not None)
        self.scores.clear()
        for name, new, current, cases in run.record.scores if run else ():
            QTreeWidgetItem(self.scores, [name, new, current, f"{cases:,}"])
        self.scores.setVisible(bool(self.scores.topLevelItemCount()))
        self.title.setText(tr(run.trainer.title) if run else tr("No runs yet"))
        self.facts.setText(self._facts(run) if run else tr("Start one from the Trainers menu."))
        if run:
            self._show_progress(run)
        else:
            self.status.clear()
            self.curves.show_curves({})

    def _facts(self, run: Run) -> str:
        record = run.record
        filters = [isolated(str(value)) for value in (record.query or {}).values() if value]
        data = ", ".join([tr("The corpus"), *filters]) if record.query else record.data
        data = f"{record.began} · {data}"
        given = ((name.replace("_", " "), value) for name, value in record.settings.items())
        return (
            data + "\n" + ", ".join(f"{name} {value}" for name, value in given if value is not None)
        )

    def _show_progress(self, run: Run) -> None:
        self.curves.show_curves(run.journal.curves())
        if (log := run.journal.log()) != self.log.toPlainText():
            self.log.setPlainText(log)
            self.log.verticalScrollBar().setValue(self.log.verticalScrollBar().maximum())
        state, stage = self._state(run), run.journal.stage()
        said = {
            "running": tr("Starting…"),
            "stopped": tr("Stopped. It can go on from its last checkpoint."),
            "failed": self.processes.troubles.get(run.folder) or run.record.error,
            "finished": tr("Its model is in use.") if run.in_use else tr("Finished."),
        }[state]
        if run.usable and not run.record.scores:
            said += " " + tr("There were too few poems to hold any out and score it.")
        if state == "running" and stage:
            self.bar.setRange(0, stage.total)
            self.bar.setValue(stage.done)
            said = stage.doing + (
                tr(": {:,} / {:,}", stage.done, stage.total) if stage.total else "…"
            )
            if stage.seconds_left is not None:
                minutes, seconds = divmod(round(stage.seconds_left), 60)
                said += tr(", {}:{:02} left", minutes, seconds)
        self.status.setText(said)

    def _for_run(self, act: Callable[[Run], object]) -> Callable[[], None]:
        def attempt() -> None:
            try:
                if run := self.run:
                    act(run)
            except (InputError, OSError) as error:
                complain(self, str(error))
            self.refresh()

        return attempt

    def _use(self, run: Run) -> None:
        run.use()
        self._context.follow_models()

    def _go_back(self, run: Run) -> None:
        models.go_back(run.trainer.model)
        self._context.follow_models()

    def _open_folder(self, run: Run) -> None:
        QDesktopServices.openUrl(QUrl.fromLocalFile(run.folder))

    def _ask_to_delete(self, run: Run) -> None:
        question = tr("Delete this run, with its checkpoints and scores?")
        confirm(self, question, self._for_run(lambda _: run.delete()))

    def _shut(self) -> None:
        self._poll.stop()
        self.processes.stop_all()
        self.close()
        self.deleteLater()

    def _apply_theme(self) -> None:
        self.setStyleSheet(style_sheet(self._context.theme))
        self.curves.apply_theme(self._context.theme)

    def _arrange(self) -> None:
        self.setWindowTitle(tr("Runs and Models – Poet Studio"))
        self.setWindowIcon(icon("poetstudio"))
        self.list.setObjectName("inspector")
        self.list.setAccessibleName(tr("Runs"))
        self.list.setSpacing(4)
        self.title.setStyleSheet("font-size: 20px")
        self.status.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.bar.setFixedHeight(8)
        self.log.setAccessibleName(tr("Log"))
        self.log.setLayoutDirection(Qt.LayoutDirection.LeftToRight)  # it is in English
        self.log.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.log.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.scores.setAccessibleName(tr("Scores"))
        self.scores.setRootIsDecorated(False)
        self.scores.setHeaderLabels(
            [tr("Score"), tr("This model"), tr("The one then in use"), tr("Of")]
        )
        self.scores.header().setStretchLastSection(False)
        self.scores.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        row = boxed(*self.buttons.values(), None, across=True)
        parts = self.title, self.facts, self.status, self.bar, self.curves, self.scores, self.log
        page = boxed(*parts, None, row, margin=16)
        for each, share in ((self.curves, 3), (self.scores, 4), (self.log, 2)):
            page.layout().setStretchFactor(each, share)  # type: ignore[union-attr]
        panes = QSplitter(childrenCollapsible=False)
        panes.addWidget(self.list)
        panes.addWidget(page)
        panes.setSizes([250, 780])
        self.setCentralWidget(panes)
        fit_screen(self, 1040, 700)
