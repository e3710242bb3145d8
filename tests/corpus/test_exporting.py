import csv
import random
import sqlite3
from contextlib import closing
from xml.etree import ElementTree

import docx
import pytest
from corpus_support import BROKEN, KUZE, NEY, YUSUF, write_rows

from poetstudio.corpus.annotations.annotating import annotate, undo
from poetstudio.corpus.database import open_database
from poetstudio.corpus.exporting import export
from poetstudio.corpus.importing import import_files
from poetstudio.corpus.search import Query, find_poems
from poetstudio.corpus.store.poems import load_poem
from poetstudio.documents.poem import POSITIONS, Annotation
from poetstudio.documents.typesetting import Style
from poetstudio.errors import InputError

TEI = {"": "http://www.tei-c.org/ns/1.0"}
AWKWARD = ['<b a="1">&amp;', " two  spaces ", "=1+1", "نسخهٔ الف", "😀"]
MIXED = {
    "poet": "سعدی", "book": "", "title": " =SUM(A1) <&> ", "url": "/a?b&c",
    "lines": ["نثر  است", *KUZE[:2], "", f" {NEY[0]}", "توضیح"],
    "positions": ["prose", "first", "second", "centred-first", "single", "comment"],
    "line_meters": ["", "24", "24", "", "6", ""],
}  # fmt: skip


def contents(db):
    poems = (load_poem(db, poem) for poem in find_poems(db, Query()))
    return [
        poem._replace(
            lines=[line[:3] for line in poem.lines],
            annotations=[annotation[:-1] for annotation in poem.annotations],
            scan=None,
            witnesses=[witness for witness in poem.witnesses if any(witness[1:])],
        )
        for poem in poems
    ]


def annotate_at_random(db, chance):
    for _ in range(80):
        poem = load_poem(db, chance.randint(1, 5))
        line = chance.randrange(len(poem.lines))
        start, end = sorted(chance.choices(range(len(poem.lines[line].text) + 1), k=2))
        word, name, folio = chance.choices(AWKWARD, k=3)
        said = chance.choice([
            Annotation("meter", "8" if poem.lang == "fa" else "10", chance.choice([None, line])),
            Annotation("checked", line=chance.choice([None, line])),
            Annotation("note", f"{word}\r\n\t{word}", chance.choice([None, line])),
            Annotation("tag", word, line, start, end),
            Annotation("note", word, 0, 1, 0, len(poem.lines) - 1),
            Annotation("emendation", word, line, start, end),
            Annotation("variant", chance.choice(["", word]), line, start, end, None, name, folio),
            Annotation("gap", word, line, start, end, None, chance.choice(["", name])),
        ])  # fmt: skip
        annotate(db, poem.id, said, name)


@pytest.mark.parametrize("name", ["out.xml", "out.jsonl"])
@pytest.mark.parametrize("seed", [1, 2])
def test_every_annotation_comes_back(filled, scanner, scans, tmp_path, name, seed):
    import_files(filled, [write_rows(tmp_path / "mixed.jsonl", [MIXED])], scanner)
    for kind, value in (("weight", "-u"), ("vowels", "یوسِف"), ("word", "یوسُف")):
        annotate(filled, 1, Annotation(kind, value, 0, 0, 4), "Mina")
    annotate_at_random(filled, random.Random(seed))
    export(filled, Query(), tmp_path / name, scans)
    with open_database(tmp_path / "other.db") as other:
        import_files(other, [tmp_path / name], scanner)
        assert contents(other) == contents(filled)
    again = import_files(filled, [tmp_path / name], scanner)
    assert (again.poems, again.annotations) == (0, 0)


