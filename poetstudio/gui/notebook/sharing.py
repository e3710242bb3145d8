"""Offering the page, or poems of the notebook, to the print dialog."""

from functools import partial

from PySide6.QtWidgets import QWidget

from poetstudio.documents.typesetting import Sheet, Style
from poetstudio.gui.common.context import AppContext
from poetstudio.gui.common.locale import usual_lang
from poetstudio.gui.common.worker import Tools
from poetstudio.gui.editor.editor import Editor
from poetstudio.gui.printing.dialog import PrintDialog, Subject
from poetstudio.notebook.couplets import couplet_at
from poetstudio.notebook.drafts import Drafts
from poetstudio.notebook.printing import sheets_of_drafts, sheets_of_rows
from poetstudio.notebook.stored import manuscript_of
from poetstudio.translation import tr

_FEW_WORDS = 2


def print_page(context: AppContext, editor: Editor, title: str, as_picture: bool) -> None:
    """What is offered first: selected lines; else for a picture a couplet, and for pages all."""
    manuscript, poem = editor.manuscript, editor.poem()
    text, stored = manuscript.text, manuscript.stored()

    def sheets(numbers: range, tools: Tools, style: Style) -> list[Sheet]:
        copy = manuscript_of(text, stored, usual_lang())
        return sheets_of_rows(copy, numbers, tools.engine.scanner(), style)

    everything = range(len(manuscript.rows))
    subjects = [Subject(tr("The whole text"), partial(sheets, everything), title)]
    if poem.lines and any(own.numbers != poem.numbers for own in manuscript.poems_in(everything)):
        subjects.append(Subject(tr("This poem"), partial(sheets, poem.numbers)))
    if couplet := couplet_at(manuscript, min(editor.caret()[0], poem.numbers[-1])):
        subjects.append(Subject(tr("This couplet"), partial(sheets, couplet)))
    if as_picture:
        subjects.reverse()
    if selected := editor.textCursor().selectedText():
        # A word or two are most likely still selected from a search.
        at = 0 if len(selected.split()) > _FEW_WORDS else len(subjects)
        lines = partial(sheets, editor.selected_rows())
        subjects.insert(at, Subject(tr("The selected lines"), lines))
    PrintDialog(context, editor.window(), subjects, as_picture).open()


def print_drafts(context: AppContext, window: QWidget, ids: list[int], book: str | None) -> None:
    """`book` is the title of the book that they are to make."""

    def sheets(tools: Tools, style: Style) -> list[Sheet]:
        drafts = filter(None, map(Drafts(tools.db).get, ids))
        return sheets_of_drafts(drafts, tools.engine.scanner(), style)

    PrintDialog(context, window, [Subject("", sheets, book or "", book is not None)]).open()
