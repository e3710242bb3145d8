import shutil
import sqlite3
from contextlib import closing
from datetime import timedelta
from pathlib import Path

import pytest
from corpus_support import DIL, YUSUF

from poetstudio.corpus.annotations.annotating import annotate, history, placed
from poetstudio.corpus.backups.automatic import back_up_if_due
from poetstudio.corpus.backups.copies import restore
from poetstudio.corpus.own_words.editing import add_word, find_words, remove_word
from poetstudio.corpus.own_words.listing import listed_words, own_words, own_words_in
from poetstudio.corpus.scanning.corpus_scanner import pending_lines
from poetstudio.corpus.store.poems import load_poem
from poetstudio.documents.poem import Annotation
from poetstudio.errors import InputError
from poetstudio.prosody.reading.own_words import OwnWord
from poetstudio.storage import has_log

RELEASED = Path(__file__).parents[2] / "released"


def say(db, poem, annotation, words=None):
    annotate(db, poem, placed(load_poem(db, poem), annotation, words), "")


def test_only_the_poems_that_have_the_word_are_scanned_again(filled, scans):
    add_word(filled, OwnWord("چمن", "chamn"))
    assert scans.scan_pending() == len(YUSUF)
    assert load_poem(filled, 1).lines[4].scan.verdict == "broken"
    remove_word(filled, *find_words(filled, "چَمن"))
    assert scans.scan_pending() == len(YUSUF)
    assert load_poem(filled, 1).lines[4].scan.verdict == "fits"


def test_a_word_for_one_language_leaves_the_other(filled):
    add_word(filled, OwnWord("دل", "dul", "ur"))
    assert pending_lines(filled) == len(DIL)


def test_a_word_that_only_an_emendation_has_is_found(filled, scans):
    say(filled, 1, Annotation("emendation", "سمن", 4), "چمن")
    scans.scan_pending()
    add_word(filled, OwnWord("سمن", "somon"))
    assert pending_lines(filled) == len(YUSUF)


def test_a_new_reading_replaces_the_old_one_in_any_spelling(db):
    add_word(db, OwnWord("كرد", "kord", "fa"))
    add_word(db, OwnWord("کرد", "kurd", "ur"))
    add_word(db, OwnWord("کَرد", "kard", "fa"))
    assert own_words(db.conn) == [OwnWord("کرد", "kurd", "ur"), OwnWord("کرد", "kard", "fa")]


def test_annotations_are_in_the_list_and_the_latest_reading_holds(filled):
    say(filled, 1, Annotation("word", "چُمُن", 4))
    assert [(w.word, w.poem, w.holds) for w in listed_words(filled.conn)] == [("چمن", 1, True)]
    add_word(filled, OwnWord("چمن", "chemen"))
    assert [(w.poem, w.holds) for w in listed_words(filled.conn)] == [(1, False), (None, True)]
    assert own_words(filled.conn) == [OwnWord("چمن", "chemen")]
    for listed in find_words(filled, "چمن"):
        remove_word(filled, listed)
    assert own_words(filled.conn) == []
    assert [bool(entry.withdrawn) for entry in history(filled, 1)] == [True]


@pytest.mark.parametrize(
    ("word", "reading", "cause"),
    [
        ("city", "shahr", "not one"),
        ("شهر من", "shahr", "not one"),
        ("شهر", "", "Add vowel marks"),
        ("شهر", "شهر", "Add vowel marks"),
        ("شهر", "بَحر", "other letters"),
        ("شهر", "bahr'); DROP TABLE own_words", "cannot be read"),
    ],
)
def test_a_reading_that_cannot_be_the_words_is_refused(db, word, reading, cause):
    with pytest.raises(InputError, match=cause):
        add_word(db, OwnWord(word, reading))
    assert own_words(db.conn) == []


def test_they_are_backed_up_when_they_change_and_restored(db, tmp_path):
    add_word(db, OwnWord("چمن", "chamn"))
    assert back_up_if_due(db, timedelta(0))
    assert not back_up_if_due(db, timedelta(0))
    add_word(db, latest := OwnWord("چمن", "chomon"))
    assert restore(back_up_if_due(db, timedelta(0)), tmp_path / "new.db").own_words == 1
    assert own_words_in(tmp_path / "new.db") == [latest]
    assert not has_log(tmp_path / "new.db")


def test_a_released_corpus_gives_its_words_and_is_left_as_it_was(tmp_path):
    released = RELEASED / "corpus.db"
    shutil.copy(released, path := tmp_path / "old.db")
    assert own_words_in(path) == ["گُوهرند"]
    assert path.read_bytes() == released.read_bytes()


def test_another_programs_database_is_refused(tmp_path):
    with closing(sqlite3.connect(path := tmp_path / "other.db")) as other:
        other.execute("CREATE TABLE own_words (x)")
    with pytest.raises(InputError, match="not a Poet Studio corpus"):
        own_words_in(path)