def test_a_colleagues_notes_join_and_undone_ones_stay_undone(filled, scanner, scans, tmp_path):
    annotate(filled, 1, Annotation("note", "mine"), "Mina")
    export(filled, Query(), path := tmp_path / "out.xml", scans)
    with open_database(tmp_path / "other.db") as other:
        import_files(other, [path], scanner)
        annotate(other, 1, Annotation("note", "his"), "Omid")
        export(other, Query(), path, scans, force=True)
    undo(filled, "Mina")
    import_files(filled, [path], scanner)
    assert [note.value for note in load_poem(filled, 1).annotations] == ["his"]


def test_tei_has_meter_rhyme_and_apparatus(filled, scans, tmp_path):
    annotate(filled, 3, Annotation("variant", "آن", 0, 0, 3, None, "A", "2r"), "Mina")
    export(filled, Query(poet="خیام"), tmp_path / "out.xml", scans)
    root = ElementTree.parse(tmp_path / "out.xml")
    assert root.find(".//encodingDesc/metDecl", TEI).get("type") == "met real"
    assert root.find(".//div/lg", TEI).get("rhyme") == "aaXa"
    line = root.findall(".//l", TEI)[1]
    assert (line.get("met"), line.get("real")) == ("--uu--uu--uu-", "--uu-u-u--uu-")
    assert [part.text for part in root.find(".//app", TEI)] == ["این", "آن", "2r"]


@pytest.mark.parametrize("name", ["out.csv", "out.tsv", "out.gdb", "out.txt", "out.docx"])
def test_the_text_comes_back(filled, scans, read, tmp_path, name):
    export(filled, Query(), tmp_path / name, scans)
    poems = [[line.text for line in poem.lines] for poem in read(name)]
    assert poems == [[line[0] for line in poem.lines] for poem in contents(filled)]


@pytest.mark.parametrize("name", ["out.csv", "out.gdb", "out.txt", "out.docx"])
def test_an_export_is_no_new_poem(filled, scanner, scans, tmp_path, name):
    export(filled, Query(), tmp_path / name, scans)
    assert import_files(filled, [tmp_path / name], scanner).poems == 0


def test_a_cell_is_never_a_formula(db, scanner, scans, read, tmp_path):
    rows = [{"title": "=SUM(A1)", "poet": "@me", "lines": [f"={NEY[0]}", NEY[1]]}]
    import_files(db, [write_rows(tmp_path / "a.jsonl", rows)], scanner)
    scans.scan_pending()
    export(db, Query(), tmp_path / "out.csv", scans)
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        assert not [
            cell for row in csv.reader(file) for cell in row if cell.startswith(tuple("=+-@"))
        ]
    (poem,) = read("out.csv")
    assert (poem.title, poem.lines[0].text) == ("=SUM(A1)", f"={NEY[0]}")


def test_gdb_has_ganjoors_columns_and_the_edited_text(filled, scans, tmp_path):
    annotate(filled, 1, Annotation("emendation", YUSUF[3], 3, 0, len(BROKEN)), "Mina")
    export(filled, Query(poet="حافظ"), tmp_path / "out.gdb", scans)
    with closing(sqlite3.connect(tmp_path / "out.gdb")) as db:
        ((_, name, root, _),) = db.execute("SELECT * FROM poet")
        assert name.startswith("حافظ (Poet Studio ")
        assert db.execute("SELECT parent_id FROM cat").fetchall() == [(0,), (root,), (root + 1,)]
        assert db.execute("SELECT * FROM verse").fetchall()[3][1:] == (4, 1, YUSUF[3])


def test_gdb_ids_and_names_meet_no_other_exports_and_no_users(filled, scans, tmp_path):
    def marks(name, **filters):
        export(filled, Query(**filters), tmp_path / name, scans)
        with closing(sqlite3.connect(tmp_path / name)) as db:
            ids = {n for t in ("poet", "cat", "poem") for (n,) in db.execute(f"SELECT id FROM {t}")}
            assert all(10**8 < n < 2**31 for n in ids)
            return ids | {name for (name,) in db.execute("SELECT name FROM poet")}

    hafez, rumi, both = (marks(f"{at}.gdb", poems=at) for at in ((1,), (2,), (1, 2)))
    assert not (hafez & rumi or hafez & both or rumi & both or "حافظ" in hafez)
    annotate(filled, 1, Annotation("emendation", YUSUF[3], 3, 0, len(BROKEN)), "Mina")
    assert marks("again.gdb", poet="حافظ") == hafez  # so it updates the earlier one


