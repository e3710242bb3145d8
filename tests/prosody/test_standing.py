"""What the old poets allowed themselves, or grammar forbids, does not make a line fit."""

import pytest

from poetstudio.prosody.reading import standing
from poetstudio.prosody.reading.alignment import align


@pytest.mark.parametrize(
    ("word", "usual", "by_form"),
    [
        ("تنش", "tanaš", "tanš"),
        ("منش", "manaš", "manš"),
        ("سرش", "saraš", "sarš"),
        ("جانت", "jānat", "jānt"),
        ("یارانش", "yārānaš", "yārānš"),
        ("کتب", "kotob", "kotb"),
        ("طمع", "tamaʔ", "tamʔ"),
        ("تنک", "tonok", "tonk"),
    ],
)
def test_a_reading_that_drops_a_vowel_is_rare(scanner, word, usual, by_form):
    standings = {each.phonemes: each.standing for each in scanner.readings_of(word, "fa")}
    assert (standings[usual], standings[by_form]) == ("usual", "rare")


@pytest.mark.parametrize(
    ("word", "phonemes"),
    [("کفش", "kafš"), ("گوشت", "gūšt"), ("بست", "bast"), ("کند", "kand"), ("ندهد", "nadhad")],
)
def test_a_word_that_only_looks_so_is_usual(scanner, word, phonemes):
    standings = {each.phonemes: each.standing for each in scanner.readings_of(word, "fa")}
    assert standings[phonemes] == "usual"


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("همه کتب جهان را خوانده بودم", "کتب"),
        ("گرم بودی ولی حالا چه سردی", "گرم"),
        ("ابر آمد ولی باران نیامد", "ابر"),
        ("درد دارم ولی چیزی نگویم", "درد"),
        ("کنار در باغ از حال رفتم", "در"),
    ],
)
def test_a_line_that_needs_an_old_reading_is_strained(scanner, text, word):
    line = scanner.scan_line(text, meter="12")
    assert line.verdict == "strained"
    assert [(text[n.start : n.end], n.kind) for n in line.rare] == [(word, "unusual-reading")]


@pytest.mark.parametrize("text", ["کنار دُرِّ باغ از حال رفتم", "صدایت را شنیدم توی باران"])
def test_a_reading_that_is_meant_fits(scanner, text):
    assert scanner.scan_line(text, meter="12").verdict == "fits"


def test_a_common_word_has_its_own_vowels(scanner):
    assert scanner.scan_line("تو رفتی و نگاهم ماند بر در", meter="12").phonemes.startswith(
        "to raftī vo negāham"
    )


@pytest.mark.parametrize("lang", ["fa", "ur"])
def test_every_listed_reading_suits_its_letters(lang):
    for word, readings in standing.listed(lang).items():
        assert all(align(word, phonemes, lang) for _, phonemes in readings), word


@pytest.mark.parametrize(
    ("meter", "text"),
    [
        ("12", "دلم بود همیشه پیش چشمت"),
        ("30", "رفتی خانه پر از غم شده است"),
        ("6", "می‌روم شهر را پیدا کنم"),
        ("6", "مادرم خانه تنها مانده است"),
    ],
)
def test_no_ezafe_is_put_on_a_verb_or_an_enclitic(scanner, meter, text):
    line = scanner.scan_line(text, meter=meter)
    assert line.verdict != "fits"
    assert not line.phonemes.split()[text.startswith("دلم")].endswith(("-e", "-ye"))


def test_no_ezafe_leads_to_a_compound_verb(scanner):
    said = scanner.judge_line("صدای باد بیدار شدم", "fa", None).phonemes
    assert said == "sedā-ye bād bīdār šodam"
    assert "bād-e" in scanner.judge_line("صدای بادِ بیدار شدم", "fa", None).phonemes


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("کیا بات ہے تم خفا ہو گئے ہو", "broken"),
        ("کیا یاد اس نے مجھے رات بھر کل", "fits"),
        ("کِیا یاد تجھ کو بہت رات بھر کل", "fits"),
    ],
)
def test_urdus_what_is_not_read_as_did_to_suit_the_meter(scanner, text, verdict):
    assert scanner.scan_line(text, "ur", "28").verdict == verdict


@pytest.mark.parametrize("ast", [" است", "\u200cاست", "ست", "\u200cست", " ست", "َ\u200cست"])
def test_ast_keeps_its_vowel_after_a_consonant_however_it_is_typed(scanner, ast):
    poem = [
        "بدون تو دوباره خانه سرد" + ast,
        "تمام برگ‌های باغ زرد" + ast,
        "کسی از حال من چیزی نپرسید",
        "دلم لبریز از اندوه و دردست",
        "بدون تو دوباره زندگی سخت" + ast,
    ]
    *sound, too_long = scanner.scan_poem(poem, "fa").lines
    assert {(line.verdict, line.rhyme_faults) for line in sound} == {("fits", ())}
    assert too_long.verdict == "broken"


@pytest.mark.parametrize("ending", ["خانه تنها است", "خانه تنها ست", "خانه بسته است"])
def test_ast_may_lose_its_vowel_to_one_before_it(scanner, ending):
    poem = ["کسی از حال من چیزی نپرسید", "نشستم پشت شیشه تا بیایی", "بدون تو تمام " + ending]
    assert scanner.scan_poem(poem, "fa").lines[-1].verdict == "fits"
