"""The grammar that Persian and Urdu share. A `Speech` gives it each one's words."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import product

from poetstudio.normalize.grammar import (
    END,
    LETTER,
    MAX_DIGITS,
    VULGAR,
    Grammar,
    Match,
    Rule,
    any_of,
    digits_of,
    fold,
    said,
)
from poetstudio.normalize.grouping import (
    BEFORE_LIKELY_COMMA,
    BEFORE_SURE_COMMA,
    GROUPED,
    ONE_GROUP,
    SLASHED,
)
from poetstudio.normalize.persian import PERSIAN
from poetstudio.normalize.speech import Speech
from poetstudio.normalize.urdu import URDU
from poetstudio.normalize.web import ADDRESS, PIECE
from poetstudio.script.letters import ZWNJ, Lang

_WHOLE = rf"(?:{GROUPED}|{SLASHED}|\d++)"
_SIGN = r"(?P<sign>(?<![\w)%])[-+])?"
_SIGN_FIRST = _SIGN.replace("<sign>", "<sign_first>")  # before a currency or a percent sign
_DAY, _MONTH = r"(?P<day>[12]\d|3[01]|0?[1-9])", r"(?P<month>1[0-2]|0?[1-9])"
_LONGEST_NAME = 12  # letters
SPEECH = {"fa": PERSIAN, "ur": URDU}
_FIRST_GREGORIAN = 1600  # an earlier year with no era is Hijri


@cache
def grammar(lang: Lang) -> Grammar:
    return Grammar(_Rules(SPEECH[lang]).rules())


class _Rules:
    def __init__(self, speech: Speech) -> None:
        self.speech = speech
        names = (name for months in speech.months.values() for name in months)
        self.month_names = {
            fold(name).replace(ZWNJ, gap): name for name in names for gap in (ZWNJ, " ")
        }

    def rules(self) -> list[Rule]:
        s = self.speech
        whole = rf"{_SIGN}(?P<whole>{_WHOLE})"
        number = rf"{whole}(?:{s.point}(?P<part>\d++))?"
        slashed = rf"{whole}(?:(?P<point>{s.point}|/)(?P<part>\d++))?"
        comma = rf"{_SIGN}(?P<whole>{BEFORE_SURE_COMMA}),(?P<part>\d++)"
        # Beside a unit or a currency, a comma with too few digits after it is a point too.
        before_comma = rf"(?:{BEFORE_SURE_COMMA}|{BEFORE_LIKELY_COMMA})(?=,\d)"
        amount = (
            rf"{_SIGN}(?P<whole>(?P<comma>{before_comma})|{_WHOLE})"
            rf"(?:(?P<point>(?(comma),|(?:{s.point}|/)))(?P<part>\d++))?"
        )
        sum_ = rf"{amount}(?: ?(?P<scale>{any_of(s.scales)}){END})?"
        # Nobody writes a decimal with three zeros, or counts people or tomans in thousandths.
        range_end = rf"(?:(?: ?[-–] ?| {fold(s.words['to'])} )\d[\d.,/]{{0,20}})?"
        counted = any_of([*map(fold, s.counted), *(c for c in s.currencies if len(c) > 2)])
        thousands = rf"{ONE_GROUP.pattern}(?![./]?\d)(?:(?<=000)|(?={range_end} {counted}ی?{END}))"
        currency = f"(?P<currency>{any_of(s.currencies)})"
        currency_first = (
            f"(?P<currency>{any_of(c for c in s.currencies if not 'ء' <= c[0] <= 'ے')})"
        )
        era = rf"(?: ?\u0601? ?(?P<era>{any_of(s.eras)}){END})"
        month = rf"(?P<name>{any_of(self.month_names)}){END}"
        year = r"(?P<year>[12]\d{3})(?!\d)"
        hour = rf"(?: ?(?P<half>(?i:[ap]\.?m)){END})?"
        hour += f"(?: {fold(s.words['hour'])}{END})?" if s is URDU else ""
        bare_year = Rule("date", r"1[1-9]\d\d(?!\d)", lambda m: s.years(int(m[0])))
        return [
            Rule("date", rf"{year}([-/.]){_MONTH}\2{_DAY}(?!\d){era}?", self.date, "firm"),
            Rule("date", rf"{_DAY}([-/.]){_MONTH}\2{year}{era}?", self.date, "firm"),
            Rule("date", rf"{_MONTH}([-/.]){_DAY}\2{year}{era}?", self.date, "firm"),
            Rule(
                "date",
                rf"(?P<year>3[2-9]|[4-9]\d)/{_MONTH}/{_DAY}(?![\d/]){era}?",
                self.date,
                "firm",
            ),
            Rule("date", rf"{_DAY}/? ?{month}(?:،? {year}{era}?)?", self.named_date, "firm"),
            Rule("date", rf"{month},? {year}{era}?", self.named_date, "firm"),
            Rule("date", rf"(?P<sanah>\u0601 ?)?(?P<year>[1-9]\d{{2,3}}){era}", self.year, "firm"),
            Rule("date", rf"(?P<sanah>\u0601 ?)(?P<year>[1-9]\d{{1,3}}){END}", self.year, "firm"),
            Rule("time", rf"(2[0-4]|[01]?\d):([0-5]\d)(?::([0-5]\d))?(?![\d]){hour}", self.time),
            Rule("telephone", r"0\d{2,3}[- ]?\d{3,4}[- ]?\d{4}(?!\d)", self.telephone, "firm"),
            Rule("telephone", r"(?:\+|00)[1-9]\d(?:[- ]?\d){8,11}(?!\d)", self.telephone, "firm"),
            Rule("money", rf"{sum_}(?:/-)? ?{currency}(?!{LETTER}|\.? ?\d)", self.money, "firm"),
            Rule("money", rf"{_SIGN_FIRST}{currency_first} ?{sum_}(?:/-)?", self.money, "firm"),
            Rule("measure", rf"{sum_} ?(?P<unit>{any_of(s.units)}){END}", self.measure, "firm"),
            Rule("measure", rf"{_SIGN_FIRST}(?P<unit>%){amount}", self.measure, "firm"),
            Rule("cardinal", rf"{_SIGN}(?P<whole>{thousands})", self.amounts, "firm"),
            Rule("decimal", comma, self.decimal, "firm"),
            Rule("decimal", rf"(?=[-+]?{before_comma}){sum_}(?(scale)|(?!))", self.decimal, "firm"),
            Rule("ordinal", rf"(\d{{1,12}})({s.ordinal_suffix}){END}", self.ordinal, "firm"),
            Rule("address", rf"({any_of(s.places)}) ?([1-9]\d{{0,3}})(?![\d./])", self.address),
            Rule("digits", r"0\d++", lambda m: [s.digits(m[0])]),
            *([bare_year] if s.years_in_hundreds else []),
            Rule("cardinal", whole, self.amounts),
            # A round number is no code, and the DNC has met no codes this long.
            Rule(
                "cardinal", r"(?P<whole>[1-9]\d{10,}+|[1-9]\d{3,9}+(?<=000))", self.amounts, "firm"
            ),
            Rule("decimal", number, self.decimal, "firm"),
            Rule("digits", r"\d{1,4}(?:\.\d{1,4}){2,7}(?!\d)", self.dotted),
            Rule("digits", r"\d{1,4}(?:/\d{1,4}){2,7}(?!\d)", self.dotted),
            Rule("cardinal", r"(\d{1,3}):(\d{1,3})(?!\d)", self.sura, "firm", "prose"),
            Rule("decimal", r"(?<![\w.])(?P<whole>)\.(?P<part>\d++)", self.decimal),
            Rule("digits", r"\d{3,}+", lambda m: [s.digits(m[0])]),
            Rule(
                "fraction", rf"{_SIGN}(?P<a>[1-9]\d{{0,5}})/(?P<b>[1-9]\d{{0,5}})(?!\d)", self.part
            ),
            Rule("fraction", rf"(?:(\d{{1,9}}) ?)?([{''.join(VULGAR)}])", self.vulgar, "firm"),
            *([Rule("decimal", slashed, self.decimal)] if s.slash_as_point else []),
            Rule("cardinal", r"(\d{1,4}):(\d{1,4})(?!\d)", self.ratio),
            Rule("electronic", ADDRESS, self.electronic),
            Rule("honorific", self._short_form(s.honorifics), self.honorific, "firm", "prose"),
            Rule("honorific", self._short_form(s.honorifics), self.honorific, only="tokens"),
            Rule(
                "abbreviation", self._short_form(s.abbreviations), lambda m: [s.abbreviations[m[0]]]
            ),
            Rule(
                "abbreviation",
                rf"(?<![\d.] )(?<![\d.])({any_of(s.before_numbers)})[.:]?(?= ?\d)",
                lambda m: [s.before_numbers[m[1]]],
                "firm",
            ),
            Rule(
                "abbreviation",
                f"({any_of(s.before_numbers)})",
                lambda m: [s.before_numbers[m[1]]],
                "doubtful",
                "tokens",
            ),
            Rule("letters", rf"(?:[A-Z]{{2,6}}|[A-Z](?:\.[A-Z]){{1,5}})(?!{LETTER})", self.letters),
            Rule("symbol", r"(?<=[\d%])[-–](?=\d)", lambda m: [s.words["to"]]),
            Rule("symbol", "[-–]", lambda m: [s.words["to"]], "doubtful", "tokens"),
            Rule("symbol", r"(?<=\d)[x*](?=\d)", lambda m: [s.words["times"]]),
            Rule("symbol", rf"(?<![=+&]){any_of(s.symbols)}(?![=+&])", lambda m: [s.symbols[m[0]]]),
        ]

    @staticmethod
    def _short_form(forms: dict[str, str]) -> str:
        """Any of them, unless it is only the start of a word."""
        return rf"{any_of(forms)}(?!(?<={LETTER}){LETTER})"

    def amounts(self, match: Match) -> list[str]:
        s, groups = self.speech, match.groupdict()
        whole, part = digits_of(groups["whole"]) or "0", groups.get("part")
        if self._has_thousands(match):
            spoken_forms = s.cardinals(int(whole + groups["part"]))
        elif part:
            spoken_forms = s.decimals(whole, part)
        else:
            spoken_forms = (
                s.cardinals(int(whole)) if len(whole) <= MAX_DIGITS else [s.digits(whole)]
            )
        is_slashed = groups.get("point") == "/" and not self._has_thousands(match)
        if is_slashed and len(whole + (part or "")) < 12:
            fractions = s.fractions(int(whole), int(groups["part"]))
            spoken_forms = spoken_forms + fractions if s is PERSIAN else fractions
        scale = s.scales.get(groups.get("scale") or "")
        return [said(self._sign(match), spoken_form, scale) for spoken_form in spoken_forms]

    @staticmethod
    def _has_thousands(match: Match) -> bool:
        """Whether the one dot or slash of an amount parts thousands, as in ۲۵۰/۰۰۰ ریال."""
        groups = match.groupdict()
        written = "".join(groups.get(name) or "" for name in ("whole", "point", "part"))
        if not (groups.get("point") and ONE_GROUP.fullmatch(written)):
            return False
        return groups["part"] == "000" or bool(groups.get("currency") and not groups["scale"])

    def _sign(self, match: Match) -> str | None:
        names = {"-": self.speech.words["minus"], "+": self.speech.words["plus"]}
        groups = match.groupdict()
        return names.get(groups.get("sign") or groups.get("sign_first") or "")

    def decimal(self, match: Match) -> list[str]:
        return self.amounts(match) if match["part"] else []

    def dotted(self, match: Match) -> list[str]:
        """A version or a section, such as 1.2.3. Groups of three are a number's thousands."""
        s, parts = self.speech, re.split("[./]", match[0])
        if re.fullmatch(_WHOLE, match[0]):
            return []
        words = (s.digits(part) if part.startswith("0") else s.number(part) for part in parts)
        return [f" {s.words['dot'] if '.' in match[0] else s.web['/']} ".join(words)]

    def sura(self, match: Match) -> list[str]:
        """A chapter and verse of the Quran, which would otherwise pass for a time."""
        s, before = self.speech, match.string[max(match.start() - 30, 0) : match.start()]
        chapter, verse = s.number(match[1]), s.number(match[2])
        if re.search(r"سور[هةتۃ]\S? (?:\S+ ){0,2}$", before):
            return [said(chapter, s.words["verse"], verse)]
        if re.search(r"\bآی(?:[هةتۀ]|ات)\S? (?:شریف\S* |مبارک\S* |نمبر )?\(?$", before):
            return [s.words["of_chapter"].format(verse=verse, chapter=chapter)]
        if re.search(r"قرآن\S? (?:\S+ )?\(?$", before):
            return [said(s.words["chapter"], chapter, s.words["verse"], verse)]
        return []

    def ordinal(self, match: Match) -> list[str]:
        return self.speech.ordinals(int(match[1]), match[2])

    def part(self, match: Match) -> list[str]:
        spoken_forms = self.speech.fractions(int(match["a"]), int(match["b"]))
        return [said(self._sign(match), spoken_form) for spoken_form in spoken_forms]

    def vulgar(self, match: Match) -> list[str]:
        s, (above, below) = self.speech, VULGAR[match[2]]
        whole = match[1] and f"{s.number(match[1])} {s.words['and']}"
        halves = s.decimals(match[1], "5")[-1:] if match[1] and match[2] == "½" else []
        return halves + [said(whole, part) for part in s.fractions(int(above), int(below))]

    def ratio(self, match: Match) -> list[str]:
        s = self.speech
        return [said(s.number(match[1]), s.words["ratio"], s.number(match[2]))]

    def money(self, match: Match) -> Iterator[str]:
        s = self.speech
        one, *others = s.currencies[match["currency"]].split(" / ")
        many = others[0] if others else one
        whole, part, scale = match["whole"], match["part"] or "", match["scale"]
        name = one if whole == "1" and not scale else many
        if others[1:] and len(part) == 2 and not scale and match["point"] != "/":
            units = said(s.number(whole), name) if whole != "0" or part == "00" else ""
            cents = said(s.number(part), others[-1 if part == "01" else 1]) if part != "00" else ""
            link = s.words["and"] if units and cents and s is PERSIAN else ""
            yield said(self._sign(match), units, link, cents)
        yield from (said(amount, many if part else name) for amount in self.amounts(match))

    def measure(self, match: Match) -> list[str]:
        return [said(amount, self.speech.units[match["unit"]]) for amount in self.amounts(match)]

    def _era(self, match: Match) -> tuple[str, str]:
        """The calendar that the written era names, and the era's words."""
        era = self.speech.eras.get(match.groupdict().get("era") or "", "")
        calendar, _, words = era.partition(": ")
        return calendar, words

    def year(self, match: Match) -> list[str]:
        sanah = match["sanah"] and self.speech.words["year"]
        return [said(sanah, y, self._era(match)[1]) for y in self.speech.years(int(match["year"]))]

    def date(self, match: Match) -> Iterator[str]:
        s, year, (calendar, era) = self.speech, int(match["year"]), self._era(match)
        hijri = [name for name in s.months if name != "gregorian"]
        calendars = ["gregorian"] if year >= _FIRST_GREGORIAN else hijri
        for day, name in product(s.days(int(match["day"])), [calendar] if calendar else calendars):
            yield said(day, s.months[name][int(match["month"]) - 1], s.years(year)[0], era)

    def named_date(self, match: Match) -> list[str]:
        s, groups = self.speech, match.groupdict()
        days = s.days(int(groups["day"])) if "day" in groups else [""]
        year = groups["year"] and s.years(int(groups["year"]))[0]
        return [said(d, self.month_names[match["name"]], year, self._era(match)[1]) for d in days]

    def time(self, match: Match) -> list[str]:
        s = self.speech
        half = match["half"] and s.words[match["half"].lower().replace(".", "")]
        spoken_forms = s.clock(int(match[1]), int(match[2]), int(match[3] or 0))
        return [said(half, r) if s is URDU else said(r, half) for r in spoken_forms]

    def telephone(self, match: Match) -> list[str]:
        s, digits = self.speech, digits_of(match[0])
        if match[0].startswith("+"):
            country = said(s.words["plus"], s.dialled(digits[:2])[0])
            return [said(country, spoken_form) for spoken_form in s.dialled(digits[2:])]
        return s.dialled(digits)

    def address(self, match: Match) -> list[str]:
        return [said(self.speech.places[match[1]], self.speech.number(match[2]))]

    def honorific(self, match: Match) -> list[str]:
        spoken_forms = self.speech.honorifics[match[0]].split(" / ")
        name = match.string[max(match.start() - _LONGEST_NAME, 0) : match.start()].rstrip()
        of_a_woman = name.endswith(tuple(map(fold, self.speech.women)))
        return sorted(
            spoken_forms, key=lambda spoken_form: not (of_a_woman and "ها" in fold(spoken_form))
        )

    def letters(self, match: Match) -> list[str]:
        return [self._spelled(match[0])]

    def _spelled(self, text: str) -> str:
        return " ".join(self.speech.latin[ord(c) - 97] for c in re.findall("[a-z]", text.lower()))

    def electronic(self, match: Match) -> list[str]:
        """Longer names stay in Latin letters: there is no telling how they are said."""
        s, words = self.speech, []
        for piece in PIECE.findall(match[0]):
            short = piece.isalpha() and (len(piece) < 3 or not re.search("(?i)[aeiouy]", piece))
            spoken = s.digits(piece) or (self._spelled(piece) if short else piece)
            words.append(s.web.get(piece.lower(), spoken))
        return [said(*words)]
