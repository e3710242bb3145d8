"""A scanned poem as text, JSON lines or CSV."""

import csv
import io
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import orjson

from poetstudio.cli.output import for_terminal
from poetstudio.documents.outline.roles import Role
from poetstudio.documents.outline.stanzas import stanza_numbers
from poetstudio.documents.poem import Line
from poetstudio.prosody.meters import Meter
from poetstudio.prosody.scansion import Note, PoemScansion, Scansion, Span, as_numbers
from poetstudio.script.cells import as_text_cell

CSV_HEADER = (
    "poem,text,lang,diacritized,phonemes,pattern,cv,meter,meter_name,feet,confidence,"
    "alternatives,verdict,licences,faults,rhyme_faults,qafia,radif,form,role\n"
)
_LONGEST_SHOWN = 600


class ScanReport(NamedTuple):
    form: str
    numbers: bool = False
    visual: bool = False

    def of(self, number: int, poem: PoemScansion, lines: Sequence[Line]) -> str:
        """`lines` are the poem's as they were read, with those that are not verse."""
        rows = list(_rows(poem, lines))
        if self.form == "jsonl":
            place = {
                "poem": number, "form": poem.form, "matla": poem.matla, "register": poem.register,
                "script": poem.script, "nearest": [meter.as_row() for meter in poem.nearest],
            }  # fmt: skip
            pieces = []
            for line, role, stanza in rows:
                row = line.as_row()
                row.update(place, role=role, stanza=stanza)
                pieces.append(orjson.dumps(row, option=orjson.OPT_APPEND_NEWLINE))
            return b"".join(pieces).decode()
        if self.form == "csv":
            buffer = io.StringIO()
            csv.writer(buffer, lineterminator="\n").writerows(
                map(as_text_cell, [*_cells(number, line, poem), role]) for line, role, _ in rows
            )
            return buffer.getvalue()
        shown = list(self._heading(poem))
        for line, role, _ in rows:
            shown += self._line(line, poem) if role == "verse" else self._aside(line, role)
        return "".join(row + "\n" for row in shown) + "\n"

    def _aside(self, line: Scansion, role: Role) -> Iterator[str]:
        yield self._show(line.text)
        yield f"    [{role}]"

    def _show(self, text: str) -> str:
        return for_terminal(text, self.visual)

    def _weights(self, pattern: str) -> str:
        return as_numbers(pattern) if self.numbers else pattern

    def _meter(self, meter: Meter, confidence: float) -> str:
        name = self._show(meter.title)
        return f"meter {meter.id}, {min(confidence, 0.99):.0%} sure: {name}"

    def _heading(self, poem: PoemScansion) -> Iterator[str]:
        if poem.meter:
            yield "# " + self._meter(poem.meter, poem.confidence)
        for meter in poem.nearest:
            yield f"# near meter {meter.id}: {self._show(meter.title)}"
        if poem.register != "literary":
            yield f"# register: {poem.register}"
        if poem.form:
            yield f"# form: {poem.form}" + (", with a matla" if poem.matla else "")
        for name, letters in (("qafia", poem.qafia), ("radif", poem.radif)):
            if letters:
                yield f"# {name}: {self._show(letters)}"

    def _line(self, line: Scansion, poem: PoemScansion) -> Iterator[str]:
        shown = line.diacritized
        yield self._show(shown if len(shown) <= _LONGEST_SHOWN else shown[:60] + "…")
        if line.phonemes:
            yield f"    {line.phonemes}"
        pattern = " ".join(foot.pattern for foot in line.feet) or line.pattern
        wanted = f", wants {self._weights(' '.join(line.remaining))}" if line.remaining else ""
        far = f", {line.distance} to change" if line.distance else ""
        yield f"    {self._weights(pattern)}  [{line.verdict}{wanted}{far}]"
        if line.meter and line.meter is not poem.meter:
            yield "    " + self._meter(line.meter, line.confidence)
        for sign, notes in (
            ("!", line.faults + line.rhyme_faults),
            ("~", line.rare + line.remarks),
        ):
            for note in notes:
                where = line.text[note.start : note.end] if line.syllables else ""
                yield f"    {sign} {note.message}" + (f": {self._show(where)}" if where else "")


def _rows(poem: PoemScansion, lines: Sequence[Line]) -> Iterator[tuple[Scansion, Role, int | None]]:
    """Each line with its role, and the number of its couplet or stanza."""
    verse = zip(poem.lines, stanza_numbers(poem), strict=True)
    for line in lines:
        if line.role == "verse":
            scansion, stanza = next(verse)
            yield scansion, line.role, stanza
        else:
            yield Scansion(line.text, poem.lang, "unmetered", line.text), line.role, None


def _cells(number: int, line: Scansion, poem: PoemScansion) -> list[str]:
    def notes(found: tuple[Note, ...]) -> str:
        return "; ".join(f"{line.text[n.start : n.end]}: {n.message}" for n in found)

    def letters(span: Span | None) -> str:
        return line.text[span.start : span.end] if span else ""

    meter = line.meter
    return [
        str(number), line.text, line.lang, line.diacritized, line.phonemes, line.pattern, line.cv,
        *((meter.id, meter.name, meter.feet) if meter else ("", "", "")),
        f"{line.confidence:.4f}", " ".join(other.id for other in line.alternatives), line.verdict,
        notes(line.licences), notes(line.faults), notes(line.rhyme_faults),
        letters(line.qafia), letters(line.radif), poem.form or "",
    ]  # fmt: skip
