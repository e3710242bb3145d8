import pytest
from pypdf import PdfReader
from PySide6.QtCore import QDate, Qt, QUrl
from PySide6.QtPrintSupport import QPrinter
from PySide6.QtWidgets import QApplication, QMenu, QMessageBox
from verse import GHALIB, HAFEZ, SAADI

from poetstudio.gui.common.widgets import Button
from poetstudio.gui.printing.drawing import print_pages

CTRL = Qt.KeyboardModifier.ControlModifier


class Notebook:
    def __init__(self, poet):
        for poem in (HAFEZ, SAADI, GHALIB):
            poet.window.open_draft.open_text("\n".join(poem), "")
        poet.window.open_draft.autosave.flush()
        poet.window.context.prefer(notebook=True)
        poet.window.docks["notebook"].raise_()
        self.poet, self.panel = poet, poet.window.docks["notebook"].widget()

    def names(self):
        QApplication.processEvents()
        self.poet.until(lambda: self.panel.settled)
        return [self.panel.list.item(row).text() for row in range(self.panel.list.count())]

    def pick(self, *path):
        self.panel.fill_menu()
        menu = self.panel.menu
        for name in path:
            action = next(action for action in menu.actions() if action.text() == name)
            menu = QMenu.menuInAction(action)
        action.trigger()

    def go_to(self, name):
        self.panel.shelves.activated.emit(self.panel.shelves.findText(name))
        return self.names()


@pytest.fixture
def notebook(poet):
    made = Notebook(poet)
    assert made.names() == [GHALIB[0], SAADI[0], HAFEZ[0]]
    return made


def shown_dialog(poet):
    dialog = QApplication.activeModalWidget()
    poet.until(lambda: dialog.proof)
    return dialog


def test_a_poem_is_found_opened_named_binned_and_put_back(notebook, poet, qtbot):
    panel = notebook.panel
    panel.search.setText("میخانه")
    assert notebook.names() == [HAFEZ[0]]
    middle = panel.list.visualItemRect(panel.list.item(0)).center()
    qtbot.mouseClick(panel.list.viewport(), Qt.MouseButton.LeftButton, pos=middle)
    assert poet.text == "\n".join(HAFEZ)
    qtbot.keyClicks(panel.details.title, "Dush")
    assert notebook.names() == ["Dush"] and poet.window.windowTitle().startswith("Dush")
    qtbot.keyClick(panel.list, Qt.Key.Key_Delete)
    assert (notebook.names(), poet.text) == ([], "")
    assert notebook.go_to("The bin") == ["Dush"]
    panel.list.selectAll()
    notebook.pick("Put Back")
    assert notebook.names() == [] and notebook.go_to("All poems") == ["Dush"]


def test_the_bin_asks_before_it_is_emptied(notebook):
    notebook.pick("Move to the Bin")
    notebook.names()
    assert notebook.go_to("The bin") == [GHALIB[0]]
    notebook.pick("Empty the Bin…")
    assert notebook.names() == [GHALIB[0]]
    notebook.panel.findChild(QMessageBox).button(Button.Yes).click()
    assert notebook.names() == []


def test_a_collection_is_put_in_order_and_printed_as_a_book(
    notebook, poet, qtbot, tmp_path, small_disk
):
    notebook.panel.list.selectAll()
    notebook.pick("Add to a Collection", "New Collection…")
    (naming := QApplication.activeModalWidget()).name.setText("گلچین")
    naming.accept()
    notebook.names()
    notebook.panel.list.setCurrentRow(0)
    qtbot.keyClick(notebook.panel.list, Qt.Key.Key_Down, CTRL)
    notebook.names()
    notebook.go_to("All poems")
    assert notebook.go_to("Collection: گلچین") == [SAADI[0], GHALIB[0], HAFEZ[0]]
    notebook.pick("Print as a Book…")
    dialog = shown_dialog(poet)
    with small_disk(2000):
        dialog.save(tmp_path / "a.pdf", ".pdf")
        poet.until(lambda: "cannot be written" in dialog.trouble.text())
    assert not (tmp_path / "a.pdf").exists()
    dialog.save(tmp_path / "a.pdf", ".pdf")
    poet.until(dialog.outcome.text)
    title, _, poems, _ = (page.extract_text() for page in PdfReader(tmp_path / "a.pdf").pages)
    assert title.strip() == "گلچین"
    assert poems.index(SAADI[5]) < poems.index(GHALIB[5]) < poems.index(HAFEZ[5])
    (printer := QPrinter()).setOutputFileName(str(tmp_path / "paper.pdf"))
    printer.setFromTo(2, 3)
    print_pages(dialog.preview.pages, printer)
    assert len(PdfReader(tmp_path / "paper.pdf").pages) == 2
    dialog.reject()


