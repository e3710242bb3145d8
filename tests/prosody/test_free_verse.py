"""Free verse, prose poems, and meters that the catalogue lacks."""

import pytest

from poetstudio.prosody.meter_names import named_meter
from poetstudio.prosody.meters import find_meter, is_regular, meter_with

MOJTASS = [
    "کسی به کوچه نیامد",
    "و باد پنجره را بست",
    "من از سکوت همین خانه با تو می‌گویم",
    "و از چراغ",
    "که پشت شیشه نشسته‌ست",
]
RAMAL = ["برف می‌آید", "روی بام خانه‌ی خاموش", "کوچه تاریک است و راهی نیست", "هیچ‌کس بیدار"]
NEW = [
    "ستاره دیده فروبست بیا ای ماه",
    "کسی به خانه نمانده‌ست بیا ای ماه",
    "غمی به سینه نشسته‌ست بیا ای ماه",
    "دلم ز غصه شکسته‌ست بیا ای ماه",
]
ROUGH = [
    "من امروز خیلی دلم گرفته است ای یار",
    "نمی‌دانم که چرا نیامدی به دیدار",
    "تمام شب را نشستم کنار پنجره",
    "و ماه را تماشا کردم از پشت دیوار",
]


def verdicts(poem):
    return [line.verdict for line in poem.lines]


@pytest.mark.parametrize(
    ("meter", "lines"),
    [
        ("free-mojtass", MOJTASS),
        ("free-ramal", RAMAL),
        (
            "free-mozare",
            [
                "در کوچه باد بود",
                "در خانه هیچ‌کس به سراغم نیامده‌ست",
                "تنها نشسته‌ام",
                "با این چراغ کوچک و این شام بی‌ستاره و این راه بی‌سوار",
                "شب سرد و ساکت است",
            ],
        ),
        (
            "free-khafif",
            [
                "شب رسید از کنار کوه",
                "ماه بر بام خانه بود و کسی در سرا نبود",
                "من و این در",
                "من و این کوچه‌های خلوت و خاموش و بی‌چراغ",
                "کسی از ما خبر نداشت",
            ],
        ),
        (
            "free-monsareh",
            [
                "باد سحر می‌وزید",
                "پنجره‌ها باز بود و خانه پر از نور",
                "کوچه پر از برگ زرد",
                "هیچ‌کس از ما نگفت و هیچ‌کس از راه دور باز نیامد",
                "خانه تهی بود",
            ],
        ),
    ],
)
def test_lines_of_any_length_are_named_by_their_feet(scanner, meter, lines):
    poem = scanner.scan_poem(lines, finished=True)
    assert (poem.meter.id, poem.form) == (meter, "free-verse")
    assert verdicts(poem) == ["fits"] * len(lines)


def test_free_verse_can_be_broken(scanner):
    poem = scanner.scan_poem([*MOJTASS, "من از خاموشی همین خانه با تو می‌گویم"], finished=True)
    assert verdicts(poem) == ["fits"] * 5 + ["broken"]


def test_a_line_may_hold_two_metrical_ones(scanner):
    line = scanner.scan_line("برف می‌آید کوچه تاریک است", meter="free-ramal")
    (again,) = (note for note in line.licences if note.kind == "new-line")
    assert line.verdict == "fits"
    assert line.text[again.start :].startswith("کوچه")


def test_a_line_opens_inside_a_foot_only_where_the_one_before_leads_into_it(scanner):
    def last(before):
        return scanner.scan_poem([*RAMAL, before, "به روی بام"], finished=True).lines[-1]

    assert last("برف می‌بارد").verdict == "fits"
    assert [note.kind for note in last("برف می‌بارد هنوز").rare] == ["loose-opening"]


def test_free_verse_that_mostly_keeps_one_length_is_not_a_broken_ghazal(scanner):
    whole = [
        "من از سکوت همین خانه با تو می‌گویم",
        "کسی به کوچه نیامد در این شب تاریک",
        "چراغ خانه‌ی ما را نسیم خواهد کشت",
        "هنوز پنجره باز است و ماه می‌تابد",
        "تمام شهر به خوابی عمیق افتاده",
        "صدای پای کسی در حیاط پیدا نیست",
    ]
    poem = scanner.scan_poem(
        [*whole[:3], "و از چراغ", *whole[3:], "کسی به کوچه نیامد"], finished=True
    )
    assert (poem.meter.id, poem.form) == ("free-mojtass", "free-verse")


