"""All the faults of the line at the caret, under the page, while the inspector is out of sight."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QSizePolicy

from poetstudio.gui.common.context import AppContext
from poetstudio.gui.inspector.markup import advice, paragraph, told
from poetstudio.prosody.scansion import Scansion


class FaultStrip(QLabel):
    def __init__(self, context: AppContext) -> None:
        super().__init__(wordWrap=True, margin=8, textFormat=Qt.TextFormat.RichText)
        self.setObjectName("panel")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._context = context
        self.hide()

    def show_line(self, line: Scansion | None) -> None:
        theme, html = self._context.theme, ""
        if line and line.verdict != "unmetered":
            for note in line.faults + line.rhyme_faults:
                how = f'<span style="color:{theme.muted}">{advice(line, note)}</span>'
                html += paragraph(f"{told(line, note)}. {how}", theme.fault)
        self.setText(html)
        self.setVisible(bool(html))
