import random

import pytest
from corpus_support import BROKEN, NEY, YUSUF

from poetstudio.corpus.annotations.annotating import annotate, history, placed, redo, undo
from poetstudio.corpus.annotations.review import review_queue
from poetstudio.corpus.database import open_database, path_of
from poetstudio.corpus.own_words.listing import own_words
from poetstudio.corpus.scanning import corpus_scanner
from poetstudio.corpus.scanning.corpus_scanner import pending_lines
from poetstudio.corpus.search import Query, find_lines, find_poems
from poetstudio.corpus.store.poems import load_poem
from poetstudio.documents.edition import edited, in_imported
from poetstudio.documents.poem import Annotation
from poetstudio.errors import InputError


@pytest.fixture
def say(filled, scans):
    def say(poem, kind, value="", line=None, on=None, author="Mina", **more):
        said = Annotation(kind, value, line, **more)
        if line is not None:
            said = placed(load_poem(filled, poem), said, on)
        annotate(filled, poem, said, author)
        return scans.analyse(poem)

    return say


def queue(db):
    return [(hit.poem, hit.line) for hit in review_queue(db, None, Query(lang="fa"))]


def test_the_queue_has_the_wrong_label_and_the_broken_line(filled):
    assert queue(filled) == [(2, 0), (1, 3)]


def test_source_scanner_and_people_are_kept_apart(filled, say):
    say(2, "meter", "8", author="Omid")
    labels = say(2, "meter", "فاعلاتن فاعلاتن فاعلن").labels()
    assert [label[:2] for label in labels] == [
        ("source", "2"),
        ("scanner", "6"),
        ("Omid", "8"),
        ("Mina", "6"),
    ]
    assert all(label.when for label in labels[1:])
    assert queue(filled) == [(1, 3)]


def test_a_checked_label_is_upheld(filled, say):
    assert say(2, "checked").poem.scan.meter == "2"
    assert (2, 0) not in [hit[:2] for hit in review_queue(filled, "labels", Query())]


def test_a_new_model_leaves_a_persons_meter(filled, say, scans):
    say(2, "meter", "8")
    filled.execute("UPDATE poem_scansions SET model = 'older'")
    assert scans.scan_pending() == 16
    scan = load_poem(filled, 2).scan
    assert (scan.meter, scan.model_meter) == ("8", "6")


def test_a_line_may_have_its_own_meter(filled, say):
    assert say(2, "meter", "23", line=1).lines[1].meter.id == "23"
    assert [hit.line for hit in find_lines(filled, Query("میکند", meter="23"))] == [1]


def test_an_emendation_is_scanned_and_the_original_stays(filled, say):
    analysis = say(1, "emendation", "سر شوریده", 3, "سر")
    assert (analysis.lines[3].text, analysis.lines[3].verdict) == (YUSUF[3], "fits")
    ((_, original),) = analysis.witness_texts[3]
    assert (original.text, original.verdict) == (BROKEN, "broken")
    assert load_poem(filled, 1).lines[3].text == BROKEN
    assert [hit.text for hit in find_lines(filled, Query("شوریده"))] == [YUSUF[3]]
    assert queue(filled) == [(2, 0)]


def test_each_witness_is_scanned_with_all_its_variants(filled, say):
    say(2, "variant", "از", 0, "این", witness="A", folio="1v")
    say(2, "variant", "حکایت", 0, "شکایت", witness="A")
    analysis = say(2, "gap", "torn", 0, "چون شکایت", witness="B")
    assert analysis.lines[0].text == NEY[0]
    assert [(name, line.text, line.sound) for name, line in analysis.witness_texts[0]] == [
        ("A", "بشنو از نی چون حکایت می‌کند", True),
        ("B", "بشنو این نی […] می‌کند", False),
    ]


@pytest.mark.parametrize(("kind", "on"), [("gap", "سر"), ("checked", None)])
def test_a_gap_or_a_check_settles_a_line(filled, say, kind, on):
    say(1, kind, line=3, on=on)
    assert queue(filled) == [(2, 0)]


def test_a_corrected_weight_is_in_the_stored_pattern(filled, say):
    say(2, "weight", "u", 1, "از")
    assert load_poem(filled, 2).lines[1].scan.pattern == "uu---u---u-"


def test_a_word_is_read_so_everywhere_only_if_remembered(filled, say, scans):
    say(1, "vowels", "غُم", 0)
    assert "qom" in scans.analyse(1).lines[0].phonemes
    assert "qom" not in scans.analyse(3).lines[2].phonemes
    say(1, "word", "غُم", 0)
    assert (own_words(filled.conn), pending_lines(filled)) == (["غُم"], 4)
    assert "qom" in scans.analyse(3).lines[2].phonemes
    undo(filled, "Mina")
    assert "qom" not in scans.analyse(3).lines[2].phonemes


def test_undo_takes_only_ones_own_and_keeps_the_history(filled, say):
    say(1, "tag", "امید", 0, "غم مخور")
    say(3, "tag", "امید", author="Omid")
    undo(filled, "Mina")
    assert list(find_poems(filled, Query(tag="امید"))) == [3]
    assert history(filled, 1)[0].withdrawn_by == "Mina"
    with pytest.raises(InputError, match="nothing to undo"):
        undo(filled, "Mina")
    redo(filled, "Mina")
    assert list(find_poems(filled, Query(tag="امید"))) == [1, 3]


@pytest.mark.parametrize(
    ("said", "cause"),
    [
        (Annotation("meter", "nonesuch"), "no meter"),
        (Annotation("note", " "), "empty"),
        (Annotation("note", "x", 9), "no line 10"),
        (Annotation("tag", "x", 0, 3, 99), "not within"),
        (Annotation("weight", "long", 0, 0, 2), "A weight is"),
        (Annotation("vowels", "دِل", 0, 0, 4), "keep the letters"),
        (Annotation("variant", "x", 0, 0, 4), "witness"),
        (Annotation("emendation", "a\nb", 0, 0, 4), "one line"),
        (Annotation("emendation", "x"), "needs a line"),
    ],
)
def test_a_slip_is_refused(filled, said, cause):
    with pytest.raises(InputError, match=cause):
        annotate(filled, 1, said, "Mina")


def test_a_scan_under_way_does_not_overwrite_another_windows_work(filled, scans, monkeypatch):
    annotate(filled, 2, Annotation("note", "first"), "Mina")
    analyse = corpus_scanner.analyse

    def interrupted(poem, scanner):
        monkeypatch.undo()
        with open_database(path_of(filled)) as other:
            annotate(other, 2, Annotation("meter", "8"), "Omid")
        return analyse(poem, scanner)

    monkeypatch.setattr(corpus_scanner, "analyse", interrupted)
    scans.scan_pending()
    poem = load_poem(filled, 2)
    assert (poem.scan.meter, len(poem.annotations)) == ("8", 2)


def test_a_letter_that_no_edit_touches_maps_back_to_itself():
    chance, text = random.Random(3), "abcdefghijklmnop"
    for _ in range(300):
        spans = [sorted(chance.choices(range(17), k=2)) for _ in range(3)]
        edits = [Annotation("emendation", "#" * chance.randrange(4), 0, *span) for span in spans]
        for at, letter in enumerate(edited(text, edits)):
            if letter != "#":
                assert text[slice(*in_imported((at, at + 1), edits))] == letter
