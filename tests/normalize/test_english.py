import pytest

from poetstudio.errors import InputError
from poetstudio.normalize.normalizer import Normalizer

PROSE = {
    "It is priced at $312": "It is priced at three hundred and twelve dollars",
    "Write to mail.nasa.gov.": "Write to mail dot nasa dot gov.",
    "the 1770s": "the seventeen seventies",
    "City is 15km away": "City is fifteen kilometers away",
    "It weighs 2.05 kg.": "It weighs two point zero five kilograms.",
    "He was born in 1905.": "He was born in nineteen oh five.",
    "Some 1250 people came": "Some one thousand two hundred and fifty people came",
    "on the 4th of July 1776": "on the fourth of July seventeen seventy six",
    "on May 21, 2013": "on May twenty first twenty thirteen",
    "at 5:30 p.m. Then we left": "at five thirty P M. Then we left",
    "He won £1.62.": "He won one pound and sixty two pence.",
    "10-20% of 2 1/2": "ten to twenty percent of two and a half",
    "her 3rd try": "her third try",
    "agent 007": "agent zero zero seven",
    "Call 555-1234.": "Call five five five, one two three four.",
    "Ring 415 555-0142.": "Ring four one five, five five five, zero one four two.",
    "See Table 3.4.12 now": "See Table three point four point twelve now",
    "221 Baker St. is far": "two twenty one Baker Street is far",
    "He lives in Baker St. It is far.": "He lives in Baker Street. It is far.",
    "6 ft 2 in tall": "six feet two inches tall",
    "on 2-3 May": "on the second to the third of May",
    "Dr. Smith of St. Paul's": "Doctor Smith of Saint Paul's",
    "the BBC & NASA": "the B B C and NASA",
    "back in the U.S.": "back in the U S.",
    "Henry VIII read Canto I": "Henry the eighth read Canto one",
    "5 in the morning": "five in the morning",
    "a 3D film": "a three D film",
}


@pytest.mark.parametrize(("written", "spoken"), PROSE.items())
def test_prose_is_spoken(normalizer, written, spoken):
    assert normalizer.speak(written, "en") == spoken


def test_a_text_with_nothing_to_say_otherwise_is_left_exactly(normalizer):
    text = "And I, I took  the one less travelled by,\n\n\tO colour! No. LOVE IS ALL—may I? 🌹"
    assert normalizer.changes(text, "en") == []


def test_tokens_follow_the_benchmark(normalizer):
    pairs = {
        "In": "In",
        "1933": "nineteen thirty three",
        "the": "the",
        "BBC's": "b b c's",
        "colour": "color",
        "set": "set",
        "cost": "cost",
        "$312": "three hundred twelve dollars",
        "31 May 2014": "the thirty first of may twenty fourteen",
        "nasa.gov": "n a s a dot g o v",
        "0-662-40433-5": "o sil six six two sil four o four three three sil five",
        ".": ".",
    }
    assert normalizer.speak_tokens([list(pairs)], "en") == [list(pairs.values())]


def test_the_models_can_speak_with_no_grammar(normalizer):
    spoken = normalizer.speak_tokens([["City", "is", "15 km", "away"]], "en", "models")
    assert spoken == [["City", "is", "fifteen kilometers", "away"]]


def test_a_change_has_its_class_and_its_other_readings(normalizer):
    (change,) = normalizer.changes("🌹\nborn in 1984", "en")
    assert (change.start, change.end, change.kind) == (10, 14, "date")
    assert ("cardinal", "one thousand nine hundred and eighty four") in change.options[1:]


@pytest.mark.parametrize("damage", ["missing", "cut short", "another model"])
def test_a_bad_model_is_named(tmp_path, damage):
    gate, dnc = Normalizer().paths
    for name, own, other in (("gate", gate, dnc), ("dnc", dnc, gate)):
        path = tmp_path / own.name
        if damage != "missing":
            path.write_bytes(
                own.read_bytes()[:5000] if damage == "cut short" else other.read_bytes()
            )
        with pytest.raises(InputError, match=f"{own.name} is missing or damaged"):
            Normalizer(**{name: path}).speak("The BBC in 1984", "en")
