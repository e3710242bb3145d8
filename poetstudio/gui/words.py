"""The scanner's terms, as the window says them."""

from collections.abc import Iterable
from functools import cache
from html import escape

from PySide6.QtCore import QObject

from poetstudio.gui.notation import Flag
from poetstudio.prosody.scansion import Form, Verdict, as_numbers
from poetstudio.script.letters import Lang


class Words(QObject):
    def lang(self, lang: Lang) -> str:
        return {"fa": self.tr("Persian"), "ur": self.tr("Urdu")}[lang]

    def verdict(self, verdict: Verdict) -> str:
        return {
            "fits": self.tr("Fits the meter"),
            "strained": self.tr("Fits, by a rare licence"),
            "broken": self.tr("Breaks the meter"),
            "unfinished": self.tr("Unfinished"),
            "unmetered": self.tr("No meter"),
        }[verdict]

    def form(self, form: Form) -> str:
        return {
            "ghazal": self.tr("Ghazal"),
            "qasida": self.tr("Qasida"),
            "masnavi": self.tr("Masnavi"),
            "rubai": self.tr("Rubai"),
            "dobeyti": self.tr("Dobeyti"),
            "qita": self.tr("Qit'a"),
            "couplet": self.tr("Couplet"),
            "musallas": self.tr("Musallas"),
            "murabba": self.tr("Murabba"),
            "mukhammas": self.tr("Mukhammas"),
            "musaddas": self.tr("Musaddas"),
            "musabba": self.tr("Musabba"),
            "musamman": self.tr("Musamman"),
            "chaharpare": self.tr("Chaharpare"),
            "tarji-band": self.tr("Tarji'-band"),
            "tarkib-band": self.tr("Tarkib-band"),
            "mostazad": self.tr("Mostazad"),
            "free-verse": self.tr("Free verse"),
        }.get(form, form)

    def legend(self) -> str:
        """As rich text."""
        lines = (
            self.tr("A <b>cup</b> (or 1) is a short syllable, a <b>dash</b> (or 2) a long one."),
            self.tr("The marks of each <b>foot</b> share a frame."),
            self.tr("<b>Pale marks</b> are the beats that the line still needs."),
            self.tr("A <b>zigzag</b> is under syllables that break the meter."),
            self.tr("A <b>dashed box</b> is round a word that breaks the rhyme."),
            self.tr("<b>Dots</b> are under a rare licence or a small blemish."),
            self.tr("The <b>qafia</b> has a full wash behind it, the <b>radif</b> a low band."),
            self.tr("Point at any of them to read why it is there."),
        )
        return "".join(f"<p>{line}</p>" for line in lines)

    def flag(self, flag: Flag) -> str:
        """As rich text."""
        name = {
            "fault": self.tr("Meter"),
            "rhyme-fault": self.tr("Rhyme"),
            "remark": self.tr("Note"),
            "rare": self.tr("Rare licence"),
            "licence": self.tr("Licence"),
            "qafia": self.tr("Qafia"),
            "radif": self.tr("Radif"),
        }[flag.kind]
        return f"<b>{name}</b>" + (f": {escape(flag.message)}" if flag.message else "")


@cache
def words() -> Words:
    return Words()


def weights(pattern: str, numbers: bool) -> str:
    """A u-dash pattern in the notation that the poet reads."""
    # Hyphens are too small, and bare dashes would run together.
    return as_numbers(pattern) if numbers else "\u200a".join(pattern.replace("-", "–"))


def by_foot(patterns: Iterable[str], numbers: bool) -> str:
    return (" " if numbers else " | ").join(weights(pattern, numbers) for pattern in patterns)
