"""A poem's text as its annotations make it, and the rules that an annotation must keep."""

import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime
from difflib import SequenceMatcher
from typing import get_args

from poetstudio.documents.labels import form_of
from poetstudio.documents.poem import (
    KIND_NAMES,
    Annotation,
    AnnotationKind,
    Poem,
    Position,
    Witness,
)
from poetstudio.errors import InputError
from poetstudio.prosody.meter_names import named_meter
from poetstudio.prosody.scansion import Form
from poetstudio.script.letters import has_word, strip_vowels
from poetstudio.script.search import search_key
from poetstudio.translation import tr

KINDS: tuple[AnnotationKind, ...] = get_args(AnnotationKind)
WEIGHTS = ("u", "-", "-u")
GAP = "[…]"
_VOWELS = ("vowels", "word")
OF_LINES = ("omission", "addition", "order")  # with no witness, they change the edition's own text
# What a collation records of a witness.
COLLATED = ("collated", "variant", "spelling", "gap", *OF_LINES, "added-poem")
_READINGS = (*_VOWELS, "emendation", "variant", "spelling")
_ON_SPANS = (*_READINGS, "weight", "gap", "collated", "supplied", "unclear", "page")
_NEED_A_WITNESS = ("variant", "spelling", "collated", "added-poem")
_MOVE = re.compile(r"-?[0-9]{1,6} -?[0-9]{1,6}")
_LONGEST_ADDITION = 10_000_000
_OF_POEMS = ("form", "rhyme", "radif")
_LONGEST_VALUE = 100_000
_SECOND_HALVES = (Position.SECOND, Position.CENTRED_SECOND)


def by_line(poem: Poem) -> defaultdict[int | None, list[Annotation]]:
    found: defaultdict[int | None, list[Annotation]] = defaultdict(list)
    for annotation in poem.annotations:
        found[annotation.line].append(annotation)
    return found


def latest(annotations: Iterable[Annotation], kind: AnnotationKind) -> str | None:
    return next((a.value for a in reversed(list(annotations)) if a.kind == kind), None)


def overlap(one: tuple[int, int], other: tuple[int, int]) -> bool:
    return one == other or (one[0] < other[1] and other[0] < one[1])


def edits(annotations: Sequence[Annotation]) -> list[Annotation]:
    """Those that change the text, in its order. Of two that overlap, the later holds."""
    changes = [a for a in annotations if a.kind in _VOWELS]
    changes += [
        a for a in annotations if a.kind == "emendation" or (a.kind == "gap" and not a.witness)
    ]
    return _holding(changes)


def _holding(changes: Sequence[Annotation]) -> list[Annotation]:
    kept: list[Annotation] = []
    for edit in reversed(changes):
        at = bisect(kept, edit.span, key=lambda other: other.span)
        if not any(overlap(edit.span, other.span) for other in kept[max(at - 1, 0) : at + 1]):
            kept.insert(at, edit._replace(value=GAP) if edit.kind == "gap" else edit)
    return kept


def applied(text: str, changes: Iterable[Annotation], span: tuple[int, int] | None = None) -> str:
    """The text, or a span of it, with changes that are in its order and do not overlap."""
    done, end = span or (0, len(text))
    pieces = []
    for change in changes:
        pieces += [text[done : change.start], change.value]
        done = change.span[1]
    return "".join(pieces) + text[done:end]


def edited(text: str, annotations: Sequence[Annotation]) -> str:
    """The line with its emendations, gaps and vowels."""
    return applied(text, edits(annotations)) if annotations else text


def in_imported(span: tuple[int, int], annotations: Sequence[Annotation]) -> tuple[int, int]:
    """A span of the edited line, in the imported one. It grows to take in an edit that it cuts."""
    start, end = span
    shift = 0
    for edit in edits(annotations):
        begins = edit.span[0] + shift
        ends = begins + len(edit.value)
        shift += len(edit.value) - (edit.span[1] - edit.span[0])
        if span[0] >= begins:
            start = span[0] - shift if span[0] >= ends else edit.span[0]
        if span[1] > begins:
            end = max(span[1] - shift, edit.span[1])
    return start, max(start, end)


