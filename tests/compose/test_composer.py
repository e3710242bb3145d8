"""Suggestions from the shipped models, judged by the scanner and by their letters."""

import random
from itertools import islice

import pytest
from verse import GHALIB, HAFEZ, IQBAL, KHAYYAM, MIR, PROSE, RUMI, SAADI

from poetstudio import models
from poetstudio.compose.composer import Composer, NoMeterError, NoRoomError
from poetstudio.compose.extra_words import extra_words
from poetstudio.compose.grammar.clauses import Clause
from poetstudio.compose.options import SuggestionOptions
from poetstudio.engine import Engine
from poetstudio.errors import InputError
from poetstudio.prosody.reading.own_words import OwnWord
from poetstudio.script.search import squeezed

SEEDED = SuggestionOptions(seed=0)


@pytest.fixture(scope="module")
def composer(scanner):
    return Composer(scanner)


def suggest(composer, poem, count=3, options=SEEDED):
    lines = list(islice(composer.next_line(poem, options).completions(), count))
    assert len(set(lines)) == count
    return lines


@pytest.mark.parametrize(
    ("poem", "ending"),
    [
        (HAFEZ[:5], "انه زدند"),
        (KHAYYAM[:3], "اری بوده‌ست"),
        (RUMI[:5], "اق"),
        (GHALIB[:5], " کیا ہے"),
        (MIR[:3], "ام کیا"),
    ],
)
def test_a_second_hemistich_scans_and_keeps_the_rhyme_with_a_new_word(composer, poem, ending):
    for text in suggest(composer, poem):
        scanned = composer.scanner.scan_poem([*poem, text])
        line = scanned.lines[-1]
        assert text.replace("آ", "ا").endswith(ending)
        assert (line.verdict, line.rhyme_faults, line.remarks) == ("fits", (), ())
        assert scanned.meter is composer.scanner.scan_poem(poem).meter


@pytest.mark.parametrize("poem", [HAFEZ[:2], SAADI, IQBAL])
def test_a_first_hemistich_scans_and_is_free_of_the_rhyme(composer, poem):
    lines = suggest(composer, poem)
    assert len({text.split()[-1] for text in lines}) == 3
    assert {composer.scanner.scan_poem([*poem, t]).lines[-1].verdict for t in lines} == {"fits"}


def test_one_line_is_answered_as_a_matla_with_its_likely_radif(composer):
    for text in suggest(composer, ["یوسف گمگشته بازآید به کنعان غم مخور"]):
        assert text.endswith(" مخور")


def test_a_radif_that_is_joined_to_the_rhyme_word_stays_joined(composer):
    poem = [
        "بیا که قصر امل سخت سست بنیادست",
        "بیار باده که بنیاد عمر بر بادست",
        "غلام همت آنم که زیر چرخ کبود",
    ]
    assert all(text.endswith("ادست") for text in suggest(composer, poem))


def test_a_begun_line_is_finished_with_the_poets_words_untouched(composer):
    begun = "قُرعهٔ كار،"
    for text in suggest(composer, [*HAFEZ[:5], begun]):
        assert text.startswith(begun + " ")
        assert text.endswith("انه زدند")


def test_after_the_rhyme_word_only_the_radif_is_left(composer):
    begun = "قرعهٔ کار به نام من فرزانه"
    assert suggest(composer, [*HAFEZ[:5], begun], 1) == [begun + " زدند"]


def test_an_empty_page_starts_from_a_seed_word_in_several_meters(composer):
    lines = suggest(composer, ["محبت"], 4, SuggestionOptions("ur", seed=0))
    assert all(text.startswith("محبت ") for text in lines)
    assert len({composer.scanner.scan_line(text, "ur").meter for text in lines}) > 1


def test_a_set_meter_and_rhyme_are_kept(composer):
    for text in suggest(
        composer, ["دل"], options=SuggestionOptions(meter="23", rhyme="بهار آمدی", seed=0)
    ):
        assert text.replace("آر آ", "ار آ").endswith("ار آمدی")
        assert composer.scanner.scan_line(text, meter="23").verdict == "fits"


