"""The strip over the page: the poem's language, meter, form and rhyme."""

from html import escape

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QLabel, QMenu, QSizePolicy, QToolBar, QToolButton

from poetstudio.gui.common import terms
from poetstudio.gui.common.context import AppContext
from poetstudio.gui.common.fonts import NASKH
from poetstudio.gui.common.locale import direction
from poetstudio.gui.common.theme import icon
from poetstudio.gui.editor.editor import Editor
from poetstudio.gui.guide.dialog import MeterGuide
from poetstudio.notebook.manuscript import Choices
from poetstudio.prosody.meters import Meter
from poetstudio.prosody.scansion import PoemScansion
from poetstudio.prosody.term_sounds import terms_in
from poetstudio.script.languages import LANGS
from poetstudio.script.letters import Lang
from poetstudio.script.registers import REGISTERS, Register
from poetstudio.translation import tr

Variety = tuple[Lang | None, Register | None]
_VARIETIES: tuple[Variety, ...] = (
    (None, None), *((lang, None) for lang in LANGS), *(("fa", each) for each in REGISTERS),
)  # fmt: skip


class PoemBar(QToolBar):
    new_poem_wanted = Signal(object)  # in this meter

    def __init__(self, context: AppContext, editor: Editor) -> None:
        super().__init__()
        self.setObjectName("poem")
        self.setWindowTitle(tr("Poem"))
        self.setMovable(False)
        self.setIconSize(QSize(16, 16))
        self._context, self._editor = context, editor

        self.language_menu = QMenu(tr("&Language"), self)
        self._languages = QActionGroup(self)
        for variety in _VARIETIES:
            action = self.language_menu.addAction(_name(*variety))
            action.setCheckable(True)
            action.setActionGroup(self._languages)
            action.triggered.connect(lambda _=False, own=variety: self._set_language(*own))
        self.language = QToolButton()
        self.language.setToolTip(tr("This poem's language"))
        self.language.setMenu(self.language_menu)
        self.language.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.language.setAccessibleName(self.language.toolTip())
        self.lock = QToolButton()
        self.lock.setAccessibleName(tr("Lock the meter"))
        self.lock.clicked.connect(self.toggle_lock)
        self.meter = QToolButton()
        self.meter.setToolTip(tr("Choose this poem's meter"))
        self.meter.clicked.connect(self.choose_meter)
        self.summary = QLabel()
        self.summary.setTextFormat(Qt.TextFormat.RichText)
        self.summary.setAlignment(Qt.AlignmentFlag.AlignCenter)
        # Its text must neither widen the window nor, by its font, move the page down.
        self.summary.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.summary.setMinimumWidth(1)
        self.summary.setFixedHeight(30)
        for widget in (self.language, self.lock, self.meter, self.summary):
            self.addWidget(widget)
        context.preferences_changed.connect(self.apply_theme)
        self.apply_theme()

    def apply_theme(self) -> None:
        theme = self._context.theme
        self._icons = {False: icon("unlocked", theme.muted), True: icon("locked", theme.accent)}

    def refresh(self) -> None:
        poem, meter = self._editor.poem(), self._meter()
        locked = poem.choices.meter is not None
        scanned = self._editor.live.of_poem(poem)
        chosen = poem.choices.lang, poem.choices.register
        self._languages.actions()[_VARIETIES.index(chosen)].setChecked(True)
        is_song = scanned and scanned.register == "colloquial"
        self.language.setText(_name(poem.lang, "colloquial" if is_song else None))
        self.meter.setText(terms_in(meter.feet, poem.script) if meter else tr("Choose a meter…"))
        self.lock.setIcon(self._icons[locked])
        self.lock.setToolTip(tr("Unlock the meter") if locked else tr("Lock the meter"))
        self.summary.setText(self._summarize(scanned) if scanned else "")

    def choose_meter(self) -> None:
        guide = MeterGuide(self._context, self._editor.poem(), self._meter(), self.window())
        guide.chosen.connect(self.lock_meter)
        guide.begun.connect(self.new_poem_wanted)
        guide.open()

    def toggle_lock(self) -> None:
        if self._editor.poem().choices.meter:
            self.lock_meter(None)
        elif meter := self._meter():
            self.lock_meter(meter)
        else:
            self.choose_meter()

    def lock_meter(self, meter: Meter | None) -> None:
        lang, _, register = self._editor.poem().choices
        lang = meter.lang if meter and lang else lang
        self._editor.choose(Choices(lang, meter, register if lang == "fa" else None))

    def _meter(self) -> Meter | None:
        poem = self._editor.poem()
        scanned = self._editor.live.of_poem(poem)
        found = scanned.meter if scanned and scanned.lang == poem.lang else None
        return poem.choices.meter or found

    def _set_language(self, lang: Lang | None, register: Register | None) -> None:
        meter = self._editor.poem().choices.meter
        # Each language has its own meters.
        meter = meter if meter and lang in (None, meter.lang) else None
        self._editor.choose(Choices(lang, meter, register))

    def _summarize(self, poem: PoemScansion) -> str:
        theme = self._context.theme
        parts = [f"<b>{terms.form(poem.form)}</b>"] if poem.form else []
        if poem.matla:
            parts.append(tr("with matla"))
        for name, letters, wash in (
            (tr("rhymes in"), poem.qafia, theme.qafia),
            (tr("radif"), poem.radif, theme.radif),
        ):
            if letters:
                style = f"font-family:'{NASKH}'; font-size:16px; color:{theme.ink}"
                parts.append(
                    f'{name} <span style="{style}; background:{wash}">'
                    f"&nbsp;{escape(letters)}&nbsp;</span>"
                )
        summary = " &nbsp;·&nbsp; ".join(parts)
        return f'<p dir="{direction()}" style="color:{theme.muted}">{summary}</p>'


def _name(lang: Lang | None, register: Register | None) -> str:
    if register:
        return tr("Spoken Persian") if register == "colloquial" else tr("Literary Persian")
    return terms.language(lang) if lang else tr("Detect")
