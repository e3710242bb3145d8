"""The bundled fonts, and the room that each needs on the page."""

from functools import cache
from typing import NamedTuple

from PySide6.QtGui import QFont, QFontDatabase

from poetstudio import resources
from poetstudio.script.languages import Calligraphy, is_nastaliq
from poetstudio.script.letters import Lang
from poetstudio.script.scripts import Script

INTERFACE = "Vazirmatn"
NASKH = "Noto Naskh Arabic"
NASTALIQ = "Noto Nastaliq Urdu"
# Each with its size beside the Arabic script's, at which a long hemistich is about as wide.
_OTHER_SCRIPTS = {"devanagari": ("Noto Serif Devanagari", 0.88), "roman": ("Noto Serif", 0.78)}


class Typeface(NamedTuple):
    """A font for verse, at one size. All measures are in pixels."""

    family: str
    size: int
    above: int  # from the top of a line's room to its baseline
    drop: int  # from the baseline to the middle of the marks
    pitch: int

    @property
    def font(self) -> QFont:
        font = pixel_font(self.family, self.size)
        font.setWordSpacing(self.size * 0.1)
        return font


@cache
def typeface_for(lang: Lang, script: Calligraphy, size: int) -> Typeface:
    # Nastaliq words climb high over the baseline, and their dots hang far under it.
    if is_nastaliq(lang, script):
        return Typeface(NASTALIQ, size, *(round(size * ems) for ems in (1.75, 1.08, 3.4)))
    return Typeface(NASKH, size, *(round(size * ems) for ems in (1.15, 0.88, 2.65)))


@cache
def other_typeface(script: Script, size: int) -> Typeface:
    """For Devanagari or Roman letters, on a page whose Arabic script has this size."""
    family, scale = _OTHER_SCRIPTS[script]
    return Typeface(family, round(size * scale), *(round(size * ems) for ems in (1.15, 0.66, 2.45)))


def pixel_font(family: str, size: int) -> QFont:
    font = QFont([family, NASKH, _OTHER_SCRIPTS["devanagari"][0]])
    font.setPixelSize(size)
    # Hinting rounds each letter's width, which opens gaps between joined letters.
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return font


@cache
def load_fonts() -> None:
    for path in sorted((resources.FOLDER / "fonts").glob("*.ttf")):
        QFontDatabase.addApplicationFont(str(path))
