"""JSON of any shape, spreadsheets, LibreOffice's documents, web pages and books."""

import json
from zipfile import ZipFile

import pytest
from corpus_support import CASES, DIL, notes
from verse import HAFEZ, RUMI, SAADI

from poetstudio.errors import InputError

COUPLETS = [HAFEZ[at : at + 2] for at in range(0, len(HAFEZ), 2)]


def texts(poems):
    return [poem.hemistichs for poem in poems]


def changed(tmp_path, name, part, change):
    """A copy of a saved file, with one of its parts changed."""
    with ZipFile(CASES / name) as saved, ZipFile(tmp_path / name, "w") as copy:
        for each in saved.namelist():
            data = saved.read(each)
            copy.writestr(each, change(data.decode()) if each == part else data)
    return name


@pytest.mark.parametrize(
    ("data", "wanted"),
    [
        ([{"id": 1, "poem": HAFEZ}], [HAFEZ]),
        ([RUMI[:2], SAADI[:2]], [RUMI[:2], SAADI[:2]]),
        ({"poems": {"1": {"A": SAADI[0], "B": SAADI[1]}}}, [SAADI[:2]]),
        (HAFEZ, [HAFEZ]),
        (COUPLETS, [HAFEZ]),
        ([COUPLETS, [RUMI[:2], RUMI[2:4], RUMI[4:]]], [HAFEZ, RUMI]),
        (
            {"data": [{"x": "\n".join(HAFEZ), "tags": ["عشق"]}, {"x": "\r\n".join(RUMI)}]},
            [HAFEZ, RUMI],
        ),
        ({"verses": [{"order": at, "text": line} for at, line in enumerate(HAFEZ)]}, [HAFEZ]),
        ({"beyts": [{"m2": second, "m1": first} for first, second in COUPLETS]}, [HAFEZ]),
        ([{"poem_id": 7, "text": " / ".join(couplet)} for couplet in COUPLETS], [HAFEZ]),
        ({"a": HAFEZ, "interpretation": ["در کار خود شتاب مکن و صبور باش"]}, [HAFEZ]),
    ],
)
def test_json_is_read_by_what_it_holds(read, data, wanted):
    assert texts(read("a.json", json.dumps(data))) == wanted


def test_json_lines_may_have_other_keys_too(read):
    rows = [{"name": "نی‌نامه", "abyat": RUMI}, {"verse": HAFEZ}]
    poems = read("a.jsonl", "\n".join(map(json.dumps, rows)))
    assert (poems[0].title, texts(poems)) == ("نی‌نامه", [RUMI, HAFEZ])


def test_what_json_says_of_a_poem_is_kept(read):
    ghazals = [{"title": "میخانه", "couplets": COUPLETS, "meaning": "Angels"}]
    data = {"poet": {"id": 2, "name": "حافظ"}, "غزلیات": ghazals, "مولوی": {"نی‌نامه": RUMI}}
    first, second = read("a.json", json.dumps(data))
    assert (first.poet, first.book, first.title) == ("حافظ", "غزلیات", "میخانه")
    assert notes(first) == [(None, "meaning: Angels")]
    assert (second.poet, second.title) == ("مولوی", "نی‌نامه")


def test_json_that_nests_too_deeply_is_refused(read):
    with pytest.raises(InputError, match="too deeply"):
        read("a.json", "[" * 150 + json.dumps(HAFEZ[0]) + "]" * 150)


@pytest.mark.parametrize("ending", ["xlsx", "ods", "odt", "html", "epub"])
def test_a_ghazal_as_libreoffice_saves_it(read, ending):
    (poem,) = read(CASES / f"ghazal.{ending}")
    assert (poem.title, len(list(poem.rows()))) == ("غزل شمارهٔ ۱", 7)
    assert poem.hemistichs[1] == "که عشق آسان نمود اوّل ولی افتاد مشکل‌ها"


