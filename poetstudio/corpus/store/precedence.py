"""Whose word holds where annotations differ: an import never displaces what was here before it."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from poetstudio.documents.edition import COLLATED, OF_LINES, overlap
from poetstudio.documents.poem import SOURCE, Annotation, Poem
from poetstudio.documents.witnesses.texts import covered_lines
from poetstudio.prosody.meter_names import meter_of
from poetstudio.script.search import squeezed


class StandingAnnotation(NamedTuple):
    annotation: Annotation
    source_id: int | None  # None for one that was made in this corpus
    poem_id: int


def overruling(
    standing: Sequence[StandingAnnotation], poem: Poem | None
) -> dict[int, list[Annotation]]:
    """By id, the annotations that must wait, each with those that hold in its place.

    `standing` is in the order of arrival. With no poem, it has the `word` annotations of all poems.
    """
    waiting: dict[int, list[Annotation]] = {}
    if len({each.source_id for each in standing}) < 2:
        return waiting
    in_force: defaultdict[Hashable, list[StandingAnnotation]] = defaultdict(list)
    collations: defaultdict[str, list[StandingAnnotation]] = defaultdict(list)
    for later in standing:
        annotation = later.annotation
        if annotation.kind == "collated":
            collations[annotation.witness].append(later)
        if (topic := _topic(annotation) if poem else squeezed(annotation.value)) is None:
            continue
        rivals = [
            earlier.annotation
            for earlier in in_force[topic]
            if _gives_way(later, earlier)
            if poem is None or overlap(annotation.span, earlier.annotation.span)
        ]
        if not rivals and annotation.kind in COLLATED:
            # Where a collation has no reading, it says that the witness agrees with the base.
            rivals = [
                earlier.annotation
                for earlier in collations[annotation.witness]
                if _gives_way(later, earlier)
                and annotation.line in covered_lines(earlier.annotation)
            ]
        # The last of them is the one that holds, so to agree with that is no difference.
        if rivals and _claim(rivals[-1], poem) != (claim := _claim(annotation, poem)):
            waiting[annotation.id] = [rival for rival in rivals if _claim(rival, poem) != claim]
        else:
            in_force[topic].append(later)
    return waiting


def _gives_way(later: StandingAnnotation, earlier: StandingAnnotation) -> bool:
    """A person may change her own mind, and may correct a source."""
    if later.source_id is None or later.source_id == earlier.source_id:
        return False
    correctable = (SOURCE, later.annotation.author)
    return earlier.source_id is None or earlier.annotation.author not in correctable


def _topic(annotation: Annotation) -> Hashable:
    """What it decides. Notes and tags decide nothing, so any number may stand side by side."""
    kind, line = annotation.kind, annotation.line
    if kind == "meter" or (kind == "checked" and line is None):
        return "meter", line
    if kind in ("weight", "form", "rhyme", "radif"):
        return kind, line
    if kind in ("variant", "spelling", "gap"):
        return "text", line, annotation.witness
    if kind in OF_LINES:
        return kind, line, annotation.witness, annotation.start
    return ("text", line, "") if kind in ("emendation", "vowels", "word") else None


def _claim(annotation: Annotation, poem: Poem | None) -> object:
    if poem is None:
        return annotation.value
    if annotation.kind in ("meter", "checked"):  # a check upholds the source's label
        label = annotation.value if annotation.kind == "meter" else poem.meter_label
        return meter_of(label, poem.language) or label
    if annotation.kind == "weight":
        return annotation.value
    if annotation.kind == "collated":
        return None
    return annotation.span, None if annotation.kind == "gap" else annotation.value
