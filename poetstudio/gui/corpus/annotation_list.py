"""A poem's annotations, the latest first, each in full."""

from collections.abc import Sequence
from html import escape

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QListView, QListWidget, QListWidgetItem

from poetstudio.corpus.annotations.annotating import HistoryEntry, described, signature
from poetstudio.documents.poem import SOURCE, Poem
from poetstudio.gui.common.terms import shortened
from poetstudio.translation import isolated, right_to_left, tr

_ID = Qt.ItemDataRole.UserRole
_LONGEST = 600  # characters; a longer note is read in the line's details


def signed(author: str) -> str:
    names = {SOURCE: tr("source"), "scanner": tr("scanner")}
    return isolated(names.get(author) or signature(author))


class AnnotationList(QListWidget):
    toggled = Signal(int, bool)  # an annotation's id, and whether it is undone

    def __init__(self) -> None:
        super().__init__()
        self.setWordWrap(True)
        self.setSpacing(3)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setObjectName("inspector")
        self.setAccessibleName(tr("Annotations"))
        self.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setToolTip(tr("Double-click or press Enter to undo one, or to bring it back."))
        self.itemActivated.connect(lambda item: self.toggled.emit(*item.data(_ID)))

    def show_history(self, poem: Poem, history: Sequence[HistoryEntry]) -> None:
        self.clear()
        start = "\u200f" if right_to_left() else ""
        for annotation, withdrawn, by, rivals in reversed(history):
            text = described(poem, annotation, isolated)
            text = tr("Waiting: {}", text) if rivals else text
            who = f"{signed(annotation.author)} {isolated(annotation.made[:10])}"
            item = QListWidgetItem(
                f"{start}{shortened(' '.join(text.split()), _LONGEST)} · {who}", self
            )
            item.setData(_ID, (annotation.id, bool(withdrawn)))
            undone = tr("Undone by {}, {}", signed(by or ""), withdrawn[:10]) if withdrawn else ""
            item.setToolTip(f"<p>{escape(text)}</p>{escape(undone)}")
            font = item.font()
            font.setStrikeOut(bool(withdrawn))
            font.setItalic(bool(rivals))
            item.setFont(font)
