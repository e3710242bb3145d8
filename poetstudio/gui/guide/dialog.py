"""The meter guide: every meter of both languages, a real line in it, and the way to write in it."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QDialogButtonBox, QTabBar, QWidget

from poetstudio.gui.common import terms
from poetstudio.gui.common.choosers import MeterChooser
from poetstudio.gui.common.context import AppContext
from poetstudio.gui.common.fonts import typeface_for
from poetstudio.gui.common.widgets import label
from poetstudio.gui.common.worker import Tools
from poetstudio.gui.verse.geometry import EDGE, RowGeometry
from poetstudio.gui.verse.lettering import lettering
from poetstudio.gui.verse.marks import marks_of
from poetstudio.gui.verse.notation import notate
from poetstudio.notebook.manuscript import DraftPoem
from poetstudio.prosody.meters import Example, Meter, examples
from poetstudio.prosody.scansion import Scansion
from poetstudio.prosody.term_sounds import terms_in
from poetstudio.script.languages import LANGS
from poetstudio.script.scripts import Script, script_of, scripts_of
from poetstudio.translation import tr

_SIZE = 25  # pixels
_TABS = [(lang, script) for lang in LANGS for script in scripts_of(lang)]


class ExampleLine(QWidget):
    """One line, as the page would show it."""

    def __init__(self, context: AppContext) -> None:
        super().__init__()
        self._context = context
        self.line: Scansion | None = None
        self.setFixedHeight(typeface_for("ur", "nastaliq", _SIZE).pitch + 8)

    def show_line(self, line: Scansion | None) -> None:
        self.line = line
        self.setAccessibleName(line.diacritized if line else "")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, chosen = self._context.theme, self._context.preferences
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(theme.paper))
            if self.line is None:
                return
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            script = script_of(self.line.text) or "arabic"
            size = _SIZE if script == "arabic" else _SIZE - 4
            typeface = self._context.typeface(self.line.lang, size, script)
            top = (self.height() - typeface.pitch) // 2
            geometry = RowGeometry(typeface, self.width() - EDGE, top, script != "arabic")
            notation = notate(self.line.text, (self.line,))
            letters = lettering(self.line.text, notation.vowels, geometry)
            painter.translate((EDGE - letters.left(0)) / 2, 0)
            marks_of(notation, letters).draw_weights(painter, theme, chosen.weights == "numbers")
            letters.draw(painter, theme.ink, theme.vowel)


class MeterGuide(MeterChooser):
    """`chosen` is for the poem at the caret, and `begun` for a new one."""

    begun = Signal(object)

    def __init__(
        self, context: AppContext, poem: DraftPoem, current: Meter | None, parent: QWidget
    ) -> None:
        super().__init__(poem.lang, current, context.preferences.weights == "numbers", parent)
        self.setWindowTitle(tr("Meter Guide"))
        self._held_to = poem.lang if poem.lines else None
        self._worker = context.worker(self)
        self.languages = QTabBar(expanding=False, drawBase=False)
        self.languages.setAccessibleName(tr("Language"))
        for lang, script in _TABS:
            self.languages.addTab(terms.script(script) if lang == "ur" else terms.language(lang))
        if (poem.lang, poem.script) in _TABS:
            self.languages.setCurrentIndex(_TABS.index((poem.lang, poem.script)))
        self._current = current
        self.example, self.poet = ExampleLine(context), label(quiet=True)
        self.poet.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.column.insertWidget(0, self.languages)
        self.column.insertWidget(3, self.example)
        self.column.insertWidget(4, self.poet)
        self.ok.setText(tr("Lock for This Poem"))
        self.new = self.buttons.addButton(
            tr("&New Poem in It"), QDialogButtonBox.ButtonRole.ActionRole
        )
        self.new.clicked.connect(self._begin)
        self.languages.currentChanged.connect(self._list_meters)
        self.list.itemSelectionChanged.connect(self._follow)
        self.finished.connect(self._worker.stop)
        context.closing.connect(self.reject)
        self.search.setFocus()
        self._list_meters()

    def accept(self) -> None:
        if self.ok.isEnabled():
            super().accept()
        else:
            self._begin()

    def _begin(self) -> None:
        if meter := self.selected():
            self.reject()
            self.begun.emit(meter)

    def _list_meters(self) -> None:
        lang, script = _TABS[self.languages.currentIndex()]
        self.fill(lang, self._current, script)

    def _follow(self) -> None:
        meter = self.selected()
        self.ok.setEnabled(isinstance(meter, Meter) and self._held_to in (None, meter.lang))
        self.new.setEnabled(meter is not None)
        self.example.show_line(None)
        self.poet.setText(" ")
        self._worker.drop("example")
        if isinstance(meter, Meter):
            example = partial(_example, meter, _TABS[self.languages.currentIndex()][1])
            self._worker.ask("example", example, self._show, self.poet.setText)

    def _show(self, found: tuple[str, Scansion] | None) -> None:
        nothing = tr("No example. If your corpus has a line in this meter, it is shown here.")
        poet, line = found or (nothing, None)
        self.poet.setText(poet)
        self.example.show_line(line)


def _example(meter: Meter, script: Script, tools: Tools) -> tuple[str, Scansion] | None:
    from poetstudio.corpus.search import Query, browse
    from poetstudio.prosody.transliteration import written_in

    example = examples().get(meter)
    if example is None:
        hits = browse(tools.db, Query(lang=meter.lang, meter=meter.id, verdict="fits"))
        example = next((Example(hit.poet, hit.text) for hit in hits), None)
    if example is None:
        return None
    scanner = tools.engine.scanner()
    line = scanner.scan_line(example.line, meter.lang, meter.id)
    if script != "arabic":
        line = scanner.scan_line(written_in(line, script), meter.lang, meter.id)
    return terms_in(example.poet, script), line
