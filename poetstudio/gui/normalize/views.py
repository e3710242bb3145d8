"""The panel's two texts, and its list of changes."""

import re
from collections.abc import Sequence
from html import escape

from PySide6.QtCore import QEvent, QMimeData, QUrl, Signal
from PySide6.QtGui import QColor, QFont, QKeyEvent, QKeySequence, QTextCursor, QTextOption
from PySide6.QtWidgets import QApplication, QTextEdit

from poetstudio.gui.common.half_space import is_half_space
from poetstudio.gui.common.locale import direction, table_row
from poetstudio.gui.common.positions import utf16_length
from poetstudio.gui.common.terms import shortened
from poetstudio.gui.common.theme import Theme
from poetstudio.gui.common.widgets import Readout, plain_copy
from poetstudio.gui.verse.geometry import verse_option
from poetstudio.normalize.changes import Change
from poetstudio.normalize.grammar import SpanKind
from poetstudio.script.letters import ZWNJ
from poetstudio.translation import isolated, tr

_Key = QKeySequence.StandardKey
_OWN_KEYS = _Key.Cut, _Key.Copy, _Key.Paste, _Key.SelectAll
_LEAST_HEIGHT = 76  # pixels: a line of Nastaliq
_MOST_LISTED = 60
_MOST_MARKED = 500
_LONGEST_SHOWN = 300  # characters of a span or a reading in the list
_HONORIFIC_SIGN = re.compile("^(?=[\u0610-\u0614])")


class TextBox(QTextEdit):
    pasted = Signal(str)  # into one that is only for reading

    def __init__(self, name: str, editable: bool = False) -> None:
        super().__init__()
        self.setObjectName("passage")
        self.setAccessibleName(name)
        self.setAcceptRichText(False)
        self.setTabChangesFocus(True)
        self.setReadOnly(not editable)
        self.document().setDocumentMargin(10)
        self.setMinimumHeight(_LEAST_HEIGHT)
        self._shown = ""

    def apply_theme(self, font: QFont, right_to_left: bool) -> None:
        document = self.document()
        option = verse_option() if right_to_left else QTextOption()
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        if document.defaultTextOption().textDirection() != option.textDirection():
            document.setDefaultTextOption(option)
        if document.defaultFont() != font:
            document.setDefaultFont(font)

    def show_text(self, text: str) -> None:
        if text != self._shown:
            self._shown, scrolled = text, self.verticalScrollBar().value()
            self.setPlainText(text)
            self.verticalScrollBar().setValue(scrolled)

    def mark(self, text: str, spans: Sequence[tuple[int, int]], colour: str) -> None:
        """Tints spans of the text that is shown. Formats would break Nastaliq's joins."""
        selections, done, position = [], 0, 0
        for start, end in spans[:_MOST_MARKED]:
            cursor = QTextCursor(self.document())
            cursor.setPosition(position + utf16_length(text[done:start]))
            done, position = end, cursor.position() + utf16_length(text[start:end])
            cursor.setPosition(position, QTextCursor.MoveMode.KeepAnchor)
            selection = QTextEdit.ExtraSelection()
            selection.cursor = cursor
            selection.format.setBackground(QColor(colour))
            selections.append(selection)
        self.setExtraSelections(selections)

    def event(self, event: QEvent) -> bool:
        # A box that is only for reading would leave these keys to the menu, and so to the poem.
        asked = event.type() == QEvent.Type.ShortcutOverride
        if asked and isinstance(event, QKeyEvent) and any(map(event.matches, _OWN_KEYS)):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.isReadOnly() and event.matches(_Key.Paste):
            self.pasted.emit(QApplication.clipboard().text())
        elif is_half_space(event) and not self.isReadOnly():
            self.insertPlainText(ZWNJ)
        else:
            super().keyPressEvent(event)

    def createMimeDataFromSelection(self) -> QMimeData:
        return plain_copy(self.textCursor())


