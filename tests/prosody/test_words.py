"""No word is bent to fit the meter."""

import random

import onnx
import pytest
from verse import GHALIB, HAFEZ, POEMS, SAADI

from poetstudio import models
from poetstudio.errors import InputError
from poetstudio.prosody.reading.alignment import align
from poetstudio.prosody.reading.dictionary import Dictionary
from poetstudio.prosody.reading.own_words import OwnWord
from poetstudio.prosody.reading.pronunciation import weights
from poetstudio.prosody.scanner import Scanner
from poetstudio.script.letters import WORD, bare


def notes(line, found):
    return [(note.kind, line.text[note.start : note.end]) for note in found]


def said(scanner, word, lang="fa"):
    return [choice.phonemes for choice in scanner.readings_of(word, lang)]


@pytest.mark.parametrize(
    ("text", "meter", "word", "message"),
    [
        (
            "در آن قفس دلکش یکی باغ ساخت",
            "23",
            "قفس",
            "قفس is qafas, a short and a long; the meter wants a long and a short here",
        ),
        (
            "اس درد میں کوئی نہیں اپنا",
            "14",
            "درد",
            "درد is dard, a long and a short; the meter wants a short and a long here",
        ),
    ],
)
def test_a_word_of_the_mirrored_weight_is_named(scanner, text, meter, word, message):
    line = scanner.scan_line(text, meter=meter)
    assert line.verdict == "broken"
    assert [(text[f.start : f.end], f.message) for f in line.faults] == [(word, message)]


def test_a_modern_word_is_not_stretched(scanner):
    line = scanner.scan_line("کنار پنجره یک لیوان چای و سکوت", meter="3")
    assert line.verdict == "broken"
    assert "līvān" in line.phonemes
    assert line.faults[0].message.startswith("لیوان is līvān")


@pytest.mark.parametrize(
    ("text", "word", "rare", "usual"),
    [
        ("اس شہر میں کوئی نہیں اپنا", "شہر", "shahar", "shahr"),
        ("اب صبح تک چراغ جلتا ہے", "صبح", "subah", "subh"),
    ],
)
def test_a_rare_form_strains_the_line_and_is_named(scanner, text, word, rare, usual):
    line = scanner.scan_poem([*GHALIB[:2], text, GHALIB[3]]).lines[2]
    assert line.verdict == "strained"
    assert notes(line, line.rare) == [("unusual-reading", word)]
    assert (
        line.rare[0].message == f"{word} is read {rare} here, which is rare; it is usually {usual}"
    )


@pytest.mark.parametrize(
    ("text", "meter", "phonemes"),
    [
        ("شکر شکن شوند همه طوطیان هند", "1", "šekkar"),
        ("شکر ایزد که میان من و او صلح افتاد", "7", "šokr-e"),
        ("چمدان سفر نمی‌بندم", "9", "čamedān-e"),
        ("از خیابان تلفن زد که کجایی امشب", "7", "telefon"),
        ("صفای باده و رخسار ساده هوشم برد", "3", "safā-ye bāde vo"),
        ("چه سگ باشم که آیم استخوانی خواهم از کویت", "2", "kūyat"),
    ],
)
def test_the_meter_chooses_among_attested_readings(scanner, text, meter, phonemes):
    line = scanner.scan_line(text, meter=meter)
    assert line.verdict == "fits"
    assert phonemes in line.phonemes


@pytest.mark.parametrize(
    ("lang", "text", "phonemes"),
    [
        (
            "fa",
            "موبایل اتوبوس رادیو اینترنت تلویزیون دانشگاه عروسک پاییز کلیسا پیانو",
            "mobāyl ʔotobūs rādīyo ʔīnternet televīzīyon dānešgāh ʔarūsak pāyīz kelīsā pīyāno",
        ),
        (
            "ur",
            "فلم ٹکٹ ٹیلیفون سگنل ریل بلب کیک اسکول پنسل",
            "film ṭikaṭ ṭelīfon signal rel balb kek iskūl pinsil",
        ),
    ],
)
def test_everyday_words(scanner, lang, text, phonemes):
    read = scanner.scan_line(text, lang).phonemes.split()
    assert [word.partition("-")[0] for word in read] == phonemes.split()


