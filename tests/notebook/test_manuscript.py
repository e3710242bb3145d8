import random

from poetstudio.notebook.manuscript import Choices, Manuscript
from poetstudio.prosody.meters import find_meter
from poetstudio.script.poems import MAX_POEM_LINES

RUBAI = Choices(None, find_meter("fa", "rubai"))


def manuscript(*texts, locked=range(0)):
    made = Manuscript()
    made.replace(0, 1, list(texts))
    made.choose(locked, RUBAI)
    return made


def test_blank_rows_part_poems():
    poems = manuscript("", "دل", "جان", " ", "", "گل").poems_in(range(6))
    assert [poem.lines for poem in poems] == [("دل", "جان"), ("گل",)]


def test_a_long_run_is_cut_between_couplets():
    text = manuscript(*["دل\tجان"] * 5000)
    sizes = [len(poem.lines) for poem in text.poems_in(range(5000))]
    assert sum(sizes) == 10_000
    assert max(sizes) <= MAX_POEM_LINES


def test_a_title_does_not_split_the_couplets_under_it():
    poem = manuscript("نی نامه", "دل\tجان", "گل\tمل").poem_at(0)
    assert [poem.slots(number) for number in range(3)] == [range(1), range(2, 4), range(4, 6)]


def test_a_lock_moves_with_its_poem():
    text = manuscript("دل", "جان", locked=range(2))
    text.replace(0, 1, ["گل", "", "دل"])
    assert [text.poem_at(number).choices for number in (0, 2)] == [Choices(), RUBAI]


def test_a_lock_outlives_all_the_rows_it_was_set_on():
    text = manuscript("دل", locked=range(1))
    text.replace(0, 1, ["دل", "جان"])
    text.replace(0, 2, ["جان"])
    assert text.poem_at(0).choices == RUBAI


def test_a_lock_comes_back_with_a_deleted_poem_but_not_with_another():
    text = manuscript("دل", "جان", locked=range(2))
    text.replace(0, 2, [""])
    text.replace(0, 1, ["گل"])
    assert text.poem_at(0).choices == Choices()
    text.replace(0, 1, ["گل", "", "دل", "جان"])
    assert text.poem_at(2).choices == RUBAI


def test_joining_poems_for_a_moment_does_not_spread_a_lock():
    text = manuscript("دل", "", "گل", locked=range(1))
    text.replace(0, 2, ["دل"])
    text.replace(0, 1, ["دل", ""])
    assert text.poem_at(2).choices == Choices()


def test_a_lock_on_the_empty_page_holds_for_what_is_written():
    text = manuscript("", locked=range(1))
    text.replace(0, 1, ["دل", "جان"])
    assert text.poem_at(1).choices == RUBAI


def test_a_stored_meter_that_no_longer_exists_is_let_go():
    text = manuscript("دل")
    text.restore({"choices": [{"rows": [0, 1], "lang": "ur", "meter": ["ur", "gone"]}]})
    assert text.poem_at(0).choices == Choices("ur", None)


def test_a_pin_is_only_ever_on_its_word_and_undo_brings_it_back():
    chance = random.Random(5)
    for _ in range(500):
        texts = ["دل من و شهر تو\nجان در دل * گل در باغ\n\nشب و روز"]
        for _ in range(chance.randint(1, 5)):
            start = chance.randint(0, len(texts[-1]))
            end = start + chance.choice([0, 0, 1, 3, 8, 40])
            typed = chance.choice(["", "", " ", "\n", "ش", "دل ", "\t", "😀", " نو\n"])
            texts.append(texts[-1][:start] + typed + texts[-1][end:])
        edited = manuscript(*texts[0].split("\n"))
        edited.pin(0, 8, 11, "shahar")
        for text in (*texts[1:], *texts[-2::-1]):
            edited.replace(0, len(edited.rows), text.split("\n"))
            for number, row in enumerate(edited.rows):
                assert {row.text[pin.start : pin.end] for pin in edited.pins_at(number)} <= {"شهر"}
        assert edited.stored()["pins"] == [{"row": 0, "span": [8, 11], "reading": "shahar"}], texts


def test_a_pin_that_was_taken_back_does_not_return_with_undo():
    edited = manuscript("در شهر")
    edited.pin(0, 3, 6, "shahar")
    for text in ("در شه", "در این شهر"):
        edited.replace(0, 1, [text])
    edited.pin(0, 7, 10, "")
    edited.replace(0, 1, ["در شهر"])
    assert edited.pins_at(0) == []


def test_an_edit_in_a_long_poem_has_only_its_surroundings_outlined_again():
    manuscript = Manuscript()
    manuscript.replace(0, 1, ["توانا بود هر که دانا بود"] * 1500)
    while request := manuscript.outline_request(range(1500)):
        manuscript.take_outline(request, None, None, False)
    manuscript.replace(701, 702, ["ز دانش دل پیر برنا بود"])
    request = manuscript.outline_request(range(1500))
    assert 701 in request.numbers and len(request.texts) < 300
    assert request.first % 2 == 0  # so that its couplets are the poem's
    assert manuscript.poem_at(0).lines[700:703] == tuple(r.text for r in manuscript.rows[700:703])
