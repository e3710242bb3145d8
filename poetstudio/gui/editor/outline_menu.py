"""The poet's say on what a line is, and on where a poem ends."""

from functools import partial
from typing import get_args

from PySide6.QtGui import QActionGroup, QTextCursor
from PySide6.QtWidgets import QMenu

from poetstudio.documents.outline.roles import Role
from poetstudio.gui.common import terms
from poetstudio.gui.common.context import AppContext
from poetstudio.gui.common.widgets import add_action
from poetstudio.gui.editor.editor import Editor
from poetstudio.translation import tr

_ROLES: tuple[Role | None, ...] = (None, *(role for role in get_args(Role) if role != "divider"))


def add_outline_actions(menu: QMenu, context: AppContext, editor: Editor) -> None:
    roles = menu.addMenu(tr("This Line &Is"))
    group = QActionGroup(roles)
    for role in _ROLES:
        text = terms.role(role) if role else tr("Detect")
        action = add_action(roles, text, partial(_rule, editor, role))
        action.setCheckable(True)
        action.setActionGroup(group)

    def tick() -> None:
        ruling = editor.manuscript.rows[editor.caret()[0]].ruling
        group.actions()[_ROLES.index(ruling.role)].setChecked(True)

    roles.aboutToShow.connect(tick)
    add_action(menu, tr("&Join to the Poem Above"), partial(_join, context, editor), "Ctrl+Shift+J")
    add_action(menu, tr("&Begin a New Poem Here"), partial(_part, context, editor), "Ctrl+Shift+B")


def _rule(editor: Editor, role: Role | None) -> None:
    cursor = editor.textCursor()
    first = editor.place_of(cursor.selectionStart())[0]
    last = editor.place_of(cursor.selectionEnd() - cursor.hasSelection())[0]
    editor.manuscript.rule(range(first, last + 1), role)
    editor.follow_choice()


def _join(context: AppContext, editor: Editor) -> None:
    """A second blank row would part them all the same, so it goes."""
    manuscript = editor.manuscript
    number = manuscript.poem_at(_row_from_caret(editor)).numbers.start
    if not manuscript.follows_a_poem(number):
        context.say(tr("There is no poem above this one."))
        return
    manuscript.join(number, True)
    if extra := max(_blanks_above(editor, number) - 1, 0):
        cursor = QTextCursor(editor.document().findBlockByNumber(number - extra))
        cursor.movePosition(cursor.MoveOperation.NextBlock, cursor.MoveMode.KeepAnchor, extra)
        cursor.removeSelectedText()
    editor.follow_choice()


def _part(context: AppContext, editor: Editor) -> None:
    """With blank rows, so that a saved file is parted there too."""
    number = _row_from_caret(editor)
    blanks = _blanks_above(editor, number)
    if blanks == number:
        context.say(tr("There is no poem above this one."))
        return
    editor.manuscript.join(number, False)
    QTextCursor(editor.document().findBlockByNumber(number)).insertText("\n" * (2 - blanks))
    editor.follow_choice()


def _row_from_caret(editor: Editor) -> int:
    """The caret's, or from a blank one the next that is not."""
    rows, caret = editor.manuscript.rows, editor.caret()[0]
    return next((at for at in range(caret, len(rows)) if not rows[at].is_blank), caret)


def _blanks_above(editor: Editor, number: int) -> int:
    rows = editor.manuscript.rows
    return next(
        (number - 1 - at for at in reversed(range(number)) if not rows[at].is_blank), number
    )
