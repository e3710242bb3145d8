"""`poetstudio corpus`: reading, annotating and reviewing poems. Lines are counted from 1."""

from __future__ import annotations

import json
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, get_args

import click

from poetstudio.cli.corpus_options import (
    POEM_ID,
    author_option,
    limit_option,
    with_database,
    with_filters,
)
from poetstudio.cli.output import format_option, print_rows, say
from poetstudio.documents.poem import Annotation, AnnotationKind

if TYPE_CHECKING:
    from sqlite_utils import Database

    from poetstudio.corpus.annotations.review import Queue
    from poetstudio.corpus.corrections.journal import Correction
    from poetstudio.corpus.search import Hit, Query

_HIT_FIELDS = (
    "poem", "line", "text", "spans", "before", "after", "poet", "book", "title", "lang", "meter",
    "verdict", "pattern", "note", "annotation", "couplet",
)  # fmt: skip


def print_hits(hits: Iterable[Hit], shape: str, limit: int | None) -> int:
    def row(hit: Hit) -> dict[str, Any]:
        spans = [{"start": start, "end": end} for start, end in hit.spans]
        fields = {name: getattr(hit, name) for name in _HIT_FIELDS}
        return fields | {"line": hit.line + 1, "spans": spans}

    columns = ["poem", "line", "poet", "title", "couplet", "note"]
    if shape == "csv":
        columns = ["poem", "line", "poet", "book", "title", "text", "before", "after"]
        columns += ["meter", "verdict", "pattern", "note"]
    return print_rows(map(row, hits), shape, columns, limit)


def warn_of_unscanned(db: Database, query: Query | None = None) -> None:
    from poetstudio.corpus.store.poems import unscanned_poems

    if (query is None or query.needs_scans) and (count := unscanned_poems(db)):
        say(f"Poems not scanned yet: {count:,}. `poetstudio corpus scan` scans them.", aside=True)


@click.command()
@click.argument("poem", type=POEM_ID)
@click.option("--format", "shape", type=click.Choice(["text", "jsonl"]), default="text")
@click.option("--author", help="List only this person's annotations.")
@with_database("read")
def show(db: Database, poem: int, shape: str, author: str | None) -> None:
    """Show a poem with its scansion, its readings and the history of its annotations."""
    from poetstudio.corpus.annotations.annotating import described, history, signature
    from poetstudio.corpus.citing import summary
    from poetstudio.corpus.meter_titles import meter_title
    from poetstudio.corpus.scanning.corpus_scanner import CorpusScanner
    from poetstudio.documents.formats.jsonl import row_of
    from poetstudio.documents.labels import meter_words

    analysis = CorpusScanner(db).analyse(poem)
    found = analysis.poem
    if shape == "jsonl":
        readings = [
            {"line": at, "witness": reading.witness} | reading.scansion.as_row()
            for at, own in analysis.witness_texts.items()
            for reading in own
        ]
        click.echo(json.dumps(row_of(found) | {"readings": readings}, ensure_ascii=False))
        return
    say("# " + " | ".join(filter(None, (found.poet, found.book, found.title))))
    for label in analysis.labels():
        feet = meter_words(label.meter, found.language)
        say(
            f"# {signature(label.who)} {label.when[:10]}".rstrip()
            + f": meter {label.meter}, {feet} ({meter_title(label.meter, found.language)})"
        )
    about_it = summary(found)
    for name in ("form", "rhyme", "radif"):
        if value := getattr(about_it, name):
            say(f"# {name}: {value}")
    for at, line in enumerate(found.lines):
        if (scansion := analysis.lines.get(at)) is None:
            unscanned = f"\t\tnot scanned ({line.other_lang})" if line.other_lang else ""
            say(f"{at + 1}\t{line.text}{unscanned}")
        else:
            say(f"{at + 1}\t{scansion.text}\t{scansion.pattern}\t{scansion.verdict}")
            for fault in scansion.faults:
                say(f"\t! {fault.message}: {scansion.text[fault.start : fault.end]}")
            if span := analysis.faulty_marks.get(at):
                say(f"\t! it scans without the typed vowel marks: {scansion.text[slice(*span)]}")
        for witness, other in analysis.witness_texts.get(at, ()):
            say(f"\t{witness or 'imported'}: {other.text}\t{other.pattern}\t{other.verdict}")
    for annotation, withdrawn, by, rivals in history(db, poem, author):
        about = [f"{signature(annotation.author)} {annotation.made[:10]}".strip()]
        if withdrawn:
            about.append(f"undone by {by} {withdrawn[:10]}" if by else f"undone {withdrawn[:10]}")
        about += [f"differs from [{rival.id}], which holds" for rival in rivals]
        say(f"[{annotation.id}] {described(found, annotation)} ({', '.join(about)})")


