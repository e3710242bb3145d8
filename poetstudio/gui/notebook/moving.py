"""Moving the couplet at the caret."""

from poetstudio.gui.common.context import AppContext
from poetstudio.gui.editor.editor import Editor
from poetstudio.notebook.couplets import moved
from poetstudio.translation import tr


def move_couplet(context: AppContext, editor: Editor, step: int) -> None:
    """As one undo step. The caret goes with it."""
    number, offset = editor.caret()
    if move := moved(editor.manuscript, number, step):
        editor.rewrite(move.texts)
        editor.select(number + move.shift, offset, offset)
    else:
        context.say(tr("Only a whole couplet moves, and only within its poem."))
