"""The register of witnesses: each one's siglum, description and date."""

from collections.abc import Collection
from typing import NamedTuple

from sqlite_utils import Database

from poetstudio.corpus.database import transaction
from poetstudio.corpus.store.witnesses import entries, holding_entries
from poetstudio.documents.edition import check_witness
from poetstudio.documents.poem import Poem, Witness
from poetstudio.errors import InputError
from poetstudio.translation import tr

_KEYBOARDS = str.maketrans("يك", "یک")


class Registered(NamedTuple):
    id: int  # 0 for a siglum that only annotations name
    siglum: str
    description: str
    date: str
    poems: int  # that have annotations with its siglum

    @property
    def witness(self) -> Witness:
        return Witness(self.siglum, self.description, self.date)


def registered(db: Database) -> list[Registered]:
    """Entries that say the same are listed once."""
    used = dict(
        db.execute(
            "SELECT witness, count(DISTINCT poem_id) FROM annotations"
            " WHERE witness != '' AND withdrawn IS NULL GROUP BY witness ORDER BY min(id)"
        )
    )
    found: dict[Witness, int] = {}
    holding = holding_entries(db)
    for entry in entries(db):
        if any(entry.witness[1:]) or holding[entry.witness.siglum] == entry:
            found.setdefault(entry.witness, entry.id)
    found |= {Witness(siglum): 0 for siglum in used if siglum not in holding}
    return [Registered(number, *own, used.get(own.siglum, 0)) for own, number in found.items()]


def register_for(db: Database, poem_ids: Collection[int]) -> list[Witness]:
    """The entries of these poems' witnesses, and those that no poem has."""
    chosen, named, elsewhere = set(poem_ids), set[str](), set[str]()
    query = "SELECT DISTINCT poem_id, witness FROM annotations WHERE witness != ''"
    for poem, siglum in db.execute(query):
        (named if poem in chosen else elsewhere).add(siglum)
    holding = holding_entries(db).items()
    return [
        entry.witness for siglum, entry in holding if siglum in named or siglum not in elsewhere
    ]


def known_siglum(db: Database, typed: str) -> str:
    """As the register has it, whichever keyboard it was typed on; or else as it is typed."""
    typed = " ".join(typed.split())
    check_witness(Witness(typed))
    sigla = [each.siglum for each in registered(db)]
    alike = (own for own in sigla if own.translate(_KEYBOARDS) == typed.translate(_KEYBOARDS))
    return typed if typed in sigla else next(alike, typed)


def describe(
    db: Database,
    siglum: str,
    description: str | None = None,
    date: str | None = None,
    entry_id: int | None = None,
) -> Witness:
    """Enters a witness, or changes its entry. What is None stays as it was.

    `entry_id` chooses among the entries of editions that use the same siglum.
    """
    with transaction(db):
        siglum = known_siglum(db, siglum)
        own = [entry for entry in entries(db) if entry.witness.siglum == siglum]
        chosen = next((entry for entry in own if entry.id == entry_id), None)
        if entry_id and chosen is None:
            raise InputError(tr("The register has no entry {} for {}.", entry_id, siglum))
        chosen = chosen or holding_entries(db).get(siglum)
        old = chosen.witness if chosen else Witness(siglum)
        new = Witness(
            siglum,
            old.description if description is None else description.strip(),
            old.date if date is None else date.strip(),
        )
        check_witness(new)
        db.conn.executemany(
            "UPDATE witnesses SET description = ?, date = ? WHERE id = ?",
            [(*new[1:], entry.id) for entry in own if entry.witness == old],
        )
        # An entry of one's own stays when an import is taken back.
        if all(entry.source_id for entry in own):
            _insert(db, new)
    return new


def introduce(db: Database, witness: Witness) -> Witness:
    """Like `describe`, but it refuses to change what is there: that may be another manuscript."""
    with transaction(db):
        siglum = known_siglum(db, witness.siglum)
        entry = holding_entries(db).get(siglum)
        for old, new in zip(entry.witness[1:] if entry else (), witness[1:], strict=False):
            if old and new.strip() and old != new.strip():
                raise InputError(
                    tr(
                        "{} is already «{}». Choose another siglum, or change its entry.",
                        siglum,
                        old[:200],
                    )
                )
        return describe(db, siglum, witness.description or None, witness.date or None)


def remove(db: Database, siglum: str) -> None:
    with transaction(db):
        siglum = known_siglum(db, siglum)
        if not (own := [each for each in registered(db) if each.siglum == siglum]):
            raise InputError(tr("The register has no witness {}.", siglum))
        if own[0].poems:
            raise InputError(tr("Poems have readings of {}. Undo those first.", siglum))
        db.execute("DELETE FROM witnesses WHERE siglum = ?", [siglum])


def import_witnesses(db: Database, poem: Poem, poem_id: int, source_id: int, is_new: bool) -> int:
    """Returns how many sigla were not described before.

    What a file says of a known siglum is kept only for the poems that the file itself brings.
    """
    added = 0
    for witness in poem.witnesses:
        query = "SELECT source_id, description, date FROM witnesses WHERE siglum = ? ORDER BY id"
        there = {
            source: tuple(about) for source, *about in db.conn.execute(query, [witness.siglum])
        }
        is_news = not there or (any(witness[1:]) and not any(map(any, there.values())))
        if there.get(source_id) != witness[1:] and (is_new or is_news):
            _insert(db, witness, source_id, poem_id * is_new)
            added += is_news
    return added


def _insert(db: Database, witness: Witness, source_id: int | None = None, poem_id: int = 0) -> None:
    query = "INSERT INTO witnesses VALUES (NULL, ?, ?, ?, ?, ?)"
    db.conn.execute(query, [source_id, poem_id, *witness])
