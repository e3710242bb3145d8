"""Collating a witness's file with poems of the corpus. It is stored as one step, or not at all."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from sqlite_utils import Database

from poetstudio.corpus.corrections.journal import Correction, revise
from poetstudio.corpus.database import transaction
from poetstudio.corpus.search import Query, find_poems
from poetstudio.corpus.store.poems import load_poem
from poetstudio.corpus.witnesses.register import introduce
from poetstudio.documents.collation.poems import Copy, collate_poems
from poetstudio.documents.edition import COLLATED, check_place, check_witness, verse_numbers
from poetstudio.documents.poem import (
    BOOK_SEPARATOR,
    Annotation,
    Poem,
    Progress,
    Witness,
    no_progress,
)
from poetstudio.documents.read import read_poems
from poetstudio.documents.witnesses.taking import Revision
from poetstudio.documents.witnesses.texts import Heading, whole_span
from poetstudio.errors import InputError
from poetstudio.prosody.scanner import Scanner
from poetstudio.translation import Notice, counted, phrase, tr

MOST_LINES = 200_000  # on either side; the Shahnameh has half as many


@dataclass
class CollationReport:
    siglum: str = ""
    poems: list[int] = field(default_factory=list)  # of the base, that the witness has
    lacking: int = 0  # poems of the selection that it does not have
    added: list[str] = field(default_factory=list)  # first lines of poems that the base lacks
    # Variants and spellings, and the verses that are omitted, added and moved, by kind.
    counts: Counter[str] = field(default_factory=Counter)
    replaced: int = 0  # earlier readings of this witness
    correction: Correction | None = None  # None where all was recorded already
    notices: list[Notice] = field(default_factory=list)

    def __str__(self) -> str:
        kinds = ("variant", "omission", "addition", "order", "spelling")
        said = [
            tr("Collated {} with {}.", counted(len(self.poems), "poem"), self.siglum),
            tr(
                "Variants: {:,}. Verses omitted: {:,}; added: {:,}; moved: {:,}. Spellings: {:,}.",
                *(self.counts[kind] for kind in kinds),
            ),
        ]
        if self.lacking:
            said.append(tr("Not in this file: {}.", counted(self.lacking, "poem")))
        if self.added:
            said.append(tr("Only in the witness: {}.", counted(len(self.added), "poem")))
        if self.replaced:
            said.append(tr("Earlier readings of {} replaced: {:,}.", self.siglum, self.replaced))
        if self.correction is None:
            said.append(tr("All of it was recorded already."))
        return " ".join(said)


def collate(
    db: Database,
    query: Query,
    path: Path,
    witness: Witness,
    scanner: Scanner,
    author: str = "",
    progress: Progress = no_progress,
) -> CollationReport:
    """Against whole books, the witness's order of poems and those that they lack are kept too."""
    check_witness(witness)
    report = CollationReport()
    base = _base(db, query)
    poems = list(_read(path, base, scanner, report, progress))
    copies = collate_poems(base, poems, progress, report.notices)
    if not any(copy.of for copy in copies):
        raise InputError(tr("{} has none of the poems that it was to be collated with.", path.name))
    report.poems = [copy.of.id for copy in copies if copy.of]
    report.lacking = len(base) - len(report.poems)
    others = [copy.texts[0] for copy in copies if not copy.of]
    if query.is_whole_books:
        report.added = others
    elif others:
        reason = phrase("Left out, as they are other poems: {}.", counted(len(others), "poem"))
        report.notices.append(Notice("left-out", reason, path.name))
    with transaction(db):
        report.siglum = siglum = introduce(db, witness).siglum
        revisions = dict(_revisions(db, copies, siglum, query.is_whole_books, report))
        if revisions:
            subject = _subject([copy.of for copy in copies if copy.of])
            report.correction = revise(db, "collate", subject, siglum, revisions, author)
    return report


def recorded(db: Database, report: CollationReport) -> Iterator[dict[str, object]]:
    """What the corpus now has of the witness in the collated poems. Lines count from 1."""
    for poem in (load_poem(db, number) for number in report.poems):
        for a in poem.annotations:
            if a.witness == report.siglum and a.kind in COLLATED and a.kind != "collated":
                text = poem.lines[a.line or 0].text
                base = text if a.kind in ("omission", "order") else text[slice(*a.span)]
                reading = a.value.partition("\n")[2] if a.kind == "added-poem" else a.value
                yield {
                    "poem": poem.id, "line": (a.line or 0) + 1, "kind": a.kind, "base": base,
                    "reading": reading, "witness": a.witness, "start": a.start, "end": a.end,
                }  # fmt: skip


