import pytest
from verse import GHALIB, IQBAL, MIR

from poetstudio.prosody.scansion import as_numbers


@pytest.mark.parametrize(("poem", "meter"), [(GHALIB, "14"), (MIR, "hindi"), (IQBAL, "18")])
def test_an_urdu_poem_is_detected_and_scanned(scanner, poem, meter):
    scanned = scanner.scan_poem(poem)
    assert (scanned.lang, scanned.meter.id) == ("ur", meter)
    assert all(line.sound for line in scanned.lines)


def test_unwritten_izafat_is_found(scanner):
    line = scanner.scan_poem(GHALIB).lines[0]
    assert line.phonemes == "dil-e nādāñ tujhe hu'ā kyā hai"
    assert line.diacritized.startswith("دِلِ ")
    assert as_numbers(line.pattern) == "1122121222"


def test_words_graft(scanner):
    line = scanner.scan_poem(GHALIB).lines[1]
    assert [line.text[s.start : s.end] for s in line.syllables[:3]] == ["آ", "خ", "ر اس"]
    assert "liaison" in [note.kind for note in line.licences]


def test_the_extra_final_short_is_not_counted(scanner):
    line = scanner.scan_line("یہ نہ تھی ہماری قسمت کہ وصال یار ہو جائے", meter="4")
    assert not line.sound
    line = scanner.scan_line("دل ناداں تجھے ہوا کیا ہائے", meter="14")
    assert line.sound
    assert "extra-short" in [note.kind for note in line.licences]


@pytest.mark.parametrize(
    "spellings",
    [
        ["درد منت کش دوا ہو گئی", "درد منت کش دوا ہوگئی", "درد منّت کشِ دوا هو گئي"],
        [f"{word} صد زخم جگر ہے غالبؔ" for word in ("نالۂ", "نالہء", "نالۂ", "نالہئ", "نالۀ")],
    ],
)
def test_spellings_scan_the_same(scanner, spellings):
    lines = [scanner.scan_line(text, "ur") for text in spellings]
    assert len({(line.pattern, line.meter) for line in lines}) == 1


def test_a_word_across_the_caesura_is_noted(scanner):
    whole = scanner.scan_line("سارے جہاں سے اچھا ہندوستاں ہمارا", "ur")
    across = scanner.scan_line("سارے جہاں سے ہے ہندوستاں کہیں ہمارا", "ur", meter="4")
    assert (whole.meter.id, whole.remarks) == ("4", ())
    assert [across.text[n.start : n.end] for n in across.remarks] == ["ہندوستاں"]


def test_a_dropped_word_is_caught(scanner):
    line = scanner.scan_poem(["کاش پوچھو مدعا کیا ہے", *GHALIB]).lines[0]
    assert (line.verdict, line.meter.id) == ("broken", "14")


@pytest.mark.parametrize("word", ["ہی", "نے", "تو", "بھی"])
def test_the_extra_final_short_is_never_a_whole_syllable(scanner, word):
    line = scanner.scan_line(f"رات بھر جاگے رہے ہم بے سبب {word}", meter="11")
    assert line.verdict == "broken"
    assert [line.text[fault.start : fault.end] for fault in line.faults] == [word]


def test_nor_is_the_one_before_the_caesura(scanner):
    assert scanner.scan_line("سارے جہاں سے اچھا ہے ہندوستاں ہمارا", meter="4").verdict == "broken"
    assert scanner.scan_line("سارے جہاں میں ہو جائے ہندوستاں ہمارا", meter="4").sound


def test_a_radif_is_not_left_uncounted(scanner):
    lines = ["ہم نے دیکھا ہے تجھے اک مرحلے میں", "کھو گئے تھے ہم کسی اک سلسلے میں"]
    assert scanner.scan_poem(lines).meter.pattern == "-u---u---u--"


def test_a_reading_with_no_shortening_beats_one_with_several(scanner):
    line = scanner.scan_line("تمہارا نام بھی ہم سے جدائی چاہتا ہے", "ur")
    assert line.meter.id == "38"
    assert "33" in [meter.id for meter in line.alternatives]
