import random
import unicodedata

import pytest
from verse import GHALIB, HAFEZ, IQBAL, KHAYYAM, MIR, PROSE

from poetstudio.script.detect import detect_lang
from poetstudio.script.letters import ALPHABET, HAMZA, WORD, bare, has_word, letters_of


@pytest.mark.parametrize(
    ("typed", "lang", "folded"),
    [
        ("كتابي", "fa", "کتابی"),
        ("عـــشق", "fa", "عشق"),
        ("مُحَبَّت", "fa", "محبت"),
        ("ﺳﻼﻡ", "fa", "سلام"),
        (unicodedata.normalize("NFD", "آب"), "fa", "آب"),
        (unicodedata.normalize("NFD", "آئین"), "fa", "آئین"),
        ("غالبؔ", "ur", "غالب"),
        ("ہاۓ", "ur", "هائے"),
        ("گءے", "ur", "گئے"),
    ],
)
def test_letter_forms_fold(typed, lang, folded):
    assert [bare(word, lang) for word in WORD.findall(typed)] == [folded]


@pytest.mark.parametrize("typed", ["خانۀ", "خانهٔ", "خانهء", "خانۂ", "خانہئ"])
def test_every_spelling_of_the_ezafe_is_a_mark_on_the_he(typed):
    last = letters_of(typed, "ur")[-1]
    assert (last.char, last.marks, last.end) == ("ه", HAMZA, len(typed))


def test_any_arabic_script_folds_into_the_alphabet_with_offsets_in_order():
    chance = random.Random(0)
    chars = [chr(code) for code in (*range(0x600, 0x700), *range(0xFB50, 0xFF00), 0x200C)]
    for _ in range(2000):
        for word in WORD.findall("".join(chance.choices(chars, k=6))):
            letters = letters_of(word, chance.choice(["fa", "ur"]))
            assert all(letter.char in ALPHABET for letter in letters)
            assert all(0 <= letter.start <= letter.end <= len(word) for letter in letters)
            assert [a.start for a in letters] == sorted(a.start for a in letters)


def test_digits_and_latin_are_not_words():
    assert not has_word("۱۲۳ abc، ؟")
    assert has_word("۱. دل")


def test_the_language_is_told_by_words_more_than_by_letter_forms():
    assert [detect_lang(poem) for poem in (HAFEZ, KHAYYAM, PROSE)] == ["fa"] * 3
    assert [detect_lang(poem) for poem in (GHALIB, MIR, IQBAL)] == ["ur"] * 3
    assert detect_lang([line.replace("ه", "ہ") for line in HAFEZ]) == "fa"
    assert detect_lang([line.replace("ہ", "ه").replace("ک", "ك") for line in GHALIB]) == "ur"
