"""What a poet can set for suggestions. Importing this loads no model."""

from types import MappingProxyType
from typing import NamedTuple

from poetstudio.documents.pins import PinsByLine
from poetstudio.script.letters import Lang
from poetstudio.script.registers import Register

TEMPERATURE = 0.8


class SuggestionOptions(NamedTuple):
    """What is left empty is read from the poem."""

    lang: Lang | None = None
    meter: str | None = None  # named in any way
    rhyme: str = ""  # a word to rhyme with, and then any radif
    temperature: float = TEMPERATURE
    seed: int | None = None
    by_ear: bool = False
    pins: PinsByLine = MappingProxyType({})
    register: Register | None = None
    matla: bool = True  # whether the line after a lone first one rhymes with it
    words: str = ""  # that each suggested line must have, in any order
