"""Searchable lists to pick from."""

from collections.abc import Sequence
from unicodedata import normalize

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QLineEdit,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from poetstudio.gui.common.fonts import NASKH, other_typeface, pixel_font
from poetstudio.gui.common.terms import by_foot
from poetstudio.gui.common.widgets import LEFT, RIGHT, fit_screen
from poetstudio.prosody.meter_names import as_pattern
from poetstudio.prosody.meters import Meter, catalogue
from poetstudio.prosody.term_sounds import terms_in
from poetstudio.script.letters import Lang
from poetstudio.script.roman import casually
from poetstudio.script.scripts import Script
from poetstudio.script.search import search_key
from poetstudio.translation import tr

_Role = QDialogButtonBox.ButtonRole
_INDEX = Qt.ItemDataRole.UserRole


class ChooserDialog(QDialog):
    """`chosen` carries the value of the row that was picked."""

    chosen = Signal(object)

    def __init__(self, parent: QWidget, title: str, hint: str, verb: str) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.search = QLineEdit()
        self.list = QTreeWidget()
        self.list.setRootIsDecorated(False)
        self.list.setAlternatingRowColors(True)
        self.list.setUniformRowHeights(True)
        self.setWindowTitle(title)
        self.search.setPlaceholderText(hint)
        self.search.setAccessibleName(tr("Search"))
        self.list.setAccessibleName(title)
        self.buttons = QDialogButtonBox()
        self.ok = self.buttons.addButton(verb, _Role.AcceptRole)
        self.ok.setDefault(True)
        self.cancel = self.buttons.addButton(tr("Cancel"), _Role.RejectRole)
        self.column = QVBoxLayout(self)
        for widget in (self.search, self.list, self.buttons):
            self.column.addWidget(widget)
        fit_screen(self, 920, 620)
        self._values: list[object] = []
        self._keys: list[str] = []
        self.search.textChanged.connect(self._filter)
        self.list.itemDoubleClicked.connect(lambda: self.accept())
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)

    def selected(self) -> object:
        items = self.list.selectedItems()
        return self._values[items[0].data(0, _INDEX)] if items else None

    def accept(self) -> None:
        if (value := self.selected()) is not None:
            super().accept()
            self.chosen.emit(value)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down) and self.search.hasFocus():
            self.list.keyPressEvent(event)
        else:
            super().keyPressEvent(event)

    def _add(
        self,
        value: object,
        cells: Sequence[str],
        key: str,
        verse_cells: int,
        script: Script = "arabic",
    ) -> None:
        item = QTreeWidgetItem(self.list, list(cells))
        item.setData(0, _INDEX, len(self._values))
        font, side = pixel_font(NASKH, 16), RIGHT
        if script != "arabic":
            font, side = other_typeface(script, 17).font, LEFT
        for column in range(verse_cells):
            item.setFont(column, font)
            item.setTextAlignment(column, side)
            self.list.headerItem().setTextAlignment(column, side)
        self._values.append(value)
        self._keys.append(key)
        if self.list.topLevelItemCount() == 1:
            self.list.setCurrentItem(item)

    def _matches(self, key: str, query: str) -> bool:
        return search_key(query).replace(" ", "") in key

    def _filter(self, query: str) -> None:
        self.list.clearSelection()
        for row in range(self.list.topLevelItemCount()):
            if item := self.list.topLevelItem(row):
                item.setHidden(not self._matches(self._keys[item.data(0, _INDEX)], query))
                if not item.isHidden() and not self.list.selectedItems():
                    self.list.setCurrentItem(item)


class MeterChooser(ChooserDialog):
    def __init__(self, lang: Lang, current: Meter | None, numbers: bool, parent: QWidget) -> None:
        hint = tr("Search by feet, name or pattern: {} or {}", "u--u--", "122122")
        super().__init__(parent, tr("Meters"), hint, tr("Set"))
        self._numbers = numbers
        self.list.setHeaderLabels([tr("Feet"), tr("Name"), tr("Pattern")])
        self.list.setColumnWidth(0, 290)
        self.list.setColumnWidth(1, 290)
        self.fill(lang, current)

    def fill(self, lang: Lang, current: Meter | None, script: Script = "arabic") -> None:
        self.list.clear()
        for meter in sorted(catalogue(lang), key=lambda meter: meter is not current):
            names = [terms_in(text, script) for text in (meter.feet, meter.name)]
            # Roman letters are typed without their marks, or with a long vowel doubled.
            typed = (form for text in names for form in (normalize("NFD", text), casually(text)))
            key = "|".join([meter.pattern, *map(search_key, [*names, *typed]), meter.id])
            self._add(meter, (*names, by_foot(meter.foot_patterns, self._numbers)), key, 2, script)
        self._filter(self.search.text())

    def _matches(self, key: str, query: str) -> bool:
        pattern = as_pattern(query)
        if set(pattern) <= set("u-"):
            return key.startswith(pattern)
        return all(word in key.replace(" ", "") for word in search_key(query).split())
