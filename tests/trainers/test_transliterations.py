import pytest

from poetstudio.trainers.figures import Figure, f1
from poetstudio.trainers.scanner import urdu_data


@pytest.mark.parametrize(
    ("text", "roman", "words"),
    [
        ("دل ناداں", "dil-e-nādāñ", ("dil=", "naadaañ")),
        ("رنج و غم", "ranj-o-ġham", ("ranj", "o", "ġham")),
        ("دل بر ہے", "dilbar hai", ("dil", "bar", "hai")),
        ("ہوگئی رات", "ho ga.ī raat", ("hogaii", "raat")),
    ],
)
def test_roman_words_are_matched_to_urdu_ones(text, roman, words):
    assert urdu_data.roman_words(text, roman) == words


def test_f1():
    pairs = [(True, True), (True, False), (False, True), (False, False)]
    assert f1("ezafe", pairs) == Figure("ezafe", 0.5, 2, share=False)
