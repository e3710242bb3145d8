import random
from datetime import timedelta

import pytest
from corpus_support import DIVANS, NEY, SHARAB, YUSUF, write_rows

from poetstudio.corpus.annotations.annotating import annotate, undo
from poetstudio.corpus.backups.automatic import back_up_if_due
from poetstudio.corpus.corrections import naming
from poetstudio.corpus.corrections.journal import corrections, switch
from poetstudio.corpus.corrections.recutting import join_poems, next_poem, split_poem
from poetstudio.corpus.corrections.undoing import redo_last, undo_last
from poetstudio.corpus.database import check_sound, open_database
from poetstudio.corpus.exporting import export
from poetstudio.corpus.importing import import_files
from poetstudio.corpus.research.concordance import concordance
from poetstudio.corpus.research.stats import totals
from poetstudio.corpus.search import Query, browse, find_poems
from poetstudio.corpus.sources import remove_source
from poetstudio.corpus.store.poems import books, load_poem
from poetstudio.corpus.store.poets import poets_of
from poetstudio.documents.formats.files import ReadOptions
from poetstudio.documents.poem import Annotation
from poetstudio.errors import InputError


def shelves(db):
    return [(book.poet, book.title, book.poems) for book in books(db)]


def said(db, poem):
    return [annotation[:6] for annotation in load_poem(db, poem).annotations]


def everything(db):
    return [load_poem(db, poem) for poem in find_poems(db, Query())], poets_of(db), books(db)


def test_a_renamed_poet_keeps_his_place_and_dates_and_is_not_imported_twice(
    divans, scanner, tmp_path
):
    naming.rename_part(divans, "حافظ", "حافظ شیرازی")
    assert poets_of(divans)[0] == ("حافظ شیرازی", 726, 792)
    assert [hit.poet for hit in browse(divans, Query("کنعان"))] == ["حافظ شیرازی"]
    assert import_files(divans, [tmp_path / "divans.jsonl"], scanner).poems == 0


def test_a_name_that_is_in_use_merges_in_any_letter_forms(divans):
    naming.rename_part(divans, "خواجو", "سعدي")
    naming.rename_part(divans, "حافظ » دیوان » ابیات", "حافظ » دیوان » غزلیات")
    assert shelves(divans)[:2] == [("حافظ", "دیوان » غزلیات", 4), ("سعدی", "غزلیات", 2)]
    assert poets_of(divans)[1] == ("سعدی", 606, 691)


def test_books_and_poems_move_and_a_deleted_one_comes_back_under_the_new_name(divans):
    naming.move_part(divans, "حافظ » دیوان » ابیات", "سعدی")
    naming.move_poems(divans, [2], "مولوی » شمس")
    deleted = naming.delete_poems(divans, [3])
    naming.rename_part(divans, "سعدی", "شیخ")
    assert (
        concordance(divans, Query("ملایک")).total == len(list(browse(divans, Query("ملایک")))) == 0
    )
    switch(divans, deleted.id, undo=True)
    assert {("شیخ", "ابیات", 2), ("مولوی", "شمس", 1)} <= set(shelves(divans))
    assert concordance(divans, Query("ملایک")).total == 1


def test_annotations_follow_their_lines_through_a_split_and_its_undo(divans):
    for annotation in (
        Annotation("tag", "امید"),
        Annotation("emendation", "خانهٔ", 1, 0, 5),
        Annotation("note", "از اینجا تا آنجا", 1, 6, 5, 3),
        Annotation("variant", "باغ", 4, 3, 7, witness="ق"),
    ):
        annotate(divans, 2, annotation, "")
    before = said(divans, 2)
    correction, (first, second) = split_poem(divans, 2, 2)
    assert list(find_poems(divans, Query(poet="حافظ"))) == [1, first, second, 3, 4]
    assert said(divans, first) == [*before[:2], ("note", before[2][1], 1, 6, len(YUSUF[1]), None)]
    assert said(divans, second) == [
        before[0], ("note", before[2][1], 0, 0, 5, 1), ("variant", "باغ", 2, 3, 7, None),
    ]  # fmt: skip
    assert [(hit.poem, hit.line) for hit in browse(divans, Query("بهار"))] == [(second, 2)]
    undo(divans, "")
    annotate(divans, second, Annotation("note", "تازه", 3), "")
    switch(divans, correction.id, undo=True)
    assert said(divans, 2) == [*before[:3], ("note", "تازه", 5, None, None, None)]


