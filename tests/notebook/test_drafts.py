from dataclasses import replace
from pathlib import Path

import pytest

from poetstudio.corpus.database import open_database
from poetstudio.notebook.drafts import Drafts


@pytest.fixture
def windows(tmp_path):
    with open_database(tmp_path / "a.db") as one, open_database(tmp_path / "a.db") as two:
        yield Drafts(one), Drafts(two)


def test_a_draft_comes_back_whole(windows):
    one, two = windows
    draft = one.create("دل\u200cها\u00a0\r\n", Path("غزل.txt"), {"lang": "fa"}, saved=True)
    assert two.get(draft.id) == draft


def test_the_latest_draft_is_first(windows):
    one, _ = windows
    old, new = one.create("الف"), one.create("ب")
    one.save(replace(old, text="الف ب"))
    assert [draft.id for draft in one.recent()] == [old.id, new.id]
    assert len(one.recent(1)) == 1


def test_two_windows_on_one_draft_keep_both_texts(windows):
    one, two = windows
    draft = one.create("دل")
    first = one.save(replace(draft, text="دل من"))
    second = two.save(replace(draft, text="دل تو"))
    assert first.id == draft.id != second.id
    assert {found.text for found in one.recent()} == {"دل من", "دل تو"}


def test_a_change_of_settings_elsewhere_makes_no_copy(windows):
    one, two = windows
    draft = one.create("دل")
    one.save(replace(draft, settings={"lang": "ur"}))
    assert two.save(replace(draft, text="دل تو")).id == draft.id
