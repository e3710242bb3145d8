import random

import pytest
from corpus_support import BROKEN, DIL, KUZE, NEY, ROWS, YUSUF, write_rows

from poetstudio.corpus import search
from poetstudio.corpus.importing import import_files
from poetstudio.corpus.research.stats import compare
from poetstudio.corpus.search import Query, browse, find_lines, find_poems, like_poem
from poetstudio.errors import InputError


def found(db, text="", **filters):
    return [hit.text for hit in find_lines(db, Query(text, **filters))]


@pytest.mark.parametrize("typed", ["حکایت میکند", "حكايت مي كند", "حِکایَت می‌کُند", "حکا* + جدائی ها"])
def test_a_hit_comes_in_its_couplet(filled, typed):
    (hit,) = find_lines(filled, Query(typed))
    assert (hit.before, hit.text, hit.poet, hit.line) == (NEY[0], NEY[1], "مولوی", 1)
    assert "حکایت" in hit.text[slice(*hit.spans[-1])]


def test_every_run_of_words_is_found_however_it_is_spaced(filled):
    chance = random.Random(7)
    for _ in range(150):
        words = (line := chance.choice([*YUSUF[:3], *NEY, *KUZE, *DIL])).split()
        start = chance.randrange(len(words))
        typed = " ".join(words[start : chance.randrange(start, len(words)) + 1])
        typed = typed.replace("\u200c", chance.choice(["", " ", "\u200c"]))
        typed = typed.replace("ک", "كَ" if " " in typed else "ك")  # a lone word's vowels count
        assert line in found(filled, typed)


@pytest.mark.parametrize(
    "typed", ['غم" OR "دل', "NEAR(غم دل)", "'; DROP TABLE lines; --", "غ", "^غم: x"]
)
def test_what_is_typed_stays_text(filled, typed):
    assert found(filled, typed) == []


@pytest.mark.parametrize(
    "query",
    [
        Query("*"),
        Query("د" * 501),
        Query(pattern="["),
        Query(meter="?"),
        Query("*ستان غم"),
        Query(verdict="bad"),
        Query(licence="taskeen"),
    ],
)
def test_a_query_that_makes_no_sense_is_refused(filled, query):
    with pytest.raises(InputError):
        list(browse(filled, query))


@pytest.mark.parametrize(
    ("filters", "poems"),
    [
        ({"poet": "خيّام"}, [3]),
        ({"poet": "حافظ", "book": "دیوان"}, [1]),
        ({"lang": "ur"}, [4]),
        ({"form": "masnavi"}, [2]),
        ({"meter": "24"}, [3]),
        ({"meter": "فاعلاتن فاعلاتن فاعلن"}, [2]),
        ({"rhyme": "ان"}, [1]),
        ({"radif": "غم‌مخور"}, [1]),
        ({"verdict": "broken", "lang": "fa"}, [1]),
        ({"pattern": "^-u-- -u-- -ux$"}, [2]),
        ({"poet": "هیچکس"}, []),
    ],
)
def test_filters(filled, filters, poems):
    assert list(find_poems(filled, Query(**filters))) == poems


@pytest.mark.parametrize("few", [0, 3000])
def test_filters_narrow_a_search_by_either_route(filled, monkeypatch, few):
    monkeypatch.setattr(search, "_FEW_LINES", few)
    monkeypatch.setattr(search, "_PAGE", 1)
    assert found(filled, "غم", poet="خیام") == [KUZE[2]]
    assert found(filled, "غم", verdict="broken") == [BROKEN]
    assert len(found(filled, "غم", lang="fa")) == 5
    assert found(filled, "غم", poet="هیچکس") == []


def test_the_licence_filter_agrees_with_the_chart(filled):
    counts = compare(filled, "licence", Query(poet="خیام"))
    assert counts
    for count in counts:
        assert len(found(filled, poet="خیام", licence=count.value)) == count.lines


def test_meters_by_poet(filled):
    counts = compare(filled, "meter", Query(lang="fa"))
    assert (counts[0].group, counts[0].value, counts[0].lines, counts[0].share) == (
        "حافظ",
        "fa:8",
        6,
        1,
    )


def test_labels_count_until_a_poem_is_scanned(db, scanner, tmp_path):
    import_files(db, [write_rows(tmp_path / "a.jsonl", ROWS)], scanner)
    assert list(find_poems(db, Query(meter="rubai", form="rubai"))) == [3]
    assert found(db, "ساقی", meter="rubai") == [KUZE[2]]


def test_poems_in_this_meter_and_rhyme(filled, scanner):
    mine = ["دور گردون گر دو روزی بر مراد ما نرفت", "دائما یکسان نباشد حال دوران غم مخور"]
    query = like_poem(scanner.scan_poem(YUSUF[:2] + mine), Query())
    assert [hit.title for hit in browse(filled, query)] == ["یوسف"]


def test_several_poets_or_books_are_all_searched(filled):
    assert list(find_poems(filled, Query(poet=("حافظ", "خیام")))) == [1, 3]
    assert list(find_poems(filled, Query(book=["دیوان", "مثنوی"]))) == [1, 2]
    with pytest.raises(InputError, match="«حافض»"):
        list(find_poems(filled, Query(poet=("حافض", "خیام"))))


def test_the_sources_form_holds_and_the_scanners_fills_in(db, scanner, scans, tmp_path):
    labelled = [("Ghazal", NEY), ("غزل", KUZE), ("Ghaside", YUSUF), ("", YUSUF), ("آزاد", YUSUF)]
    rows = [{"form": form, "lines": lines} for form, lines in labelled]
    import_files(db, [write_rows(tmp_path / "a.jsonl", rows)], scanner)
    db.execute("UPDATE all_poems SET form_label = 'غزل' WHERE id = 2")  # as it was once stored
    scans.scan_pending()
    for form, poems in (("ghazal", [1, 2, 4, 5]), ("Ghazal", [1, 2, 4, 5]), ("qasida", [3])):
        assert list(find_poems(db, Query(form=form))) == poems


def test_an_urdu_radif_keeps_its_letters(filled):
    assert list(find_poems(filled, Query(radif="کیا ہے"))) == [4]
    assert list(find_poems(filled, Query(radif="کیا ہی"))) == []
