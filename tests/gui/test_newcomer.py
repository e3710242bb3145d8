"""The first start, the interface's languages, and what the window remembers."""

import pytest
from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QAccessible, QKeyEvent
from PySide6.QtWidgets import (
    QApplication,
    QDockWidget,
    QLabel,
    QMenu,
    QTabBar,
    QTabWidget,
    QWidget,
)

from poetstudio.documents.poem import Annotation, Line, Poem, Position
from poetstudio.gui import app
from poetstudio.gui.common.keys import LatinShortcuts
from poetstudio.gui.common.preferences import load_preferences
from poetstudio.gui.corpus.annotation_dialog import AnnotationDialog
from poetstudio.gui.corpus.dialogs import StyleDialog
from poetstudio.gui.drafts.recent import RecentMenu
from poetstudio.gui.help.user_guide import UserGuide
from poetstudio.gui.inspector.licences_dialog import LicencesDialog
from poetstudio.gui.notebook.sharing import print_page
from poetstudio.gui.own_words.read_as import ReadAsDialog
from poetstudio.gui.own_words.word_list import OwnWordDialog, OwnWordsDialog
from poetstudio.gui.trainers.dialog import TrainDialog
from poetstudio.trainers.catalogue import TRAINERS

CTRL = Qt.KeyboardModifier.ControlModifier
NAME = QAccessible.Text.Name


def test_the_first_start_shows_a_scanned_couplet_in_each_language(launch):
    poet = launch()
    assert poet.window.welcome.isVisible()
    poet.settle()
    poems = [poet.editor.live.of_poem(p) for p in poet.editor.manuscript.poems_in(range(5))]
    assert [poem.lang for poem in poems] == ["fa", "ur"]
    assert {line.verdict for poem in poems for line in poem.lines} == {"fits"}
    poet.window.welcome.begin.click()
    assert poet.text == ""
    poet.type("دل")
    poet.window.close()
    poet = launch()
    assert (poet.text, poet.window.welcome.isVisible()) == ("دل", False)


def test_examples_never_replace_a_draft(start, launch, ferdowsi):
    poet = start()
    poet.write(ferdowsi)
    poet.window.close()
    assert launch().text == ferdowsi


@pytest.mark.parametrize(
    ("name", "locale", "fault"), [("فارسی", "fa", "وزن"), ("اردو", "ur", "کمی")]
)
def test_another_language_mirrors_the_window_but_not_the_verse(launch, hafez, name, locale, fault):
    poet = launch()
    text = hafez.replace("به سامان", "سامان")
    poet.write(text)
    poet.editor.select(0, 0, 0)
    right = poet.page_row(0).letters.geometry.right
    poet.pick(name)
    poet = poet.of_the_new_window()
    assert (poet.text, load_preferences().language) == (text, locale)
    assert poet.window.isRightToLeft()
    assert poet.window.findChild(QDockWidget).x() < poet.window.centralWidget().x()
    assert fault in poet.settle().lines[3].faults[0].message
    assert poet.page_row(0).letters.geometry.right == pytest.approx(right, abs=2)


def test_rhyme_faults_follow_the_language_too(launch, hafez):
    poet = launch()
    assert (
        "should rhyme"
        in poet.write(hafez.replace("سامان", "آرام")).lines[3].rhyme_faults[0].message
    )
    poet.pick("فارسی")
    (fault,) = poet.of_the_new_window().settle().lines[3].rhyme_faults
    assert "rhyme" not in fault.message


def test_the_language_waits_for_the_next_start_if_the_draft_cannot_be_kept(launch, tmp_path):
    (db := tmp_path / "damaged.db").write_bytes(b"not a database" * 100)
    poet = launch(db)
    poet.pick("اردو")
    QApplication.processEvents()
    assert app.windows == [poet.window]
    assert "next start" in poet.window.statusBar().currentMessage()


