import pytest
from verse import GHALIB, HAFEZ, IQBAL, KHAYYAM, MIR, RUMI, SAADI

QITA = """\
گلی خوشبوی در حمام روزی
رسید از دست محبوبی به دستم
بدو گفتم که مشکی یا عبیری
که از بوی دلاویز تو مستم
بگفتا من گلی ناچیز بودم
ولیکن مدتی با گل نشستم""".splitlines()

MOSTAZAD = """\
هر لحظه به شکلی بت عیار برآمد
دل برد و نهان شد
هر دم به لباس دگر آن یار برآمد
گه پیر و جوان شد
گاهی به دل طینت صلصال فرو رفت
غواص معانی
گاهی ز تک کهگل فخار برآمد
زان پس به جهان شد""".splitlines()

NIMAIC = """\
می‌تراود مهتاب
می‌درخشد شبتاب
نیست یک دم شکند خواب به چشم کس و لیک
غم این خفتهٔ چند
خواب در چشم ترم می‌شکند
نگران با من استاده سحر""".splitlines()


def ending_in(*words):
    """A ghazal of the Shahnameh's meter with these rhyme words, each one long syllable."""
    matla = [f"به نام خداوند بخشنده {word}" for word in words[:2]]
    rest = [line for word in words[2:] for line in (SAADI[4], f"نشاید که نامت نهد جز به {word}")]
    return matla + rest


def kinds(scanned, field):
    return {at: n.kind for at, line in enumerate(scanned.lines) for n in getattr(line, field)}


@pytest.mark.parametrize(
    ("poem", "form", "matla", "qafia", "radif"),
    [
        (HAFEZ, "ghazal", True, "انه", "زدند"),
        (HAFEZ + HAFEZ[2:] * 6, "qasida", True, "انه", "زدند"),
        (KHAYYAM, "rubai", True, "اری", "بوده‌ست"),
        (QITA, "qita", False, "ستم", ""),
        (SAADI, "masnavi", False, "", ""),
        (RUMI, "masnavi", False, "", ""),
        (MOSTAZAD, "mostazad", True, "ار", "برآمد"),
        (GHALIB, "ghazal", True, "ا", "کیا ہے"),
        (MIR, "ghazal", True, "ام", "کیا"),
        (IQBAL, "musaddas", False, "", ""),
    ],
)
def test_form_and_rhyme(scanner, poem, form, matla, qafia, radif):
    scanned = scanner.scan_poem(poem)
    assert (scanned.form, scanned.matla) == (form, matla)
    assert (scanned.qafia, scanned.radif) == (qafia, radif)
    assert kinds(scanned, "rhyme_faults") == {}
    assert all(line.sound for line in scanned.lines)


def test_spans_point_at_the_letters(scanner):
    lines = scanner.scan_poem(HAFEZ).lines
    assert [line.text[slice(*line.qafia)] for line in lines if line.qafia] == ["انه"] * 5
    assert [at for at, line in enumerate(lines) if line.radif] == [0, 1, 3, 5, 7]


def test_a_mukhammas(scanner):
    stanzas = [("جان", "نان", "خوان", "کان", "ران"), ("شیر", "پیر", "تیر", "میر", "آن")]
    poem = [f"به نام خداوند بخشنده {word}" for stanza in stanzas for word in stanza]
    assert scanner.scan_poem(poem).form == "mukhammas"


@pytest.mark.parametrize(("refrain", "form"), [(0, "tarji-band"), (2, "tarkib-band")])
def test_bands(scanner, refrain, form):
    first, second = ending_in("جان", "نان", "کان", "خوان"), ending_in("شیر", "پیر", "تیر", "میر")
    poem = [*first, *SAADI[:2], *second, *SAADI[refrain : refrain + 2]]
    scanned = scanner.scan_poem(poem)
    assert (scanned.form, kinds(scanned, "rhyme_faults")) == (form, {})


def test_free_verse_is_named_and_not_broken(scanner):
    scanned = scanner.scan_poem(NIMAIC)
    assert (scanned.form, scanned.meter.id) == ("free-verse", "free-ramal-makhbun")
    assert all(line.sound for line in scanned.lines)