def test_persian_has_solar_hijri_dates(launch):
    notebook = Notebook(launch(language="fa"))
    notebook.names()
    notebook.panel.details.date.setDate(QDate(2024, 3, 20))
    assert notebook.panel.details.date.text() == "۱۴۰۳/۰۱/۰۱"
    assert notebook.names()[-1] == GHALIB[0]


def test_the_couplet_at_the_caret_is_copied_as_a_picture(poet):
    poet.write("\n".join(HAFEZ))
    poet.editor.select(3, 0, 0)
    poet.pick("Share as a Picture…")
    dialog = shown_dialog(poet)
    lines = [" ".join(w.text for w in line.words) for _, line in dialog.preview.pages[0].lines()]
    dialog.copy.click()
    assert (lines, QApplication.clipboard().image().width()) == (HAFEZ[2:4], 1440)
    dialog.reject()


def test_alternatives_are_scanned_swapped_moved_and_kept(start, qtbot):
    poet, other = start(), "با من گدای راه‌نشین بادهٔ مستانه زدند"
    poet.write("\n".join(HAFEZ))
    poet.editor.pin(2, 0, 6, "sākenān")
    poet.editor.select(3, 0, 0)
    poet.pick("Add an Alternative…")
    (strip := poet.window.alternatives).field.setText(other)
    qtbot.keyClick(strip.field, Qt.Key.Key_Return)
    poet.until(lambda: strip.settled)
    kept, added = (strip.list.topLevelItem(row).text(1) for row in range(2))
    assert "Fits the meter" in kept and "meter" in added and added != kept
    poet.pick("Swap with the Next Alternative")
    poet.pick("Move the Couplet Up")
    assert (poet.text.split("\n")[:3], poet.editor.caret()) == ([HAFEZ[2], other, HAFEZ[0]], (1, 0))
    assert [len(poet.editor.manuscript.pins_at(row)) for row in range(3)] == [1, 0, 0]
    poet.editor.undo()
    poet.editor.select(3, 0, 0)
    poet.window.close()
    (poet := start()).pick("Swap with the Next Alternative")
    assert poet.text == "\n".join(HAFEZ)


def test_replace_goes_one_by_one_or_all_in_one_undo_step(poet):
    poet.write(text := "\n".join(HAFEZ))
    poet.pick("Replace…")
    (bar := poet.window.finder).field.setText("زدند")
    bar.replacement.setText("زدیم")
    bar.replace()
    assert poet.text == text.replace("زدند", "زدیم", 1)
    bar.replace_all()
    assert (poet.text, bar.outcome.text()) == (text.replace("زدند", "زدیم"), "Replaced: 4")
    poet.editor.undo()
    assert poet.text.count("زدیم") == 1


def test_a_small_window_shows_every_fault_and_explains_a_licence(poet):
    poet.window.resize(960, 470)
    poet.write("\n".join([*HAFEZ[:3], "با من گدای راه‌نشین بادهٔ گلرنگ زدند", *HAFEZ[4:]]))
    poet.editor.select(3, 0, 0)
    line, inspector = poet.editor.scansion(), poet.window.inspector
    messages = [note.message for note in line.faults + line.rhyme_faults]
    assert len(messages) > 1
    poet.until(lambda: all(message in inspector.toPlainText() for message in messages))
    inspector.anchorClicked.emit(QUrl("#licence/first-foot"))
    assert "هر دم از عمر" in inspector.toPlainText()
    poet.pick("Inspector")
    poet.until(poet.window.faults.isVisible)
    assert all(message in poet.window.faults.text() for message in messages)
