"""The poet's own poems, beside the page."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QPoint, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QComboBox, QMenu, QToolButton, QVBoxLayout, QWidget

from poetstudio.gui.common.context import AppContext
from poetstudio.gui.common.half_space import VerseField
from poetstudio.gui.common.widgets import add_action, boxed, complain, confirm, label
from poetstudio.gui.common.worker import Tools
from poetstudio.gui.drafts.open_draft import OpenDraft
from poetstudio.gui.notebook.details_form import DetailsForm
from poetstudio.gui.notebook.entry_list import EntryList
from poetstudio.gui.notebook.name_dialog import NameDialog
from poetstudio.notebook.drafts import Draft
from poetstudio.notebook.library import Details, Entry, Library, Shelf
from poetstudio.notebook.searching import By, matching
from poetstudio.translation import counted, tr

_PAUSE = 250  # milliseconds from a key to the search


class _Shelves(NamedTuple):
    collections: list[Shelf]
    tags: list[Shelf]


class NotebookPanel(QWidget):
    def __init__(self, context: AppContext, open_draft: OpenDraft) -> None:
        super().__init__()
        self.setObjectName("panel")
        self._context, self._open_draft = context, open_draft
        # A first search by meter may take a while, and no change should wait for it.
        self._reader, self._writer = context.worker(self), context.worker(self)
        self.shelf = Shelf()
        self._shelves: list[Shelf] = []
        self._open: tuple[int, str] = 0, ""  # the open draft's id, and how it begins
        self._to_choose: int | None = None
        self.shelves, self.by, self.search = QComboBox(), QComboBox(), VerseField()
        self.more, self.menu = QToolButton(), QMenu(self)
        self.list, self.details, self.status = EntryList(context), DetailsForm(), label(quiet=True)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE)
        self._arrange()
        self._connect()
        self._follow_draft(open_draft.autosave.current())

    @property
    def settled(self) -> bool:
        return not (self._pause.isActive() or self._reader.waiting or self._writer.waiting)

    def refresh(self) -> None:
        self._pause.stop()
        if not self.isVisible():
            return
        shelf, query, found = self.shelf, self.search.text(), list[Entry]()
        by: By = self.by.currentData()

        def look(tools: Tools) -> Iterator[_Shelves | list[Entry]]:
            library = Library(tools.db)
            yield _Shelves(library.collections(), library.tags())
            entries = library.entries(shelf)
            if not query.strip():
                yield entries
                return
            for entry in matching(tools.db, tools.engine, entries, by, query):
                yield [entry] if entry else []

        def take(result: _Shelves | list[Entry]) -> None:
            if isinstance(result, _Shelves):
                self._show_shelves(result)
            else:
                found.extend(result)

        if query.strip():
            self.status.setText(tr("Searching…"))
        self._reader.stream("entries", look, take, partial(self._show_entries, found))

    def showEvent(self, event: QShowEvent) -> None:
        self._pause.start()

    def fill_menu(self) -> None:
        """What can be done with the selected poems, and then with the shelf."""
        menu, shelf, ids = self.menu, self.shelf, [entry.id for entry in self.list.chosen]
        menu.clear()

        def offer(text: str, act: Callable[[], object], possible: object = True) -> None:
            add_action(menu, text, act).setEnabled(bool(possible))

        if shelf.kind == "bin":
            offer(tr("Put Back"), lambda: self._change(lambda own: own.take_from_bin(ids)), ids)
            offer(tr("Delete for Good…"), self._delete, ids)
            offer(tr("Empty the Bin…"), lambda: self._ask_to_delete(self.list.ids), self.list.ids)
            return
        offer(tr("New Poem"), self._open_draft.new)
        into = menu.addMenu(tr("Add to a Collection"))
        into.setEnabled(bool(ids))
        for each in self._shelves:
            if each.kind == "collection":
                add_action(into, each.name.replace("&", "&&"), partial(self._collect, ids, each))
        add_action(into, tr("New Collection…"), partial(self._add_collection, ids))
        offer(tr("Print the Selected Poems…"), partial(self._print, ids, None), ids)
        offer(tr("Move to the Bin"), self._delete, ids)
        menu.addSeparator()
        if shelf.kind == "collection":
            offer(tr("Move Up"), lambda: self.list.move_chosen(-1), ids)
            offer(tr("Move Down"), lambda: self.list.move_chosen(1), ids)
            take_out = partial(self._change, lambda own: own.uncollect(shelf, ids))
            offer(tr("Take Out of the Collection"), take_out, ids)
            offer(tr("Rename the Collection…"), self._rename_collection)
            offer(tr("Delete the Collection…"), self._delete_collection)
        offer(tr("New Collection…"), partial(self._add_collection, []))
        everything = self.list.ids
        offer(tr("Print as a Book…"), partial(self._print, everything, shelf.name), everything)

    def _arrange(self) -> None:
        for name, text in (("word", tr("Word")), ("meter", tr("Meter")), ("rhyme", tr("Rhyme"))):
            self.by.addItem(text, name)
        self.shelves.setAccessibleName(tr("Which poems"))
        self.shelves.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.by.setAccessibleName(tr("Search by"))
        self.search.setAccessibleName(tr("Search"))
        self.search.setClearButtonEnabled(True)
        self.search.setMaxLength(200)
        self.more.setText(tr("Actions"))
        self.more.setMenu(self.menu)
        self.more.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        column = QVBoxLayout(self)
        column.setContentsMargins(14, 10, 14, 12)
        column.addWidget(boxed(self.shelves, self.more, across=True))
        column.addWidget(boxed(self.search, self.by, across=True))
        column.addWidget(self.list, 1)
        column.addWidget(self.status)
        column.addWidget(self.details)
        self.setFocusProxy(self.search)
        self._hint()

    def _connect(self) -> None:
        self._pause.timeout.connect(self.refresh)
        self.search.textChanged.connect(lambda: self._pause.start())
        self.by.currentIndexChanged.connect(self._hint)
        self.shelves.activated.connect(lambda row: self._go_to(self._shelves[row]))
        self.menu.aboutToShow.connect(self.fill_menu)
        self.list.customContextMenuRequested.connect(self._pop_up)
        self.list.itemSelectionChanged.connect(self._show_details)
        self.list.opened.connect(self._open_entry)
        self.list.reordered.connect(self._reorder)
        self.list.deletion_wanted.connect(self._delete)
        self.details.changed.connect(self._describe)
        self._open_draft.autosave.stored.connect(self._follow_draft)
        self._writer.failed.connect(partial(complain, self))
        self._context.closing.connect(self._pause.stop)

    def _hint(self) -> None:
        hints = {
            "word": tr("Search your poems"),
            "meter": tr("Feet, name or pattern"),
            "rhyme": tr("A rhyme word or a radif"),
        }
        self.search.setPlaceholderText(hints[self.by.currentData()])
        self._pause.start()

    def _show_shelves(self, found: _Shelves) -> None:
        names = {
            Shelf(): tr("All poems"),
            Shelf("unfinished"): tr("Unfinished poems"),
            Shelf("finished"): tr("Finished poems"),
            **{each: tr("Collection: {}", each.name) for each in found.collections},
            **{each: tr("Tag: {}", each.name) for each in found.tags},
            Shelf("bin"): tr("The bin"),
        }
        if list(names) != self._shelves:
            self._shelves = list(names)
            self.shelves.clear()
            self.shelves.addItems(list(names.values()))
        if self.shelf in names:
            self.shelves.setCurrentIndex(self._shelves.index(self.shelf))
        else:
            self._go_to(Shelf())

    def _show_entries(self, entries: list[Entry], trouble: str) -> None:
        in_order = self.shelf.kind == "collection"
        self.list.show_entries(entries, movable=in_order)
        if self._to_choose is not None:
            self.list.choose([self._to_choose])
            self._to_choose = None
        self._show_details()
        said = format(counted(len(entries), "poem"))
        if in_order and len(entries) > 1:
            said = tr("{}. Drag them into their order.", counted(len(entries), "poem"))
        elif in_order and not entries and not self.search.text():
            said = tr("Right-click a poem under All poems to add it here.")
        self.status.setText(trouble or said)

    def _show_details(self) -> None:
        chosen = self.list.chosen
        self.details.show_entry(chosen[0] if len(chosen) == 1 else None)

    def _follow_draft(self, draft: Draft | None) -> None:
        now = (draft.id, draft.text[:400].lstrip().partition("\n")[0]) if draft else (0, "")
        if now[0] != self._open[0]:
            self._to_choose = now[0]
        if now != self._open:
            self._open = now
            self._pause.start()

    def _go_to(self, shelf: Shelf) -> None:
        self.shelf = shelf
        self.refresh()

    def _pop_up(self, point: QPoint) -> None:
        self.menu.popup(self.list.viewport().mapToGlobal(point))

    def _open_entry(self, draft_id: int) -> None:
        current = self._open_draft.autosave.current()
        if not current or current.id != draft_id:
            self._open_draft.open_stored(draft_id)

    def _change(self, work: Callable[[Library], Shelf | None]) -> None:
        """The panel then goes to the shelf that `work` returns, if any."""
        self._reader.drop("entries")  # its list would be from before the change

        def follow(shelf: Shelf | None) -> None:
            self.shelf = shelf or self.shelf
            if not self._writer.waiting:
                self.refresh()

        self._writer.ask("", lambda tools: work(Library(tools.db)), follow)

    def _describe(self, draft_id: int, details: Details) -> None:
        self._change(lambda own: own.describe(draft_id, details))
        if (current := self._open_draft.autosave.current()) and current.id == draft_id:
            self._open_draft.retitle(details.title)

    def _reorder(self) -> None:
        shelf, ids = self.shelf, self.list.ids
        self._change(lambda own: own.reorder(shelf, ids))

    def _collect(self, ids: list[int], collection: Shelf) -> None:
        self._change(lambda own: own.collect(collection, ids))
        self._context.say(tr("Added to «{}».", collection.name))

    def _add_collection(self, ids: list[int]) -> None:
        def add(name: str, library: Library) -> Shelf:
            library.collect(collection := library.add_collection(name), ids)
            return collection

        dialog = NameDialog(self, tr("New collection"), "")
        dialog.named.connect(lambda name: self._change(partial(add, name)))
        dialog.open()

    def _rename_collection(self) -> None:
        shelf = self.shelf
        dialog = NameDialog(self, tr("Rename the collection"), shelf.name)
        dialog.named.connect(lambda name: self._change(lambda o: o.rename_collection(shelf, name)))
        dialog.open()

    def _delete_collection(self) -> None:
        shelf = self.shelf
        question = tr("Delete the collection «{}»? Its poems stay in the notebook.", shelf.name)
        confirm(self, question, lambda: self._change(lambda own: own.delete_collection(shelf)))

    def _delete(self) -> None:
        if not (ids := [entry.id for entry in self.list.chosen]):
            return
        if self.shelf.kind == "bin":
            self._ask_to_delete(ids)
        elif self._leave(ids):
            self._change(lambda own: own.put_in_bin(ids))
            self._context.say(tr("Moved to the bin: {}.", counted(len(ids), "poem")))

    def _ask_to_delete(self, ids: list[int]) -> None:
        def delete() -> None:
            if self._leave(ids):
                self._change(lambda own: own.delete_for_good(ids))

        count = counted(len(ids), "poem")
        confirm(self, tr("Delete {} and all their versions for good? Files stay.", count), delete)

    def _leave(self, ids: list[int]) -> bool:
        """Clears the page if it shows one of these."""
        current = self._open_draft.autosave.current()
        return not (current and current.id in ids) or self._open_draft.open_text("", "")

    def _print(self, ids: list[int], book: str | None) -> None:
        from poetstudio.gui.notebook.sharing import print_drafts  # slow, for a window's start

        self._open_draft.autosave.flush()
        print_drafts(self._context, self.window(), ids, book)
