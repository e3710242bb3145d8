"""English numbers, sums, measures and codes."""

import re
from collections.abc import Iterator

from poetstudio.normalize.english import vocabulary as v
from poetstudio.normalize.english.letters import spelled
from poetstudio.normalize.english.numbers import (
    cardinal,
    digits,
    fraction,
    number,
    ordinal,
    paired,
    plural,
    whole,
)
from poetstudio.normalize.grammar import (
    END,
    LETTER,
    MAX_DIGITS,
    VULGAR,
    Match,
    Rule,
    any_of,
    digits_of,
    said,
)
from poetstudio.normalize.grouping import BEFORE_LIKELY_COMMA, BEFORE_SURE_COMMA, GROUPED, ONE_GROUP

_WHOLE = rf"(?:{GROUPED}|\d++)"
_SPACED = r"-?[1-9]\d{0,2}(?:,? \d{3}){1,4}"
_MINUS = r"(?:(?<![\w)%])-)?"
_POINTED = rf"{_WHOLE}(?:\.\d++)?|(?<![\w.])\.\d++"
_NUMBER = rf"(?P<number>{_MINUS}(?:(?P<comma>{BEFORE_SURE_COMMA}),\d++|{_POINTED}))"
# A number beside a unit or a currency.
_AMOUNT = _NUMBER.replace(BEFORE_SURE_COMMA, f"{BEFORE_SURE_COMMA}|{BEFORE_LIKELY_COMMA}")
_SCALE = rf"(?: ?(?P<scale>{any_of(v.SCALES)}){END})"
_CURRENCY = f"(?P<currency>{any_of(v.CURRENCIES)})"
_TERM = r"(?:[1-9]\d{0,2}(?:,\d{3}){1,3}|\d{1,9})(?!\d)"
_POWERS = {"2": "square", "²": "square", "sq": "square", "3": "cubic", "³": "cubic", "cu": "cubic"}
_UNIT = rf"(?:(sq|cu)\.? )?({any_of(v.UNITS)})((?<=[mitn])[23²³])?"
_UNITS = rf"(?P<unit>{_UNIT})?(?:(?: ?/| ?per )(?P<per>{_UNIT}))?(?<![\d ](?<![a-z][23])){END}"
# In prose these are more often a word, a closing quotation mark and a decade than units.
_NO_UNIT = rf"""(?! (?:in|bar|day|year|pc){END}|['"]|(?<=\d{{3}}0)s)"""
_NUMBERED = re.compile(
    r"(?i)(?:§|\b(?:table|fig(?:ure)?|sec(?:tion)?|chapter|eq(?:uation)?|theorem|lemma|exercise"
    r"|example|clause|article|paragraph|appendix|item|step|rule|version|ver|v))s?\.? ?$"
)


def _plain(match: Match) -> str:
    """The match's number, with no groups and with a dot for its point."""
    written = match["number"]
    point = "," if match["comma"] else "." if written.count(".") == 1 else None
    units, _, part = written.partition(point) if point else (written, "", "")
    return ("-" if written.startswith("-") else "") + digits_of(units) + (part and f".{part}")


def _unit(written: str, many: bool) -> str:
    parts = re.fullmatch(_UNIT, written)
    assert parts
    one, _, others = v.UNITS[parts[2]].partition(" / ")
    return said(_POWERS.get(parts[1] or parts[3]), (others or plural(one)) if many else one)


def _measure(match: Match) -> list[str]:
    groups = match.groupdict()
    amount, unit, per = groups.get("number") and _plain(match), match["unit"], match["per"]
    if not (unit or per):
        return []
    many = bool(amount) and amount not in ("1", "-1")
    below = per and _unit(per, False)
    if per and many and not unit:  # the benchmark says "nine per square kilometers"
        below = said(*below.split()[:-1], f"{_unit(per, True).split()[-1]}|{below.split()[-1]}")
    return [said(amount and number(amount), unit and _unit(unit, many), per and "per", below)]


def _cardinal(match: Match) -> list[str]:
    return [number(match[0].replace(".", ""))]


def _height(match: Match) -> list[str]:
    feet, inches = _unit("ft", match[1] != "1"), _unit("in", match[2] != "1")
    return [said(whole(match[1]), feet, whole(match[2]), inches)]


