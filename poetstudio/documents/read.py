"""The one way from any text or file to poems."""

from collections.abc import Generator, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from io import BytesIO, TextIOBase
from pathlib import Path, PurePath
from typing import IO

from poetstudio.documents.formats.files import File, ImportContext, ReadOptions
from poetstudio.documents.inputs import Input, inputs, plain_text
from poetstudio.documents.poem import Poem, Progress, no_progress
from poetstudio.documents.suffixes import FORMATS, PACKED
from poetstudio.errors import InputError
from poetstudio.prosody.scanner import Scanner
from poetstudio.script.letters import Lang
from poetstudio.translation import Notice, tr

Readable = str | Path | Sequence[Path] | IO[bytes]

_STEPS = 1000  # of progress through a file


def read_poems(
    source: Readable,
    *,
    lang: Lang | None = None,
    cut: bool = True,
    verse_only: bool = True,
    poet: str = "",
    book: str = "",
    skip_bad: bool = False,
    scanner: Scanner | None = None,
    notices: list[Notice] | None = None,
    progress: Progress = no_progress,
) -> Generator[Poem, None, None]:
    """The poems of a text, an open binary file, or the Paths of files, folders and archives.

    They come one at a time, and each one's `hemistichs` are what a scanner takes.

    lang: the language, which is otherwise the file's own or detected.
    cut: whether meter and rhyme may cut couplets and poems where the text shows no cut.
    verse_only: as `scan` reads. Every line of a plain text is taken for verse, and of other files
        only the verse is kept. Otherwise as an import reads, with titles, prose and notes.
    poet, book: for poems that name none. The book is otherwise the file's name.
    skip_bad: whether a faulty file is left out, or raises InputError.
    notices: a list that gains what was left out, and what should be checked.
    """
    options = ReadOptions(poet, book, lang, cut, skip_bad, verse_only)
    context = ImportContext(scanner or Scanner(), options, [] if notices is None else notices)
    return _poems(_checked(source), context, progress)


def report_progress(
    progress: Progress, doing: str, context: ImportContext, done: int, files: int
) -> None:
    """`done` files have been read, and the context says how much of the next."""
    progress(doing, int((done + context.share) * _STEPS), files * _STEPS)


def _poems(
    source: File | Sequence[Path], context: ImportContext, progress: Progress
) -> Generator[Poem, None, None]:
    with _opened(source, context.notices) as files:
        for at, file in enumerate(files):
            try:
                for poem in file.poems(context):
                    report_progress(progress, file.name, context, at, len(files))
                    yield poem._replace(book=poem.book or file.book)
            except InputError as error:
                file.leave_out(error, context)


def _checked(source: Readable) -> File | Sequence[Path]:
    if isinstance(source, Path):
        return [source]
    if isinstance(source, str):
        if "\n" not in source and PurePath(source).suffix.lower() in (*FORMATS, *PACKED):
            raise InputError(tr("A string is read as verse. Give the file {} as a Path.", source))
        data = source.encode(errors="replace")
        return File(tr("The text"), len(data), lambda: BytesIO(data))
    if isinstance(source, Sequence):
        if all(isinstance(path, Path) for path in source):
            return list(map(Path, source))
    elif hasattr(source, "read") and not isinstance(source, TextIOBase):
        stream = source
        return File(tr("The input"), 0, lambda: nullcontext(stream))
    raise InputError(tr("Poems are read from a string, from Paths, or from a binary file."))


@contextmanager
def _opened(source: File | Sequence[Path], notices: list[Notice]) -> Iterator[list[Input]]:
    if isinstance(source, File):
        yield [plain_text(source)]
    else:
        with inputs(source, notices) as files:
            yield files
