"""The scanner's terms, as the window says them."""

from functools import cache
from html import escape

from PySide6.QtCore import QObject

from poetstudio.gui.notation import Flag
from poetstudio.prosody.meters import Meter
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
    return as_numbers(pattern) if numbers else pattern


def meter_weights(meter: Meter, numbers: bool) -> str:
    return weights(" ".join(meter.foot_patterns), numbers)
