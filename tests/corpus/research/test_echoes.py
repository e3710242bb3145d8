import random

import pytest
from corpus_support import DIVANS, KUZE, SARAB, SHARAB, YUSUF, cells, write_rows

from poetstudio.corpus.importing import import_files
from poetstudio.corpus.research.echoes import differing_words, echoes, parallel, shared_poems
from poetstudio.corpus.search import Query, browse


def marked(row, column):
    return [row.cells[column][start:end] for start, end in row.marks[column]]


def test_another_poets_lines_are_found_with_their_differences(divans):
    rows = list(echoes(divans, Query(poet="حافظ")).rows)
    places = [[row.cells[c] for c in ("poem", "line", "other_poem", "other_line")] for row in rows]
    assert places == [[1, line, 5, line] for line in range(1, 6)]
    assert (marked(rows[0], "text"), marked(rows[0], "other_text")) == (["خیال"], ["جمال"])
    assert [marked(row, "text") for row in rows[1:]] == [[]] * 4
    assert [hit.poet for hit in browse(divans, rows[0].opens["other_text"])] == ["خواجو"]
    assert echoes(divans, Query(poet="سعدی")).total == 0


def test_a_line_with_any_one_word_changed_is_found(divans, scanner, tmp_path):
    chance = random.Random(5)
    originals = [line for row in DIVANS[1:4] for line in row["lines"]]
    changed = []
    for words in map(str.split, originals):
        words[chance.randrange(len(words))] = chance.choice(" ".join(KUZE).split())
        changed.append(" ".join(words))
    import_files(
        divans, [write_rows(tmp_path / "a.jsonl", [{"poet": "دیگری", "lines": changed}])], scanner
    )
    assert cells(echoes(divans, Query(poet="دیگری")), "other_text") == originals


def test_a_line_that_is_borrowed_often_is_found_each_time(divans, scanner, tmp_path):
    words = YUSUF[0].split()
    lines = [" ".join([*words[:at], "نگار", *words[at + 1 :]]) for at in (1, 3, 5)]
    rows = [{"poet": "دیگری", "lines": [line, YUSUF[0]]} for line in lines]
    import_files(divans, [write_rows(tmp_path / "a.jsonl", rows)], scanner)
    found = cells(echoes(divans, Query(poet="دیگری")), "text")
    assert found == [line for row in rows for line in row["lines"]]


def test_a_poet_does_not_echo_himself_nor_a_formula_another(db, scanner, tmp_path):
    rows = [{"poet": "حافظ", "title": title, "lines": SHARAB} for title in "12"]
    for poet, name in (("فردوسی", "رستم"), ("اسدی", "خسرو"), ("خواجو", "دستور")):
        rows.append({"poet": poet, "lines": [f"بدو گفت {name} که ای شهریار"]})
    import_files(db, [write_rows(tmp_path / "a.jsonl", rows)], scanner)
    assert echoes(db, Query()).total == 0


def test_a_shared_poem_is_set_side_by_side(divans):
    assert cells(shared_poems(divans, Query(poet="حافظ")), "poem", "other_poem", "lines") == [
        (1, 5, 5)
    ]
    rows = cells(parallel(divans, 1, 5), "line", "other_line", "other_text")
    assert [row[:2] for row in rows] == [*((n, n) for n in range(1, 6)), (6, None), (None, 6)]
    assert rows[-1][2] == SARAB.replace(" است", "ست")


@pytest.mark.parametrize(
    ("text", "other", "words"),
    [
        ("دَر این رَه به دستِ تو", "درين ره بدست تو", []),
        ("دل میرود از دستم", "دل می‌رود ز دستم", ["از"]),
        ("گل و بلبل", "گل بلبل", ["و"]),
    ],
)
def test_spelling_is_no_difference(text, other, words):
    assert [text[start:end] for start, end in differing_words(text, other)[0]] == words
