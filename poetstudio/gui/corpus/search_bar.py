"""The field for a search's text, and the choice of where to look for it."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QWidget

from poetstudio.gui.common.fonts import NASKH, pixel_font
from poetstudio.gui.common.half_space import VerseField
from poetstudio.gui.common.widgets import RIGHT
from poetstudio.translation import tr


class SearchBar(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.field, self.within = VerseField(), QComboBox()
        self.field.setPlaceholderText(tr("Search words or a phrase"))
        self.field.setAccessibleName(tr("Search"))
        self.field.setClearButtonEnabled(True)
        self.field.setFont(pixel_font(NASKH, 17))
        self.field.setAlignment(RIGHT)
        self.field.setToolTip(
            tr('a | b: either · a + b: both · a*, *a: beginning, ending · "a": the whole word')
        )
        self.within.setAccessibleName(tr("Where to search"))
        for name, scope in (
            (tr("in a line"), "line"), (tr("in a couplet"), "couplet"), (tr("in notes"), "notes"),
        ):  # fmt: skip
            self.within.addItem(name, scope)
        row = QHBoxLayout(self)
        row.setContentsMargins(8, 8, 8, 8)
        row.addWidget(self.field)
        row.addWidget(self.within)
        self.field.textChanged.connect(self.changed)
        self.within.currentIndexChanged.connect(self.changed)

    def begin(self) -> None:
        self.field.setFocus()
        self.field.selectAll()
