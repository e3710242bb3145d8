import random
import re

import pytest
from verse import HAFEZ, KHAYYAM, POEMS, PROSE, RUMI, SAADI

from poetstudio.errors import InputError
from poetstudio.prosody.line_scanner import MAX_LINE
from poetstudio.prosody.scanner import Scanner
from poetstudio.script.letters import MARKS, ZWNJ, strip_vowels


def reading(line):
    return line.verdict, line.meter, line.pattern, re.sub("[ ʔ]", "", line.phonemes)


def test_a_line_is_vowelled_scanned_and_named(scanner):
    line = scanner.scan_line("من با تو حدیث بی زبان گویم")
    assert line.phonemes == "man bā to hadīs-e bī zabān gūyam"
    assert line.diacritized == "مَن با تُو حَدیثِ بی زَبان گویَم"
    assert (line.verdict, line.meter.feet) == ("fits", "مفعول مفاعلن مفاعیلن")
    assert line.pattern == "--uu-u-u---"
    assert line.cv == "cvc cV cv cv cV cv cV cv cVc cV cvc"
    letters = [line.text[s.start : s.end] for s in line.syllables]
    assert letters == ["من", "با", "تو", "ح", "دی", "ث", "بی", "ز", "بان", "گو", "یم"]


@pytest.mark.parametrize(
    ("poem", "meter"), [(HAFEZ, "7"), (SAADI, "23"), (KHAYYAM, "rubai"), (RUMI, "6")]
)
def test_a_poems_lines_decide_its_meter(scanner, poem, meter):
    scanned = scanner.scan_poem(poem)
    assert (scanned.lang, scanned.meter.id) == ("fa", meter)
    assert scanned.confidence > 0.99
    assert [line.verdict for line in scanned.lines] == ["fits"] * len(poem)


def test_licences_are_named_where_they_fall(scanner):
    line = scanner.scan_poem(HAFEZ).lines[0]
    found = {(note.kind, line.text[note.start : note.end]) for note in line.licences}
    assert ("first-foot", "دوش") in found
    assert [foot.name for foot in line.feet] == ["فاعلاتن", "فعلاتن", "فعلاتن", "فعلن"]


def test_an_overlong_syllable_before_the_caesura_counts_as_long(scanner):
    line = scanner.scan_line("هر که دلارام دید از دلش آرام رفت", meter="15")
    assert line.pattern == line.meter.pattern
    assert line.verdict == "fits"


def test_a_long_syllable_for_a_short_one_is_explained(scanner):
    line = scanner.scan_poem(["چو عضوی با درد آورد روزگار", *SAADI]).lines[0]
    assert line.verdict == "broken"
    assert [(line.text[f.start : f.end], f.message) for f in line.faults] == [
        ("با", "با is bā, a long; the meter wants a short here")
    ]


@pytest.mark.parametrize(
    ("text", "kind"),
    [("آسمان امانت نتوانست کشید", "missing"), ("آسمان بار امانت را هرگز نتوانست کشید", "extra")],
)
def test_a_dropped_or_added_word_breaks_the_line(scanner, text, kind):
    line = scanner.scan_poem([text, *HAFEZ]).lines[0]
    assert (line.verdict, line.meter.id) == ("broken", "7")
    assert [fault.kind for fault in line.faults] == [kind]


def test_a_locked_meter_is_obeyed(scanner):
    scanned = scanner.scan_poem(HAFEZ, meter="23")
    assert {(line.meter.id, line.verdict) for line in scanned.lines} == {("23", "broken")}


def test_prose_is_unmetered(scanner):
    scanned = scanner.scan_poem(PROSE)
    assert scanned.meter is None
    assert {line.verdict for line in scanned.lines} == {"unmetered"}
    assert all(line.phonemes for line in scanned.lines)


def test_only_the_last_line_may_be_unfinished(scanner):
    begun = "آسمان بار امانت"
    last = scanner.scan_poem([*HAFEZ[:4], begun]).lines[-1]
    assert (last.verdict, last.remaining, last.faults) == ("unfinished", ("uu--", "uu-"), ())
    assert scanner.scan_poem([begun, *HAFEZ[:4]]).lines[0].verdict == "broken"


@pytest.mark.parametrize("poem", POEMS)
def test_a_good_line_is_never_broken_while_it_is_typed(scanner, poem):
    for row in (0, 2, 3):
        for end in range(1, len(poem[row])):
            line = scanner.scan_poem([*poem[:row], poem[row][:end]], typing=row).lines[-1]
            assert line.verdict in ("unfinished", "fits", "strained"), line.text
            assert not line.faults


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("گِل آدم بسرشتند و به پیمانه زدند", "gel-e"),
        ("گُل آدم بسرشتند و به پیمانه زدند", "gol-e"),
        ("مُلک عالم همه را دید و به پیمانه فروخت", "molk-e"),
        ("مِی روم بر سر بازار که پیمانه خرم", "mey"),
    ],
)
def test_typed_vowels_are_obeyed(scanner, text, word):
    assert scanner.scan_line(text).phonemes.split()[0] == word


def test_a_typed_ezafe_is_obeyed_even_against_the_meter(scanner):
    line = scanner.scan_poem(["چو عضوی به دردِ آورد روزگار", *SAADI]).lines[0]
    assert "dard-e" in line.phonemes
    assert line.verdict == "broken"


