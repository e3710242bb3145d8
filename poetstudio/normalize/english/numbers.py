"""English numbers in words, marked as `Reading` describes."""

import re
from functools import lru_cache

from poetstudio.normalize.cldr import spelled_out
from poetstudio.normalize.grammar import MAX_DIGITS, digits_of, said

ROMAN = r"(?=[MDCLXVI])M{0,3}(?:CM|CD|D?C{0,3})(?:XC|XL|L?X{0,3})(?:IX|IV|V?I{0,3})"
_ROMAN_VALUES = dict(zip("IVXLCDM", (1, 5, 10, 50, 100, 500, 1000), strict=True))
_SCALES = ("thousand", "million", "billion", "trillion")
_ODD_ORDINALS = {
    "one": "first", "two": "second", "three": "third", "five": "fifth", "eight": "eighth",
    "nine": "ninth", "twelve": "twelfth",
}  # fmt: skip


@lru_cache(maxsize=20_000)
def cardinal(n: int) -> str:
    words = spelled_out(n, "en").replace("-", " ")
    words = re.sub(f"hundred (?!{'|'.join(_SCALES)})", "hundred |and ", words)
    if n > 1000 and 0 < n % 1000 < 100:
        last = cardinal(n % 1000)
        return f"{words.removesuffix(last)}|and {last}"
    return words


def whole(text: str) -> str:
    """A whole number, with or without separators."""
    figures = digits_of(text)
    return cardinal(int(figures)) if len(figures) <= MAX_DIGITS else digits(figures)


def digits(text: str) -> str:
    return " ".join(cardinal(int(d)) if int(d) else "o|zero" for d in digits_of(text))


def number(text: str) -> str:
    """A whole number or a decimal, with its sign."""
    before, point, after = text.partition(".")
    return said(
        "minus" if text.startswith("-") else "",
        digits_of(before) and whole(before),
        point and "point",
        "zero" if after == "0" and before else digits(after),
    )


def ordinal(n: int) -> str:
    head, _, last = cardinal(n).rpartition(" ")
    return said(head, _ODD_ORDINALS.get(last) or re.sub("y$", "ie", last) + "th")


def plural(words: str) -> str:
    if words.endswith("ty"):
        return words[:-1] + "ies"
    return words + ("es" if words.endswith(("x", "ch")) else "s")


def pair(n: int) -> str:
    """The last two digits of a year or a time."""
    return said("o|oh" if n < 10 else "", cardinal(n))


def paired(n: int) -> str:
    """In two halves, as years and roads are: nineteen oh five, three twenty."""
    high, low = divmod(n, 100)
    if not high:
        return cardinal(n)
    return said(cardinal(high), pair(low) if low else "hundred")


def year(n: int) -> str:
    return cardinal(n) if n % 1000 < 10 or (100 < n < 1000 and n % 100 < 10) else paired(n)


def fraction(above: int, below: int) -> str:
    if below < 2:
        return f"{cardinal(above)} over {cardinal(below)}"
    if below == 2:
        return said(cardinal(above), "half" if above == 1 else "halves")
    name = "quarter" if below == 4 else ordinal(below)
    return said(cardinal(above), name if above == 1 else name + "s")


def roman(text: str) -> int:
    values = [_ROMAN_VALUES[letter] for letter in text]
    following = [*values[1:], 0]
    return sum(-v if v < after else v for v, after in zip(values, following, strict=True))