def test_no_other_poet_signs_a_suggestion(composer):
    poem = ["ز گرمی بی‌نصیب افتاده‌ام چون شمع خاموشی", "ز دل‌ها رفته‌ام چون یاد از خاطر فراموشی"]
    assert not {"صائب", "بیدل"} & set(" ".join(suggest(composer, poem, 12)).split())


def test_a_line_that_rhymes_with_the_radif_by_chance_does_not_undo_it(composer):
    poem = [*GHALIB[:2], "ہم نے دیکھی نہیں کوئی بھی شے"]
    assert all(text.endswith("کیا ہے") for text in suggest(composer, poem))


def test_a_fourth_line_in_the_epic_meter_rhymes_with_the_third(composer):
    poem = ["به نام خداوند جان و خرد", "کزین برتر اندیشه برنگذرد", "خداوند نام و خداوند جای"]
    assert all(text.endswith("ای") for text in suggest(composer, poem))


def test_no_stray_letter_is_offered_as_a_word(composer):
    lines = suggest(
        composer, ["الا یا ایها الساقی ادر کأسا و ناولها"], 6, SuggestionOptions(seed=1)
    )
    assert {word for word in " ".join(lines).split() if len(word) == 1} <= set("وزآ")


def test_a_model_of_the_other_language_is_refused(scanner):
    (composer := Composer(scanner)).use(models.FOLDER / "verse-ur.onnx")
    with pytest.raises(InputError, match="not a model of this poem's language"):
        suggest(composer, HAFEZ[:2])


def test_the_seed_decides_the_lines(composer):
    first, again, other = (
        suggest(composer, HAFEZ[:2], 2, SuggestionOptions(seed=n)) for n in (1, 1, 2)
    )
    assert first == again != other


def test_a_line_of_the_training_text_is_never_offered(composer):
    whole = "که عشق آسان نمود اول ولی افتاد مشکل‌ها"
    vocabulary = composer.model("fa").vocabulary
    assert vocabulary.has_line(whole)
    assert vocabulary.has_line("كه عِشق آسان نمود اوّل، ولي افتاد مشكلها")
    poem = [*HAFEZ[:7], HAFEZ[7].removesuffix(" افسانه زدند")]
    lines = islice(composer.next_line(poem, SEEDED).completions(), 8)
    assert squeezed(HAFEZ[7]) not in map(squeezed, lines)


def test_next_words_leave_a_good_beginning(composer):
    poem = [*HAFEZ[:2], "ساکنان حرم"]
    texts = list(islice(composer.next_line(poem).next_words(), 8))
    assert len(set(texts)) == 8
    for text in texts:
        assert len(text.split()) == 3
        assert composer.scanner.scan_poem([*HAFEZ[:2], text]).lines[-1].verdict == "unfinished"


def test_the_rhyme_finder_lists_unused_words_that_fill_the_line(composer):
    found = composer.next_line([*HAFEZ[:5], "قرعهٔ کار به نام دل"]).rhyme_words(8)
    words = [word for word, _ in found]
    assert len(words) == 8
    assert all(word.endswith("انه") for word in words)
    assert not {"میخانه", "پیمانه", "مستانه", "خانه"} & set(words)
    assert found[0][1] == f"قرعهٔ کار به نام دل {words[0]} زدند"


def test_rhyme_words_agree_in_their_vowel(composer):
    line = composer.line(["گل"], 0, SuggestionOptions("fa", "6", "منزل"))
    words = [word for word, _ in line.rhyme_words(30)]
    assert {"دل", "مشکل"} <= set(words)
    assert not {"بلبل", "ازل", "اجل"} & set(words)


@pytest.mark.parametrize(
    ("poem", "at", "broken", "kind"),
    [
        (HAFEZ, 7, "چون ندیدند حقیقت راه افسانه زدند", "form"),
        (HAFEZ, 4, "آسمان امانت بار نتوانست کشید", "reordered"),
        (HAFEZ, 4, "آسمان بار امانت را نتوانست کشید", "dropped"),
        (HAFEZ, 0, "دوش دیدم ملائک در میخانه زدند", "added"),
    ],
)
def test_a_broken_line_is_mended(composer, poem, at, broken, kind):
    line = composer.line([*poem[:at], broken, *poem[at + 1 :]], at)
    assert line.broken
    assert (poem[at], kind) in line.repairs(5)