def test_one_short_line_does_not_make_a_poem_free(scanner):
    scanned = scanner.scan_poem([*HAFEZ[:2], "ساکنان حرم ستر و عفاف", HAFEZ[3]])
    assert (scanned.meter.id, scanned.lines[2].verdict) == ("7", "broken")


@pytest.mark.parametrize(
    ("line", "kind"),
    [
        ("قرعهٔ کار به نام من بیچاره زدند", "no-rhyme"),
        ("قرعهٔ کار به نام من دیوانه فتاد", "no-radif"),
    ],
)
def test_a_line_that_fails_the_rhyme_is_marked_but_keeps_its_verdict(scanner, line, kind):
    scanned = scanner.scan_poem([*HAFEZ[:5], line, *HAFEZ[6:]])
    assert kinds(scanned, "rhyme_faults") == {5: kind}
    assert scanned.lines[5].verdict == "fits"


def test_letters_must_agree_unless_rhyme_is_by_ear(scanner):
    poem = ending_in("پاس", "داس", "یاس", "خاص")
    assert kinds(scanner.scan_poem(poem), "rhyme_faults") == {5: "no-rhyme"}
    assert "by ear" in scanner.scan_poem(poem).lines[5].rhyme_faults[0].message
    assert kinds(scanner.scan_poem(poem, by_ear=True), "rhyme_faults") == {}


def test_vowels_must_agree(scanner):
    assert kinds(scanner.scan_poem(ending_in("گل", "پل", "مُل", "دل")), "rhyme_faults") == {
        5: "rhyme-vowel"
    }
    assert kinds(scanner.scan_poem(ending_in("دل", "گُل")), "rhyme_faults") == {1: "rhyme-vowel"}
    assert kinds(scanner.scan_poem(ending_in("دل", "گِل")), "rhyme_faults") == {}


def test_weak_rhymes_are_only_remarked_on(scanner):
    repeated = scanner.scan_poem(ending_in("جان", "نان", "کان", "جان"))
    suffixed = scanner.scan_poem(ending_in("جان", "یاران", "کان", "خوبان"))
    assert kinds(repeated, "remarks") == {5: "repeated-rhyme"}
    assert kinds(suffixed, "remarks") == {5: "suffix-rhyme"}
    assert kinds(repeated, "rhyme_faults") == kinds(suffixed, "rhyme_faults") == {}


def test_a_first_hemistich_that_ends_in_the_radif_is_remarked_on(scanner):
    scanned = scanner.scan_poem([*HAFEZ[:4], "آسمان بار امانت به سر ماه زدند", *HAFEZ[5:]])
    assert kinds(scanned, "remarks") == {4: "stray-radif"}


def test_a_title_on_top_changes_nothing(scanner):
    plain, titled = scanner.scan_poem(HAFEZ), scanner.scan_poem(["غزل شمارهٔ ۱۸۴", *HAFEZ])
    assert titled.lines[0].verdict == "unmetered"
    assert titled.form == plain.form
    assert [a.as_row() for a in titled.lines[1:]] == [a.as_row() for a in plain.lines]


def test_the_line_being_typed_is_not_asked_to_rhyme(scanner):
    scanned = scanner.scan_poem([*HAFEZ[:7], "چون ندیدند حقیقت"], typing=7)
    assert (scanned.radif, kinds(scanned, "rhyme_faults")) == ("زدند", {})


def test_the_rhyme_chooses_a_homographs_vowel_unless_one_is_typed(scanner):
    lines = ["مرا جز تو کس نیست در شهر دل", "تو را برگزیدم ز هر باغ و گل"]
    assert scanner.scan_line(lines[1], "fa").phonemes.endswith("gol")
    second = scanner.scan_poem(lines, "fa").lines[1]
    assert (second.phonemes[-3:], second.diacritized[-3:]) == ("gel", "گِل")
    assert second.syllables[-1].phonemes == "gel"
    typed = scanner.scan_poem([lines[0], lines[1].replace("گل", "گُل")], "fa").lines[1]
    assert typed.phonemes.endswith("gol")
    assert [fault.kind for fault in typed.rhyme_faults] == ["rhyme-vowel"]


