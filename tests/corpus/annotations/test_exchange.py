"""Two people annotate one text, and send each other their exports."""

from itertools import count

import pytest
from corpus_support import NEY, ROWS, write_rows

from poetstudio.corpus.annotations.annotating import annotate, redo, undo
from poetstudio.corpus.annotations.review import review_queue
from poetstudio.corpus.annotations.settling import settle
from poetstudio.corpus.corrections.undoing import undo_last
from poetstudio.corpus.database import open_database
from poetstudio.corpus.exporting import export
from poetstudio.corpus.importing import import_files
from poetstudio.corpus.own_words.listing import own_words
from poetstudio.corpus.scanning.corpus_scanner import CorpusScanner
from poetstudio.corpus.search import Query
from poetstudio.corpus.sources import remove_source
from poetstudio.corpus.store.poems import load_poem, sources
from poetstudio.documents.edition import edited_lines, latest
from poetstudio.documents.poem import Annotation
from poetstudio.errors import InputError


def emendation(word):
    return Annotation("emendation", word, 0, 5, 8)


def word_in(db):
    return edited_lines(load_poem(db, 2))[0].split()[1]


@pytest.fixture
def corpus(scanner, tmp_path):
    opened = []

    def corpus(rows=ROWS):
        opened.append(db := open_database(tmp_path / f"{len(opened)}.db"))
        import_files(db, [write_rows(tmp_path / "rows.jsonl", rows)], scanner)
        return db

    yield corpus
    for db in opened:
        db.close()


@pytest.fixture(params=["jsonl", "xml"])
def file_of(request, scanner, tmp_path):
    names = count()

    def file_of(db):
        path = tmp_path / f"{next(names)}.{request.param}"
        export(db, Query(), path, CorpusScanner(db))
        return path

    return file_of


@pytest.fixture
def send(file_of, scanner):
    return lambda giver, taker: import_files(taker, [file_of(giver)], scanner)


@pytest.mark.parametrize("names", [("Omid", "Mina"), ("", ""), ("editor", "editor")])
@pytest.mark.parametrize(
    ("my_word", "her_word"),
    [
        (emendation("از"), emendation("آن")),
        (Annotation("vowels", "نِی", 0, 9, 11), Annotation("emendation", "از می", 0, 5, 11)),
        (emendation("از"), Annotation("gap", "torn", 0, 0, 8)),
        (Annotation("meter", "6"), Annotation("meter", "8")),
        (Annotation("checked"), Annotation("meter", "8")),
        (Annotation("weight", "u", 0, 0, 2), Annotation("weight", "-u", 0, 0, 2)),
        (
            Annotation("variant", "از", 0, 5, 8, None, "A"),
            Annotation("gap", "", 0, 5, 8, None, "A"),
        ),
    ],
)
def test_mine_stays_and_the_difference_is_counted(corpus, send, names, my_word, her_word):
    mine, hers = corpus(), corpus()
    own = annotate(mine, 2, my_word, names[0])
    annotate(hers, 2, her_word, names[1])
    report = send(hers, mine)
    assert load_poem(mine, 2).annotations == [own]
    assert report.differing == 1
    assert [hit.poem for hit in review_queue(mine, "differences", Query())] == [2]


def test_what_agrees_or_stands_elsewhere_holds_at_once(corpus, send):
    mine, hers = corpus(), corpus()
    for db in (mine, hers):
        annotate(db, 2, emendation("از"), "")
        annotate(db, 2, Annotation("note", str(id(db))), "")
    annotate(hers, 2, Annotation("meter", "6"), "")
    assert send(hers, mine).differing == 0
    assert latest(load_poem(mine, 2).annotations, "meter") == "6"


def test_i_choose_and_the_choice_lasts(corpus, send):
    mine, hers = corpus(), corpus()
    annotate(mine, 2, emendation("از"), "Omid")
    annotate(hers, 2, emendation("آن"), "Mina")
    send(hers, mine)
    settle(mine, 2, take_theirs=True, author="Omid")
    assert word_in(mine) == "آن"
    undo_last(mine, "Omid")
    settle(mine, 2, take_theirs=False, author="Omid")
    send(hers, mine)
    assert (word_in(mine), list(review_queue(mine, "differences", Query()))) == ("از", [])
    send(mine, hers)
    assert word_in(hers) == "آن"


def test_my_text_moves_with_me_to_a_new_corpus(corpus, send):
    mine, hers, new = corpus(), corpus(), corpus()
    annotate(mine, 2, emendation("از"), "Omid")
    annotate(hers, 2, emendation("آن"), "Mina")
    send(hers, mine)
    send(mine, new)
    annotate(hers, 2, emendation("زین"), "Mina")
    assert (send(hers, new).differing, word_in(new)) == (1, "از")


def test_my_remembered_word_stays_whatever_poem_hers_is_in(corpus, send):
    mine, hers = corpus(), corpus()
    annotate(mine, 1, Annotation("word", "غَم", 0, 28, 30), "")
    annotate(hers, 3, Annotation("word", "غُم", 2, 5, 7), "")
    assert (send(hers, mine).differing, own_words(mine.conn)) == (1, ["غَم"])


@pytest.mark.parametrize("name", ["Mina", ""])
def test_her_undo_and_redo_travel_in_whatever_order_the_files_come(corpus, file_of, scanner, name):
    mine, hers, late = corpus(), corpus(), corpus()
    annotate(hers, 2, emendation("ناگفتنی"), name)
    made = file_of(hers)
    undo(hers, name)
    undone = file_of(hers)
    redo(hers, name)
    assert "ناگفتنی" not in undone.read_text("utf-8")
    for db, path, word, withdrawn in (
        (mine, made, "ناگفتنی", 0),
        (mine, undone, "این", 1),
        (mine, made, "این", 0),
        (mine, file_of(hers), "ناگفتنی", 0),
        (late, undone, "این", 0),
        (late, made, "این", 0),
    ):
        assert (import_files(db, [path], scanner).withdrawn, word_in(db)) == (withdrawn, word)


def test_a_withdrawal_is_passed_on_and_goes_with_its_import(corpus, send):
    mine, hers, third = corpus(), corpus(), corpus()
    annotate(hers, 2, emendation("آن"), "Mina")
    send(hers, mine)
    send(mine, third)
    undo(hers, "Mina")
    send(hers, mine)
    send(mine, third)
    assert word_in(third) == "این"
    remove_source(mine, sources(mine)[-1].id)
    assert word_in(mine) == "آن"


def test_she_cannot_withdraw_mine(corpus, send):
    mine, hers = corpus(), corpus()
    annotate(mine, 2, emendation("از"), "")
    send(mine, hers)
    undo(hers, "", 1)
    send(hers, mine)
    assert word_in(mine) == "از"


def test_a_failed_import_withdraws_nothing(corpus, send, file_of, scanner, tmp_path):
    mine, hers = corpus(), corpus()
    annotate(hers, 2, emendation("آن"), "Mina")
    send(hers, mine)
    undo(hers, "Mina")
    with pytest.raises(InputError):
        import_files(mine, [file_of(hers), write_rows(tmp_path / "bad.jsonl", [3])], scanner)
    assert word_in(mine) == "آن"


def test_her_span_finds_its_words_in_a_copy_with_other_spaces(corpus, send):
    mine = corpus([ROWS[0], ROWS[1] | {"lines": [f"  {NEY[0]}", *NEY[1:]]}])
    annotate(hers := corpus(), 2, emendation("آن"), "Mina")
    send(hers, mine)
    assert edited_lines(load_poem(mine, 2))[0].split()[:3] == ["بشنو", "آن", "نی"]