@click.command(context_settings={"ignore_unknown_options": True})  # a weight may be -u
@click.argument("poem", type=POEM_ID)
@click.argument("kind", type=click.Choice(get_args(AnnotationKind)), metavar="KIND")
@click.argument("value", default="")
@click.option("--line", type=POEM_ID, help="The line. Without it, the whole poem.")
@click.option("--on", metavar="WORDS", help="The words or letters of the line that are meant.")
@click.option("--span", metavar="START:END", help="The same, as offsets in the imported text.")
@click.option("--last-line", type=POEM_ID, help="Where a tag or note ends, at END.")
@click.option("--witness", multiple=True, help="The siglum of a witness. Give it again for more.")
@click.option("--folio", default="")
@author_option
@with_database("write")
def annotate(
    db: Database,
    poem: int,
    kind: AnnotationKind,
    value: str,
    line: int | None,
    on: str | None,
    span: str | None,
    last_line: int | None,
    witness: tuple[str, ...],
    folio: str,
    author: str,
) -> None:
    """Say something of a poem, a line or a span. The imported text always stays. KIND is:

    \b
    meter       VALUE is the poem's or line's meter
    weight      VALUE is the syllable's weight: u, - or -u
    vowels      VALUE is the word with its vowels
    word        the same, and remembered wherever the word is scanned
    emendation  VALUE takes the span's place
    variant     VALUE is the span as --witness has it
    gap         the span is lost; VALUE may say why
    omission    the line is lacking: in --witness, or else in your text
    addition    VALUE has lines that follow it: in --witness, or else in your text
    supplied    the span is an editor's addition
    unclear     the span is hard to read
    page        --folio begins at the line, or at the span
    tag, note   VALUE is the tag or note
    form        VALUE is the poem's form, such as ghazal
    rhyme       VALUE is the letters that its rhyme words share
    radif       VALUE is its radif; with none, it has no radif
    checked     the line, or the poem's label, is right as it is
    """
    from poetstudio.corpus.annotations import annotating
    from poetstudio.corpus.scanning.corpus_scanner import CorpusScanner
    from poetstudio.corpus.store.poems import load_poem
    from poetstudio.corpus.witnesses.readings import annotate_for

    if value.startswith("--"):
        raise click.NoSuchOption(value)
    if line is None and (on or span or last_line):
        raise click.UsageError("--on, --span and --last-line go with --line.")
    found = load_poem(db, poem)
    said = Annotation(
        kind, value, line and line - 1, None, None, last_line and last_line - 1, "", folio
    )
    if span:
        start, _, end = span.partition(":")
        if not (start.isdecimal() and end.isdecimal() and len(span) < 20):
            raise click.UsageError("--span is two offsets, such as 0:4.")
        said = said._replace(start=int(start), end=int(end))
    elif line:
        said = annotating.placed(found, said, on)
    for stored in annotate_for(db, poem, said, witness, author):
        say(f"[{stored.id}] {annotating.described(found, stored)}")
    CorpusScanner(db).analyse(poem)
    if kind == "word":
        say("`poetstudio corpus scan` reads the word so in the other poems.", aside=True)


@click.command()
@click.argument("annotation", type=POEM_ID, required=False)
@click.option("--redo", is_flag=True, help="Bring back one that was undone.")
@author_option
@with_database("write")
def undo(db: Database, annotation: int | None, redo: bool, author: str) -> None:
    """Undo your last annotation or correction, or this ANNOTATION. It stays in the history."""
    from poetstudio.corpus.annotations import annotating
    from poetstudio.corpus.corrections.undoing import redo_last, undo_last
    from poetstudio.corpus.scanning.corpus_scanner import CorpusScanner

    if annotation:
        step: Correction | int = (annotating.redo if redo else annotating.undo)(
            db, author, annotation
        )
    else:
        step = (redo_last if redo else undo_last)(db, author)
    done = "Redone" if redo else "Undone"
    if isinstance(step, int):
        CorpusScanner(db).analyse(step)
        say(f"{done}, in poem {step}.")
    else:
        say(f"{done}: [{step.id}] {step}")


@click.command()
@click.argument("queue", type=click.Choice(["labels", "lines", "differences"]), required=False)
@format_option
@limit_option
@with_database("read")
@with_filters
def review(db: Database, query: Query, queue: Queue | None, shape: str, limit: int | None) -> None:
    """List labels that the scanner doubts, lines that do not scan, and annotations that differ.

    `corpus settle` goes through the differences.
    """
    from poetstudio.corpus.annotations.review import review_queue

    if not print_hits(review_queue(db, queue, query), shape, limit):
        say("There is nothing to review.", aside=True)
    warn_of_unscanned(db)


COMMANDS = [show, annotate, undo, review]
