"""Finding what there is to read in files, folders and archives, and naming each one's faults."""

import gzip
import lzma
import os
import re
import zlib
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from importlib import import_module
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import NamedTuple
from zipfile import BadZipFile, ZipFile

from poetstudio.documents.cutting import cut_poems, in_stanzas
from poetstudio.documents.edition import check_place, check_witness, edited_lines
from poetstudio.documents.formats.files import (
    File,
    FormatError,
    ImportContext,
    NoVerseError,
    ReadOptions,
    members,
    most_unpacked,
    on_disk,
)
from poetstudio.documents.poem import LINE_IDS, Line, Poem
from poetstudio.documents.suffixes import FORMATS, HEAD, PACKED, REFUSED, format_by_beginning
from poetstudio.errors import InputError
from poetstudio.script.letters import has_word
from poetstudio.script.scripts import shows_verse
from poetstudio.storage import has_log
from poetstudio.translation import Notice, phrase, tr

Parser = Callable[[File, ImportContext], Iterator[Poem]]

MAX_LINE = 1_000_000  # characters: a paragraph of prose
_HALF_CHARACTER = re.compile("[\ud800-\udfff\0]")


class Input(NamedTuple):
    name: str
    book: str  # for poems that name none
    read: Callable[[ImportContext], Iterator[Poem]]
    named_by_user: bool

    def leave_out(self, error: InputError, context: ImportContext) -> None:
        """Notes a file that has failed, or raises the error. A folder's read-me is no fault."""
        is_beside_verse = isinstance(error, NoVerseError) and not self.named_by_user
        if not (context.options.skip_bad or is_beside_verse):
            raise error
        context.notices.append(Notice("bad-file", phrase("Left out: {}", str(error))))

    def poems(self, context: ImportContext) -> Iterator[Poem]:
        """Each with its language, and with the options' poet and book where it names none."""
        options = context.options
        for whole in self._checked(context):
            for poem in _verse_of(whole, context) if options.verse_only else [whole]:
                yield _completed(poem, options)

    def _checked(self, context: ImportContext) -> Iterator[Poem]:
        context.begin(self.name)
        # The corpus searches only the Arabic script.
        has_words, is_worded = False, shows_verse if context.options.verse_only else has_word
        with _faults_of(self.name):
            for number, poem in enumerate(self.read(context), 1):
                _check(poem, number)
                has_words = has_words or any(is_worded(line.text) for line in poem.lines)
                if any(line.text.strip() for line in poem.lines):
                    yield poem
                else:
                    context.leave_out(phrase("poems with no text"))
        if not has_words:
            raise NoVerseError(tr("{} has no Persian or Urdu verse.", self.name))


def _parser(format_name: str) -> Parser:
    parser: Parser = import_module(f"poetstudio.documents.formats.{format_name}").read
    return parser


def plain_text(file: File) -> Input:
    """For what can be read only once, such as a pipe."""
    return Input(file.name, "", partial(_parser("text"), file), named_by_user=True)


def _verse_of(poem: Poem, context: ImportContext) -> Iterator[Poem]:
    """Each run of lines that can be scanned, as edited, and cut as far as the options allow."""
    texts, options = edited_lines(poem), context.options
    if codes := sorted({line.other_lang for line in poem.lines} - {""}):
        reason = phrase("Not scanned: the source gives its language as {}.", ", ".join(codes))
        context.notices.append(Notice("other-language", reason, context.name))
    # A plain text's other lines keep their places, by how much verse comes before them.
    asides = deque(_asides(poem))
    parts = [[texts[at] for at in numbers] for numbers in poem.scannable_parts()]
    parts = [[text for part in parts for text in part]] if asides else parts
    done = 0
    for part in cut_poems(parts, context.scanner, options.lang) if options.cut else parts:
        lines = []
        for line in in_stanzas(part):
            while asides and asides[0][0] <= done:
                lines.append(asides.popleft()[1])
            lines.append(line)
            done += _ink(line.text) if asides else 0
        while asides and asides[0][0] <= done:
            lines.append(asides.popleft()[1])
        yield poem._replace(lines=lines, annotations=(), withdrawals=())


def _asides(poem: Poem) -> Iterator[tuple[int, Line]]:
    """A count of characters, unlike one of lines, holds when couplets are cut."""
    if any(line.role != "verse" for line in poem.lines):
        done = 0
        for line in poem.lines:
            if line.role == "verse":
                done += _ink(line.text)
            else:
                yield done, line


def _ink(text: str) -> int:
    """Its characters, but for the spaces, at which a couplet may be cut."""
    return len("".join(text.split()))


def _completed(poem: Poem, options: ReadOptions) -> Poem:
    if options.lang:
        lines = [line._replace(other_lang="") for line in poem.lines]
        poem = poem._replace(lines=lines, lang=options.lang)
    return poem._replace(
        poet=options.poet or poem.poet, book=poem.book or options.book, lang=poem.language
    )


def _check(poem: Poem, number: int) -> None:
    if len(poem.lines) >= LINE_IDS:
        raise FormatError(tr("has a poem of {:,} lines or more. Divide it.", LINE_IDS))
    texts = [line.text for line in poem.lines]
    if max(map(len, texts), default=0) > MAX_LINE:
        raise FormatError(tr("has a line of over {:,} characters in poem {}.", MAX_LINE, number))
    texts += {line.other_lang for line in poem.lines}
    records = (*poem.annotations, *poem.withdrawals, *poem.witnesses)
    said = (part for record in records for part in record if isinstance(part, str))
    about = (part for part in poem if isinstance(part, str))
    if _HALF_CHARACTER.search("".join([*texts, *said, *about])):
        raise FormatError(tr("has a null or half a character in poem {}.", number))
    try:
        for annotation in poem.annotations:
            check_place(poem, annotation)
        for witness in poem.witnesses:
            check_witness(witness)
    except InputError as error:
        raise FormatError(tr("has a faulty annotation in poem {}. {}", number, error)) from error


