"""A scanned poem as text, JSON lines or CSV."""

import csv
import io
import json
from collections.abc import Iterator
from typing import NamedTuple

from poetstudio.cli.output import for_terminal
from poetstudio.prosody.meters import Meter
from poetstudio.prosody.scansion import Note, PoemScansion, Scansion, Span, as_numbers
from poetstudio.script.cells import as_text_cell

CSV_HEADER = (
    "poem,text,lang,diacritized,phonemes,pattern,cv,meter,meter_name,feet,confidence,"
    "alternatives,verdict,licences,faults,rhyme_faults,qafia,radif,form\n"
)
_LONGEST_SHOWN = 600
_json = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode


class ScanReport(NamedTuple):
    form: str
    numbers: bool = False
    visual: bool = False

    def of(self, number: int, poem: PoemScansion) -> str:
        if self.form == "jsonl":
            place = {"poem": number, "form": poem.form, "matla": poem.matla}
            return "".join(_json(line.as_row() | place) + "\n" for line in poem.lines)
        if self.form == "csv":
            buffer = io.StringIO()
            csv.writer(buffer, lineterminator="\n").writerows(
                map(as_text_cell, _cells(number, line, poem)) for line in poem.lines
            )
            return buffer.getvalue()
        rows = (
            *self._heading(poem),
            *(row for line in poem.lines for row in self._line(line, poem)),
        )
        return "".join(row + "\n" for row in rows) + "\n"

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
        yield f"    {self._weights(pattern)}  [{line.verdict}{wanted}]"
        if line.meter and line.meter is not poem.meter:
            yield "    " + self._meter(line.meter, line.confidence)
        for sign, notes in (
            ("!", line.faults + line.rhyme_faults),
            ("~", line.rare + line.remarks),
        ):
            for note in notes:
                where = line.text[note.start : note.end] if line.syllables else ""
                yield f"    {sign} {note.message}" + (f": {self._show(where)}" if where else "")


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
