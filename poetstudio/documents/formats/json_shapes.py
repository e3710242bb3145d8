"""JSON of any plain shape, read by the names of its keys, or else by what they hold."""

from collections.abc import Iterator, Sequence
from itertools import groupby, islice
from statistics import median
from typing import NamedTuple

from poetstudio.documents.formats.assembly import (
    Paragraph,
    lines_of_paragraph,
    noted,
    settle,
    split,
)
from poetstudio.documents.formats.files import FormatError, ImportContext
from poetstudio.documents.formats.markup import MAX_DEPTH
from poetstudio.documents.formats.table_columns import rank, role_of
from poetstudio.documents.labels import form_of, language_of
from poetstudio.documents.outline.blocks import Block
from poetstudio.documents.outline.joining import poem_sizes
from poetstudio.documents.poem import SOURCE, Annotation, Line, Poem, SideNote
from poetstudio.script.letters import WORD
from poetstudio.script.names import is_poets_name, keys_of
from poetstudio.script.poems import arabic_letter_count, lines_of
from poetstudio.script.search import squeezed
from poetstudio.translation import phrase, tr

_ABOUT = ("poet", "book", "title", "meter", "form", "lang", "url", "poem")
_OF_A_POEM = keys_of("couplets stanzas beyts bayts abyat ashaar hemistichs mesras ابیات اشعار")
_GLOSSES = keys_of(
    """translation translations meaning interpretation explanation summary description comment
    comments note notes tafsir fal bio biography tags keywords معنی ترجمه تفسیر تعبیر توضیح شرح"""
)
_SHORTEST, _LONGEST = 12, 130  # letters: of a hemistich; of a couplet
_SAMPLE = 20  # lines


class _Verse(NamedTuple):
    """A hemistich, a couplet or a poem, with what the objects around it say of it."""

    lines: list[Line]
    about: dict[str, str]
    notes: tuple[str, ...] = ()
    is_whole: bool = False  # so that it is not joined to its neighbours


def poems_in(data: object, context: ImportContext) -> Iterator[Poem]:
    for verse in _Reader(context).read(data, "", 0):
        about = verse.about.get
        notes = [Annotation("note", text, author=SOURCE) for text in verse.notes]
        poem = Poem(
            (), about("poet", ""), about("book", ""), about("title", ""), about("url", ""),
            language_of(about("lang", "")), about("meter", ""), form_of(about("form", "")),
            annotations=notes,
        )  # fmt: skip
        for lines in settle(verse.lines, context, may_part=not verse.is_whole):
            yield noted(poem._replace(lines=lines))


def _names_verse(key: str) -> bool:
    return role_of(key) in ("verse", "poem") or squeezed(key[:30]) in _OF_A_POEM


def _looks_like_verse(found: Sequence[_Verse]) -> bool:
    lines = islice((line for verse in found for line in verse.lines), _SAMPLE)
    sizes = [arabic_letter_count(line.text) for line in lines]
    return bool(sizes) and max(sizes) >= _SHORTEST and median(sizes) <= _LONGEST


def _said(value: object) -> str:
    """A name may be an object of its own, with a number and an address beside it."""
    if isinstance(value, dict):
        value = next((each for key, each in value.items() if key.lower() == "name"), None)
    return str(value).strip() if type(value) in (str, int) else ""


def _merged(parts: Sequence[_Verse], is_whole: bool) -> _Verse:
    """What was noted of a part stays with its first line."""
    if len(parts) == 1:
        return parts[0]._replace(is_whole=is_whole or parts[0].is_whole)
    lines: list[Line] = []
    for part in parts:
        first, *rest = part.lines
        lines += first._replace(side_notes=(*first.side_notes, *map(SideNote, part.notes))), *rest
    return _Verse(lines, parts[0].about, (), is_whole)