def test_a_join_keeps_both_poems_lines_labels_and_annotations(divans):
    annotate(divans, 2, Annotation("note", "مطلع", 0), "")
    _, (whole,) = join_poems(divans, 1, next_poem(divans, 1))
    poem = load_poem(divans, whole)
    assert [line.text for line in poem.lines] == SHARAB + YUSUF
    assert (poem.title, poem.lines[0].meter_label, poem.lines[6].meter_label) == ("شراب", "10", "8")
    assert said(divans, whole) == [("note", "مطلع", 6, None, None, None)]
    undo(divans, "")
    with pytest.raises(InputError, match="split or joined"):
        remove_source(divans, 1)


def test_any_run_of_steps_is_undone_and_redone(divans, tmp_path):
    chance = random.Random(11)
    states = [everything(divans)]
    while len(states) < 25:
        poem, other = (chance.choice(states[-1][0]) for _ in range(2))
        step, *values = chance.choice([
            (naming.rename_part, poem.poet, chance.choice([other.poet, "تازه"])),
            (naming.move_poems, [poem.id], f"{other.poet} » {other.book}"),
            (naming.rename_poem, poem.id, str(len(states))),
            (naming.delete_poems, [poem.id] * (len(states[-1][0]) > 5) or [0]),
            (naming.set_dates, poem.poet, None, chance.randint(300, 1300)),
            (split_poem, poem.id, 2),
            (join_poems, poem.id, other.id),
            (annotate, poem.id, Annotation("note", "یادداشت", len(poem.lines) - 1), ""),
        ])  # fmt: skip
        try:
            step(divans, *values)
        except InputError:
            assert everything(divans) == states[-1]
        else:
            states.append(everything(divans))
    for state in states[-2::-1]:
        undo_last(divans, "")
        assert everything(divans) == state
    for state in states[1:]:
        redo_last(divans, "")
        assert everything(divans) == state
    check_sound(divans, tmp_path)


def test_a_correction_that_a_later_one_has_overtaken_waits_for_its_undo(divans):
    first = naming.rename_poem(divans, 1, "یک")
    naming.rename_poem(divans, 1, "دو")
    with pytest.raises(InputError, match="later correction"):
        switch(divans, first.id, undo=True)
    assert load_poem(divans, 1).title == "دو"


@pytest.mark.parametrize(
    ("step", "values", "cause"),
    [
        (split_poem, (1, 3), "middle of a couplet"),
        (split_poem, (1, 6), "line 2 to 6"),
        (join_poems, (1, 8), "one language"),
        (naming.rename_part, ("حافض", "حافظ"), "no poet or book"),
        (naming.rename_part, ("حافظ", " "), "empty"),
        (naming.rename_part, ("حافظ", "\u200c"), "empty"),
        (naming.rename_part, ("حافظ", "حافظ"), "change nothing"),
        (naming.set_dates, ("حافظ", 1325, 1990), "lunar Hijra"),
        (naming.set_dates, ("حافظ", 792, 726), "before"),
    ],
)
def test_a_slip_is_refused(divans, step, values, cause):
    with pytest.raises(InputError, match=cause):
        step(divans, *values)
    assert corrections(divans) == []


def test_typed_dates_outlast_an_import_and_go_into_exports(divans, scanner, scans, read, tmp_path):
    naming.set_dates(divans, "حافظ", None, 791)
    import_files(divans, [tmp_path / "divans.jsonl"], scanner)
    annotate(divans, 1, Annotation("radif", ""), "")
    for name in ("out.jsonl", "out.xml"):
        export(divans, Query(poems=(1,)), tmp_path / name, scans)
        (poem,) = read(name)
        assert (poem.born, poem.died, poem.annotations[0][:2]) == (None, 791, ("radif", ""))


def test_the_automatic_backup_has_the_corrections(divans, scanner, tmp_path):
    naming.rename_part(divans, "مولوی", "مولانا")
    naming.set_dates(divans, "غالب", 1212, 1285)
    split_poem(divans, 7, 2)
    with open_database(back_up_if_due(divans, timedelta(0))) as copy:
        import_files(copy, [tmp_path / "divans.jsonl"], scanner)
        assert (set(shelves(copy)), set(poets_of(copy))) == (
            set(shelves(divans)),
            set(poets_of(divans)),
        )
        undo_last(copy, "")
        assert [line.text for line in load_poem(copy, 7).lines] == NEY


def test_a_deleted_poet_can_be_imported_again_under_a_name_that_is_given(divans, scanner, tmp_path):
    naming.delete_part(divans, "مولوی")
    assert totals(divans)["poets"] == 4
    path = write_rows(tmp_path / "again.jsonl", DIVANS[6:7])
    assert import_files(divans, [path], scanner, ReadOptions(poet="مولانا")).poems == 1
    assert shelves(divans)[-1] == ("مولانا", "مثنوی", 1)
    remove_source(divans, 1)
    assert corrections(divans) == []
