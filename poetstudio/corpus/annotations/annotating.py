"""Adding and undoing annotations. Each is kept for good, with who made it and when."""

import re
from collections.abc import Callable
from typing import NamedTuple

from sqlite_utils import Database

from poetstudio.corpus.database import transaction
from poetstudio.corpus.store.poems import differences, load_poem
from poetstudio.corpus.words.indexing import forget_words
from poetstudio.documents.edition import check_place, check_sense
from poetstudio.documents.labels import form_of, meter_words
from poetstudio.documents.poem import KIND_NAMES, LINE_IDS, Annotation, Poem, now
from poetstudio.errors import InputError
from poetstudio.prosody.meter_names import meter_of
from poetstudio.script.letters import Lang
from poetstudio.script.search import SearchPhrase, search_key, squeezed
from poetstudio.translation import tr

_STORED = [name for name in Annotation._fields if name != "id"]


class HistoryEntry(NamedTuple):
    annotation: Annotation
    withdrawn: str | None
    withdrawn_by: str | None
    overruled_by: list[Annotation]  # those that were here before it, differ from it, and hold


def signature(author: str) -> str:
    return author or tr("unsigned")


def annotate(db: Database, poem_id: int, annotation: Annotation, author: str) -> Annotation:
    """Checks and stores the annotation. The poem is then due to be scanned again.

    `author` is empty where the person has chosen no name.
    """
    annotation = annotation._replace(author=author.strip(), made=now())
    with transaction(db):
        poem = load_poem(db, poem_id)
        check_place(poem, annotation)
        check_sense(poem, annotation)
        if annotation.kind == "meter" and (meter := meter_of(annotation.value, poem.language)):
            annotation = annotation._replace(value=meter.id)
        if annotation.kind == "form":
            annotation = annotation._replace(value=form_of(annotation.value))
        annotation = annotation._replace(id=insert(db, poem_id, annotation))
        mark_for_rescan(db, poem_id, annotation.kind, annotation.value)
    return annotation


def insert(db: Database, poem_id: int, annotation: Annotation, source_id: int | None = None) -> int:
    cursor = db.conn.execute(
        f"INSERT INTO all_annotations (source_id, poem_id, {', '.join(_STORED)})"
        f" VALUES (?, ?{', ?' * len(_STORED)})",
        [source_id, poem_id, *(getattr(annotation, name) for name in _STORED)],
    )
    return cursor.lastrowid or 0


def undo(db: Database, author: str, annotation_id: int | None = None) -> int:
    """Withdraws an annotation, by default the last that this person made. Returns its poem's id."""
    with transaction(db):
        if not (annotation_id := annotation_id or last_made(db, author)[0]):
            raise InputError(
                tr("{} has nothing to undo.", author) if author else tr("There is nothing to undo.")
            )
        return _set_withdrawn(db, annotation_id, now(), author.strip())


def redo(db: Database, author: str, annotation_id: int | None = None) -> int:
    with transaction(db):
        if not (annotation_id := annotation_id or last_undone(db, author)[0]):
            raise InputError(
                tr("{} has nothing to redo.", author) if author else tr("There is nothing to redo.")
            )
        return _set_withdrawn(db, annotation_id, None, None)


def last_made(db: Database, author: str) -> tuple[int, str]:
    """The id and time of this person's last standing annotation; 0 and nothing if there is none."""
    own = (
        "(author = :author OR by_account AND :author = '')"
        " AND source_id IS NULL AND withdrawn IS NULL"
    )
    return _last(db, "made", own, "coalesce(copy_of, id)", author)


def last_undone(db: Database, author: str) -> tuple[int, str]:
    own = (
        "(withdrawn_by = :author OR by_account AND withdrawn_by = author AND :author = '')"
        " AND decided IS NOT NULL"
    )
    return _last(db, "withdrawn", own, "withdrawn", author)


def history(db: Database, poem_id: int, author: str | None = None) -> list[HistoryEntry]:
    """Other spellings are left out, as a witness may have one in every word."""
    overruling = {each.waiting.id: each.holding for each in differences(db, poem_id)}
    rows = db.execute(
        f"SELECT withdrawn, withdrawn_by, {', '.join(Annotation._fields)} FROM annotations"
        " WHERE poem_id = ? AND kind != 'spelling' AND author = coalesce(?, author)"
        " ORDER BY made, id",
        [poem_id, author],
    )
    return [
        HistoryEntry(
            annotation := Annotation(*row), withdrawn, by, overruling.get(annotation.id, [])
        )
        for withdrawn, by, *row in rows
    ]


