"""The scanner's terms, as the window says them."""

from collections.abc import Iterable
from datetime import date, datetime

from PySide6.QtCore import QCalendar, QDate, QLocale

from poetstudio.documents.outline.roles import Role
from poetstudio.gui.common.locale import direction
from poetstudio.prosody.scansion import Form, Note, Verdict, as_numbers
from poetstudio.script.letters import Lang
from poetstudio.script.scripts import Script
from poetstudio.translation import current_locale, isolated, number, right_to_left, tr


def language(lang: Lang) -> str:
    return {"fa": tr("Persian"), "ur": tr("Urdu")}[lang]


def script(script: Script) -> str:
    """One of Urdu's."""
    return {"arabic": tr("Urdu"), "devanagari": tr("Devanagari"), "roman": tr("Roman")}[script]


def verdict(verdict: Verdict) -> str:
    return {
        "fits": tr("Fits the meter"),
        "strained": tr("Fits, by a rare licence"),
        "broken": tr("Breaks the meter"),
        "unfinished": tr("Unfinished"),
        "unmetered": tr("No meter"),
    }[verdict]


def form(form: Form) -> str:
    return {
        "ghazal": tr("Ghazal"),
        "qasida": tr("Qasida"),
        "masnavi": tr("Masnavi"),
        "rubai": tr("Rubai"),
        "dobeyti": tr("Dobeyti"),
        "qita": tr("Qit'a"),
        "couplet": tr("Couplet"),
        "musallas": tr("Musallas"),
        "murabba": tr("Murabba"),
        "mukhammas": tr("Mukhammas"),
        "musaddas": tr("Musaddas"),
        "musabba": tr("Musabba"),
        "musamman": tr("Musamman"),
        "chaharpare": tr("Chaharpare"),
        "tarji-band": tr("Tarji'-band"),
        "tarkib-band": tr("Tarkib-band"),
        "mostazad": tr("Mostazad"),
        "mahiya": tr("Mahiya"),
        "free-verse": tr("Free verse"),
        "prose-poem": tr("Prose poem"),
    }.get(form, form)


def calendar() -> tuple[QCalendar, QLocale]:
    """How the interface writes dates: Solar Hijri in Persian."""
    system = QCalendar.System.Jalali if current_locale() == "fa" else QCalendar.System.Gregorian
    return QCalendar(system), QLocale(current_locale())


def day(when: date) -> str:
    system, locale = calendar()
    parts = system.partsFromDate(QDate(when.year, when.month, when.day))
    month = system.monthName(locale, parts.month, parts.year)
    return isolated(f"{number(parts.day, 'd')} {month} {number(parts.year, 'd')}")


def role(role: Role) -> str:
    return {
        "verse": tr("Verse"),
        "title": tr("Title"),
        "dedication": tr("Dedication"),
        "meter": tr("Meter"),
        "poet": tr("Poet"),
        "date": tr("Date"),
        "translation": tr("Translation"),
        "note": tr("Note"),
        "divider": "",
    }[role]


def moment(when: datetime) -> str:
    """In the local time."""
    local = when.astimezone()
    return tr(
        "{}, {}", day(local.date()), f"{number(local.hour, '02')}:{number(local.minute, '02')}"
    )


def legend() -> str:
    """As rich text."""
    lines = (
        tr("A <b>cup</b> (or 1) is a short syllable, a <b>dash</b> (or 2) a long one."),
        tr("The marks of each <b>foot</b> share a frame."),
        tr("<b>Pale marks</b> are the beats that the line still needs."),
        tr("A <b>zigzag</b> is under syllables that break the meter."),
        tr("A <b>dashed box</b> is round a word that breaks the rhyme."),
        tr("<b>Dots</b> are under a rare licence or a small blemish."),
        tr("A <b>question mark</b> is under a word whose reading is a guess. Right-click it."),
        tr("A <b>plain line</b> is under a word whose reading you have chosen there."),
        tr("The <b>qafia</b> has a full wash behind it, the <b>radif</b> a low band."),
        tr("Point at any of them to read why it is there."),
    )
    return "".join(f'<p dir="{direction()}">{line}</p>' for line in lines)


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[:most]}…"


def touched(text: str, note: Note) -> str:
    """The whole words that a note touches, as a lone letter would be hard to find."""
    start = text.rfind(" ", 0, note.start + 1) + 1
    end = text.find(" ", max(note.end - 1, start))
    return text[start : end if end >= 0 else None]


def weights(pattern: str, numbers: bool) -> str:
    """A u-dash pattern in the notation that the poet reads."""
    return by_foot([pattern], numbers)


def by_foot(patterns: Iterable[str], numbers: bool) -> str:
    """It runs the way that the interface does."""
    # Hyphens are too small, and bare dashes would run together.
    feet = (as_numbers(p) if numbers else "\u200a".join(p.replace("-", "–")) for p in patterns)
    text = (" " if numbers else " | ").join(feet)
    return f"\u202e{text}\u202c" if right_to_left() else text
