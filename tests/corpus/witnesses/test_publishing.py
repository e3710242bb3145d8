import re
from itertools import pairwise
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest
from corpus_support import CASES, DIL, YUSUF, write_rows
from edition_support import ADDED, COPY, SAQI, place_of, text_of, write_witness
from pypdf import PdfReader

from poetstudio import Corpus
from poetstudio.corpus.annotations.annotating import annotate
from poetstudio.documents.poem import Annotation
from poetstudio.documents.printing import book
from poetstudio.documents.printing.shaping import as_seen
from poetstudio.documents.printing.sheets import in_its_stanzas
from poetstudio.documents.typesetting import Cover, Style
from poetstudio.documents.witnesses.apparatus import apparatus_of, cited


@pytest.fixture
def edition(collated):
    collated.take(1, place_of(collated, "words", "زلف").place, "ب")
    annotate(collated.db, 1, Annotation("emendation", "رندان", 9, 17, 25), "")
    annotate(collated.db, 1, Annotation("note", "مصراع از یزید نیست.", 0), "")
    return collated


def words_on(page):
    return " ".join(word.text for _, line in page.lines() for word in line.words)


def test_the_apparatus_is_in_the_usual_style(edition):
    assert apparatus_of(edition.poem(1)).footnotes == {
        0: "نسخه‌ها: ب ‖ مصراع از یزید نیست.",
        2: "زلف] متن از ب؛ اساس: جعد",
        4: "امن] ب: امنیت",
        6: "ب: این بیت پس از بیت ۲ آمده است",
        8: "رندان] تصحیح قیاسی؛ اساس، ب: سبکباران ‖ ب: پس از این بیت افزوده است: "
        + " / ".join(ADDED),
        10: "ب: این بیت را ندارد",
    }
    assert "تاریک] ب: تاريك" in apparatus_of(edition.poem(1), spelling=True).footnotes[8]


def test_a_word_that_stands_twice_is_cited_with_its_count(corpus, tmp_path):
    copy = [*SAQI[:8], SAQI[8].replace("و گردابی", "در گردابی"), *SAQI[9:]]
    corpus.collate(write_witness(tmp_path / "a.txt", copy), "ب")
    assert apparatus_of(corpus.poem(1)).footnotes[8] == "و (۲)] ب: در"


def test_verses_are_numbered_as_the_editor_has_them(collated):
    for kind in ("addition", "omission", "order"):
        collated.take(1, place_of(collated, kind).place, "ب")
    rows = in_its_stanzas(collated.poem(1), {}, Style()).rows
    assert [row[0].number for row in rows] == list("۱۲۳۴۵۶۷")
    assert [verse.text for verse in rows[5]] == ["[" + ADDED[0], ADDED[1] + "]"]
    assert rows[5][0].footnote == "این بیت از ب؛ اساس: ندارد"
    assert rows[4][0].footnote.startswith("اساس: پس از این بیت افزوده است: همه کارم")
    assert any(row[0].footnote.count("اساس: این بیت پس از") for row in rows)


def test_an_urdu_apparatus_is_in_urdu(corpus, tmp_path):
    ghazal = [*DIL, "ہم ہیں مشتاق اور وہ بیزار", "یا الٰہی یہ ماجرا کیا ہے"]
    corpus.import_files(write_rows(tmp_path / "ghalib.jsonl", [{"lines": ghazal}]))
    corpus.collate(write_witness(tmp_path / "a.txt", DIL), "ق", poems=(4,))
    assert apparatus_of(corpus.poem(4)).footnotes == {0: "نسخے: ق", 2: "ق: یہ شعر ندارد"}


def test_footnotes_stand_under_their_verses_and_long_ones_go_on(edition):
    annotate(edition.db, 1, Annotation("note", " ".join(YUSUF * 40) + " پایان", 12), "")
    style = Style(paper="a5")
    pages = list(
        book.pages([in_its_stanzas(edition.poem(1), {}, style)] * 2, style, Cover("دیوان"))
    )
    texts = list(map(words_on, pages))
    assert "ایاصوفیه" in texts[1] and sum(text.count("پایان") for text in texts) == 2
    assert [("رندان*" in text) for text in texts] == [("سبکباران" in text) for text in texts]
    for page in pages:
        bands = sorted((top, top + band.height) for top, band in page.bands if band.lines)
        assert all(one[1] <= other[0] + 0.1 for one, other in pairwise(bands))


