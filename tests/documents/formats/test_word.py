from zipfile import ZipFile

import docx
import pytest
from corpus_support import CASES, KUZE, NEY, YUSUF, texts
from verse import HAFEZ

from poetstudio.documents.poem import Position

SALAH = [
    "صلاح کار کجا و من خراب کجا؟", "ببین تفاوت ره کز کجاست تا به کجا",
    "دلم ز صومعه بگرفت و خرقهٔ سالوس", "کجاست دیر مغان و شراب ناب کجا؟",
    "چه نسبت است به‌ رندی صلاح و تقوا را؟", "سماع وعظ کجا نغمهٔ رباب کجا؟",
    "ز روی دوست دل دشمنان چه دریابد؟", "چراغ مرده کجا؟ شمع آفتاب کجا؟",
]  # fmt: skip
PAGE, COLUMN = (f'<p><r><br w:type="{kind}"/></r></p>' for kind in ("page", "column"))


def paragraphs(lines):
    return "".join(f"<p><r><rPr><rtl/></rPr><t>{line}</t></r></p>" for line in lines)


def table(rows, properties=""):
    cells = ("".join(f"<tc>{paragraphs([cell])}</tc>" for cell in row) for row in rows)
    return f"<tbl><tblPr>{properties}</tblPr><tr>{'</tr><tr>'.join(cells)}</tr></tbl>"


@pytest.fixture
def read_body(read, tmp_path):
    def read_body(body, **parts):
        with ZipFile(tmp_path / "a.docx", "w") as archive:
            for name, xml in {"document": f"<body>{body}</body>", **parts}.items():
                archive.writestr(f"word/{name}.xml", f'<part xmlns:w="word">{xml}</part>')
        return read("a.docx")

    return read_body


def test_word_cells_are_interleaved(read, tmp_path):
    document = docx.Document()
    document.add_heading("یوسف", 1)
    table = document.add_table(4, 3)
    table.cell(0, 0).text, table.cell(0, 2).text = "\n".join(YUSUF[:4:2]), "\n".join(YUSUF[1:4:2])
    table.cell(1, 0).merge(table.cell(1, 2)).text = "\n".join(YUSUF[4:])
    table.cell(2, 0).merge(table.cell(2, 2)).text = "نی نامه"
    table.cell(3, 0).text, table.cell(3, 2).text = NEY[0].replace("\u200c", "\ue81d"), NEY[1]
    for line in ("", *KUZE):
        document.add_paragraph(line)
    document.save(tmp_path / "a.docx")
    poems = read("a.docx")
    assert texts(poems) == [YUSUF, NEY[:2], KUZE]
    assert [poem.title for poem in poems] == ["یوسف", "نی نامه", ""]
    assert poems[0].lines[4].position is Position.CENTRED_FIRST


def test_word_shows_tracked_changes_as_accepted(read_body, read):
    changed = "<del><r><delText>نه </delText></r></del><ins><r><t>بشنو </t></r></ins>"
    body = f"<p>{changed}<r><t>{NEY[0][5:]}</t><br/><t>{NEY[1]}</t></r></p>"
    assert texts(read_body(body)) == [NEY[:2]]
    assert "tracked deletions" in read.notes[0]


@pytest.mark.parametrize(
    "name", ["ltr-table", "textbox-margin", "hidden", "nested", "ptab", "pagebreak", "columnbreak"]
)
def test_every_layout_gives_the_same_eight_hemistichs(read, name):
    (poem,) = read(CASES / f"{name}.docx")
    assert (texts([poem]), poem.title) == ([SALAH], "")
    assert [note.value for note in poem.annotations] == ["نسخه بدل"] * (name == "textbox-margin")
    assert read.notes == ["hidden.docx: not imported: hidden text."] * (name == "hidden")


def test_a_lost_hemistich_keeps_its_cell(read):
    (poem,) = read(CASES / "lacuna.docx")
    assert [line.text[:3] for line in poem.lines] == ["الا", "که ", "...", "ز ت", "به ", "ز ت"]


