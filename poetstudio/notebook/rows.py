"""One line of the editor's text, with its hemistichs and its place in the outline."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from poetstudio.documents.outline.roles import Role, is_blank
from poetstudio.documents.pins import Pin
from poetstudio.prosody.meters import Meter
from poetstudio.script.letters import Lang
from poetstudio.script.poems import MAX_POEM_LINES, hemistichs, lines_of
from poetstudio.script.registers import Register

_LONGEST_ROW = 2000  # characters; past this it is no couplet, and parting it would be slow


class Choices(NamedTuple):
    """What the poet has settled for a poem. None leaves it to the scanner."""

    lang: Lang | None = None
    meter: Meter | None = None
    register: Register | None = None


class Ruling(NamedTuple):
    """What the poet has settled for a row."""

    role: Role | None = None
    joined: bool = False  # to the poem above


class Guess(NamedTuple):
    """What the last outline said of a row. It stands while the row is edited, so nothing jumps."""

    role: Role = "verse"
    opens: bool | None = None  # whether a poem begins here; None leaves it to the blank rows
    caesura: bool | None = None


class Half(NamedTuple):
    """A hemistich, and where it starts in its row."""

    start: int
    text: str


_NO_RULING, _NO_GUESS = Ruling(), Guess()


@dataclass(eq=False, slots=True)
class Row:
    """One line of the text. It stays the same object while it is edited or moved along."""

    text: str
    choices: Choices | None = None  # on every row of a poem, so that any of them may go
    pins: tuple[Pin, ...] = ()
    ruling: Ruling = _NO_RULING
    guess: Guess = _NO_GUESS
    outlined: bool = False  # whether the guess is of the text as it now stands
    stanza: int = 0  # the lines that stand together in its poem, once a scan has shown it

    @property
    def is_blank(self) -> bool:
        return is_blank(self.text)

    @property
    def role(self) -> Role:
        return self.ruling.role or self.guess.role

    @property
    def halves(self) -> tuple[Half, ...]:
        """None where it is blank, or is not verse."""
        return halves(self.text, self.guess.caesura) if self.role == "verse" else ()


@lru_cache(maxsize=2 * MAX_POEM_LINES)
def halves(text: str, caesura: bool | None = None) -> tuple[Half, ...]:
    if len(text) > _LONGEST_ROW:
        return (Half(0, text),)
    lines = (line for line in lines_of(text) if not is_blank(line))
    return located(text, (half for line in lines for half in hemistichs(line, caesura)))


def located(text: str, parts: Iterable[str]) -> tuple[Half, ...]:
    """Where these hemistichs, in their order, stand in a row."""
    found, end = [], 0
    for part in parts:
        found.append(Half(text.index(part, end), part))
        end = found[-1].start + len(part)
    return tuple(found)


def which_half(parts: Sequence[Half], offset: int) -> int:
    """Of a row's hemistichs, the last that begins by this offset; or else the first."""
    return sum(half.start <= offset for half in parts[1:])
