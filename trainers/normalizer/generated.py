"""Generated examples. There is no labelled Persian or Urdu, so the grammar labels made-up spans."""

import re
from collections.abc import Callable, Iterator
from random import Random
from typing import NamedTuple

from poetstudio.normalize.grammar import SpanKind
from poetstudio.normalize.languages import grammar_of
from poetstudio.normalize.perso_arabic import SPEECH
from poetstudio.normalize.speech import Speech
from poetstudio.script.letters import Lang
from poetstudio.trainers.normalizer.data import Sentence, TokenRow

_FILLERS = {
    "fa": """و در به از که این را با است برای آن خود تا بر هم نیز گفت شد بود ما دل شب روز شهر
        کتاب مردم خانه راه کار حدود بیش نزدیک دارد کرد آمد رفت نفر بار سال بیت جلد ، . : ( ) «""",
    "ur": """اور کے کی کا سے کو نے پر ہے ہیں تھا یہ وہ بھی نہیں دل رات دن شہر کتاب لوگ گھر کام
        تقریباً صرف کل گیا ہوا آئے افراد بار شعر صفحات ، ۔ : ( )""",
}
_LETTERS = "اابپتجچخددررزسشعفقکگلممننووهییی"
_DIGITS = [str.maketrans("0123456789", d) for d in ("0123456789", "۰۱۲۳۴۵۶۷۸۹", "٠١٢٣٤٥٦٧٨٩")]


class WrittenForm(NamedTuple):
    kind: SpanKind
    share: float
    write: Callable[[], str]
    before: str = ""  # words of which one stands before the span, or else one of `after` after it
    after: str = ""
    spoken_form: int = 0  # which of the grammar's readings of this kind is meant


def _forms(lang: Lang, chance: Random) -> list[WrittenForm]:
    s: Speech = SPEECH[lang]
    between, fa = chance.randint, lang == "fa"

    def pick(options: dict[str, str] | list[str] | str) -> str:
        return chance.choice(list(options))

    def figures(count: int) -> str:
        return "".join(chance.choices("0123456789", k=count))

    def count(most: int = 7) -> int:
        size = min(between(1, most), between(1, most + 2))
        number = between(10 ** (size - 1) if size > 1 else 0, 10**size - 1)
        return number if chance.random() < 0.6 else round(number, -between(0, size - 1))

    def amount() -> str:
        return pick([str(count(5)), f"{count():,}", f"{count(3)}.{figures(between(1, 2))}"])

    def code() -> str:
        return str(between(1, 9)) + figures(between(3, 9))

    def year() -> int:
        return chance.choice([between(1200, 1450), between(1700, 2040)])

    def date() -> str:
        parts = [year(), between(1, 12), between(1, 30)][:: chance.choice([1, -1])]
        width = between(1, 2)
        return pick("//-.").join(f"{part:0{width}}" for part in parts)

    def named_date() -> str:
        month = pick(s.months[pick(list(s.months))])
        return f"{between(1, 30)} {month}" + pick(["", f" {year()}"])

    def fraction() -> str:
        below = chance.choice([between(2, 5), between(2, 10), between(2, 20), 100])
        return f"{between(1, below - 1)}/{below}"

    def clock() -> str:
        minute = chance.choice([0, 15, 30, 45, between(0, 59), between(0, 59)])
        return f"{between(0, 23):0{between(1, 2)}}:{minute:02}" + pick(
            ["", "", f":{between(0, 59):02}"]
        )

    def telephone() -> str:
        mobile, country = ("9", "+98") if fa else ("3", "+92")
        start = pick(["0", "0", country]) + pick([mobile + figures(2), str(between(21, 87))])
        return start + pick(["", "-"]) + figures(11 - len(start.replace(country, "0")))

    def name() -> str:
        return "".join(chance.choices("abcdeefghiiklmnooprstu", k=between(2, 7)))

    suffixes = ["م", "ام", "مین", "امین"] if fa else ["واں", "ویں"]
    women = "فاطمه زهرا زینب مریم خدیجه عایشه" if fa else "فاطمہ عائشہ خدیجہ زینب مریم رابعہ"
    codes = "کد رمز تلفن حساب کارت پستی" if fa else "کوڈ فون اکاؤنٹ کارڈ پن"
    forms = [
        WrittenForm("cardinal", 16, lambda: pick(["", "", "", "", "", "-"]) + str(count())),
        WrittenForm("cardinal", 3, lambda: str(count(15))),
        # As long as a code, so that only the word before tells the two apart.
        WrittenForm("cardinal", 5, code),
        WrittenForm("cardinal", 3, lambda: str(year())),
        WrittenForm("cardinal", 3, lambda: f"{count(10):,}"),
        WrittenForm("cardinal", 1, lambda: f"{between(1, 9)}:{between(1, 20)}", "نسبت نتیجه تناسب"),
        WrittenForm("digits", 3, code, codes),
        WrittenForm("digits", 1, lambda: "0" + figures(between(2, 6))),
        WrittenForm(
            "decimal", 7, lambda: pick(["", "", "", "-"]) + f"{count(4)}.{figures(between(1, 3))}"
        ),
        WrittenForm(
            "ordinal",
            5,
            lambda: str(between(1, 9) if chance.random() < 0.3 else count(2)) + pick(suffixes),
        ),
        WrittenForm("fraction", 4, fraction),
        WrittenForm("fraction", 1, lambda: pick(["", str(between(1, 20))]) + pick("½½¼¾⅓")),
        WrittenForm("date", 5, date),
        WrittenForm("date", 3, named_date),
        WrittenForm("date", 3, lambda: str(year()) + pick(["", " "]) + pick(s.eras)),
        WrittenForm("time", 5, clock),
        WrittenForm("telephone", 2, telephone),
        WrittenForm("money", 4, lambda: f"{amount()} {pick(s.currencies)}"),
        WrittenForm("money", 2, lambda: pick("$€£₨") + amount()),
        WrittenForm("measure", 4, lambda: amount() + pick(["", " "]) + pick(s.units)),
        WrittenForm("measure", 2, lambda: pick([str(between(0, 100)), amount()]) + "%"),
        WrittenForm("address", 1, lambda: f"{pick(s.places)} {between(1, 300)}"),
        WrittenForm(
            "electronic",
            0.5,
            lambda: pick(["www.", name() + "@"]) + pick(["gmail", "yahoo", "google"]) + ".com",
        ),
        WrittenForm("letters", 2, lambda: name()[:4].upper()),
        WrittenForm("symbol", 1, lambda: pick(s.symbols)),
        WrittenForm("symbol", 1, lambda: "-", "12 40 1350", "15 90 1400"),
        WrittenForm("abbreviation", 1, lambda: pick(s.abbreviations)),
        WrittenForm("abbreviation", 1, lambda: pick(s.before_numbers), after="3 27 140"),
        WrittenForm("honorific", 3, lambda: pick(s.honorifics)),
        WrittenForm(
            "honorific", 1, lambda: pick(["(ع)", "(رض)", "\u0611", "\u0613"]), women, spoken_form=1
        ),
    ]
    if fa:
        return [
            *forms,
            WrittenForm(
                "decimal", 2, lambda: f"{between(10, 300)}/{between(1, 9)}{pick(['', '5'])}"
            ),
            WrittenForm(
                "decimal", 1, lambda: f"{between(1, 19)}/{between(1, 99)}", "نمره معدل", "ریشتر"
            ),
        ]
    return [
        *forms,
        WrittenForm("date", 4, lambda: str(between(1100, 1999)), "سنہ سن سال", "میں تک"),
    ]


