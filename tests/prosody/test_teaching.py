import pytest
from verse import POEMS, PROSE

from poetstudio.prosody.fitting.licences import LICENCES
from poetstudio.prosody.lessons import LESSONS, examples, mend
from poetstudio.prosody.taqti import taqti


@pytest.mark.parametrize(
    ("text", "meter", "cut"),
    [
        ("چو عضوی به درد آورد روزگار", "23", "چُ عُض وی | بِ دَر دا | وَ رَد رو | زِ گار"),
        ("به نام خداوند جان و خرد", "23", "بِ نا مِ | خُ دا وَن | دِ جا نُ | خِ رَد"),
        ("نبود دندان لابل چراغ تابان بود", "3", "نَ بو د دَن | دا لا بَل | چِ را غِ تا | با بود"),
        ("آخر اس درد کی دوا کیا ہے", "14", "آ خِ رِس دَر | د کی دَ وا | کا ہَے"),
    ],
)
def test_a_line_is_respelled_under_its_feet(scanner, text, meter, cut):
    feet = taqti(scanner.scan_line(text, "ur" if "ے" in text else "fa", meter))
    assert " | ".join(" ".join(piece.letters for piece in foot.pieces) for foot in feet) == cut


@pytest.mark.parametrize("poem", [*POEMS, PROSE])
def test_every_beat_has_its_letters(scanner, poem):
    for line in scanner.scan_poem(poem).lines:
        pieces = [piece for foot in taqti(line) for piece in foot.pieces]
        assert "".join(piece.weight for piece in pieces) == line.pattern
        assert all(piece.letters and not piece.letters.isascii() for piece in pieces)


def test_every_licence_has_a_lesson_and_an_example_that_takes_it(scanner):
    assert set(LESSONS) == set(examples()) == set(LICENCES)
    for kind, own in examples().items():
        for lang, meter, _, text, words, _ in own:
            start = text.rindex(words)
            if meter:
                notes = scanner.scan_line(text, lang, meter).licences
                spans = [(note.start, note.end) for note in notes if note.kind == kind]
                assert any(a < start + len(words) and start < b for a, b in spans), (kind, text)


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("توانا بود هر دانا بود", "Add a word with the rhythm of «که»"),
        ("توانا بود هر که دانا بود امروز", "Take out a word"),
        ("توانا بود هر که درد بود", "rhythm of"),
    ],
)
def test_a_fault_says_what_would_mend_it(scanner, text, advice):
    assert advice in format(mend(scanner.scan_line(text, "fa", "23").faults[0], "fa"))
