"""Every reading that the grammar offers for a number is heard as that number."""

import random
import re
from fractions import Fraction

import pytest

from poetstudio.normalize.changes import Proposal
from poetstudio.normalize.languages import LANGUAGES, grammar_of
from poetstudio.normalize.numerals import spoken_numerals
from poetstudio.normalize.spelling import spelling_changes
from poetstudio.normalize.urdu import URDU


def counted(words, start, step=1):
    return {word: start + at * step for at, word in enumerate(words.split())}


SMALL = {
    **counted("zero one two three four five six seven eight nine ten eleven twelve thirteen", 0),
    **counted("fourteen fifteen sixteen seventeen eighteen nineteen", 14),
    **counted("twenty thirty forty fifty sixty seventy eighty ninety", 20, 10),
    **counted("صفر یک دو سه چهار پنج شش هفت هشت نه ده یازده دوازده سیزده چهارده پانزده", 0),
    **counted("شانزده هفده هجده نوزده", 16),
    **counted("بیست سی چهل پنجاه شصت هفتاد هشتاد نود", 20, 10),
    **counted("صد دویست سیصد چهارصد پانصد ششصد هفتصد هشتصد نهصد", 100, 100),
    "یکصد": 100,
    **{URDU.cardinals(n)[0]: n for n in range(100)},
}
POWERS = {
    **counted("hundred thousand", 2),
    **counted("million billion trillion", 6, 3),
    **counted("هزار میلیون میلیارد تریلیون", 3, 3),
    "سو": 2,
    **counted("ہزار لاکھ کروڑ ارب کھرب نیل", 3, 2),
}
PARTS = counted("دهم صدم هزارم ده‌هزارم صد‌هزارم میلیونم", 1)
POINTS = "point|ممیز|اعشاریہ"
DIGIT_SETS = ("0123456789", "۰۱۲۳۴۵۶۷۸۹", "٠١٢٣٤٥٦٧٨٩")


def whole(words):
    """The number that these words name, or None if they are not in the order of one."""
    total, group, room = 0, 0, 10**16
    for word in words.split():
        if word in POWERS:
            scale = 10 ** POWERS[word]
            total, group = (
                (total, (group or 1) * 100) if scale == 100 else (total + (group or 1) * scale, 0)
            )
            room = scale
        elif word not in ("and", "و"):
            if SMALL[word] >= room:
                return None
            group += SMALL[word]
            room = 100 if SMALL[word] >= 100 else 10 if SMALL[word] in range(20, 100, 10) else 0
    return total + group


def figures(words):
    return "".join(str(SMALL[word]) for word in words.split())


def value(words):
    *before, after = re.split(f" (?:{POINTS}) ", words)
    count, _, last = after.rpartition(" ")
    if last in PARTS:
        if not before and whole(count) is None:
            cuts = (cut.start() for cut in re.finditer(" و ", count))
            # "A hundred and twenty and fifteen hundredths" can be parted in only one way.
            ways = [(count[:cut], count[cut + 3 :]) for cut in cuts]
            return {
                whole(units) + Fraction(whole(part), 10 ** PARTS[last])
                for units, part in ways
                if None not in (whole(units), whole(part)) and whole(part) < 10 ** PARTS[last]
            }
        return {whole("".join(before)) + Fraction(whole(count), 10 ** PARTS[last])}
    return {Fraction(f"{whole(before[0])}.{figures(after)}")} if before else {whole(words)}


def some_number(chance, longest):
    digits = chance.choices("0000123456789", k=chance.randint(1, longest))
    return int("".join(digits))


def spoken_forms(written, lang, chance):
    if lang != "en":
        written = written.translate(str.maketrans(DIGIT_SETS[0], chance.choice(DIGIT_SETS)))
    (token,) = grammar_of(lang).tokenize(written)
    return token.spoken_forms


def test_urdu_has_a_different_word_for_each_number_below_a_hundred():
    assert len({URDU.cardinals(n)[0] for n in range(100)}) == 100


@pytest.mark.parametrize("lang", LANGUAGES)
def test_whole_numbers_keep_their_value(lang):
    chance = random.Random(1)
    for n in [*range(130), *(some_number(chance, 15) for _ in range(1500))]:
        offered = spoken_forms(chance.choice([f"{n}", f"{n:,}"]), lang, chance)
        assert offered
        for spoken_form in offered:
            if spoken_form.kind == "digits":
                assert figures(spoken_form.prose) == str(n)
            elif (
                spoken_form.kind == "date"
                and lang == "en"
                and n % 100
                and "thousand" not in spoken_form.prose
            ):
                century, rest = spoken_form.prose.replace("oh ", "").split(" ", 1)
                assert 100 * whole(century) + whole(rest) == n
            else:
                assert whole(spoken_form.prose) == n, spoken_form


