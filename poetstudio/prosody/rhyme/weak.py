"""Rhymes that pass, but that a teacher would remark on."""

import re
from functools import cache

from poetstudio import resources
from poetstudio.prosody.languages import LANGUAGES
from poetstudio.prosody.rhyme.qafia import SPELLINGS, Qafia, ending_of
from poetstudio.script.letters import Lang
from poetstudio.translation import Phrase, phrase

Finding = tuple[str, Phrase]  # the kind of a note, and its reason

_ONLY_LOOK_SUFFIXED = re.compile(
    "دفتر|اختر|بستر|خاکستر|نشتر|کبوتر|دختر|اشتر|استر|تنها|اژدها|کمند|سمند|داستان|استان"
)


@cache
def _plurals() -> frozenset[str]:
    text = (resources.FOLDER / "rhyme" / "plurals.txt").read_text("utf-8")
    return frozenset(text.translate(SPELLINGS).split())


def weak_rhymes(lang: Lang, qafias: dict[int, Qafia]) -> dict[int, Finding]:
    """By line. A rhyme word or a bare suffix may serve once."""
    weak: dict[int, Finding] = {}
    seen: set[str] = set()
    stems: dict[str, str] = {}  # by suffix, the last letter of its first stem
    for at, qafia in qafias.items():
        word = qafia.word
        suffix = ending_of(word, LANGUAGES[lang].rhyme.suffixes)
        if word.replace("ں", "ن") in _plurals():
            suffix = word[-2:]
        elif _ONLY_LOOK_SUFFIXED.fullmatch(word):
            suffix = ""
        stem = word[: -len(suffix)][-1:]
        if word in seen:
            weak[at] = ("repeated-rhyme", phrase("this rhyme word has been used already (ita)"))
        elif suffix and stems.setdefault(suffix, stem) != stem:
            message = phrase("the rhyme rests on the suffix «{}» alone (shaygan)", suffix)
            weak[at] = ("suffix-rhyme", message)
        seen.add(word)
    return weak
