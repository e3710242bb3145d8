"""English dates and times."""

import re
from collections.abc import Iterator

from poetstudio.normalize.english.letters import STOP, spelled
from poetstudio.normalize.english.numbers import cardinal, ordinal, pair, plural, year
from poetstudio.normalize.english.vocabulary import MONTHS, WEEKDAYS, ZONES
from poetstudio.normalize.grammar import END, Match, Rule, any_of, said


def _names(names: list[str], *others: str) -> str:
    """In small letters a name must be whole, and "may" and "march" are more often verbs."""
    short = [*(name[:3] for name in names), *others]
    small = [name.lower() for name in names if name not in ("March", "May")]
    forms = [form for name in (*names, *short) for form in (name, name.upper())]
    return rf"{any_of(forms + small)}(?![^\W\d])"


_MONTH = rf"(?P<month>{_names(MONTHS, 'Sept')})"
_DOT = r"(?:(?<=\b[A-Za-z]{3})\.|(?<=Sept)\.)?"
_WEEKDAY = rf"(?:(?P<weekday>{_names(WEEKDAYS, 'Tues', 'Thurs')})\.?,? )?"
_DAY = r"(?P<day>[12]\d|3[01]|0?[1-9])"
_NTH = rf"{_DAY}(?i:st|nd|rd|th)?"
_FIGURES = r"(?P<month>1[0-2]|0?[1-9])"
_YEAR = r"(?P<year>[12]\d{3})(?!\d|[.,]\d)"
_BARE_YEAR = r"(?P<year>1\d{3}|20\d\d)(?!\d)"
_ANY_YEAR = r"(?P<year>[12]\d{3}|\d\d)(?!\d|[-/.,]\d)"
_ERA = rf"(?P<era>(?:BCE|BC|AD|CE|AH){END}|(?:B\.C\.E|B\.C|A\.D|C\.E|A\.H){STOP})"
_THE = r"(?:(?P<the>[Tt]he) )?"
_HALF = rf"(?P<half>(?i:[ap]m){END}|(?i:[ap]\. ?m){END}{STOP})"
_ZONE = rf"(?: ?(?P<zone>{any_of(ZONES)}){END})?"
_HOUR = r"(?P<hour>2[0-4]|[01]?\d)"


def _name(written: str, names: list[str]) -> str:
    if written.isdigit():
        name = names[int(written) - 1]
    else:
        name = next(name for name in names if name[:3].lower() == written[:3].lower())
    return f"{name.lower()}|{name}"


def _date(match: Match, day_first: bool) -> list[str]:
    groups = match.groupdict()
    weekday, day, written = groups.get("weekday"), groups.get("day"), groups.get("year")
    month, day = _name(match["month"], MONTHS), day and ordinal(int(day))
    the = f"the|{groups.get('the') or 'the'}"
    return [
        said(
            weekday and _name(weekday, WEEKDAYS),
            said(the, day, "of", month) if day_first else said(month, day),
            written and (pair if len(written) == 2 and int(written) else year)(int(written)),
            spelled(groups.get("era") or ""),
        )
    ]


def _day_first(match: Match) -> list[str]:
    return _date(match, True)


def _month_first(match: Match) -> list[str]:
    return _date(match, False)


def _first_day(match: Match) -> list[str]:
    return [said(match["the"] or "the", ordinal(int(match["day"])))]


def _year(match: Match) -> list[str]:
    return [said(year(int(match["year"])), spelled(match.groupdict().get("era") or ""))]


def _decade(match: Match) -> list[str]:
    return [plural(year(int(match[1])))]


def _clock(match: Match) -> Iterator[str]:
    groups = match.groupdict()
    hour, minute, half = int(match["hour"]), int(groups.get("minute") or 0), groups.get("half")
    sharp = "" if half else "o'clock" if 1 <= hour <= 12 else "hundred"
    rest = spelled(half or ""), spelled(groups.get("zone") or "")
    yield said(cardinal(hour), pair(minute) if minute else sharp, *rest)


def _counted(count: str, unit: str) -> str:
    return said(cardinal(int(count)), unit if int(count) == 1 else unit + "s")