def test_a_folio_in_latin_letters_runs_from_the_left():
    assert as_seen(cited("12r")).endswith("12r")


def test_a_pdf_has_the_apparatus_and_a_witnesss_has_none(edition, tmp_path):
    for witness, expected in ((None, True), ("ب", False)):
        edition.export(path := tmp_path / "out.pdf", witness=witness, poems=(1,))
        text = "".join(page.extract_text() for page in PdfReader(path).pages)
        assert ("امنیت" in text, "ایاصوفیه" in text) == (True, expected)


def test_word_has_real_footnotes_and_its_text_comes_back_without_signs(edition, tmp_path, read):
    edition.export(path := tmp_path / "out.docx", poems=(1,))
    with ZipFile(path) as archive:
        body, notes = (archive.read(f"word/{n}.xml").decode() for n in ("document", "footnotes"))
    marks = re.findall(r'footnoteReference w:id="(\d+)"', body)
    assert marks == re.findall(r'<w:footnote w:id="(\d+)"', notes) == list("123456")
    assert "ایاصوفیه" in body and ">*<" in body
    (poem,) = read(path)
    assert [[line.text for line in poem.lines]] == text_of(edition, poems=(1,))
    assert [a.value for a in poem.annotations if a.line == 5] == ["بیت ۳: امن] ب: امنیت"]


def test_tei_gives_other_tools_every_witness(edition, tmp_path):
    """Without its stand-off notes, it is read as another project's."""
    edition.collate(write_witness(tmp_path / "a.txt", ADDED + SAQI[:3] + SAQI[4:]), "A")
    edition.take(1, place_of(edition, "omission", "\n".join(SAQI[10:12])).place, "ب")
    edition.export(path := tmp_path / "out.xml", poems=(1,))
    root = ElementTree.parse(path).getroot()
    assert root.find(".//{*}l[@n='4']/{*}app/{*}lem[@wit='#ب']").text == "زلف"
    foreign = re.sub(
        r'<note .*?</note>|<note [^>]*/>| resp="#scanner"', "", path.read_text("utf-8")
    )
    path.write_text(foreign, "utf-8")
    with Corpus(tmp_path / "new.db") as new:
        new.import_files(path)
        assert text_of(new, "ب") == [[*COPY[:8], SAQI[8], *COPY[9:]]]
        assert text_of(new, "A") == text_of(edition, "A")


@pytest.mark.parametrize("times", [1, 2])
def test_another_editions_apparatus_is_kept(tmp_path, times):
    path = CASES / "apparatus.xml"
    for turn in range(times):
        with Corpus(tmp_path / f"{turn}.db") as corpus:
            corpus.import_files(path)
            poem, (a,), (b,) = corpus.poem(1), text_of(corpus, "A"), text_of(corpus, "B")
            corpus.export(path := tmp_path / f"{turn}.xml")
    assert len(poem.lines) == 10 and poem.witnesses[1] == ("B", "Ayasofya 3945, dated 813 AH", "")
    assert [line[:8] for line in a[2:5:2] + b[3:5]] == [
        "کشتی نشس",
        "ده روزه ",
        "باشد که ",
        "گر مطرب ",
    ]
    assert (len(a), len(b), "بینیم" in b[3]) == (10, 10, True)
    written = path.read_text("utf-8")
    for markup in (
        '<supplied reason="lost">می</supplied>', "<unclear>بنگر</unclear>", 'wit="#A #B"',
        '<pb n="12r" edRef="#A" facs="A12r.jpg"/>', '<witness xml:id="C">', '<rdg wit="#B"/>',
    ):  # fmt: skip
        assert markup in written


def test_a_word_that_a_foreign_reading_adds_or_lacks_takes_its_space(tmp_path):
    line = 'شب <app><lem>تاریک</lem><rdg wit="#A"/></app> و '
    line += '<app><lem/><rdg wit="#A">هم</rdg></app> بیم'
    (path := tmp_path / "a.xml").write_text(
        f"<TEI><text><body><l>{line}</l></body></text></TEI>", "utf-8"
    )
    with Corpus(tmp_path / "new.db") as corpus:
        corpus.import_files(path)
        assert text_of(corpus, "A") == [["شب و هم بیم"]]
