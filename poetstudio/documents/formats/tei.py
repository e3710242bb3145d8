"""Reading TEI P5: other projects', and what `tei_writer` writes, with all its annotations."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

from poetstudio.documents.cutting import paired
from poetstudio.documents.formats.files import File, FormatError, ImportContext
from poetstudio.documents.formats.markup import elements
from poetstudio.documents.labels import language_of, other_language
from poetstudio.documents.poem import (
    POSITIONS,
    SOURCE,
    Annotation,
    Line,
    Poem,
    Position,
    Withdrawal,
)
from poetstudio.script.letters import WORD
from poetstudio.translation import phrase, tr

XML = "{http://www.w3.org/XML/1998/namespace}"
IMPORTED = "imported"  # the type of the reading that an emendation has replaced
SCANNER = "#scanner"  # in `resp`: this `met` is no source's label
LABELS = {"meter-label": "meter_label", "form-label": "form_label", "rhyme-label": "rhyme_label"}
UNDONE, REDONE = "undone", "redone"  # the types of the notes that tell of a withdrawal

_TEXTS = ("head", "bibl", "l", "p", "ab", "note")
_NOT_TEXT = ("fw", "del", "desc", "witDetail", "figure")
_ALTERNATIVES = ("app", "choice")
_BASES = ("lem", "sic", "orig", "abbr")
_OTHER_TEXTS = ("speaker", "stage", "trailer", "byline", "dateline", "label", "item", "cell")
_UNITS = ("teiHeader", "pb", *_TEXTS, *_NOT_TEXT, *_ALTERNATIVES, *_OTHER_TEXTS)
_MARKUP_ONLY = ("supplied", "unclear", "add", "damage", "pb")  # their words stay in the text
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
    context: ImportContext
    about: dict[str, Any] = field(default_factory=dict)
    lines: list[Line] = field(default_factory=list)
    annotations: list[Annotation] = field(default_factory=list)
    places: dict[str, tuple[int, int | None]] = field(default_factory=dict)  # by pointer
    notes: list[Element] = field(default_factory=list)
    withdrawals: list[Withdrawal] = field(default_factory=list)
    unplaced: bool = False

    def add(self, element: Element, parents: list[Element]) -> None:
        if element.tag == "head" and "title" not in self.about:
            self.about["title"] = _plain(element)
        elif element.tag in ("head", *_OTHER_TEXTS) and element.find(".//l") is None:
            if text := _plain(element):
                self.annotations.append(Annotation("note", text, author=SOURCE))
        elif element.tag in ("pb", *_NOT_TEXT):
            self.context.leave_out(f"<{element.tag}>")
        elif element.tag in _ALTERNATIVES:
            self._add_rejected(element)
        elif element.tag == "bibl":
            for name, tag in (("poet", "author"), ("book", "title"), ("url", "idno")):
                if (found := element.find(tag)) is not None:
                    self.about[name] = _plain(found)
        elif element.tag == "note":
            self.notes.append(element)
        else:
            self._add_lines(element, parents)

    def _add_rejected(self, alternatives: Element) -> None:
        """Readings of whole lines become a note on the line after which they stand."""
        base, others = _base_and_others(alternatives)
        for other in others:
            sigla = " ".join(pointer.lstrip("#") for pointer in other.get("wit", "").split())
            lines = [_plain(line) for line in other.iter("l")] or [_plain(other)]
            # In the apparatus's own Latin, as a note is read in any language.
            if not any(lines):
                text = f"om. {sigla}: {' / '.join(map(_plain, base.iter('l'))) or _plain(base)}"
            else:
                text = f"{'var.' if _plain(base) else 'add.'} {sigla}: {' / '.join(lines)}"
            line = len(self.lines) - 1 if self.lines else None
            self.annotations.append(Annotation("note", text, line, author=SOURCE))
            self.context.tell(
                "kept-as-notes", phrase("rejected readings of whole lines are kept as notes.")
            )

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
            is_label = owner.get("resp") != SCANNER and position.is_verse
            label = owner.get("met", "") if is_label else ""
            language = other_language(_inherited([half, *chain], XML + "lang"))
            self._add_line(half, Line("", position, label, other_lang=language), exact)

    def _add_line(self, element: Element, line: Line, exact: bool) -> None:
        """`line` has all but the text."""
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
                elif child.tag in _ALTERNATIVES and child.find(".//l") is None:
                    base, others = _base_and_others(child)
                    imported = (e for e in others if own and e.get("type") == IMPORTED)
                    walk(next(imported, base))
                    for other in [] if own else others:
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
                    write("" if child.get("break") == "no" else " ")
                elif child.tag in _NOT_TEXT:
                    self.context.leave_out(f"<{child.tag}>")
                elif child.tag not in (*_ALTERNATIVES, "l", "gap"):
                    if child.tag in _MARKUP_ONLY:
                        self.context.leave_out(phrase("the markup {}", f"<{child.tag}>"))
                    walk(child)
                write(child.tail)

        walk(element)
        text = text if exact else text.rstrip(" ")
        if text or found or exact:
            self.places[f"#{element.get(XML + 'id')}"] = number, None
            self.lines.append(line._replace(text=text))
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
        when = (self.header.dates or {}).get(note.get("change", ""), "")
        if own and kind in (UNDONE, REDONE):
            self.withdrawals.append(
                Withdrawal(note.get("subtype", ""), value, when, kind == UNDONE)
            )
            return
        author = self._name(note.get("resp", "" if own else SOURCE))
        said: dict[str, Any] = {"kind": kind if own else "note"}
        annotation = Annotation(
            **said, value=value, line=line, start=start, end=end,
            last_line=None if last == line else last, witness=self._name(note.get("source", "")),
            folio=note.get("n", "") * own, author=author, made=when,
        )  # fmt: skip
        self.annotations.append(annotation)

    def strays(self) -> list[Annotation]:
        """What a division with no lines of its own leaves to the next poem."""
        title = self.about.get("title")
        return [*self.annotations, *([Annotation("note", title, author=SOURCE)] if title else [])]

    def poem(self, own: bool) -> Poem:
        for note in self.notes:
            self._note(note, own)
        lines = paired(self.lines) if self.unplaced else self.lines
        labels = {line.meter_label for line in lines if line.position.is_verse}
        if len(labels) == 1 and not own:
            self.about["meter_label"] = labels.pop()
            lines = [line._replace(meter_label="") for line in lines]
        about: dict[str, Any] = {"poet": self.header.poet, "book": self.header.book} | self.about
        return Poem(lines, annotations=self.annotations, withdrawals=self.withdrawals, **about)


def _base_and_others(alternatives: Element) -> tuple[Element, list[Element]]:
    """The reading of the main text, and those that it rejects. With no `lem`, it is the first."""

    def readings(parent: Element) -> Iterator[Element]:
        for child in parent:
            if child.tag == "rdgGrp":
                yield from readings(child)
            elif child.tag not in ("note", "wit", "witDetail"):
                yield child

    found = list(readings(alternatives)) or [Element("lem")]
    base = next((reading for reading in found if reading.tag in _BASES), found[0])
    return base, [reading for reading in found if reading is not base]


def _accepted(element: Element, parents: list[Element]) -> Iterator[tuple[Element, list[Element]]]:
    """The unit itself; but of alternatives first those in the main text, and then what is left."""
    if element.tag in _ALTERNATIVES:
        base, others = _base_and_others(element)
        units = [unit for child in base for unit in _accepted(child, parents)]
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
        if child.tag == "l" or (child.tag in _ALTERNATIVES and child.find(".//l") is not None):
            yield child
        elif child.tag not in (*_NOT_TEXT, "note"):
            yield from _quoted(child)


def _halves(line: Element) -> list[Element]:
    """Both Persian corpora make `l` the couplet and `seg` the hemistich; others use `caesura`."""
    segments = line.findall("seg")
    outside = (line.text or "") + "".join(child.tail or "" for child in line)
    words = [len("".join(segment.itertext()).split()) for segment in segments]
    outside += "".join(_plain(child) for child in line if child.tag not in ("seg", "note"))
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
    unnamed = "stanza" if divisions else ""
    if group is not None and not _STANZAS.search(group.get("type", unnamed)):
        return group
    return divisions[-1] if divisions else parents[min(2, len(parents) - 1)]


def read(file: File, context: ImportContext) -> Iterator[Poem]:
    header = _Header()
    draft, container, own = _Draft(header, context), None, False
    with file.open() as stream:
        units = (unit for found in elements(stream, _UNITS) for unit in _accepted(*found))
        for element, parents in units:
            if not parents or parents[0].tag not in ("TEI", "teiCorpus", "TEI.2"):
                root = (parents or [element])[0].tag
                raise FormatError(tr("is not TEI: its root is <{}>.", root))
            if element.tag == "teiHeader":
                header = _header(element)
                continue
            found = _container(parents)
            if found is not container and element.tag not in ("pb", *_NOT_TEXT):
                context.share = stream.tell() / max(1, file.size)
                # A heading or a note just above a poem is that poem's.
                if draft.lines:
                    yield draft.poem(own)
                    draft = _Draft(header, context)
                else:
                    draft = _Draft(header, context, annotations=draft.strays(), notes=draft.notes)
                container, own = found, found.get("resp") == SCANNER
            draft.add(element, parents)
    if draft.lines:
        yield draft.poem(own)
    elif draft.notes or draft.strays():
        context.leave_out(phrase("what follows the last poem"))