def _duration(match: Match) -> list[str]:
    hours, minutes, seconds = map(_counted, match.group(1, 2, 3), ("hour", "minute", "second"))
    return [said(hours, minutes, "and", seconds, spelled(match["zone"] or ""))]


def _lap(match: Match) -> list[str]:
    """The benchmark calls whatever follows the point milliseconds, which prose must not."""
    minutes, seconds = _counted(match[1], "minute"), _counted(match[2], "second")
    share = _counted(match[3], ("tenth", "hundredth", "thousandth")[len(match[3]) - 1])
    name = "millisecond" if int(match[3]) == 1 else "milliseconds"
    return [said(minutes, seconds, "and", re.sub(r"(\w+)$", rf"{name}|\1", share))]


DATES = [
    Rule(
        "date",
        rf"{_WEEKDAY}{_THE}{_NTH} (?:of )?{_MONTH}(?:{_DOT},? {_YEAR}(?: {_ERA})?)?",
        _day_first,
    ),
    Rule(
        "date",
        rf"{_WEEKDAY}{_THE}{_NTH}([ -]){_MONTH}{_DOT}[ -]{_ANY_YEAR}",
        _day_first,
        only="tokens",
    ),
    Rule(
        "date",
        rf"{_WEEKDAY}{_MONTH}{_DOT} {_NTH}{END}(?![.,:]\d)(?:,? {_YEAR}(?: {_ERA})?)?",
        _month_first,
    ),
    Rule("date", rf"{_MONTH}{_DOT},? {_YEAR}", _month_first),
    Rule("date", rf"{_THE}{_DAY}(?=[-–]\d\d? {_MONTH})", _first_day, "firm", "prose"),
    Rule("date", rf"(?P<year>[12]\d{{3}})([-/.]){_FIGURES}\2{_DAY}(?!\d|[-/.]\d)", _day_first),
    # Where either order would do, the benchmark takes the month first and says the day first.
    Rule(
        "date",
        rf"{_WEEKDAY}{_FIGURES}(?P<gap>[-/.])(?P<day>1[0-2]|0?[1-9])(?P=gap){_ANY_YEAR}",
        _day_first,
        only="tokens",
    ),
    Rule("date", rf"{_WEEKDAY}{_DAY}(?P<gap>[-/.]){_FIGURES}(?P=gap){_ANY_YEAR}", _day_first),
    Rule("date", rf"{_WEEKDAY}{_FIGURES}(?P<gap>[-/.]){_DAY}(?P=gap){_ANY_YEAR}", _month_first),
    Rule("date", rf"(?P<year>[1-9]\d{{0,3}}) ?{_ERA}", _year),
    Rule("date", _BARE_YEAR, _year),
    # The models learnt from the benchmark, which often counts out or spells out these years.
    Rule("date", rf"{_BARE_YEAR}(?=[-–]\d|[a-e]\b)", _year, "firm", "prose"),
    Rule("date", rf"(?<=\b[12]\d{{3}}[-–]){_BARE_YEAR}", _year, "firm", "prose"),
    Rule("date", rf"'?([1-9]\d{{0,2}}0)'?s{END}", _decade, "firm", "prose"),
    Rule("date", rf"([1-9]\d{{0,3}})'?s{END}", _decade, only="tokens"),
]
TIMES = [
    Rule("time", rf"{_HOUR}:(?P<minute>[0-5]\d)(?![\d]|:\d)(?: ?{_HALF})?{_ZONE}", _clock),
    Rule("time", rf"(?P<hour>1[0-2]|0?\d)(?:\.(?P<minute>[0-5]\d))? ?{_HALF}{_ZONE}", _clock),
    Rule("time", rf"{_HOUR} ?: (?P<minute>[0-5]\d)(?: ?{_HALF})?{_ZONE}", _clock, only="tokens"),
    Rule("time", rf"(?P<hour>0\d)\.(?P<minute>[0-5]\d){_ZONE}", _clock, only="tokens"),
    Rule("time", rf"(\d\d?):([0-5]\d):([0-5]\d)(?!\d){_ZONE}", _duration),
    Rule("time", r"(\d\d?):([0-5]\d)\.(\d{1,3})(?!\d)", _lap),
]
