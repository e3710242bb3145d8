"""A draft's versions side by side, and bringing one back."""

from collections.abc import Callable
from html import escape
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import (
    QComboBox,
    QListWidget,
    QSizePolicy,
    QSplitter,
    QTextBrowser,
    QWidget,
)

from poetstudio.gui.common.context import AppContext
from poetstudio.gui.common.locale import direction_of, table_row
from poetstudio.gui.common.terms import moment
from poetstudio.gui.common.widgets import Dialog, boxed, fit_screen, label
from poetstudio.notebook.comparison import Pair, Side, compared
from poetstudio.notebook.versions import Version
from poetstudio.script.detect import detect_lang
from poetstudio.script.edits import changed_span
from poetstudio.script.scripts import poem_script
from poetstudio.translation import tr

Content = tuple[str, dict[str, Any]]  # a version's text, and the draft's settings then

_SIZE = 17  # pixels
_SHOWN = 20_000  # characters of each text; laying out more would hold the window up
_LEAD = 200  # characters shown before the first change of a longer text


class VersionsDialog(Dialog):
    chosen = Signal(str, object)

    def __init__(
        self,
        context: AppContext,
        parent: QWidget,
        text: str,
        versions: list[Version],
        read: Callable[[Version], Content | None],
    ) -> None:
        """`text` is the one on the page."""
        super().__init__(parent, tr("Earlier versions"), tr("Restore"))
        self._context, self._text, self._versions, self._read = context, text, versions, read
        self._content: Content | None = None
        self.list, self.other = QListWidget(), QComboBox()
        self.list.setAlternatingRowColors(True)
        self.list.setAccessibleName(tr("Earlier versions"))
        self.other.setAccessibleName(tr("Compare with"))
        self.other.addItem(tr("The text as it is now"))
        for version in versions:
            about = tr("before a large deletion") if version.lost else ""
            size = tr("{:,} characters", version.size)
            self.list.addItem(
                f"{moment(version.written)}\n{tr(', ').join(filter(None, (size, about)))}"
            )
            self.other.addItem(moment(version.written))
        self.page = QTextBrowser()
        self.page.setObjectName("page")
        self.page.setAccessibleName(tr("Preview"))
        self.page.document().setDocumentMargin(12)
        panes = QSplitter(childrenCollapsible=False)
        panes.addWidget(boxed(self.list, label(tr("Compare with"), quiet=True), self.other))
        panes.addWidget(self.page)
        panes.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        panes.setSizes([230, 790])
        advice = tr("The text now on the page is kept as a version too, and Undo brings it back.")
        self.arrange(panes, label(advice, quiet=True))
        fit_screen(self, 1060, 660)
        self.list.currentRowChanged.connect(self._show)
        self.other.currentIndexChanged.connect(self._show)
        self.list.setCurrentRow(0)

    def accept(self) -> None:
        if self._content:
            super().accept()
            self.chosen.emit(*self._content)

    def _show(self) -> None:
        version, at = self._versions[self.list.currentRow()], self.other.currentIndex()
        self._content = self._read(version)
        other = self._read(self._versions[at - 1]) if at else (self._text, {})
        old, new = _shortened(*(each[0] if each else "" for each in (self._content, other)))
        lines = (old or new).split("\n")
        self.page.setFont(self._context.verse_font(detect_lang(lines), _SIZE, poem_script(lines)))
        style = f"font-family:Vazirmatn; font-size:13px; color:{self._context.theme.muted}"
        names = (moment(version.written), self.other.currentText())
        heads = table_row(*(f'<th width="50%" style="{style}">{name}</th>' for name in names))
        rows = "".join(map(self._row, compared(old, new)))
        self.page.setHtml(
            f'<table width="100%" cellspacing="0" cellpadding="4">{heads}{rows}</table>'
        )
        self.go.setEnabled(self._content is not None)

    def _row(self, pair: Pair) -> str:
        theme = self._context.theme
        return table_row(_cell(pair[0], theme.found), _cell(pair[1], theme.selection))


def _shortened(old: str, new: str) -> tuple[str, str]:
    """Long texts are shown from the line of their first difference."""
    if max(len(old), len(new)) <= _SHOWN:
        return old, new
    start = old.rfind("\n", 0, max(changed_span(old, new).start - _LEAD, 0)) + 1

    def part(text: str) -> str:
        more = len(text) > start + _SHOWN
        return "…\n" * bool(start) + text[start : start + _SHOWN] + "\n…" * more

    return part(old), part(new)


def _cell(side: Side | None, colour: str) -> str:
    """Only whole words are marked: a format that changes inside a word wrecks Nastaliq."""
    text, changed = side or Side("")
    html, done = "", 0
    for start, end in changed:
        html += f'{escape(text[done:start])}<span style="background:{colour}">'
        html, done = f"{html}{escape(text[start:end])}</span>", end
    html += escape(text[done:])
    style = "margin:0 12px; white-space:pre-wrap"
    return f'<td><p dir="{direction_of(text)}" style="{style}">{html}</p></td>'