def test_a_short_ghazal_with_a_slip_is_not_taken_for_a_stanza(scanner):
    lines = [
        "کوئی امید بر نہیں آتی", "کوئی صورت نظر نہیں آتی",
        "موت کا ایک دن معین ہے", "نیند کیوں رات بھر نہیں آتی",
        "آگے آتی تھی حال دل پہ ہنسی", "اب کسی بات پر نہیں جاتی",
    ]  # fmt: skip
    poem = scanner.scan_poem(lines, "ur")
    assert (poem.form, poem.radif) == ("ghazal", "نہیں آتی")
    assert [at for at, line in enumerate(poem.lines) if line.rhyme_faults] == [5]


def rhyme_notes(poem):
    return [
        (at, note.kind, line.text[note.start : note.end])
        for at, line in enumerate(poem.lines)
        for note in line.rhyme_faults + line.remarks
    ]


@pytest.mark.parametrize(
    ("lines", "radif", "word"),
    [
        (["ہم نے دیکھا ہے ایک خواب یہاں", "زندگی ہو گئی اداس یہاں"], "یہاں", "اداس"),
        (["دوش دیدم که ملائک در میخانه زدند", "گل آدم بسرشتند و به دیوار زدند"], "زدند", "دیوار"),
    ],
)
def test_a_matla_with_a_radif_and_no_qafia_is_told_so(scanner, lines, radif, word):
    poem = scanner.scan_poem(lines)
    assert poem.radif == radif
    assert rhyme_notes(poem) == [(1, "no-rhyme", word)]
    assert "share the radif" in poem.lines[1].rhyme_faults[0].message


@pytest.mark.parametrize(
    ("first", "second", "later", "kind"),
    [
        ("سنبھالا", "اجالا", "دوانا", "no-rhyme"),
        ("سنبھالا", "اجالا", "نرالا", None),
        ("بدلتا", "پگھلتا", "کہ ملتا", "rhyme-vowel"),
        ("بدلتا", "پگھلتا", "سنبھلتا", None),
        ("سنبھالا", "تماشا", "دوانا", None),
    ],
)
def test_an_urdu_matla_fixes_the_rhymes_letters_and_vowels(scanner, first, second, later, kind):
    lines = [
        f"دل کو ہم نے بہت {first} ہے",
        f"گھر میں اب ہر طرف {second} ہے",
        "کون سنتا ہے دل کی بات بھلا",
        f"ہر کوئی اپنا ہی {later} ہے",
    ]
    faults = [(at, kind) for at, kind, _ in rhyme_notes(scanner.scan_poem(lines))]
    assert faults == [(3, kind)] * bool(kind)


def test_two_slips_in_a_short_ghazal_leave_the_radif_a_radif(scanner):
    lines = [*HAFEZ[:6]]
    lines[3], lines[5] = lines[3].replace("مستانه", "بسیار"), lines[5].replace("دیوانه", "مسکین")
    poem = scanner.scan_poem(lines)
    assert (poem.qafia, poem.radif) == ("انه", "زدند")
    assert rhyme_notes(poem) == [(3, "no-rhyme", "بسیار"), (5, "no-rhyme", "مسکین")]


def test_a_wrong_qafia_before_the_radif_does_not_make_a_masnavi(scanner):
    poem = scanner.scan_poem(
        [
            "ہستی اپنی حباب کی سی ہے",
            "یہ نمائش سراب کی سی ہے",
            "نازکی اس کے لب کی کیا کہیے",
            "پنکھڑی ایک پھول کی سی ہے",
        ]
    )
    assert poem.form == "ghazal"
    assert [fault.kind for fault in poem.lines[3].rhyme_faults] == ["no-rhyme"]


def test_an_urdu_matla_asks_only_for_what_it_binds(scanner):
    poem = scanner.scan_poem(["دل ناداں تجھے ہوا کیا ہے", "آخر اس درد کی دوا کیا ہے"])
    assert (poem.qafia, poem.radif) == ("ا", "کیا ہے")


@pytest.mark.parametrize("order", [1, -1])
def test_two_last_consonants_do_not_rhyme_with_two_that_a_vowel_parts(scanner, order):
    lines = ["لبت چون دانه‌های نار قرمز", "نگاهت قصه‌ای سربسته چون رمز"][::order]
    faults = [fault.kind for line in scanner.scan_poem(lines).lines for fault in line.rhyme_faults]
    assert faults == ["rhyme-vowel"]
