"""`poetstudio corpus`: working with a colleague."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, get_args

import click

from poetstudio.cli.corpus_options import (
    POEM_ID,
    author_option,
    limit_option,
    with_database,
    with_filters,
)
from poetstudio.cli.output import format_option, print_rows, say
from poetstudio.documents.poem import AnnotationKind
from poetstudio.translation import tr

if TYPE_CHECKING:
    from sqlite_utils import Database

    from poetstudio.corpus.search import Query


@click.command("annotations")
@click.option("--author", help="Only this person's; '' for those with no name.")
@click.option("--kind", type=click.Choice(get_args(AnnotationKind)), metavar="KIND")
@format_option
@limit_option
@with_database("read")
@with_filters
def annotations_(
    db: Database, query: Query, author: str | None, kind: str | None, shape: str, limit: int | None
) -> None:
    """List the annotations of the poems that the filters choose."""
    from poetstudio.corpus.annotations.annotating import described
    from poetstudio.corpus.annotations.people import annotations_in

    query = query if author is None else replace(query, annotator=author)
    rows = (
        said._asdict()
        | {"poem": poem.id, "text": described(poem, said)}
        | {
            name: at + 1
            for name in ("line", "last_line")
            if (at := getattr(said, name)) is not None
        }
        for poem, said in annotations_in(db, query)
        if kind in (None, said.kind)
    )
    if not print_rows(rows, shape, ("id", "poem", "author", "made", "text"), limit):
        say("Nothing was found.", aside=True)


@click.command()
@format_option
@with_database("read")
@with_filters
def agreement(db: Database, query: Query, shape: str) -> None:
    """Report how far each two people agree on the meters and vowels that both have annotated."""
    from poetstudio.corpus.annotations import people

    if not (found := people.agreement(db, query)):
        say(tr("No two people have annotated the same meter or word."), aside=True)
    if shape == "text":
        for each in found:
            say(str(each))
    else:
        rows = (each._asdict() | {"share": round(each.share, 4)} for each in found)
        print_rows(rows, shape, (*people.Agreement._fields, "share"))


@click.command()
@click.argument("annotation", type=POEM_ID, required=False)
@click.option("--theirs/--mine", default=None, help="The choice for ANNOTATION.")
@author_option
@with_database("write")
@with_filters
def settle(
    db: Database, query: Query, annotation: int | None, theirs: bool | None, author: str
) -> None:
    """Go through the imported annotations that differ from yours, and choose for each.

    With the number of one that waits, settle just that one. `corpus undo` takes a choice back.
    """
    from poetstudio.corpus.annotations import settling
    from poetstudio.corpus.annotations.review import review_queue
    from poetstudio.corpus.store.poems import differences

    if (annotation is None) != (theirs is None):
        raise click.UsageError("Give ANNOTATION together with --theirs or --mine, or neither.")
    if annotation:
        say(str(settling.settle(db, annotation, bool(theirs), author)))
        return
    for hit in list(review_queue(db, "differences", query)):
        if all(each.waiting.id != hit.annotation for each in differences(db, hit.poem)):
            continue  # an earlier choice has settled it too
        say(f"{hit.poem}:{hit.line + 1}\t{hit.couplet}\n\t{hit.note}")
        key = click.prompt("Theirs, mine, skip or quit", type=click.Choice(list("tmsq")))
        if key == "q":
            break
        if key != "s":
            settling.settle(db, hit.annotation or 0, key == "t", author)
    left = sum(1 for _ in review_queue(db, "differences", query))
    say(f"Differences left: {left:,}.")


COMMANDS = [annotations_, agreement, settle]
