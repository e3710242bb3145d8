"""Reading TEI P5: other projects', and what `tei_writer` writes, with all its annotations."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any
from xml.etree.ElementTree import Element

from poetstudio.documents.cutting import paired
from poetstudio.documents.formats.files import File, FormatError, ImportContext
from poetstudio.documents.formats.markup import elements
from poetstudio.documents.formats.tei_apparatus import ForeignApparatus, with_its_space
from poetstudio.documents.formats.tei_header import Header, read_header
from poetstudio.documents.formats.tei_markup import (
    ALTERNATIVES,
    LABELS,
    NOT_TEXT,
    REDONE,
    SCANNER,
    SPACES,
    UNDONE,
    XML,
    base_and_others,
    halves_of,
    plain,
)
from poetstudio.documents.labels import language_of, other_language
from poetstudio.documents.poem import (
    LATEST_YEAR,
    POSITIONS,
    SOURCE,
    Annotation,
    AnnotationKind,
    Line,
    Poem,
    Position,
    Withdrawal,
)
from poetstudio.translation import phrase, tr

_TEXTS = ("head", "bibl", "l", "p", "ab", "note")
_OTHER_TEXTS = ("speaker", "stage", "trailer", "byline", "dateline", "label", "item", "cell")
_UNITS = ("teiHeader", "listWit", "pb", *_TEXTS, *NOT_TEXT, *ALTERNATIVES, *_OTHER_TEXTS)
_MARKUP_ONLY = ("add", "damage")  # their words stay in the text
_MARKED: dict[str, AnnotationKind] = {"supplied": "supplied", "unclear": "unclear"}
_OPENING = "opening"  # no element of TEI's: it stands for where an `app` of whole lines begins
_STANZAS = re.compile("couplet|bayt|beyt|stanza|band|verse|refrain|quatrain|sher", re.IGNORECASE)


@dataclass
class _Draft:
    """A poem as its elements come."""

    header: Header
    context: ImportContext
    about: dict[str, Any] = field(default_factory=dict)
    lines: list[Line] = field(default_factory=list)
    annotations: list[Annotation] = field(default_factory=list)
    places: dict[str, tuple[int, int | None]] = field(default_factory=dict)  # by pointer
    notes: list[Element] = field(default_factory=list)
    withdrawals: list[Withdrawal] = field(default_factory=list)
    unplaced: bool = False
    own: bool = False  # whether we wrote it, and stand-off notes tell all
    pages: list[Element] = field(default_factory=list)  # breaks that wait for their line
    openings: dict[Element, int] = field(default_factory=dict)  # the first line of each `app`

    def __post_init__(self) -> None:
        self.apparatus = ForeignApparatus(self.header)

    def add(self, element: Element, parents: list[Element]) -> None:
        if element.tag == _OPENING:
            self.openings[element[0]] = len(self.lines)
        elif element.tag == "pb":
            self.pages.append(element)
        elif element.tag == "head" and "title" not in self.about:
            self.about["title"] = plain(element)
        elif element.tag in ("head", *_OTHER_TEXTS) and element.find(".//l") is None:
            if text := plain(element):
                self.annotations.append(Annotation("note", text, author=SOURCE))
        elif element.tag in NOT_TEXT:
            self.context.leave_out(f"<{element.tag}>")
        elif element.tag in ALTERNATIVES:
            self._add_rejected(element)
        elif element.tag == "bibl":
            for name, tag in (("poet", "author"), ("book", "title"), ("url", "idno")):
                if (found := element.find(tag)) is not None:
                    self.about[name] = plain(found)
            for date in element.iterfind("date"):
                event, year = date.get("type"), date.get("n", "")[:5]
                if event in ("born", "died") and year.isdecimal() and int(year) <= LATEST_YEAR:
                    self.about[event] = int(year)
        elif element.tag == "note":
            self.notes.append(element)
        else:
            self._add_lines(element, parents)

    def _add_rejected(self, alternatives: Element) -> None:
        """It comes after the lines of the reading that is accepted."""
        start = self.openings.pop(alternatives, len(self.lines))
        if not self.own:
            self.apparatus.of_lines(alternatives, range(start, len(self.lines)))

    def _pages(self, page: Element, line: int, offset: int) -> Iterator[Annotation]:
        said = Annotation("page", page.get("facs", ""), line, offset, offset, author=SOURCE)
        for siglum in self.header.sigla(page.get("edRef") or page.get("ed", "")) or [""]:
            yield said._replace(witness=siglum, folio=page.get("n", ""))

    def _add_lines(self, element: Element, parents: list[Element]) -> None:
        chain = [element, *reversed(parents)]
        self.about["lang"] = self.about.get("lang") or language_of(_inherited(chain, XML + "lang"))
        exact = _inherited(chain, XML + "space") == "preserve"
        if element.tag != "l" and list(_quoted(element)):
            self._add_line(element, Line("", Position.PROSE), exact)
            for inner in _quoted(element):
                for unit, above in _accepted(inner, [*parents, element]):
                    self.add(unit, above)
            return
        halves = halves_of(element) if element.tag == "l" else [element]
        for at, half in enumerate(halves):
            position = POSITIONS.get(element.get("rend", ""))
            if position is None and element.tag != "l":
                position = Position.PROSE
            elif position is None and len(halves) == 2:
                position = Position(at)
            elif position is None:
                position, self.unplaced = Position.SINGLE, True
            owner = next((e for e in (half, *chain) if e.get("met")), half)
            is_label = owner.get("resp") != SCANNER and position.is_verse
            label = owner.get("met", "") if is_label else ""
            language = other_language(_inherited([half, *chain], XML + "lang"))
            self._add_line(half, Line("", position, label, other_lang=language), exact)

    def _add_line(self, element: Element, line: Line, exact: bool) -> None:
        """`line` has all but the text."""
        number = len(self.lines)
        text = ""
        found = [page for each in self.pages for page in self._pages(each, number, 0)]

        def write(piece: str | None) -> None:
            nonlocal text
            piece = piece or ""
            if not exact:
                piece = SPACES.sub(" ", piece)
                piece = piece.lstrip(" ") if text[-1:] in ("", " ") else piece
            text += piece

        def walk(parent: Element) -> None:
            write(parent.text)
            for child in parent:
                start = len(text)
                if child.tag == "anchor":
                    self.places[f"#{child.get(XML + 'id')}"] = number, start
                elif child.tag in ALTERNATIVES and child.find(".//l") is None:
                    walk(base_and_others(child)[0])
                    place = Annotation("variant", "", number, start, len(text))
                    found.extend(() if self.own else self.apparatus.in_line(child, place))
                elif child.tag == "pb":
                    found.extend(() if self.own else self._pages(child, number, start))
                elif (kind := _MARKED.get(child.tag)) and not self.own:
                    walk(child)
                    span = start, len(text)
                    found.append(
                        Annotation(kind, child.get("reason", ""), number, *span, author=SOURCE)
                    )
                elif child.tag == "note":
                    found.append(Annotation("note", plain(child), number, author=SOURCE))
                elif child.tag == "gap":
                    found.append(
                        Annotation(
                            "gap", child.get("reason", ""), number, start, start, author=SOURCE
                        )
                    )
                elif child.tag == "lb":
                    write("" if child.get("break") == "no" else " ")
                elif child.tag in NOT_TEXT:
                    self.context.leave_out(f"<{child.tag}>")
                elif child.tag not in (*ALTERNATIVES, "l", "gap"):
                    if child.tag in _MARKUP_ONLY:
                        self.context.leave_out(phrase("the markup {}", f"<{child.tag}>"))
                    walk(child)
                write(child.tail)

        walk(element)
        text = text if exact else text.rstrip(" ")
        if text or exact or any(a.kind != "page" for a in found):
            self.pages = []
            self.places[f"#{element.get(XML + 'id')}"] = number, None
            self.lines.append(line._replace(text=text))
            self.annotations += [
                a
                if a.start is None
                else with_its_space(
                    a._replace(start=min(a.span[0], len(text)), end=min(a.span[1], len(text))), text
                )
                for a in found
            ]

    def _note(self, note: Element) -> None:
        own = self.own
        kind, value = note.get("type", ""), "".join(note.itertext()) if own else plain(note)
        line, start = self.places.get(note.get("target", ""), (None, None))
        last, end = self.places.get(note.get("targetEnd", ""), (line, start))
        if own and kind in LABELS:
            if line is None:
                self.about[LABELS[kind]] = value
            else:
                self.lines[line] = self.lines[line]._replace(meter_label=value)
            return
        when = self.header.dates.get(note.get("change", ""), "")
        if own and kind in (UNDONE, REDONE):
            self.withdrawals.append(
                Withdrawal(note.get("subtype", ""), value, when, kind == UNDONE)
            )
            return
        author = self.header.name(note.get("resp", "" if own else SOURCE))
        said: dict[str, Any] = {"kind": kind if own else "note"}
        annotation = Annotation(
            **said, value=value, line=line, start=start, end=end,
            last_line=None if last == line else last, folio=note.get("n", "") * own,
            witness=self.header.name(note.get("source", "")), author=author, made=when,
        )  # fmt: skip
        self.annotations.append(annotation)

    def strays(self) -> list[Annotation]:
        """What a division with no lines of its own leaves to the next poem."""
        title = self.about.get("title")
        return [*self.annotations, *([Annotation("note", title, author=SOURCE)] if title else [])]

    def poem(self) -> Poem:
        for note in self.notes:
            self._note(note)
        lines = paired(self.lines) if self.unplaced else self.lines
        labels = {line.meter_label for line in lines if line.position.is_verse}
        if len(labels) == 1 and not self.own:
            self.about["meter_label"] = labels.pop()
            lines = [line._replace(meter_label="") for line in lines]
        about: dict[str, Any] = {"poet": self.header.poet, "book": self.header.book} | self.about
        poem = Poem(lines, annotations=self.annotations, withdrawals=self.withdrawals, **about)
        if not self.own:
            ids = {
                pointer: line for pointer, (line, offset) in self.places.items() if offset is None
            }
            self.annotations += list(self.apparatus.annotations(poem, ids))
        declared, pointers = (
            self.header.witnesses,
            dict.fromkeys(n.get("source") for n in self.notes),
        )
        cited = (
            [declared[own] for own in pointers if own in declared]
            if self.own
            else declared.values()
        )
        named = {annotation.witness for annotation in self.annotations}
        witnesses = {own.siglum: own for own in self.header.unclaimed}
        witnesses |= {own.siglum: own for own in cited if own.siglum in named}
        self.header.unclaimed = []
        return poem._replace(witnesses=list(witnesses.values()))

    def end(self) -> None:
        """A page break that no line follows goes to the end of the last."""
        last = len(self.lines) - 1
        for page in self.pages:
            self.annotations += self._pages(page, last, len(self.lines[last].text))


def _accepted(element: Element, parents: list[Element]) -> Iterator[tuple[Element, list[Element]]]:
    """The unit itself; but of alternatives first those in the main text, and then what is left."""
    if element.tag in ALTERNATIVES:
        base, others = base_and_others(element)
        units = [unit for child in base for unit in _accepted(child, parents)]
        if others:
            (opening := Element(_OPENING)).append(element)
            yield opening, units[0][1] if units else parents
        yield from units
        for unit in ([element] if others else []) + element.findall("note"):
            yield unit, units[-1][1] if units else parents
    elif element.tag in _UNITS:
        yield element, parents
    else:
        for child in element:
            yield from _accepted(child, [*parents, element])


def _quoted(prose: Element) -> Iterator[Element]:
    """The lines of verse in a paragraph, and the alternatives that hold some."""
    for child in prose:
        if child.tag == "l" or (child.tag in ALTERNATIVES and child.find(".//l") is not None):
            yield child
        elif child.tag not in (*NOT_TEXT, "note"):
            yield from _quoted(child)


def _inherited(chain: list[Element], name: str) -> str:
    return next((value for element in chain if (value := element.get(name))), "")


def _container(parents: list[Element]) -> Element:
    """The poem that an element is in: the innermost `div`, or an `lg` that is no mere stanza."""
    for parent in reversed(parents):
        if "poem" in (parent.get("type"), parent.get("subtype")):
            return parent
    divisions = [parent for parent in parents if re.fullmatch(r"div\d?", parent.tag)]
    group = next((parent for parent in parents if parent.tag == "lg"), None)
    unnamed = "stanza" if divisions else ""
    if group is not None and not _STANZAS.search(group.get("type", unnamed)):
        return group
    return divisions[-1] if divisions else parents[min(2, len(parents) - 1)]


def read(file: File, context: ImportContext) -> Iterator[Poem]:
    header = Header()
    draft, container = _Draft(header, context), None
    with file.open() as stream:
        units = (unit for found in elements(stream, _UNITS) for unit in _accepted(*found))
        for element, parents in units:
            if not parents or parents[0].tag not in ("TEI", "teiCorpus", "TEI.2"):
                root = (parents or [element])[0].tag
                raise FormatError(tr("is not TEI: its root is <{}>.", root))
            if element.tag == "teiHeader":
                header = read_header(element)
                continue
            if element.tag == "listWit":
                header.declare(element)
                continue
            found = _container(parents)
            if found is not container and element.tag not in ("pb", *NOT_TEXT):
                context.share = stream.tell() / max(1, file.size)
                # A heading or a note just above a poem is that poem's.
                earlier, draft = draft, _Draft(header, context, pages=draft.pages)
                if earlier.lines:
                    yield earlier.poem()
                else:
                    draft.annotations, draft.notes = earlier.strays(), earlier.notes
                container, draft.own = found, found.get("resp") == SCANNER
            draft.add(element, parents)
    if draft.lines:
        draft.end()
        yield draft.poem()
    elif draft.notes or draft.strays():
        context.leave_out(phrase("what follows the last poem"))
