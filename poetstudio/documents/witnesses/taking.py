"""What it takes to make a witness's reading, or the base's, the edition's."""

from collections.abc import Sequence
from typing import NamedTuple

from poetstudio.documents.collation.lines import moves
from poetstudio.documents.edition import overlap
from poetstudio.documents.poem import Annotation
from poetstudio.documents.witnesses.places import Place, Siglum, Variation
from poetstudio.documents.witnesses.texts import EDITION, TextLine, side_of
from poetstudio.errors import InputError
from poetstudio.translation import tr


class Revision(NamedTuple):
    new: Sequence[Annotation]
    replaced: Sequence[Annotation]


def taking(variation: Variation, place: Place, siglum: Siglum) -> Revision:
    if siglum == EDITION or siglum not in place.readings:
        raise InputError(tr("This witness has no reading here."))
    reading = place.readings[siglum]
    # One that waits would hold as soon as the one that it differs from is replaced.
    said = (*variation.poem.waiting, *variation.poem.annotations)
    own = [a for a in said if a.witness == EDITION]
    if place.kind == "words":
        replaced = [
            a
            for a in said
            if a.kind == "emendation" or (a.kind == "gap" and not a.witness)
            if a.line == place.lines[0] and overlap(a.span, place.span)
        ]
        new = Annotation("emendation", reading, place.lines[0], *place.span, None, siglum or "")
        revision = Revision([] if reading == place.readings[None] else [new], replaced)
        is_same = reading == place.readings[EDITION]
    elif place.kind == "omission":
        replaced = [a for a in own if a.kind == "omission" and a.line in place.lines]
        omissions = [Annotation("omission", line=at) for at in place.lines if not reading]
        revision, is_same = (
            Revision(omissions, replaced),
            bool(reading) == bool(place.readings[EDITION]),
        )
        if not reading and len(variation.texts[EDITION]) == len(place.lines):
            raise InputError(tr("That would leave the poem with no lines."))
    elif place.kind == "order":
        order = _whole_order(variation, siglum)
        revision = Revision(list(moves(order)), [a for a in own if a.kind == "order"])
        is_same = [at for at in order if at in variation.lines[EDITION]] == list(
            variation.lines[EDITION]
        )
    else:
        revision = _adding(variation, place, siglum, own)
        is_same = place.added.get(siglum) == place.added.get(EDITION)
    if is_same:
        raise InputError(tr("The text has this reading already."))
    return revision


def _whole_order(variation: Variation, siglum: Siglum) -> list[int]:
    """A line that the witness lacks stays after the one that it follows in the base."""
    ranks = {at: rank for rank, at in enumerate(variation.lines[siglum])}
    places, rank = {}, -1
    for at in range(len(variation.poem.lines)):
        rank = ranks.get(at, rank)
        places[at] = rank, at
    return sorted(places, key=places.__getitem__)


def _adding(
    variation: Variation, place: Place, siglum: Siglum, own: Sequence[Annotation]
) -> Revision:
    """All the lines that are added at one point are one annotation, which is written anew."""
    old, new = place.added.get(EDITION, ()), place.added.get(siglum, ())
    lines = [line for line in variation.texts[EDITION] if line.side]
    for line in old:
        lines.remove(line)
    lines += new
    if new:  # couplets that the witness has at this point keep its order
        ranks = {line: rank for rank, line in enumerate(variation.texts[siglum])}
        lines.sort(key=lambda line: ranks.get(line, -1))
    points = sorted({_point(line) for line in (*old, *new)})
    additions = [
        Annotation("addition", text, at, *((0, 0) if side < 0 else (None, None)))
        for at, side in points
        if (text := "\n".join(line.text for line in lines if _point(line) == (at, side)))
    ]
    replaced = [a for a in own if a.kind == "addition" and (a.line, side_of(a)) in points]
    return Revision(additions, replaced)


def _point(line: TextLine) -> tuple[int, int]:
    return line.line, line.side
