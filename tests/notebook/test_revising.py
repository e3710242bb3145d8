import random

import pytest
from verse import HAFEZ

from poetstudio.notebook.comparison import compared
from poetstudio.notebook.couplets import moved
from poetstudio.notebook.replacing import edits_in, rewritten
from poetstudio.notebook.stored import manuscript_of
from poetstudio.script.search import SearchPhrase

OTHER = "با من خاک‌نشین بادهٔ مستانه زدند"


@pytest.fixture
def page():
    manuscript = manuscript_of("\n".join(HAFEZ), {})
    manuscript.alternatives.add(manuscript.rows[3], 0, OTHER)
    return manuscript


def holders(page):
    return [at for at, row in enumerate(page.rows) if page.alternatives.at(row, 0)]


def test_alternatives_stay_while_their_line_is_retyped(page):
    for text in (HAFEZ[3][:5], "", "ب", OTHER, f"{OTHER}ی"):
        page.replace(3, 4, [text])
    assert page.alternatives.at(page.rows[3], 0).listed == [HAFEZ[3], OTHER, f"{OTHER}ی"]


def test_alternatives_of_a_deleted_line_come_back_with_it_after_a_restart(page):
    page.replace(2, 4, [])
    page = manuscript_of(page.text, page.stored())
    assert [own.kept for own in page.alternatives.of_deleted_lines()] == [[HAFEZ[3], OTHER]]
    page.replace(6, 6, HAFEZ[2:4])
    assert holders(page) == [7]


def test_alternatives_follow_their_line_through_any_shuffle(page):
    chance = random.Random(1)
    for _ in range(60):
        first, stop = sorted(chance.sample(range(len(HAFEZ) + 1), 2))
        texts = [row.text for row in page.rows[first:stop]]
        page.replace(first, stop, chance.sample(texts, len(texts)))
        assert [page.rows[at].text for at in holders(page)] == [HAFEZ[3]]


def test_a_couplet_on_one_row_moves_past_one_on_two():
    rows = [*HAFEZ[:2], "\t".join(HAFEZ[2:4]), HAFEZ[4]]
    page = manuscript_of("\n".join(rows), {})
    assert moved(page, 2, -1) == (dict(enumerate([rows[2], *rows[:2]])), -2)
    assert moved(page, 1, 1).shift == 1
    assert moved(page, 0, -1) is moved(page, 2, 1) is moved(page, 3, -1) is None


def test_a_reworded_line_stands_beside_its_earlier_form():
    pairs = compared("\n".join(HAFEZ[2:5]), "\n".join([HAFEZ[2], HAFEZ[0], OTHER, HAFEZ[4]]))
    marked = [[side and [side.text[a:b] for a, b in side.changed] for side in p] for p in pairs]
    assert marked == [[[], []], [None, [HAFEZ[0]]], [["راه‌نشین"], ["خاک‌نشین"]], [[], []]]


def test_a_comparison_holds_both_texts_whole():
    chance = random.Random(2)
    for _ in range(50):
        texts = ["\n".join(chance.choices([*HAFEZ, OTHER, ""], k=6)) for _ in range(2)]
        sides = zip(*compared(*texts), strict=True)
        assert ["\n".join(side.text for side in own if side) for own in sides] == texts


@pytest.mark.parametrize(
    ("new", "result"), [("جان", "جانِ من، دلبر و دل‌ها و جان"), ("", "من، دلبر و دل‌ها و")]
)
def test_replacing_takes_whole_words_and_leaves_the_ezafe(new, result):
    page = manuscript_of("دِلِ من، دلبر و دل‌ها و دل", {})
    assert rewritten(page.text, edits_in(page, SearchPhrase("دل"), 0, new)) == result