@pytest.mark.parametrize("ending", ["xlsx", "ods", "odt", "epub"])
def test_a_damaged_or_misnamed_file_is_named(read, ending):
    for data in (
        (CASES / f"ghazal.{ending}").read_bytes()[:-400],
        (CASES / "hidden.docx").read_bytes(),
    ):
        with pytest.raises(InputError, match=rf"a\.{ending} is"):
            read(f"a.{ending}", data)


@pytest.mark.parametrize(
    ("name", "called"), [("a.yaml", "YAML"), ("a.tex", "TeX"), ("a.mht", "MHTML")]
)
def test_markup_that_is_not_read_is_refused_by_name(read, name, called):
    with pytest.raises(InputError, match=f"is in {called}"):
        read(name, "\n".join(HAFEZ))


@pytest.mark.parametrize(
    ("name", "part", "old", "new"),
    [
        ("ghazal.xlsx", "xl/worksheets/sheet1.xml", 'r="B3"', 'r="XFD1048576"'),
        ("ghazal.ods", "content.xml", "-row ", '-row table:number-rows-repeated="900000" '),
    ],
)  # fmt: skip
def test_a_sheet_that_would_fill_the_memory_is_refused(read, tmp_path, name, part, old, new):
    with pytest.raises(InputError, match="10,000,000 cells"):
        read(changed(tmp_path, name, part, lambda xml: xml.replace(old, new)))


def test_an_odt_keeps_its_breaks_and_footnotes(read, tmp_path):
    note = (
        "<text:note><text:note-citation>1</text:note-citation>"
        "<text:note-body><text:p>فرشتگان</text:p></text:note-body></text:note>"
    )
    body = (
        f"<text:p>{HAFEZ[0].replace('ملائک', 'ملائک' + note)}<text:tab/>{HAFEZ[1]}</text:p>"
        f"<text:p/><text:p>{HAFEZ[2]}<text:line-break/>{HAFEZ[3]}</text:p>"
        f'<text:p>{HAFEZ[4]} <text:s text:c="4"/>{HAFEZ[5]}</text:p></office:text>'
    )
    name = changed(
        tmp_path, "ghazal.odt", "content.xml", lambda x: x.replace("</office:text>", body)
    )
    _, poem = read(name)
    (footnote,) = poem.annotations
    assert poem.hemistichs == HAFEZ[:6]
    assert (footnote.value, HAFEZ[0][slice(*footnote.span)]) == ("فرشتگان", "ملائک")


@pytest.mark.parametrize(
    "couplet",
    [
        "<p>{}<br>\n{}</p>",
        "<p>{}</p><p>{}</p><p>&nbsp;</p>",
        "<div><div><p>{}</p></div><div><p><b>{}</b></p></div></div>",
        "{}<br>{}<br><br>",
        "<p>{}&nbsp;&nbsp; &nbsp;{}",
        "<pre>{}\n{}\n</pre>",
        '<div style="white-space: pre-wrap">{}\n{}</div>',
        '<div><span class="m1">{}</span><span class="m2">{}</span></div>',
        "<table><tr><td>{}<td>{}</table>",
    ],
)
@pytest.mark.parametrize("frame", ["{}", "<table><tr><td><a href=u>مدیر</a><td>{}</table>"])
def test_a_web_page_is_read_without_its_menus(read, couplet, frame):
    verse = frame.format("".join(couplet.format(*halves) for halves in COUPLETS))
    around = f"<script>x='{RUMI[0]}'</script><nav>{RUMI[1]}</nav><p hidden>{RUMI[2]}</p>"
    (poem,) = read("a.html", f'<title/>{around}<a href="/">خانه</a><h2>میخانه</h2>{verse}')
    assert (poem.title, poem.hemistichs, notes(poem)) == ("میخانه", HAFEZ, [])


def test_a_web_pages_footnote_is_a_note(read):
    lines = [HAFEZ[0], HAFEZ[1] + '<a id="r" href="#n"><sup>1</sup></a>', *HAFEZ[2:]]
    (poem,) = read("a.htm", "<br>".join(lines) + '<p><a id="n" href="#r">1</a> در نسخه‌ای: زده‌اند')
    assert (poem.hemistichs, notes(poem)) == (HAFEZ, [(1, "در نسخه‌ای: زده‌اند")])


