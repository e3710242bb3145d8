"""A poem is read alike however it is typed."""

import random

import pytest
from corpus_support import KUZE, YUSUF
from verse import GHALIB, HAFEZ, IQBAL, KHAYYAM, MIR, POEMS, PROSE, RUMI, SAADI

from poetstudio import read_poems
from poetstudio.documents.outline.poems import outline
from poetstudio.documents.outline.roles import marked_role
from poetstudio.documents.poem import Position
from poetstudio.script.poems import MAX_POEM_LINES

SHIKWA = [
    "ہے بجا شیوۂ تسلیم میں مشہور ہیں ہم",
    "قصۂ درد سناتے ہیں کہ مجبور ہیں ہم",
    "ساز خاموش ہیں فریاد سے معمور ہیں ہم",
    "نالہ آتا ہے اگر لب پہ تو معذور ہیں ہم",
    "اے خدا شکوۂ ارباب وفا بھی سن لے",
    "خوگر حمد سے تھوڑا سا گلہ بھی سن لے",
]
BAHAI = [
    "تا کی به تمنای وصال تو یگانه",
    "اشکم شود از هر مژه چون سیل روانه",
    "خواهد به سر آید شب هجران تو یا نه",
    "ای تیر غمت را دل عشاق نشانه",
    "جمعی به تو مشغول و تو غایب ز میانه",
    "رفتم به در صومعهٔ عابد و زاهد",
    "دیدم همه را پیش رخت راکع و ساجد",
    "در میکده رهبانم و در صومعه عابد",
    "گه معتکف دیرم و گه ساکن مسجد",
    "یعنی که تو را می‌طلبم خانه به خانه",
]
FREE = [
    "می‌تراود مهتاب",
    "می‌درخشد شب‌تاب",
    "نیست یک دم شکند خواب به چشم کس و لیک",
    "غم این خفتهٔ چند",
    "نگران با من استاده سحر",
    "صبح می‌خواهد از من",
    "کز مبارک دم او آورم این قوم به جان باخته را بلکه خبر",
    "در جگر لیکن خاری",
]


def typed(lines, size=2, within="\n", between="\n\n"):
    return between.join(within.join(lines[at : at + size]) for at in range(0, len(lines), size))


@pytest.fixture
def poems(scanner):
    """The hemistichs of each poem, which `scan` and an import must agree on."""

    def poems(text, **options):
        scanned, imported = (
            [p.hemistichs for p in read_poems(text, scanner=scanner, verse_only=only, **options)]
            for only in (True, False)
        )
        assert scanned == imported
        return scanned

    return poems


def asides(text, scanner):
    lines = (line for poem in read_poems(text, scanner=scanner) for line in poem.lines)
    return [(line.role, line.text) for line in lines if line.role != "verse"]


@pytest.mark.parametrize("poem", [HAFEZ, GHALIB, MIR, RUMI, SAADI, KHAYYAM])
@pytest.mark.parametrize("within", ["\n", "\n\n", " | ", "\t", " * "])
def test_couplets_with_a_blank_line_between_are_one_poem(poems, poem, within):
    assert poems(typed(poem, within=within)) == [poem]


@pytest.mark.parametrize(("poem", "size"), [(IQBAL + SHIKWA, 6), (BAHAI, 5), (FREE, 4), (HAFEZ, 4)])
def test_so_are_stanzas(poems, poem, size):
    assert poems(typed(poem, size)) == [poem]


@pytest.mark.parametrize("at", [1, 3, 5, 7])
def test_a_wrong_rhyme_stays_in_its_poem(poems, at):
    poem = [*HAFEZ[:at], "ای نسیم سحر آرامگه یار کجاست", *HAFEZ[at + 1 :]]
    assert poems(typed(poem)) == [poem]


def test_so_does_a_couplet_in_another_meter(poems):
    poem = [*HAFEZ[:4], *SAADI[2:4], *HAFEZ[4:6]]
    assert poems(typed(poem)) == [poem]


@pytest.mark.parametrize("begun", [HAFEZ[4], "آسمان بار امانت"])
def test_so_does_a_couplet_that_is_only_begun(poems, begun):
    assert poems(typed([*HAFEZ[:4], begun])) == [[*HAFEZ[:4], begun]]


