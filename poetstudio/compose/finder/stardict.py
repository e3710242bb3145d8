"""People's own dictionaries, in StarDict's format. Their entries are only ever plain text.

Adding one copies its entries into an SQLite file in the data folder, so a look-up reads one row.
"""

import gzip
import html
import re
import sqlite3
import struct
import zlib
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from poetstudio.errors import InputError
from poetstudio.script.letters import WORD, bare
from poetstudio.script.search import squeezed
from poetstudio.storage import atomic_write, clear_abandoned, data_folder, sqlite_uri
from poetstudio.translation import tr

MAX_BYTES = 500_000_000  # of each of its files, unpacked
_LONGEST_IFO = 100_000  # bytes
_LONGEST_ENTRY, _MOST_ENTRIES = 4000, 5  # characters that are kept, and entries shown for a word
_MAGIC = "StarDict's dict ifo file"
_PLAIN, _MARKED_UP = "mty", "ghxkw"  # the kinds of field that are text in UTF-8
_UNSEEN = re.compile(r"<(script|style|k)\b[^<>]*>[^<]*", re.I)  # k repeats the headword
_BREAK, _TAG = re.compile(r"<(?:br|/p|/div|/li)\b[^<>]*>", re.I), re.compile("<[^<>]*>")


class Definition(NamedTuple):
    dictionary: str
    text: str


def names() -> list[str]:
    return sorted(path.stem for path in _folder().glob("*.db"))


def add(ifo: Path) -> tuple[str, int]:
    """Its name and its number of entries. It takes the place of one of the same name."""
    try:
        about = _about(ifo)
        name = _as_name(about.get("bookname", "")) or _as_name(ifo.stem) or "dictionary"
        _folder().mkdir(parents=True, exist_ok=True)
        clear_abandoned(target := _folder() / f"{name}.db")
        with atomic_write(target) as path, closing(sqlite3.connect(path)) as db:
            db.execute("PRAGMA journal_mode = OFF")  # the file is no one's until it is whole
            return name, _copy(ifo, about, db)
    except (ValueError, IndexError, struct.error, zlib.error, EOFError, gzip.BadGzipFile) as error:
        raise InputError(tr("{} is not a StarDict dictionary, or is damaged.", ifo.name)) from error
    except (OSError, sqlite3.Error) as error:
        raise InputError(tr("The dictionary could not be added: {}", error)) from error


def remove(name: str) -> None:
    if name not in names():
        raise InputError(tr("You have added no dictionary called «{}».", name))
    (_folder() / f"{name}.db").unlink()


def definitions(word: str) -> list[Definition]:
    """However the word is vowelled. Those of its own spelling, or else of a like one."""
    query = "SELECT DISTINCT text FROM words JOIN entries ON id = entry WHERE key = ? LIMIT ?"
    found = []
    for name in names():
        address = sqlite_uri(_folder() / f"{name}.db", "mode=ro")
        try:
            with closing(sqlite3.connect(address, uri=True)) as db:
                rows = (db.execute(query, (key, _MOST_ENTRIES)).fetchall() for key in _keys(word))
                texts = [text for (text,) in next(filter(None, rows), ())]
        except sqlite3.Error:
            texts = [tr("This dictionary is damaged. Add it again.")]
        found += [Definition(name, text) for text in texts]
    return found


def _folder() -> Path:
    return data_folder() / "dictionaries"


def _as_name(title: str) -> str:
    return re.sub(r"[^\w\u200c() -]+", " ", title)[:60].strip()


def _keys(word: str) -> list[str]:
    """The strict one first: a search key takes گھر for گہر, and آب for اب."""
    letters = "".join(bare(part, "ur") for part in WORD.findall(word))
    return [f"={letters}", squeezed(word)] if letters else [squeezed(word)]


