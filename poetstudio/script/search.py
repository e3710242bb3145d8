"""Search keys: what is left of a text without its vowel marks, letter forms and half-spaces.

The corpus's index holds these keys, so a change to them needs a migration that rebuilds it.
"""

import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import cache
from itertools import accumulate

from poetstudio.errors import InputError
from poetstudio.script.languages import LANGS, ORTHOGRAPHIES
from poetstudio.script.letters import HALF_SPACES, ZWNJ, Lang, bare
from poetstudio.translation import tr

LOOSEST: Lang = "fa"  # its keys match whatever another language's do, so the index holds them

_NON_JOINING = "ادڈذرڑزژو"
# Writers disagree on hamza and madda, and keyboards on the forms of heh and nun.
LOOSE_LETTERS = str.maketrans("آأئؤةھں", "اایوههن", "ء")
# In Urdu, ھ after these letters makes an aspirate, and ہ a sound of its own: گھر is not گہر.
# Anywhere else writers use either, as in انھیں and انہیں. Persian's ه may stand for both.
_ASPIRABLE = "بپتٹجچدڈڑکگ"
_URDU_HEHS = {"ھ": "[ھه]", "ہ": "[ہه]", "ه": "[ھہه]"}
_PLAIN_HEH = re.compile(f"ہ|(?<=[^{_ASPIRABLE}])ھ")
_DEVANAGARI = re.compile("[\u0900-\u0963]")
_LOOSE_DEVANAGARI = str.maketrans("\u0901", "\u0902", "\u093c")
_HAS_NO_HALF_SPACES = re.compile("[a-z\u00c0-\u024f\u1e00-\u1eff\u0900-\u0963]")
_STRAY_STAR = re.compile(r"\*(?=\w)|(?<=\w)\*(?!\**\s*$)")
# A half-space that cannot be seen, and an ezafe spelled out after a silent heh.
# It looks back only from a gap, which is much quicker than from every letter.
_IDLE = re.compile(f"[ {ZWNJ}](?:(?<=[{_NON_JOINING}]{ZWNJ}){ZWNJ}*|(?<=ه.)ی(?![^ {ZWNJ}]))")
_SUFFIXES = ("ها", "گا", "گی")  # written apart or joined after any letter
_ENCLITICS = "یمتش"
_LONGEST_WORD = 30
_MOST_SPELLINGS = 24


class _Folding(dict[int, str]):
    def __init__(self, lang: Lang) -> None:
        self._fine = ORTHOGRAPHIES[lang].fine_letters

    def __missing__(self, code: int) -> str:
        char = chr(code)
        if char in HALF_SPACES:
            folded = ZWNJ
        elif _DEVANAGARI.match(char):  # its signs are vowels; only the dots are often left out
            folded = unicodedata.normalize("NFD", char).translate(_LOOSE_DEVANAGARI)
        elif char == "\u0640" or unicodedata.category(char) in ("Mn", "Cf"):
            folded = ""
        elif char.isdecimal():
            folded = str(unicodedata.decimal(char))
        elif self._fine and (heh := unicodedata.normalize("NFKC", char)) in _URDU_HEHS:
            folded = heh
        elif letters := bare(char, "ur"):
            folded = letters.translate(LOOSE_LETTERS)
            folded = folded if self._fine else folded.replace("ے", "ی")
        else:
            folded = char.casefold() if char.isalpha() else " "
        self[code] = folded
        return folded


_folding = cache(_Folding)


def search_key(text: str) -> str:
    """The text's folded words, with spaces between."""
    return _IDLE.sub("", text.translate(_folding(LOOSEST))).replace(ZWNJ, " ")


def squeezed(text: str) -> str:
    """The key without its spaces: for names and rhymes."""
    return search_key(text).replace(" ", "")


def rhyme_key(ending: str, lang: Lang) -> str:
    """Like `squeezed`, but with the letters that Urdu keeps apart."""
    return _PLAIN_HEH.sub("ه", _keyed(ending, lang)[0]).replace(" ", "")


