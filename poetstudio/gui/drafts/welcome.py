"""The first start: a couplet in each language, and what to do next."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QFrame, QVBoxLayout

from poetstudio.gui.common.context import AppContext
from poetstudio.gui.common.locale import NAMES, usual_lang
from poetstudio.gui.common.preferences import settings
from poetstudio.gui.common.widgets import boxed, button, label
from poetstudio.gui.drafts.open_draft import OpenDraft
from poetstudio.gui.editor.editor import Editor
from poetstudio.translation import current_locale, tr

_EXAMPLES = {
    "fa": "یوسف گم‌گشته بازآید به کنعان غم مخور\nکلبهٔ احزان شود روزی گلستان غم مخور",
    "ur": "دلِ ناداں تجھے ہوا کیا ہے\nآخر اس درد کی دوا کیا ہے",
}


class Welcome(QFrame):
    """A strip over the page. It stays, over restarts too, until the examples are left."""

    def __init__(
        self,
        context: AppContext,
        editor: Editor,
        open_draft: OpenDraft,
        show_guide: Callable[[], object],
    ) -> None:
        super().__init__()
        self.setObjectName("panel")
        self._editor, self._open_draft = editor, open_draft
        advice = tr(
            "Here are Hafez and Ghalib, vowelled and scanned. Add or delete a word to see where"
            " the meter breaks. Then write your own: a hemistich to a line."
        )
        self.begin = button(tr("Start Writing"), self._begin)
        self.begin.setObjectName("primary")
        guide = button(tr("Meter Guide"), show_guide)
        others = (
            button(name, partial(context.prefer, language=locale))
            for locale, name in NAMES.items()
            if locale != current_locale()
        )
        column = QVBoxLayout(self)
        column.setContentsMargins(16, 8, 16, 10)
        column.addWidget(label(advice))
        column.addWidget(boxed(self.begin, guide, None, *others, across=True))
        self.hide()
        open_draft.began.connect(self._dismiss)

    def greet(self) -> None:
        """If this is the first start, or the examples are still on the page."""
        if settings().value("welcomed", False, bool):
            return
        if not self._editor.manuscript.text:
            self.show_examples()
        elif set(_EXAMPLES.values()) == set(self._editor.manuscript.text.split("\n\n")):
            self.show()

    def show_examples(self) -> None:
        poems = [_EXAMPLES[lang] for lang in dict.fromkeys([usual_lang(), *_EXAMPLES])]
        if self._open_draft.open_text("\n\n".join(poems), tr("Examples")):
            end = poems[0].index("\n")
            self._editor.select(0, end, end)
            settings().setValue("welcomed", False)
            self.show()

    def _begin(self) -> None:
        self._open_draft.open_text("", "")
        self._editor.setFocus()

    def _dismiss(self) -> None:
        if not self.isHidden():
            settings().setValue("welcomed", True)
            self.hide()