def described(poem: Poem, annotation: Annotation, quote: Callable[[str], str] = str) -> str:
    """`quote` is applied to each piece of the poet's or the annotator's text."""
    line, last_line = annotation.line, annotation.last_line
    what = tr(KIND_NAMES[annotation.kind])
    if annotation.kind in ("collated", "added-poem"):  # these begin with a heading
        first = "".join(annotation.value.split("\n")[1:2])
        return f"{what}: {tr(', ').join(quote(t) for t in (first, annotation.witness) if t)}"
    if line is not None and last_line is not None:
        what = tr("{} in line {} to {}", what, line + 1, last_line + 1)
    elif line is not None and annotation.start is not None:
        words = quote(poem.lines[line].text[slice(*annotation.span)])
        what = tr("{} in line {} on «{}»", what, line + 1, words)
    elif line is not None:
        what = tr("{} in line {}", what, line + 1)
    value = annotation.value
    value = meter_words(value, poem.language) if annotation.kind == "meter" else value
    if annotation.kind in ("addition", "order"):
        value = " / ".join(value.splitlines()) if annotation.kind == "addition" else ""
    texts = value, annotation.witness, annotation.folio
    said = tr(", ").join(quote(text) for text in texts if text)
    return f"{what}: {said}" if said else what


def placed(poem: Poem, annotation: Annotation, words: str | None) -> Annotation:
    """The annotation on the one place in its line that has these words or letters.

    With none given, vowels find their own word, and a reading or gap takes the whole line.
    """
    check_place(poem, Annotation("note", line=annotation.line))
    text = poem.lines[annotation.line or 0].text
    words = words or (annotation.value if annotation.kind in ("vowels", "word") else "")
    if not words:
        if annotation.kind == "page":
            return annotation._replace(start=0, end=0)
        whole = annotation.kind in (
            "emendation",
            "variant",
            "spelling",
            "gap",
            "supplied",
            "unclear",
        )
        return annotation._replace(start=0, end=len(text)) if whole else annotation
    is_phrase = squeezed(words) and "*" not in words.rstrip("*")
    spans = SearchPhrase(words).spans(text, poem.language) if is_phrase else []
    spans = spans or [match.span() for match in re.finditer(re.escape(words), text)]
    if len(spans) != 1:
        fault = "is more than once" if spans else "is not"
        raise InputError(f"«{words}» {fault} in that line. Give --span START:END.")
    start, end = spans[0]
    return annotation._replace(start=start, end=start if annotation.kind == "page" else end)


def mark_for_rescan(db: Database, poem_id: int, kind: str, value: str) -> None:
    """Marks the poems whose scansion an annotation may change."""
    db.execute("UPDATE all_poems SET revision = revision + 1 WHERE id = ?", [poem_id])
    forget_words(db, poem_id)
    if kind == "word":
        mark_word_for_rescan(db, value)


def mark_word_for_rescan(db: Database, text: str, lang: Lang | None = None) -> None:
    """Marks the poems that have any of these words, as imported or as emended."""
    for word in search_key(text).split():
        db.execute(
            "UPDATE all_poems SET revision = revision + 1"
            " WHERE lang = coalesce(:lang, lang) AND id IN ("
            f" SELECT rowid / {LINE_IDS} FROM line_keys WHERE line_keys MATCH :quoted"
            f" UNION SELECT line_id / {LINE_IDS} FROM readings WHERE instr(letters, :word))",
            {"lang": lang, "word": word, "quoted": f'"{word}"'},
        )


def _last(db: Database, when: str, condition: str, order: str, author: str) -> tuple[int, str]:
    query = f"SELECT id, {when} FROM annotations WHERE {condition} ORDER BY {order} DESC LIMIT 1"
    return db.execute(query, {"author": author.strip()}).fetchone() or (0, "")


def _set_withdrawn(db: Database, annotation_id: int, when: str | None, author: str | None) -> int:
    query = "SELECT poem_id, kind, value FROM annotations WHERE id = ? AND (withdrawn IS NULL) = ?"
    if (row := db.execute(query, [annotation_id, bool(when)]).fetchone()) is None:
        raise InputError(
            tr("There is no standing annotation {}.", annotation_id)
            if when
            else tr("There is no undone annotation {}.", annotation_id)
        )
    db.execute(
        "UPDATE all_annotations SET withdrawn = ?, withdrawn_by = ?, decided = ? WHERE id = ?",
        [when, author, when or now(), annotation_id],
    )
    mark_for_rescan(db, *row)
    return int(row[0])
