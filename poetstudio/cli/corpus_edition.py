"""`poetstudio corpus`: witnesses, collation, and the choice among readings."""

from __future__ import annotations

from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from poetstudio.cli.corpus_options import (
    POEM_ID,
    author_option,
    db_option,
    engine_for,
    input_path,
    opened,
    with_database,
    with_filters,
)
from poetstudio.cli.output import format_option, print_rows, progress_bar, say, wants_events
from poetstudio.errors import InputError
from poetstudio.translation import tr

if TYPE_CHECKING:
    from sqlite_utils import Database

    from poetstudio.corpus.search import Query
    from poetstudio.documents.witnesses.side_by_side import Row

_BASE, _TEXT = "base", "text"  # in the place of sigla
_MOST_NAMED = 20  # poems that only the witness has
_SCANNED_UNASKED = 10  # poems
_FILE = click.Path(exists=True, allow_dash=True, path_type=Path)
_spelling_option = click.option(
    "--spelling", is_flag=True, help="Count differences of spelling as readings too."
)


@click.command()
@click.argument("given", nargs=-1, required=True, metavar="[POEM] FILE")
@click.option("--witness", required=True, metavar="SIGLUM", help="Such as A or الف.")
@click.option("--description", default="", help="Of a new witness: its library and number.")
@click.option("--date", default="", help="Of a new witness, in any words.")
@click.option("--spelling", is_flag=True, help="With --format, list other spellings too.")
@format_option
@author_option
@with_database("write")
@with_filters
def collate(
    db: Database,
    query: Query,
    given: tuple[str, ...],
    witness: str,
    description: str,
    date: str,
    spelling: bool,
    shape: str,
    author: str,
) -> None:
    """Compare the witness in FILE with POEM, and record where it differs.

    POEM is a poem's id, or a book as 'poet » book'. Without it, the filters choose the poems.
    `corpus undo` takes the whole collation back.
    """
    from poetstudio.corpus.scanning.corpus_scanner import CorpusScanner
    from poetstudio.corpus.witnesses import collating
    from poetstudio.documents.poem import Witness

    *subject, file = given
    if len(subject) > 1:
        raise click.UsageError("Give one FILE. A folder or a zip may hold several.")
    if subject and subject[0].isdecimal():
        query = replace(query, poems=(int(subject[0][:20]),))
    elif subject:
        query = replace(query, parts=(subject[0],))
    path = input_path(Path(str(_FILE.convert(file, None, None))))
    engine = engine_for(db)
    with progress_bar() as progress:
        report = collating.collate(
            db, query, path, Witness(witness, description, date), engine.scanner(), author, progress
        )
    for notice in report.notices:
        say(str(notice), aside=True)
    for line in report.added[:_MOST_NAMED]:
        say(tr("Only in the witness: {}.", line[:100]), aside=True)
    if shape != "text":
        columns = ("poem", "line", "kind", "base", "reading", "witness")
        rows = (
            row for row in collating.recorded(db, report) if spelling or row["kind"] != "spelling"
        )
        print_rows(rows, shape, columns)
    say(str(report), aside=shape != "text")
    if wants_events():
        return  # the window scans
    if len(report.poems) <= _SCANNED_UNASKED:
        for poem in report.poems:
            CorpusScanner(db, engine).analyse(poem)
    elif report.correction:
        say("`poetstudio corpus scan` lets searches find the new readings.", aside=True)


@click.command()
@click.argument("siglum", required=False)
@click.option("--description", help="Its library and number, or its editor and publisher.")
@click.option("--date", help="In any words, such as '827 AH'.")
@click.option("--id", "entry", type=POEM_ID, help="The entry, if two editions share the siglum.")
@click.option("--remove", is_flag=True, help="Remove one that no poem has readings of.")
@format_option
@db_option
def witnesses(
    siglum: str | None,
    description: str | None,
    date: str | None,
    entry: int | None,
    remove: bool,
    shape: str,
) -> None:
    """List the register of witnesses; or with SIGLUM, enter one or change its entry."""
    from poetstudio.corpus.witnesses import register

    if siglum is None and (description is not None or date is not None or entry or remove):
        raise click.UsageError("Give the SIGLUM of the witness.")
    with opened("read" if siglum is None else "write") as db:
        if siglum is not None and remove:
            register.remove(db, siglum)
        elif siglum is not None:
            register.describe(db, siglum, description, date, entry)
        rows = (each._asdict() for each in register.registered(db))
        print_rows(rows, shape, register.Registered._fields)


