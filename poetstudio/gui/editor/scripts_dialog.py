"""An Urdu poem in another of its scripts, to read or to copy."""

from PySide6.QtGui import QGuiApplication, QTextOption
from PySide6.QtWidgets import QComboBox, QPlainTextEdit, QWidget

from poetstudio.gui.common import terms
from poetstudio.gui.common.context import AppContext
from poetstudio.gui.common.widgets import Dialog, fit_screen
from poetstudio.gui.editor.editor import Editor
from poetstudio.gui.verse.geometry import verse_option
from poetstudio.prosody.scansion import PoemScansion
from poetstudio.script.scripts import SCRIPTS, Script
from poetstudio.translation import tr

_SIZE = 22
_CHOICES: tuple[tuple[Script, bool], ...] = (
    ("arabic", False), ("devanagari", False), ("roman", False), ("roman", True),
)  # fmt: skip


def show_in_another_script(context: AppContext, editor: Editor) -> None:
    poem = editor.live.of_poem(editor.poem())
    if poem and poem.lang == "ur":
        ScriptsDialog(context, poem, editor.window()).open()
    else:
        context.say(tr("Put the caret in an Urdu poem first."))


class ScriptsDialog(Dialog):
    def __init__(self, context: AppContext, poem: PoemScansion, parent: QWidget) -> None:
        super().__init__(parent, tr("In Another Script"), tr("Copy"))
        self._context, self._poem = context, poem
        self.script, self.text = QComboBox(), QPlainTextEdit(readOnly=True)
        self.script.setAccessibleName(tr("Script"))
        self.script.addItems([*map(terms.script, SCRIPTS), tr("Roman, with no marks")])
        self.script.setCurrentIndex(1 if poem.script == "arabic" else 0)
        self.script.currentIndexChanged.connect(self._write)
        self.accepted.connect(lambda: QGuiApplication.clipboard().setText(self.text.toPlainText()))
        self.arrange(self.script, self.text)
        fit_screen(self, 640, 520)
        self._write()

    def _write(self) -> None:
        from poetstudio.prosody.transliteration import written_in  # the scanner has loaded it all

        script, casual = _CHOICES[self.script.currentIndex()]
        is_arabic = script == "arabic"
        self.text.document().setDefaultTextOption(verse_option() if is_arabic else QTextOption())
        self.text.setFont(self._context.verse_font("ur", _SIZE, script))
        lines = (written_in(line, script, casual) for line in self._poem.lines)
        self.text.setPlainText("\n".join(lines))
