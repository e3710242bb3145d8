"""`poetstudio corpus`: putting names, dates and the bounds of poems right."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

from poetstudio.cli.corpus_options import POEM_ID, Command, author_option, with_database
from poetstudio.cli.output import format_option, print_rows, say
from poetstudio.documents.poem import BOOK_SEPARATOR
from poetstudio.translation import tr

if TYPE_CHECKING:
    from sqlite_utils import Database

    from poetstudio.corpus.corrections.journal import Correction

_YEAR = click.IntRange(0, 10**6)


def _with_subject(command: Command) -> Command:
    for option in (
        click.option("--poem", "poems", type=POEM_ID, multiple=True, help="A poem's id."),
        click.option("--book", help="One of the poet's books, with its parts."),
        click.option("--poet", help="A poet; '' for the poems that have none."),
    ):
        command = option(command)
    return command


def _part(poet: str | None, book: str | None, poems: Sequence[int]) -> str:
    if (poet is None) != bool(poems) or (book and poems):
        raise click.UsageError("Give --poet, or --poet and --book, or --poem.")
    return BOOK_SEPARATOR.join([poet or "", book] if book else [poet or ""])


def _tell(correction: Correction) -> None:
    say(f"[{correction.id}] {correction}")


@click.command()
@click.argument("name")
@_with_subject
@author_option
@with_database("write")
def rename(
    db: Database, name: str, poet: str | None, book: str | None, poems: tuple[int, ...], author: str
) -> None:
    """Give a poet, a book or a poem another NAME. Two poets or books of one name are merged."""
    from poetstudio.corpus.corrections.naming import rename_part, rename_poem

    part = _part(poet, book, poems)
    if len(poems) > 1:
        raise click.UsageError("Rename one poem at a time.")
    if poems:
        _tell(rename_poem(db, poems[0], name, author))
    else:
        _tell(
            rename_part(
                db, part, BOOK_SEPARATOR.join([*part.split(BOOK_SEPARATOR)[:-1], name]), author
            )
        )


@click.command()
@click.argument("place")
@_with_subject
@author_option
@with_database("write")
def move(
    db: Database,
    place: str,
    poet: str | None,
    book: str | None,
    poems: tuple[int, ...],
    author: str,
) -> None:
    """Move poems, or a book, to PLACE: a poet, or a book as 'poet » book'."""
    from poetstudio.corpus.corrections.naming import move_part, move_poems

    part = _part(poet, book, poems)
    _tell(move_poems(db, poems, place, author) if poems else move_part(db, part, place, author))


@click.command()
@_with_subject
@author_option
@with_database("write")
def delete(
    db: Database, poet: str | None, book: str | None, poems: tuple[int, ...], author: str
) -> None:
    """Delete a poet, a book or poems. `corpus undo` brings them back."""
    from poetstudio.corpus.corrections.naming import delete_part, delete_poems

    part = _part(poet, book, poems)
    _tell(delete_poems(db, poems, author) if poems else delete_part(db, part, author))


@click.command()
@click.argument("poem", type=POEM_ID)
@click.argument("line", type=POEM_ID)
@author_option
@with_database("write")
def split(db: Database, poem: int, line: int, author: str) -> None:
    """Begin a new poem at this LINE of POEM. Both parts get new ids."""
    from poetstudio.corpus.corrections.recutting import split_poem

    _tell_of_new(db, *split_poem(db, poem, line - 1, author))


@click.command()
@click.argument("poem", type=POEM_ID)
@click.argument("other", type=POEM_ID)
@author_option
@with_database("write")
def join(db: Database, poem: int, other: int, author: str) -> None:
    """Put OTHER at the end of POEM. The whole gets a new id."""
    from poetstudio.corpus.corrections.recutting import join_poems

    _tell_of_new(db, *join_poems(db, poem, other, author))


def _tell_of_new(db: Database, correction: Correction, poems: Sequence[int]) -> None:
    from poetstudio.corpus.scanning.corpus_scanner import CorpusScanner

    _tell(correction)
    for poem in poems:
        say(f"{poem}\t{CorpusScanner(db).analyse(poem).poem.name}")


@click.command()
@format_option
@with_database("read")
def poets(db: Database, shape: str) -> None:
    """List the poets, with their dates in years of the lunar Hijra."""
    from poetstudio.corpus.store.poets import poets_of

    rows = (
        {"poet": poet.name, "born": poet.born, "died": poet.died, "century": poet.century or None}
        for poet in poets_of(db)
    )
    print_rows(rows, shape, ("poet", "born", "died", "century"))


@click.command()
@click.argument("poet")
@click.argument("born", type=_YEAR)
@click.argument("died", type=_YEAR)
@author_option
@with_database("write")
def dates(db: Database, poet: str, born: int, died: int, author: str) -> None:
    """Say when POET was BORN and DIED, in years of the lunar Hijra. 0 is for one not known."""
    from poetstudio.corpus.corrections.naming import set_dates

    _tell(set_dates(db, poet, born or None, died or None, author))


@click.command()
@click.option("--undo", type=POEM_ID, metavar="ID", help="Undo this one.")
@click.option("--redo", type=POEM_ID, metavar="ID", help="Bring this one back.")
@format_option
@with_database("write")
def corrections(db: Database, undo: int | None, redo: int | None, shape: str) -> None:
    """List what has been renamed, moved, deleted, split, joined and dated."""
    from poetstudio.corpus.corrections import journal

    if undo and redo:
        raise click.UsageError("Give --undo or --redo, and not both.")
    if number := undo or redo:
        switched = journal.switch(db, number, undo=bool(undo))
        say(f"{tr('Undone.') if undo else tr('Redone.')} {switched}")
        return
    rows = (each._asdict() | {"text": str(each)} for each in journal.corrections(db))
    print_rows(rows, shape, ("id", "text", "author", "made", "withdrawn"))


COMMANDS = [rename, move, delete, split, join, poets, dates, corrections]
