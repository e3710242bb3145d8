"""The file's tables. A released migration is never edited: a change is a new one at the end."""

import getpass
import os
from contextlib import suppress

from sqlite_utils import Database, Migrations

from poetstudio.corpus.store.file import APPLICATION_ID

migrations = Migrations("poetstudio")


@migrations()
def drafts(db: Database) -> None:
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    # AUTOINCREMENT: a window may still hold the id of a draft that another has deleted.
    db.execute("""
        CREATE TABLE drafts (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            text TEXT NOT NULL,
            path TEXT,
            settings TEXT NOT NULL,
            saved INTEGER NOT NULL,
            modified TEXT NOT NULL,
            revision INTEGER NOT NULL
        )
    """)


@migrations()
def corpus(db: Database) -> None:
    db.executescript("""
        -- One imported file. Until `imported` is set, nothing that came from it is seen.
        CREATE TABLE sources (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            name TEXT NOT NULL,
            imported TEXT
        );
        CREATE TABLE poets (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE);
        CREATE TABLE books (
            id INTEGER PRIMARY KEY,
            poet_id INTEGER NOT NULL REFERENCES poets,
            title TEXT NOT NULL,
            UNIQUE (poet_id, title)
        );
        -- The three labels are the source's. `revision` counts the changes that call for a scan.
        CREATE TABLE all_poems (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            source_id INTEGER NOT NULL REFERENCES sources,
            book_id INTEGER NOT NULL REFERENCES books,
            lang TEXT NOT NULL,
            size INTEGER NOT NULL,
            revision INTEGER NOT NULL DEFAULT 0,
            meter_label TEXT NOT NULL,
            form_label TEXT NOT NULL,
            rhyme_label TEXT NOT NULL,
            title TEXT NOT NULL,
            url TEXT NOT NULL,
            fingerprint BLOB NOT NULL
        );
        CREATE INDEX poems_by_book ON all_poems (book_id, source_id, size);
        CREATE INDEX poems_by_source ON all_poems (source_id);
        CREATE INDEX poems_by_fingerprint ON all_poems (fingerprint);
        CREATE VIEW poems AS SELECT * FROM all_poems
            WHERE +source_id NOT IN (SELECT id FROM sources WHERE imported IS NULL);

        -- Text as imported, never changed. A line's id holds its poem's, so a poem is a range
        -- of ids and a search hit needs no join. `position` is desktop Ganjoor's code.
        CREATE TABLE lines (
            id INTEGER PRIMARY KEY,
            poem_id INTEGER AS (id / 100000),
            number INTEGER AS (id % 100000),
            position INTEGER NOT NULL,
            meter_label TEXT NOT NULL,
            text TEXT NOT NULL
        );
        CREATE VIRTUAL TABLE line_keys
            USING fts5(key, content = '', columnsize = 0, tokenize = 'ascii');

        -- What people say. Undo sets `withdrawn`; no row is changed in any other way.
        CREATE TABLE all_annotations (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            source_id INTEGER REFERENCES sources,
            poem_id INTEGER NOT NULL REFERENCES all_poems ON DELETE CASCADE,
            kind TEXT NOT NULL,
            value TEXT NOT NULL,
            line INTEGER,
            start INTEGER,
            end INTEGER,
            last_line INTEGER,
            witness TEXT NOT NULL,
            folio TEXT NOT NULL,
            author TEXT NOT NULL,
            made TEXT NOT NULL,
            withdrawn TEXT,
            withdrawn_by TEXT
        );
        CREATE INDEX annotations_by_poem ON all_annotations (poem_id, made);
        CREATE INDEX annotations_by_kind ON all_annotations (kind, value);
        CREATE INDEX annotations_by_source ON all_annotations (source_id);
        CREATE VIEW annotations AS SELECT * FROM all_annotations
            WHERE coalesce(source_id, 0) NOT IN (SELECT id FROM sources WHERE imported IS NULL);

        -- What the scanner says. These four tables can be made again from the ones above.
        -- `model_meter` is its own choice; `meter` gives way to a person's.
        CREATE TABLE poem_scansions (
            poem_id INTEGER PRIMARY KEY REFERENCES all_poems ON DELETE CASCADE,
            revision INTEGER NOT NULL,
            model TEXT NOT NULL,
            scanned TEXT NOT NULL,
            model_meter TEXT NOT NULL,
            confidence REAL NOT NULL,
            meter TEXT NOT NULL,
            form TEXT NOT NULL,
            qafia TEXT NOT NULL,
            radif TEXT NOT NULL,
            doubt REAL NOT NULL
        );
        CREATE TABLE line_scansions (
            id INTEGER PRIMARY KEY,
            meter TEXT NOT NULL,
            verdict TEXT NOT NULL,
            pattern TEXT NOT NULL,
            licences TEXT NOT NULL,
            qafia TEXT NOT NULL,
            to_review INTEGER NOT NULL
        );
        CREATE INDEX lines_to_review ON line_scansions (id) WHERE to_review;
        -- The texts that a line has besides the imported one: as edited, and in each witness.
        CREATE TABLE readings (
            line_id INTEGER NOT NULL,
            text TEXT NOT NULL,
            letters TEXT NOT NULL,
            verdict TEXT NOT NULL,
            pattern TEXT NOT NULL,
            PRIMARY KEY (line_id, text)
        ) WITHOUT ROWID;
        -- How many lines of a poem have a meter, verdict, licence or pattern.
        CREATE TABLE tallies (
            facet TEXT NOT NULL,
            value TEXT NOT NULL,
            poem_id INTEGER NOT NULL REFERENCES all_poems ON DELETE CASCADE,
            lines INTEGER NOT NULL,
            PRIMARY KEY (facet, value, poem_id)
        ) WITHOUT ROWID;
        CREATE INDEX tallies_by_poem ON tallies (poem_id);
    """)


