"""The languages of verse, and how each writes the script that they share."""

from typing import Literal, NamedTuple, get_args

from poetstudio.script.letters import DAGGER_ALEF, FATHATAN, HAMZA, Lang

LANGS: tuple[Lang, ...] = get_args(Lang)

Calligraphy = Literal["auto", "naskh", "nastaliq"]  # `auto` is the language's own


class Orthography(NamedTuple):
    calligraphy: Calligraphy
    tag: str  # for other programs, by BCP 47
    fine_letters: bool  # whether ے is another letter than ی, and ھ than ہ
    heh: str
    heh_with_hamza: str
    printed_marks: str  # those that belong to a word's spelling


ORTHOGRAPHIES: dict[Lang, Orthography] = {
    "fa": Orthography(
        calligraphy="naskh",
        tag="fa-IR",
        fine_letters=False,
        heh="ه",
        heh_with_hamza="ه" + HAMZA,
        printed_marks=FATHATAN,
    ),
    "ur": Orthography(
        calligraphy="nastaliq",
        tag="ur-PK",
        fine_letters=True,
        heh="ہ",
        heh_with_hamza="ۂ",
        printed_marks=FATHATAN + DAGGER_ALEF,
    ),
}


def is_nastaliq(lang: Lang, chosen: Calligraphy) -> bool:
    return (ORTHOGRAPHIES[lang].calligraphy if chosen == "auto" else chosen) == "nastaliq"
