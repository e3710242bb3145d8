"""All the English rules, in the order of their likelihood where they tie."""

from functools import cache

from poetstudio.normalize.english import dates, letters, quantities
from poetstudio.normalize.grammar import Grammar


@cache
def grammar() -> Grammar:
    return Grammar([*dates.DATES, *dates.TIMES, *quantities.RULES, *letters.RULES])
