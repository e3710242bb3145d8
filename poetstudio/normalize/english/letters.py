"""English that is written in letters but not said as written: acronyms, short forms, addresses."""

import re
import unicodedata
from collections.abc import Iterator

from poetstudio.normalize.english import vocabulary as v
from poetstudio.normalize.english.numbers import ROMAN, cardinal, digits, ordinal, roman, year
from poetstudio.normalize.grammar import END, LETTER, Match, Rule, any_of, said
from poetstudio.normalize.web import ADDRESS, PIECE

# A short form's dot, unless it is also the full stop. A title's is that only at the line's end.
_LINE_END = r"""["'”)\]]{0,3} {0,3}$"""
STOP = rf"(?:\.(?!{_LINE_END}| {{1,2}}[A-Z][a-z]))?"
_NO_NAME = r"(?:The|This|That|There|Then|It|He|She|They|We|In|On|At|About|After|But|When)\b"
_DOT = rf"(?:\.(?!{_LINE_END}| {{1,2}}{_NO_NAME}))?"
_MAY_END_SENTENCES = ("etc", "inc", "corp", "ltd", "jr", "sr", "ave", "rd", "blvd", "bros")


def spelled(text: str) -> str:
    """Letter by letter."""
    words = (
        "and" if char == "&" else "e acute" if char == "é" else f"{char.lower()}|{char.upper()}"
        for char in text
        if char.isalpha() or char == "&"
    )
    return " ".join(words)


def _acronym(match: Match) -> Iterator[str]:
    text = match[0]
    stem = re.sub(r"(?<=[A-Z.])s$|'s$", "", text)
    if stem == text and re.fullmatch(r"(?=.*[AEIOUaeiou])[A-Z].+s", text):
        stem = text[:-1]
    if words := spelled(stem):
        yield words if stem == text else re.sub(r"(\S+)\|(\S+)$", r"\1's|\2's", words)


def _numeral(match: Match, article: str = "", nth: bool = False) -> list[str]:
    words = (ordinal if nth else cardinal)(roman(match["numeral"]))
    return [said(article, words) + (match["s"] or "")]


def _after(words: list[str]) -> str:
    return "(?:" + "|".join(rf"(?<=\b{word} )" for word in words) + ")"


def _cased(written: str, words: str) -> str:
    return f"{words}|{words.capitalize()}" if written[0].isupper() and " " not in words else words


def _abbreviation(match: Match) -> list[str]:
    written = match[1]
    tables = v.PROSE_ABBREVIATIONS, v.TITLES, v.BEFORE_NUMBERS
    words = next((t[written] for t in tables if written in t), None)
    words = words or v.ABBREVIATIONS.get(written.lower()) or v.TOKEN_ABBREVIATIONS[written.lower()]
    return [_cased(written, spoken_form) for spoken_form in words.split(" / ")]


def _token_abbreviation(match: Match) -> list[str]:
    return (v.ABBREVIATIONS | v.TOKEN_ABBREVIATIONS)[match[0].lower()].split(" / ")


def _street(match: Match) -> list[str]:
    """After a name, and before none, St is a street and Dr a drive."""
    return _abbreviation(match)[::-1]


def _greek(match: Match) -> list[str]:
    return [unicodedata.name(match[0]).split()[-1].lower().replace("lamda", "lambda")]


def _respelled(match: Match) -> list[str]:
    word = american = match[0].lower()
    for pattern, replacement in v.RESPELLINGS:
        american = re.sub(pattern, replacement, american, count=1)
    return [american] if american != word else []


def _piece(piece: str) -> str:
    if piece.isdecimal():
        if len(piece) == 4 and piece[:2] in ("19", "20"):
            return year(int(piece))
        return cardinal(int(piece)) if len(piece) < 3 and piece[0] != "0" else digits(piece)
    if piece.isalpha() and not re.search("(?i)[aeiouy]", piece):
        return spelled(piece)
    return v.WEB.get(piece, piece if piece.isalnum() else "")


def _electronic(match: Match) -> list[str]:
    """The benchmark gives every word of an address letter by letter, but for "dot"."""
    words: list[str] = []
    for piece in PIECE.findall(match[0]):
        for both in _piece(piece).split():
            benchmark, prose = both.partition("|")[0], both.rpartition("|")[2]
            letters = [benchmark] if piece == "." else benchmark.lower()
            words += [*(f"{letter}|" for letter in letters), f"|{prose}"]
    return [said(*words)]


def _hashtag(match: Match) -> list[str]:
    return [f"hash tag {match[1].lower()}|{match[1]}"]


