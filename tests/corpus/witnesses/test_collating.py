import subprocess
import sys

import pytest
from corpus_support import CASES, KUZE, NEY, YUSUF, write_rows
from edition_support import ADDED, COPY, SAQI, divan, place_of, text_of, write_witness

from poetstudio import Corpus, InputError
from poetstudio.corpus.annotations.annotating import annotate
from poetstudio.corpus.annotations.settling import settle
from poetstudio.corpus.backups.automatic import back_up_if_due
from poetstudio.corpus.corrections import journal
from poetstudio.corpus.corrections.recutting import join_poems, split_poem
from poetstudio.corpus.corrections.undoing import redo_last, undo_last
from poetstudio.corpus.sources import remove_source
from poetstudio.corpus.store.poems import differences
from poetstudio.corpus.witnesses import collating, register
from poetstudio.corpus.witnesses.readings import annotate_for
from poetstudio.documents.poem import Annotation, Witness


def test_swapped_and_missing_couplets_and_a_variant_are_recorded(corpus):
    report = corpus.collate(CASES / "witness-b.txt", "B", poems=(1,))
    said = [(a.kind, a.line, a.value) for a in corpus.poem(1).annotations if a.kind != "spelling"]
    assert said[1:] == [
        ("order", 6, "-3 1"), ("order", 7, "-4 2"), ("omission", 10, ""), ("omission", 11, ""),
        ("variant", 12, "ار"),
    ]  # fmt: skip
    assert "Variants: 1. Verses omitted: 1; added: 0; moved: 1." in str(report)
    rows = (CASES / "witness-b.txt").read_text("utf-8").splitlines()[1:]
    assert text_of(corpus, "B") == ["\t".join(rows).split("\t")]


def test_a_book_keeps_its_order_and_the_poems_that_the_base_lacks(corpus, tmp_path):
    report = corpus.collate(write_witness(tmp_path / "a.txt", KUZE, YUSUF, COPY), "A")
    assert (report.poems, report.lacking, report.added) == ([2, 1], 1, KUZE[:1])
    corpus.collate(write_witness(tmp_path / "second volume.txt", NEY), "A")
    assert text_of(corpus, "A") == [KUZE, YUSUF, COPY, NEY]
    assert text_of(corpus, "A", poems=(2,)) == [YUSUF]
    assert text_of(corpus) == [SAQI, YUSUF, NEY]


def test_collating_again_replaces_and_undo_brings_back(collated, tmp_path):
    assert collated.collate(tmp_path / "b.txt", "ب").correction is None
    report = collated.collate(write_witness(tmp_path / "again.txt", SAQI[2:]), "ب", "Omid")
    assert report.replaced and text_of(collated, "ب") == [SAQI[2:]]
    with pytest.raises(InputError, match="later correction"):
        journal.switch(collated.db, 1, undo=True)
    undo_last(collated.db, "Omid")
    assert text_of(collated, "ب") == [COPY]
    undo_last(collated.db, "Omid")
    assert collated.poem(1).annotations == []
    redo_last(collated.db, "Omid")
    assert text_of(collated, "ب") == [COPY]
    collated.collate(write_witness(tmp_path / "third.txt", SAQI), "ب")
    with pytest.raises(InputError, match="later correction"):
        journal.switch(collated.db, 2, undo=False)


def test_a_witness_outlasts_recutting(collated):
    _, (first, second) = split_poem(collated.db, 1, 8, "Omid")
    assert text_of(collated, "ب") == [COPY[:8], COPY[8:]]
    _, (whole,) = join_poems(collated.db, first, second, "Omid")
    join_poems(collated.db, whole, 2, "Omid")
    assert text_of(collated, "ب") == [COPY]
    for _ in range(3):
        undo_last(collated.db, "Omid")
    assert text_of(collated, "ب", poems=(1,)) == [COPY]