def test_unrelated_couplets_and_whole_poems_stay_apart(poems):
    couplets = [poem[2:4] for poem in (*POEMS, YUSUF, KUZE)]
    assert poems("\n\n".join(map("\n".join, couplets))) == couplets
    wholes = [HAFEZ, HAFEZ[:6], KHAYYAM, KUZE, RUMI, SAADI, IQBAL, MIR]
    assert poems("\n\n".join(map("\n".join, wholes))) == wholes


def test_poems_in_a_row_are_parted_where_the_rhyme_changes(poems):
    wholes = [HAFEZ, YUSUF, KHAYYAM, KUZE, GHALIB, RUMI]
    assert poems("\n\n".join(map(typed, wholes))) == wholes


@pytest.mark.parametrize("gap", ["\n\n\n", "\n \n\u200c\n", "\n* * *\n", "\n\n٭٭٭\n\n", "\n---\n"])
def test_two_blank_lines_or_a_row_of_stars_always_part(poems, gap):
    assert poems(typed(HAFEZ, 4, between=gap)) == [HAFEZ[:4], HAFEZ[4:]]


def test_without_cutting_one_blank_line_parts(poems):
    assert poems(typed(HAFEZ, 4), cut=False) == [HAFEZ[:4], HAFEZ[4:]]


@pytest.mark.parametrize(
    ("line", "role"),
    [
        ("شب قدر", "title"),
        ("غزل برای مادرم", "title"),
        ("حکایتی که در آن سخن از آفرینش آدمی است", "title"),
        (HAFEZ[0], "title"),
        ("Last Night", "title"),
        ("تقدیم به پدرم", "dedication"),
        ("فعلاتن فعلاتن فعلاتن فعلن", "meter"),
        ("بحر رمل مثمن مخبون محذوف", "meter"),
        ("شاعر: حافظ", "poet"),
    ],
)
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_a_line_above_a_poem(poems, scanner, line, role, gap):
    text = line + gap + typed(HAFEZ, between=gap)
    assert (poems(text), asides(text, scanner)) == ([HAFEZ], [(role, line)])


@pytest.mark.parametrize(
    ("line", "role"),
    [
        ("مرزا غالب", "poet"),
        ("(کامران)", "poet"),
        ("#غالب", "poet"),
        ("۱۲ مارچ ۲۰۲۰ء", "date"),
        ("دہلی، 1857/05/11", "date"),
        ("O simple heart, what ails you?", "translation"),
        ("ترجمہ: اے دل تجھے کیا ہو گیا ہے", "translation"),
    ],
)
@pytest.mark.parametrize("at", [2, 6])
def test_a_line_after_a_couplet(poems, scanner, line, role, at):
    text = "\n".join([*GHALIB[:at], line, *GHALIB[at:]])
    assert (poems(text), asides(text, scanner)) == ([GHALIB], [(role, line)])


def test_urdu_prose_under_a_persian_couplet_is_a_translation(scanner):
    prose = "کل رات میں نے دیکھا کہ فرشتوں نے میخانے کا دروازہ کھٹکھٹایا اور آدم کی مٹی گوندھی"
    assert asides("\n".join([*HAFEZ[:2], prose, *HAFEZ[2:]]), scanner) == [("translation", prose)]


@pytest.mark.parametrize(
    "lines",
    [
        ["دوش دیدم ملائک در میخانه زدند", *HAFEZ[1:]],
        ["دوش دیدم ملائک در میخانه زدند", *HAFEZ[1:3]],
        [SAADI[0], *HAFEZ[1:]],
        [*HAFEZ[:4], "آسمان بار"],
        ["فعولن فعولن فعولن فعل"],
        ["دوش دیدم ملائک در میخانه زدند", *HAFEZ[1:4], "…", "…", "…"],
        FREE,
        PROSE,
    ],
)
def test_faulty_and_unfinished_verse_is_not_set_aside(scanner, lines):
    assert outline(lines, scanner)[:2] == (["verse"] * len(lines), [0])


