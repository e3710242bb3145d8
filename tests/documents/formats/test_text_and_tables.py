import pytest
from corpus_support import CASES, DIL, KUZE, NEY, YUSUF, notes, texts

from poetstudio.documents.formats.table_columns import EXPORTED
from poetstudio.documents.poem import Position
from poetstudio.errors import InputError


def couplets(lines, between):
    return [between.join(pair) for pair in zip(lines[::2], lines[1::2], strict=True)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("end", ["\n", "\r\n", " \r"])
def test_encodings_and_line_ends(read, encoding, end):
    assert texts(read("a.txt", end.join(["", *YUSUF, "", "", *NEY]), encoding)) == [YUSUF, NEY]


def test_windows_1256(read):
    lines = [line.replace("ی", "ي") for line in NEY]
    assert texts(read("a.txt", "\n".join(lines), "cp1256")) == [lines]


@pytest.mark.parametrize("between", ["\t", " * ", " / ", "     ", " "])
def test_a_couplet_a_line(read, between):
    (poem,) = read("a.txt", "\n".join(couplets(YUSUF, between)))
    assert texts([poem]) == [YUSUF]
    assert list(poem.rows()) == [(0, 1), (2, 3), (4, 5)]


def test_cutting_can_be_turned_off(read):
    assert texts(read("a.txt", "\n".join(couplets(NEY, " ")), cut=False)) == [couplets(NEY, " ")]


def test_numbers_go_and_headings_are_kept(read):
    numbered = [f"1.{at}\t{line}" for at, line in enumerate(couplets(NEY, "\t"), 1)]
    (poem,) = read("a.txt", "\n".join(["دفتر اول", "", "1. نی نامه", *numbered]))
    assert (texts([poem]), poem.title) == ([NEY], "1. نی نامه")
    assert [note.value for note in poem.annotations] == ["دفتر اول"]


@pytest.mark.parametrize(
    "title", ["یوسف", "غزل شماره ۲۵۵", "Hafez", "غزلی است از خواجه حافظ شیرازی"]
)
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_a_title_on_top(read, title, gap):
    (poem,) = read("a.txt", title + gap + "\n".join(YUSUF))
    assert (poem.title, texts([poem])) == (title, [YUSUF])


def test_a_broken_first_line_is_no_title(read):
    lines = ["یوسف بازآید به کنعان غم مخور", *YUSUF[1:]]
    assert texts(read("a.txt", "\n".join(lines))) == [lines]


def test_a_lost_hemistich_keeps_its_place(read):
    lines = [*NEY[:2], "........", NEY[3]]
    assert texts(read("a.txt", "\n".join(lines))) == [lines]


def test_columns_in_another_order_and_a_name_typed_otherwise(read):
    rows = [
        ["mesra2", "title", "mesra1"],
        [NEY[1], "نی نامه", NEY[0]],
        [NEY[3], "ني\xa0نامه.", NEY[2]],
    ]
    assert texts(read("a.csv", "\n".join(map(",".join, rows)))) == [NEY]


def test_double_spacing_and_rows_of_stars(read):
    assert texts(read("a.txt", "\n\n".join([*YUSUF, "* * *", *NEY]))) == [YUSUF, NEY]


def test_poems_that_run_on_are_parted(read):
    assert texts(read("a.txt", "\n".join(YUSUF + NEY + KUZE))) == [YUSUF, NEY, KUZE]


def test_the_language_is_detected_for_each_poem(read):
    assert [poem.lang for poem in read("a.txt", "\n".join([*NEY, "", *DIL]))] == ["fa", "ur"]


@pytest.mark.parametrize("content", ["", "only English here", b"\x00\x01\x02\xff" * 50])
def test_a_file_with_no_verse_is_named(read, content):
    with pytest.raises(InputError, match=r"a\.txt (has no Persian|is not a text file)"):
        read("a.txt", content)


@pytest.mark.parametrize("comma", [",", ";", "\t", "|"])
@pytest.mark.parametrize("top", ["", "دیوان من\n\n", "sep=;\n"])
def test_separators_titles_and_empty_rows(read, comma, top):
    rows = [
        ["No", "Poet", "Mesra 1", "Mesra 2"],
        ["1", "مولوی", *NEY[:2]],
        [""] * 4,
        ["2", "", *NEY[2:]],
    ]
    (poem,) = read("a.csv", top + "\n".join(map(comma.join, rows)))
    assert (poem.poet, texts([poem])) == ("مولوی", [NEY])


def test_a_table_with_no_header(read):
    assert texts(read("a.tsv", "\n".join(couplets(YUSUF, "\t")))) == [YUSUF]


def test_a_slash_in_a_column_and_a_row_cut_short(read):
    rows = [f"{line},غزل یوسف" for line in (*couplets(YUSUF[:4], " / "), YUSUF[4])]
    (poem,) = read("a.csv", "\n".join(["text,labels", *rows]))
    assert (poem.title, texts([poem])) == ("غزل یوسف", [YUSUF[:5]])
    assert poem.lines[-1].position is Position.SINGLE


def test_a_poem_in_a_cell(read):
    rows = [
        "title,content",
        'one,"\n' + "\n".join(NEY) + '"',
        "two,",
        'three,"' + "\n".join(KUZE) + '"',
    ]
    poems = read("a.csv", "\n".join(rows))
    assert ([poem.title for poem in poems], texts(poems)) == (["one", "three"], [NEY, KUZE])


def test_one_column_keeps_its_commas(read):
    lines = [NEY[0].replace("نی", "نی,"), *NEY[1:]]
    assert texts(read("a.csv", "\n".join(["text", *lines]))) == [lines]


@pytest.mark.parametrize(
    ("row", "cause"),
    [(f'1,"{NEY[1]}', "quotation mark in line 3"), (f"1,{NEY[1]},{NEY[2]}", "line 3")],
)
def test_a_faulty_row_is_named(read, row, cause):
    with pytest.raises(InputError, match=cause):
        read("a.csv", f"n,text\n1,{NEY[0]}\n{row}\n2,{NEY[3]}\n")


def test_a_short_file_in_windows_1256(read):
    assert texts(read(CASES / "short-1256.txt")) == [["کمتر فکن"]]


def test_a_translation_stays_with_its_couplet(read):
    (poem,) = read(CASES / "with-translation.txt")
    assert notes(poem) == [(0, "O cupbearer, pass the cup"), (2, "By the scent of musk")]
    assert "kept as notes" in read.notes[0]


def test_other_columns_stay_with_their_lines(read):
    (poem,) = read(CASES / "more-columns.csv")
    (first, one), (second, other) = notes(poem)
    assert (first, second, len(poem.lines)) == (0, 2, 4)
    assert one.startswith("نسخه: ق\nسال: 827\nترجمه: If that") and other.endswith("در شیراز")


def test_a_column_follows_a_couplet_that_the_meter_cuts(read):
    rows = [f"{line},gloss {at}" for at, line in enumerate(couplets(YUSUF, " "))]
    (poem,) = read("a.csv", "\n".join(["text,about", *rows]))
    assert notes(poem) == [(2 * at, f"about: gloss {at}") for at in range(3)]


def test_what_a_table_leaves_out_is_said(read):
    rows = [f"{at},7,{line}" for at, line in enumerate([*NEY, "only English"])]
    (poem,) = read("a.csv", "\n".join(["دیوان من", "no,cat_id,text", *rows]))
    assert (texts([poem]), notes(poem)) == ([NEY], [])
    for left_out in ("rows above its header", "columns no, cat_id", "not in Persian"):
        assert left_out in " ".join(read.notes)


def test_merged_cells_reach_the_poems_below(read):
    poems = read(CASES / "merged.csv")
    assert [(poem.poet, poem.title) for poem in poems] == [("حافظ", "الف"), ("حافظ", "ب")]


def test_a_merged_book_ends_with_its_poet(read):
    rows = [f"مولوی,مثنوی,{NEY[0]}", f",,{NEY[1]}", f"خیام,,{KUZE[0]}", f",,{KUZE[1]}"]
    poems = read("a.csv", "\n".join(["poet,book,text", *rows]))
    assert [(poem.poet, poem.book) for poem in poems] == [("مولوی", "مثنوی"), ("خیام", "a")]


def test_where_a_poet_is_repeated_an_empty_cell_names_none(read):
    rows = [f"مولوی,نی,{line}" for line in NEY] + [f",عمر,{line}" for line in KUZE]
    assert [poem.poet for poem in read("a.csv", "\n".join(["poet,title,text", *rows]))] == [
        "مولوی",
        "",
    ]


@pytest.mark.parametrize("between", ["\n", ","])
def test_a_table_with_no_header_has_its_titles_as_a_text_has(read, between):
    rows = ["غزل ۱", *couplets(YUSUF, between), "", "رباعی ۲", *couplets(KUZE, between)]
    poems = read("a.csv", "\n".join(rows))
    assert ([poem.title for poem in poems], texts(poems)) == (["غزل ۱", "رباعی ۲"], [YUSUF, KUZE])


@pytest.mark.parametrize(
    "header",
    [
        "نام شاعر,مصرع دوم,مصرع نخست",
        "شاعر کا نام,مصرعۂ ثانی,مصرعۂ اولیٰ",
        "شاعر,دوسرا مصرع,پہلا مصرع",
        "Poet,Misra-e-Sani,Misra-e-Ula",
    ],
)
def test_columns_are_known_by_the_names_that_people_give_them(read, header):
    (poem,) = read("a.csv", f"{header}\nغالب,{DIL[1]},{DIL[0]}")
    assert (poem.poet, poem.hemistichs, list(poem.annotations)) == ("غالب", DIL, [])


def test_a_title_that_wraps_in_its_cell_is_one_line(read):
    (poem,) = read("a.csv", f'title,text\n"دل\nناداں",{DIL[0]}\nدل ناداں,{DIL[1]}')
    assert (poem.title, poem.hemistichs) == ("دل ناداں", DIL)


@pytest.mark.parametrize(
    "change", [lambda row: ["", *row], lambda row: row[::-1]], ids=["moved", "reversed"]
)
def test_an_export_whose_columns_were_moved_brings_no_scansion_as_notes(read, change):
    cells = dict.fromkeys(EXPORTED, "") | {"position": "first", "verdict": "fits"}
    rows = [[name.upper() for name in EXPORTED]]
    rows += ([*(cells | {"text": line, "edited": line}).values()] for line in YUSUF)
    (poem,) = read("a.csv", "\n".join(",".join(change(row)) for row in rows))
    assert (poem.hemistichs, list(poem.annotations)) == (YUSUF, [])
