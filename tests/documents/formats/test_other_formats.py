"""JSON of any shape, spreadsheets, LibreOffice's documents, web pages and books."""

import json
from zipfile import ZipFile

import pytest
from corpus_support import CASES
from verse import HAFEZ, RUMI, SAADI

from poetstudio.errors import InputError

COUPLETS = [HAFEZ[at : at + 2] for at in range(0, len(HAFEZ), 2)]


def texts(poems):
    return [poem.hemistichs for poem in poems]


def notes(poem):
    return [(note.line, note.value) for note in poem.annotations]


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


@pytest.mark.parametrize(("name", "called"), [("a.yaml", "YAML"), ("a.tex", "TeX")])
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
