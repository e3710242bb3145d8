"""Reading another edition's apparatus: its witnesses' words, and their lines."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple
from xml.etree.ElementTree import Element

from poetstudio.documents.collation.lines import collate_lines
from poetstudio.documents.collation.spelling import usual_spelling
from poetstudio.documents.edition import GAP, OF_LINES, by_line, in_witness
from poetstudio.documents.formats.tei_header import Header
from poetstudio.documents.formats.tei_markup import (
    ALTERNATIVES,
    NOT_TEXT,
    SPACES,
    base_and_others,
    halves_of,
)
from poetstudio.documents.poem import SOURCE, Annotation, Poem
from poetstudio.documents.witnesses.texts import whole_span


class _Block(NamedTuple):
    lines: range  # of the text
    reading: Element  # that a witness has in their place


class ForeignApparatus:
    """Of one poem."""

    def __init__(self, header: Header) -> None:
        self._header = header
        self._cited: dict[str, None] = {}
        self._is_positive = False  # whether the witnesses that agree with the text are named too
        self._blocks: defaultdict[str, list[_Block]] = defaultdict(list)

    def in_line(self, alternatives: Element, place: Annotation) -> Iterator[Annotation]:
        """`place` has the line and the span of the text's reading."""
        for reading, siglum in self._rejected(alternatives):
            said = place._replace(value=self._text(reading, siglum), author=SOURCE)
            if reading.tag == "corr":
                yield said._replace(kind="emendation")
            else:
                is_spelling = reading.get("type", "").startswith(("ortho", "spelling"))
                yield said._replace(kind="spelling" if is_spelling else "variant", witness=siglum)

    def of_lines(self, alternatives: Element, lines: range) -> None:
        for reading, siglum in self._rejected(alternatives):
            self._blocks[siglum].append(_Block(lines, reading))

    def annotations(self, poem: Poem, ids: Mapping[str, int]) -> Iterator[Annotation]:
        """Who has the poem, and what the readings of whole lines come to. `ids` are pointers."""
        for siglum, _, _ in self._header.witnesses.values():
            if siglum in self._cited or not self._is_positive:
                yield whole_span(poem, siglum)._replace(author=SOURCE)
        said = by_line(poem)
        for siglum, blocks in self._blocks.items():
            own = [in_witness(line.text, said[at], siglum) for at, line in enumerate(poem.lines)]
            texts, done = [], 0
            for lines, reading in sorted(
                blocks, key=lambda b: (b.lines.start, bool(b.lines), -len(b.lines))
            ):
                if lines.start >= done:  # or else it lies within a wider one
                    texts += [*own[done : lines.start], *self._lines(reading, siglum, own, ids)]
                    done = lines.stop
            texts = [text for text in (*texts, *own[done:]) if text.strip()]
            for found in collate_lines(poem.lines, texts, usual_spelling(poem.language)):
                at = found.line or 0
                if found.kind in OF_LINES or own[at] == poem.lines[at].text:
                    yield found._replace(witness=siglum, author=SOURCE)

    def _rejected(self, alternatives: Element) -> Iterator[tuple[Element, str]]:
        base, others = base_and_others(alternatives)
        agreeing = self._header.sigla(base.get("wit", ""))
        self._cited |= dict.fromkeys(agreeing)
        self._is_positive |= bool(agreeing)
        for reading in others:
            named = reading.get("wit") or reading.get("source") or reading.tag
            for siglum in self._header.sigla(named):
                self._cited[siglum] = None
                yield reading, siglum

    def _chosen(self, alternatives: Element, siglum: str) -> Element:
        base, others = base_and_others(alternatives)
        return next((e for e in others if siglum in self._header.sigla(e.get("wit", ""))), base)

    def _text(self, reading: Element, siglum: str) -> str:
        def pieces(parent: Element) -> Iterator[str]:
            yield SPACES.sub(" ", parent.text or "")
            for child in parent:
                if child.tag in ALTERNATIVES:
                    yield from pieces(self._chosen(child, siglum))
                elif child.tag not in (*NOT_TEXT, "note", "wit"):
                    yield {"gap": GAP, "lb": " " * (child.get("break") != "no")}.get(child.tag, "")
                    yield from pieces(child)
                yield child.tail or ""

        return " ".join(SPACES.sub(" ", "".join(pieces(reading))).strip(" ").splitlines())

    def _lines(
        self, reading: Element, siglum: str, own: Sequence[str], ids: Mapping[str, int]
    ) -> Iterator[str]:
        for child in reading:
            if (copied := ids.get(child.get("copyOf") or child.get("sameAs", ""))) is not None:
                yield own[copied]
            elif child.tag in ALTERNATIVES:
                yield from self._lines(self._chosen(child, siglum), siglum, own, ids)
            elif child.tag in ("l", "p", "ab"):
                yield from (self._text(half, siglum) for half in halves_of(child))
            elif child.tag not in (*NOT_TEXT, "note"):
                yield from self._lines(child, siglum, own, ids)


def with_its_space(reading: Annotation, text: str) -> Annotation:
    """Markup has the spaces around an `app`. A word that comes or goes takes one of them along."""
    start, end = reading.span
    if reading.kind != "variant" or bool(reading.value) == (start < end):
        return reading
    opens, closes = text[start - 1 : start] in ("", " "), text[end : end + 1] in ("", " ")
    if reading.value and opens and not closes:
        return reading._replace(value=f"{reading.value} ")
    if reading.value:
        return reading._replace(value=f" {reading.value}") if text and end == len(text) else reading
    if opens and closes and end < len(text):
        return reading._replace(end=end + 1)
    return reading._replace(start=max(start - 1, 0)) if opens and closes else reading