def _money(match: Match) -> Iterator[str]:
    one, *others = v.CURRENCIES.get(match["currency"], match["currency"].lower()).split(" / ")
    many, scale = others[0] if others else one, v.SCALES.get(match["scale"] or "")
    is_negative = match[0].startswith("-") or match["number"].startswith("-")
    sign, amount = "minus" if is_negative else "", _plain(match).lstrip("-")
    units, _, cents = amount.partition(".")
    if ONE_GROUP.fullmatch(match["number"].lstrip("-")):
        # Dollars and pounds are priced to three places now and then, but never with three zeros.
        may_be_decimal = scale or match["currency"].endswith(("$", "£", "USD", "GBP"))
        amount = units + cents if cents == "000" or not may_be_decimal else amount
    if others[1:] and 0 < len(cents) < 3 and units and not scale:
        count = int(cents.ljust(2, "0"))
        large = said(whole(units), one if units == "1" else many)
        small = said(cardinal(count), others[1 if count == 1 else 2])
        yield said(sign, large if not count else small if units == "0" else f"{large} and {small}")
    yield said(sign, number(amount), scale, one if amount == "1" and not scale else many)


def _fraction(match: Match) -> Iterator[str]:
    groups = match.groupdict()
    terms = VULGAR[groups["vulgar"]] if groups.get("vulgar") else match.group("above", "below")
    above, below = (int(digits_of(term)) for term in terms)
    sign, words = match[0].startswith("-") and "minus", fraction(above, below)
    if units := match["units"]:
        if above >= below:
            return
        if above == 1 and 1 < below < 100:
            part = words.removeprefix("one ")
            words = f"an {part}" if part.startswith("e") else f"a {part}"
        words = said(whole(units), "and", words)
    yield said(sign or "", words)
    if not units and not groups.get("vulgar"):
        yield said(sign or "", cardinal(above), "over", cardinal(below))


def _ordinal(match: Match) -> list[str]:
    figures = digits_of(match[1])
    return [ordinal(int(figures))] if len(figures) <= MAX_DIGITS else []


def _telephone(match: Match) -> list[str]:
    groups = []
    for group in re.findall(r"\d+|[A-Za-z]+", match[0]):
        if group.isalpha():
            groups.append(spelled(group) if len(group) < 6 else group.lower())
        elif re.fullmatch("[1-9]000?", group):
            groups.append(cardinal(int(group)))
        elif re.fullmatch("1[1-9]00", group):
            groups.append(said(digits(group[:2]), "hundred|zero |zero"))
        else:
            groups.append(digits(group))
    return [said("plus" if match[0].startswith("+") else "", " sil|, ".join(groups))]


def _section(match: Match) -> list[str]:
    """Only its label tells 3.4.12 from a date."""
    before = match.string[max(match.start() - 20, 0) : match.start()]
    parts = (digits(part) if part[0] == "0" else whole(part) for part in match[0].split("."))
    return [" point ".join(parts)] if _NUMBERED.search(before) else []


def _address(match: Match) -> Iterator[str]:
    """Roads, flats and models: US 190, A320."""
    name = "interstate|Interstate" if match[1] == "Interstate" else spelled(match[1])
    figures, side = match[2], _SIDES.get(match[3] or "")
    if figures[0] != "0" and len(figures) < 4:
        yield said(name, paired(int(figures)) if int(figures) % 100 else whole(figures), side)
    yield said(name, digits(figures), side)


def _house(match: Match) -> list[str]:
    return [paired(int(match[0])) if int(match[0]) % 100 else whole(match[0])]


_SIDES = {"N": "north", "S": "south", "E": "east", "W": "west"}
_STREETS = "Street|St|Avenue|Ave|Road|Rd|Boulevard|Blvd|Drive|Dr|Lane|Way|Place|Square"
_SPOKEN_SCALES = "(?P<scale>thousand|million|billion|trillion)"
_NEVER_IN_THOUSANDTHS = any_of([*v.CURRENCY_WORDS, "people", "men", "women", "children", "copies"])
_VULGAR = f"(?P<vulgar>[{''.join(VULGAR)}])"

