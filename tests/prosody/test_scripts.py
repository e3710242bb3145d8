"""Urdu in Devanagari and in Roman letters."""

import random
import unicodedata
from itertools import islice, pairwise

import pytest

from poetstudio.compose.composer import Composer
from poetstudio.compose.options import SuggestionOptions
from poetstudio.prosody.transliteration import written_in
from poetstudio.script.scripts import script_of

GHALIB = {
    "arabic": ["دلِ ناداں تجھے ہوا کیا ہے", "آخر اس درد کی دوا کیا ہے",
               "ہم ہیں مشتاق اور وہ بیزار", "یا الہی یہ ماجرا کیا ہے"],
    "devanagari": ["दिल-ए-नादाँ तुझे हुआ क्या है", "आख़िर इस दर्द की दवा क्या है",
                   "हम हैं मुश्ताक़ और वो बेज़ार", "या इलाही ये माजरा क्या है"],
    "roman": ["dil-e-nādāñ tujhe huā kyā hai", "āḳhir is dard kī davā kyā hai",
              "ham haiñ mushtāq aur vo bezār", "yā ilāhī ye mājrā kyā hai"],
}  # fmt: skip
CASUAL = [
    "Dil e nadan tujhe hua kya hai",
    "Aakhir is dard ki dawa kya hai?",
    "Hum hain mushtaq aur woh bezaar,",
    "Ya ilahi yeh majra kya hai",
]
NO_DOTS = ["दिले-नादां तुझे हुआ क्या है", "आखिर इस दर्द की दवा क्या है।",
           "हम हैं मुश्ताक और वह बेजार", "या इलाही यह माजरा क्या है"]  # fmt: skip


@pytest.mark.parametrize("lines", [*GHALIB.values(), CASUAL, NO_DOTS])
@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_a_ghazal_scans_alike_in_every_script(scanner, lines, form):
    lines = [unicodedata.normalize(form, line) for line in lines]
    poem = scanner.scan_poem(lines)
    assert (poem.lang, poem.meter.id, poem.form) == ("ur", "14", "ghazal")
    assert [line.pattern for line in poem.lines] == ["uu--u-u---"] + ["-u--u-u---"] * 3
    assert not any(line.faults + line.rhyme_faults for line in poem.lines)
    assert poem.radif.split() == lines[0].split()[-2:]
    assert [line.text for line in poem.lines] == lines


@pytest.mark.parametrize(
    ("text", "syllables"),
    [
        (GHALIB["devanagari"][0], "दि ल-ए ना दाँ तु झे हु आ क्या है"),
        ("dil-e-nadan tujhe hua kya hai", "di l-e na dan tu jhe hu a kya hai"),
    ],
)
def test_syllables_lie_under_their_own_letters(scanner, text, syllables):
    line = scanner.scan_line(text)
    assert [text[each.start : each.end] for each in line.syllables] == syllables.split()
    assert line.diacritized == text


@pytest.mark.parametrize(
    ("script", "text", "word"),
    [
        ("devanagari", "आख़िर इस मरज़ की दवा क्या है", "मरज़"),
        ("roman", "aakhir is safar ki dawa kya hai", "safar"),
    ],
)
def test_a_word_is_not_bent_to_fit(scanner, script, text, word):
    line = scanner.scan_poem([text, *GHALIB[script]]).lines[0]
    assert line.verdict == "broken"
    assert line.faults[0].message.startswith(word)


def test_a_slip_in_the_rhyme_is_found(scanner):
    poem = scanner.scan_poem(
        [*CASUAL, "main bhi munh mein zaban rakhta hun", "kaash poochho ki zindagi kya hai"]
    )
    (fault,) = poem.lines[-1].rhyme_faults
    assert poem.lines[-1].text[fault.start : fault.end] == "zindagi"


@pytest.mark.parametrize(
    "text",
    ["Shall I compare thee to a summer's day", "It is a truth universally acknowledged",
     "so be it, me too", "Demain, dès l'aube, à l'heure où blanchit la campagne"],
)  # fmt: skip
def test_english_and_french_are_not_verse(scanner, text):
    assert not scanner.scan_line(text).syllables
    assert not scanner.scan_poem([text, *GHALIB["arabic"]]).lines[0].syllables


@pytest.mark.parametrize("source", GHALIB)
@pytest.mark.parametrize("target", GHALIB)
def test_a_poem_is_written_in_any_script(scanner, source, target):
    poem = scanner.scan_poem(GHALIB[source])
    assert [written_in(line, target) for line in poem.lines] == GHALIB[target]


@pytest.mark.parametrize("lines", [CASUAL, GHALIB["devanagari"]])
def test_suggestions_come_in_the_poems_own_script(scanner, lines):
    begun = " ".join(lines[3].split()[:2])
    line = Composer(scanner).next_line([*lines[:3], begun], SuggestionOptions(seed=1))
    found = list(islice(line.completions(), 2))
    assert len(found) == 2
    for text in found:
        assert text.startswith(begun)
        assert script_of(text) == script_of(begun)
        assert scanner.scan_poem([*lines[:3], text]).lines[3].sound


@pytest.mark.parametrize("letters", ["aaeiouāīñkhgsmnrtdy -.'", "कखगजमरहयवआइएओािीुेोंँ़्' -।"])
def test_any_letters_give_offsets_in_order(scanner, letters):
    chance = random.Random(0)
    for _ in range(120):
        text = "".join(chance.choices(letters, k=chance.randint(1, 30)))
        line = scanner.scan_poem([text], "ur", "14", typing=0).lines[0]
        assert all(0 <= each.start <= each.end <= len(text) for each in line.syllables), text
        assert all(one.start <= two.start for one, two in pairwise(line.syllables)), text
        written_in(line, "devanagari")
        written_in(line, "arabic")


@pytest.mark.parametrize(
    ("text", "phonemes"), [("शम-ए-महफ़िल", "shamʿ-e mahfil"), ("वअदा", "vaʿda")]
)
def test_an_ain_is_found_where_it_is_not_heard(scanner, text, phonemes):
    assert scanner.judge_line(text, "ur", None).phonemes == phonemes


@pytest.mark.parametrize("text", ["तेरी यादों का मौसम है अजब", "तेरी आँखें तो बादल हैं मगर"])
def test_a_last_nasal_dot_does_not_make_up_for_a_missing_syllable(scanner, text):
    assert scanner.scan_line(text, "ur", "16").verdict == "broken"


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("دلم گرفته از این weekend روزهای بارانی", "weekend"),
        ("دلم گرفته از این روزهای بارانی baby", "baby"),
        ("रात भर चाँद मेरे mobile साथ चला", "mobile"),
        ("دلم گرفته از این روزهای بارانی (repeat)", None),
        ("Hafez: دلم گرفته از این روزهای بارانی", None),
    ],
)
def test_no_line_fits_by_skipping_a_word(scanner, text, word):
    line = scanner.scan_line(text)
    assert line.sound == (word is None)
    assert [text[note.start : note.end] for note in line.faults] == ([word] if word else [])
