import random
from io import BytesIO
from zipfile import ZipFile

import docx
import pytest
from pypdf import PdfReader
from verse import GHALIB, HAFEZ, IQBAL, POEMS, RUMI, SAADI

from poetstudio.documents.poem import Line, Poem, Position, in_couplets
from poetstudio.documents.printing.book import digits, pages
from poetstudio.documents.printing.picture import picture
from poetstudio.documents.printing.shaping import NASTALIQ, as_seen, font_file
from poetstudio.documents.printing.sheets import sheet_of
from poetstudio.documents.printing.sources import sheets_in
from poetstudio.documents.printing.writing import undrawable, write_pdf, write_word
from poetstudio.documents.typesetting import PAPERS, Cover, Style, typeset
from poetstudio.errors import InputError
from poetstudio.notebook.printing import sheets_of_rows
from poetstudio.notebook.stored import manuscript_of

SHIKWA = """\
ہے بجا شیوۂ تسلیم میں مشہور ہیں ہم
قصۂ درد سناتے ہیں کہ مجبور ہیں ہم
ساز خاموش ہیں فریاد سے معمور ہیں ہم
نالہ آتا ہے اگر لب پہ تو معذور ہیں ہم
اے خدا شکوۂ ارباب وفا بھی سن لے
خوگر حمد سے تھوڑا سا گلہ بھی سن لے""".splitlines()


def sheet(lines, style=None, **names):
    return typeset(Poem(in_couplets(lines), **names), {}, style or Style())


def typed(text, scanner):
    """Its sheets as a file, which are also those of the editor's page."""
    sheets = list(sheets_in(BytesIO(text.encode()), None, scanner, Style(), []))
    page = manuscript_of(text, {})
    assert sheets == sheets_of_rows(page, range(len(page.rows)), scanner, Style())
    return sheets


def written(write, sheets, style=None, cover=None):
    write(sheets, stream := BytesIO(), style or Style(), cover)
    return stream


def text_of(line):
    return " ".join(word.text for word in line.words)


def edges(page, texts):
    """The right and the left of each of these hemistichs."""
    words = [word for _, line in page.lines() for word in line.words]
    for text in texts:
        own, words = words[: len(text.split())], words[len(text.split()) :]
        assert [word.text for word in own] == text.split()
        yield round(own[0].right + 1e-6, 3), round(own[-1].left + 1e-6, 3)


@pytest.mark.parametrize("poem", [HAFEZ, IQBAL])
@pytest.mark.parametrize(
    ("style", "lines", "columns"),
    [
        (Style(), 1, 2),
        (Style(paper="a5", size=16), 2, 2),
        (Style(paper="a5", size=36), 2, 1),
        (Style(layout="stacked"), 2, 1),
    ],
)
def test_hemistichs_have_one_width_and_never_wrap(poem, style, lines, columns):
    (page,) = pages([sheet(poem[:4])], style)
    places = set(edges(page, poem[:4]))
    assert (len(list(page.lines())), len(places)) == (2 * lines, columns)
    widths = [right - left for right, left in places]
    assert max(widths) - min(widths) < 0.01


def test_free_verse_keeps_its_lengths_and_indents(scanner):
    lines = [HAFEZ[0], "دل", "آه از دل", "ساکنان حرم", "من", f"{HAFEZ[2]} ما", "تو و من"]
    text = "{}\n{}\n\t{}\n{}\n{}\n{}\n{}".format(*lines)
    (page,) = pages(typed(text, scanner), Style())
    rights, lefts = zip(*edges(page, lines), strict=True)
    assert rights[0] == rights[1] == rights[3] > rights[2]
    assert len(set(lefts)) == len(lines)


def test_a_typed_ghazal_has_its_title_and_date_and_no_gaps(scanner):
    couplets = ("\n".join(HAFEZ[at : at + 2]) for at in range(0, 8, 2))
    (own,) = typed("\n\n".join(["غزل ۱۸۴", *couplets, "۱۴۰۲/۵/۱۲"]), scanner)
    assert (own.title, own.stanzas, own.rows[-1][0].text) == ("غزل ۱۸۴", set(), "۱۴۰۲/۵/۱۲")
    assert [len(row) for row in own.rows] == [2, 2, 2, 2, 1]


@pytest.mark.parametrize("between", ["\n", "\n\n"])
def test_a_musaddas_keeps_its_stanzas(scanner, between):
    (own,) = typed(between.join("\n".join(stanza) for stanza in (IQBAL, SHIKWA)), scanner)
    assert ([len(row) for row in own.rows], own.stanzas) == ([2, 2, 1, 1] * 2, {4})


def test_any_lines_stay_within_the_margins_and_none_is_lost():
    chance = random.Random(3)
    texts = [*HAFEZ, *GHALIB, "", "آه", " ".join(RUMI * 9), "س" * 300, "Hafez (1390) ۱۲/۵", "ِ"]
    for _ in range(25):
        lines = [Line(chance.choice(texts), chance.choice(list(Position))) for _ in range(12)]
        style = Style(paper=chance.choice(list(PAPERS)), size=chance.choice([0, 8, 36]))
        set_pages = list(pages([typeset(Poem(lines), {}, style)], style))
        margin, found = style.sheet_of_paper.margin - 0.1, []
        for page in set_pages:
            own = list(page.lines())[: -1 if len(set_pages) > 1 else None]  # but its number
            found += (word for _, line in own for word in text_of(line).split())
            assert all(baseline < page.height - margin for baseline, _ in own)
            words = [word for _, line in own for word in line.words]
            assert all(margin <= w.left and w.right <= page.width - margin for w in words)
        assert found == [word for line in lines for word in line.text.split()]