@pytest.mark.parametrize("lang", LANGUAGES)
def test_decimals_keep_their_value(lang):
    chance = random.Random(2)
    for _ in range(1500):
        places = chance.randint(1, 7)
        written = f"{some_number(chance, 7)}.{some_number(chance, places):0{places}}"
        if lang != "en" and re.fullmatch(r"[1-9]\d{,2}\.000", written):
            continue  # those are thousands
        for spoken_form in spoken_forms(written, lang, chance):
            if re.search("نیم|ساڑھے|آدھا|ڈیڑھ|ڈھائی", spoken_form.prose):
                assert Fraction(written) % 1 == Fraction(1, 2)
            else:
                assert value(spoken_form.prose) == {Fraction(written)}, (written, spoken_form)


@pytest.mark.parametrize(
    ("lang", "units"),
    [
        ("en", {" km": "kilometers", "mm": "millimeters", " kg": "kilograms", "€": "euros"}),
        ("fa", {" km": "کیلومتر", "mm": "میلی‌متر", "٪": "درصد", " ریال": "ریال"}),
        ("ur", {" km": "کلومیٹر", " kg": "کلوگرام", "%": "فیصد", "₨": "روپے"}),
    ],
)
def test_what_the_models_choose_keeps_the_value_and_the_unit(normalizer, lang, units):
    chance = random.Random(3)
    cases = [(2 + some_number(chance, 9), chance.choice(list(units))) for _ in range(300)]
    lines = normalizer.speak("\n".join(f"{n}{unit}" for n, unit in cases), lang).split("\n")
    for (n, unit), line in zip(cases, lines, strict=True):
        words, _, name = line.rpartition(" ")
        assert (whole(words), name) == (n, units[unit])


MARKS = [",", "٬", "،", ".", "٫", " ", "\u00a0", "\u202f", "\u2009", "'", "’", "_"]
SUMS = {
    "en": {"€{}": "euros", "{} EUR": "euros", "{} rials": "rials", "¥ {}": "yen"},
    "fa": {"{} ریال": "ریال", "{} تومان": "تومان", "€{}": "یورو", "{} نفر": "نفر"},
    "ur": {"{} روپے": "روپے", "Rs. {}": "روپے", "€{}": "یورو", "{} افراد": "افراد"},
}
MINUS = {"en": "minus ", "fa": "منفی ", "ur": "منفی "}


def grouped(n, mark, chance):
    if mark in ",،" and n > 99_999 and chance.random() < 0.5:  # in lakhs and crores
        return re.sub(r"(?<=\d)(?=(\d\d)*\d{3}$)", mark, str(n))
    return f"{n:,}".replace(",", mark)


def spoken_lines(normalizer, lines, lang, chance):
    sets = DIGIT_SETS[:1] if lang == "en" else DIGIT_SETS
    typed = (line.translate(str.maketrans(DIGIT_SETS[0], chance.choice(sets))) for line in lines)
    return normalizer.speak("\n".join(typed), lang).split("\n")


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_sum_keeps_its_value_however_its_digits_are_grouped(normalizer, lang):
    chance, cases = random.Random(6), []
    for _ in range(1200):
        n = 1000 + some_number(chance, chance.choice([5, 5, 9]))
        mark = chance.choice(MARKS + ["/"] * (lang != "en"))
        (form, name), sign = chance.choice(list(SUMS[lang].items())), chance.choice(["", "-", "−"])
        cases.append((sign + form.format(grouped(n, mark, chance)), bool(sign), n, name))
    lines = spoken_lines(normalizer, [case[0] for case in cases], lang, chance)
    for (written, is_negative, n, name), line in zip(cases, lines, strict=True):
        words, _, last = line.removeprefix(MINUS[lang]).rpartition(" ")
        assert (line.startswith(MINUS[lang]), last) == (is_negative, name), written
        assert whole(words) == n, written


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_number_alone_keeps_its_value_where_its_groups_leave_no_doubt(normalizer, lang):
    chance = random.Random(7)
    numbers = [10**6 + some_number(chance, 8) for _ in range(600)]
    written = [grouped(n, chance.choice(MARKS), chance) for n in numbers]
    assert list(map(whole, spoken_lines(normalizer, written, lang, chance))) == numbers


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_comma_may_be_the_point(normalizer, lang):
    chance, cases = random.Random(8), []
    for _ in range(600):
        n, part = some_number(chance, 7), chance.choice(["5", "05", "25", "99"])
        whole_part = f"{n:,}".replace(",", chance.choice(["", ".", " ", "'"]))
        cases.append((f"{whole_part},{part} km", Fraction(f"{n}.{part}")))
    lines = spoken_lines(normalizer, [written for written, _ in cases], lang, chance)
    for (written, amount), line in zip(cases, lines, strict=True):
        assert value(line.rpartition(" ")[0]) == {amount}, written


