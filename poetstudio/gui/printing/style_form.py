"""The choices of how poems are set. The last ones are kept between starts."""

from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QWidget

from poetstudio.documents.typesetting import Style
from poetstudio.gui.common.preferences import settings
from poetstudio.translation import number, tr

_SIZES = (9, 10, 11, 12, 13, 14, 16, 18, 20, 24, 28, 36)


def _choices() -> dict[str, tuple[str, dict[Any, str]]]:
    """By the field of `Style`: its label, and its values with their names."""
    papers = {"a4": "A4", "a5": "A5", "b5": "B5", "letter": "Letter"}
    looks = {"paper": tr("Old paper"), "plain": tr("White"), "night": tr("Night"),
             "tile": tr("Turquoise")}  # fmt: skip
    scripts = {"auto": tr("By language"), "naskh": tr("Naskh"), "nastaliq": tr("Nastaliq")}
    layouts = {"auto": tr("As fits"), "columns": tr("Two columns"),
               "staggered": tr("Staggered"), "stacked": tr("One under the other")}  # fmt: skip
    vowels = {"as-written": tr("As written"), "added": tr("With the scanner's added"),
              "none": tr("None")}  # fmt: skip
    apparatus = {"auto": tr("Where there is one"), "spelling": tr("With other spellings"),
                 "readings": tr("Always number the verses"), "none": tr("None")}  # fmt: skip
    return {
        "paper": (tr("Pape&r"), papers),
        "look": (tr("St&yle"), looks),
        "script": (tr("&Font"), scripts),
        "size": (tr("Si&ze"), {0: tr("As fits")} | {size: number(size) for size in _SIZES}),
        "layout": (tr("&Hemistichs"), layouts),
        "vowels": (tr("&Vowels"), vowels),
        "apparatus": (tr("Apparatus"), apparatus),
    }


class StyleForm(QWidget):
    changed = Signal()

    def __init__(self, critical: bool = False) -> None:
        """Only the corpus's poems can be `critical` editions, and have an apparatus."""
        super().__init__()
        self._critical = critical
        self._form = QFormLayout(self)
        self._form.setContentsMargins(0, 0, 0, 0)
        self.boxes: dict[str, QComboBox] = {}
        for field, (text, values) in _choices().items():
            box = self.boxes[field] = QComboBox()
            for value, name in values.items():
                box.addItem(name, value)
            stored = settings().value(f"printing/{field}", Style._field_defaults[field])
            known = list(map(str, values))
            box.setCurrentIndex(known.index(str(stored)) if str(stored) in known else 0)
            box.currentIndexChanged.connect(self._follow)
            self._form.addRow(text, box)
        self.marks = QCheckBox(tr("Long and short &marks"))
        self.marks.toggled.connect(self._follow)
        self._form.addRow(self.marks)
        self.set_for_picture(False)

    @property
    def chosen(self) -> Style:
        values = {field: box.currentData() for field, box in self.boxes.items()}
        return Style(marks=self.marks.isChecked(), **values)

    def set_for_picture(self, is_picture: bool) -> None:
        for field, shown in {"look": is_picture, "paper": not is_picture}.items():
            self._form.setRowVisible(self.boxes[field], shown)
        self._form.setRowVisible(self.boxes["size"], not is_picture)
        self._form.setRowVisible(self.boxes["apparatus"], self._critical and not is_picture)

    def _follow(self) -> None:
        for field, box in self.boxes.items():
            settings().setValue(f"printing/{field}", box.currentData())
        self.changed.emit()