def test_a_remembered_word_is_read_so_until_the_text_says_otherwise():
    scanner = Scanner(words=["گِل"])
    line = scanner.scan_line(HAFEZ[1])
    assert (line.phonemes.split()[0], line.diacritized.split()[0]) == ("gel-e", "گِلِ")
    assert scanner.scan_line("گُل" + HAFEZ[1][2:]).phonemes.startswith("gol-e")


@pytest.mark.parametrize(
    "retype",
    [
        lambda text: text.replace("ی", "ي").replace("ک", "ك"),
        lambda text: text.replace("هٔ", "ۀ"),
        lambda text: re.sub("(?<=[بسکمن])(?=[اویه])", "ــ", text),
        lambda text: "«" + text.replace(" ", "، ", 2) + "!»",
        lambda text: text.replace(ZWNJ, " "),
        lambda text: text.replace(ZWNJ, ""),
        lambda text: "\u200f" + text.replace(" ", "\u00a0") + " ",
    ],
)
def test_ways_of_typing_do_not_change_the_result(scanner, retype):
    for poem in (HAFEZ, SAADI, RUMI):
        clean, typed = scanner.scan_poem(poem), scanner.scan_poem(list(map(retype, poem)))
        assert list(map(reading, typed.lines)) == list(map(reading, clean.lines))


@pytest.mark.parametrize("poem", POEMS)
def test_writing_the_vowels_in_changes_nothing(scanner, poem):
    first = scanner.scan_poem(poem).lines
    second = scanner.scan_poem([line.diacritized for line in first]).lines
    assert [line.diacritized for line in second] == [line.diacritized for line in first]
    assert [line.pattern for line in second] == [line.pattern for line in first]


def test_all_views_of_any_line_agree(scanner):
    chance = random.Random(0)
    words = [word for poem in POEMS for line in poem for word in line.split()]
    words += ["و", "ء", "ں", "ْ", "ّ", "12", "x", "😀", "ﷲ", "ققققق", "بْبْ", "آ", "ۓ"]
    for _ in range(300):
        text = " ".join(chance.choices(words, k=chance.randint(1, 9)))
        lang, meter = chance.choice([("fa", None), ("fa", "7"), ("ur", None), ("ur", "hindi")])
        line = scanner.scan_line(text, lang, meter)
        unmarked = str.maketrans("", "", MARKS)
        assert line.diacritized.translate(unmarked) == text.translate(unmarked)
        assert "".join(s.phonemes for s in line.syllables) == re.sub("[ -]", "", line.phonemes)
        assert [s.start for s in line.syllables] == sorted(s.start for s in line.syllables)
        for span in (*line.syllables, *line.faults, *line.licences):
            assert 0 <= span.start < span.end <= len(text), text
        if line.meter:
            assert "".join(foot.pattern for foot in line.feet) == line.pattern
            assert (line.verdict == "broken") == bool(line.faults)


def test_a_line_reads_the_same_alone_and_in_a_batch(scanner):
    alone = [Scanner().scan_line(line, "fa") for line in SAADI]
    assert list(map(reading, Scanner().scan_lines(SAADI))) == list(map(reading, alone))


@pytest.mark.parametrize(
    ("text", "kind"), [("دل " * (MAX_LINE // 3 + 1), "too-long"), ("no verse", "no-words")]
)
def test_what_is_not_scanned_says_why(scanner, text, kind):
    scanned = scanner.scan_poem([*SAADI, text])
    line = scanned.lines[-1]
    assert (line.verdict, line.syllables, line.faults[0].kind) == ("unmetered", (), kind)
    assert scanned.meter.id == "23"


def test_a_damaged_model_is_named(tmp_path):
    (tmp_path / "model.onnx").write_bytes(b"not a model")
    with pytest.raises(InputError, match=r"model\.onnx is missing or damaged"):
        Scanner({"fa": tmp_path / "model.onnx"}).scan_line(HAFEZ[0])


@pytest.mark.parametrize(
    ("text", "spoken"),
    [
        ("جنگ ۷۲ ملت همه را عذر بنه", "jang-e haftādodo mellat"),
        ("2 عالم را به یک بار از دل تنگ", "do ʔālam"),
        ("۱۲ بشنو این نی چون شکایت می‌کند", "bešnow"),
        ("۱۲- بشنو این نی(۳) چون شکایت۴ می‌کند", "bešnow īn ney čūn šekāyat mīkonad"),
    ],
)
def test_digits_are_scanned_as_spoken_unless_they_only_number_the_line(scanner, text, spoken):
    line = scanner.scan_line(text)
    assert line.verdict == "fits"
    assert line.phonemes.startswith(spoken)
    assert strip_vowels(line.diacritized) == text


def test_a_tashdid_at_a_words_end_need_not_be_sounded(scanner):
    line = scanner.scan_line("که حقّ با تو باشد به هر دو سرای", "fa", "23")
    assert (line.verdict, line.phonemes.split()[1]) == ("fits", "haq")
    assert "haqq-e" in scanner.scan_line("به حقِّ خداوند جان و خرد", "fa", "23").phonemes