@migrations()
def draft_versions(db: Database) -> None:
    db.executescript("""
        -- The text comes last, so that a list of versions does not read it.
        CREATE TABLE draft_versions (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            draft_id INTEGER NOT NULL REFERENCES drafts ON DELETE CASCADE,
            written TEXT NOT NULL,
            size INTEGER NOT NULL,
            lost INTEGER NOT NULL,
            settings TEXT NOT NULL,
            text TEXT NOT NULL
        );
        CREATE INDEX versions_by_draft ON draft_versions (draft_id);
    """)


@migrations()
def shared_work(db: Database) -> None:
    db.executescript("""
        -- What an import holds that was there before it. It inherits that from one taken back.
        CREATE TABLE held_poems (
            poem_id INTEGER NOT NULL REFERENCES all_poems ON DELETE CASCADE,
            source_id INTEGER NOT NULL REFERENCES sources ON DELETE CASCADE,
            PRIMARY KEY (poem_id, source_id)
        ) WITHOUT ROWID;
        CREATE INDEX held_poems_by_source ON held_poems (source_id);
        CREATE TABLE held_annotations (
            annotation_id INTEGER NOT NULL REFERENCES all_annotations ON DELETE CASCADE,
            source_id INTEGER NOT NULL REFERENCES sources ON DELETE CASCADE,
            PRIMARY KEY (annotation_id, source_id)
        ) WITHOUT ROWID;
        CREATE INDEX held_annotations_by_source ON held_annotations (source_id);
        INSERT INTO held_poems
            SELECT DISTINCT poem_id, a.source_id FROM all_annotations AS a
            JOIN all_poems ON all_poems.id = poem_id WHERE a.source_id != all_poems.source_id;

        -- Undo and redo that were done in other corpora, as imports have told of them.
        CREATE TABLE withdrawals (
            poem_id INTEGER NOT NULL REFERENCES all_poems ON DELETE CASCADE,
            kind TEXT NOT NULL,
            made TEXT NOT NULL,
            decided TEXT NOT NULL,
            undone INTEGER NOT NULL,
            source_id INTEGER NOT NULL REFERENCES sources ON DELETE CASCADE,
            PRIMARY KEY (poem_id, kind, made, decided, source_id)
        ) WITHOUT ROWID;
        CREATE INDEX withdrawals_by_source ON withdrawals (source_id);
        -- When a person last undid or redid it in this corpus. No import overrules that.
        ALTER TABLE all_annotations ADD COLUMN decided TEXT;
        UPDATE all_annotations SET decided = withdrawn WHERE withdrawn IS NOT NULL;

        -- These may have been scanned with an imported annotation in the place of an earlier one.
        UPDATE all_poems SET revision = revision + 1 WHERE id IN (
            SELECT poem_id FROM all_annotations
            GROUP BY poem_id HAVING count(DISTINCT coalesce(source_id, 0)) > 1
        );
    """)


