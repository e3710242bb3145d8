import gzip
import json
import lzma
import sqlite3
from contextlib import closing
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from corpus_support import KUZE, NEY, YUSUF, ganjoor_export, texts

from poetstudio.corpus.importing import import_files
from poetstudio.documents.formats import markup
from poetstudio.documents.poem import Position
from poetstudio.errors import InputError


def tei(body):
    header = "<fileDesc><titleStmt><title>دیوان</title><author>حافظ</author></titleStmt></fileDesc>"
    return f'<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader>{header}</teiHeader><text><body>{body}</body></text></TEI>'


def zipped(path, files):
    with ZipFile(path, "w", ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return path


def gdb(path, *more):
    with closing(sqlite3.connect(path)) as db, db:
        db.executescript("""
            CREATE TABLE poet (id, name, cat_id); INSERT INTO poet VALUES (3, 'خیام', 30);
            CREATE TABLE cat (id, poet_id, text, parent_id, url);
            INSERT INTO cat VALUES (30, 3, 'خیام', 0, ''), (31, 3, 'رباعیات', 30, '');
            CREATE TABLE poem (id, cat_id, title, url); INSERT INTO poem VALUES (7, 31, 'یک', NULL);
            CREATE TABLE verse (poem_id, vorder, position, text);
        """)
        rows = [(at, at % 2, KUZE[at]) for at in (0, 3, 1, 2)] + [(9, -1, "این نثر است")]
        db.executemany("INSERT INTO verse VALUES (7, ?, ?, ?)", rows)
        db.executescript(";".join(more))
    return path


def test_tei_with_a_couplet_in_each_l(read):
    lines = "".join(f"<l>\n <seg>{a} </seg>\n <seg>{b} </seg></l>" for a, b in (NEY[:2], NEY[2:]))
    poem = f'<div type="textpart" subtype="poem">{lines}</div>'
    poems = read("a.xml", tei(f'<div xml:lang="far">{poem}{poem}</div>'))
    assert texts(poems) == [NEY, NEY]
    assert (poems[0].poet, poems[0].book, poems[0].lang) == ("حافظ", "دیوان", "fa")


def test_tei_with_groups_meter_and_apparatus(read):
    first = NEY[0].replace("این", '<app><lem>این</lem><rdg wit="#A #B">از</rdg></app>')
    lines = f"<l>{first}<note>مشهور</note></l><l>{NEY[1]}</l><l>{NEY[2]}<caesura/>{NEY[3]}</l>"
    (poem,) = read("a.xml", tei(f'<lg met="-u--|-u--|-u-"><head>نی</head>{lines}</lg>'))
    assert (texts([poem]), poem.title, poem.meter_label) == ([NEY], "نی", "-u--|-u--|-u-")
    assert [(a.kind, a.value, a.start, a.witness) for a in poem.annotations] == [
        ("variant", "از", 5, "A"), ("variant", "از", 5, "B"), ("note", "مشهور", None, ""),
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('<!DOCTYPE t [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]>' + tei("<l>&b;</l>"), "entities"),
        (tei("<div>" * 500), "100 deep"),
        (tei(f"<l>{NEY[0]}</l>")[:-20], "not well-formed"),
        ('<?xml version="1.0" encoding="nonesuch"?><TEI/>', "not well-formed"),
        (f"<html><body><p>{NEY[0]}</p></body></html>", "not TEI"),
    ],
)
def test_faulty_xml_is_named(read, content, cause):
    with pytest.raises(InputError, match=cause):
        read("a.xml", content)


def test_an_endless_line_of_xml_is_refused(read, monkeypatch):
    monkeypatch.setattr(markup, "MAX_PART", 100_000)
    assert len(read("a.xml", tei(f"<l>{NEY[0]}</l>" * 3000))[0].lines) == 3000
    with pytest.raises(InputError, match="paragraph or row"):
        read("a.xml", tei(f"<l>{NEY[0] * 3000}</l>"))


def test_gdb_is_read_in_verse_order_even_from_a_zip(read, tmp_path):
    path = gdb(tmp_path / "a.s3db")
    zipped(tmp_path / "a.zip", {"inner.gdb": path.read_bytes()})
    (poem,) = read("a.s3db")
    assert (poem.poet, poem.book, texts([poem])) == ("خیام", "رباعیات", [[*KUZE, "این نثر است"]])
    assert poem.lines[-1].position is Position.PROSE
    assert read("a.zip") == [poem]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("DROP TABLE poem; CREATE VIEW poem AS SELECT 1 id, 1 cat_id, 1 title, 1 url", "no table"),
        ("ALTER TABLE poet ADD COLUMN x AS (upper(name))", "computed"),
        ("UPDATE cat SET parent_id = 31", "loop"),
        ("ALTER TABLE verse DROP COLUMN vorder", "vorder"),
    ],
)
def test_a_faulty_gdb_is_named(read, tmp_path, change, cause):
    gdb(tmp_path / "a.gdb", change)
    with pytest.raises(InputError, match=cause):
        read("a.gdb")


