from dataclasses import replace
from datetime import date, timedelta

import pytest
from verse import GHALIB, HAFEZ, RUMI, SAADI

from poetstudio.corpus.backups.automatic import back_up_if_due
from poetstudio.corpus.backups.copies import reading_backup
from poetstudio.errors import InputError
from poetstudio.notebook.drafts import Drafts
from poetstudio.notebook.library import Details, Library, Shelf, parse_tags
from poetstudio.notebook.searching import matching


@pytest.fixture
def library(db):
    for poem in (HAFEZ, SAADI, RUMI, GHALIB, [" ", ""]):
        Drafts(db).create("\n".join(poem))
    return Library(db)


def ids(library, *shelf):
    return [entry.id for entry in library.entries(Shelf(*shelf))]


def test_details_sort_poems_onto_shelves_and_outlast_typing(library, db):
    draft = Drafts(db).get(3)
    details = Details("نی‌نامه", date(2001, 3, 21), parse_tags("نی، ' \" , نی"), True)
    library.describe(3, details)
    Drafts(db).save(replace(draft, text=RUMI[0]))
    assert ids(library) == [4, 2, 1, 3]
    assert library.entries(Shelf("finished"))[0] == (3, RUMI[0], details)
    assert ids(library, "unfinished") == [4, 2, 1]
    assert [ids(library, *tag) for tag in library.tags()] == [[3], [3]]


def test_a_poem_comes_back_from_the_bin_to_its_place_in_a_collection(library):
    library.collect(book := library.add_collection("دیوان"), [1, 2, 3, 2])
    library.put_in_bin([2])
    library.reorder(book, [3, 1])
    assert (ids(library, *book), ids(library, "bin")) == ([3, 1], [2])
    library.take_from_bin([2])
    assert ids(library, *book) == [3, 2, 1]
    library.delete_collection(book)
    assert ids(library) == [4, 3, 2, 1]


def test_what_another_window_writes_is_not_deleted(library, db):
    draft = Drafts(db).get(1)
    library.put_in_bin([1, 2])
    Drafts(db).save(replace(draft, text="دل"))
    library.delete_for_good([1, 2])
    assert ids(library) == [4, 3, 1]


@pytest.mark.parametrize("name", [" ", "دیوان ", "د" * 201])
def test_a_collection_needs_a_name_of_its_own(library, name):
    library.add_collection("دیوان")
    with pytest.raises(InputError, match="collection"):
        library.add_collection(name)


def test_a_new_order_is_backed_up(library, db):
    library.collect(book := library.add_collection("دیوان"), [1, 2])
    assert back_up_if_due(db, timedelta(0))
    assert not back_up_if_due(db, timedelta(0))
    library.reorder(book, [2, 1])
    with reading_backup(back_up_if_due(db, timedelta(0))) as copy:
        assert ids(Library(copy), *book) == [2, 1]


@pytest.mark.parametrize(
    ("by", "query", "found"),
    [
        ("word", "ملائك", [1]),
        ("word", "روزگ", [2]),
        ("meter", "فعولن فعولن", [2]),
        ("meter", "رمل", [3, 1]),
        ("meter", "122122", [2]),
        ("rhyme", "زدند", [1]),
        ("rhyme", "پروانه", [1]),
        ("rhyme", "دوا کیا ہے", [4]),
        ("rhyme", "فراق", [3]),
        ("rhyme", "کتاب", []),
    ],
)
def test_search(library, db, engine, by, query, found):
    entries = matching(db, engine, library.entries(Shelf()), by, query)
    assert [entry.id for entry in entries if entry] == found


def test_a_search_by_meter_follows_a_change(library, db, engine):
    def found():
        entries = matching(db, engine, library.entries(Shelf()), "meter", "متقارب")
        return [entry.id for entry in entries if entry]

    assert found() == [2]
    Drafts(db).save(replace(Drafts(db).get(1), text="\n".join(SAADI)))
    assert found() == [2, 1]
