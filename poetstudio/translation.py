"""What the program says to people, in their language. The catalogues are gettext's .po files."""

import os
from functools import cache
from string import Formatter
from typing import Literal, NamedTuple, get_args

from poetstudio import resources

Locale = Literal["en", "fa", "ur"]

# The choice is kept in the environment, so that the commands that the window runs share it.
_VARIABLE = "POETSTUDIO_LANGUAGE"
_LOCALES: dict[str | None, Locale] = {locale: locale for locale in get_args(Locale)}
_RIGHT_TO_LEFT = ("fa", "ur")
_DIGITS = {"fa": str.maketrans("0123456789,.%", "۰۱۲۳۴۵۶۷۸۹٬٫٪")}


def set_locale(locale: Locale) -> None:
    os.environ[_VARIABLE] = locale
    current_locale.cache_clear()


@cache
def current_locale() -> Locale:
    return _LOCALES.get(os.environ.get(_VARIABLE), "en")


def right_to_left() -> bool:
    return current_locale() in _RIGHT_TO_LEFT


def tr(text: str, *values: object) -> str:
    """The text translated, with any values put in as by `str.format`."""
    if not right_to_left():
        return text.format(*values) if values else text
    text = _catalogue(current_locale()).get(text, text)
    return _RightToLeft().format(text, *values) if values else text


def tr_noop(text: str) -> str:
    """Marks a text that is given to `tr` later, when the language is known."""
    return text


class Phrase(NamedTuple):
    """A text and its values, which are put into the reader's language only when it is shown."""

    text: str
    values: tuple[object, ...] = ()

    def __format__(self, spec: str) -> str:
        return tr(self.text, *self.values)


def phrase(text: str, *values: object) -> Phrase:
    """Like `tr`, for a result that may outlive the language in which it was first shown."""
    return Phrase(text, values)


class Notice(NamedTuple):
    """Something that a result has to tell. `kind` is a stable name; `str` puts it into words."""

    kind: str
    reason: Phrase
    file: str = ""  # that it is about

    def __str__(self) -> str:
        return f"{self.file}: {self.reason}" if self.file else format(self.reason)


def isolated(text: str) -> str:
    """Keeps words from reordering those around them that run the other way."""
    return f"\u2068{text}\u2069"


def number(value: float, spec: str = ",") -> str:
    """In Persian digits for Persian. Urdu's programs use the Latin ones."""
    return in_digits(format(value, spec), current_locale())


def in_digits(text: str, locale: Locale) -> str:
    return text.translate(_DIGITS.get(locale, {}))


def counted(count: int, noun: str) -> Phrase:
    one, many = {
        "poem": (phrase("1 poem"), phrase("{:,} poems", count)),
        "line": (phrase("1 line"), phrase("{:,} lines", count)),
        "annotation": (phrase("1 annotation"), phrase("{:,} annotations", count)),
    }[noun]
    return one if count == 1 else many


class _RightToLeft(Formatter):
    def format_field(self, value: object, format_spec: str) -> str:
        if isinstance(value, int | float):
            return number(value, format_spec)
        if isinstance(value, Phrase):  # isolated, one that is all values would run from the left
            return format(value)
        return isolated(format(value, format_spec))


@cache
def _catalogue(locale: Locale) -> dict[str, str]:
    import polib

    entries = polib.pofile(str(resources.FOLDER / "translations" / f"{locale}.po"))
    return {entry.msgid: entry.msgstr for entry in entries.translated_entries()}
