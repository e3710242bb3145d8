"""Checks on what a program gives the library, so that a slip is named and not misread."""

from collections.abc import Sequence

from poetstudio.errors import InputError
from poetstudio.script.languages import LANGS
from poetstudio.translation import tr


def check_lang(lang: object, known: Sequence[str | None] = (None, *LANGS)) -> None:
    """By default, None stands for a language that is to be detected."""
    if lang not in known:
        raise InputError(tr("«{}» is not one of {}.", lang, ", ".join(filter(None, known))))


def check_text(text: object) -> None:
    if not isinstance(text, str):
        raise InputError(tr("A text is a string, not {}.", type(text).__name__))


def check_hemistichs(lines: object) -> None:
    """A string would pass for a sequence of one-letter lines."""
    if isinstance(lines, str) or not (
        isinstance(lines, Sequence) and all(isinstance(line, str) for line in lines)
    ):
        raise InputError(
            tr("Give a list of hemistichs, such as the `hemistichs` of a poem from `read_poems`.")
        )