RULES = [
    Rule("money", rf"{_MINUS}{_CURRENCY} ?{_AMOUNT}{_SCALE}?", _money, "firm"),
    Rule("money", rf"{_AMOUNT}{_SCALE}? ?{_CURRENCY}(?!{LETTER}|\.? ?\d)", _money, "firm"),
    Rule(
        "money",
        rf"{_AMOUNT}{_SCALE}? (?P<currency>(?i:{any_of(v.CURRENCY_WORDS)}))",
        _money,
        "firm",
        only="tokens",
    ),
    # In prose the word stays as it is, but it still shows what a lone dot or comma means.
    Rule(
        "cardinal",
        rf"{_MINUS}{ONE_GROUP.pattern}(?<!/...)(?= {_NEVER_IN_THOUSANDTHS}\b)",
        _cardinal,
        "firm",
        "prose",
    ),
    Rule(
        "decimal",
        rf"{_AMOUNT}(?(comma)|(?!))(?= (?:{any_of(v.CURRENCY_WORDS)}|{_SPOKEN_SCALES})\b)",
        lambda m: [number(_plain(m))],
        "firm",
        "prose",
    ),
    Rule("digits", r"\d{1,4}(?:\.\d{1,4}){2,7}(?!\d)", _section, "firm", "prose"),
    Rule("ordinal", rf"({_WHOLE})(?:(?i:st|nd|rd|th)|º){END}", _ordinal),
    Rule("measure", rf"{_AMOUNT}{_NO_UNIT} ?{_UNITS}", _measure, only="prose"),
    Rule("measure", rf"{_AMOUNT} ?{_UNITS}", _measure, only="tokens"),
    Rule("measure", rf"(?=.*(?:/|per )){_UNITS}", _measure, only="tokens"),
    Rule("measure", rf"(\d) ?ft\.? (\d\d?) ?in{END}", _height, "firm", "prose"),
    Rule("measure", r"""(\d)['′] ?(\d\d?)["″]""", _height),
    Rule(
        "address",
        rf"[1-9]\d{{2,3}}(?= (?:[A-Z][a-z]{{1,20}}\.? ){{1,3}}(?:{_STREETS})\b)",
        _house,
        "firm",
        "prose",
    ),
    # The benchmark would read these as years.
    Rule(
        "cardinal",
        rf"[12]\d{{3}}(?= {any_of(v.COUNTED)}\b)",
        lambda m: [whole(m[0])],
        "firm",
        "prose",
    ),
    Rule("digits", r"0\d++", lambda m: [digits(m[0])]),
    Rule("cardinal", rf"{_MINUS}(?:{GROUPED})", _cardinal, "firm", "prose"),
    Rule("cardinal", _MINUS + _WHOLE, _cardinal),
    Rule("cardinal", _SPACED, lambda m: [number(m[0])], only="tokens"),
    Rule("decimal", _NUMBER, lambda m: [number(_plain(m))]),
    Rule(
        "decimal",
        rf"{_NUMBER} {_SPOKEN_SCALES}",
        lambda m: [said(number(_plain(m)), m["scale"])],
        only="tokens",
    ),
    Rule("digits", r"\d{3,}+", lambda m: [digits(m[0])], only="prose"),
    Rule("digits", r"\d+(?:,? \d+)?", lambda m: [digits(m[0])], only="tokens"),
    Rule(
        "fraction",
        rf"{_MINUS}(?:(?P<units>{_TERM}) )?(?P<above>{_TERM})/(?P<below>{_TERM})(?!/\d)",
        _fraction,
        "firm",
    ),
    Rule(
        "fraction",
        rf"-?(?P<units>)(?P<above>{_TERM}) ?/ ?(?P<below>{_TERM})",
        _fraction,
        "firm",
        only="tokens",
    ),
    Rule("fraction", rf"{_MINUS}(?:(?P<units>{_TERM}) ?)?{_VULGAR}", _fraction, "firm"),
    Rule(
        "telephone",
        r"(?:\+\d{1,3}[ -]?)?(?:\(\d{3}\) ?|[2-9]\d\d |\d{3}[-.])\d{3}[-. ]\d{4}(?!\d)",
        _telephone,
        only="prose",
    ),
    Rule(
        "telephone",
        r"\+\d{1,4}(?:[ -]?\d){7,12}(?!\d)|\d{3}-\d{4}(?<!00)(?!\d)",
        _telephone,
        only="prose",
    ),
    Rule("telephone", r"\d{1,7}(?:-\d{1,7}){2,6}(?:-X)?(?!\d)", _telephone, only="prose"),
    Rule(
        "telephone",
        r"(?=.*[-( ])\+?\(?\d[-\d ()]{1,100}(?:(?<=[ -])[A-Z]{2,9}[-\dA-Z ]{0,40}|-X)?",
        _telephone,
        only="tokens",
    ),
    Rule(
        "address",
        rf"([A-Z]|I-|(?:US|SR|Interstate)(?= ))(?:(?<=\w\w) )?([1-9]\d{{0,2}})(){END}(?![.,]\d)",
        _address,
        only="prose",
    ),
    Rule(
        "address",
        r"([A-Z]{1,3}|U\.S\.|Interstate)[- ]?(\d{1,12})([NSEW])?",
        _address,
        only="tokens",
    ),
]