def test_readings_are_judged(collated):
    good, bad = (place_of(collated, "words", word).cells for word in ("زلف", "امنیت"))
    assert (good["ب"].judgement[:2], good["ب"].in_text) == (("fits", "kept"), False)
    assert (bad["ب"].judgement.meter, bad[None].judgement.meter) == ("broken", "fits")
    assert place_of(collated, "addition").cells["ب"].judgement[:2] == ("fits", "kept")


def test_a_reading_that_breaks_the_rhyme_or_fits_only_with_another_says_so(corpus, tmp_path):
    copy = [
        *SAQI[:8],
        "شبی تار است و بیم موج و گردابی چنین هایل",
        "کجا دانند حال ما سبکباران این دریا",
    ]
    copy[4] = "مرا در منزل جانان چه امن و عیش هر لحظه"
    corpus.collate(write_witness(tmp_path / "a.txt", [*copy[:9], copy[9][:-8] + "بی‌خبر"]), "A")
    cells = [row.cells["A"] for row in corpus.side_by_side(1).places if row.place.kind == "words"]
    assert cells[-1].judgement.rhyme == "broken"
    assert ("fits", "broken") in [(cell.judgement.meter, cell.if_taken) for cell in cells]


def test_taking_every_reading_gives_the_witness_and_taking_the_bases_gives_that(collated):
    for siglum, expected in (("ب", [*COPY[:8], SAQI[8], *COPY[9:]]), (None, SAQI)):
        for row in collated.side_by_side(1).places:
            collated.take(1, row.place, siglum, "Omid")
        assert text_of(collated, poems=(1,)) == [expected]
        assert text_of(collated, "ب") == [COPY]
    undo_last(collated.db, "Omid")
    assert text_of(collated, poems=(1,))[0][4:6] == SAQI[6:8]
    with pytest.raises(InputError, match="already"):
        collated.take(1, place_of(collated, "addition").place, None)


def test_a_variant_and_an_added_couplet_are_found_by_a_search(collated):
    collated.scan()
    assert [hit.text for hit in collated.search("تاب زلف")] == [COPY[3]]
    assert [hit.text for hit in collated.search("جام می")] == [ADDED[1]]


@pytest.mark.parametrize("name", ["out.xml", "out.jsonl", "backup"])
def test_an_edition_comes_back_whole(collated, tmp_path, name):
    collated.collate(write_witness(tmp_path / "a.txt", NEY, KUZE, ADDED + SAQI[2:]), "A 1", "Omid")
    register.describe(collated.db, "ج", "Not collated yet")
    for kind in ("addition", "order"):
        collated.take(1, place_of(collated, kind).place, "ب", "Omid")
    for kind in ("supplied", "unclear", "page"):
        annotate(collated.db, 1, Annotation(kind, "", 3, 2, 9, folio="2r"), "Omid")
    with Corpus(back_up_if_due(collated.db) if name == "backup" else tmp_path / "new.db") as new:
        if name != "backup":
            collated.export(tmp_path / name)
            new.import_files(tmp_path / name)
            assert collated.import_files(tmp_path / name).annotations == 0
        assert [a[:-1] for a in new.poem(1).annotations] == [
            a[:-1] for a in collated.poem(1).annotations
        ]
        for siglum in ("ب", "A 1"):
            assert text_of(new, siglum) == text_of(collated, siglum)
        assert [own[1:] for own in register.registered(new.db)] == [
            own[1:] for own in register.registered(collated.db)
        ]


def test_a_reading_may_have_several_witnesses(corpus):
    annotate_for(corpus.db, 1, Annotation("variant", "زلف", 3, 6, 9), ["A", "B"], "")
    assert text_of(corpus, "A") == text_of(corpus, "B") == [[*SAQI[:3], COPY[3], *SAQI[4:]]]
    undo_last(corpus.db, "")
    assert corpus.poem(1).annotations == []


