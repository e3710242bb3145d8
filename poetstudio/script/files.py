"""Reading text files as people save them."""

import codecs
import io
import re
from collections.abc import Iterator
from functools import partial
from itertools import chain
from typing import IO

from charset_normalizer import from_bytes

from poetstudio.errors import InputError
from poetstudio.script.poems import LINE_ENDS
from poetstudio.translation import tr

# What Persian and Urdu text is saved in. A short list keeps the guess from straying.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1256"]
_BLOCK = 1 << 16  # bytes
_LINE_END = re.compile(f"[{LINE_ENDS}]")
MAX_BYTES = 500_000_000  # of a file that is read whole; all of Ganjoor is a third of this
MAX_STREAMED_LINE = 1_000_000  # characters


def _encoding(data: bytes, name: str) -> str:
    guess = from_bytes(data, cp_isolation=_ENCODINGS, threshold=0.6).best()
    if guess is None or "\0" in str(guess):
        raise InputError(tr("{} is not a text file. Save it as plain text, in UTF-8.", name))
    return guess.encoding


def decode(data: bytes, name: str) -> str:
    """The text of a file, with "\\n" for every line end. `name` is for messages."""
    return io.TextIOWrapper(io.BytesIO(data), _encoding(data, name)).read().removeprefix("\ufeff")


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
    # The guess must not see half a character: stop on a 4-byte boundary, before an ASCII byte.
    stops = (at for at in range(_BLOCK - 4, 0, -4) if len(first) == _BLOCK and first[at] < 128)
    encoding = _encoding(first[: next(stops, None)], name)
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(), translate=True)
    rest, number = "", 0
    for block in chain([first], iter(partial(file.read, _BLOCK), b""), [b""]):
        try:
            *lines, rest = _LINE_END.split(rest + decoder.decode(block, final=not block))
        except UnicodeError:
            raise InputError(
                tr("{} stops being {} text after line {}.", name, encoding, number)
            ) from None
        if len(rest) > MAX_STREAMED_LINE:
            raise InputError(tr("{} has a line of over {:,} characters.", name, MAX_STREAMED_LINE))
        number += len(lines)
        yield from (line.removeprefix("\ufeff") for line in lines)  # joined files have several
    yield rest.removeprefix("\ufeff")