_NUMERAL = rf"(?P<numeral>{ROMAN})(?P<s>'s)?{END}(?!')"
_SHORT = rf"(?P<numeral>(?=[IVX]{{2}}){ROMAN})(?P<s>'s)?{END}"
_FORMS = [form for key in v.ABBREVIATIONS for form in (key, key.capitalize())]
_FORMS += v.PROSE_ABBREVIATIONS
_CLOSERS = any_of(form for form in _FORMS if form.lower() in _MAY_END_SENTENCES)
_OPENERS = any_of(form for form in _FORMS if form.lower() not in _MAY_END_SENTENCES)

PROSE = [
    Rule("ordinal", _after(v.REGNAL_NAMES) + _NUMERAL, lambda m: _numeral(m, "the", True), "firm"),
    Rule("cardinal", _after(v.NUMBERED_THINGS) + _NUMERAL, _numeral, "firm"),
    Rule("cardinal", _SHORT, _numeral),
    Rule("ordinal", _SHORT, lambda m: _numeral(m, "the", True)),
    Rule(
        "abbreviation",
        rf"(?<=[a-z\d] )(St|Dr){END}(?!\.? (?!{_NO_NAME})[A-Z]){_DOT}",
        _street,
        "firm",
    ),
    Rule("abbreviation", rf"({_CLOSERS}){END}(?!'){STOP}", _abbreviation, "firm"),
    Rule("abbreviation", rf"(?<![\d'])({_OPENERS}){END}(?!'){_DOT}", _abbreviation, "firm"),
    Rule("abbreviation", rf"({any_of(v.TITLES)})\.(?= [A-Z])", _abbreviation, "firm"),
    Rule(
        "abbreviation", rf"({any_of(v.BEFORE_NUMBERS)})(?:\.|(?<=№))(?= ?\d)", _abbreviation, "firm"
    ),
    Rule("letters", rf"(?:[A-Z]|Ph)(?:\.[A-Z]){{1,7}}{END}{_DOT}(?:'s)?", _acronym),
    Rule("letters", rf"[A-Z]{{1,3}}&[A-Z]{{1,3}}{END}", _acronym),
    Rule(
        "letters", rf"[a-z]?[A-Z][a-z]?[A-Z]{{1,8}}(?:'?s)?(?!{LETTER}|'\w)", _acronym, "doubtful"
    ),
    Rule("symbol", r"(?<=[\d%])[-–](?=[$£€]?\d)|(?<=\d )–(?= \d)|(?<=\d):(?=\d)", lambda _: ["to"]),
    Rule("symbol", r"(?<=\d)x(?=\d)|(?<=\d )x(?= \d)", lambda _: ["by", "times"], "firm"),
    Rule("symbol", r"#(?=\d)", lambda _: ["number"]),
    Rule("symbol", r"~(?=\d)", lambda _: ["about"]),
    Rule("electronic", ADDRESS, _electronic),
    Rule("electronic", r"\d{1,3}(?:\.\d{1,3}){2,3}(?!\d)", _electronic),
]
TOKENS = [
    Rule(
        "abbreviation",
        f"(?i:{any_of(v.ABBREVIATIONS | v.TOKEN_ABBREVIATIONS)})",
        _token_abbreviation,
        "doubtful",
    ),
    Rule("respelling", r"[A-Z]?[a-zé]{3,30}(?:'s)?", _respelled, "doubtful"),
    Rule("letters", rf"(?:{LETTER}\. ?){{1,12}}{LETTER}?(?:'s)?|{LETTER}{{1,30}}-", _acronym),
    Rule("letters", rf"{LETTER}(?:{LETTER}|['&]){{1,30}}", _acronym, "doubtful"),
    Rule("cardinal", _NUMERAL, _numeral, "doubtful"),
    Rule("ordinal", _NUMERAL, lambda m: _numeral(m, "the", True), "doubtful"),
    Rule("ordinal", _NUMERAL, lambda m: _numeral(m, "", True), "doubtful"),
    Rule(
        "ordinal",
        rf"(?P<numeral>{ROMAN})(?P<s>)(?:th|st|nd|rd)",
        lambda m: _numeral(m, "", True),
        "doubtful",
    ),
    Rule(
        "electronic",
        rf"(?=.*(?:{LETTER}{{2}}|\d\.\d+\.))(?=.*\.\w|.*//)\S{{3,1000}}|\.\d\S{{2,40}}",
        _electronic,
    ),
]
RULES = [
    *(rule._replace(only="prose") for rule in PROSE),
    *(rule._replace(only="tokens") for rule in TOKENS),
    Rule("electronic", rf"#({LETTER}{{2,60}}){END}", _hashtag),
    Rule("symbol", rf"(?<![=+&]){any_of(v.SYMBOLS)}(?![=+&])", lambda m: [v.SYMBOLS[m[0]]]),
    Rule("symbol", rf"[Α-ΡΣ-Ωα-ω](?!{LETTER})", _greek),
]
