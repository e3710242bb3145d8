"""The review queue, worked from the keyboard."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QComboBox, QVBoxLayout, QWidget

from poetstudio.corpus.annotations.people import Agreement, agreement
from poetstudio.corpus.annotations.review import Queue, review_queue
from poetstudio.corpus.search import Query
from poetstudio.documents.poem import Annotation
from poetstudio.gui.common.widgets import boxed, button, label
from poetstudio.gui.common.worker import Worker
from poetstudio.gui.corpus.poem_panel import PoemPanel
from poetstudio.gui.corpus.results import HitList
from poetstudio.translation import tr

_MOST_PAIRS = 6  # the filter on annotators narrows them


class Review(QWidget):
    def __init__(self, worker: Worker, poem_panel: PoemPanel) -> None:
        super().__init__()
        self._worker, self._poem_panel, self._query = worker, poem_panel, Query()
        self.list = HitList(worker, "review")
        self.list.setAccessibleName(tr("Review queue"))
        self.queue = QComboBox()
        self.queue.setAccessibleName(tr("Review queue"))
        self.queue.addItem(tr("Labels that the scanner doubts"), "labels")
        self.queue.addItem(tr("Lines that do not scan"), "lines")
        self.queue.addItem(tr("Imported annotations that differ"), "differences")
        self._mend, self._keep = button("", self.mend), button("", self.keep)
        self._hint = label(tr("↑ ↓ move · Tab goes to the poem · Ctrl+Z undoes"), quiet=True)
        self.agreement = label()
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(boxed(self.queue, self.agreement, margin=6))
        column.addWidget(self.list)
        column.addWidget(boxed(boxed(self._mend, self._keep, across=True), self._hint, margin=6))
        for part in (self._mend, self._keep):
            part.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        for key, act in (("Return", self.mend), ("Enter", self.mend), ("Space", self.keep)):
            shortcut = QShortcut(
                QKeySequence(key), self.list, act, Qt.ShortcutContext.WidgetShortcut
            )
            shortcut.setAutoRepeat(False)
        self.queue.currentIndexChanged.connect(lambda: self.load(self._query))
        self.list.found.arrived.connect(self._move_on, Qt.ConnectionType.SingleShotConnection)

    def load(self, query: Query, keep_place: bool = False) -> None:
        self._query = query
        queue: Queue = self.queue.currentData()
        mending = {
            "labels": tr("Enter: Take the Scanner's"),
            "lines": tr("Enter: Emend…"),
            "differences": tr("Enter: Take Theirs"),
        }
        self._mend.setText(mending[queue])
        of_people = queue == "differences"
        self._keep.setText(tr("Space: Keep Mine") if of_people else tr("Space: It Is Right"))
        self.agreement.setVisible(of_people)
        if of_people:
            self._worker.ask(
                "agreement", lambda tools: agreement(tools.db, query), self._show_agreement
            )
        self.list.long_notes = queue != "lines"
        find = partial(review_queue, queue=queue, query=query)
        self.list.load(find, lambda db: sum(1 for _ in find(db)), keep_place)

    def mend(self) -> None:
        hit, analysis = self.list.hit, self._poem_panel.analysis
        # A decision is about the poem that is in view.
        if not (hit and analysis and analysis.poem.id == hit.poem and analysis.poem.scan):
            return
        if hit.annotation:
            self._poem_panel.settle(hit.annotation, take_theirs=True)
        elif self.queue.currentData() == "labels":
            self._poem_panel.add(hit.poem, Annotation("meter", analysis.poem.scan.model_meter))
        else:
            self._poem_panel.ask("emendation", tr("Emend"))

    def keep(self) -> None:
        if (hit := self.list.hit) and hit.annotation:
            self._poem_panel.settle(hit.annotation, take_theirs=False)
        elif hit:
            line = None if self.queue.currentData() == "labels" else hit.line
            self._poem_panel.add(hit.poem, Annotation("checked", line=line))

    def _show_agreement(self, found: list[Agreement]) -> None:
        nobody = tr("No two people have annotated the same meter or word.")
        self.agreement.setText("\n".join(map(str, found[:_MOST_PAIRS])) or nobody)

    def _move_on(self) -> None:
        """It opens on the lines if no label is in doubt."""
        if not self.list.found.hits and self.queue.currentData() == "labels":
            self.queue.setCurrentIndex(self.queue.findData("lines"))