@pytest.mark.parametrize("depth", [300, 300_000])
def test_a_page_that_nests_too_deeply_is_refused(read, depth):
    with pytest.raises(InputError, match="200 deep"):
        read("a.html", "<div>" * depth + HAFEZ[0])


@pytest.mark.parametrize("line", ['<a name="top">{}<br>', '<p><a href="/verse">{}</a></p>'])
def test_a_short_line_in_a_link_or_an_anchor_is_no_menu(read, line):
    assert texts(read("a.html", "".join(map(line.format, DIL)))) == [DIL]


@pytest.mark.parametrize(
    "page",
    [
        '<p><a href="#a">1</a> <a href="#b">2</a><div id="a">{}</div><hr><div id="b">{}</div>',
        '<p>غزل <a href="#a">۱</a></p><a name="a"></a><div>{}</div><hr><div>{}</div>',
        '<p>غزل <a href="#a">۱</a></p><div id="a"><h2>میخانه</h2>{}</div><hr><div>{}</div>',
    ],
)
def test_a_number_that_links_to_a_poem_does_not_make_it_a_footnote(read, page):
    assert texts(read("a.html", page.format(*map("<br>".join, (HAFEZ, RUMI))))) == [HAFEZ, RUMI]


def test_a_heading_may_have_a_row_of_a_two_column_table(read):
    rows = "".join(
        f"<tr><td colspan=2><h2>{title}</h2>"
        f"<tr><td>{'<br>'.join(lines[::2])}<td>{'<br>'.join(lines[1::2])}"
        for title, lines in (("میخانه", HAFEZ), ("نی‌نامه", RUMI))
    )
    poems = read("a.html", f"<table dir=rtl>{rows}</table>")
    assert ([poem.title for poem in poems], texts(poems)) == (["میخانه", "نی‌نامه"], [HAFEZ, RUMI])


def test_a_style_may_say_that_a_table_runs_from_the_right(read):
    rows = "".join("<tr><td>{}<td>{}".format(*RUMI[at : at + 2]) for at in (0, 2))
    assert texts(read("a.html", f'<table style="direction: rtl">{rows}</table>')) == [RUMI[:4]]
    assert read.notes == []


@pytest.mark.parametrize("name", ["a.docx", "a.xlsx"])
def test_an_office_file_with_a_password_is_told_so(read, name):
    with pytest.raises(InputError, match="locked with a password"):
        read(name, b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(2000))


@pytest.mark.parametrize("name", ["ghazal.odt", "ghazal.ods"])
def test_a_libreoffice_file_with_a_password_is_told_so(read, tmp_path, name):
    locked = "<manifest:encryption-data/></manifest:manifest>"
    changed(
        tmp_path, name, "META-INF/manifest.xml", lambda x: x.replace("</manifest:manifest>", locked)
    )
    with pytest.raises(InputError, match="locked with a password"):
        read(name)


def test_an_odt_with_no_body_is_refused(read, tmp_path):
    changed(tmp_path, "ghazal.odt", "content.xml", lambda x: x.replace("office:body", "office:b"))
    with pytest.raises(InputError, match="not a LibreOffice document"):
        read("ghazal.odt")


@pytest.mark.parametrize(
    ("sheets", "text", "message"), [(20, "x", "10,000,000 cells"), (1, "x" * 1000, "500 MB")]
)
def test_an_ods_is_measured_with_all_its_sheets_and_repeats(read, tmp_path, sheets, text, message):
    sheet = (
        '<table:table><table:table-row table:number-rows-repeated="900000">'
        f"<table:table-cell><text:p>{text}</text:p></table:table-cell>"
        "</table:table-row></table:table>"
    )
    end = "</office:spreadsheet>"
    changed(tmp_path, "ghazal.ods", "content.xml", lambda x: x.replace(end, sheet * sheets + end))
    with pytest.raises(InputError, match=message):
        read("ghazal.ods")
