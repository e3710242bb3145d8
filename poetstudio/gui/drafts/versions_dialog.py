"""Looking at a draft's earlier versions, and bringing one back."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFont, QTextOption
from PySide6.QtWidgets import QListWidget, QSizePolicy, QSplitter, QTextEdit, QWidget

from poetstudio.gui.common.terms import moment
from poetstudio.gui.common.widgets import RIGHT, Dialog, fit_screen, label
from poetstudio.notebook.versions import Version
from poetstudio.script.detect import detect_lang
from poetstudio.script.letters import Lang
from poetstudio.translation import tr

Content = tuple[str, dict[str, Any]]  # a version's text, and the draft's settings then

_SHOWN = 20_000  # characters; laying out more would hold the window up


class VersionsDialog(Dialog):
    chosen = Signal(str, object)

    def __init__(
        self,
        parent: QWidget,
        versions: list[Version],
        read: Callable[[Version], Content | None],
        font_for: Callable[[Lang], QFont],
    ) -> None:
        super().__init__(parent, tr("Earlier versions"), tr("Restore"))
        self._versions, self._read, self._font_for = versions, read, font_for
        self._content: Content | None = None
        self.list = QListWidget()
        self.list.setAlternatingRowColors(True)
        self.list.setAccessibleName(tr("Earlier versions"))
        for version in versions:
            about = tr("before a large deletion") if version.lost else ""
            size = tr("{:,} characters", version.size)
            self.list.addItem(
                f"{moment(version.written)}\n{tr(', ').join(filter(None, (size, about)))}"
            )
        self.page = QTextEdit(readOnly=True, tabChangesFocus=True)
        self.page.setObjectName("page")
        self.page.setAccessibleName(tr("Preview"))
        option = QTextOption(RIGHT)
        option.setTextDirection(Qt.LayoutDirection.RightToLeft)
        self.page.document().setDefaultTextOption(option)
        self.page.document().setDocumentMargin(16)
        panes = QSplitter(childrenCollapsible=False)
        panes.addWidget(self.list)
        panes.addWidget(self.page)
        panes.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        panes.setSizes([290, 610])
        advice = tr("The text now on the page is kept as a version too, and Undo brings it back.")
        self.arrange(panes, label(advice, quiet=True))
        fit_screen(self, 920, 620)
        self.list.currentRowChanged.connect(self._show)
        self.list.setCurrentRow(0)

    def accept(self) -> None:
        if self._content:
            super().accept()
            self.chosen.emit(*self._content)

    def _show(self, row: int) -> None:
        self._content = self._read(self._versions[row])
        text = self._content[0] if self._content else ""
        shown = text if len(text) <= _SHOWN else f"{text[:_SHOWN]}\n…"
        self.page.setFont(self._font_for(detect_lang(shown.split("\n"))))
        self.page.setPlainText(shown)
        self.go.setEnabled(self._content is not None)
