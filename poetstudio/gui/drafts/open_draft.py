"""The draft that is open: its file, and the ways to leave it for another."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QApplication, QFileDialog, QWidget

from poetstudio.corpus.backups.overwriting import check_not_corpus
from poetstudio.documents.pasting import check_lines
from poetstudio.documents.suffixes import FORMATS, PACKED, holds_plain_text, is_plain_text
from poetstudio.errors import InputError
from poetstudio.gui.common.context import AppContext
from poetstudio.gui.common.widgets import Button, complain, message_box
from poetstudio.gui.common.worker import Tools
from poetstudio.gui.drafts.autosave import Autosave, Snapshot
from poetstudio.gui.drafts.recent import note_recent
from poetstudio.gui.drafts.versions_dialog import VersionsDialog
from poetstudio.gui.editor.editor import Editor
from poetstudio.notebook.drafts import Draft
from poetstudio.notebook.manuscript import with_roles
from poetstudio.script.files import read_text
from poetstudio.storage import has_log, write_atomically
from poetstudio.translation import tr, tr_noop

if TYPE_CHECKING:
    from poetstudio.documents.editable import Editable

MAX_FILE = 20_000_000  # bytes: some 300,000 hemistichs
_MOST_NOTICES = 3


class OpenDraft(QObject):
    renamed = Signal()
    began = Signal()  # another draft is on the page
    file_noticed = Signal(str)  # how its file has come to differ from it; empty if it has not

    def __init__(self, context: AppContext, editor: Editor, window: QWidget) -> None:
        super().__init__(window)
        self.path: Path | None = None
        self.title = ""
        self._copy_of = ""  # the name of a file, which is no title to print
        self._stamp: int | None = None  # the file's time when it was last read or written
        self._context, self._editor, self._window = context, editor, window
        self.autosave = Autosave(context, self._snapshot, self)
        self._reader = context.worker(self)
        editor.edited.connect(self.autosave.changed)
        editor.deleting.connect(self.autosave.before_deletion)
        editor.chosen.connect(self.autosave.changed)

    @property
    def name(self) -> str:
        return self.path.name if self.path else self.title or self._copy_of or tr("Draft")

    def restore(self) -> None:
        for draft in self.autosave.recent(1):
            self._resume(draft)
            # With no changes of its own, the draft has nothing that the file should give way to.
            if draft.path and draft.saved and self._has_changed() and self.open_file(draft.path):
                notice = tr(
                    "{} was changed by another program, and is shown as it is now. The text from"
                    " before is in your notebook.",
                    self.name,
                )
                self.file_noticed.emit(notice)

    def check_file(self) -> None:
        if self.path and _stamp(self.path) is None:
            self._editor.document().setModified(True)
            self.file_noticed.emit(tr("{} is no longer there. Save writes it again.", self.path))
        elif self._has_changed():
            notice = tr(
                "{} was changed by another program, and this is your text from before. Open the"
                " file again to see the new one.",
                self.name,
            )
            self.file_noticed.emit(notice)

    def new(self) -> None:
        has_text = bool(self._editor.manuscript.text.strip())
        if self.open_text("", "") and has_text and not self._context.preferences.notebook:
            self._context.say(
                tr("Your last page is kept in the notebook. File → Your Poems shows it.")
            )

    def open_text(self, text: str, title: str) -> bool:
        if left := self.leave():
            self._begin(Snapshot(text, None, {}, False, title), None)
        return left

    def open(self) -> None:
        folder = str(self.path.parent if self.path else "")
        endings = " ".join(f"*{ending}" for ending in (*FORMATS, *PACKED))
        kinds = f"{tr('Verse')} ({endings});;{self._kinds()}"
        name, _ = QFileDialog.getOpenFileName(self._window, tr("Open"), folder, kinds)
        if name:
            self.open_file(Path(name))

    def open_file(self, path: Path) -> bool:
        path = path.absolute()
        try:
            if not holds_plain_text(path):
                return self._open_copy(path)
            text = _read(path)
        except InputError as error:
            complain(self._window, str(error))
            return False
        except OSError as error:
            complain(self._window, tr("{} cannot be opened: {}.", path, error.strerror))
            return False
        if left := self.leave():
            # The file's earlier draft has its locked meters and its pins.
            same = (d for d in self.autosave.recent() if (d.path, d.text) == (path, text))
            draft = next(same, None)
            settings = (draft.settings if draft else {}) | {"stamp": _stamp(path)}
            self._begin(Snapshot(text, path, settings, True), draft)
            note_recent(path)
        return left

    def open_stored(self, draft_id: int) -> None:
        if self.leave() and (draft := self.autosave.get(draft_id)):
            self._resume(draft)

    def retitle(self, title: str) -> None:
        self.title = title
        self.renamed.emit()

    def _open_copy(self, path: Path) -> bool:
        """As a draft with no file, since Save could not write the file's own format."""

        def read(tools: Tools) -> "Editable":
            from poetstudio.documents.editable import editable  # slow, for a window's start

            return editable(path, tools.engine.scanner())

        QApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
        try:
            text, roles, notices = self._reader.wait_for(read)
        finally:
            QApplication.restoreOverrideCursor()
        if left := self.leave():
            self._begin(
                Snapshot(text, None, {"copy_of": path.stem, **with_roles(roles)}, False), None
            )
            note_recent(path)
            told = tr("This is a copy of the verse in {}. Save writes a text file.", path.name)
            self.file_noticed.emit("\n".join([told, *map(str, notices[:_MOST_NOTICES])]))
        return left

    def choose_version(self) -> None:
        self.autosave.flush()
        if not (versions := self.autosave.versions()):
            self._context.say(tr("This draft has no earlier versions yet."))
            return
        text, read = self._editor.manuscript.text, self.autosave.read_version
        dialog = VersionsDialog(self._context, self._window, text, versions, read)
        dialog.chosen.connect(self.restore_version)
        dialog.open()

    def restore_version(self, text: str, settings: dict[str, Any]) -> None:
        self.autosave.keep_version()
        self._editor.replace_all(text, settings)

    def carry_over(self, text: str) -> None:
        """Puts a text from before a restore on the page, unless the backup had it too."""
        if text.strip() and all(draft.text != text for draft in self.autosave.recent()):
            self.open_text(text, "")

    def save(self) -> bool:
        if self.path is None or not is_plain_text(self.path):
            return self.save_as()
        if self._has_changed():
            question = tr("{} has been changed by another program. Write over it?", self.path.name)
            box = message_box(self._window, question, Button.Save | Button.Cancel)
            if box.exec() != Button.Save:
                return False
        return self.save_to(self.path)

    def save_as(self) -> bool:
        dialog = QFileDialog(self._window, tr("Save"), filter=self._kinds())
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix("txt")  # or Open would not list it
        dialog.selectFile(str(self.path or tr("poem.txt")))
        names = dialog.selectedFiles() if dialog.exec() else []
        dialog.deleteLater()
        return bool(names) and self.save_to(Path(names[0]))

    def save_to(self, path: Path) -> bool:
        try:
            check_not_corpus(path, self._context.db_path)
            if not holds_plain_text(path):
                raise InputError(
                    tr("{} is not a name for plain text. End it with .txt.", path.name)
                )
            write_atomically(path, self._editor.manuscript.text.encode("utf-8", "replace"))
        except InputError as error:
            complain(self._window, str(error))
            return False
        except OSError as error:
            message = tr_noop("{} could not be saved: {}. Your text is still in the window.")
            complain(self._window, tr(message, path, error.strerror))
            return False
        self.path, self._stamp = path.absolute(), _stamp(path)
        self._editor.document().setModified(False)
        self.autosave.changed()
        self.renamed.emit()
        self.file_noticed.emit("")
        note_recent(self.path)
        return True

    def leave(self) -> bool:
        """Makes the text safe, or asks the poet. False means that it must stay open."""
        snapshot = self._snapshot()
        if self.autosave.flush() or snapshot.saved or not snapshot.text.strip():
            return True
        question = tr("This draft could not be kept. Save it to a file?")
        answer = message_box(
            self._window, question, Button.Save | Button.Discard | Button.Cancel
        ).exec()
        return self.save() if answer == Button.Save else answer == Button.Discard

    def _resume(self, draft: Draft) -> None:
        self._begin(Snapshot(draft.text, draft.path, draft.settings, draft.saved), draft)
        self.check_file()

    def _has_changed(self) -> bool:
        """Whether another program has written other text to the file since this one saw it."""
        if self.path is None or (stamp := _stamp(self.path)) in (self._stamp, None):
            return False
        with suppress(InputError, OSError):
            if _read(self.path) == self._editor.manuscript.text:
                self._stamp = stamp
        return stamp != self._stamp

    def _begin(self, snapshot: Snapshot, draft: Draft | None) -> None:
        settings = snapshot.settings
        self.autosave.begin(draft)
        self.path, self.title = snapshot.path, draft.title if draft else snapshot.title
        self._stamp, self._copy_of = settings.get("stamp"), settings.get("copy_of", "")
        self._editor.load(snapshot.text, settings)
        row, offset = settings.get("caret", (0, 0))
        self._editor.select(row, offset, offset)
        self._editor.document().setModified(bool(snapshot.text) and not snapshot.saved)
        self.autosave.changed()  # which also makes it the draft that the next start restores
        self.renamed.emit()
        self.file_noticed.emit("")
        self.began.emit()

    def _snapshot(self) -> Snapshot:
        manuscript = self._editor.manuscript
        settings = {
            "stamp": self._stamp,
            "copy_of": self._copy_of,
            "caret": self._editor.caret(),
            **manuscript.stored(),
        }
        saved = self.path is not None and not self._editor.document().isModified()
        return Snapshot(manuscript.text, self.path, settings, saved, self.title)

    def _kinds(self) -> str:
        return f"{tr('Text files')} (*.txt);;{tr('All files')} (*)"


def _read(path: Path) -> str:
    if has_log(path):  # merely closing it would take SQLite's locks from the open corpus
        raise InputError(tr("{} is a database that is in use. Choose another name.", path))
    with path.open("rb") as file:
        text = read_text(file, path.name, MAX_FILE)
    check_lines(text, path.name)
    return text


def _stamp(path: Path) -> int | None:
    try:
        return path.stat().st_mtime_ns
    except OSError:
        return None
