"""Reading text files as people save them."""

import codecs
import io
import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from typing import IO

from poetstudio.errors import InputError
from poetstudio.script.poems import LINE_ENDS
from poetstudio.translation import tr

_MARKS = {
    (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE): "UTF-32",  # first, as one begins like UTF-16's
    (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE): "UTF-16",
    (codecs.BOM_UTF8,): "UTF-8",
}
# Two Arabic letters in a row, or a quotation mark or a dash. Windows-1256 would spell none so.
_SURELY_UTF_8 = re.compile(
    rb"(?:[\xd8-\xdb][\x80-\xbf]|\xef[\xad-\xbb][\x80-\xbf]){2}|\xe2[\x80-\x82][\x80-\xbf]"
)
_BLOCK = 1 << 16  # bytes
_LINE_END = re.compile(f"[{LINE_ENDS}]")
MAX_BYTES = 500_000_000  # of a file that is read whole; all of Ganjoor is a third of this
MAX_STREAMED_LINE = 1_000_000  # characters


def _encoding(start: bytes, is_all: bool) -> str:
    """What Persian and Urdu text is saved in. A statistical guess misreads short files."""
    for marks, encoding in _MARKS.items():
        if start.startswith(marks):
            return encoding
    try:
        codecs.utf_8_decode(start, "strict", is_all)
    except UnicodeDecodeError:
        return "UTF-8" if _SURELY_UTF_8.search(start) else "Windows-1256"
    return "UTF-8"


def _decoded(blocks: Iterable[bytes], encoding: str, name: str) -> Iterator[str]:
    """With "\\n" for every line end."""
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(), translate=True)
    line, fault = 1, None
    for block in chain(blocks, [b""]):
        try:
            text = decoder.decode(block, final=not block)
        except UnicodeDecodeError as error:
            text, fault = error.object[: error.start].decode(error.encoding, "replace"), error
        # Unmarked UTF-16 has a null in each space, and a 6 in each Arabic letter.
        if "\0" in text or (line == 1 and "\x06" in text[:2]):
            raise InputError(tr("{} is not a text file. Save it as plain text, in UTF-8.", name))
        line += text.count("\n")
        if fault:
            before = text.rpartition("\n")[2][-20:]
            message = tr(
                "{} has a byte that is not {} in line {}, after «{}».", name, encoding, line, before
            )
            raise InputError(message) from fault
        yield text


def decode(data: bytes, name: str) -> str:
    """The text of a file, with "\\n" for every line end. `name` is for messages."""
    return "".join(_decoded([data], _encoding(data, True), name)).removeprefix("\ufeff")


def read_text(file: IO[bytes], name: str, limit: int = MAX_BYTES) -> str:
    data = file.read(limit + 1)
    if len(data) > limit:
        raise InputError(
            tr("{} is over {} MB. Split it into smaller files.", name, limit // 1000000)
        )
    return decode(data, name)


def stream_lines(file: IO[bytes], name: str) -> Iterator[str]:
    """The lines of a file of any size, read as they are needed."""
    first = file.read(_BLOCK)
    blocks = chain([first], iter(partial(file.read, _BLOCK), b""))
    rest = ""
    for text in _decoded(blocks, _encoding(first, len(first) < _BLOCK), name):
        *lines, rest = _LINE_END.split(rest + text)
        if len(rest) > MAX_STREAMED_LINE:
            raise InputError(tr("{} has a line of over {:,} characters.", name, MAX_STREAMED_LINE))
        yield from (line.removeprefix("\ufeff") for line in lines)  # joined files have several
    yield rest.removeprefix("\ufeff")