def test_a_footnote_is_a_note_on_its_word(read):
    (poem,) = read(CASES / "footnote.docx")
    (note,) = poem.annotations
    assert poem.lines[note.line].text[slice(*note.span)] == "شکستگانیم"
    assert note.value == "ب، ج: نشستگانیم"


@pytest.mark.parametrize("kind", ["footnote", "endnote", "comment"])
def test_a_note_finds_its_word_in_a_couplet_that_the_meter_cuts(read_body, kind):
    marked = YUSUF[1].replace("احزان", f'احزان</t><{kind}Reference w:id="4"/><t>')
    body = paragraphs([f"  {YUSUF[0]} {marked}", " ".join(YUSUF[2:4])])
    (poem,) = read_body(body, **{f"{kind}s": f'<{kind} w:id="4">{paragraphs(["غم‌ها"])}</{kind}>'})
    assert [(a.value, a.line, YUSUF[1][slice(*a.span)]) for a in poem.annotations] == [
        ("غم‌ها", 1, "احزان")
    ]


@pytest.mark.parametrize("order", [1, -1])
def test_the_rhyme_shows_which_column_is_the_second(read_body, read, order):
    rows = [HAFEZ[at : at + 2][::order] for at in range(0, 8, 2)]
    assert (texts(read_body(table(rows))), read.notes) == ([HAFEZ], [])


def test_with_no_rhyme_to_go_by_a_table_is_read_from_the_right_and_that_is_said(read_body, read):
    assert texts(read_body(table([NEY[1::-1], NEY[:1:-1]]))) == [NEY]
    assert "Check the couplets" in read.notes[0]


def test_a_cell_in_english_is_a_note_and_a_number_is_said_to_be_left_out(read_body, read):
    (poem,) = read_body(table([["1", *NEY[:2], "Listen"], ["2", *NEY[2:], ""]], "<bidiVisual/>"))
    assert (texts([poem]), [(a.line, a.value) for a in poem.annotations]) == (
        [NEY],
        [(0, "Listen")],
    )
    assert "verse numbers" in read.notes[0]


@pytest.mark.parametrize("at", [2, 3, 4, 7])
@pytest.mark.parametrize("gap", [PAGE, COLUMN])
def test_a_poem_runs_on_over_a_break(read_body, at, gap):
    assert texts(read_body(paragraphs(HAFEZ[:at]) + gap + paragraphs(HAFEZ[at:]))) == [HAFEZ]


@pytest.mark.parametrize("title", [[], ["یوسف"]])
def test_a_new_page_may_begin_a_new_poem(read_body, title):
    poems = read_body(paragraphs(YUSUF[:2]) + PAGE + paragraphs(title + YUSUF))
    assert texts(poems) == [YUSUF[:2], YUSUF]


def test_page_columns_may_have_a_title_and_several_poems(read_body):
    firsts, seconds = ([*YUSUF[at::2], "", *NEY[at::2]] for at in (0, 1))
    poems = read_body(paragraphs(["یوسف", *firsts]) + COLUMN + paragraphs(seconds))
    assert (texts(poems), poems[0].title) == ([YUSUF, NEY], "یوسف")


def test_headers_and_pictures_are_said_to_be_left_out(read_body, read):
    read_body(paragraphs(NEY) + "<p><r><drawing/></r></p>", header1=paragraphs(["مثنوی"]))
    assert "headers" in read.notes[0] and "pictures" in read.notes[1]


@pytest.mark.parametrize("title", ["", "نی نامه"])
def test_a_poem_in_a_text_box_is_a_poem(read_body, title):
    box = f"<drawing><txbxContent>{paragraphs(NEY)}</txbxContent></drawing>"
    (poem,) = read_body(f"<p><r><t>{title}</t>{box}</r></p>")
    assert (texts([poem]), poem.title, poem.annotations) == ([NEY], title, [])