def test_recent_files_panels_and_sizes_are_remembered(start, tmp_path, ferdowsi):
    poet = start()
    for name in ("a&b.txt", "second.txt", "a&b.txt"):
        (tmp_path / name).write_text(ferdowsi + name, encoding="utf-8")
        poet.window.open_draft.open_file(tmp_path / name)
    poet.window.context.prefer(normalizer=True)
    poet.window.resizeDocks([poet.window.docks["normalizer"]], [470], Qt.Orientation.Horizontal)
    poet.write("")
    poet.window.close()
    poet = start()
    poet.until(lambda: poet.window.docks["normalizer"].in_front)
    assert poet.window.docks["normalizer"].width() == 470
    recent = poet.window.findChild(RecentMenu)
    recent.aboutToShow.emit()
    first, second, *_ = recent.actions()
    assert "a&&b.txt" in first.text()
    second.trigger()
    assert poet.text.endswith("second.txt")


@pytest.mark.parametrize("letter", ["ن", "ک"])  # what the key I gives in some layouts
def test_a_shortcut_is_known_by_its_key_whatever_its_letter(poet, letter):
    poet.until(poet.editor.hasFocus)
    event = QKeyEvent(QEvent.Type.KeyPress, ord(letter), CTRL, 31, 0, 0, letter)
    shortcuts = LatinShortcuts(QApplication.instance())
    assert shortcuts.eventFilter(poet.window.windowHandle(), event)
    shortcuts.deleteLater()
    assert (poet.window.context.preferences.inspector, poet.text) == (False, "")


def test_f6_goes_to_the_panel_and_back(poet, qtbot):
    poet.until(poet.editor.hasFocus)
    qtbot.keyClick(poet.editor, Qt.Key.Key_F6)
    assert poet.window.inspector.hasFocus()
    qtbot.keyClick(poet.window.inspector, Qt.Key.Key_F6)
    assert poet.editor.hasFocus()


def every_window(editor, folder):
    editor.context.prefer(composer=True, normalizer=True)
    yield editor
    yield (guide := UserGuide(editor.context, editor))
    guide.reject()
    yield editor.trainers.window()
    yield (corpus := editor.corpus.window())
    (path := folder / "poem.txt").write_text("توانا بود هر که دانا بود", encoding="utf-8")
    poem, note = (
        Poem([Line("توانا بود هر که دانا بود", Position.FIRST)]),
        Annotation("variant", line=0),
    )
    for show in (
        editor.poem_bar.choose_meter,
        lambda: print_page(editor.context, editor.editor, "", as_picture=False),
        lambda: LicencesDialog(editor.context, editor.editor.poem(), editor).open(),
        lambda: TrainDialog(editor.context, TRAINERS["scanner-fa"], editor).open(),
        lambda: ReadAsDialog(editor.context, editor.editor, 0, (0, 4)).open(),
        lambda: OwnWordsDialog(editor.context, editor).open(),
        lambda: OwnWordDialog(editor.context, editor, None).open(),
        lambda: corpus.transfers.offer([path]),
        corpus.transfers.get_poets,
        lambda: StyleDialog(corpus).open(),
        lambda: AnnotationDialog(corpus, "", poem, note).open(),
    ):
        show()
        yield (dialog := QApplication.activeModalWidget())
        dialog.reject()


def unnamed(window):
    """The controls that a screen reader would have no name for."""
    controls = (
        part
        for part in window.findChildren(QWidget)
        if part.isVisibleTo(window) and part.focusPolicy() & Qt.FocusPolicy.TabFocus
        if type(part) not in (QTabBar, QTabWidget) and part.focusProxy() is None
    )
    labelled = [label.buddy() for label in window.findChildren(QLabel)]
    return [
        part
        for part in controls
        if not (part in labelled or QAccessible.queryAccessibleInterface(part).text(NAME))
    ]


@pytest.mark.parametrize("locale", ["en", "fa", "ur"])
def test_every_window_fits_a_small_screen_and_names_its_controls(launch, tmp_path, locale):
    poet = launch(language=locale)
    for window in every_window(poet.window, tmp_path):
        QApplication.processEvents()
        assert unnamed(window) == [], window
        # 1920 by 1080 at 200%, less a title bar and a task bar. 1366 by 768 has more room.
        room = QSize(960, 470)
        assert window.minimumSizeHint().boundedTo(room) == window.minimumSizeHint(), window
        for menu in window.findChildren(QMenu):
            keys = [a.text().partition("&")[2][:1].lower() for a in menu.actions()]
            assert len(set(keys) - {""}) == len([key for key in keys if key]), (menu.title(), keys)
