"""Files on disk and in archives, within limits that stop a bomb before it is unpacked."""

import re
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from poetstudio.errors import InputError
from poetstudio.prosody.scanner import Scanner
from poetstudio.script.arguments import check_lang
from poetstudio.script.letters import Lang
from poetstudio.translation import Notice, Phrase, phrase, tr

MAX_UNPACKED = 4_000_000_000  # bytes; all of Ganjoor's export is half of this
MAX_MEMBERS = 300_000
MAX_RATIO = 200  # verse packs about 5 to 1, and Word's XML about 50
_ANY_RATIO = 10_000_000  # bytes that may be packed however well
_OFFICE_97 = b"\xd0\xcf\x11\xe0"  # Office also wraps a locked file in this format
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class File(NamedTuple):
    name: str
    size: int
    open: Callable[[], AbstractContextManager[IO[bytes]]]
    path: Path | None = None  # a member of an archive has none


@dataclass(frozen=True)
class ReadOptions:
    poet: str = ""  # in the place of any that the files name
    book: str = ""  # for files that do not name their own
    lang: Lang | None = None
    cut: bool = True  # whether meter and rhyme may cut couplets and poems
    skip_bad: bool = False
    verse_only: bool = False  # as `read_poems` describes

    def __post_init__(self) -> None:
        check_lang(self.lang)


@dataclass
class ImportContext:
    """What a format's parser may use, and what it reports besides poems."""

    scanner: Scanner
    options: ReadOptions
    notices: list[Notice]
    share: float = 0.0  # of the file, read so far
    name: str = ""  # of the file
    _told: set[Notice] = field(default_factory=set)

    def begin(self, name: str) -> None:
        self.name, self.share, self._told = name, 0.0, set()

    def tell(self, kind: str, reason: Phrase) -> None:
        """Once for each file."""
        if (notice := Notice(kind, reason, self.name)) not in self._told:
            self._told.add(notice)
            self.notices.append(notice)

    def leave_out(self, what: Phrase | str) -> None:
        self.tell("left-out", phrase("not imported: {}.", what))


class FormatError(InputError):
    """A fault whose message lacks the file's name, and goes on from it: "has no …"."""


class NoVerseError(InputError):
    pass


def on_disk(path: Path) -> File:
    return File(path.name, path.stat().st_size, lambda: path.open("rb"), path)


def most_unpacked(packed: int) -> int:
    return min(MAX_UNPACKED, _ANY_RATIO + MAX_RATIO * packed)


@contextmanager
def document_parts(file: File) -> Iterator[dict[str, File]]:
    """Of a document that is a zip: Word's, Excel's, LibreOffice's or an EPUB."""
    with file.open() as stream:
        if stream.read(len(_OFFICE_97)) == _OFFICE_97:
            raise FormatError(
                tr("is locked with a password, or is in the format of Office 97. Save it anew.")
            )
        with ZipFile(stream) as archive:
            parts = members(archive)
            if b"encryption-data" in _beginning(parts.get("META-INF/manifest.xml")):
                raise FormatError(tr("is locked with a password. Save it without one."))
            yield parts


def _beginning(part: File | None) -> bytes:
    if part is None:
        return b""
    with part.open() as stream:
        return stream.read(100_000)


def members(archive: ZipFile) -> dict[str, File]:
    """By their paths. `zipfile` gives no more of a member than the size that is checked here."""
    entries = [entry for entry in archive.infolist() if not entry.is_dir()]
    if len(entries) > MAX_MEMBERS:
        raise FormatError(tr("has over {:,} files. Unpack the ones that you need.", MAX_MEMBERS))
    size = sum(entry.file_size for entry in entries)
    # Members may share their bytes, so the packed size is where the last of them ends.
    packed = max((entry.header_offset + entry.compress_size for entry in entries), default=0)
    if size > most_unpacked(packed) or any(
        entry.file_size > most_unpacked(entry.compress_size) for entry in entries
    ):
        raise FormatError(
            tr(
                "would unpack to {:,} bytes, like a zip bomb. The limits are {} GB and {}"
                " times the packed size.",
                size,
                MAX_UNPACKED // 10**9,
                MAX_RATIO,
            )
        )
    if any(entry.flag_bits & 1 for entry in entries):
        raise FormatError(tr("is locked with a password. Unpack it first."))
    if any(entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for entry in entries):
        raise FormatError(tr("is packed by an unusual method. Unpack it first."))
    return {
        entry.filename: File(entry.filename, entry.file_size, partial(archive.open, entry))
        for entry in entries
    }


def for_xml(text: str) -> str:
    """XML cannot hold most control characters. One stands for each, so offsets hold."""
    return _NOT_IN_XML.sub("\ufffd", text)