def test_a_prose_poem_is_vowelled_and_has_no_faults(scanner):
    lines = [
        "امروز پنجره را باز کردم",
        "هوا",
        "بوی نان تازه و باران دیشب را می‌داد",
        "به تو فکر کردم",
        "و چای سرد شد",
    ]
    poem = scanner.scan_poem(lines, finished=True)
    assert (poem.meter, poem.form) == (None, "prose-poem")
    assert all(line.phonemes and not line.faults + line.rhyme_faults for line in poem.lines)
    assert set(verdicts(poem)) == {"unmetered"}


@pytest.mark.parametrize(
    ("meter", "form", "lines"),
    [
        (
            "doha",
            "couplet",
            ["برا جو دیکھن میں چلا برا نہ ملیا کوئے", "جو دل کھوجا آپنا مجھ سے برا نہ کوئے"],
        ),
        (
            "chaupai",
            "masnavi",
            [
                "जय हनुमान ज्ञान गुन सागर",
                "जय कपीस तिहुँ लोक उजागर",
                "राम दूत अतुलित बल धामा",
                "अंजनि पुत्र पवनसुत नामा",
            ],
        ),
        ("mahiya", "mahiya", ["یہ رات ستاروں کی", "چاند سے پوچھو تم", "کیا بات بہاروں کی"]),
        (
            "36b",
            "qita",
            [
                "مرے شہر کے مسافر",
                "تجھے راستہ ملا کیا",
                "کوئی دیر تک رکا کیا",
                "کوئی ساتھ بھی چلا کیا",
            ],
        ),
        (
            "modern-1",
            "ghazal",
            [
                "دوباره می‌خوانمت بهار",
                "اگرچه با چشم اشک‌بار",
                "دوباره می‌آیمت به شهر",
                "اگرچه با پای بی‌قرار",
            ],
        ),
    ],
)
def test_the_meters_of_songs_and_of_today(scanner, meter, form, lines):
    poem = scanner.scan_poem(lines, finished=True)
    assert (poem.meter.id, poem.form) == (meter, form)
    assert set(verdicts(poem)) == {"fits"}


def test_only_a_mahiyas_middle_line_may_be_short(scanner):
    short = "چاند سے پوچھو تم"
    poem = scanner.scan_poem([short, short, "کیا بات بہاروں کی"], meter="mahiya", finished=True)
    assert verdicts(poem) == ["broken", "fits", "fits"]


def test_lines_that_agree_on_a_pattern_are_given_it_as_a_new_meter(scanner):
    poem = scanner.scan_poem([*NEW, "کسی از ما نپرسید بیا ای ماه"], finished=True)
    assert poem.meter.new
    assert poem.meter.feet == "مفاعلن فعلاتن فعلاتن فع"
    assert verdicts(poem) == ["fits"] * 4 + ["broken"]
    assert named_meter(poem.meter.id, "fa") is find_meter("fa", poem.meter.id) is poem.meter


def test_every_regular_pattern_can_be_cut_into_feet():
    patterns = (f"{n:b}"[1:].replace("0", "u").replace("1", "-") for n in range(32, 2048))
    for pattern in filter(is_regular, patterns):
        meter = meter_with(pattern, "fa")
        assert meter.pattern == pattern
        assert len(meter.feet.split()) == len(meter.foot_patterns)


def test_a_rough_poem_is_told_its_nearest_meters_and_each_lines_distance(scanner):
    poem = scanner.scan_poem(ROUGH, finished=True)
    assert poem.meter is None
    assert len(poem.nearest) == 3
    picked = scanner.scan_poem(ROUGH, meter=poem.nearest[0].id, finished=True)
    assert all((line.distance > 0) == (line.verdict == "broken") for line in picked.lines)
    assert any(line.distance for line in picked.lines)


def test_distance_counts_the_syllables_to_change(scanner):
    distances = [
        scanner.scan_line(text, meter="23").distance
        for text in ("توانا بود هر که دانا بود", "توانا بود هر که دانا", "توانا بود هر که")
    ]
    assert distances == [0, 2, 4]