def test_a_line_in_another_script_is_verse_away_from_arabic_script(scanner):
    texts = ["dil-e-nadan tujhe hua kya hai", "aakhir is dard ki dava kya hai", "", "", *GHALIB]
    assert outline(texts, scanner).roles[:2] == ["verse", "verse"]


def test_a_title_parts_poems_with_no_blank_line(poems):
    assert poems("\n".join(["میخانه", *HAFEZ, "امید", *YUSUF])) == [HAFEZ, YUSUF]


@pytest.mark.parametrize(
    "lines",
    [
        ["سارے جہاں سے اچھا ٭٭ ہندوستاں ہمارا", "ہم بلبلیں ہیں اس کی ٭٭ یہ گلستاں ہمارا"],
        [
            "دل ہی تو ہے نہ سنگ و خشت * درد سے بھر نہ آئے کیوں",
            "روئیں گے ہم ہزار بار * کوئی ہمیں ستائے کیوں",
        ],
    ],
)
def test_stars_at_the_caesura_part_nothing(poems, lines):
    assert poems("\n".join(lines)) == [lines]


@pytest.mark.parametrize("name", ["      «سعدی»", "\tسعدی", " (سعدی)", " - سعدی شیرازی"])
def test_a_name_beside_a_couplet_is_no_hemistich(poems, name):
    assert poems("      ".join(SAADI[:2]) + name) == [SAADI[:2]]


def test_an_import_keeps_what_is_not_verse(read):
    above, below = ["میخانه", "تقدیم به پدرم"], ["I saw the angels", "", "«حافظ»", "دی ۱۴۰۲"]
    (poem,) = read("a.txt", "\n".join([*above, typed(HAFEZ), *below]))
    assert (poem.title, poem.poet, poem.hemistichs) == ("میخانه", "حافظ", HAFEZ)
    assert [(note.line, note.value) for note in poem.annotations] == [
        (None, "تقدیم به پدرم"), (7, "I saw the angels"), (None, "«حافظ»"), (None, "دی ۱۴۰۲"),
    ]  # fmt: skip


def test_a_mukhammas_is_imported_in_stanzas(read):
    (poem,) = read("a.txt", typed(BAHAI, 5))
    assert list(poem.rows()) == [(0, 1), (2, 3), (4,), (5, 6), (7, 8), (9,)]
    assert poem.lines[4].position is Position.CENTRED_FIRST


def test_a_long_text_is_read_a_part_at_a_time_with_no_seam(poems):
    text = "\n\n".join(f"غزل {number}\n\n{typed(HAFEZ)}" for number in range(350))
    assert poems(text) == [HAFEZ] * 350


def test_a_very_long_poem_comes_in_runs_of_whole_couplets(scanner):
    found = read_poems("\n".join(["شب قدر", *HAFEZ * 1050]), scanner=scanner)
    sizes = [len(poem.hemistichs) for poem in found]
    assert sum(sizes) == 8400
    assert all(size % 2 == 0 and size <= MAX_POEM_LINES for size in sizes)


def test_every_line_keeps_its_row_whatever_the_text(scanner):
    chance = random.Random(3)
    stock = [*HAFEZ, *GHALIB, *FREE[:2], *[""] * 8, "حافظ", "غزل ۲", "۱۲", "***", "....", "Hi", "#"]
    stock += ["دی ۱۴۰۲", "فعولن فعولن", "تقدیم به تو", " ".join(SAADI[:2]), "دل " * 200]
    for _ in range(300):
        text = "\n".join([*chance.choices(stock, k=chance.randrange(14)), HAFEZ[0], ""])
        lines = [line.text for poem in read_poems(text, scanner=scanner) for line in poem.lines]
        assert " ".join(lines).split() == text.split()
        assert list(read_poems(text, scanner=scanner, verse_only=False))


@pytest.mark.parametrize("text", ["(تکرار ۲ بار)", "۲ بار"])
def test_a_songs_sign_to_repeat_is_no_title(text):
    assert marked_role(text) == "note"


def test_a_title_that_several_poems_have_is_no_refrain(scanner):
    texts = "\n\n".join(
        "باران\n\n" + "\n".join(poem) for poem in (HAFEZ[:4], SAADI[:4], RUMI[:4])
    ).split("\n")
    assert outline(texts, scanner).starts == [0, 7, 14]
