"""The language of the interface, and the way that it runs."""

from typing import Literal

from PySide6.QtCore import QLibraryInfo, QLocale, Qt, QTranslator
from PySide6.QtWidgets import QApplication

from poetstudio.script.letters import Lang
from poetstudio.script.scripts import Script, script_of
from poetstudio.translation import Locale, current_locale, right_to_left, set_locale

LocaleChoice = Literal["system", "en", "fa", "ur"]

# Each in its own words, so that whoever cannot read the present one can find theirs.
NAMES: dict[Locale, str] = {"fa": "فارسی", "ur": "اردو", "en": "English"}
_VERSE_LANGS: dict[Locale, Lang] = {"en": "fa", "fa": "fa", "ur": "ur"}
_TAGS: dict[str, Locale] = {"en": "en", "fa": "fa", "prs": "fa", "ur": "ur"}


def resolved(choice: LocaleChoice) -> Locale:
    if choice != "system":
        return choice
    tags = (tag.partition("-")[0] for tag in QLocale.system().uiLanguages())
    return next((_TAGS[tag] for tag in tags if tag in _TAGS), "en")


def apply_locale(choice: LocaleChoice) -> None:
    """For the windows that are made from now on."""
    locale, app = resolved(choice), QApplication.instance()
    assert isinstance(app, QApplication)
    set_locale(locale)
    # Qt's own dialogs. It has them in Persian, but not in Urdu.
    own = app.findChild(QTranslator) or QTranslator(app)
    app.removeTranslator(own)
    if own.load(f"qtbase_{locale}", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)):
        app.installTranslator(own)
    ways = Qt.LayoutDirection
    app.setLayoutDirection(ways.RightToLeft if right_to_left() else ways.LeftToRight)


def usual_lang() -> Lang:
    """Of the verse that those who choose this interface write."""
    return _VERSE_LANGS[current_locale()]


def direction() -> str:
    """The interface's, as HTML names it."""
    return "rtl" if right_to_left() else "ltr"


def direction_of(text: str) -> str:
    """That of a line of verse, as HTML names it."""
    return "rtl" if script_of(text) in ("arabic", None) else "ltr"


def way_of(script: Script) -> Qt.LayoutDirection:
    ways = Qt.LayoutDirection
    return ways.RightToLeft if script == "arabic" else ways.LeftToRight


def table_row(*cells: str) -> str:
    """Qt lays an HTML table out from the left, whatever its direction."""
    return f"<tr>{''.join(cells[::-1] if right_to_left() else cells)}</tr>"
