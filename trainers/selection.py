"""A scholar's poems as training data, from the corpus or from a file. People's word comes first."""

import json
import lzma
import zlib
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from poetstudio.corpus.database import open_database
from poetstudio.corpus.search import Query, find_poems
from poetstudio.corpus.store.file import explained
from poetstudio.corpus.store.poems import load_poem
from poetstudio.documents.edition import GAP, by_line, edited_lines, latest
from poetstudio.documents.poem import Poem
from poetstudio.documents.read import read_poems
from poetstudio.engine import Engine
from poetstudio.errors import InputError
from poetstudio.prosody.line_scanner import MAX_LINE
from poetstudio.prosody.meter_names import meter_of
from poetstudio.script.letters import Lang, has_word
from poetstudio.storage import atomic_write
from poetstudio.trainers.datasets import Row, rows_of
from poetstudio.translation import tr

_LONGEST_POEM = 100  # lines; a longer one is cut up, so that some of it can be held out
_MOST_HELD_OUT = 300
_CORRECTIONS = ("vowels", "word", "emendation", "meter")


class Selection(NamedTuple):
    """Rows are `{poet, lines, meter_id, line_meters, corrected}`."""

    train: list[Row]
    held_out: list[Row]


def keep(source: Path, query: Query | None, lang: Lang, path: Path) -> None:
    """Writes the poems of a file, or with `query` those of a corpus, as they stand now."""
    rows = (row for poem in _poems(source, query) for row in _rows(poem, lang))
    if (first := next(rows, None)) is None:
        name = {"fa": tr("Persian"), "ur": tr("Urdu")}[lang]
        raise InputError(
            tr("The selection has no {} verse. Import poems, or use fewer filters.", name)
            if query
            else tr("{} has no {} verse.", source.name, name)
        )
    with (
        atomic_write(path) as partial,
        lzma.open(partial, "wt", encoding="utf-8", preset=0) as file,
    ):
        file.writelines(json.dumps(row, ensure_ascii=False) + "\n" for row in chain([first], rows))


def _poems(source: Path, query: Query | None) -> Iterator[Poem]:
    if query is None:
        yield from read_poems(source, verse_only=False, scanner=Engine().scanner())
        return
    if not source.exists():  # nothing has been imported yet
        return
    with open_database(source, "read") as db, explained(source):
        for poem_id in list(find_poems(db, query)):
            yield load_poem(db, poem_id)


def _rows(poem: Poem, lang: Lang) -> Iterator[Row]:
    texts, said = edited_lines(poem), by_line(poem)
    if poem.lang != lang:
        return
    own = latest(said[None], "meter")
    doubted = poem.scan and poem.scan.doubt and latest(said[None], "checked") is None
    for numbers in poem.scannable_parts():
        label = own or ("" if doubted else poem.lines[numbers[0]].meter_label or poem.meter_label)
        # A couplet goes whole, or the later ones would be out of step.
        rows = (row for row in poem.rows(numbers) if all(_is_sound(texts[at]) for at in row))
        kept = list(chain.from_iterable(rows))
        for start in range(0, len(kept), _LONGEST_POEM):
            part = kept[start : start + _LONGEST_POEM]
            yield {
                "poet": poem.poet,
                "lines": [texts[at] for at in part],
                "meter_id": _id(label, lang),
                "line_meters": [_id(latest(said[at], "meter"), lang) for at in part],
                "corrected": [
                    place
                    for place, at in enumerate(part)
                    if own or any(annotation.kind in _CORRECTIONS for annotation in said[at])
                ],
            }


def _is_sound(text: str) -> bool:
    return GAP not in text and len(text) <= MAX_LINE and has_word(text)


def _id(label: str | None, lang: Lang) -> str | None:
    return meter.id if label and (meter := meter_of(label, lang)) else None


def read(path: Path) -> Selection:
    """A tenth of the poems is held out, but none that a person has corrected."""
    rows = rows_of(path)
    if not all("corrected" in row for row in rows):
        raise InputError(tr("{} is neither a data folder nor the poems.jsonl.xz of a run.", path))
    openings = {row["lines"][0] for row in rows}  # two copies of a poem go to the same side
    plain = openings - {row["lines"][0] for row in rows if row["corrected"]}
    count = min(max(len(openings) // 10, 1), _MOST_HELD_OUT, len(openings) - 1)
    held = set(sorted(plain, key=lambda line: zlib.crc32(line.encode()))[:count])
    return Selection(
        [row for row in rows if row["lines"][0] not in held],
        [row for row in rows if row["lines"][0] in held],
    )