@click.command()
@click.argument("poem", type=POEM_ID)
@_spelling_option
@format_option
@with_database("read")
def readings(db: Database, poem: int, spelling: bool, shape: str) -> None:
    """List the places where POEM's witnesses differ, and judge each reading's meter and rhyme."""
    from poetstudio.corpus.witnesses.readings import side_by_side

    table = side_by_side(db, poem, engine_for(db), spelling)
    places = [_readings_at(row, number) for number, row in enumerate(table.places, 1)]
    if not places:
        say("No witness of this poem differs from it.", aside=True)
    elif shape != "text":
        print_rows(chain(*places), shape, list(places[0][0]))
    for rows in places if shape == "text" else ():
        first = rows[0]
        say(
            f"[{first['place']}] {first['kind']}"
            + f", verse {first['verse']}" * bool(first["verse"])
        )
        alike: dict[tuple[str, str], list[dict[str, Any]]] = {}
        for row in rows:
            key = row["reading"] if row["kind"] == "order" else table.variation.key(row["reading"])
            alike.setdefault((key, _verdicts(row)), []).append(row)
        for (_, verdicts), own in alike.items():
            sigla = ", ".join(row["witness"] for row in own)
            say(f"\t{sigla}\t{own[0]['reading'] or '–'}\t{verdicts}".rstrip())


def _readings_at(row: Row, number: int) -> list[dict[str, Any]]:
    verse, line, place, cells = row
    assert place
    return [
        {
            "place": number, "verse": verse or None, "line": None if line is None else line + 1,
            "kind": place.kind, "witness": _BASE if siglum is None else siglum or _TEXT,
            "reading": cell.reading.strip().replace("\n", " / "), "text": cell.text,
            "in_text": cell.in_text, "meter": meter, "rhyme": rhyme, "faults": "; ".join(faults),
            "if_taken": cell.if_taken or meter,
        }
        for siglum, cell in cells.items()
        if siglum in place.readings
        for meter, rhyme, faults in [cell.judgement or ("", "", ())]
    ]  # fmt: skip


def _verdicts(row: dict[str, Any]) -> str:
    alone = f"{row['if_taken']} if taken alone" * (row["if_taken"] != row["meter"])
    said = row["meter"], row["rhyme"] and f"rhyme {row['rhyme']}", alone
    return ", ".join(filter(None, said)) + f" ({row['faults']})" * bool(row["faults"])


@click.command()
@click.argument("poem", type=POEM_ID)
@click.argument("place", type=POEM_ID)
@click.argument("siglum")
@_spelling_option
@author_option
@with_database("write")
def take(db: Database, poem: int, place: int, siglum: str, spelling: bool, author: str) -> None:
    """Take a witness's reading into the text, at a PLACE that `corpus readings` numbers.

    The SIGLUM `base` gives the imported text back.
    """
    from poetstudio.corpus.scanning.corpus_scanner import CorpusScanner
    from poetstudio.corpus.store.poems import load_poem
    from poetstudio.corpus.witnesses.readings import take_reading
    from poetstudio.corpus.witnesses.register import known_siglum
    from poetstudio.documents.witnesses.places import Variation

    variation = Variation(load_poem(db, poem), spelling)
    if place > len(variation.places):
        raise InputError(tr("There is no place {}: the poem has {}.", place, len(variation.places)))
    siglum = known_siglum(db, siglum)
    chosen = None if siglum == _BASE and siglum not in variation.sigla else siglum
    step = take_reading(db, poem, variation.places[place - 1], chosen, author)
    CorpusScanner(db).analyse(poem)
    say(f"[{step.id}] {step}")


COMMANDS = [witnesses, collate, readings, take]
