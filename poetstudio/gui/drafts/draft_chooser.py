"""The list of earlier drafts."""

from collections.abc import Callable

from PySide6.QtWidgets import QDialogButtonBox, QWidget

from poetstudio.gui.common.choosers import ChooserDialog
from poetstudio.gui.common.terms import moment
from poetstudio.gui.common.widgets import confirm
from poetstudio.notebook.drafts import Draft
from poetstudio.script.search import squeezed
from poetstudio.translation import tr


class DraftChooser(ChooserDialog):
    def __init__(
        self, drafts: list[Draft], delete: Callable[[Draft], bool], parent: QWidget
    ) -> None:
        super().__init__(parent, tr("Earlier drafts"), tr("Search the drafts' words"), tr("Open"))
        self._delete = delete
        self.list.setHeaderLabels([tr("First line"), tr("Changed"), tr("Name")])
        for draft in drafts:
            name = draft.path.name if draft.path else draft.settings.get("title", "")
            cells = (
                draft.text.lstrip()[:100].partition("\n")[0]
                or tr("(emptied; it has earlier versions)"),
                moment(draft.modified),
                name,
            )
            self._add(draft, cells, squeezed(f"{name} {draft.text}"), verse_cells=1)
        self.list.setColumnWidth(0, 420)
        self.list.setColumnWidth(1, 170)
        button = self.buttons.addButton(tr("Delete"), QDialogButtonBox.ButtonRole.ResetRole)
        button.clicked.connect(self._ask_to_delete)

    def _ask_to_delete(self) -> None:
        if self.selected():
            question = tr(
                "Delete this draft and its versions for good? Its file, if it has one, stays."
            )
            confirm(self, question, self._delete_selected)

    def _delete_selected(self) -> None:
        if isinstance(draft := self.selected(), Draft) and self._delete(draft):
            self.list.takeTopLevelItem(self.list.currentIndex().row())