def verse_numbers(poem: Poem) -> list[int]:
    """By line, from 1. The halves of a couplet share one, and prose has 0."""
    numbers, verse = [], 0
    for line in poem.lines:
        verse += line.position.is_verse and (line.position not in _SECOND_HALVES or not verse)
        numbers.append(verse if line.position.is_verse else 0)
    return numbers


def moved_span(span: tuple[int, int], changes: Iterable[Annotation]) -> tuple[int, int]:
    """A span of a line, once the changes are applied. It grows to take in one that it cuts."""
    start, end = span
    before = inside = 0
    for change in changes:
        growth = len(change.value) - (change.span[1] - change.span[0])
        if overlap(change.span, span):
            start, end = min(start, change.span[0]), max(end, change.span[1])
            inside += growth
        elif change.span[1] <= span[0]:
            before += growth
    return start + before, end + before + inside


def edited_lines(poem: Poem) -> list[str]:
    annotations = by_line(poem)
    return [edited(line.text, annotations.get(at, ())) for at, line in enumerate(poem.lines)]


def witness_edits(
    annotations: Iterable[Annotation], witness: str, spelling: bool = True
) -> list[Annotation]:
    """Those that make a line into one witness's, as `edits` gives them."""
    kinds = ("variant", "gap", "spelling") if spelling else ("variant", "gap")
    own = [a for a in annotations if a.kind in kinds and a.witness == witness]
    return _holding(own)


def in_witness(text: str, annotations: Sequence[Annotation], witness: str) -> str:
    """The line as one witness has it, letter for letter."""
    return applied(text, witness_edits(annotations, witness))


def carried(span: tuple[int, int], text: str, other: str) -> tuple[int, int] | None:
    """A span of one reading, found in another. None where that has none of its letters."""
    if text == other:
        return span
    places = [
        to + at - start
        for start, to, size in SequenceMatcher(None, text, other, False).get_matching_blocks()
        for at in range(max(start, span[0]), min(start + size, span[1]))
    ]
    return (places[0], places[-1] + 1) if places else None


def on_selection(
    poem: Poem, annotation: Annotation, first: tuple[int, int], last: tuple[int, int]
) -> Annotation:
    """The annotation on a stretch of the edited text, whose ends are each a line and an offset."""
    said = by_line(poem)
    (line, start), (last_line, end) = first, last
    if last_line != line:
        start = in_imported((start, start), said[line])[0]
        end = in_imported((0, end), said[last_line])[1]
        return annotation._replace(line=line, start=start, end=end, last_line=last_line)
    if annotation.kind == "weight":
        span = carried(
            (start, end), edited(poem.lines[line].text, said[line]), poem.lines[line].text
        )
        if span is None:
            raise InputError(tr("This syllable is all emendation. Give it vowels in a new one."))
    else:
        span = in_imported((start, end), said[line])
    return annotation._replace(line=line, start=span[0], end=span[1])


def with_its_spaces(text: str, emendation: Annotation) -> Annotation:
    """Where a witness lacks or adds words, the span has a space too, which nobody would type."""
    old, new = text[slice(*emendation.span)], emendation.value.strip()
    if old and old == old.strip():
        return emendation
    before, after = old.startswith(" "), old.endswith(" ")
    if not old and text:
        before, after = emendation.end == len(text), emendation.end != len(text)
    return emendation._replace(value=new and " " * before + new + " " * after)


