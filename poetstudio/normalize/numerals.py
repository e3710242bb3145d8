"""Numbers in a verse, as they are spoken. The grammar alone decides, so no model is loaded."""

import re

from poetstudio.script.letters import Lang

_DIGIT = re.compile(r"[\d¼-¾⅓-⅞]")


def spoken_numerals(text: str, lang: Lang) -> list[tuple[int, int, str]]:
    """The start, end and words of each number in digits, with any unit or month that it has."""
    if not _DIGIT.search(text):
        return []
    from poetstudio.normalize.perso_arabic import grammar

    return [
        (token.start, token.end, token.spoken_forms[0].prose)
        for token in grammar(lang).tokenize(text)
        if token.spoken_forms and _DIGIT.search(token.text)
    ]
