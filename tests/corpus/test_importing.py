import json
import random
import subprocess
import sys
from dataclasses import replace

import pytest
from corpus_support import KUZE, NEY, ROWS, YUSUF, many_rows, write_rows

from poetstudio.corpus import importing
from poetstudio.corpus.annotations.annotating import annotate
from poetstudio.corpus.database import open_database, path_of
from poetstudio.corpus.importing import import_files
from poetstudio.corpus.research.stats import totals
from poetstudio.corpus.search import Query, find_lines, find_poems
from poetstudio.corpus.sources import delete_unfinished_if_idle, remove_source
from poetstudio.corpus.store.poems import books, load_poem, sources
from poetstudio.documents.formats.files import ReadOptions
from poetstudio.documents.poem import Annotation
from poetstudio.errors import InputError
from poetstudio.notebook.drafts import Drafts


def stored(db):
    """All that is in the file, seen or not."""
    tables = ("sources", "poets", "books", "all_poems", "lines", "all_annotations", "tallies")
    indexed = db.execute("SELECT rowid FROM line_keys WHERE line_keys MATCH 'یوسف'").fetchall()
    return [indexed, *(list(db[table].rows) for table in tables)]


@pytest.fixture
def small_batches(monkeypatch):
    monkeypatch.setattr(importing, "BATCH", 5000)


def test_importing_again_makes_no_duplicates(filled, scanner, tmp_path):
    before = stored(filled)
    assert import_files(filled, [tmp_path / "rows.jsonl"], scanner).duplicates == 4
    assert stored(filled) == before
    (text := tmp_path / "plain.txt").write_text("\n".join(NEY).replace("ی", "ي"), encoding="utf-8")
    report = import_files(filled, [write_rows(tmp_path / "renamed.jsonl"), text], scanner)
    assert (report.poems, report.duplicates) == (0, 5)
    assert stored(filled)[2:] == before[2:]
    assert [source.poems for source in sources(filled)] == [4, 4, 1]


def test_one_quatrain_may_belong_to_two_poets(filled, scanner, tmp_path):
    path = write_rows(tmp_path / "b.jsonl", [{"poet": "عطار", "lines": KUZE}])
    assert import_files(filled, [path], scanner).poems == 1


def test_a_file_keeps_what_it_repeats(db, scanner, tmp_path):
    path = write_rows(tmp_path / "a.jsonl", [{"lines": NEY}] * 2)
    assert [import_files(db, [path], scanner).poems for _ in range(2)] == [2, 0]


def test_a_bad_file_leaves_the_corpus_as_it_was(filled, scanner, tmp_path, small_batches):
    before = stored(filled)
    good = write_rows(tmp_path / "good.jsonl", [{"poet": "نو", "lines": YUSUF}])
    bad = write_rows(tmp_path / "bad.jsonl", [*many_rows(9), {"lines": 3}])
    with pytest.raises(InputError, match=r"bad\.jsonl.*line 10"):
        import_files(filled, [good, bad], scanner)
    assert stored(filled) == before
    report = import_files(filled, [good, bad], scanner, ReadOptions(skip_bad=True))
    assert (report.poems, totals(filled)["poems"]) == (1, 5)
    assert "bad.jsonl" in str(report.notices[0])


def test_a_folder_is_read_in_order_and_its_strays_are_named(db, scanner, tmp_path):
    (folder := tmp_path / "poems" / "inner").mkdir(parents=True)
    for name, lines in (("10.txt", NEY), ("2.txt", KUZE), ("README.txt", ["Hi"]), ("a.png", [""])):
        (folder / name).write_text("\n".join(lines), encoding="utf-8")
    report = import_files(db, [folder.parent], scanner, ReadOptions(poet="کسی"))
    assert [(book.poet, book.title) for book in books(db)] == [("کسی", "2"), ("کسی", "10")]
    assert "a.png" in str(report.notices[0]) and "README.txt" in str(report.notices[1])


def test_meanwhile_drafts_are_saved_and_nothing_new_is_seen(db, scanner, tmp_path, small_batches):
    seen = []
    with open_database(path_of(db)) as other:
        other.execute("PRAGMA busy_timeout = 0")
        draft = Drafts(other).create()

        def meanwhile(*_):
            Drafts(other).save(replace(draft, text=str(len(seen))))
            delete_unfinished_if_idle(other)
            seen.append((totals(other)["poems"], list(find_lines(other, Query("یوسف")))))

        path = write_rows(tmp_path / "a.jsonl", many_rows(12))
        import_files(db, [path], scanner, progress=meanwhile)
        assert len(seen) > 3 and all(view == (0, []) for view in seen)
        assert len(list(find_lines(other, Query("یوسف")))) == 60


def test_a_killed_import_leaves_the_corpus_as_it_was(filled, tmp_path):
    before, counts = stored(filled), totals(filled)
    path = write_rows(tmp_path / "big.jsonl", many_rows(4000))
    command = ["-m", "poetstudio", f"--db={path_of(filled)}", "--events", "corpus", "import", path]
    with subprocess.Popen([sys.executable, *command], stdout=subprocess.PIPE) as process:
        assert "doing" in json.loads(process.stdout.readline())
        process.kill()
    assert stored(filled) != before
    assert totals(filled) == counts
    assert len(list(find_lines(filled, Query("یوسف")))) == 1
    delete_unfinished_if_idle(filled)
    assert stored(filled) == before


def test_an_import_can_be_taken_back_unless_it_is_annotated(filled, scanner, scans, tmp_path):
    before = stored(filled)
    import_files(filled, [write_rows(tmp_path / "b.jsonl", [ROWS[0] | {"poet": "دیگر"}])], scanner)
    scans.scan_pending()
    first, second = sources(filled)
    remove_source(filled, second.id)
    assert stored(filled) == before
    annotate(filled, 1, Annotation("tag", "نیک"), "Mina")
    with pytest.raises(InputError, match="1 annotation"):
        remove_source(filled, first.id)


def test_taking_imports_back_in_any_order_leaves_what_the_others_hold(db, scanner, tmp_path):
    chance = random.Random(1)
    rows = [row | {"annotations": [{"kind": "note", "value": row["poet"]}]} for row in ROWS]
    for _ in range(8):
        held = [chance.sample(rows, chance.randint(1, 3)) for _ in range(3)]
        for at, own in enumerate(held):
            import_files(db, [write_rows(tmp_path / f"{at}.jsonl", own)], scanner)
        imports = list(zip(sources(db), held, strict=True))
        chance.shuffle(imports)
        while imports:
            remove_source(db, imports.pop()[0].id)
            poems = [load_poem(db, poem) for poem in find_poems(db, Query())]
            poets = sorted({row["poet"] for _, own in imports for row in own})
            assert sorted(poem.poet for poem in poems) == poets
            assert sorted(note.value for poem in poems for note in poem.annotations) == poets


def test_a_poem_that_stays_keeps_my_annotation(filled, scanner, tmp_path):
    import_files(filled, [write_rows(tmp_path / "later.jsonl", ROWS[:1])], scanner)
    annotate(filled, 1, Annotation("tag", "نیک"), "")
    assert remove_source(filled, 1) == 1
    assert [hit.poem for hit in find_lines(filled, Query("یوسف", tag="نیک"))] == [1]
