"""A poem's text as its annotations make it, and the rules that an annotation must keep."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime
from difflib import SequenceMatcher
from typing import get_args

from poetstudio.documents.labels import form_of
from poetstudio.documents.poem import KIND_NAMES, Annotation, AnnotationKind, Poem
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
_ON_SPANS = (*_VOWELS, "weight", "emendation", "variant", "gap")
_OF_POEMS = ("form", "rhyme", "radif")
_LONGEST_VALUE = 100_000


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
    kept: list[Annotation] = []
    for edit in reversed(changes):
        if not any(overlap(edit.span, other.span) for other in kept):
            kept.append(edit._replace(value=GAP) if edit.kind == "gap" else edit)
    return sorted(kept, key=lambda edit: edit.span)


def edited(text: str, annotations: Sequence[Annotation]) -> str:
    """The line with its emendations, gaps and vowels."""
    for edit in reversed(edits(annotations)):
        text = text[: edit.start] + edit.value + text[edit.end :]
    return text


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


def edited_lines(poem: Poem) -> list[str]:
    annotations = by_line(poem)
    return [edited(line.text, annotations.get(at, ())) for at, line in enumerate(poem.lines)]


def in_witness(text: str, annotations: Sequence[Annotation], witness: str) -> str:
    """The line as one witness has it, with all its variants and gaps."""
    own = [a for a in annotations if a.kind in ("variant", "gap") and a.witness == witness]
    return edited(
        text,
        [
            a._replace(kind="emendation") if a.kind == "variant" else a._replace(witness="")
            for a in own
        ],
    )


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


def check_place(poem: Poem, annotation: Annotation) -> None:
    """Refuses an annotation, typed or imported, that the corpus could not use."""
    kind, value, line = annotation.kind, annotation.value, annotation.line
    start, end, last_line = annotation.start, annotation.end, annotation.last_line
    if kind not in KINDS:
        raise InputError(tr("There is no annotation of the kind {!r}.", kind))
    if max(map(len, (value, annotation.witness, annotation.folio))) > _LONGEST_VALUE:
        raise InputError(tr("An annotation has at most {:,} characters.", _LONGEST_VALUE))
    if kind in _OF_POEMS and line is not None:
        raise InputError(tr("A form, rhyme or radif is said of the whole poem."))
    if kind == "form" and form_of(value) not in get_args(Form):
        raise InputError(tr("«{}» is not one of {}.", value, ", ".join(get_args(Form))))
    if kind == "weight" and value not in WEIGHTS:
        raise InputError(tr("A weight is u (short), - (long) or -u (overlong)."))
    if kind in (*_VOWELS, "emendation", "variant") and len(f"{value}.".splitlines()) > 1:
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
    if last_line is not None and (kind not in ("tag", "note") or last_line <= line):
        raise InputError(tr("Only a tag or a note may run on, and only to a later line."))
    first, last = poem.lines[line].text, poem.lines[last_line or line].text
    if not (0 <= start <= len(first) and (0 if last_line else start) <= end <= len(last)):
        raise InputError(tr("The span {}:{} is not within line {}.", start, end, line + 1))


def check_sense(poem: Poem, annotation: Annotation) -> None:
    """Refuses what is likely a slip of the person who is annotating."""
    kind, value, line = annotation.kind, annotation.value, annotation.line
    text = "" if line is None else poem.lines[line].text[slice(*annotation.span)]
    if kind in ("tag", "note") and not value.strip():
        raise InputError(tr("The {} is empty.", tr(KIND_NAMES[kind])))
    if kind == "rhyme" and not has_word(value):
        raise InputError(tr("A rhyme is the letters that the rhyme words share."))
    if kind == "meter":
        named_meter(value, poem.language)
    if kind == "variant" and not annotation.witness.strip():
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
