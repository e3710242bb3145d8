"""Spoken Persian, whose liberties must stay out of literary verse."""

import pytest

from poetstudio.errors import InputError
from poetstudio.prosody.reading import colloquial
from poetstudio.script.detect import detect_lang
from poetstudio.script.registers import register_of


@pytest.mark.parametrize(
    ("meter", "lines", "last"),
    [
        (
            "12",
            ["دلم می‌خواد که برگردی کنارم", "بدون تو دیگه طاقت ندارم"],
            "bedūn-e to dīge tāqat nadāram",
        ),
        (
            "12",
            ["نشستم پشت این در تا بیایی", "داره بارون می‌باره روی شیشه"],
            "dāre bārūn mībāre rū-ye šīše",
        ),
        (
            "30",
            ["دل من پیش تو میمونه هنوز", "یه نفر تو کوچه می‌خونه هنوز"],
            "ye nafar to kūče mīxūne hanūz",
        ),
    ],
)
def test_a_song_is_read_as_it_is_sung(scanner, meter, lines, last):
    poem = scanner.scan_poem(lines)
    assert (poem.lang, poem.register, poem.meter.id) == ("fa", "colloquial", meter)
    assert [line.verdict for line in poem.lines] == ["fits", "fits"]
    assert poem.lines[-1].phonemes.replace(" tū ", " to ") == last


@pytest.mark.parametrize(
    ("word", "phonemes"),
    [
        ("خونه", "xūne"),
        ("می‌خوام", "mīxām"),
        ("نمیدونم", "nemīdūnam"),
        ("دلمو", "delamo"),
        ("کتابا", "ketābā"),
        ("دستاتو", "dastāto"),
        ("کتابشون", "ketābešūn"),
    ],
)
def test_the_words_and_endings_of_speech(scanner, word, phonemes):
    assert scanner.judge_line(word, "fa", None, "colloquial").phonemes == phonemes


def test_every_listed_reading_suits_its_letters():
    for word, (readings, _) in colloquial._listed("fa").items():
        assert len(colloquial.listed_entry(word, "fa").variants) == len(readings), word


@pytest.mark.parametrize(
    ("text", "licence"),
    [
        ("دلم می‌خواست که برگردی کنارم", "light-overlong"),
        ("برای دیدنت حالا بی‌قرارم", None),
        ("کجایی ای که من جز تو ندارم", ""),
        ("بیا تا با تو از دنیا می‌نالم", "shortened"),
    ],
)
def test_a_liberty_is_named_and_is_for_songs_alone(scanner, text, licence):
    sung, written = (
        scanner.scan_line(text, "fa", "12", register) for register in ("colloquial", "literary")
    )
    assert sung.sound == (licence is not None)
    assert written.sound == (licence == "")
    assert not licence or sung.takes(licence)


def test_a_word_that_both_registers_have_does_not_make_a_song():
    assert (
        register_of(["بازم به سر هوای تو افتاد ای صنم", "دل در غم تو داد ز کف"], "fa") == "literary"
    )
    assert register_of(["یہ دل ہے کہ اون کا گولا"], "ur") == "literary"


def test_spoken_persian_is_not_urdu():
    assert detect_lang(["یه دل میگه"]) == "fa"
    assert detect_lang(["یہ دل ہے"]) == detect_lang(["یه دل نهیں"]) == "ur"


def test_an_unknown_register_is_refused(scanner):
    with pytest.raises(InputError, match="colloquial"):
        scanner.scan_line("دل من", register="slang")
