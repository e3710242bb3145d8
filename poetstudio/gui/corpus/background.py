"""The corpus window's long work: its commands, the scan behind them, and their progress."""

from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QProgressBar, QWidget

from poetstudio.gui.common.widgets import button, label, message_box
from poetstudio.gui.corpus.commands import Commands
from poetstudio.translation import tr

_STEPS = 1000
_MOST_REMARKS = 12


def report(parent: QWidget, result: str, remarks: str) -> None:
    lines = remarks.splitlines()
    box = message_box(parent, "\n".join([result, *lines[:_MOST_REMARKS]]))
    if len(lines) > _MOST_REMARKS:
        box.setInformativeText(tr("And {:,} more.", len(lines) - _MOST_REMARKS))
        box.setDetailedText(remarks)
    box.open()


class Background(QWidget):
    """It stands in the status bar, and is seen only while something runs."""

    said = Signal(str)
    ended = Signal(bool)  # whether it was a job, which may have left something to scan

    def __init__(self, path: Path) -> None:
        super().__init__()
        self.jobs, self.scans = Commands(path, self), Commands(path, self)
        self.paused = False  # the scan
        self.doing, self.bar = label(), QProgressBar(textVisible=False)
        self.stop = button(tr("Cancel"), self.cancel)
        self.doing.setWordWrap(False)
        self.bar.setFixedWidth(180)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        for part in (self.doing, self.bar, self.stop):
            row.addWidget(part)
        self.scans.failed.connect(self._pause)
        self.jobs.succeeded.connect(self.resume)
        self.jobs.progressed.connect(self._show_progress)
        self.scans.progressed.connect(self._show_scanning)
        for commands in (self.jobs, self.scans):
            commands.started.connect(self._show_start)
            commands.ended.connect(self._take_end)

    @property
    def busy(self) -> bool:
        return self.jobs.busy or self.scans.busy

    def scan_if(self, needed: bool) -> None:
        if needed and not (self.paused or self.scans.busy):
            self.scans.run("scan")

    def resume(self) -> None:
        self.paused = False

    def cancel(self) -> None:
        if self.jobs.busy:
            self.jobs.cancel()
            self.scans.run("scan")  # which first clears away a cancelled import
            self.said.emit(tr("Cancelled."))
        else:
            self.paused = True
            self.scans.cancel()
            self.said.emit(tr("Scanning is paused. Corpus → Scan goes on with it."))

    def _pause(self) -> None:
        self.paused = True

    def _take_end(self) -> None:
        self.setVisible(self.busy)
        self.ended.emit(self.sender() is self.jobs)

    def _show_start(self) -> None:
        self._show_progress(tr("Working") if self.jobs.busy else tr("Scanning"), 0, 0)

    def _show_scanning(self, doing: str, done: int, total: int) -> None:
        if not self.jobs.busy:
            self._show_progress(doing, done, total)

    def _show_progress(self, doing: str, done: int, total: int) -> None:
        self.doing.setText(doing[:70])
        self.bar.setRange(0, _STEPS if total else 0)
        self.bar.setValue(_STEPS * done // max(total, 1))
        self.show()
