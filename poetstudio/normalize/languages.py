"""The three languages: their grammars, and telling them apart."""

import re
from typing import NamedTuple

from poetstudio.normalize.grammar import Grammar, TextLang
from poetstudio.script.detect import detect_lang

LANGUAGES: tuple[TextLang, ...] = ("en", "fa", "ur")
_ENOUGH = 5000  # characters


class Conventions(NamedTuple):
    arabic_script: bool
    trees_choose: bool  # among a span's spoken forms: they learn to only where there is real data
    has_half_spaces: bool = False
    has_own_heh: bool = False  # so that an Arabic one is a slip


CONVENTIONS: dict[TextLang, Conventions] = {
    "en": Conventions(arabic_script=False, trees_choose=True),
    "fa": Conventions(arabic_script=True, trees_choose=False, has_half_spaces=True),
    "ur": Conventions(arabic_script=True, trees_choose=False, has_own_heh=True),
}


def grammar_of(lang: TextLang) -> Grammar:
    if lang == "en":
        from poetstudio.normalize.english.rules import grammar as english

        return english()
    from poetstudio.normalize.perso_arabic import grammar

    return grammar(lang)


def detect_language(text: str) -> TextLang:
    """English, unless a good part of the text's start is in the Arabic script."""
    start = text.lstrip()[:_ENOUGH]
    arabic, latin = (
        len(re.findall("[\u0600-\u06ff\ufb50-\ufefc]", start)),
        len(re.findall("[A-Za-z]", start)),
    )
    # Persian and Urdu quote Latin words and addresses far more often than the other way round.
    return detect_lang(start.split("\n")) if 4 * arabic > latin else "en"