def test_every_repair_of_a_damaged_line_scans(composer):
    chance, mended = random.Random(0), 0
    for poem in [HAFEZ, SAADI, RUMI, GHALIB, IQBAL] * 2:
        at = chance.randrange(len(poem))
        words = poem[at].split()
        words.insert(chance.randrange(len(words)), chance.choice(poem[at - 1].split()))
        repairs = composer.line([*poem[:at], " ".join(words), *poem[at + 1 :]], at).repairs(3)
        mended += bool(repairs)
        for repair in repairs:
            assert composer.scanner.scan_poem([repair.text, *poem]).lines[0].verdict == "fits"
    assert mended == 10


def test_prose_is_not_continued(composer):
    with pytest.raises(NoMeterError):
        suggest(composer, PROSE)


def test_a_file_that_is_no_language_model_is_refused(tmp_path):
    (tmp_path / "junk.onnx").write_bytes(b"junk")
    for path in (tmp_path / "junk.onnx", models.FOLDER / "scanner-fa.onnx"):
        with pytest.raises(InputError, match=r"damaged|not a language model"):
            Composer().use(path)


def test_a_line_out_of_rhyme_is_given_other_endings(composer):
    poem = [*HAFEZ[:3], HAFEZ[3].rpartition(" ")[0] + " دل", *HAFEZ[4:]]
    ((at, line),) = composer.broken_lines(poem)
    repairs = line.repairs(3)
    assert (at, [repair.kind for repair in repairs]) == (3, ["rhymed"] * 3)
    for repair in repairs:
        mended = composer.scanner.scan_poem([*poem[:3], repair.text, *poem[4:]]).lines[3]
        assert (mended.verdict, mended.rhyme_faults) == ("fits", ())
        assert repair.text.split()[:3] == poem[3].split()[:3]


def test_a_word_that_only_the_dictionary_has_is_a_rhyme_but_not_among_the_first(composer):
    line = composer.line([""], 0, SuggestionOptions("fa", "6", "قرمز"))
    words, known = [word for word, _ in line.rhyme_words(60)], line.model.vocabulary.ids
    assert "فلز" in words
    assert "فلز" not in known
    assert all(word in known for word in words[:5])


def test_the_poets_own_word_is_offered_as_a_rhyme():
    options = SuggestionOptions("fa", "6", "نمونه")
    for own, expected in (([], False), ([OwnWord("گلپونه", "golpūne", "fa")], True)):
        found = Engine(own).composer().line([""], 0, options).rhyme_words(8)
        assert ("گلپونه" in dict(found)) == expected


def test_a_word_of_the_poem_can_come_again_although_the_model_lacks_it(composer):
    poem = [
        "دلم گرفته از این دارچین و چای غروب",
        "نشسته‌ام به تماشای ابر و باران‌ها",
        "کسی نمانده در این",
    ]
    assert "دارچین" not in composer.model("fa").vocabulary.ids
    texts = composer.line(poem, 2, SuggestionOptions(meter="3")).next_words()
    assert "دارچین" in [text.split()[-1] for text in texts]


@pytest.mark.parametrize(
    ("poem", "words"),
    [
        (HAFEZ[:4], "ایستگاه"),  # which only the dictionary has
        (HAFEZ[:5], "استکان"),
        (HAFEZ[:5], "حافظ"),
        (HAFEZ[:4], "قطار شب"),
        (GHALIB[:3], "کھڑکی"),
        (GHALIB[:2], "چائے، شام"),
        (GHALIB[:2], "اکیلاپن"),
        ([], "باران"),
    ],
)
def test_every_line_has_the_words_that_the_poet_asks_for(composer, scanner, poem, words):
    for text in suggest(composer, poem, 2, SEEDED._replace(words=words)):
        assert set(words.replace("،", "").split()) <= set(text.split())
        line = scanner.scan_poem([*poem, text]).lines[-1]
        assert (line.verdict, line.rhyme_faults) == ("fits", ())


def test_a_word_to_use_may_be_typed_in_the_poems_own_script(composer):
    poem = ["dil-e-nādāñ tujhe huā kyā hai", "āḳhir is dard kī davā kyā hai"]
    (text,) = suggest(composer, poem, 1, SEEDED._replace(words="baarish"))
    assert "bārish" in text


