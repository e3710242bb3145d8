"""The poems that each language's model is trained on, and those kept back for tuning."""

from pathlib import Path
from typing import NamedTuple

from poetstudio.script.letters import Lang, has_word
from poetstudio.trainers import selection
from poetstudio.trainers.datasets import held_out_poets, rows_of
from poetstudio.trainers.scanner.urdu_data import all_poems, dev_poems, distinct
from poetstudio.trainers.verse.urdu_split import Poem, split

_LONGEST_LINE = 90  # characters; a longer one is prose
# A poet's later poems are left out past this, or four epics would be a third of the text.
_LINES_A_POET = 40_000
_TUNING_POEMS = 100


class Texts(NamedTuple):
    train: list[Poem]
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
    return Texts(_verse([row["lines"] for row in train]), _verse(tuning))


def persian(data: Path) -> Texts:
    rows = rows_of(data / "train.jsonl.xz")
    held_out = held_out_poets(rows)
    room = dict.fromkeys((row["poet"] for row in rows), _LINES_A_POET)
    train = []
    # The editor's users mostly write lyrics, so a poet's masnavis are the first to go.
    for row in sorted(rows, key=lambda row: row["form"] == "Masnavi" or len(row["lines"]) > 60):
        if row["poet"] not in held_out and room[row["poet"]] > 0:
            room[row["poet"]] -= len(row["lines"])
            train.append(row["lines"])
    tuning = [row["lines"][:12] for row in rows if row["poet"] in held_out]
    return Texts(_verse(train), _verse(tuning[:: len(tuning) // _TUNING_POEMS + 1]))


def urdu(data: Path) -> Texts:
    """All the verse there is, less the comparison's validation and test poems in any spelling."""
    train, validation, test = ([{"lines": poem} for poem in part] for part in split(data))
    rows = distinct(train + all_poems(data), validation + test + dev_poems(data))
    return Texts(_verse([row["lines"] for row in rows]), [row["lines"] for row in validation])
