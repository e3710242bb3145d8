import pytest

from poetstudio.errors import InputError
from poetstudio.script.search import SearchPhrase, search_key


@pytest.mark.parametrize(
    ("typed", "text", "found"),
    [
        ("محبت", "از مُحَبَّت خارها", "مُحَبَّت"),
        ("علی", "يا علي", "علي"),
        ("میکند", "حکایت می‌کند", "می‌کند"),
        ("میکند", "حكايت مي كند", "مي كند"),
        ("می‌کند", "حکایت میکند", "میکند"),
        ("می کند", "حکایت می\ue81dکند", "می\ue81dکند"),
        ("دل من", "ای دلِ من، بیا", "دلِ من"),
        ("خانه دل", "در خانه‌ی دل", "خانه‌ی دل"),
        ("خانه‌ی دل", "در خانۀ دل", "خانۀ دل"),
        ("جدایی‌ها", "از جدائی ها", "جدائی ها"),
        ("کارها", "کار‌ها", "کار‌ها"),
        ("عشق", "ﻋﺸﻖ و عـــشق", "ﻋﺸﻖ"),
        ("عاش*", "ای عاشقان", "عاشقان"),
    ],
)
def test_a_phrase_is_found_however_it_is_typed(typed, text, found):
    start, end = SearchPhrase(typed).spans(text, "fa")[0]
    assert text[start:end] == found


@pytest.mark.parametrize(("typed", "text"), [("دل", "عادل"), ("مادر", "ما در پیاله")])
def test_other_words_are_not_found(typed, text):
    assert SearchPhrase(typed).spans(text, "fa") == []


def test_urdu_keeps_its_two_yehs_apart():
    assert SearchPhrase("کے").spans("اس کی گردن", "ur") == []
    assert SearchPhrase("هے").spans("نہیں ہے", "ur") == [(5, 7)]


def test_a_key_has_no_marks_or_punctuation():
    assert search_key("دلِ من، «آه»!").split() == ["دل", "من", "اه"]


def test_spellings_use_known_words_only():
    known = {"می", "کند", "میکند", "کن"}
    spellings = SearchPhrase("میکند").spellings(known.__contains__)
    assert sorted(spellings) == [(("می", "کند"), True), (("میکند",), True)]


def test_a_phrase_with_countless_spellings_gives_few():
    assert len(SearchPhrase("ب" * 200).spellings(lambda word: True)) < 60


@pytest.mark.parametrize(
    ("typed", "text", "found"),
    [
        ("گھر", "گہر", False), ("گہر", "گھر", False), ("بھاری", "بہاری", False),
        ("گھر", "گھَر", True), ("گھر", "گهر", True), ("گهر", "گہر", True), ("گھ*", "گہر", False),
        ("انھیں", "انہیں", True), ("ہم", "ھم", True), ("کب ھے", "کب ہے", True),
    ],
)  # fmt: skip
def test_urdu_keeps_an_aspirate_apart_from_heh(typed, text, found):
    assert bool(SearchPhrase(typed).spans(text, "ur")) == found


@pytest.mark.parametrize("typed", ["*ستان", "گل*ان", "گل* من", "دل *ستان*"])
def test_a_star_that_would_do_nothing_is_refused(typed):
    with pytest.raises(InputError, match="may end a phrase"):
        SearchPhrase(typed)