def made_up(lang: Lang, chance: Random) -> Iterator[Sentence]:
    """Spans among common and meaningless words, without end."""
    forms, grammar, fillers = _forms(lang, chance), grammar_of(lang), _FILLERS[lang].split()
    shares = [form.share for form in forms]

    def filler() -> str:
        if chance.random() < 0.6:
            return chance.choice(fillers)
        return "".join(chance.choices(_LETTERS, k=chance.randint(2, 7)))

    while True:
        (form,) = chance.choices(forms, shares)
        written = form.write().translate(chance.choice(_DIGITS))
        spoken_forms = [r for r in grammar.token(written).spoken_forms if r.kind == form.kind]
        if len(spoken_forms) <= form.spoken_form:
            continue
        alone = chance.random() < 0.2
        before, after = (
            [filler() for _ in range(0 if alone else chance.randint(0, 3))] for _ in "ab"
        )
        both = form.before[:1].isdigit()
        if both or (form.before and (not form.after or chance.random() < 0.5)):
            before.append(chance.choice(form.before.split()))
        elif form.after:
            after.insert(0, chance.choice(form.after.split()))
        if both:
            after.insert(0, chance.choice(form.after.split()))
        span = TokenRow(form.kind, written, " ".join(spoken_forms[form.spoken_form].words))
        yield Sentence(
            (*(_plain(w, lang) for w in before), span, *(_plain(w, lang) for w in after)), lang
        )


def _plain(word: str, lang: Lang) -> TokenRow:
    if word.isdigit():
        return TokenRow(
            "cardinal", word, " ".join(grammar_of(lang).token(word).spoken_forms[0].words)
        )
    return TokenRow("plain", word, word)


def redrawn(row: TokenRow, chance: Random) -> TokenRow:
    """An English span with other digits, read in the same way; or itself, if that cannot be."""
    grammar = grammar_of("en")

    def redraw(match: re.Match[str]) -> str:
        # The first digits and the zeros tell a year or a round number from a code.
        kept = 2 if len(match[0]) == 4 else 1 if len(match[0]) > 1 else 0
        rest = (d if d == "0" else chance.choice("123456789") for d in match[0][kept:])
        return match[0][:kept] + "".join(rest)

    written = re.sub("[0-9]+", redraw, row.written)
    old, new = grammar.token(row.written).spoken_forms, grammar.token(written).spoken_forms
    spoken = [" ".join(spoken_form.words) for spoken_form in old]
    if row.spoken not in spoken or [r.kind for r in old] != [r.kind for r in new]:
        return row
    return TokenRow(row.label, written, " ".join(new[spoken.index(row.spoken)].words))
