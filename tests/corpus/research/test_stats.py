import pytest
from corpus_support import cells

from poetstudio.corpus.meter_titles import meter_code
from poetstudio.corpus.research import stats
from poetstudio.corpus.research.stats import as_table, compare, with_other
from poetstudio.corpus.search import Query, count_hits, find_poems
from poetstudio.prosody.meters import find_meter


@pytest.mark.parametrize(
    ("meter", "code"),
    [
        ("23", "1.1.11"), ("2", "2.1.16"), ("6", "2.4.11"), ("7", "3.1.15"), ("10", "3.3.14"),
        ("11", "3.3.7(2)"), ("19", "3.4.11"), ("3", "4.1.15"), ("9", "4.5.11"), ("1", "4.7.14"),
        ("4", "4.7.7(2)"), ("13", "5.1.10"), ("5", "5.3.16"), ("rubai", "3.3.13/5.1.13"),
    ],
)  # fmt: skip
def test_elwell_suttons_codes(meter, code):
    assert meter_code(find_meter("fa", meter)) == code


def test_centuries_are_compared_before_any_scan(divans):
    table = as_table(compare(divans, "meter", Query(), "century"), "century")
    assert cells(table, "century", "code", "poems", "poem_share", "share") == [
        (7, "3.1.15", 1, 1, 1),
        (8, "3.3.14", 3, 0.75, 0.7),
        (8, "2.4.15", 1, 0.25, 0.3),
        (None, "2.4.11", 1, 1, 1),
    ]
    assert list(find_poems(divans, Query(century=8))) == [1, 2, 3, 4, 5]


def test_books_are_compared_by_words_also_where_one_is_lacking(divans):
    parts = ("حافظ » دیوان » غزلیات", "سعدی")
    counts = compare(divans, "word", Query(parts=parts), "book", ["غم | زلف", "شراب"])
    assert [(count.group, count.value, count.lines) for count in counts] == [
        (parts[0], "غم | زلف", 4), (parts[0], "شراب", 1),
        ("سعدی » غزلیات", "غم | زلف", 1), ("سعدی » غزلیات", "شراب", 0),
    ]  # fmt: skip


def test_a_licence_counts_where_it_is_allowed_and_every_number_opens_its_lines(divans, scans):
    scans.scan_pending()
    (opening,) = [
        c for c in compare(divans, "licence", Query(poet="حافظ")) if c.value == "first-foot"
    ]
    assert (opening.among, opening.lines, opening.share) == ({3: 2}, 1, 0.5)
    for facet in ("meter", "form", "licence", "word"):
        for row in as_table(compare(divans, facet, Query(), words=["است"]), "poet").rows:
            for column in {"lines", "poems", "out_of"} & row.opens.keys():
                assert count_hits(divans, row.opens[column]) == row.cells[column]


def test_a_chart_sums_the_rarer_meters(divans, monkeypatch):
    monkeypatch.setattr(stats, "_CHARTED", 1)
    values, shares = with_other(compare(divans, "meter", Query()), "meter")
    assert values == ["fa:10", ""]
    assert shares["سعدی"] == {"": 1}
    assert sum(shares["حافظ"].values()) == pytest.approx(1)
