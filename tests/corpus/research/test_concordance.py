import random

import pytest
from corpus_support import DIL, DIVANS, GEL, MEY, NEY, YUSUF, cells

from poetstudio.corpus import search
from poetstudio.corpus.annotations.annotating import annotate, undo
from poetstudio.corpus.exporting import write_table
from poetstudio.corpus.research.concordance import concordance
from poetstudio.corpus.research.word_lists import collocates, keywords, word_list
from poetstudio.corpus.search import Query, browse, count_hits
from poetstudio.documents.poem import Annotation
from poetstudio.errors import InputError


def found(db, text, **filters):
    query = Query(text, **filters)
    hits = [hit.text for hit in browse(db, query)]
    assert count_hits(db, query) == len(hits)
    return hits


@pytest.fixture(params=[0, 3000], ids=["indexed", "read through"])
def either_route(request, monkeypatch):
    monkeypatch.setattr(search, "_FEW_LINES", request.param)


def test_each_place_is_a_row_that_makes_up_its_line(divans):
    rows = cells(concordance(divans, Query("دل", poet="حافظ")), "before", "hit", "after")
    assert ["".join(row) for row in rows] == [YUSUF[2]] * 2
    assert [before for before, _, _ in rows] == ["ای ", "ای دل غمدیده حالت به شود "]
    assert cells(concordance(divans, Query("دل", poet="حافظ")), "poem", "line") == [(2, 3)] * 2


def test_it_is_sorted_by_either_side_in_the_alphabets_order(divans):
    before = cells(concordance(divans, Query("غم مخور"), "before"), "before")
    assert [text.split()[-1] for text in before] == ["خوشخوان", "سامان", "کنعان", "گلستان"]
    after = cells(concordance(divans, Query("بازآید | شود"), "after"), "after")
    assert [" ".join(text.split()[:2]) for text in after] == [
        "به سامان", "به کنعان", "دل بد", "روزی گلستان",
    ]  # fmt: skip


def test_it_has_the_places_that_a_search_marks(divans):
    chance = random.Random(3)
    lines = [line for row in DIVANS for line in row["lines"]]
    for _ in range(120):
        words = chance.choice(lines).split()
        start = chance.randrange(len(words))
        phrase = " ".join(words[start : start + chance.randint(1, 3)])
        word = chance.choice(chance.choice(lines).split())
        typed = chance.choice([
            phrase, phrase.replace("\u200c", ""), f"{word[:2]}*", f"*{word[-2:]}", f'"{word}"',
        ])  # fmt: skip
        marked = [
            (hit.poem, hit.line + 1, hit.text[:start], hit.text[end:])
            for hit in browse(divans, Query(typed))
            for start, end in hit.spans
        ]
        assert cells(concordance(divans, Query(typed)), "poem", "line", "before", "after") == marked


@pytest.mark.usefixtures("either_route")
def test_choices_endings_and_couplets(divans):
    assert found(divans, "کنعان | سامان", lang="fa") == [YUSUF[0], YUSUF[3]]
    assert found(divans, "کنعان OR نیستان + تا", lang="fa") == [NEY[2]]
    assert found(divans, "*ستان", lang="fa") == [YUSUF[1], NEY[2]]
    assert found(divans, "احزان + یوسف", lang="fa") == []
    assert found(divans, "احزان + یوسف", lang="fa", within="couplet") == [YUSUF[1]]
    assert found(divans, "احزان + غمدیده", lang="fa", within="couplet") == []


def test_urdu_keeps_its_letters_apart(divans):
    assert cells(concordance(divans, Query("ہے")), "hit") == ["ہے", "ہے"]
    assert concordance(divans, Query("ہی")).total == 0
    assert found(divans, "*ھے", lang="ur") == [DIL[0]]


def test_a_lone_word_with_vowels_is_found_where_it_is_read_so(divans, scans):
    assert found(divans, "گُل") == [YUSUF[5], MEY[0]]  # the typed kasra rules one out already
    assert found(divans, "مِی") == [MEY[0]]
    scans.scan_pending()
    assert found(divans, "گِل") == [GEL[1]]
    assert found(divans, "گُل") == [YUSUF[5], MEY[0]]
    assert found(divans, "می") == [MEY[0], *NEY[:2]]
    for wine in ("مِی", "مَی", '"می"'):
        assert found(divans, wine) == [MEY[0]]
        assert cells(concordance(divans, Query(wine)), "poem") == [4]
    annotate(divans, 4, Annotation("vowels", "گِل", 0, 0, 2), "")
    scans.scan_pending()
    assert cells(concordance(divans, Query("گِل")), "poem") == [3, 4]


