import random

import pytest

from poetstudio.documents.pins import Pin, apply_pins, carried, holding, word_at
from poetstudio.engine import Engine

LINE = "دل من و دل تو در شهر"


def through(pinned, *texts):
    """The offsets at which a pin on LINE holds after these edits."""
    text, pins = LINE, [Pin.on(LINE, *word_at(LINE, pinned), "x")]
    for new in texts:
        pins, text = carried(pins, text, new), new
    return [pin.start for pin in holding(pins, text)]


@pytest.mark.parametrize(
    ("pinned", "texts", "holds_at"),
    [
        (8, ["ای " + LINE], [11]),
        (8, ["دِلِ مَن و دِلِ تُو دَر شَهر"], [11]),
        (17, ["شهر دل من و دل تو در"], [0]),
        (17, [LINE + "ها"], []),
        (17, [LINE + "ها", LINE[:-1], LINE], [17]),
        (17, [LINE[:17] + new + "شهر" for new in ("ش", "شب", "شب ")], [20]),
        (17, [LINE[:17], LINE[:17] + "ده"], []),
    ],
)
def test_a_pin_follows_its_word(pinned, texts, holds_at):
    assert through(pinned, *texts) == holds_at


def test_a_pin_stays_on_its_own_twin_whatever_is_typed_around_it():
    chance = random.Random(3)
    for _ in range(300):
        before, after, texts = ["دل", "من", "و"], ["تو", "در", "شهر"], []
        for _ in range(5):
            side = chance.choice([before, after])
            side.insert(chance.randint(0, len(side)), chance.choice(["دلبر", "د", "شهر", "😀"]))
            texts.append(" ".join([*before, "دل", *after]))
        assert through(8, *texts) == [len(" ".join(before)) + 1]


def test_a_reading_that_the_language_cannot_say_is_passed_over():
    scanner, line = Engine().scanner(), "آخر اس درد کی دوا کیا ہے"
    apply_pins(scanner, [line], "ur", {line: [Pin.on(line, 7, 10, "durd")]})
    assert "durd" in scanner.scan_line(line, "ur").phonemes
    apply_pins(scanner, [line], "ur", {line: [Pin.on(line, 7, 10, "žurd")]})
    assert "dard" in scanner.scan_line(line, "ur").phonemes