def _about(ifo: Path) -> dict[str, str]:
    with ifo.open("rb") as file:
        magic, *lines = file.read(_LONGEST_IFO).decode("utf-8-sig", "replace").splitlines()
    if magic.strip() != _MAGIC:
        raise ValueError(magic)
    return {key.strip(): value.strip() for key, _, value in (s.partition("=") for s in lines)}


def _copy(ifo: Path, about: dict[str, str], db: sqlite3.Connection) -> int:
    place = struct.Struct(">QI" if about.get("idxoffsetbits") == "64" else ">II")
    index, texts = _content(ifo, ".idx", ".idx.gz"), _content(ifo, ".dict", ".dict.dz")
    db.execute("CREATE TABLE entries (id INTEGER PRIMARY KEY, text TEXT)")
    db.execute("CREATE TABLE words (key TEXT, entry INTEGER)")
    count = total = 0
    for word, (offset, size) in _records(index, place):
        # Entries may share their text, so a small file could claim to hold any amount.
        if offset + size > len(texts) or (total := total + size) > 2 * MAX_BYTES:
            raise ValueError(word)
        entry = texts[offset : offset + min(size, 20 * _LONGEST_ENTRY)]
        text = _as_text(entry, about.get("sametypesequence", ""))
        db.execute("INSERT INTO entries VALUES (?, ?)", (count, text))
        _index(db, word, count)
        count += 1
    if any(ifo.with_suffix(ending).exists() for ending in (".syn", ".syn.dz")):
        for word, (number,) in _records(_content(ifo, ".syn", ".syn.dz"), struct.Struct(">I")):
            _index(db, word, number)
    db.execute("CREATE INDEX by_key ON words (key)")
    db.commit()
    return count


def _index(db: sqlite3.Connection, word: str, entry: int) -> None:
    db.executemany("INSERT INTO words VALUES (?, ?)", ((key, entry) for key in _keys(word)))


def _content(ifo: Path, plain: str, packed: str) -> bytes:
    for ending, opener in ((plain, open), (packed, gzip.open)):
        if (path := ifo.with_suffix(ending)).is_file():
            too_large = path.stat().st_size > MAX_BYTES
            with opener(path, "rb") as file:
                if too_large or len(content := file.read(MAX_BYTES + 1)) > MAX_BYTES:
                    raise InputError(tr("{} is over {} MB.", path.name, MAX_BYTES // 10**6))
            return bytes(content)
    raise InputError(tr("{} must lie beside {}.", ifo.with_suffix(plain).name, ifo.name))


def _records(data: bytes, numbers: struct.Struct) -> Iterator[tuple[str, tuple[int, ...]]]:
    at = 0
    while at < len(data):
        end = data.index(0, at)
        yield data[at:end].decode("utf-8", "replace"), numbers.unpack_from(data, end + 1)
        at = end + 1 + numbers.size


def _as_text(entry: bytes, kinds: str) -> str:
    parts = []
    for kind, field in _fields(entry, kinds):
        text = field.decode("utf-8", "replace")
        if kind in _MARKED_UP:
            parts.append(html.unescape(_TAG.sub("", _BREAK.sub("\n", _UNSEEN.sub("", text)))))
        elif kind in _PLAIN:
            parts.append(text)
    lines = (" ".join(line.split()) for line in "\n".join(parts).splitlines())
    return "\n".join(filter(None, lines))[:_LONGEST_ENTRY]


def _fields(entry: bytes, kinds: str) -> Iterator[tuple[str, bytes]]:
    """Without `kinds`, each field begins with its own. With them, the last has no end or size."""
    at = number = 0
    while at < len(entry):
        kind, at = (kinds[number], at) if kinds else (chr(entry[at]), at + 1)
        number += 1
        if number == len(kinds):
            yield kind, entry[at:]
            return
        if kind.islower():
            field = entry[at:].partition(b"\0")[0]
            yield kind, field
            at += len(field) + 1
        else:  # a picture or a sound
            at += 4 + int.from_bytes(entry[at : at + 4])