def test_word_has_two_columns_with_vowels_and_marks(filled, scans, tmp_path):
    export(filled, Query(poems=(2,)), tmp_path / "out.docx", scans, Style("added", marks=True))
    (table,) = docx.Document(tmp_path / "out.docx").tables
    verse, marks = table.cell(0, 2).text.split("\n")
    assert "ِ" in verse and verse.startswith("اَز")
    assert marks == "– ∪ – – | – ∪ – – | – ∪ –"
    assert table.table_direction


def test_a_failed_export_leaves_the_old_file(filled, scans, tmp_path):
    def stop(*_):
        raise KeyboardInterrupt

    (path := tmp_path / "out.txt").write_text("old")
    with pytest.raises(KeyboardInterrupt):
        export(filled, Query(), path, scans, progress=stop, force=True)
    assert path.read_text() == "old"


@pytest.mark.parametrize(
    ("name", "cause"), [("out.doc", "ending"), ("no/out.txt", "cannot be written")]
)
def test_a_bad_name_is_refused(filled, scans, tmp_path, name, cause):
    with pytest.raises(InputError, match=cause):
        export(filled, Query(), tmp_path / name, scans)


def test_an_emendation_is_the_lemma_in_tei(filled, scans, tmp_path):
    annotate(filled, 1, Annotation("emendation", YUSUF[3], 3, 0, len(BROKEN)), "Mina")
    export(filled, Query(poems=(1,)), tmp_path / "out.xml", scans)
    app = ElementTree.parse(tmp_path / "out.xml").find(".//{*}app")
    assert app.find("{*}lem").text == YUSUF[3]
    assert "".join(app.find("{*}rdg[@type='imported']").itertext()) == BROKEN


@pytest.mark.parametrize("name", ["out.docx", "out.csv", "out.tsv", "out.gdb"])
def test_lines_of_any_shape_come_back_in_their_places(db, scanner, scans, read, tmp_path, name):
    chance = random.Random(5)
    texts = [*YUSUF, *NEY, " ".join(KUZE * 2), "آه", "۱۲ بند", "....", f" {KUZE[0]} * {KUZE[1]} "]
    texts += [NEY[1].replace("\u200c", "\u200b"), "Hafez"]
    rows = [
        {"poet": chance.choice(["حافظ", ""]), "book": "دیوان » بند", "title": title}
        | {"lines": chance.choices(texts, k=9), "positions": chance.choices(list(POSITIONS), k=9)}
        for title in ["", "ترجیع"] * 8
    ]
    import_files(db, [write_rows(tmp_path / "a.jsonl", rows)], scanner)
    export(db, Query(), tmp_path / name, scans, Style(marks=True))
    assert [(p.poet, p.book, p.title, [line[:2] for line in p.lines]) for p in read(name)] == [
        (p.poet, p.book, p.title, [line[:2] for line in p.lines]) for p in contents(db)
    ]


def test_a_line_of_prose_stays_one_line_in_a_text_file(db, scanner, scans, read, tmp_path):
    prose = [" ".join(YUSUF[:3]) + gap + " ".join(KUZE[:2]) for gap in ("\r\n", "\xa0 ")]
    rows = [{"lines": prose, "positions": ["prose"] * 2}]
    import_files(db, [write_rows(tmp_path / "a.jsonl", rows)], scanner)
    export(db, Query(), tmp_path / "out.txt", scans)
    (poem,) = read("out.txt")
    assert [line.text.split() for line in poem.lines] == [text.split() for text in prose]