@pytest.mark.parametrize(
    ("lang", "word", "phonemes"),
    [
        ("fa", "لیوانهایم", "līvānhāyam"),
        ("fa", "بیچمدان", "bīčamedān"),
        ("fa", "تلفنش", "telefonaš"),
        ("fa", "اتوبوسیست", "ʔotobūsīst"),
        ("ur", "سگنلوں", "signaloñ"),
        ("ur", "پنسلیں", "pinsileñ"),
    ],
)
def test_affixes_are_added_to_known_words(scanner, lang, word, phonemes):
    assert phonemes in said(scanner, word, lang)
    assert not scanner.judge_line(word, lang, None).remarks


def test_an_unknown_word_is_guessed_whatever_the_meter(scanner):
    word = "ژغطمپ"
    lines = [
        scanner.scan_line(f"{word} {SAADI[3]}", "fa", meter) for meter in ("2", "3", "8", "23")
    ]
    (guessed,) = scanner.readings_of(word, "fa")
    assert guessed.standing == "guess"
    for line in (line for line in lines if not line.rare):
        assert line.phonemes.split()[0].removesuffix("-e") == guessed.phonemes
        assert notes(line, line.remarks) == [("guess", word)]


def test_a_line_that_fits_has_only_readings_that_the_dictionary_lists(scanner):
    chance = random.Random(0)
    words = [word for line in HAFEZ + SAADI for word in line.split() if word.isalpha()]
    fitting = 0
    for _ in range(600):
        typed = chance.choice(SAADI).replace("\u200c", " ").split()
        typed[chance.randrange(len(typed))] = chance.choice(words)
        line = scanner.scan_line(" ".join(typed), "fa", "23")
        fitting += line.verdict == "fits"
        for word, phonemes in zip(
            typed, line.phonemes.split() * (line.verdict == "fits"), strict=False
        ):
            listed = {each.lstrip("ʔ") for each in said(scanner, word)}
            heard = phonemes.lstrip("ʔ").replace("-y", "y-").partition("-")[0]
            assert word == "و" or {heard, heard.rstrip("y")} & listed, line.text
    assert fitting > 50


@pytest.mark.parametrize(
    ("lang", "meter", "text"),
    [("ur", "14", "کوئی سنتا دل کی بات بھلا"), ("fa", "23", "دل را به درد آورد روزگار")],
)
def test_no_ezafe_stands_where_grammar_allows_none(scanner, lang, meter, text):
    line = scanner.scan_line(text, lang, meter)
    assert line.verdict == "broken"
    assert "l-e" not in line.phonemes


def test_an_ezafe_typed_after_the_space_keeps_the_words_apart(scanner):
    line = scanner.scan_line("خداوند ِنام و خداوند ِجای")
    assert (line.verdict, line.phonemes) == ("fits", "xodāvand-e nām o xodāvand-e jāy")


def test_a_yeh_with_a_high_hamza_is_one_with_a_hamza(scanner):
    lines = [scanner.scan_line(f"دل بھی یا رب {word} دیے ہوتے", "ur") for word in ("کٸی", "کئی")]
    assert {(line.verdict, line.phonemes.split()[4]) for line in lines} == {("fits", "ka'ī")}


def test_arabic_keeps_its_case_endings(scanner):
    line = scanner.scan_line("الا یا ایها الساقی ادر کاسا و ناولها")
    assert (line.sound, line.meter.id) == (True, "2")


@pytest.mark.parametrize(
    ("lang", "word", "reading", "phonemes"),
    [
        ("fa", "گل", "گِل", "gel"),
        ("fa", "شیر", "sheyr", "šeyr"),
        ("fa", "پالتو", "pālto", "pālto"),
        ("ur", "شیر", "sher", "sher"),
        ("ur", "سکول", "iskūl", "iskūl"),  # no marks on these letters could give it
        ("fa", "صلوات", "selāt", "selāt"),
    ],
)
def test_any_reading_can_be_entered(lang, word, reading, phonemes):
    line = Scanner(words=[OwnWord(word, reading, lang)]).judge_line(word, lang, None)
    assert line.phonemes == phonemes
    assert all(0 <= syllable.start < syllable.end <= len(word) for syllable in line.syllables)


