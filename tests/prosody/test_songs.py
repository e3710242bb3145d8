"""Spoken Persian, whose liberties must stay out of literary verse."""

import pytest

from poetstudio.documents.outline.poems import outline
from poetstudio.errors import InputError
from poetstudio.prosody.reading import colloquial
from poetstudio.prosody.reading.pronunciation import weights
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


@pytest.mark.parametrize(
    "text",
    [
        "برگرد که این خونه بدون تو سرده",
        "این روزا دلم خیلی برات تنگ میشه",
        "یه لیوان آب برام میاری لطفا",
    ],
)
def test_a_line_of_talk_is_not_given_a_meter_by_luck(scanner, text):
    assert scanner.scan_line(text).verdict == "unmetered"


def test_a_line_that_lacks_a_syllable_does_not_fit_by_dropping_an_ezafe(scanner):
    poem = scanner.scan_poem(
        ["برگرد که این خونه بدون تو سرده", "این کوچه بدون تو پر از غصه و درده"]
    )
    assert [line.verdict for line in poem.lines] == ["strained", "fits"]
    assert poem.lines[0].phonemes == "bargard ke ʔīn xūne bedūn-e to sarde"
    assert poem.lines[1].phonemes.endswith("darde")


@pytest.mark.parametrize(("word", "pattern"), [("این", "-u"), ("دست", "-u"), ("امروز", "--u")])
def test_a_known_word_is_not_cut_into_scraps_of_speech(scanner, word, pattern):
    entry = scanner.pronouncer("fa", "colloquial").entry(word)
    assert {weights(each.said.readings) for each in entry.variants if not each.rare} == {pattern}


def test_an_ezafe_may_lead_to_a_word_with_ra(scanner):
    line = scanner.scan_line("دیگه دست منو ول کن عزیزم", meter="12")
    assert (line.verdict, line.phonemes.split()[1]) == ("fits", "dast-e")


STANZAS = (
    "دلم می‌خواد که برگردی کنارم\nبدون تو دیگه طاقت ندارم",
    "یه عمره چشم من مونده به راهت\nدلم تنگه برای اون نگاهت",
    "هنوزم عطر تو مونده تو خونه\nکسی حال منو جز تو ندونه",
)


@pytest.mark.parametrize("between", ["\n\nبرگرد\n\n", "\nبرگرد\n\n", "\n\nبرگرد\n", "\nبرگرد\n"])
def test_a_refrain_is_no_title_and_no_fault(scanner, between):
    texts = ("برگرد\n\n" + between.join(STANZAS)).split("\n")
    roles, starts, _ = outline(texts, scanner)
    assert starts == [0]
    assert [role for role in roles if role] == ["title", *["verse"] * 8]
    poem = scanner.scan_poem([text for text in texts[1:] if text])
    assert [line.verdict for line in poem.lines] == (["fits", "fits", "unmetered"] * 3)[:-1]
    assert poem.form == "masnavi"
    assert not any(line.rhyme_faults for line in poem.lines)
