"""Whole numbers in words, by the rules of Unicode's CLDR."""

from functools import cache, lru_cache

from unicode_rbnf import RbnfEngine

_engine = cache(RbnfEngine.for_language)


@lru_cache(maxsize=20_000)
def spelled_out(n: int, language: str) -> str:
    return _engine(language).format_number(n, ruleset_names=["spellout-cardinal"]).text
