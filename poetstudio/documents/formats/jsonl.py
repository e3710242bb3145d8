"""JSON lines: a poem a row. A .json file may hold one such row, or a list of them."""

import json
from collections.abc import Iterable, Iterator
from typing import IO, Any, TypeVar

from poetstudio.documents.formats.files import File, FormatError, ImportContext
from poetstudio.documents.formats.json_shapes import poems_in
from poetstudio.documents.labels import form_of, ganjoor_label, language_of, other_language
from poetstudio.documents.poem import (
    BOOK_SEPARATOR,
    LATEST_YEAR,
    POSITIONS,
    SOURCE,
    Annotation,
    Line,
    Poem,
    Withdrawal,
    Witness,
    in_couplets,
)
from poetstudio.script.files import read_text
from poetstudio.script.poems import lines_of
from poetstudio.translation import phrase, tr, tr_noop

MAX_ROW = 50_000_000  # bytes
_STREAMED = 20_000_000  # bytes from which a file is read row by row, as UTF-8
# Besides the text. An export's id and scansion are made anew.
_FIELDS = """poet book title url lang meter meter_id form rhyme positions line_meters line_langs
    annotations withdrawals witnesses born died id scansion""".split()
_KINDS = {
    str: tr_noop("text"),
    int: tr_noop("a whole number"),
    list: tr_noop("a list"),
    dict: tr_noop("an object"),
}

T = TypeVar("T", str, int, list[Any], dict[str, Any])


def field(row: object, name: str, default: T) -> T:
    """A member of a JSON object, of the default's type. Null counts as absent."""
    if not isinstance(row, dict):
        raise FormatError(tr("has something other than an object where one should be"))
    if (value := row.get(name)) is None:
        return default
    if type(value) is float and value.is_integer():  # as pandas writes a column that has gaps
        value = int(value)
    if isinstance(default, str) and type(value) is int:
        return str(value)
    if type(value) is not type(default):
        raise FormatError(tr("has a field {!r} that is not {}", name, tr(_KINDS[type(default)])))
    return value


def parse(data: str | bytes) -> Any:
    try:
        return json.loads(data)
    except json.JSONDecodeError as error:
        line = tr("line {}, ", error.lineno) if error.lineno > 1 else ""
        place = line + tr("column {}", error.colno)
        raise FormatError(tr("has broken JSON ({}: {})", error.msg, place)) from error
    except RecursionError as error:
        raise FormatError(tr("nests its JSON too deeply")) from error
    except ValueError as error:
        raise FormatError(tr("has JSON that is not UTF-8, or an overlong number,")) from error


def load(file: File) -> Any:
    with file.open() as stream:
        return parse(read_text(stream, file.name, MAX_ROW))


