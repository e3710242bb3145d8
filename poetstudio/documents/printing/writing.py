"""Writing poems as pages, in the format that a file's ending names."""

from collections.abc import Callable, Iterable
from typing import IO

from poetstudio.documents.printing import book, pdf
from poetstudio.documents.printing.shaping import lacking
from poetstudio.documents.typesetting import Cover, Sheet, Style
from poetstudio.translation import tr

_MOST_NAMED = 10  # characters

Writer = Callable[[Iterable[Sheet], IO[bytes], Style, Cover | None], None]


def write_pdf(
    sheets: Iterable[Sheet], stream: IO[bytes], style: Style, cover: Cover | None = None
) -> None:
    pdf.write(book.pages(sheets, style, cover), stream, cover)


def write_word(
    sheets: Iterable[Sheet], stream: IO[bytes], style: Style, cover: Cover | None = None
) -> None:
    from poetstudio.documents.printing import word  # python-docx is slow to load

    word.write(sheets, stream, style, cover)


WRITERS: dict[str, Writer] = {".pdf": write_pdf, ".docx": write_word}


def undrawable(sheets: Iterable[Sheet]) -> str:
    """A warning of the characters that the fonts lack. Empty if there are none."""
    texts = (
        text
        for sheet in sheets
        for verses in [[verse.shown + verse.footnote for row in sheet.rows for verse in row]]
        for text in (sheet.title, sheet.byline, *verses, *map("".join, sheet.witnesses))
    )
    if not (chars := sorted(lacking("".join(texts)))):
        return ""
    listed = " ".join(chars[:_MOST_NAMED]) + " …" * (len(chars) > _MOST_NAMED)
    return tr("The fonts lack {}, so boxes stand for them. A Word file can show them.", listed)
