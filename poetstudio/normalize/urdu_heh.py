"""Urdu's two hehs, where a word was typed with the one heh of Arabic and Persian."""

import re
from functools import cache

from poetstudio import resources

# After a consonant that can be aspirated it may be either, so the word is looked up.
DOUBTFUL = re.compile("[بپتٹجچدڈرڑکگلمن]ه")

_SURE = re.compile("(?<![بپتٹجچدڈرڑکگلمن])ه|ه(?<![بپتٹجچدڈڑکگ]ه)$")
_HEH = re.compile("[هہھ]")
_NOT_A_LETTER = re.compile(r"[\W\u0640]")


def skeleton(word: str) -> str:
    """Its letters, with one heh for all."""
    return _HEH.sub("ه", _NOT_A_LETTER.sub("", word))


@cache
def _spellings() -> dict[str, str]:
    words = (resources.FOLDER / "spelling" / "urdu_heh.txt").read_text("utf-8").split()
    return {skeleton(word): word for word in words}


def with_urdu_heh(word: str) -> str:
    """A heh that may be either is left, in a word that is unknown or is often spelled both ways."""
    if "ه" in word and (usual := _spellings().get(skeleton(word))):
        hehs = iter(_HEH.findall(usual))

        def mended(typed: re.Match[str]) -> str:
            heh: str = next(hehs)
            return heh if typed[0] == "ه" else typed[0]

        return _HEH.sub(mended, word)
    return _SURE.sub("ہ", word)