@pytest.mark.parametrize("script", ["naskh", "nastaliq"])
def test_the_text_of_a_pdf_can_be_copied(script):
    style = Style(script=script)
    reader = PdfReader(written(write_pdf, [sheet(poem, style) for poem in (HAFEZ, GHALIB)], style))
    text = reader.pages[0].extract_text()
    assert [line for line in HAFEZ + GHALIB if line not in text] == []


def test_numbers_and_latin_words_run_from_the_left():
    assert as_seen("سال۱۳۹۰/۲،") == "،۱۳۹۰/۲لاس"
    (page,) = pages([sheet(["دیوان Hafez of Shiraz چاپ"])], Style())
    ((_, line),) = page.lines()
    assert [word.text for word in line.words] == ["دیوان", "Hafez of Shiraz", "چاپ"]


def test_a_books_lists_lead_to_its_poems():
    sheets, cover = [sheet(poem * 3) for poem in POEMS * 5], Cover("دیوان", "حافظ")
    book = list(pages(sheets, Style(paper="a5"), cover))
    assert [text_of(line) for _, line in book[0].lines()] == list(cover)
    entries = [band for page in book for _, band in page.bands if band.leads_to]
    assert len(entries) == 2 * len(sheets)
    for band in entries:
        *words, number = text_of(band.lines[0]).split()
        *lines, foot = (text_of(line) for _, line in book[band.leads_to - 1].lines())
        assert number == foot == digits(band.leads_to)
        assert any(" ".join(words[1:4]) in line for line in lines)
    initials = [band.lines[0].words[0].text[:2] for band in entries[len(sheets) :: 5]]
    assert initials == ["ال", "ای", "بش", "بن", "دل", "دو", "کی"]
    reader = PdfReader(written(write_pdf, sheets, Style(paper="a5"), cover))
    assert (reader.metadata.title, len(reader.outline)) == ("دیوان", len(sheets) + 2)


def test_marks_stand_under_their_line(scanner):
    style = Style(marks=True, layout="stacked")
    (page,) = pages([sheet_of(Poem(in_couplets(SAADI[:2])), scanner, style)], style)
    strokes = [stroke for _, band in page.bands for stroke in band.strokes]
    signs = "".join(
        "u" if len(s.points) > 2 else "|" if s.points[0][0] == s.points[1][0] else "-"
        for s in strokes
    )
    assert signs == "u--u|--u|--u|-" * 2  # a bar is drawn after the mark that begins its foot


@pytest.mark.parametrize("paper", PAPERS)
def test_word_has_the_paper_of_the_pdf(paper):
    style, sheets = Style(paper=paper), [sheet(HAFEZ)]
    box = PdfReader(written(write_pdf, sheets, style)).pages[0].mediabox
    (section,) = docx.Document(written(write_word, sheets, style)).sections
    size = section.page_width.pt, section.page_height.pt
    assert size == pytest.approx((box.width, box.height), abs=0.1)


def test_word_embeds_its_fonts():
    with ZipFile(written(write_word, [sheet(GHALIB)])) as archive:
        table, data = archive.read("word/fontTable.xml"), archive.read("word/fonts/font2.odttf")
    key = bytes.fromhex(table.decode().rpartition('fontKey="{')[2][:36].replace("-", ""))
    head = bytes(byte ^ key[15 - at % 16] for at, byte in enumerate(data[:32]))
    assert head + data[32:] == font_file(NASTALIQ).read_bytes()


def test_a_word_book_is_imported_as_its_poems(read):
    sheets = [sheet(poem, title=f"<&> {poem[0][:2]}") for poem in (HAFEZ, GHALIB)]
    data = written(write_word, sheets, Style(paper="a5", size=20), Cover("دیوان", "حافظ"))
    poems = read("book.docx", data.getvalue())
    assert [(poem.title, poem.hemistichs) for poem in poems] == [
        (sheets[0].title, HAFEZ),
        (sheets[1].title, GHALIB),
    ]


def test_a_picture_grows_with_its_poem_up_to_a_limit():
    couplet, poem = (picture([sheet(lines)], Style()) for lines in (HAFEZ[:2], GHALIB * 2))
    assert couplet.width == couplet.height == poem.width < poem.height
    with pytest.raises(InputError, match="at most 120 lines"):
        picture([sheet(HAFEZ * 16)], Style())


def test_letters_that_the_fonts_lack_are_named():
    assert not undrawable([sheet(poem) for poem in POEMS])
    assert "心" in undrawable([sheet(HAFEZ, title="心")])


def test_verse_in_another_script_is_stacked_in_its_own_font():
    lines = ["दिल-ए-नादाँ तुझे हुआ क्या है", "āḳhir is dard kī davā kyā hai"]
    (page,) = pages([sheet(lines, lang="ur")], Style())
    assert [text_of(line) for _, line in page.lines()] == lines
    assert all(g.number for _, line in page.lines() for g in line.words[0].shape.glyphs)
