"""Writing the index. Each piece of each spelling has a number, and a poem is a row of them."""

import json
import re
from collections.abc import Iterable, Sequence

from sqlite_utils import Database

from poetstudio.corpus.database import transaction
from poetstudio.corpus.store.poems import load_poem
from poetstudio.corpus.words.pieces import WRITTEN_WORD, pieces_of
from poetstudio.corpus.words.rhymes import rhyme_of
from poetstudio.documents.edition import edited_lines
from poetstudio.documents.poem import LINE_IDS, Poem, Position, Progress, no_progress
from poetstudio.errors import InputError
from poetstudio.script.languages import LANGS
from poetstudio.script.letters import ZWNJ, Lang, bare, strip_vowels
from poetstudio.translation import tr

TOKEN_BYTES = 3
# The first numbers close a line, and tell what kind it was.
VERSE_END, HALF_COUPLET, PROSE_END, FIRST_WORD = range(4)

_MOST_TOKENS = 2 ** (8 * TOKEN_BYTES)
_PLAIN = re.compile(f"[آابپتثجچحخدذرزژسشصضطظعغفقکگلمنوهی{ZWNJ}]+(?<!{ZWNJ}ی)")
_BATCH = 15_000  # lines


class Indexer:
    """Remembers the spellings that it has met, so one should serve a whole import."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._tokens: dict[Lang, dict[str, bytes]] = {lang: {} for lang in LANGS}

    def add(self, poems: Sequence[tuple[Poem, int]]) -> None:
        """Indexes the edited text of poems, each given with the revision that it was read at."""
        texts = [edited_lines(poem) for poem, _ in poems]
        words = [[WRITTEN_WORD.findall(text) for text in own] for own in texts]
        for lang, known in self._tokens.items():
            its = (w for (poem, _), w in zip(poems, words, strict=True) if poem.language == lang)
            if new := {word for lines in its for line in lines for word in line}.difference(known):
                self._learn(sorted(new), lang)
        rows = [
            (poem, revision, own, self._encoded(poem, lines), rhyme_of(poem, own))
            for (poem, revision), own, lines in zip(poems, texts, words, strict=True)
        ]
        with transaction(self._db):
            execute = self._db.conn.execute
            for poem, revision, own, tokens, rhyme in rows:
                # A person who has annotated meanwhile has made this text old.
                stored = execute(
                    "INSERT OR IGNORE INTO poem_words (poem_id, tokens)"
                    " SELECT id, ? FROM all_poems WHERE id = ? AND revision = ?",
                    [tokens, poem.id, revision],
                )
                if stored.rowcount and rhyme:
                    execute("INSERT INTO poem_rhymes VALUES (?, ?, ?, ?)", [poem.id, *rhyme])
                if stored.rowcount and poem.annotations:
                    self._db.conn.executemany(
                        "INSERT INTO edited_lines VALUES (?, ?, ?)",
                        [
                            (poem.id * LINE_IDS + at, poem.id, text)
                            for at, text in enumerate(own)
                            if text != poem.lines[at].text
                        ],
                    )

    def _encoded(self, poem: Poem, lines: Sequence[Sequence[str]]) -> bytes:
        known = self._tokens[poem.language]
        parts: list[bytes] = []
        for line, words in zip(poem.lines, lines, strict=True):
            parts += map(known.__getitem__, words)
            parts.append(_ENDS[line.position])
        return b"".join(parts)

    def _learn(self, words: Sequence[str], lang: Lang) -> None:
        spellings = {word: strip_vowels(word) for word in words}
        rows = {
            spelling: [
                (spelling, lang, part, piece.key, "" if part else _counted_as(spelling, lang))
                for part, piece in enumerate(pieces_of(spelling))
            ]
            for spelling in spellings.values()
        }
        query = (
            "SELECT spelling, id FROM vocabulary WHERE lang = ? AND part = 0"
            " AND spelling IN (SELECT value FROM json_each(?))"
        )
        with transaction(self._db):
            firsts = dict(self._db.execute(query, [lang, json.dumps(list(rows))]))
            (last,) = self._db.execute("SELECT max(id) FROM vocabulary").fetchone()
            free = last + 1 if last else FIRST_WORD
            new: list[tuple[object, ...]] = []
            for spelling in sorted(rows.keys() - firsts.keys()):
                firsts[spelling] = free + len(new)
                new += rows[spelling]
            if free + len(new) > _MOST_TOKENS:
                raise InputError(tr("A corpus has at most {:,} different words.", _MOST_TOKENS))
            self._db.conn.executemany(
                "INSERT INTO vocabulary VALUES (?, ?, ?, ?, ?, ?)",
                ((number, *row) for number, row in enumerate(new, free)),
            )
        for word, spelling in spellings.items():
            first = firsts[spelling]
            self._tokens[lang][word] = _packed(range(first, first + len(rows[spelling])))


def _counted_as(spelling: str, lang: Lang) -> str:
    """`bare`, which nearly all words can be spared, as it is slow."""
    return spelling.replace(ZWNJ, "") if _PLAIN.fullmatch(spelling) else bare(spelling, lang)


def _packed(tokens: Iterable[int]) -> bytes:
    return b"".join(token.to_bytes(TOKEN_BYTES, "little") for token in tokens)


_ENDS = {
    position: _packed([VERSE_END if position.is_verse else PROSE_END]) for position in Position
} | dict.fromkeys((Position.FIRST, Position.CENTRED_FIRST), _packed([HALF_COUPLET]))


def index_pending(db: Database, progress: Progress = no_progress) -> None:
    """Indexes the poems that were annotated or cut anew, and those of an older corpus."""
    pending = db.execute(
        "SELECT id, revision FROM all_poems WHERE id IN"
        " (SELECT id FROM poems WHERE id NOT IN (SELECT poem_id FROM poem_words)) ORDER BY id"
    ).fetchall()
    indexer, size = Indexer(db), 0
    batch: list[tuple[Poem, int]] = []
    for done, (poem_id, revision) in enumerate(pending, 1):
        batch.append((poem := load_poem(db, poem_id), revision))
        size += len(poem.lines)
        if size >= _BATCH or done == len(pending):
            indexer.add(batch)
            progress(tr("Indexing words"), done, len(pending))
            batch, size = [], 0


def forget_words(db: Database, poem_id: int) -> None:
    db.execute("DELETE FROM poem_words WHERE poem_id = ?", [poem_id])