@migrations()
def account_names(db: Database) -> None:
    """Annotations were once signed with the account's name unasked. It is not to be exported."""
    db.execute("ALTER TABLE all_annotations ADD COLUMN by_account INTEGER NOT NULL DEFAULT 0")
    with suppress(OSError, KeyError):  # an account with no name, as in some containers
        if (account := getpass.getuser()) != os.environ.get("POETSTUDIO_AUTHOR"):
            db.execute(
                "UPDATE all_annotations SET by_account = 1 WHERE source_id IS NULL AND author = ?",
                [account],
            )


@migrations()
def other_languages(db: Database) -> None:
    db.executescript("""
        -- The source's code for a language that is not scanned. A poem has it if all its lines do.
        ALTER TABLE lines ADD COLUMN other_lang TEXT NOT NULL DEFAULT '';
        ALTER TABLE all_poems ADD COLUMN other_lang TEXT NOT NULL DEFAULT '';
    """)


@migrations()
def urdu_rhymes(db: Database) -> None:
    """Their stored rhymes were folded as Persian."""
    db.execute("UPDATE all_poems SET revision = revision + 1 WHERE lang = 'ur'")


@migrations()
def own_words(db: Database) -> None:
    db.execute("""
        -- How a person wants a word read everywhere. With no `lang`, it holds in both languages.
        -- A change is a new row, so the ids show whether there is work to back up.
        CREATE TABLE own_words (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            word TEXT NOT NULL,
            reading TEXT NOT NULL,
            lang TEXT,
            made TEXT NOT NULL
        )
    """)


@migrations()
def notebook(db: Database) -> None:
    db.executescript("""
        -- What the poet says of a draft. `tags` is a JSON list; `binned` is when it was deleted.
        ALTER TABLE drafts ADD COLUMN title TEXT NOT NULL DEFAULT '';
        ALTER TABLE drafts ADD COLUMN date TEXT NOT NULL DEFAULT '2000-01-01';
        ALTER TABLE drafts ADD COLUMN tags TEXT NOT NULL DEFAULT '[]';
        ALTER TABLE drafts ADD COLUMN finished INTEGER NOT NULL DEFAULT 0;
        ALTER TABLE drafts ADD COLUMN binned TEXT;
        UPDATE drafts SET title = coalesce(json_extract(settings, '$.title'), '')
            WHERE json_valid(settings);
        UPDATE drafts SET date = coalesce(
            (SELECT date(min(written), 'localtime') FROM draft_versions WHERE draft_id = drafts.id),
            date(modified, 'localtime'),
            date
        );

        CREATE TABLE collections (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL);
        CREATE TABLE collected (
            collection_id INTEGER NOT NULL REFERENCES collections ON DELETE CASCADE,
            draft_id INTEGER NOT NULL REFERENCES drafts ON DELETE CASCADE,
            place INTEGER NOT NULL,
            PRIMARY KEY (collection_id, draft_id)
        ) WITHOUT ROWID;
        CREATE INDEX collected_by_draft ON collected (draft_id);
        CREATE INDEX collected_in_order ON collected (collection_id, place);

        -- Meters and rhymes, for searching. It can be made again; `stamp` says what it is of.
        CREATE TABLE draft_scansions (
            draft_id INTEGER PRIMARY KEY REFERENCES drafts ON DELETE CASCADE,
            stamp TEXT NOT NULL,
            poems TEXT NOT NULL
        );
    """)


