"""Asking for one annotation."""

from typing import get_args

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QLineEdit, QPlainTextEdit, QWidget

from poetstudio.documents.edition import WEIGHTS, check_place, check_sense, with_its_spaces
from poetstudio.documents.poem import Annotation, Poem
from poetstudio.errors import InputError
from poetstudio.gui.common import terms
from poetstudio.gui.common.fonts import NASKH, pixel_font
from poetstudio.gui.common.half_space import VerseField
from poetstudio.gui.common.widgets import RIGHT, Dialog, label
from poetstudio.prosody.scansion import Form
from poetstudio.translation import tr


class AnnotationDialog(Dialog):
    """`draft` has its kind and place, and the value to start from.

    It stays open until it is told that what it has `made` is stored.
    """

    made = Signal(object)

    def __init__(self, parent: QWidget, title: str, poem: Poem, draft: Annotation) -> None:
        super().__init__(parent, title, tr("Add"))
        self._poem, self._draft = poem, draft
        self._storing = False
        self.value = VerseField()
        self.value.setText(draft.value)
        self.value.setFont(pixel_font(NASKH, 22))
        self.value.setAlignment(RIGHT)
        self.note = QPlainTextEdit()
        self.note.setTabChangesFocus(True)
        self.weight = QComboBox()
        names = (tr("Short"), tr("Long"), tr("Overlong"))
        for name, weight in zip(names, WEIGHTS, strict=True):
            self.weight.addItem(name, weight)
        self.weight.setCurrentIndex(max(0, self.weight.findData(draft.value)))
        self.witness, self.folio = QLineEdit(draft.witness), QLineEdit(draft.folio)
        self.witness.setPlaceholderText(tr("one siglum, or several with commas between"))
        self.remember = QCheckBox(tr("&Remember this word, and read it so everywhere"))
        self.form = QComboBox()
        for each in get_args(Form):
            self.form.addItem(terms.form(each), each)
        self.form.setCurrentIndex(max(0, self.form.findData(draft.value)))
        fields: dict[str, list[tuple[str, QWidget]]] = {
            "weight": [(tr("&Weight"), self.weight)],
            "vowels": [(tr("With &vowels"), self.value), ("", self.remember)],
            "emendation": [(tr("&Read"), self.value)],
            "variant": [(tr("&Reading"), self.value)],
            "gap": [(tr("&Reason"), self.value)],
            "supplied": [(tr("&Reason"), self.value)],
            "unclear": [(tr("&Reason"), self.value)],
            "page": [],
            "tag": [(tr("&Tag"), self.value)],
            "note": [(tr("&Note"), self.note)],
            "form": [(tr("Form"), self.form)],
            "rhyme": [(tr("Rhyme"), self.value)],
            "radif": [(tr("Radif"), self.value)],
        }
        rows = fields[draft.kind]
        if draft.kind in ("variant", "gap", "page"):
            rows += [(tr("&Witness"), self.witness), (tr("&Folio"), self.folio)]
        body = QWidget()
        form = QFormLayout(body)
        if draft.line is not None:
            text = poem.lines[draft.line].text
            whole = draft.start is None or draft.last_line is not None
            shown = label((text if whole else text[slice(*draft.span)])[:200])
            shown.setStyleSheet(f'font-family: "{NASKH}"; font-size: 22px')
            form.addRow(tr("Line {}", draft.line + 1), shown)
        for name, field in rows:
            form.addRow(name, field)
        self.arrange(body)
        self.setMinimumWidth(480)
        QShortcut(QKeySequence("Ctrl+Return"), self, self.accept)
        rows[0][1].setFocus()

    def take_success(self) -> None:
        self._storing = False
        super().accept()

    def take_failure(self, cause: str) -> None:
        self._storing = False
        self.buttons.setEnabled(True)
        self.tell(cause)

    def reject(self) -> None:
        if not self._storing:
            super().reject()

    def accept(self) -> None:
        if self._storing:
            return
        kind = self._draft.kind
        values = {"weight": self.weight.currentData(), "note": self.note.toPlainText()}
        values["form"] = self.form.currentData()
        annotation = self._draft._replace(
            kind="word" if self.remember.isChecked() else kind,
            value=values.get(kind, self.value.text()),
            witness=self.witness.text().strip(),
            folio=self.folio.text().strip(),
        )
        if kind == "emendation":
            annotation = with_its_spaces(self._poem.lines[annotation.line or 0].text, annotation)
        try:  # while the dialog still holds what was typed
            check_place(self._poem, annotation)
            check_sense(self._poem, annotation)
        except InputError as error:
            self.tell(str(error))
            return
        self._storing = True
        self.buttons.setEnabled(False)
        self.made.emit(annotation)
