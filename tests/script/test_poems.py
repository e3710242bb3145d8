import io
import random

import pytest
from verse import HAFEZ

from poetstudio.errors import InputError
from poetstudio.script.files import decode, read_text, stream_lines
from poetstudio.script.poems import hemistichs

FIRST, SECOND = HAFEZ[:2]


@pytest.mark.parametrize(
    "separator", ["\t", " * ", "***", " / ", "  ", "      ", "/", " // ", "\t\t", " ٭ "]
)
def test_a_separator_parts_a_couplet(separator):
    assert hemistichs(FIRST + separator + SECOND) == [FIRST, SECOND]


def test_a_verse_number_is_not_a_hemistich():
    assert hemistichs(f"۱۲\t{FIRST}\t{SECOND}") == [FIRST, SECOND]


@pytest.mark.parametrize("line", [FIRST.replace(" ", "  ", 1), "دوش دیدم که ملائک  در میخانه زدند"])
def test_a_doubled_space_inside_a_hemistich_parts_nothing(line):
    assert hemistichs(line) == [line]


def test_a_slash_between_two_readings_parts_nothing():
    line = "دوش دیدم که ملائک/ملک در میخانه"
    assert hemistichs(line) == [line]


def test_a_tab_outranks_a_run_of_spaces():
    first = FIRST.replace(" که ", "    که ")
    assert hemistichs(f"{first}\t{SECOND}") == [first, SECOND]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1256"])
@pytest.mark.parametrize("lines", [1, 3])
def test_encodings_and_line_ends(encoding, lines):
    text = "\n".join(HAFEZ[:lines]).replace("ی", "ي")
    assert decode(text.replace("\n", "\r\n").encode(encoding), "poem.txt") == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1256"])
@pytest.mark.parametrize("shift", range(3))
def test_a_long_file_streams_the_same_wherever_its_blocks_end(encoding, shift):
    lines = [" " * shift, *[line.replace("ی", "ي") for line in HAFEZ[:3]] * 1500]
    stream = io.BytesIO("\r\n".join(lines).encode(encoding))
    streamed = stream_lines(stream, "divan.txt")
    assert next(streamed) == lines[0]
    assert stream.tell() < len(stream.getvalue())
    assert list(streamed) == lines[1:]


def test_a_binary_file_is_named():
    with pytest.raises(InputError, match=r"photo\.png is not a text file"):
        decode(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "photo.png")


def test_a_file_past_the_limit_is_refused():
    with pytest.raises(InputError, match="is over 1 MB"):
        read_text(io.BytesIO(b"a" * 1_000_001), "big.txt", limit=1_000_000)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1256"])
def test_a_few_words_are_read_as_they_were_saved(encoding):
    chance = random.Random(1)
    words = [word for word in " ".join(HAFEZ).replace("ی", "ي").split() if "\u0654" not in word]
    for _ in range(500):
        text = " ".join(chance.choices([*words, "€3,50", "café"], k=chance.randint(1, 3)))
        assert decode(text.encode(encoding), "a.txt") == text


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("text", [FIRST, "دل"])
def test_without_its_mark_a_file_is_not_utf_16(encoding, text):
    with pytest.raises(InputError, match="not a text file"):
        decode(text.encode(encoding), "a.txt")


@pytest.mark.parametrize("line", [1, 3, 4000])
@pytest.mark.parametrize("bad", [b"\xff", b"\xd8", "دل".encode("cp1256")])
def test_a_bad_byte_in_utf_8_is_told_where(line, bad):
    data = f"{FIRST}\r\n".encode() * (line - 1) + "دوش دیدم".encode() + bad + f" {SECOND}".encode()
    for read in (read_text, stream_lines):
        with pytest.raises(InputError, match=f"not UTF-8 in line {line}, after «دوش دیدم»"):
            list(read(io.BytesIO(data), "a.txt"))