@contextmanager
def _faults_of(name: str) -> Iterator[None]:
    try:
        yield
    except FormatError as error:
        raise InputError(tr("{} {}", name, error)) from error
    except (BadZipFile, gzip.BadGzipFile, zlib.error, lzma.LZMAError, EOFError) as error:
        raise InputError(
            tr("{} is damaged, or is not what its name says: {}.", name, error)
        ) from error
    except (NotImplementedError, UnicodeError) as error:  # as `zipfile` raises them
        raise InputError(tr("{} cannot be unpacked: {}.", name, error)) from error
    except OSError as error:
        raise InputError(tr("{} cannot be read: {}.", name, error.strerror or error)) from error


@contextmanager
def inputs(paths: Sequence[Path], notices: list[Notice]) -> Iterator[list[Input]]:
    """Archives stay open until the block ends. `notices` gains what is passed over."""
    with ExitStack() as stack:
        finder = _Finder(stack)
        found = [each for path in paths for each in finder.at(path)]
        if finder.passed_over:
            count, first = len(finder.passed_over), finder.passed_over[0]
            reason = phrase("Files in no known format: {:,}, such as {}.", count, first)
            notices.append(Notice("unknown-format", reason))
        yield found


class _Finder:
    def __init__(self, stack: ExitStack) -> None:
        self._stack = stack
        self.passed_over: list[str] = []

    def at(self, path: Path) -> list[Input]:
        name = _printable(path.name or str(path))
        with _faults_of(name):
            if path.is_fifo() or path.is_char_device():
                return [plain_text(on_disk(path)._replace(name=name))]
            if not path.is_dir():
                return self._file(on_disk(path)._replace(name=name), named_by_user=True)
            tree = {
                (inner := file.relative_to(path).as_posix()): on_disk(file)._replace(
                    name=_printable(inner)
                )
                for folder, _, names in os.walk(path)
                for file in (Path(folder, name) for name in names)
                if file.is_file()
            }
        return self._tree(name, tree, in_archive=False)

    def _tree(self, name: str, tree: Mapping[str, File], in_archive: bool) -> list[Input]:
        from poetstudio.documents.formats import ganjoor

        tree = {
            path: file
            for path, file in tree.items()
            if not any(
                part.startswith((".", "~$", "__MACOSX")) for part in PurePosixPath(path).parts
            )
        }
        found = []
        is_export = any(PurePosixPath(path).name == ganjoor.LISTING for path in tree)
        if is_export:
            found.append(Input(name, "", partial(ganjoor.read_tree, tree), named_by_user=True))
        rest = [path for path in tree if not (is_export and path.endswith(".json"))]
        for path in sorted(rest, key=_natural):
            suffix = PurePosixPath(path).suffix.lower()
            if suffix in FORMATS or (suffix in PACKED and not in_archive):
                found += self._file(tree[path], named_by_user=False)
            elif not is_export:
                self.passed_over.append(tree[path].name)
        return found

    def _file(self, file: File, named_by_user: bool) -> list[Input]:
        name = PurePosixPath(file.name)
        suffix = name.suffix.lower()
        with _faults_of(file.name):
            if suffix in REFUSED:
                raise FormatError(
                    tr("is in {}, which is not read. Save it as {}.", *REFUSED[suffix])
                )
            if suffix == ".zip":
                archive = self._stack.enter_context(ZipFile(self._stack.enter_context(file.open())))
                return self._tree(file.name, members(archive), in_archive=True)
            if suffix in PACKED:
                if PurePosixPath(name.stem).suffix.lower() in PACKED:
                    raise FormatError(tr("is an archive in an archive. Unpack it first."))
                return self._file(self._unpacked(file, suffix), named_by_user)
            if file.path and has_log(file.path):  # only SQLite may open and close a live database
                format_name = "gdb"
            else:
                format_name = FORMATS.get(suffix) or _by_its_beginning(file)
        return [Input(file.name, name.stem, partial(_parser(format_name), file), named_by_user)]

    def _unpacked(self, file: File, suffix: str) -> File:
        path = Path(self._stack.enter_context(TemporaryDirectory())) / "unpacked"
        limit = most_unpacked(file.size)
        with (
            file.open() as packed,
            gzip.open(packed) if suffix == ".gz" else lzma.open(packed) as stream,
            path.open("wb") as unpacked,
        ):
            while block := stream.read(1_000_000):
                unpacked.write(block)
                if unpacked.tell() > limit:
                    raise FormatError(tr("unpacks to over {:,} bytes, like a bomb.", limit))
        return on_disk(path)._replace(name=file.name[: -len(suffix)])


def _by_its_beginning(file: File) -> str:
    with file.open() as stream:
        return format_by_beginning(stream.read(HEAD))


def _printable(name: str) -> str:
    """A file's name need not be Unicode."""
    return _HALF_CHARACTER.sub("\ufffd", name)


def _natural(path: str) -> list[str]:
    """Puts 2.txt before 10.txt."""
    return [part.zfill(12) if part.isdecimal() else part for part in re.split(r"(\d+)", path)]
