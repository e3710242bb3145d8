"""One list of own words: those that were added to it, and the corpus's `word` annotations."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from poetstudio.corpus.store.file import APPLICATION_ID, explained, has_content, set_stray_log_aside
from poetstudio.corpus.store.precedence import StandingAnnotation, overruling
from poetstudio.documents.poem import Annotation
from poetstudio.errors import InputError
from poetstudio.prosody.reading.own_words import OwnWord
from poetstudio.script.letters import WORD, Lang, bare, strip_vowels
from poetstudio.storage import sqlite_uri
from poetstudio.translation import tr

_TIMEOUT = 0.05  # seconds; a writer locks readers out only for a moment
_QUERIES = {
    "own_words": "SELECT word, reading, lang, made, id FROM own_words ORDER BY id",
    "annotations": "SELECT id, value, author, made, source_id, poem_id FROM annotations"
    " WHERE kind = 'word' AND withdrawn IS NULL ORDER BY id",
}
_Rows = tuple[tuple[Any, ...], ...]


class ListedWord(NamedTuple):
    word: str
    reading: str
    lang: Lang | None  # None where it holds in both
    made: str
    id: int  # among the own words, or with `poem` among the annotations
    poem: int | None = None  # that an annotation was made in
    holds: bool = True  # or else a later reading of the word does


def spelling_key(word: str) -> tuple[str, ...]:
    """The same for two spellings that differ only in vowel marks and letter forms."""
    return tuple(bare(piece, "ur") for piece in WORD.findall(word))


def listed_words(connection: sqlite3.Connection) -> Sequence[ListedWord]:
    """Of two readings of a word, the one that holds comes later."""
    # A file that is only being read is not migrated, so it may lack a table.
    tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
    added, annotated = (
        tuple(connection.execute(query)) if table in tables else ()
        for table, query in _QUERIES.items()
    )
    return _merged(added, annotated)


def own_words(connection: sqlite3.Connection) -> list[OwnWord | str]:
    """Those that hold, as an engine takes them."""
    return [
        listed.reading if listed.poem else OwnWord(listed.word, listed.reading, listed.lang)
        for listed in listed_words(connection)
        if listed.holds
    ]


def own_words_in(path: Path) -> list[OwnWord | str]:
    """Of the corpus at `path`, which is not made, migrated or waited for. With no file, none.

    Only for a file that this process does not have open.
    """
    try:
        if not has_content(path):
            return []
        set_stray_log_aside(path)
        # Opened read-only, SQLite could not clear its log away, and the file would seem in use.
        uri = sqlite_uri(path.resolve(), "mode=rw")
        with explained(path), closing(sqlite3.connect(uri, _TIMEOUT, uri=True)) as connection:
            connection.execute("PRAGMA trusted_schema = OFF")
            if connection.execute("PRAGMA application_id").fetchone() != (APPLICATION_ID,):
                raise InputError(tr("{} is not a Poet Studio corpus.", path))
            return own_words(connection)
    except (OSError, sqlite3.Error) as error:
        raise InputError(tr("{} cannot be read: {}.", path, error)) from error


@lru_cache(maxsize=1)  # they are asked for before every poem's scan
def _merged(added: _Rows, annotated: _Rows) -> Sequence[ListedWord]:
    standing = [
        StandingAnnotation(
            Annotation("word", value, author=author, made=made, id=number), source, poem
        )
        for number, value, author, made, source, poem in annotated
    ]
    waiting = overruling(standing, None)
    imported: list[ListedWord] = []
    made_here = [ListedWord(*row) for row in added]
    for said, source, poem in standing:
        if said.id not in waiting:
            listed = ListedWord(
                strip_vowels(said.value), said.value, None, said.made, said.id, poem
            )
            (made_here if source is None else imported).append(listed)
    # An import never displaces what a person has chosen here, however late it was made.
    words = imported + sorted(made_here, key=lambda listed: listed.made)
    last = {(spelling_key(listed.word), listed.lang): at for at, listed in enumerate(words)}

    def holds(at: int) -> bool:
        key = spelling_key(words[at].word)
        return at == max(last[key, words[at].lang], last.get((key, None), at))

    return tuple(listed._replace(holds=holds(at)) for at, listed in enumerate(words))
