"""Ganjoor's data export: a tree of JSON files, each folder's listed in its `_cat.json`."""

import posixpath
from collections.abc import Iterator, Mapping
from itertools import groupby

from poetstudio.documents.formats.files import File, FormatError, ImportContext
from poetstudio.documents.formats.json_shapes import poems_in
from poetstudio.documents.formats.jsonl import field, load, poem_of
from poetstudio.documents.labels import form_of, ganjoor_label, language_of
from poetstudio.documents.poem import BOOK_SEPARATOR, Line, Poem, Position
from poetstudio.translation import Notice, phrase, tr

LISTING = "_cat.json"
_POSITIONS = {
    "Right": Position.FIRST, "Left": Position.SECOND, "CenteredVerse1": Position.CENTRED_FIRST,
    "CenteredVerse2": Position.CENTRED_SECOND, "Single": Position.SINGLE,
    "Paragraph": Position.PROSE, "Comment": Position.COMMENT,
}  # fmt: skip


def listed(listing: object, name: str) -> list[str]:
    """The addresses, such as /hafez/ghazal, of a category's `Poems` or `ChildCats`."""
    return [field(entry, "FullUrl", "") for entry in field(listing, name, [])]


def read_tree(tree: Mapping[str, File], context: ImportContext) -> Iterator[Poem]:
    """`tree` has paths with forward slashes. It may be any part of the export."""
    unread = {path for path in tree if path.endswith(".json")}
    total = len(unread)
    missing: list[str] = []
    # Shallowest first, so that a folder is read on its own only if none above lists it.
    listings = [path for path in unread if posixpath.basename(path) == LISTING]
    waiting = sorted(listings, key=lambda path: (path.count("/"), path), reverse=True)
    while waiting:
        if (path := waiting.pop()) not in unread:
            continue
        current = path
        try:
            unread.remove(path)
            listing = load(tree[path])
            here = field(listing, "FullUrl", "") or "/"

            def beside(url: str, here: str = here, path: str = path) -> str:
                relative = posixpath.relpath(url or "/", here)
                return posixpath.normpath(posixpath.join(posixpath.dirname(path), relative))

            children = [f"{beside(url)}/{LISTING}" for url in listed(listing, "ChildCats")]
            poems = [f"{beside(url)}.json" for url in listed(listing, "Poems")]
            missing += [child for child in (*poems, *children) if child not in tree]
            waiting += reversed(children)
            for current in poems:
                if current in unread:
                    unread.remove(current)
                    context.share = 1 - len(unread) / total
                    yield _poem(load(tree[current]), context)
        except FormatError as error:
            raise FormatError(tr("{} in {}.", error, current)) from error
    if missing:
        reason = phrase("Listed but missing: {:,}, such as {}.", len(missing), missing[0])
        context.notices.append(Notice("missing", reason))
    # Beside the poems there are the poets' lives, and at the top the export's own tables.
    folders = {posixpath.dirname(path) for path in listings}
    unlisted = sorted(
        path
        for path in unread
        if posixpath.dirname(path) in folders and posixpath.basename(path) != "poet.json"
    )
    if unlisted:
        context.leave_out(
            phrase("{:,} files that no listing names, such as {}", len(unlisted), unlisted[0])
        )


def read(file: File, context: ImportContext) -> Iterator[Poem]:
    """One .json file: a poem of the export, poems as JSON lines has them, or any other shape."""
    try:
        data = load(file)
        for is_known, rows in groupby(data if isinstance(data, list) else [data], _is_known):
            if not is_known:
                yield from poems_in(list(rows), context)
                continue
            for row in rows:
                yield _poem(row, context) if "Verses" in row else poem_of(row, context)
    except FormatError as error:
        raise FormatError(f"{str(error).rstrip(',')}.") from error


def _is_known(row: object) -> bool:
    """Whether it is a whole poem in Ganjoor's shape or in ours."""
    if not isinstance(row, dict):
        return False
    lines = row.get("lines", row.get("text"))
    if isinstance(lines, str):
        return "\n" in lines.strip()
    is_ours = isinstance(lines, list) and all(isinstance(line, str) for line in lines)
    verses = row.get("Verses")
    return is_ours or (isinstance(verses, list) and all(_has_text(verse) for verse in verses))


def _has_text(verse: object) -> bool:
    return isinstance(verse, dict) and "Text" in verse


def _poem(row: object, context: ImportContext) -> Poem:
    if field(row, "PoemSummary", ""):
        context.leave_out(phrase("Ganjoor's summaries"))
    verses = sorted(field(row, "Verses", []), key=lambda verse: field(verse, "VOrder", 0))
    sections = [s for s in field(row, "Sections", []) if field(s, "SectionType", "") == "WholePoem"]
    labels = {field(section, "Index", 0): _label(section) for section in sections}
    language = field(row, "Language", "")
    languages = {field(s, "Index", 0): field(s, "Language", "") or language for s in sections}
    lines = [
        Line(
            field(verse, "Text", ""),
            _POSITIONS.get(field(verse, "Position", ""), Position.SINGLE),
            labels.get(field(verse, "SectionIndex1", -1), ""),
            other_lang=_other(languages.get(field(verse, "SectionIndex1", -1), language)),
        )
        for verse in verses
    ]
    title = field(row, "Title", "")
    path = field(row, "FullTitle", "").removesuffix(title).removesuffix(BOOK_SEPARATOR)
    poet, _, book = path.partition(BOOK_SEPARATOR)
    lang = language_of(language) or "fa"
    poem = Poem(lines, poet, book or poet, title, field(row, "FullUrl", ""), lang)
    if len(sections) > 1 or any(line.position is Position.PROSE for line in lines):
        return poem  # the poem's own labels say nothing about its sections
    return poem._replace(
        meter_label=_label(row),
        form_label=form_of(field(sections[0], "PoemFormat", "")) if sections else "",
        rhyme_label=field(row, "RhymeLetters", ""),
    )


def _other(code: str) -> str:
    """Ganjoor gives a code only where an editor has chosen one, so any is to be believed."""
    return "" if language_of(code) else code


def _label(row: object) -> str:
    metre = field(row, "Metre", {})
    return ganjoor_label(field(metre, "Id", ""), field(metre, "Rhythm", ""))