def read(file: File, context: ImportContext) -> Iterator[Poem]:
    with file.open() as stream:
        rows: Iterable[str | bytes] = iter(lambda: stream.readline(MAX_ROW + 1), b"")
        if file.size < _STREAMED:
            rows = read_text(stream, file.name).split("\n")
        for number, text in enumerate(rows, 1):
            context.share = stream.tell() / max(1, file.size)
            try:
                if len(text) > MAX_ROW:
                    raise FormatError(tr("has a row of over {} MB", MAX_ROW // 10**6))
                if text.strip():
                    yield from _poems_of(parse(text), context)
            except FormatError as error:
                raise FormatError(tr("{} in line {}.", error, number)) from error


def _poems_of(row: object, context: ImportContext) -> list[Poem]:
    """A row in another shape than ours is read by what it holds."""
    lines = row.get("lines", row.get("text")) if isinstance(row, dict) else None
    is_ours = isinstance(lines, str | list) and all(isinstance(line, str) for line in lines[:1])
    return (not is_ours and list(poems_in(row, context))) or [poem_of(row, context)]


def poem_of(row: object, context: ImportContext) -> Poem:
    name = "lines" if isinstance(row, dict) and "lines" in row else "text"
    if isinstance(row, dict) and isinstance(row.get(name), str):
        row = row | {name: [line for line in lines_of(row[name]) if line.strip()]}
    texts = field(row, name, [])
    if not isinstance(row, dict) or name not in row or not all(isinstance(t, str) for t in texts):
        raise FormatError(tr("has a row without `lines`, a list of strings,"))
    for other in row:
        if other not in _FIELDS and other != name:
            context.leave_out(phrase("the field {}", other[:40]))
    lines = in_couplets(texts)
    if positions := field(row, "positions", []):
        labels = field(row, "line_meters", []) or [""] * len(texts)
        try:
            triples = zip(texts, positions, labels, strict=True)
            lines = [Line(text, POSITIONS[word], str(label)) for text, word, label in triples]
        except (KeyError, TypeError, ValueError) as error:
            raise FormatError(tr("has `positions` that do not match its lines")) from error
    codes = field(row, "line_langs", []) or [other_language(field(row, "lang", ""))] * len(lines)
    if len(codes) != len(lines) or not all(isinstance(code, str) for code in codes):
        raise FormatError(tr("has `line_langs` that do not match its lines"))
    if any(codes):
        lines = [line._replace(other_lang=code) for line, code in zip(lines, codes, strict=True)]
    poet, book, title = (field(row, name, "") for name in ("poet", "book", "title"))
    if "book" not in row and BOOK_SEPARATOR in title:  # Ganjoor's full title
        poet, *parts, title = title.split(BOOK_SEPARATOR)
        book = BOOK_SEPARATOR.join(parts)
    meter = (
        field(row["meter"], "id", "")
        if isinstance(row.get("meter"), dict)
        else field(row, "meter", "")
    )
    number = field(row, "meter_id", "")
    return Poem(
        lines, poet, book, title, field(row, "url", ""),
        language_of(field(row, "lang", "fa" if number else "")),
        ganjoor_label(number, meter) if number else meter,
        form_of(field(row, "form", "")), field(row, "rhyme", ""),
        [_annotation(found) for found in field(row, "annotations", [])],
        withdrawals=[_withdrawal(found) for found in field(row, "withdrawals", [])],
        witnesses=[_witness(found) for found in field(row, "witnesses", [])],
        born=year(row, "born"), died=year(row, "died"),
    )  # fmt: skip


def year(row: object, name: str) -> int | None:
    """Ganjoor has 0 for one that is not known. A field that holds no such year is passed over."""
    value = row.get(name) if isinstance(row, dict) else None
    return int(value) if isinstance(value, int | float) and 0 < value <= LATEST_YEAR else None


def _witness(row: object) -> Witness:
    return Witness._make(field(row, name, "") for name in Witness._fields)


def _withdrawal(row: object) -> Withdrawal:
    undone, redone = field(row, "undone", ""), field(row, "redone", "")
    return Withdrawal(
        field(row, "kind", ""), field(row, "made", ""), undone or redone, bool(undone)
    )


def _annotation(row: object) -> Annotation:
    said: dict[str, Any] = {"kind": "", "author": SOURCE}
    for name in Annotation._fields[:-1]:
        if name in ("line", "start", "end", "last_line"):
            said[name] = None if (place := field(row, name, -1)) == -1 else place
        else:
            said[name] = field(row, name, str(said.get(name, "")))
    return Annotation(**said)


def annotation_row(annotation: Annotation) -> dict[str, Any]:
    said = annotation._asdict().items()
    row = {name: value for name, value in said if value not in (None, "") and name != "id"}
    return row | {"author": annotation.author}  # even if empty: with none, it is the source's


def row_of(poem: Poem) -> dict[str, Any]:
    row: dict[str, Any] = {
        "id": poem.id, "poet": poem.poet, "book": poem.book, "title": poem.title, "url": poem.url,
        "lang": poem.other_lang or poem.lang, "meter": poem.meter_label, "form": poem.form_label,
        "rhyme": poem.rhyme_label, "lines": [line.text for line in poem.lines],
        "positions": [line.position.word for line in poem.lines],
    }  # fmt: skip
    row |= {name: value for name in ("born", "died") if (value := getattr(poem, name))}
    if any(line.meter_label for line in poem.lines):
        row["line_meters"] = [line.meter_label for line in poem.lines]
    if any(line.other_lang for line in poem.lines):
        row["line_langs"] = [line.other_lang for line in poem.lines]
    # Those that wait come first, so that whoever lets the later hold gets this corpus's text.
    row["annotations"] = [annotation_row(each) for each in (*poem.waiting, *poem.annotations)]
    if poem.witnesses:
        row["witnesses"] = [witness._asdict() for witness in poem.witnesses]
    if poem.withdrawals:
        row["withdrawals"] = [
            {"kind": kind, "made": made, "undone" if undone else "redone": decided}
            for kind, made, decided, undone in poem.withdrawals
        ]
    scans = [line.scan and line.scan._asdict() for line in poem.lines]
    row["scansion"] = poem.scan and poem.scan._asdict() | {"lines": scans}
    return row


def write(poems: Iterable[Poem], stream: IO[bytes]) -> None:
    for poem in poems:
        stream.write(json.dumps(row_of(poem), ensure_ascii=False).encode() + b"\n")