def test_an_own_reading_mends_a_line_and_does_not_strain_it():
    scanner = Scanner(words=[OwnWord("قفس", "qafs")])
    assert scanner.scan_line("در آن قفس دلکش یکی باغ ساخت", meter="23").verdict == "fits"


def test_a_reading_for_one_place_holds_only_there():
    scanner, text = Scanner(), "گل و گل"
    scanner.read_as(text, {0: "gal", 5: "gel"})
    assert scanner.judge_line(text, "fa", None).phonemes == "gal o gel"
    assert "gal" not in scanner.judge_line("گل و بلبل", "fa", None).phonemes
    scanner.read_as(text, {})
    assert "gal" not in scanner.judge_line(text, "fa", None).phonemes


@pytest.mark.parametrize("reading", ["", "glll", "گَلو", "g0l", "gol uu-", "a" * 200])
def test_a_reading_that_cannot_be_the_words_is_refused(reading):
    with pytest.raises(InputError):
        Scanner(words=[OwnWord("گل", reading, "fa")])


@pytest.mark.parametrize("poem", POEMS)
def test_each_listed_reading_can_be_chosen(scanner, poem):
    lang, own = scanner.scan_poem(poem).lang, Scanner()
    for word in sorted({word for line in poem for word in WORD.findall(line) if word.isalpha()}):
        choices = scanner.readings_of(word, lang)
        assert choices or word == "ست"  # it has no syllable of its own
        for choice in choices:
            own.read_as(text := f"{word} ", {0: choice.reading})
            (chosen,) = align(bare(word, lang), choice.reading.replace(" ", "="), lang)[:1]
            assert weights(chosen.readings) == choice.pattern
            assert own.judge_line(text, lang, None).syllables


def test_a_damaged_dictionary_is_named(tmp_path):
    whole = (models.FOLDER / "dictionary-ur.marisa").read_bytes()
    for data in (b"", b"not a dictionary", whole[: len(whole) // 2]):
        (path := tmp_path / "words.marisa").write_bytes(data)
        with pytest.raises(InputError, match=r"words\.marisa is missing or damaged"):
            Dictionary(path)


@pytest.mark.parametrize("typed", ["سینه\u200cی", "سینه ی", "سينه\u200cي", "سینه\u200cیِ", "سینهٔ"])
def test_an_ezafe_may_be_typed_as_a_letter(scanner, typed):
    line = scanner.scan_line(f"{typed} من ز آتش دل سوخته")
    assert line.phonemes.startswith("sīne-ye man ")
    assert (line.verdict, line.diacritized[:2]) == ("fits", typed[:2])


def test_ey_is_the_ending_i_only_after_a_silent_h(scanner):
    read = scanner.judge_line("ای دوست خانه\u200cای بساز ای دل", "fa", None).phonemes.split()
    assert (read[0], read[2], read[4]) == ("ʔey", "xāneʔī", "ey")


@pytest.mark.parametrize(
    ("text", "phonemes"),
    [
        ("من از ورع می و مطرب ندیدمی زین پیش", " mey o "),
        ("به صوت بلبل و قمری اگر ننوشی می", "nanūšī mey"),
        ("دل می رود ز دستم صاحب دلان خدا را", " mī ravad "),
    ],
)
def test_mi_is_wine_where_no_verb_follows(scanner, text, phonemes):
    assert phonemes in scanner.scan_line(text).phonemes


def test_and_joins_the_n_before_it(scanner):
    assert " dīn o " in scanner.scan_line("کارساز ملک و دین و قهرمان کلک و تیغ").phonemes


def test_a_model_that_was_tuned_without_thresholds_takes_the_shipped_ones(scanner, tmp_path):
    model = onnx.load(models.FOLDER / "scanner-fa.onnx")
    del model.metadata_props[:]
    onnx.save(model, path := tmp_path / "tuned.onnx")
    tuned = Scanner({"fa": path})
    assert tuned.pronouncer("fa").thresholds == scanner.pronouncer("fa").thresholds
    assert tuned.scan_line("توانا بود هر که دانا بود").verdict == "fits"
