"""A poem's readings as TEI's parallel segmentation, from which other tools can get each witness."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from poetstudio.documents.collation.lines import in_order
from poetstudio.documents.formats.tei_markup import IMPORTED, escaped, tag
from poetstudio.documents.poem import Annotation, Poem
from poetstudio.documents.witnesses.places import Place, Siglum, Variation
from poetstudio.documents.witnesses.texts import EDITION

Pointer = Callable[[str, str], str]  # to a person or a witness, by its kind and name

_MARKED = ("supplied", "unclear")
_REASON = re.compile(r"\w+(?:[- ]\w+)*")
_ADDRESS = re.compile(r"#?[\w./-]+|https?://[\w./~?=&-]+")


class ApparatusWriter:
    """`name` is the poem's id. Annotations are numbered as their notes are."""

    def __init__(self, poem: Poem, name: str, pointer: Pointer) -> None:
        self._variation = variation = Variation(poem)
        self._poem, self._name, self._pointer = poem, name, pointer
        self._places: defaultdict[int, list[Place]] = defaultdict(list)
        for place in variation.places:
            if place.kind == "words":
                self._places[place.lines[0]].append(place)
        # A line that a witness has elsewhere is lacking in its place, and is copied to the other.
        self._staying = {own: in_order(list(lines)) for own, lines in variation.lines.items()}
        self._inserted: defaultdict[int, dict[Siglum, str]] = defaultdict(dict)
        self.copied: set[int] = set()
        for own, lines in variation.texts.items():
            after = -1
            for at, text, is_added in lines:
                if not is_added and at in self._staying[own]:
                    after = at
                    continue
                self.copied.update(() if is_added else [at])
                copy = None if is_added else f"#{name}.{at + 1}"
                markup = tag("l", escaped(text) if is_added else "", copyOf=copy)
                self._inserted[after][own] = self._inserted[after].get(own, "") + markup

    def row(self, lines: Sequence[int], line: Callable[[int], str]) -> Iterator[str]:
        """A couplet or a line in the witnesses that have it, and what others have after it."""
        lacking = [{own for own, kept in self._staying.items() if at not in kept} for at in lines]
        if len(lines) == 2 and (lacking[0] != lacking[1] or lines[0] in self._inserted):
            for at in lines:
                yield from self.row([at], line)
            return
        markup = "".join(map(line, lines))
        markup = tag("lg", markup, type="couplet") if len(lines) == 2 else markup
        if lacking[0]:
            markup = self._app({own: "" if own in lacking[0] else markup for own in self._staying})
        yield markup
        yield from self.after(lines[-1])

    def after(self, line: int) -> Iterator[str]:
        if inserted := self._inserted.get(line):
            yield self._app({own: inserted.get(own, "") for own in self._staying})

    def _app(self, readings: Mapping[Siglum, str]) -> str:
        parts = (
            tag(name, markup, type=kind, wit=self._wit(sigla))
            for name, kind, markup, sigla in _grouped(readings)
        )
        return tag("app", "".join(parts))

    def line(self, at: int, anchors: Iterable[int]) -> str:
        """The content of its element, with an anchor at each of these offsets."""
        text, said = self._poem.lines[at].text, self._variation.said.get(at, ())
        waiting = sorted(anchors, reverse=True)
        marks = [a for a in said if a.kind in (*_MARKED, "page")]

        def marked(start: int, end: int) -> str:
            markup = escaped(text[start:end])
            for a in marks if markup else ():
                if a.kind in _MARKED and a.span[0] <= start and end <= a.span[1]:
                    markup = tag(a.kind, markup, reason=_if_like(_REASON, a.value))
            return markup

        def stretch(start: int, end: int) -> str:
            pieces = []
            while waiting and waiting[-1] <= end:
                offset = waiting.pop()
                pieces += [
                    marked(start, offset),
                    tag("anchor", xml_id=f"{self._name}.{at + 1}.{offset}"),
                ]
                pieces += (self._page(a) for a in marks if a.kind == "page" and a.start == offset)
                start = offset
            return "".join(pieces) + marked(start, end)

        markup, done = "", 0
        for place in self._places.get(at, ()):
            markup += stretch(done, place.span[0]) + self._words(place, stretch(*place.span))
            done = place.span[1]
        return markup + stretch(done, len(text))

    def _page(self, page: Annotation) -> str:
        source = self._pointer("witness", page.witness)
        return tag("pb", n=page.folio, edRef=source, facs=_if_like(_ADDRESS, page.value))

    def _words(self, place: Place, imported: str) -> str:
        parts, details = [], list[str]()
        for name, kind, _, sigla in _grouped(place.readings):
            changes = {
                own: [a for a in self._variation.changes(place.lines[0], own) if a in place.changes]
                for own in sigla
            }
            if None in sigla:
                parts.append(tag(name, imported, type=kind, wit=self._wit(sigla)))
                continue
            first = changes[sigla[0]]
            reading = f"{self._name}.r{first[0].id}"
            markup, resp = self._reading(place, first), self._pointer("person", first[-1].author)
            parts.append(tag(name, markup, xml_id=reading, wit=self._wit(sigla), resp=resp))
            folios = {own: a.folio for own, its in changes.items() for a in its if own and a.folio}
            details += (
                tag(
                    "witDetail",
                    escaped(folio),
                    type="folio",
                    target=f"#{reading}",
                    wit=self._wit([own]),
                )
                for own, folio in folios.items()
            )
        notes = " ".join(f"#{self._name}.n{a.id}" for a in place.changes)
        return tag("app", "".join(parts + details), corresp=notes)

    def _reading(self, place: Place, changes: Sequence[Annotation]) -> str:
        text, (done, end) = self._poem.lines[place.lines[0]].text, place.span
        markup = ""
        for a in changes:
            markup += escaped(text[done : a.start])
            markup, done = markup + (tag("gap") if a.kind == "gap" else escaped(a.value)), a.span[1]
        return markup + escaped(text[done:end])

    def _wit(self, sigla: Iterable[Siglum]) -> str:
        return " ".join(self._pointer("witness", own) for own in sigla if own)


def _grouped(readings: Mapping[Siglum, str]) -> Iterator[tuple[str, str | None, str, list[Siglum]]]:
    """Each reading's element, type, text and witnesses. The lemma is the edition's."""
    groups: defaultdict[str, list[Siglum]] = defaultdict(list)
    for own, text in readings.items():
        groups[text].append(own)
    for text, sigla in groups.items():
        if EDITION in sigla:
            yield "lem", None, text, sigla
        else:
            yield "rdg", IMPORTED if None in sigla else None, text, sigla


def _if_like(pattern: re.Pattern[str], value: str) -> str | None:
    """The schema allows only some values in an attribute. The annotation's note has any."""
    return value if pattern.fullmatch(value) else None