class _Reader(NamedTuple):
    context: ImportContext

    def read(self, node: object, key: str, depth: int) -> list[_Verse]:
        if depth > MAX_DEPTH:
            raise FormatError(tr("nests its JSON too deeply"))
        if isinstance(node, dict):
            return self._object(node, key, depth)
        if isinstance(node, list):
            return self._joined([self.read(each, "", depth + 1) for each in node], key, depth)
        if not (isinstance(node, str) and WORD.search(node)):
            return []
        lines = [
            line
            for text in lines_of(node.replace("\r", "\n"))
            for line in lines_of_paragraph(Paragraph(text), split(text), self.context)
        ]
        return [_Verse(lines, {}, is_whole=len(lines) > 2)] if lines else []

    def _object(self, node: dict[str, object], key: str, depth: int) -> list[_Verse]:
        about: dict[str, str] = {}
        found: dict[str, list[_Verse]] = {}
        for name, value in node.items():
            role, said = "title" if name.lower() == "name" else role_of(name), _said(value)
            if role and said and role in _ABOUT and (role != "poem" or not WORD.search(said)):
                about.setdefault(role, said)
                if not isinstance(value, dict):
                    continue
            if squeezed(name[:30]) not in _GLOSSES:
                found[name] = self.read(value, name, depth + 1)
        names = self._verse_keys(node, found)
        parts = self._joined([self._called(name, found[name]) for name in names], key, depth)
        notes = self._notes(node, {*names}, about) if parts else ()
        if len(parts) > 1 and (title := about.pop("title", "")):
            about.setdefault("poet" if is_poets_name(title) else "book", title)
        for at, part in enumerate(parts):
            own = part.notes if at else (*part.notes, *notes)
            parts[at] = part._replace(about=about | part.about, notes=own)
        return parts

    def _verse_keys(self, node: dict[str, object], found: dict[str, list[_Verse]]) -> list[str]:
        """Those that are named for verse; or else lists and objects of it; or else its texts."""
        named = [name for name in found if found[name] and _names_verse(name)]
        likely = named or [name for name in found if _looks_like_verse(found[name])]
        if held := [name for name in likely if not isinstance(node[name], str)]:
            return held
        if named or not likely:
            return sorted(named, key=rank)
        counts = {name: len(found[name][0].lines) for name in likely}
        if max(counts.values()) > 1:
            return [name for name in likely if counts[name] > 1]
        usual = median(len(str(node[name])) for name in likely)
        return [name for name in likely if 0.6 * usual <= len(str(node[name])) <= 1.6 * usual]

    def _called(self, key: str, parts: list[_Verse]) -> list[_Verse]:
        """A key in Persian or Urdu is the name of what it holds."""
        if not WORD.search(key) or _names_verse(key):
            return parts
        is_one = len(parts) == 1 and "title" not in parts[0].about
        role = "poet" if is_poets_name(key) else "title" if is_one else "book"
        return [part._replace(about={role: key} | part.about) for part in parts]

    def _notes(
        self, node: dict[str, object], used: set[str], about: dict[str, str]
    ) -> tuple[str, ...]:
        notes = []
        for name, value in node.items():
            if name in used or not value or _said(value) in about.values():
                continue
            if isinstance(value, str) and any(map(str.isalpha, value)):
                notes.append(f"{name}: {value.strip()}")
                self.context.tell(
                    "kept-as-notes", phrase("the field {} is kept in notes.", name[:40])
                )
            elif isinstance(value, list | dict):
                self.context.leave_out(phrase("the field {}", name[:40]))
        return tuple(notes)

    def _joined(self, children: list[list[_Verse]], key: str, depth: int) -> list[_Verse]:
        """Neighbours of which the same is said are one poem, if its key or their rhyme says so."""
        joined: list[_Verse] = []
        parts = (part for child in children for part in child)
        for about, group in groupby(parts, lambda part: part.about):
            run = list(group)
            is_named = about.keys() & {"title", "poem"} and not any(p.is_whole for p in run)
            if all(len(part.lines) == 1 for part in run):
                joined.append(_merged(run, is_whole=len(run) > 2 and depth > 0))
            elif is_named or (_names_verse(key) and not any(p.notes and p.is_whole for p in run)):
                joined.append(_merged(run, is_whole=True))
            else:
                joined += self._by_rhyme(run)
        return joined

    def _by_rhyme(self, run: list[_Verse]) -> Iterator[_Verse]:
        scanner, options = self.context.scanner, self.context.options
        for is_whole, group in groupby(run, lambda part: part.is_whole or not options.cut):
            parts = list(group)
            if is_whole or len(parts) == 1:
                yield from parts
                continue
            blocks = [Block([n.text for n in part.lines], scanner, options.lang) for part in parts]
            rest = iter(parts)
            for size in poem_sizes(blocks):
                yield _merged(list(islice(rest, size)), is_whole=size > 1)