def _base(db: Database, query: Query) -> list[Poem]:
    for poem in query.poems:
        load_poem(db, poem)  # which names one that is not there
    poems, lines = [], 0
    for poem in find_poems(db, query):
        poems.append(load_poem(db, poem)._replace(annotations=(), waiting=()))
        if (lines := lines + len(poems[-1].lines)) > MOST_LINES:
            raise InputError(
                tr("At most {:,} lines are collated at once. Choose a book.", MOST_LINES)
            )
    if not poems:
        raise InputError(tr("There are no poems to collate with."))
    return poems


def _read(
    path: Path, base: Sequence[Poem], scanner: Scanner, report: CollationReport, progress: Progress
) -> Iterator[Poem]:
    languages = {poem.lang for poem in base}
    lines = notes = 0
    for poem in read_poems(
        path, lang=languages.pop() if len(languages) == 1 else None, verse_only=False,
        scanner=scanner, notices=report.notices, progress=progress,
    ):  # fmt: skip
        if (lines := lines + len(poem.lines)) > MOST_LINES:
            raise InputError(tr("{} has over {:,} lines. Divide it.", path.name, MOST_LINES))
        notes += sum(annotation.kind == "note" for annotation in poem.annotations)
        yield poem
    report.notices[:] = (notice for notice in report.notices if notice.kind != "kept-as-notes")
    if notes:
        reason = phrase("Notes and other lines that are not verse are not collated: {:,}.", notes)
        report.notices.append(Notice("left-out", reason, path.name))


def _revisions(
    db: Database, copies: Sequence[Copy], siglum: str, of_books: bool, report: CollationReport
) -> Iterator[tuple[int, Revision]]:
    """For each poem, unless it has just these annotations already."""
    poems = {copy.of.id: load_poem(db, copy.of.id) for copy in copies if copy.of}
    kinds = [kind for kind in COLLATED if of_books or kind != "added-poem"]
    old = {
        number: [
            a for a in (*poem.waiting, *poem.annotations) if a.witness == siglum and a.kind in kinds
        ]
        for number, poem in poems.items()
    }
    places = {
        number: place
        for number, own in old.items()
        for a in own
        if a.kind == "collated" and (place := Heading.of(a).place)
    }
    volume = min(places.values())[0] if places else _last_volume(db, siglum) + 1
    new: dict[int, list[Annotation]] = {number: [] for number in poems}
    poem = next(iter(poems.values()))
    for at, copy in enumerate(copies, 1):
        if copy.of:
            poem = poems[copy.of.id]
            heading = Heading((volume, at) if of_books else places.get(poem.id), copy.title)
            new[poem.id] += [whole_span(poem, siglum, str(heading)), *copy.differences]
            _count(copy, report.counts)
        elif of_books:
            text = "\n".join([str(Heading((volume, at), copy.title)), *copy.texts])
            new[poem.id].append(Annotation("added-poem", text, len(poem.lines) - 1))
    for number, poem in poems.items():
        folios = {a.line: a.folio for a in old[number] if a.folio}
        own = [
            a._replace(witness=siglum, folio=folios.get(a.line, "") * (a.kind == "variant"))
            for a in new[number]
        ]
        for annotation in own:
            check_place(poem, annotation)
        if Counter(a[:7] for a in own) != Counter(a[:7] for a in old[number]):
            fresh = {a[:7] for a in own}
            report.replaced += sum(a[:7] not in fresh for a in old[number] if a.kind != "collated")
            yield number, Revision(own, old[number])


def _count(copy: Copy, counts: Counter[str]) -> None:
    assert copy.of
    numbers = verse_numbers(copy.of)
    verses = set()
    for a in copy.differences:
        if a.kind in ("omission", "order"):
            verses.add((a.kind, numbers[a.line or 0] or -(a.line or 0)))
        else:
            counts[a.kind] += (a.value.count("\n") + 2) // 2
    counts.update(kind for kind, _ in verses)


def _last_volume(db: Database, siglum: str) -> int:
    """A witness may come in several files, which keep the order in which they were collated."""
    query = (
        "SELECT coalesce(max(cast(value AS INTEGER)), 0) FROM annotations"
        " WHERE kind = 'collated' AND witness = ? AND withdrawn IS NULL"
    )
    return int(db.execute(query, [siglum]).fetchone()[0])


def _subject(poems: Sequence[Poem]) -> str:
    if len(poems) == 1:
        return poems[0].name
    books = dict.fromkeys(poem.book.partition(BOOK_SEPARATOR)[0] for poem in poems)
    return "، ".join(books)[:200]
