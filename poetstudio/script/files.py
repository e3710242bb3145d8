"""Reading text files as people save them."""

from typing import IO

from charset_normalizer import from_bytes

from poetstudio.errors import InputError

# What Persian and Urdu text is saved in. A short list keeps the guess from straying.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1256"]
MAX_BYTES = 500_000_000  # all of Ganjoor is a third of this


def decode(data: bytes, name: str) -> str:
    """The text of a file, with "\\n" for every line end. `name` is for messages."""
    guess = from_bytes(data, cp_isolation=_ENCODINGS, threshold=0.6).best()
    text = "\0" if guess is None else str(guess)
    if "\0" in text:
        raise InputError(f"{name} is not a text file. Save it as plain text, in UTF-8.")
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def read_text(file: IO[bytes], name: str, limit: int = MAX_BYTES) -> str:
    data = file.read(limit + 1)
    if len(data) > limit:
        raise InputError(f"{name} is over {limit // 1_000_000} MB. Split it into smaller files.")
    return decode(data, name)
