"""The panel of suggestions, in the real window."""

from chat_support import HANG, chat_server
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from poetstudio.gui.compose.large_model import ServerDialog


def panel_of(poet):
    poet.window.context.prefer(composer=True)
    panel = poet.window.docks["composer"].widget()
    QApplication.processEvents()
    poet.until(lambda: panel.isVisible() and panel.settled)
    return panel


def test_a_key_writes_the_next_hemistich_as_one_undo_step(poet, hafez):
    given = hafez.rpartition("\n")[0]
    poet.write(given)
    offers = panel_of(poet).lists["lines"].offers
    assert len({offer.line for offer in offers}) == 6
    poet.pick("Mark the Next Suggestion")
    poet.pick("Write the Suggestion In")
    assert poet.text == f"{given}\n{offers[1].line}"
    line = poet.settle().lines[-1]
    assert (line.verdict, line.text[slice(*line.radif)]) == ("fits", "غم مخور")
    poet.editor.undo()
    assert poet.text == given


def test_a_click_writes_the_next_word(poet, ghalib, qtbot):
    poet.write(ghalib)
    poet.type("\nہم ہیں")
    words = panel_of(poet).lists["words"]
    word, middle = words.offers[0].words, words.list.visualItemRect(words.list.item(0)).center()
    qtbot.mouseClick(words.list.viewport(), Qt.MouseButton.LeftButton, pos=middle)
    assert poet.text == f"{ghalib}\nہم ہیں {word}"


def test_a_repair_replaces_only_its_half_of_the_row(poet):
    first = "دوش دیدم که ملائک در میخانه زدند\tگل آدم بسرشتند و به پیمانه زدند\n"
    second = "😀 جنگ هفتاد و دو ملت همه را عذر بنه\tچون ندیدند حقیقت {} افسانه زدند"
    poet.write(first + second.format("راه"))
    panel_of(poet).take_line()
    assert poet.text == first + second.format("ره")


def test_suggestions_for_an_older_text_are_never_written(poet, ferdowsi):
    poet.write(ferdowsi)
    panel = panel_of(poet)
    poet.type("\nز")
    panel.take_line()
    assert poet.text == ferdowsi + "\nز"


def test_a_line_written_under_a_poem_does_not_join_it_to_the_next(poet, ferdowsi, ghalib):
    poet.write(f"{ferdowsi}\n\n{ghalib}")
    poet.editor.select(2, 0, 0)
    panel = panel_of(poet)
    text = panel.lists["lines"].offers[0].line
    panel.take_line()
    assert poet.text == f"{ferdowsi}\n{text}\n\n{ghalib}"


def test_every_line_has_the_word_to_use_and_too_many_are_refused(poet, ghalib):
    poet.write(ghalib)
    panel = panel_of(poet)
    panel.words.setText("کھڑکی")
    poet.until(lambda: panel.settled)
    assert {"کھڑکی" in offer.line.split() for offer in panel.lists["lines"].offers} == {True}
    panel.take_line()
    assert ("کھڑکی" in poet.text, panel.words.text()) == (True, "")
    panel.words.setText("دل شام رات صبح")
    poet.until(lambda: panel.settled)
    assert "from one to 3" in panel.status.text()


def test_a_set_rhyme_is_kept_and_a_bad_model_is_named(poet, tmp_path):
    poet.write("دل")
    panel = panel_of(poet)
    panel.rhyme.setText("یار آمد")
    poet.until(lambda: panel.settled)
    assert {offer.line[-6:].replace("آر", "ار") for offer in panel.lists["lines"].offers} == {
        "ار آمد"
    }
    (tmp_path / "junk.onnx").write_text("junk")
    panel.use_model(str(tmp_path / "junk.onnx"))
    poet.until(lambda: panel.settled)
    assert "missing or damaged" in panel.status.text()


def test_from_the_middle_of_a_poem_the_next_line_goes_at_its_end(poet, hafez):
    poet.write(given := hafez.rpartition("\n")[0])
    poet.editor.select(0, 0, 0)
    panel_of(poet).take_line()
    assert poet.text.startswith(given + "\n")
    assert poet.text.endswith("ان غم مخور")


def test_a_second_half_follows_the_separator_that_was_typed(poet, ferdowsi):
    poet.write(given := ferdowsi.replace("\n", "\t") + "\nبه نام خداوند جان و خرد\t")
    panel = panel_of(poet)
    text = panel.lists["lines"].offers[0].line
    panel.take_line()
    assert poet.text == given + text


def test_after_a_lone_first_line_the_poet_chooses_whether_the_second_rhymes(poet, hafez):
    poet.write(hafez.splitlines()[0])
    panel = panel_of(poet)
    assert panel.matla.isVisible()
    assert all(offer.line.endswith(" مخور") for offer in panel.lists["lines"].offers)
    panel.matla.click()
    poet.until(lambda: panel.settled)
    assert len({offer.line.split()[-1] for offer in panel.lists["lines"].offers}) > 1


def test_a_large_model_is_asked_only_by_its_button_and_can_be_stopped(poet, hafez):
    given, _, last = hafez.rpartition("\n")
    poet.write(given)
    row = (panel := panel_of(poet)).large_model
    assert not row.isVisible()
    with chat_server([last + "\n", HANG]) as script:
        row.chooser.click()
        dialog = poet.window.findChild(ServerDialog)
        dialog.address.setText(script.address)
        dialog.go.click()
        assert "your poem is sent to 127.0.0.1" in row.notice.text()
        assert (row.isVisible(), script.asked) == (True, [])
        width = panel.width()
        row.ask.click()
        poet.until(lambda: panel.lists["lines"].offers)
        row.stop.click()
        poet.until(script.hung_up.is_set)
        assert panel.width() == width
    panel.take_line()
    assert (poet.text, len(script.asked)) == (hafez, 1)
