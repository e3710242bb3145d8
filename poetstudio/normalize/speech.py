"""What the grammar that Persian and Urdu share must know of each language."""

from collections.abc import Callable
from typing import NamedTuple

from poetstudio.normalize.grammar import MAX_DIGITS, digits_of


class Speech(NamedTuple):
    """Where there is a list of readings, the likeliest is first."""

    cardinals: Callable[[int], list[str]]
    ordinals: Callable[[int, str], list[str]]  # with the suffix as written
    decimals: Callable[[str, str], list[str]]  # the digits before and after the point
    fractions: Callable[[int, int], list[str]]
    years: Callable[[int], list[str]]
    days: Callable[[int], list[str]]
    clock: Callable[[int, int, int], list[str]]
    dialled: Callable[[str], list[str]]  # a telephone number's digits
    ordinal_suffix: str  # a pattern
    point: str  # a pattern
    words: dict[str, str]  # the small words, under English names
    months: dict[str, list[str]]  # by calendar; of the two Hijri ones, the usual is first
    eras: dict[str, str]  # each is `calendar: words`
    scales: dict[str, str]
    counted: list[str]  # things that come only in whole numbers
    currencies: dict[str, str]  # each is `one / many / hundredths / one hundredth`, or less
    units: dict[str, str]
    places: dict[str, str]  # what stands before the number in an address
    latin: list[str]  # the names of a to z
    web: dict[str, str]
    symbols: dict[str, str]
    abbreviations: dict[str, str]
    before_numbers: dict[str, str]  # abbreviations that are such only there
    honorifics: dict[str, str]
    women: list[str]  # the names that usually take a feminine honorific
    years_in_hundreds: bool = False  # or else a bare year is a number like any other
    slash_as_point: bool = False

    def number(self, text: str) -> str:
        """A whole number, with or without separators."""
        digits = digits_of(text)
        return self.cardinals(int(digits))[0] if len(digits) <= MAX_DIGITS else self.digits(digits)

    def digits(self, text: str) -> str:
        return " ".join(self.cardinals(int(digit))[0] for digit in digits_of(text))
