"""The poems that each language's model is trained on, and those kept back for tuning."""

import re
import textwrap
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from poetstudio.script.letters import WORD, Lang, has_word
from poetstudio.script.search import squeezed
from poetstudio.trainers import selection
from poetstudio.trainers.datasets import held_out_poets, optional_rows, rows_of
from poetstudio.trainers.scanner.urdu_data import all_poems, dev_poems, distinct, marsiya_stanzas
from poetstudio.trainers.verse.urdu_split import Poem, split

_LONGEST_LINE = 90  # characters; a longer one is prose
# A poet's poems past this are not counted as lyrics, or four epics would be a third of them.
_LINES_A_POET = 40_000
_TUNING_POEMS = 100
_QUOTED = 16  # letters
_STOP = re.compile("[.۔،؛؟!:]")


class Texts(NamedTuple):
    lyrics: list[Poem]
    other_verse: list[Poem]
    prose: list[Poem]
    held_out: list[Poem]


def _verse(poems: list[Poem]) -> list[Poem]:
    return [
        poem
        for poem in poems
        if poem and all(len(line) <= _LONGEST_LINE and has_word(line) for line in poem)
    ]


def read(data: Path, lang: Lang) -> Texts:
    if data.is_dir():
        return persian(data) if lang == "fa" else urdu(data)
    train, held_out = selection.read(data)
    tuning = [row["lines"][:12] for row in held_out[:_TUNING_POEMS]]
    return Texts(_verse([row["lines"] for row in train]), [], [], _verse(tuning))


def persian(data: Path) -> Texts:
    rows = rows_of(data / "train.jsonl.xz")
    held_out = held_out_poets(rows)
    tuning = [row["lines"][:12] for row in rows if row["poet"] in held_out]
    rows += optional_rows(data / "unlabelled.jsonl.xz")
    room = dict.fromkeys((row["poet"] for row in rows), _LINES_A_POET)
    lyrics: list[Poem] = []
    others: list[Poem] = []
    # The editor's users mostly write lyrics, so a poet's masnavis are the first to give way.
    for row in sorted(rows, key=lambda row: row["form"] == "Masnavi" or len(row["lines"]) > 60):
        if row["poet"] not in held_out:
            (lyrics if room[row["poet"]] > 0 else others).append(row["lines"])
            room[row["poet"]] -= len(row["lines"])
    prose = [_clauses(row["text"]) for row in optional_rows(data / "prose-vowelled.jsonl.xz")]
    tuning = tuning[:: len(tuning) // _TUNING_POEMS + 1]
    return Texts(*map(_verse, (lyrics, others, prose, tuning)))


def urdu(data: Path) -> Texts:
    """All the text there is, less the comparison's validation and test poems in any spelling."""
    train, validation, test = ([{"lines": poem} for poem in part] for part in split(data))
    barred = validation + test + dev_poems(data)
    lyrics = [row["lines"] for row in distinct(train + all_poems(data), barred)]
    elegies = [row["lines"] for row in distinct(marsiya_stanzas(data), barred)]
    quoted = {run for row in barred for line in row["lines"] for run in _runs(line)}
    paragraphs = (row["text"] for row in optional_rows(data / "prose.jsonl.xz"))
    prose = [_clauses(text) for text in paragraphs if quoted.isdisjoint(_runs(text))]
    return Texts(_verse(lyrics), _verse(elegies), _verse(prose), [r["lines"] for r in validation])


def _clauses(text: str) -> Poem:
    """Prose in pieces of about a hemistich's length."""
    parts = (part for clause in _STOP.split(text) for part in textwrap.wrap(clause, _LONGEST_LINE))
    return list(filter(has_word, parts))


def _runs(text: str) -> Iterator[str]:
    """Enough letters to know a quotation by, from the start of each word."""
    words = [_skeleton(word) for word in WORD.findall(text)]
    runs = ("".join(words[at : at + _QUOTED])[:_QUOTED] for at in range(len(words)))
    return (run for run in runs if len(run) == _QUOTED)


_skeleton = lru_cache(maxsize=200_000)(squeezed)
