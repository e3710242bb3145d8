"""A corpus for programs: the commonest work on it behind one object."""

from collections.abc import Iterator
from dataclasses import fields
from pathlib import Path
from typing import Any, Self

from poetstudio.corpus.database import open_database, path_of
from poetstudio.corpus.exporting import export
from poetstudio.corpus.importing import ImportReport, import_files
from poetstudio.corpus.own_words.listing import own_words
from poetstudio.corpus.scanning.corpus_scanner import CorpusScanner
from poetstudio.corpus.search import Hit, Query, browse
from poetstudio.corpus.store.file import explained
from poetstudio.corpus.store.poems import load_poem
from poetstudio.corpus.witnesses.collating import CollationReport, collate
from poetstudio.corpus.witnesses.readings import side_by_side, take_reading
from poetstudio.documents.formats.files import ReadOptions
from poetstudio.documents.poem import Poem, Witness
from poetstudio.documents.witnesses.places import Place
from poetstudio.documents.witnesses.side_by_side import SideBySide
from poetstudio.engine import Engine
from poetstudio.errors import InputError
from poetstudio.prosody.scanner import Scanner
from poetstudio.script.arguments import check_text
from poetstudio.translation import tr


class Corpus:
    """The SQLite file at `path`, or else the editor's own. It is made if it is not there.

    Use one from one thread, and close it, as `with` does. The modules of `poetstudio.corpus` do
    the rest, given its `db`.
    """

    def __init__(self, path: Path | str | None = None) -> None:
        self.db = open_database(Path(path) if path else None)
        self.path = path_of(self.db)
        self._engine = Engine()
        self._scans = CorpusScanner(self.db, self._engine)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.db.close()

    def scanner(self) -> Scanner:
        """One that reads the corpus's own words as they are listed."""
        with explained(self.path):
            self._engine.load_own_words(lambda: own_words(self.db.conn))
        return self._engine.scanner()

    def import_files(self, *paths: Path | str, **options: Any) -> ImportReport:
        """All of these files, folders and archives, or none. The options are `read_poems`'s."""
        _check_names(options, ReadOptions)
        files = [Path(path) for path in paths]
        with explained(self.path):
            return import_files(self.db, files, self.scanner(), ReadOptions(**options))

    def scan(self) -> int:
        """Scans the poems that are new or changed, and returns the number of their lines."""
        with explained(self.path):
            return self._scans.scan_pending()

    def search(self, text: str = "", **filters: Any) -> Iterator[Hit]:
        """The lines that have `text`; with filters alone, each poem's first line.

        The filters are those of `corpus search`, such as `poet`, `meter` and `rhyme`.
        """
        with explained(self.path):
            return self._explaining(browse(self.db, _query(text, filters)))

    def poem(self, poem_id: int) -> Poem:
        """A hit's poem, with its annotations and any stored scansion."""
        with explained(self.path):
            return load_poem(self.db, poem_id)

    def collate(
        self, path: Path | str, witness: Witness | str, author: str = "", **filters: Any
    ) -> CollationReport:
        """Records where the witness in this file differs from the poems that the filters choose.

        `witness` is a siglum, or a `Witness` with its description and date. For one poem, give
        `poems=(ID,)`.
        """
        witness = Witness(witness) if isinstance(witness, str) else witness
        with explained(self.path):
            query = _query("", filters)
            return collate(self.db, query, Path(path), witness, self.scanner(), author)

    def side_by_side(self, poem_id: int, spelling: bool = False) -> SideBySide:
        """Its `rows` have each witness's reading, judged by meter and rhyme."""
        with explained(self.path):
            return side_by_side(self.db, poem_id, self._engine, spelling)

    def take(self, poem_id: int, place: Place, siglum: str | None, author: str = "") -> None:
        """Takes a witness's reading at a row's `place` into the text; with None, the base's."""
        with explained(self.path):
            take_reading(self.db, poem_id, place, siglum, author)

    def export(
        self,
        path: Path | str,
        text: str = "",
        force: bool = False,
        witness: str | None = None,
        **filters: Any,
    ) -> int:
        """Writes the poems that `search` would find, and returns their number.

        The file's ending gives the format: any of `corpus export`. Without `force`, only an
        earlier export is replaced. With the siglum of a `witness`, it has that one's text.
        """
        with explained(self.path):
            query = _query(text, filters)
            poems, _ = export(self.db, query, Path(path), self._scans, force=force, witness=witness)
        return poems

    def _explaining(self, hits: Iterator[Hit]) -> Iterator[Hit]:
        with explained(self.path):
            yield from hits


def _query(text: str, filters: dict[str, Any]) -> Query:
    check_text(text)
    _check_names(filters, Query)
    return Query(text, **filters)


def _check_names(given: dict[str, Any], of: type[Query | ReadOptions]) -> None:
    known = [field.name for field in fields(of)]
    for name in given:
        if name not in known:
            raise InputError(tr("«{}» is not one of {}.", name, ", ".join(known)))