class ChangeList(Readout):
    accepted = Signal(int)
    skipped = Signal(int)
    chosen = Signal(int, int)  # a change, and one of its options

    def __init__(self) -> None:
        super().__init__(tr("Changes"), margin=2)
        self.setMinimumHeight(_LEAST_HEIGHT)
        self.anchorClicked.connect(self._follow)
        self._kinds: dict[SpanKind, str] = {
            "cardinal": tr("Number"),
            "ordinal": tr("Ordinal"),
            "decimal": tr("Decimal"),
            "fraction": tr("Fraction"),
            "digits": tr("Digits"),
            "date": tr("Date"),
            "time": tr("Time"),
            "money": tr("Money"),
            "measure": tr("Measure"),
            "telephone": tr("Telephone"),
            "address": tr("Address"),
            "electronic": tr("Web or mail address"),
            "letters": tr("Letters"),
            "symbol": tr("Symbol"),
            "abbreviation": tr("Abbreviation"),
            "honorific": tr("Honorific"),
            "respelling": tr("Spelling"),
            "letter form": tr("Letter form"),
            "kashida": tr("Kashida"),
            "invisible": tr("Invisible character"),
            "half-space": tr("Half-space"),
            "spacing": tr("Spacing"),
        }

    def show_note(self, note: str, colour: str) -> None:
        self.show_html(f'<p dir="{direction()}" style="color:{colour}">{escape(note)}</p>')

    def show_changes(
        self, changes: Sequence[Change], font: QFont, right_to_left: bool, theme: Theme
    ) -> None:
        def line(html: str, colour: str, smaller: int = 0) -> str:
            size = font.pixelSize() - smaller
            return (
                f'<p dir="{"rtl" if right_to_left else "ltr"}" style="margin:0; color:{colour};'
                f" font-family:'{font.family()}'; font-size:{size}px\">{html}</p>"
            )

        def link(target: str, html: str, colour: str) -> str:
            return f'<a href="#{target}" style="text-decoration:none; color:{colour}">{html}</a>'

        cards = []
        for at, change in enumerate(changes[:_MOST_LISTED]):
            actions = (
                link(f"skip/{at}", tr("Skip"), theme.muted),
                link(f"accept/{at}", f"<b>{tr('Accept')}</b>", theme.accent),
            )
            # Isolated, so that a number or a Latin word does not pull the arrow to its other side.
            written = f"{isolated(_shown(change.written))} &nbsp;›&nbsp; "
            pair = f'<span style="color:{theme.muted}">{written}</span>{_shown(change.text)}'
            others = "".join(
                line(link(f"choose/{at}/{n}", _shown(option.text), theme.accent), theme.accent, 2)
                for n, option in enumerate(change.options[1:], 1)
            )
            heading = table_row(
                f'<td style="padding-top:9px; font-size:12px; color:{theme.muted}">'
                f'<p dir="{direction()}">{self._kinds[change.kind]}</p></td>',
                f'<td style="padding-top:9px"><p dir="{direction()}" align="right">'
                f"{' &nbsp; &nbsp; '.join(actions)}</p></td>",
            )
            cards.append(
                f"{heading}<tr>"
                f'<td colspan="2" style="padding-bottom:9px; border-bottom:1px solid {theme.rule}">'
                f"{line(pair, theme.ink)}{others}</td></tr>"
            )
        html = f'<table width="100%" style="border-collapse:collapse">{"".join(cards)}</table>'
        if more := len(changes[_MOST_LISTED:]):
            note = tr("{} more follow. Accept All makes those too.", more)
            html += f'<p dir="{direction()}" style="color:{theme.muted}">{note}</p>'
        self.show_html(html)

    def _follow(self, link: QUrl) -> None:
        action, *numbers = link.fragment().split("/")
        signal = {"accept": self.accepted, "skip": self.skipped, "choose": self.chosen}[action]
        signal.emit(*map(int, numbers))


def _shown(text: str) -> str:
    """As HTML. A sign that stands over a name is given a dotted circle to stand over."""
    return escape(_HONORIFIC_SIGN.sub("◌", shortened(text, _LONGEST_SHOWN)))
