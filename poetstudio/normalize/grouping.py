"""The ways in which digits are grouped, as patterns for folded text. All languages share them."""

import re

_HEAD = r"[1-9]\d{0,2}"
_BYTE = r"(?:25[0-5]|2[0-4]\d|1\d\d)"
_NO_IP_ADDRESS = rf"(?!(?:[1-9]\d?|{_BYTE})(?:\.{_BYTE}){{3}}(?!\.?\d))"
# Spaces also part a telephone's digits, and numbers in a list. Only thousands begin with a zero.
_SPACED = (
    rf"(?:(?<!\d )|(?={_HEAD}(?: \d{{3}}){{0,5}} 0)){_HEAD}(?: \d{{3}}){{1,6}}"
    r"(?!\d)(?:(?<=000)|(?! \d|-\d{4}))"
)


def _in_threes(mark: str, least: int = 1) -> str:
    return rf"{_HEAD}(?:{mark}\d{{3}}){{{least},6}}(?!\d)"


def _in_lakhs(mark: str) -> str:
    return rf"[1-9]\d?(?:{mark}\d\d){{1,6}}{mark}\d{{3}}(?!\d)"


# One dot alone may be a point, so it takes two to make thousands.
GROUPED = "|".join(
    [
        _in_threes("[,،'_]"),
        _in_lakhs("[,،]"),
        _SPACED,
        _in_lakhs(" ") + "(?<=000)",
        _NO_IP_ADDRESS + _in_threes(r"\.", 2),
    ]
)
SLASHED = _in_threes("/", 2)  # as in Iran
ONE_GROUP = re.compile(rf"{_HEAD}[./]\d{{3}}")  # thousands or a decimal: what is counted tells

# What stands before a comma that can only be a point: 1.234,56 and 1 234,56 and 0,5.
BEFORE_SURE_COMMA = "|".join(
    [_in_threes("[.']"), _SPACED, r"(?<![\d,])0(?=,\d++(?!,\d))"],
)
# Before one that is a point only beside a unit or a currency: 3,50. Or else it may part a list.
BEFORE_LIKELY_COMMA = r"(?<!\d,)(?:\d++(?=,\d\d?(?!,?\d))|\d{4,}+(?=,\d++(?!,\d)))"
