"""Reading TEI P5: other projects', and what `tei_writer` writes, with all its annotations."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

from poetstudio.corpus.formats.files import File, FormatError, Reading
from poetstudio.corpus.formats.markup import elements
from poetstudio.corpus.labels import language_of
from poetstudio.corpus.records import (
    POSITIONS,
    SOURCE,
    Annotation,
    Line,
    Poem,
    Position,
    paired,
)
from poetstudio.script.letters import WORD
from poetstudio.translation import tr

XML = "{http://www.w3.org/XML/1998/namespace}"
IMPORTED = "imported"  # the type of the reading that an emendation has replaced
SCANNER = "#scanner"  # in `resp`: this `met` is no source's label
LABELS = {"meter-label": "meter_label", "form-label": "form_label", "rhyme-label": "rhyme_label"}

_UNITS = ("teiHeader", "head", "bibl", "l", "p", "ab", "note")
_NOT_TEXT = ("fw", "del", "desc", "witDetail", "figure")
_STANZAS = re.compile("couplet|bayt|beyt|stanza|band|verse|refrain|quatrain|sher", re.IGNORECASE)
_SPACES = re.compile(r"[ \t\r\n]+")


class _Header(NamedTuple):
    poet: str = ""
    book: str = ""
    names: dict[str, str] | None = None  # of people and witnesses, by pointer
    dates: dict[str, str] | None = None


@dataclass
class _Draft:
    """A poem as its elements come."""

    header: _Header
    about: dict[str, Any] = field(default_factory=dict)
    lines: list[Line] = field(default_factory=list)
    annotations: list[Annotation] = field(default_factory=list)
    places: dict[str, tuple[int, int | None]] = field(default_factory=dict)  # by pointer
    notes: list[Element] = field(default_factory=list)
    unplaced: bool = False

    def add(self, element: Element, parents: list[Element]) -> None:
        if element.tag == "head":
            self.about.setdefault("title", _plain(element))
        elif element.tag == "bibl":
            for name, tag in (("poet", "author"), ("book", "title"), ("url", "idno")):
                if (found := element.find(tag)) is not None:
                    self.about[name] = _plain(found)
        elif element.tag == "note":
            self.notes.append(element)
        else:
            self._add_lines(element, parents)

    def _add_lines(self, element: Element, parents: list[Element]) -> None:
        chain = [element, *reversed(parents)]
        self.about.setdefault("lang", language_of(_inherited(chain, XML + "lang")))
        exact = _inherited(chain, XML + "space") == "preserve"
        if element.tag != "l" and (inner := list(element.iter("l"))):
            self._add_line(element, Position.PROSE, "", exact)
            for line in inner:
                self._add_lines(line, [*parents, element])
            return
        halves = _halves(element) if element.tag == "l" else [element]
        for at, half in enumerate(halves):
            position = POSITIONS.get(element.get("rend", ""))
            if position is None and element.tag != "l":
                position = Position.PROSE
            elif position is None and len(halves) == 2:
                position = Position(at)
            elif position is None:
                position, self.unplaced = Position.SINGLE, True
            owner = next((e for e in (half, *chain) if e.get("met")), half)
            label = owner.get("met", "") * (owner.get("resp") != SCANNER and position.is_verse)
            self._add_line(half, position, label, exact)

    def _add_line(self, element: Element, position: Position, label: str, exact: bool) -> None:
        number = len(self.lines)
        text = ""
        found: list[Annotation] = []

        def write(piece: str | None) -> None:
            nonlocal text
            piece = piece or ""
            if not exact:
                piece = _SPACES.sub(" ", piece)
                piece = piece.lstrip(" ") if text[-1:] in ("", " ") else piece
            text += piece

        def walk(parent: Element) -> None:
            write(parent.text)
            for child in parent:
                start = len(text)
                own = child.get("corresp") and exact  # a stand-off note tells it all
                if child.tag == "anchor":
                    self.places[f"#{child.get(XML + 'id')}"] = number, start
                elif child.tag in ("app", "choice"):
                    readings = [e for e in child.iter() if e.tag in ("rdg", "corr", "reg", "expan")]
                    bases = [e for e in child.iter() if e.tag in ("lem", "sic", "orig", "abbr")]
                    imported = [e for e in readings if own and e.get("type") == IMPORTED]
                    for base in (imported or bases or readings)[:1]:
                        walk(base)
                    for other in [] if own else readings[not bases :]:
                        found.extend(self._readings(other, number, start, len(text)))
                elif child.tag == "note":
                    found.append(Annotation("note", _plain(child), number, author=SOURCE))
                elif child.tag == "gap" and not own:
                    found.append(
                        Annotation(
                            "gap", child.get("reason", ""), number, start, start, author=SOURCE
                        )
                    )
                elif child.tag == "lb":
                    write(" " * (child.get("break") != "no"))
                elif child.tag not in (*_NOT_TEXT, "l", "gap"):
                    walk(child)
                write(child.tail)

        walk(element)
        text = text if exact else text.rstrip(" ")
        if text or found or exact:
            self.places[f"#{element.get(XML + 'id')}"] = number, None
            self.lines.append(Line(text, position, label))
            self.annotations += [
                a
                if a.start is None
                else a._replace(start=min(a.span[0], len(text)), end=min(a.span[1], len(text)))
                for a in found
            ]

    def _readings(self, reading: Element, line: int, start: int, end: int) -> Iterator[Annotation]:
        base = Annotation("variant", _plain(reading), line, start, end, author=SOURCE)
        if reading.tag == "corr":
            yield base._replace(kind="emendation")
            return
        for pointer in reading.get("wit", "").split() or [reading.tag]:
            yield base._replace(witness=self._name(pointer))

    def _name(self, pointer: str) -> str:
        return (self.header.names or {}).get(pointer, pointer.lstrip("#"))

    def _note(self, note: Element, own: bool) -> None:
        kind, value = note.get("type", ""), "".join(note.itertext()) if own else _plain(note)
        line, start = self.places.get(note.get("target", ""), (None, None))
        last, end = self.places.get(note.get("targetEnd", ""), (line, start))
        if own and kind in LABELS:
            if line is None:
                self.about[LABELS[kind]] = value
            else:
                self.lines[line] = self.lines[line]._replace(meter_label=value)
            return
        said: dict[str, Any] = {"kind": kind if own else "note"}
        annotation = Annotation(
            **said, value=value, line=line, start=start, end=end,
            last_line=None if last == line else last, witness=self._name(note.get("source", "")),
            folio=note.get("n", "") * own, author=self._name(note.get("resp", SOURCE)),
            made=(self.header.dates or {}).get(note.get("change", ""), ""),
        )  # fmt: skip
        self.annotations.append(annotation)

    def poem(self, own: bool) -> Poem:
        for note in self.notes:
            self._note(note, own)
        lines = paired(self.lines) if self.unplaced else self.lines
        labels = {line.meter_label for line in lines if line.position.is_verse}
        if len(labels) == 1 and not own:
            self.about["meter_label"] = labels.pop()
            lines = [line._replace(meter_label="") for line in lines]
        about: dict[str, Any] = {"poet": self.header.poet, "book": self.header.book} | self.about
        return Poem(lines, annotations=self.annotations, **about)


def _halves(line: Element) -> list[Element]:
    """Both Persian corpora make `l` the couplet and `seg` the hemistich; others use `caesura`."""
    segments = line.findall("seg")
    outside = (line.text or "") + "".join(child.tail or "" for child in line)
    words = [len("".join(segment.itertext()).split()) for segment in segments]
    if segments and not WORD.search(outside) and (len(segments) <= 2 or min(words) >= 3):
        segments[-1].extend(child for child in line if child.tag == "note")
        return segments
    halves = [Element(line.tag, line.attrib)]
    halves[0].text = line.text
    for child in line:
        if child.tag == "caesura":
            halves.append(Element(line.tag))
            halves[-1].text = child.tail
        else:
            halves[-1].append(child)
    return halves


def _inherited(chain: list[Element], name: str) -> str:
    return next((value for element in chain if (value := element.get(name))), "")


def _plain(element: Element | None) -> str:
    text = "" if element is None else "".join(element.itertext())
    exact = element is not None and element.get(XML + "space") == "preserve"
    return text if exact else _SPACES.sub(" ", text).strip(" ")


def _header(header: Element) -> _Header:
    author = header.find("fileDesc/titleStmt/author")
    identified = [(f"#{e.get(XML + 'id')}", e) for e in header.iter() if e.get(XML + "id")]
    return _Header(
        _plain(author),
        _plain(header.find("fileDesc/titleStmt/title")),
        {pointer: _plain(e) or pointer[1:] for pointer, e in identified if e.tag != "change"},
        {pointer: e.get("when", "") for pointer, e in identified if e.tag == "change"},
    )


def _container(parents: list[Element]) -> Element:
    """The poem that an element is in: the innermost `div`, or an `lg` that is no mere stanza."""
    for parent in reversed(parents):
        if "poem" in (parent.get("type"), parent.get("subtype")):
            return parent
    divisions = [parent for parent in parents if re.fullmatch(r"div\d?", parent.tag)]
    group = next((parent for parent in parents if parent.tag == "lg"), None)
    if group is not None and not _STANZAS.search(group.get("type", "stanza" * bool(divisions))):
        return group
    return divisions[-1] if divisions else parents[min(2, len(parents) - 1)]


def read(file: File, reading: Reading) -> Iterator[Poem]:
    header = _Header()
    draft, container, own = _Draft(header), None, False
    with file.open() as stream:
        for element, parents in elements(stream, _UNITS):
            if not parents or parents[0].tag not in ("TEI", "teiCorpus", "TEI.2"):
                root = (parents or [element])[0].tag
                raise FormatError(tr("is not TEI: its root is <{}>.", root))
            if element.tag == "teiHeader":
                header = _header(element)
                continue
            if (found := _container(parents)) is not container:
                reading.share = stream.tell() / max(1, file.size)
                # A heading or a note just above a poem is that poem's.
                if draft.lines:
                    yield draft.poem(own)
                draft = _Draft(header) if draft.lines else _Draft(header, notes=draft.notes)
                container, own = found, found.get("resp") == SCANNER
            draft.add(element, parents)
    if draft.lines:
        yield draft.poem(own)