def check_place(poem: Poem, annotation: Annotation) -> None:
    """Refuses an annotation, typed or imported, that the corpus could not use."""
    kind, value, line = annotation.kind, annotation.value, annotation.line
    start, end, last_line = annotation.start, annotation.end, annotation.last_line
    if kind not in KINDS:
        raise InputError(tr("There is no annotation of the kind {!r}.", kind))
    longest = _LONGEST_ADDITION if kind in ("addition", "added-poem") else _LONGEST_VALUE
    if max(map(len, (value, annotation.witness, annotation.folio))) > longest:
        raise InputError(tr("An annotation has at most {:,} characters.", longest))
    if kind in (*OF_LINES, "added-poem") and line is None:
        raise InputError(tr("This {} needs a line.", tr(KIND_NAMES[kind])))
    if kind == "order" and not _MOVE.fullmatch(value):
        raise InputError(tr("An order is two numbers: how far the line moves, and its rank there."))
    if kind in _OF_POEMS and line is not None:
        raise InputError(tr("A form, rhyme or radif is said of the whole poem."))
    if kind == "form" and form_of(value) not in get_args(Form):
        raise InputError(tr("«{}» is not one of {}.", value, ", ".join(get_args(Form))))
    if kind == "weight" and value not in WEIGHTS:
        raise InputError(tr("A weight is u (short), - (long) or -u (overlong)."))
    if kind in _READINGS and len(f"{value}.".splitlines()) > 1:
        raise InputError(tr("A reading stays within one line."))
    try:
        datetime.fromisoformat(annotation.made or "2000-01-01")
    except ValueError:
        raise InputError(tr("{!r} is not a date such as 2024-05-31.", annotation.made)) from None
    for number in (line, last_line):
        if number is not None and not 0 <= number < len(poem.lines):
            raise InputError(
                tr("There is no line {}: the poem has {}.", number + 1, len(poem.lines))
            )
    if start is None and end is None and last_line is None and kind not in _ON_SPANS:
        return
    if line is None or start is None or end is None:
        raise InputError(tr("This {} needs a line and a span of its text.", tr(KIND_NAMES[kind])))
    if last_line is not None and (kind not in ("tag", "note", "collated") or last_line <= line):
        raise InputError(tr("Only a tag or a note may run on, and only to a later line."))
    first, last = poem.lines[line].text, poem.lines[last_line or line].text
    if not (0 <= start <= len(first) and (0 if last_line else start) <= end <= len(last)):
        raise InputError(tr("The span {}:{} is not within line {}.", start, end, line + 1))


def check_witness(witness: Witness) -> None:
    if not witness.siglum.strip():
        raise InputError(tr("A witness needs a siglum, such as A or الف."))
    if max(map(len, witness)) > _LONGEST_VALUE:
        raise InputError(tr("A witness's entry has at most {:,} characters.", _LONGEST_VALUE))


def check_sense(poem: Poem, annotation: Annotation) -> None:
    """Refuses what is likely a slip of the person who is annotating."""
    kind, value, line = annotation.kind, annotation.value, annotation.line
    text = "" if line is None else poem.lines[line].text[slice(*annotation.span)]
    if kind in ("tag", "note", "addition") and not value.strip():
        raise InputError(tr("The {} is empty.", tr(KIND_NAMES[kind])))
    if kind == "rhyme" and not has_word(value):
        raise InputError(tr("A rhyme is the letters that the rhyme words share."))
    if kind == "meter":
        named_meter(value, poem.language)
    if kind in _NEED_A_WITNESS and not annotation.witness.strip():
        raise InputError(tr("A variant needs its witness."))
    if kind == "emendation" and value == text:
        raise InputError(tr("The emendation is the same as the text."))
    if kind == "weight" and not has_word(text):
        raise InputError(tr("A weight goes on the letters of a syllable."))
    if kind not in _VOWELS:
        return
    if not has_word(text) or search_key(value) != search_key(text):
        raise InputError(
            tr("Vowels keep the letters of «{}». Emend to change them.", strip_vowels(text))
        )
    emendations = (a for a in poem.annotations if a.line == line and a.kind == "emendation")
    if any(overlap(annotation.span, other.span) for other in emendations):
        raise InputError(tr("This word is emended. Type its vowels in a new emendation."))