def test_a_siglum_is_not_given_to_another_manuscript_unawares(collated, tmp_path):
    with pytest.raises(InputError, match="already «ایاصوفیه"):
        collated.collate(tmp_path / "b.txt", Witness("ب", "Bodleian"))
    with pytest.raises(InputError, match="Undo those first"):
        register.remove(collated.db, "ب")
    assert register.describe(collated.db, "ب", date="813") == ("ب", "ایاصوفیه ۳۹۴۵", "813")


@pytest.mark.parametrize("name", ["out.xml", "out.jsonl"])
def test_two_editions_keep_their_own_witness_of_one_siglum(collated, tmp_path, name):
    said = {"kind": "variant", "value": "آن", "line": 0, "start": 0, "end": 3, "witness": "ب"}
    row = {"lines": KUZE, "annotations": [said], "witnesses": [{"siglum": "ب", "date": "865"}]}
    collated.import_files(write_rows(tmp_path / "khayyam.jsonl", [row]))
    collated.export(tmp_path / name)
    with Corpus(tmp_path / "new.db") as new:
        new.import_files(tmp_path / name)
        for corpus in (collated, new):
            assert [corpus.poem(at).witnesses[0].date for at in (1, 4)] == ["۸۱۳ ق", "865"]
    remove_source(collated.db, 2)
    assert [own.date for own in register.registered(collated.db)] == ["۸۱۳ ق"]


def test_a_colleagues_other_collation_waits_for_my_choice(collated, tmp_path):
    theirs = [COPY[0].replace("ادر", "ادن"), *COPY[1:3], COPY[3].replace("زلف", "موی"), *COPY[4:]]
    with divan(tmp_path / "hers.db") as hers:
        hers.collate(write_witness(tmp_path / "hers.txt", theirs), "ب", "Mina")
        hers.export(tmp_path / "hers.jsonl")
    assert collated.import_files(tmp_path / "hers.jsonl").differing == 2
    assert text_of(collated, "ب") == [COPY]
    for difference in differences(collated.db):
        settle(collated.db, difference.waiting.id, take_theirs=True)
    assert (text_of(collated, "ب"), differences(collated.db)) == ([theirs], [])


def test_a_file_of_other_poems_or_too_many_lines_changes_nothing(corpus, tmp_path, monkeypatch):
    with pytest.raises(InputError, match="none of the poems"):
        corpus.collate(write_witness(tmp_path / "a.txt", KUZE), "A")
    with pytest.raises(InputError, match="no poem 9"):
        corpus.collate(tmp_path / "a.txt", "A", poems=(9,))
    monkeypatch.setattr(collating, "MOST_LINES", 20)
    for filters, cause in (({}, "Choose a book"), ({"poems": (1,)}, "Divide it")):
        with pytest.raises(InputError, match=cause):
            corpus.collate(write_witness(tmp_path / "a.txt", COPY, SAQI), "A", **filters)
    assert register.registered(corpus.db) == []


def test_a_crash_half_way_leaves_the_earlier_collation(collated, tmp_path):
    program = (
        "import os, sys; from poetstudio import Corpus;"
        " from poetstudio.corpus.corrections import journal;"
        " journal.link = lambda *_: os._exit(9);"
        " Corpus(sys.argv[1]).collate(sys.argv[2], '\\u0628')"
    )
    path = write_witness(tmp_path / "a.txt", SAQI[2:], YUSUF)
    assert subprocess.call([sys.executable, "-c", program, collated.path, path]) == 9
    assert (text_of(collated, "ب"), len(journal.corrections(collated.db))) == ([COPY], 1)


def test_a_full_disk_loses_nothing(collated, tmp_path, small_disk):
    path = write_witness(tmp_path / "a.txt", SAQI[2:], YUSUF)
    collated.db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    with small_disk(10_000), pytest.raises(InputError, match="disk"):
        collated.collate(path, "ب")
    assert text_of(collated, "ب") == [COPY]