def test_a_word_to_use_that_is_written_already_is_not_used_again(composer):
    poem = [*HAFEZ[:4], "آسمان بار"]
    assert suggest(composer, poem, 2, SEEDED._replace(words="آسمان")) == suggest(composer, poem, 2)


def test_a_word_that_the_rest_of_the_line_has_no_room_for_is_named(composer):
    poem = [*HAFEZ[:4], "آسمان بار امانت نتوانست"]
    with pytest.raises(NoRoomError, match="ایستگاه"):
        suggest(composer, poem, 1, SEEDED._replace(words="ایستگاه"))


@pytest.mark.parametrize("words", ["?!", "ء", "گل باغ شب روز"])
def test_words_to_use_must_be_words_and_few(composer, words):
    with pytest.raises(InputError, match="from one to 3"):
        suggest(composer, HAFEZ[:4], 1, SEEDED._replace(words=words))


def test_a_word_that_the_model_lacks_is_expected_where_words_with_its_ending_are(composer):
    line = composer.next_line(HAFEZ[:4], SEEDED._replace(words="خواباندیم"))
    model = line.model.with_words(extra_words(line))
    assert "خواباندیم" not in line.model.vocabulary.ids
    as_verb, as_noun = (
        model.begin([], words).chances[0, model.vocabulary.ids["خواباندیم"]]
        for words in (("ما", "دل", "خود", "را", "به", "خاک"), ("ما", "دل", "خود", "را", "از"))
    )
    assert as_verb > 3 * as_noun


@pytest.mark.parametrize(
    ("lang", "sound", "faulty"),
    [
        ("fa", "چراغ خانهٔ ما روشن است", "چراغ خانهٔ ما روشن"),
        ("fa", "من از تو دور ماندم", "من از تو دور ماندیم"),
        ("fa", "دلم را بردی", "دلم را رفتی"),
        ("fa", "نمی‌دانم که چه می‌گوید", "نمی‌دانم که در باغ"),
        ("fa", "اگر بیایی می‌مانم", "اگر به خانه بیایی"),
        ("fa", "تو را می‌بینم", "مرا می‌بینم"),
        ("fa", "در باغ به گل رسید", "در باغ در گل رسید"),
        ("fa", "به خانه نمی رسد", "نمی به خانه رسد"),
        ("ur", "تجھ کو دیکھتا ہوں", "مجھ کو دیکھتا ہوں"),
        ("ur", "مرے دل میں درد ہے", "مرا دل میں درد ہے"),
        ("ur", "میری تمنا نہیں رہی", "میری نہیں رہی تمنا"),
        ("ur", "رات گزر جاتی ہے", "رات گزر جاتا ہے"),
        ("ur", "چاند چمکتا تھا", "چاند چمکتا تھی"),
        ("ur", "میں سوچتا ہوں", "کون سوچتا ہوں"),
        ("ur", "اس نے خواب دیکھا", "اس نے خواب دیکھتا ہے"),
        ("ur", "اس کی آواز آئی", "اس کا آواز آئی"),
    ],
)
def test_a_fault_of_grammar_costs_a_line_much(composer, lang, sound, faulty):
    costs = [composer.grammar(lang).ending(Clause(), text.split()) for text in (sound, faulty)]
    assert costs[1] >= costs[0] + 2


def test_words_near_the_line_before_are_preferred_and_old_forms_only_in_an_old_poem(composer):
    diction, ids = composer.diction("fa"), composer.model("fa").vocabulary.ids
    at_sea = diction.worths([("کشتی", "در", "دریا", "شکست")], ())
    in_garden = diction.worths([("بلبل", "ز", "باغ", "همی", "رفت")], ())
    assert at_sea[ids["موج"]] > in_garden[ids["موج"]]
    assert at_sea[ids["چمن"]] < in_garden[ids["چمن"]]
    assert at_sea[ids["چو"]] < in_garden[ids["چو"]] - 1


def test_a_first_line_that_ends_in_a_pronoun_written_apart_is_answered(composer):
    (text,) = suggest(composer, ["می مکد خون دلم را غنچه عنابی اش"], 1)
    assert text.endswith("ی اش")
