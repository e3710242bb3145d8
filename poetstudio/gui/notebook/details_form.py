"""What the poet says of one poem. It is kept as it is typed."""

from datetime import date

from PySide6.QtCore import QDate, Qt, Signal
from PySide6.QtWidgets import QCheckBox, QDateEdit, QFormLayout, QWidget

from poetstudio.gui.common import terms
from poetstudio.gui.common.half_space import VerseField
from poetstudio.gui.common.widgets import boxed
from poetstudio.notebook.library import LONGEST_NAME, Details, Entry, parse_tags
from poetstudio.translation import tr


class DetailsForm(QWidget):
    changed = Signal(int, object)  # a draft's id and its details

    def __init__(self) -> None:
        super().__init__()
        self._id = 0
        self.title, self.tags = VerseField(), VerseField()
        self.tags.setPlaceholderText(tr("With commas between them"))
        self.date, self.finished = QDateEdit(), QCheckBox(tr("Finished"))
        calendar, locale = terms.calendar()
        self.date.setLayoutDirection(Qt.LayoutDirection.LeftToRight)  # or Qt reverses its parts
        self.date.setLocale(locale)
        self.date.setCalendar(calendar)
        self.date.setCalendarPopup(True)
        self.date.setDisplayFormat("yyyy/MM/dd")
        self.date.setAccessibleName(tr("Date"))
        form = QFormLayout(self)
        form.setContentsMargins(2, 4, 2, 0)
        form.addRow(tr("Title"), self.title)
        form.addRow(tr("Tags"), self.tags)
        form.addRow(tr("Date"), boxed(self.date, self.finished, across=True))
        for field in (self.title, self.tags):
            field.setMaxLength(LONGEST_NAME)
            field.textEdited.connect(self._tell)
        self.date.dateChanged.connect(self._tell)
        self.finished.toggled.connect(self._tell)
        self.show_entry(None)

    def show_entry(self, entry: Entry | None) -> None:
        if entry and entry.id == self._id and self.isAncestorOf(self.window().focusWidget()):
            return  # what is being typed is newer
        self._id = 0  # so that filling the fields is not taken for a change
        title, day, tags, finished = entry.details if entry else Details("", date.today())
        self.title.setText(title)
        self.tags.setText(tr(", ").join(tags))
        self.date.setDate(QDate(day.year, day.month, day.day))
        self.finished.setChecked(finished)
        self.setEnabled(entry is not None)
        self._id = entry.id if entry else 0

    def _tell(self) -> None:
        if self._id:
            day = self.date.date()
            details = Details(
                self.title.text().strip(),
                date(day.year(), day.month(), day.day()),
                parse_tags(self.tags.text()),
                self.finished.isChecked(),
            )
            self.changed.emit(self._id, details)
