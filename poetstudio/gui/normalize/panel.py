"""A text beside its spoken or cleaned-up form, and the changes between them."""

from collections.abc import Collection
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QTimer
from PySide6.QtGui import QFont, QResizeEvent, QShowEvent, QTextCursor
from PySide6.QtWidgets import (
    QApplication,
    QBoxLayout,
    QButtonGroup,
    QFrame,
    QHBoxLayout,
    QLabel,
    QMenu,
    QPushButton,
    QStackedWidget,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from poetstudio.gui.common.context import AppContext
from poetstudio.gui.common.fonts import INTERFACE, pixel_font
from poetstudio.gui.common.widgets import scrolled
from poetstudio.gui.common.worker import Tools
from poetstudio.gui.editor.editor import Editor
from poetstudio.gui.normalize.text_range import TextRange
from poetstudio.gui.normalize.views import ChangeList, TextBox
from poetstudio.normalize.changes import Proposal
from poetstudio.normalize.grammar import TextLang
from poetstudio.normalize.languages import CONVENTIONS, detect_language
from poetstudio.translation import tr

MAX_CHARACTERS = 20_000
_DELAY = 120  # milliseconds; a burst of keys costs one update
_SLOW = 300  # milliseconds, after which the panel says that it is working
_SIDE_BY_SIDE = 560  # pixels of width


class NormalizeRequest(NamedTuple):
    text: str
    lang: TextLang
    spelling: bool


def _propose(request: NormalizeRequest, tools: Tools) -> Proposal:
    """Runs on the worker's thread, and so do its imports."""
    from poetstudio.normalize.spelling import spelling_changes

    find = spelling_changes if request.spelling else tools.engine.normalizer().changes
    return Proposal(request.text, tuple(find(request.text, request.lang)))


class NormalizePanel(QFrame):
    def __init__(self, context: AppContext, editor: Editor) -> None:
        super().__init__()
        self.setObjectName("panel")
        self._context, self._editor = context, editor
        self._worker = context.worker(self)
        self._request: NormalizeRequest | None = None  # the last that was made
        self.proposal: Proposal | None = None  # its answer, with the poet's choices since
        self._lang: TextLang | None = None  # as chosen
        self._names: dict[TextLang | None, str] = {
            None: tr("Detect"),
            "fa": tr("Persian"),
            "ur": tr("Urdu"),
            "en": tr("English"),
        }
        self.speech, self.spelling = self._switches(tr("Spoken form"), tr("Spelling"))
        self.from_page, self.from_paste = self._switches(tr("Page"), tr("Pasted text"))
        self.language = QToolButton()
        self.language.setText(self._names[None])
        self.mirror, self.result = TextBox(tr("Written")), TextBox(tr("Result"))
        self.scratch = TextBox(tr("Pasted text"), editable=True)
        self.changes = ChangeList()
        self.accept_all, self.copy = (
            QPushButton(tr("Accept All")),
            QPushButton(tr("Copy")),
        )
        self._written, self._result_title = QStackedWidget(), self._title("")
        self._texts = QBoxLayout(QBoxLayout.Direction.TopToBottom)
        self._settling = QTimer(self, singleShot=True, interval=_DELAY)
        self._slow = QTimer(self, singleShot=True, interval=_SLOW)
        self._arrange()
        self._connect()

    @property
    def settled(self) -> bool:
        return not (self._settling.isActive() or self._worker.waiting)

    def refresh(self) -> None:
        self._settling.stop()
        self._written.setCurrentWidget(self._box())
        if not self.isVisible():
            return
        if (request := self._wanted()) == self._request and request:
            return
        self._request, self.proposal = request, None
        self.accept_all.setEnabled(False)
        self._worker.drop("changes")
        if request is None:
            advice = tr(
                "The panel takes {:,} characters at a time. Select less, or use the command"
                " “poetstudio normalize”.",
                MAX_CHARACTERS,
            )
            self.mirror.show_text("")
            self._tell(advice)
            return
        self._slow.start()
        self._worker.ask("changes", partial(_propose, request), self._take, self._tell)

    def showEvent(self, event: QShowEvent) -> None:
        self._settling.start()

    def resizeEvent(self, event: QResizeEvent) -> None:
        way = QBoxLayout.Direction
        self._texts.setDirection(
            way.LeftToRight if self.width() > _SIDE_BY_SIDE else way.TopToBottom
        )

    def _box(self) -> TextBox:
        return self.mirror if self.from_page.isChecked() else self.scratch

    def _passage(self) -> TextRange:
        if self.from_page.isChecked():
            return TextRange.selection_or_poem(self._editor)
        return TextRange.whole(self.scratch.document())

    def _wanted(self) -> NormalizeRequest | None:
        """What the panel should now show, unless that is too long."""
        passage = self._passage()
        if passage.end - passage.start > MAX_CHARACTERS:
            return None
        text = passage.text()
        lang = self._lang or detect_language(text)
        if not self._lang and self.from_page.isChecked():
            # A few words, or digits alone, are in the language of their poem.
            poem = self._editor.poem()
            latin = any(char.isalpha() for char in text) and lang == "en"
            english = latin or detect_language("\n".join(poem.lines[:40])) == "en"
            lang = "en" if english else poem.lang
        return NormalizeRequest(text, lang, self.spelling.isChecked())

    def _take(self, proposal: Proposal) -> None:
        self._slow.stop()
        self.proposal = proposal
        self._draw()

    def _tell(self, note: str) -> None:
        self._slow.stop()
        self.result.show_text("")
        self.copy.setEnabled(False)
        self.changes.show_note(note, self._context.theme.muted)

    def _accept(self, numbers: Collection[int]) -> None:
        if not (self.proposal and self._request):
            return
        passage = self._passage()
        if self._wanted() != self._request:  # the list is of a text that has since moved on
            self.refresh()
            return
        edits, self.proposal = self.proposal.accepting(numbers)
        selected = self.from_page.isChecked() and self._editor.textCursor().hasSelection()
        passage = passage.edit(edits)
        if selected:
            self._editor.setTextCursor(passage.cursor())
        if self.from_paste.isChecked():
            self.scratch.setFocus()  # or Undo would go to the page
        # The rest were judged beside the old words, and may have been chosen among: keep them.
        if (now := self._wanted()) and now.text == self.proposal.text:
            self._request = now
            self._draw()
        else:
            self.refresh()

    def _accept_all(self) -> None:
        if self.proposal:
            self._accept(range(len(self.proposal.changes)))

    def _skip(self, at: int) -> None:
        if self.proposal:
            self._take(self.proposal.replacing(at, None))

    def _choose(self, at: int, option: int) -> None:
        if self.proposal:
            change = self.proposal.changes[at]
            self._take(self.proposal.replacing(at, change.choosing(change.options[option])))

    def _draw(self) -> None:
        if not (self.proposal and self._request):
            return
        theme, (text, changes) = self._context.theme, self.proposal
        lang, spelling = self._request.lang, self._request.spelling
        font, result = self._font(lang), self.proposal.preview()
        self.language.setText(self._names[lang])
        self._result_title.setText(tr("CLEANED") if spelling else tr("SPOKEN"))
        for box in (self._box(), self.result):
            box.apply_theme(font, CONVENTIONS[lang].arabic_script)
        if self.from_page.isChecked():
            self.mirror.show_text(text)
        if self._box() is self.mirror or self._passage().text() == text:
            self._box().mark(text, [(c.start, c.end) for c in changes], theme.qafia)
        self.result.show_text(result[0])
        self.result.mark(*result, theme.radif)
        self.accept_all.setEnabled(bool(changes))
        self.copy.setEnabled(bool(text))
        if changes:
            self.changes.show_changes(changes, font, CONVENTIONS[lang].arabic_script, theme)
        elif text.strip():
            self.changes.show_note(tr("Nothing to change."), theme.muted)
        else:
            note = tr("Numbers, dates and short forms appear here as they are spoken.")
            tidy = tr("Letter forms, kashidas and half-spaces to put right appear here.")
            self.changes.show_note(tidy if spelling else note, theme.muted)

    def _font(self, lang: TextLang) -> QFont:
        return pixel_font(INTERFACE, 14) if lang == "en" else self._context.verse_font(lang, 16)

    def _paste(self, text: str) -> None:
        self.from_paste.setChecked(True)
        self.scratch.selectAll()
        self.scratch.insertPlainText(text)  # so that Undo brings back what was there
        self.scratch.moveCursor(QTextCursor.MoveOperation.Start)
        self.refresh()
        self.scratch.setFocus()

    def _copy(self) -> None:
        if self.proposal:
            QApplication.clipboard().setText(self.proposal.preview()[0])
            self._context.say(tr("Copied."))

    def _set_language(self, lang: TextLang | None) -> None:
        self._lang = lang
        self.refresh()

    def _switch_source(self) -> None:
        self._request = None  # the other box must be drawn, even if its text is the same
        self.refresh()

    def _switches(self, *texts: str) -> list[QToolButton]:
        group, buttons = QButtonGroup(self), [QToolButton() for _ in texts]
        for button, text in zip(buttons, texts, strict=True):
            button.setText(text)
            button.setCheckable(True)
            group.addButton(button)
        buttons[0].setChecked(True)
        return buttons

    @staticmethod
    def _title(text: str) -> QLabel:
        label = QLabel(text)
        label.setObjectName("title")
        label.setMinimumHeight(26)
        return label

    def _arrange(self) -> None:
        def row(*widgets: QWidget | None) -> QHBoxLayout:
            layout = QHBoxLayout()
            layout.setSpacing(4)
            for widget in widgets:
                layout.addWidget(widget) if widget else layout.addStretch()
            return layout

        menu = QMenu(self)
        for lang, name in self._names.items():
            menu.addAction(name).triggered.connect(
                lambda _=False, lang=lang: self._set_language(lang)
            )
        self.language.setMenu(menu)
        self.language.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.language.setToolTip(tr("This text's language"))
        self.from_page.setToolTip(tr("The selection, or else the poem at the caret"))
        self.scratch.setPlaceholderText(tr("Paste or type any text."))
        self.accept_all.setObjectName("primary")
        self._written.addWidget(self.mirror)
        self._written.addWidget(self.scratch)
        for heading, box in (
            (
                row(self._title(tr("WRITTEN")), None, self.from_page, self.from_paste),
                self._written,
            ),
            (row(self._result_title), self.result),
        ):
            half = QVBoxLayout()
            half.setSpacing(3)
            half.addLayout(heading)
            half.addWidget(box)
            self._texts.addLayout(half, 1)
        column = QVBoxLayout(body := QWidget())
        column.setContentsMargins(16, 10, 16, 12)
        column.setSpacing(8)
        column.addLayout(row(self.speech, self.spelling, None, self.language))
        column.addLayout(self._texts, 1)
        column.addWidget(self.changes, 1)
        column.addLayout(row(self.copy, None, self.accept_all))
        frame = QVBoxLayout(self)
        frame.setContentsMargins(0, 0, 0, 0)
        frame.addWidget(scrolled(body))

    def _connect(self) -> None:
        editor = self._editor
        self._settling.timeout.connect(self.refresh)
        self._slow.timeout.connect(lambda: self._tell(tr("Reading…")))
        for signal in (
            editor.edited,
            editor.chosen,
            editor.selectionChanged,
            editor.cursorPositionChanged,
            self.scratch.document().contentsChanged,
        ):
            signal.connect(self._settling.start)
        self.spelling.toggled.connect(self.refresh)
        self.from_paste.toggled.connect(self._switch_source)
        for box in (self.mirror, self.result):
            box.pasted.connect(self._paste)
        self.changes.accepted.connect(lambda at: self._accept({at}))
        self.changes.skipped.connect(self._skip)
        self.changes.chosen.connect(self._choose)
        self.accept_all.clicked.connect(self._accept_all)
        self.copy.clicked.connect(self._copy)
        self._context.preferences_changed.connect(self._draw)
        self._context.models_changed.connect(self._switch_source)