@pytest.mark.parametrize(
    ("lang", "written", "spoken"),
    [
        ("fa", "۲۵۰/۰۰۰ ریال", "دویست و پنجاه هزار ریال"),
        ("fa", "قیمت: ۱۲۰.۰۰۰", "قیمت: صد و بیست هزار"),
        ("fa", "۲/۵۰۰ میلیون تومان", "دو و پانصد هزارم میلیون تومان"),
        ("fa", "۲/۵۰۰ کیلوگرم", "دو و پانصد هزارم کیلوگرم"),
        ("fa", "۱/۵۰۰ تا ۲/۵۰۰ تومانی", "هزار و پانصد تا دو هزار و پانصد تومانی"),
        ("fa", "€3,50", "سه یورو و پنجاه سنت"),
        ("fa", "-٪۵", "منفی پنج درصد"),
        ("en", "€3,50", "three euros and fifty cents"),
        ("en", "-$5.50", "minus five dollars and fifty cents"),
        ("en", "$5-$10", "five dollars to ten dollars"),
        ("en", "$3.459", "three point four five nine dollars"),
        ("en", "2,5 million", "two point five million"),
        ("en", "lines 1,2,3", "lines one,two,three"),
        ("en", "10.123.145.167", "ten dot one two three dot one four five dot one six seven"),
    ],
)  # fmt: skip
def test_what_stands_beside_a_mark_shows_its_meaning(normalizer, lang, written, spoken):
    assert normalizer.speak(written, lang) == spoken


PIECES = [
    *"0 1 12 31 2020 ۱۴۰۲ ٣ ७ . , : / - % $ € ½ ² @ & # ( ) ' _ ، ٫ ء".split(),
    *"km m th s May St pm I IV BBC www com é α ß 🌹 م ها می بهمن تومان واں (ص) ؒ ـ ي ِ".split(),
    *(" ", " ", " ", "\n", "\u200c", "\u200f", "\t"),
]


@pytest.mark.parametrize("lang", LANGUAGES)
def test_any_text_loses_its_digits_and_keeps_its_lines(normalizer, lang):
    chance = random.Random(4)
    texts = ["".join(chance.choices(PIECES, k=chance.randint(1, 7))) for _ in range(1500)]
    text = "\n".join(texts)
    spoken = normalizer.speak(text, lang)
    assert not re.search(r".*\d.*", spoken)
    assert spoken.count("\n") == text.count("\n")
    tokens = [[token for token in each.split("\n") if token] for each in texts[:500]]
    assert not any(re.search(r"\d", "".join(s)) for s in normalizer.speak_tokens(tokens, lang))


@pytest.mark.parametrize("spelling", [False, True])
def test_accepting_changes_one_by_one_in_any_order_gives_the_preview(normalizer, spelling):
    chance = random.Random(5)
    for _ in range(150):
        text = "".join(chance.choices(PIECES, k=14))
        find = spelling_changes if spelling else normalizer.changes
        proposal = Proposal(text, tuple(find(text, "ur")))
        expected = proposal.preview()[0]
        while proposal.changes:
            assert all(proposal.text[c.start : c.end] == c.written for c in proposal.changes)
            _, proposal = proposal.accepting({chance.randrange(len(proposal.changes))})
        assert proposal.text == expected


def test_a_number_too_long_for_a_name_is_read_digit_by_digit(normalizer):
    assert normalizer.speak("7" * 5000, "en") == " ".join(["seven"] * 5000)
    assert spoken_numerals("۷" * 5000, "fa") == [(0, 5000, " ".join(["هفت"] * 5000))]
