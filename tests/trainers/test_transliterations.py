import pytest

from poetstudio.prosody.readings import READINGS
from poetstudio.trainers.figures import Figure, f1
from poetstudio.trainers.scanner import persian_data, urdu_data
from poetstudio.trainers.scanner.alignment import align


def readings(word, phonemes, ezafe_known=False):
    alignment = align(word, phonemes, "fa", persian_data.spellings, ezafe_known)
    return alignment and [
        {"+".join(reading) for at, reading in enumerate(READINGS) if mask >> at & 1}
        for mask in alignment.readings
    ]


def test_homographs_align_with_different_readings():
    assert readings("بود", "būd")[:2] == [{"consonant+bare"}, {"long+bare"}]
    assert readings("بود", "bovad")[:2] == [{"consonant+short"}, {"consonant+short"}]


def test_a_lexicon_leaves_the_ezafe_open_and_a_transcription_does_not():
    assert "consonant+ezafe" in readings("دل", "del")[-1]
    assert readings("دل", "del", ezafe_known=True)[-1] == {"consonant+bare"}
    assert readings("دل", "del=", ezafe_known=True)[-1] == {
        "consonant+ezafe",
        "consonant+ezafe-stretched",
    }


def test_liaison_may_drop_an_alef_but_not_an_ain():
    assert readings("از", "ʔaz")[0] == {"consonant+short", "silent+short"}
    assert readings("عشق", "ʔešq")[0] == {"consonant+short"}


def test_another_words_phonemes_do_not_align():
    assert readings("دل", "gol") is None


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