def test_notes_and_tags_are_searched_when_asked(divans):
    annotate(divans, 2, Annotation("note", "اشاره به قصهٔ یعقوب", 1, 0, 5), "")
    annotate(divans, 7, Annotation("tag", "قصه"), "")
    assert found(divans, "قصه") == []
    assert found(divans, "قصه", within="notes") == [YUSUF[1], NEY[0]]
    assert found(divans, "قصه + یعقوب", within="notes", poet="مولوی") == []
    with pytest.raises(InputError, match="Only a search"):
        concordance(divans, Query("قصه", within="notes"))


def test_it_follows_an_emendation_and_its_undo(divans, scans):
    assert concordance(divans, Query("کنعان")).total == 1
    annotate(divans, 2, Annotation("emendation", "سوی وطن", 0, 19, 27), "")
    assert cells(concordance(divans, Query("وطن")), "after") == [" غم مخور"]
    assert concordance(divans, Query("کنعان")).total == 0
    scans.scan_pending()
    assert len(found(divans, "*نعان")) == len(found(divans, "*طن")) == 1
    undo(divans, "")
    assert concordance(divans, Query("کنعان")).total == 1


def test_a_word_list_counts_whole_words_and_each_count_opens_its_places(divans):
    rows = list(word_list(divans, Query()).rows)
    counts = {row.cells["word"]: row.cells["count"] for row in rows}
    assert (counts["می‌کند"], counts["می"], counts["گل"], counts["ہے"]) == (2, 1, 3, 2)
    assert list(counts.values()) == sorted(counts.values(), reverse=True)
    assert sum(counts.values()) == sum(len(line.split()) for r in DIVANS for line in r["lines"])
    for row in rows:
        assert concordance(divans, row.opens["count"]).total == row.cells["count"]
    assert cells(word_list(divans, Query(poet="مولوی"), "word"), "word")[:3] == [
        "از", "این", "ببریده‌اند",
    ]  # fmt: skip


def test_collocates_share_a_line_or_a_couplet(divans):
    rows = list(collocates(divans, Query("غم")).rows)
    assert [(row.cells["word"], row.cells["lines"]) for row in rows[:2]] == [
        ("مخور", 4), ("بازآید", 2),
    ]  # fmt: skip
    wide = list(collocates(divans, Query("غم", within="couplet")).rows)
    assert len(wide) > len(rows)
    for row in rows + wide:
        assert count_hits(divans, row.opens["lines"]) == row.cells["lines"]


def test_keywords_mark_a_selection_off(divans):
    rows = list(keywords(divans, Query(poems=(2,))).rows)
    assert {row.cells["word"] for row in rows[:2]} == {"غم", "مخور"}
    for row in rows:
        assert concordance(divans, row.opens["other_count"]).total == row.cells["other_count"]
    against = keywords(divans, Query(poet="خواجو"), Query(parts=("حافظ » دیوان » غزلیات",)))
    assert dict(cells(against, "word", "other_count"))["جمال"] == 0
    with pytest.raises(InputError, match="Select a poet"):
        keywords(divans, Query())


def test_an_empty_corpus_has_empty_tables(db):
    assert concordance(db, Query("دل + *ان", within="couplet"), "before").total == 0
    assert word_list(db, Query()).total == keywords(db, Query()).total == 0
    assert collocates(db, Query("دل")).total == 0


def test_a_table_stays_text_in_a_spreadsheet(divans, tmp_path):
    annotate(divans, 2, Annotation("emendation", "=1+1", 0, 0, 4), "")
    write_table(divans, concordance(divans, Query("گمگشته")), path := tmp_path / "a.csv", False)
    assert path.read_text("utf-8-sig").splitlines()[1].startswith("'=1+1 ,گمگشته,")
    assert "\n'=1+1\tگمگشته\t" in concordance(divans, Query("گمگشته")).as_text()
