"""EPUB: a zip of web pages, with a list of the order in which they are read."""

import posixpath
from collections.abc import Iterator, Mapping
from itertools import count
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from poetstudio.documents.formats import web_page, word
from poetstudio.documents.formats.files import File, FormatError, ImportContext, document_parts
from poetstudio.documents.formats.markup import elements
from poetstudio.documents.formats.word_markup import BLANK, Styled, TableRow, title_and_author
from poetstudio.documents.poem import Poem
from poetstudio.translation import tr

_LOCKS = ("META-INF/rights.xml", "META-INF/license.lcpl", "META-INF/sinf.xml")


def read(file: File, context: ImportContext) -> Iterator[Poem]:
    with document_parts(file) as parts:
        if not parts.keys().isdisjoint(_LOCKS):
            raise FormatError(tr("is locked against copying, so its text cannot be read."))
        roots = _listed(parts, "META-INF/container.xml", "rootfile")
        package = roots[0].get("full-path", "") if roots else ""
        blocks = _blocks(_chapters(parts, package), context)
        yield from word.poems_of(blocks, context, *title_and_author(parts[package]))


def _listed(parts: Mapping[str, File], name: str, tag: str) -> list[Element]:
    with _part(parts, name).open() as stream:
        return [element for element, _ in elements(stream, (tag,))]


def _part(parts: Mapping[str, File], name: str) -> File:
    if name not in parts:
        raise FormatError(tr("is not a whole EPUB book: it has no {}.", name or "content.opf"))
    return parts[name]


def _chapters(parts: Mapping[str, File], package: str) -> list[File]:
    """Each once, and without the table of contents."""
    addresses = {
        item.get("id"): posixpath.join(posixpath.dirname(package), unquote(item.get("href", "")))
        for item in _listed(parts, package, "item")
        if "html" in item.get("media-type", "") and "nav" not in item.get("properties", "").split()
    }
    spine = (addresses.get(ref.get("idref")) for ref in _listed(parts, package, "itemref"))
    names = dict.fromkeys(map(posixpath.normpath, filter(None, spine)))
    return [_part(parts, name) for name in names]


def _blocks(chapters: list[File], context: ImportContext) -> Iterator[Styled | TableRow]:
    tables = count(1)
    for at, chapter in enumerate(chapters):
        context.share = at / len(chapters)
        yield from web_page.blocks_of(chapter, context, tables)
        yield from (BLANK, BLANK)