class SearchPhrase:
    """Words to find in order. A last word that ends in `*` may go on.

    A gap in the phrase may be a space, a half-space or nothing in the text. The text may have
    a gap of its own wherever a half-space could stand.
    """

    def __init__(self, typed: str) -> None:
        if _STRAY_STAR.search(typed):
            message = tr(
                "A * may end a phrase, as in {}. In the corpus it may also begin a lone word,"
                " as in {}.",
                "عاشق*",
                "*ستان",
            )
            raise InputError(message)
        self.open_ended = typed.rstrip().endswith("*")
        words = search_key(typed).split()
        self.letters = "".join(words)
        self._edges = {0, *accumulate(map(len, words))}
        self._gaps = self._edges - {0} | {
            at
            for at in range(1, len(self.letters))
            if self.letters[at - 1] not in _NON_JOINING or self.letters.startswith(_SUFFIXES, at)
            if not _HAS_NO_HALF_SPACES.match(self.letters, at)
        }
        self._patterns = {lang: self._pattern(typed, lang) for lang in LANGS}

    def _pattern(self, typed: str, lang: Lang) -> re.Pattern[str]:
        letters = _keyed(typed, lang)[0].replace(" ", "")

        def forms(at: int) -> str:
            if not ORTHOGRAPHIES[lang].fine_letters or letters[at] not in _URDU_HEHS:
                return re.escape(letters[at])
            tells = at not in self._edges and letters[at - 1] in _ASPIRABLE
            return _URDU_HEHS[letters[at] if tells else "ه"]

        body = "".join((" *" if at in self._gaps else "") + forms(at) for at in range(len(letters)))
        return re.compile(f"(?<![^ ]){body}" + ("[^ ]*" if self.open_ended else "(?![^ ])"))

    def spans(self, text: str, lang: Lang) -> list[tuple[int, int]]:
        """Where the phrase stands in the text. In Urdu, ے is not a form of ی, nor ھ of ہ."""
        if not self._patterns[LOOSEST].search(search_key(text)):
            return []
        key, places = _keyed(text, lang)
        return [
            (places[match.start()], places[match.end()])
            for match in self._patterns[lang].finditer(key)
        ]

    def spellings(self, is_word: Callable[[str], bool]) -> list[tuple[tuple[str, ...], bool]]:
        """The ways to cut the phrase into known words, each with whether it reaches the end.

        A long phrase has too many, so only their beginnings are given. Every text that has the
        phrase has one of these.
        """
        end = len(self.letters)

        def may_be_word(start: int, stop: int) -> bool:
            """Some slip has made a word of every letter. Only a few stand alone by right."""
            alone = start in self._edges or self.letters[start] in _ENCLITICS
            return stop - start > 1 or (stop in self._edges and alone)

        @cache
        def onward(start: int) -> list[int]:
            return [
                stop
                for stop in sorted(self._gaps)
                if start < stop <= start + _LONGEST_WORD and may_be_word(start, stop)
                if (stop == end and self.open_ended) or is_word(self.letters[start:stop])
                if stop == end or onward(stop)
            ]

        def longer(start: int, words: tuple[str, ...]) -> Iterator[tuple[int, tuple[str, ...]]]:
            return ((stop, (*words, self.letters[start:stop])) for stop in onward(start))

        paths = sorted(longer(0, ()))
        while paths and paths[0][0] < end and len(paths) < _MOST_SPELLINGS:
            paths = sorted([*paths[1:], *longer(*paths[0])])
        return [(words, stop == end) for stop, words in paths]


def _keyed(text: str, lang: Lang) -> tuple[str, list[int]]:
    """The key, and for each of its characters and its end, the place in the text."""

    def fold(lang: Lang) -> list[tuple[str, int]]:
        folding = _folding(lang)
        return [(letter, at) for at, char in enumerate(text) for letter in folding[ord(char)]]

    indexed = "".join(letter for letter, _ in fold(LOOSEST))
    idle = {at for match in _IDLE.finditer(indexed) for at in range(*match.span())}
    kept = [pair for at, pair in enumerate(fold(lang)) if at not in idle]
    key = "".join(letter for letter, _ in kept).replace(ZWNJ, " ")
    return key, [at for _, at in kept] + [len(text)]
