"""Repairs keep the poet's words, sense and rhyme before all else."""

import random

import pytest
from verse import GHALIB, HAFEZ, IQBAL, RUMI, SAADI

from poetstudio.compose.composer import Composer
from poetstudio.compose.options import SuggestionOptions
from poetstudio.compose.repairs.kinds import changed_words


@pytest.fixture(scope="module")
def composer(scanner):
    return Composer(scanner)


def repairs(composer, text, meter, lang, count=3):
    return composer.line([text], 0, SuggestionOptions(lang, meter)).repairs(count)


def test_a_line_with_two_words_moved_gets_its_own_words_back_and_keeps_the_rhyme(composer):
    chance, tried = random.Random(0), 0
    for poem in (HAFEZ, SAADI, RUMI, GHALIB, IQBAL):
        words = poem[3].split()
        for _ in range(2):
            words.insert(chance.randrange(len(words)), words.pop(chance.randrange(len(words))))
        line = composer.line([*poem[:3], " ".join(words), *poem[4:]], 3)
        if line.broken:
            tried += 1
            texts = [repair.text for repair in line.repairs(3)]
            assert sorted(words) in [sorted(text.split()) for text in texts]
            mended = composer.scanner.scan_poem([*poem[:3], texts[0], *poem[4:]]).lines[3]
            assert (mended.verdict, mended.rhyme_faults) == ("fits", ())
    assert tried >= 4


def test_several_faults_are_mended_at_once(composer):
    broken = "اگر بهار عمر باشد باز بر چمن تخت"
    found = repairs(composer, broken, "-u---u---u---u-", "fa", 5)
    assert any(text.startswith("گر بهار عمر") and "تخت" in text for text, _ in found[:3])


def test_a_word_takes_another_ending(composer):
    found = repairs(composer, "دفتر میں زندگی کٹتی رہی", "-u---u---u-", "ur")
    assert ("دفتروں میں زندگی کٹتی رہی", "inflected") in found


def test_a_synonym_comes_before_a_word_of_another_sense(composer):
    line = composer.line([*SAADI[:2], "چو عضوی به درد آورد روزگار", "دگر عضوها را نماند آرامش"], 3)
    assert line.repairs(1) == [(SAADI[3], "synonym")]
    found = repairs(composer, "در دلم چیزی مثل غم نشست", "-u---u---u-", "fa", 100)
    kinds = [kind for _, kind in found]
    assert kinds.index("synonym") < kinds.index("replaced")


@pytest.mark.parametrize(
    ("lang", "meter", "prose", "phrases"),
    [
        ("fa", "-u---u---u-", "کوچه از عطر تو پر شده بود", ["از عطر تو"]),
        ("fa", "u---u---u--", "من از تاریکی شب می‌ترسم", ["ز تاریکی شب"]),
        ("fa", "u---u---u--", "کلاغی روی دیوار نشسته بود", ["روی دیوار"]),
        ("ur", "-u--u-u-uu-", "سورج پہاڑ کے پیچھے چھپ گیا", ["کے پیچھے"]),
        ("ur", "-u---u---u-", "ہم تمہارے شہر میں آ گئے ہیں", ["تمہارے شہر میں"]),
        ("ur", "-u---u---u---u-", "تیرے جانے سے یہ گھر ویران ہو گیا ہے", ["جانے سے", "یہ گھر"]),
    ],
)
def test_the_first_repairs_of_prose_keep_its_phrases(composer, lang, meter, prose, phrases):
    found = repairs(composer, prose, meter, lang, 2)
    assert len(found) == 2
    assert all(phrase in text for text, _ in found for phrase in phrases)


@pytest.mark.parametrize(
    ("lang", "meter", "slip", "mended"),
    [
        ("ur", "u---u---u--", "میں تنہا راستوں پر چلتا ہوں", "میں تنہا راستوں پر چل رہا ہوں"),
        ("ur", "-u--u-u-uu-", "وہ مجھے چھوڑ کر چلا گیا", "وہ مجھے چھوڑ کر چلا گیا ہے"),
        ("fa", "-u---u---u-", "در دلم چیزی مثل غم نشست", "در دلم چیزی شبیه غم نشست"),
    ],
)
def test_a_slip_is_mended_as_a_poet_would(composer, lang, meter, slip, mended):
    assert mended in [text for text, _ in repairs(composer, slip, meter, lang)]


def test_no_bare_letter_is_put_in(composer):
    for text, _ in repairs(composer, "دل ناداں تجھے کیا ہے", "-u--u-u-uu-", "ur", 20):
        assert all(len(word) > 1 or word in "وزآ" for word in text.split())


def test_the_poets_marks_and_punctuation_stay(composer):
    line = composer.line([*HAFEZ[:4], "«آسْمان امانت بار نتوانست كشيد!»"], 4)
    assert line.repairs(1) == [("«آسْمان بار امانت نتوانست كشيد!»", "reordered")]


def test_long_prose_is_parted_into_two_lines_that_scan(composer):
    prose = "بنی آدم اعضای یکدیگرند که در آفرینش از یک گوهرند"
    found = repairs(composer, prose, "u--u--u--u-", "fa")
    assert ("\n".join(SAADI[:2]), "split") in found


def test_a_poem_in_roman_letters_is_mended_in_them(composer):
    poem = ["dil-e-nādāñ tujhe huā kyā hai", "āḳhir is dard kī davā kyā hai"]
    line = composer.line([*poem, "ham mushtāq haiñ aur vo be-zār"], 2)
    assert any(text.startswith("ham haiñ mushtāq aur vo") for text, _ in line.repairs(3))


@pytest.mark.parametrize(
    ("new", "marked"),
    [("a x c d", ["x"]), ("b c d a", ["a"]), ("a c d", ["a c"]), ("a b c d", [])],
)
def test_changed_words_are_marked(new, marked):
    assert [new[start:end] for start, end in changed_words("a b c d", new)] == marked