@migrations()
def research(db: Database) -> None:
    db.executescript("""
        -- The index of words. These four tables can be made again from the poems.
        -- A spelling has a row for each piece that its half-spaces part, with ids in a run.
        CREATE TABLE vocabulary (
            id INTEGER PRIMARY KEY,
            spelling TEXT NOT NULL,
            lang TEXT NOT NULL,
            part INTEGER NOT NULL,
            key TEXT NOT NULL,
            word TEXT NOT NULL
        );
        CREATE INDEX vocabulary_by_spelling ON vocabulary (spelling) WHERE part = 0;
        -- A poem's edited text, as ids of the vocabulary. A new `id` shows that it has changed.
        CREATE TABLE poem_words (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            poem_id INTEGER NOT NULL UNIQUE REFERENCES all_poems ON DELETE CASCADE,
            tokens BLOB NOT NULL
        );
        CREATE TABLE edited_lines (
            id INTEGER PRIMARY KEY,
            poem_id INTEGER NOT NULL REFERENCES poem_words (poem_id) ON DELETE CASCADE,
            text TEXT NOT NULL
        );
        CREATE INDEX edited_lines_by_poem ON edited_lines (poem_id);
        CREATE TABLE poem_rhymes (
            poem_id INTEGER PRIMARY KEY REFERENCES poem_words (poem_id) ON DELETE CASCADE,
            qafia TEXT NOT NULL,
            radif TEXT NOT NULL,
            written TEXT NOT NULL
        );
        -- The short vowels that the scanner reads, a character for each letter.
        ALTER TABLE line_scansions ADD COLUMN vowels TEXT NOT NULL DEFAULT '';
        UPDATE poem_scansions SET revision = -1;

        ALTER TABLE poets ADD COLUMN born INTEGER;
        ALTER TABLE poets ADD COLUMN died INTEGER;

        -- A poem that is 'deleted', or 'recut' into others, is only hidden: that can be undone.
        -- One that was cut from others has its `place` in the book where its first line was.
        ALTER TABLE all_poems ADD COLUMN removed TEXT NOT NULL DEFAULT '';
        ALTER TABLE all_poems ADD COLUMN place INTEGER;
        CREATE INDEX removed_poems ON all_poems (id) WHERE removed != '';
        CREATE INDEX placed_poems ON all_poems (place) WHERE place IS NOT NULL;
        DROP INDEX poems_by_book;
        CREATE INDEX poems_by_book ON all_poems (book_id, source_id, size, removed);
        DROP VIEW poems;
        CREATE VIEW poems AS SELECT * FROM all_poems
            WHERE +source_id NOT IN (SELECT id FROM sources WHERE imported IS NULL)
            AND removed = '';
        -- The first of the annotations that followed their lines from poem to poem.
        ALTER TABLE all_annotations ADD COLUMN copy_of INTEGER;
        DROP VIEW annotations;
        CREATE VIEW annotations AS SELECT * FROM all_annotations
            WHERE coalesce(source_id, 0) NOT IN (SELECT id FROM sources WHERE imported IS NULL)
            AND +poem_id NOT IN (SELECT id FROM all_poems WHERE removed != '');

        -- What people have put right. `subject` and `outcome` are only for telling of it.
        CREATE TABLE corrections (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            kind TEXT NOT NULL,
            subject TEXT NOT NULL,
            outcome TEXT NOT NULL,
            author TEXT NOT NULL,
            made TEXT NOT NULL,
            withdrawn TEXT
        );
        -- A field of a poem, or with no poem, of the poet who is named.
        CREATE TABLE changes (
            correction_id INTEGER NOT NULL REFERENCES corrections ON DELETE CASCADE,
            poem_id INTEGER REFERENCES all_poems ON DELETE CASCADE,
            poet TEXT,
            field TEXT NOT NULL,
            old,
            new
        );
        CREATE INDEX changes_by_correction ON changes (correction_id);
        CREATE INDEX changes_by_poem ON changes (poem_id);
    """)


@migrations()
def editions(db: Database) -> None:
    db.executescript("""
        -- The register. What a witness reads is in the annotations that have its siglum.
        -- A file may hold several editions, so an imported entry holds from its `first_poem` on.
        CREATE TABLE witnesses (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            source_id INTEGER REFERENCES sources ON DELETE CASCADE,
            first_poem INTEGER NOT NULL,
            siglum TEXT NOT NULL,
            description TEXT NOT NULL,
            date TEXT NOT NULL
        );
        CREATE INDEX witnesses_by_siglum ON witnesses (siglum);
        -- The annotations that a correction has added, and those that it has withdrawn.
        CREATE TABLE revised_annotations (
            correction_id INTEGER NOT NULL REFERENCES corrections ON DELETE CASCADE,
            annotation_id INTEGER NOT NULL REFERENCES all_annotations ON DELETE CASCADE,
            added INTEGER NOT NULL,
            PRIMARY KEY (correction_id, annotation_id)
        ) WITHOUT ROWID;
        CREATE INDEX revised_by_annotation ON revised_annotations (annotation_id);
        CREATE INDEX annotations_by_first ON all_annotations (coalesce(copy_of, id));
    """)
