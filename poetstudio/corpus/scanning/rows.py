"""A poem's analysis as the rows that the corpus keeps of it."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from sqlite_utils import Database

from poetstudio.corpus.scanning.analysis import Analysis
from poetstudio.corpus.words.vowels import vowels_of
from poetstudio.documents.edition import edited_lines
from poetstudio.documents.poem import LINE_IDS, line_range
from poetstudio.prosody.scansion import Scansion
from poetstudio.script.search import rhyme_key, squeezed

FOR_ITS_MARKS = 2  # as `to_review`: the line would scan but for a typed vowel mark

Row = tuple[object, ...]

_rhyme_key = lru_cache(maxsize=2000)(rhyme_key)


class Rows(NamedTuple):
    """Plain values, which pass quickly between processes."""

    poem_id: int
    revision: int
    scan: Row
    lines: list[Row]
    tallies: list[Row]
    readings: list[Row]


def rows_of(analysis: Analysis, revision: int) -> Rows:
    poem = analysis.poem
    lines: list[Row] = []
    facets = []
    for at, line in analysis.lines.items():
        meter, pattern = line.meter.id if line.meter else "", line.pattern
        licences = sorted({note.kind for note in line.licences})
        qafia = _rhyme_key(line.text[slice(*line.qafia)], line.lang) if line.qafia else ""
        scan = (meter, line.verdict, pattern, " ".join(licences), qafia)
        review = FOR_ITS_MARKS if at in analysis.faulty_marks else at in analysis.to_review
        lines.append((poem.id * LINE_IDS + at, *scan, review, vowels_of(line.diacritized)))
        facets += [("licence", kind) for kind in licences]
        facets += ("verdict", line.verdict), ("pattern", pattern)
        facets.append(("meter", meter and f"{poem.lang}:{meter}"))
    tallies: list[Row] = [(*facet, poem.id, n) for facet, n in Counter(facets).items() if facet[1]]
    return Rows(poem.id, revision, tuple(poem.scan or ()), lines, tallies, [*_readings(analysis)])


def _readings(analysis: Analysis) -> Iterator[Row]:
    """Of edited lines and of witnesses, so that a search finds those too."""
    poem = analysis.poem
    texts = edited_lines(poem)
    for at, readings in analysis.witness_texts.items():
        prose = Scansion(texts[at], poem.language, "unmetered", texts[at])
        for line in (analysis.lines.get(at, prose), *(reading.scansion for reading in readings)):
            if line.text != poem.lines[at].text:
                key = squeezed(line.text)
                yield poem.id * LINE_IDS + at, line.text, key, line.verdict, line.pattern


def forget_scansions(db: Database, poem_id: int) -> None:
    db.execute("DELETE FROM line_scansions WHERE id BETWEEN ? AND ?", line_range(poem_id))
    db.execute("DELETE FROM readings WHERE line_id BETWEEN ? AND ?", line_range(poem_id))
    db.execute("DELETE FROM tallies WHERE poem_id = ?", [poem_id])
    db.execute("DELETE FROM poem_scansions WHERE poem_id = ?", [poem_id])


def write(db: Database, rows: Rows) -> None:
    forget_scansions(db, rows.poem_id)
    db.execute(
        "INSERT INTO poem_scansions VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        [rows.poem_id, rows.revision, *rows.scan],
    )
    db.conn.executemany("INSERT INTO line_scansions VALUES (?, ?, ?, ?, ?, ?, ?, ?)", rows.lines)
    db.conn.executemany("INSERT INTO tallies VALUES (?, ?, ?, ?)", rows.tallies)
    db.conn.executemany("INSERT OR IGNORE INTO readings VALUES (?, ?, ?, ?, ?)", rows.readings)
