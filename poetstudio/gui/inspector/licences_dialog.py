"""All the licences, each with its sentence and example."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QVBoxLayout, QWidget

from poetstudio.gui.common.context import AppContext
from poetstudio.gui.common.widgets import Readout, fit_screen
from poetstudio.gui.inspector.markup import lesson, paragraph
from poetstudio.notebook.draft_poem import DraftPoem
from poetstudio.prosody.fitting.licences import LICENCES
from poetstudio.translation import tr


class LicencesDialog(QDialog):
    def __init__(self, context: AppContext, poem: DraftPoem, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(tr("Licences"))
        theme = context.theme
        self.page = Readout(tr("Licences"), margin=20)
        self.page.show_html(
            "".join(
                paragraph(f"<b>{tr(licence.name)}</b>", theme.ink, above=16)
                + lesson(kind, poem.lang, poem.script, context)
                for kind, licence in LICENCES.items()
            )
        )
        QVBoxLayout(self).addWidget(self.page)
        fit_screen(self, 640, 720)
