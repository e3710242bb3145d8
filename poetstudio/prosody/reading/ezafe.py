"""Where grammar demands or forbids an ezafe that the meter might otherwise settle as it liked.

The words and their roles are in resources/reading/ezafe.tsv. Persian's verbs are known by their
stems, and its enclitics by the word that is left without them.
"""

import csv
from collections import defaultdict
from functools import cache
from typing import Literal

from poetstudio import resources
from poetstudio.prosody.reading.affixes import LookUp
from poetstudio.prosody.reading.dictionary import Entry, Trait
from poetstudio.script.letters import Lang, bare

Ezafe = Literal["none", "free", "needed"]
Roles = frozenset[str]

NO_ROLES: Roles = frozenset()
_PREFIXES = ("", "ب", "ن", "می", "نمی")
_PERSONS = ("یم", "ید", "ند", "م", "ی", "د")
_ENCLITICS = {"م": "am", "ش": "aš", "ست": "ast"}  # ت is more often the end of an Arabic noun
_SHORTEST_STEM = 3  # letters; almost any word holds a shorter one


@cache
def listed(lang: Lang) -> dict[str, Roles]:
    found: dict[str, Roles] = defaultdict(frozenset)
    with (resources.FOLDER / "reading" / "ezafe.tsv").open(encoding="utf-8") as file:
        for row in csv.DictReader((row for row in file if row[0] != "#"), delimiter="\t"):
            for word in row["words"].split() if row["lang"] == lang else ():
                found[bare(word, lang)] |= {row["role"]}
    return dict(found)


@cache
def _stems() -> tuple[frozenset[str], frozenset[str]]:
    """Of the past and of the present."""
    text = (resources.FOLDER / "spelling" / "persian_verbs.txt").read_text("utf-8")
    past, present = zip(*(row.split("#") for row in text.split()), strict=True)
    return frozenset(past) - {""}, frozenset(present)


def roles_of(letters: str, entry: Entry | None, lang: Lang, look_up: LookUp) -> Roles:
    roles = listed(lang).get(letters, NO_ROLES)
    if lang != "fa" or "noun" in roles:
        return roles
    if person := _person_of(letters):
        # A noun with "my" or "we are" can look just the same, and an ezafe may lead to that.
        is_sure = letters.startswith(("می", "نمی")) or person == "د"
        return roles | ({"no-ezafe", "after-none"} if is_sure else {"no-ezafe"})
    if letters in _stems()[0] or _person_of("می" + letters):
        roles |= {"verb-after-prefix"}
    return roles | {"no-ezafe"} if entry and _has_an_enclitic(letters, entry, look_up) else roles


def _person_of(letters: str) -> str:
    """A verb's ending. A present stem shows a verb only after a prefix, as most are nouns too."""
    past, present = _stems()
    for prefix in filter(letters.startswith, _PREFIXES):
        for person in filter(letters.endswith, _PERSONS):
            stem = letters[len(prefix) : -len(person)]
            if stem in past and person != "د" and (prefix or person != "ی"):
                return person
            is_present = stem in present or stem.removesuffix("ی") in present
            if is_present and prefix and (len(prefix) > 1 or person != "ی"):
                return person
    return ""


def _has_an_enclitic(letters: str, entry: Entry, look_up: LookUp) -> bool:
    ending = next(filter(letters.endswith, _ENCLITICS), "")
    stem = letters.removesuffix(ending)
    if not ending or len(stem) < _SHORTEST_STEM:
        return False
    own = look_up(stem)
    if not (own and Trait.STEM in own.traits):
        return False
    sounds = own.variants[0].said.phonemes(stem, "fa") + _ENCLITICS[ending]
    return sounds == entry.variants[0].said.phonemes(letters, "fa")


def in_its_place(before: Roles, own: Roles, after: Roles, third: Roles) -> Ezafe:
    """Of a word that may have one, and whose next word may follow one."""
    if "preposition" in own:
        return "needed"
    is_verb = "verb-prefix" in before and "verb-after-prefix" in own
    return "none" if is_verb or ("state" in after and "light-verb" in third) else "free"
