"""Choosing between an imported annotation and the ones that were here before it."""

from sqlite_utils import Database

from poetstudio.corpus.corrections.journal import Correction, revise
from poetstudio.corpus.database import transaction
from poetstudio.corpus.store.poems import differences, load_poem
from poetstudio.documents.edition import COLLATED
from poetstudio.documents.witnesses.taking import Revision
from poetstudio.errors import InputError
from poetstudio.translation import tr


def settle(db: Database, annotation_id: int, take_theirs: bool, author: str = "") -> Correction:
    """`annotation_id` is of the one that waits. The side that loses is withdrawn."""
    with transaction(db):
        query = "SELECT poem_id FROM annotations WHERE id = ?"
        found = (
            difference
            for (poem,) in db.execute(query, [annotation_id]).fetchall()
            for difference in differences(db, poem)
            if difference.waiting.id == annotation_id
        )
        if (difference := next(found, None)) is None:
            raise InputError(tr("No annotation {} is waiting for your choice.", annotation_id))
        poem, theirs, ours = difference
        if not take_theirs:
            revision = Revision((), [theirs])
        elif theirs.witness and theirs.kind in COLLATED:
            # It becomes part of our collation, from which it would otherwise still differ.
            revision = Revision([theirs], [theirs, *(a for a in ours if a.kind != "collated")])
        else:
            revision = Revision((), ours)
        return revise(db, "settle", load_poem(db, poem).name, "", {poem: revision}, author)
