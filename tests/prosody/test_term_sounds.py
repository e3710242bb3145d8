"""What is taught in Devanagari and Roman letters."""

import pytest

from poetstudio.prosody import lessons, meters
from poetstudio.prosody.scansion import Note
from poetstudio.prosody.term_sounds import terms_in
from poetstudio.prosody.transliteration import taqti_in
from poetstudio.script.letters import has_word

pytestmark = pytest.mark.parametrize("script", ["devanagari", "roman"])


def test_every_urdu_meter_and_its_poet_can_be_named(script):
    new = [meters.meter_with(pattern, "ur") for pattern in ("-uu-u--u-uu--", "----u-uu-u-")]
    names = [meter.title for meter in (*meters.catalogue("ur"), *new)]
    names += [poet for meter, (poet, _) in meters.examples().items() if meter.lang == "ur"]
    assert [name for name in names if has_word(terms_in(name, script))] == []


def test_an_example_takes_its_licence_in_every_script(scanner, script):
    for kind, own in lessons.examples().items():
        for example in own:
            if example.lang == "ur" and example.meter:
                before, words, after = example.parted(script)
                line = scanner.scan_line(before + words + after, "ur", example.meter)
                spans = [note[:2] for note in line.licences if note.kind == kind]
                assert any(a <= len(before + words) and len(before) < b for a, b in spans), kind


def test_a_sample_word_is_given_wherever_the_arabic_script_has_one(script):
    for wanted in lessons._SAMPLES["ur"]:
        advice = format(lessons.mend(Note(0, 1, "long", None, wanted), "ur", script=script))
        assert "«" in advice and not has_word(advice)


def test_the_taqti_parts_an_overlong_syllable(scanner, script):
    text, pieces = {
        "devanagari": ("रात भर चाँद मिरे साथ चला", "रा त भर चाँ द मि रे सा थ च ला"),
        "roman": ("raat bhar chaand mire saath chala", "rā t bhar chāñ d mi re sā th cha lā"),
    }[script]
    feet = taqti_in(scanner.scan_line(text, "ur", "16"), script)
    assert " ".join(piece.letters for foot in feet for piece in foot.pieces) == pieces
