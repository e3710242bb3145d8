"""Setting a poem's witnesses side by side, and taking a reading into the text."""

from collections.abc import Sequence

from sqlite_utils import Database

from poetstudio.corpus.annotations.annotating import annotate
from poetstudio.corpus.corrections.journal import Correction, revise
from poetstudio.corpus.database import transaction
from poetstudio.corpus.scanning.corpus_scanner import CorpusScanner
from poetstudio.corpus.store.poems import load_poem
from poetstudio.corpus.witnesses.register import describe
from poetstudio.documents.edition import check_place, check_sense
from poetstudio.documents.poem import Annotation
from poetstudio.documents.witnesses.places import Place, Siglum, Variation
from poetstudio.documents.witnesses.side_by_side import SideBySide
from poetstudio.documents.witnesses.taking import Revision, taking
from poetstudio.engine import Engine
from poetstudio.errors import InputError
from poetstudio.translation import tr


def side_by_side(db: Database, poem_id: int, engine: Engine, spelling: bool = False) -> SideBySide:
    analysis = CorpusScanner(db, engine).analyse(poem_id)
    return SideBySide(analysis.poem, analysis.lines, engine.scanner(), spelling)


def take_reading(
    db: Database, poem_id: int, place: Place, siglum: Siglum, author: str = ""
) -> Correction:
    """`place` is one of the poem's `Variation`. With no siglum, the base's reading comes back."""
    with transaction(db):
        poem = load_poem(db, poem_id)
        for variation in (Variation(poem, spelling) for spelling in (False, True)):
            for present in variation.places:
                if _is_same(present, place):
                    revisions = {poem_id: taking(variation, present, siglum)}
                    return revise(db, "take", poem.name, siglum or "", revisions, author)
    raise InputError(tr("The readings have changed meanwhile. Look at them again."))


def annotate_for(
    db: Database, poem_id: int, annotation: Annotation, sigla: Sequence[str], author: str
) -> list[Annotation]:
    """The same reading in each of these witnesses, which one undo takes back.

    A new siglum enters the register.
    """
    with transaction(db):
        sigla = list(dict.fromkeys(describe(db, own).siglum for own in sigla if own.strip()))
        if len(sigla) < 2:
            return [annotate(db, poem_id, annotation._replace(witness="".join(sigla)), author)]
        poem = load_poem(db, poem_id)
        new = [annotation._replace(witness=siglum) for siglum in sigla]
        for each in new:
            check_place(poem, each)
            check_sense(poem, each)
        revise(db, "record", poem.name, "، ".join(sigla), {poem_id: Revision(new, ())}, author)
        known = {a.id for a in poem.annotations}
        return [a for a in load_poem(db, poem_id).annotations if a.id not in known]


def _is_same(one: Place, other: Place) -> bool:
    """The edition's reading may have changed, as when keys are pressed in quick succession."""

    def witnessed(place: Place) -> object:
        readings = {siglum: text for siglum, text in place.readings.items() if siglum != ""}
        return place.kind, place.lines, place.span, readings

    return witnessed(one) == witnessed(other)