def test_ganjoors_export_as_a_zip_a_folder_or_a_part(read, tmp_path):
    path = zipped(tmp_path / "a.zip", {f"main/{name}": d for name, d in ganjoor_export().items()})
    with ZipFile(path) as archive:
        archive.extractall(tmp_path)
    poems = read("a.zip")
    assert texts(poems) == [YUSUF, NEY, KUZE]
    assert poems[0][1:8] == ("حافظ", "غزلیات", "غزل ۲", "/hafez/ghazal/sh2", "fa", "8", "ghazal")
    assert read("main") == poems
    assert [(poem.born, poem.died) for poem in poems] == [(726, 792), (726, 792), (None, None)]
    assert read("main/poets/hafez/ghazal") == [p._replace(born=None, died=None) for p in poems[:2]]
    assert read("main/poets/khayyam/sh1.json") == poems[2:]


def test_a_poem_with_prose_has_no_meter_label(read):
    poem = json.loads(ganjoor_export()["poets/khayyam/sh1.json"])
    poem["Verses"].append({"VOrder": 9, "Position": "Paragraph", "Text": "نثر"})
    assert read("a.json", json.dumps(poem))[0].meter_label == ""


def test_a_missing_poem_of_the_export_is_reported(db, scanner, tmp_path):
    files = ganjoor_export()
    del files["poets/hafez/ghazal/sh2.json"]
    report = import_files(db, [zipped(tmp_path / "a.zip", files)], scanner)
    assert report.poems == 2
    assert "sh2.json" in str(report.notices[0])


@pytest.mark.parametrize("name", ["a.zip", "a.docx"])
def test_a_zip_bomb_is_refused(read, tmp_path, name):
    zipped(tmp_path / name, {"word/document.xml": bytes(30_000_000)})
    with pytest.raises(InputError, match="zip bomb"):
        read(name)


def test_compressed_files_are_read_within_the_limit(read):
    assert texts(read("a.jsonl.xz", lzma.compress(json.dumps({"lines": NEY}).encode()))) == [NEY]
    with pytest.raises(InputError, match="bomb"):
        read("b.txt.gz", gzip.compress(bytes(30_000_000)))


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ('{"lines": [', "broken JSON.*line 2"),
        ('{"lines": [1]}', "list of strings.*line 2"),
        ("[1]", "object"),
        ('{"lines": ["دل"], "poet": []}', "'poet'"),
        ('{"lines": ["دل"], "positions": ["nowhere"]}', "positions"),
        ('{"lines": ["دل \\ud800"]}', "half a character"),
        ('{"lines": ["دل"], "annotations": [{"kind": "note", "line": 5}]}', "no line 6"),
        pytest.param("[" * 200_000, "too deeply", id="deep"),
    ],
)
def test_a_faulty_json_row_is_named(read, row, cause):
    with pytest.raises(InputError, match=cause):
        read("a.jsonl", json.dumps({"lines": NEY}) + "\n" + row)


@pytest.mark.parametrize("name", ["a.docx", "a.zip", "a.gdb", "a.txt.gz", "a.txt.xz", "a.xlsx"])
def test_a_file_that_is_not_what_its_name_says(read, name):
    with pytest.raises(InputError, match=name):
        read(name, "\n".join(YUSUF))


@pytest.mark.parametrize(
    "markup",
    [
        "<app><rdg>{out}</rdg><lem>{kept}</lem></app>",
        "<app><rdg>{kept}</rdg><rdgGrp><rdg>{out}</rdg></rdgGrp></app>",
        "<app><lem><app><lem>{kept}</lem><rdg>{out}</rdg></app></lem><rdg/></app>",
        "<p><quote><app><lem>{kept}</lem><rdg>{out}</rdg></app></quote></p>",
        "<choice><orig>{kept}</orig><reg>{out}</reg></choice>",
        "<del>{out}</del>{kept}",
        "{kept}<note>{out}</note>",
    ],
)
def test_only_the_accepted_lines_are_in_the_text(read, markup):
    above, kept, out = ("".join(f"<l>{t}</l>" for t in own) for own in (NEY[:2], NEY[2:], KUZE))
    assert texts(read("a.xml", tei(f"<div>{above}{markup.format(kept=kept, out=out)}</div>"))) == [
        NEY
    ]


def test_a_rejected_readings_own_lemma_is_not_the_texts(read):
    inner = "<rdg wit='#B'><app><lem>از</lem><rdg>ز</rdg></app></rdg>"
    line = NEY[0].replace("این", f"<app>{inner}<lem>این</lem></app>")
    assert texts(read("a.xml", tei(f"<l>{line}</l>"))) == [NEY[:1]]


def test_what_json_leaves_out_is_said(read, tmp_path):
    read("a.json", json.dumps([{"lines": NEY, "translation": "Listen"}, {"a": KUZE, "b": [1]}]))
    assert "field translation" in read.notes[0] and "field b" in read.notes[1]
    files = ganjoor_export()
    zipped(tmp_path / "a.zip", files | {"poets/khayyam/sh2.json": files["poets/khayyam/sh1.json"]})
    read("a.zip")
    assert "poets/khayyam/sh2.json" in read.notes[0]
