"""The readings that lexicons, transcriptions and vowelled texts give to words."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from hazm import words_list

from poetstudio import models
from poetstudio.errors import InputError
from poetstudio.prosody.letter_readings import READINGS, Reading
from poetstudio.prosody.reading.alignment import align, parted
from poetstudio.prosody.reading.dictionary import Dictionary, Trait
from poetstudio.prosody.reading.network import LetterNetwork
from poetstudio.prosody.reading.pronunciation import Pronunciation, weights
from poetstudio.prosody.reading.spelling import VOWEL_MARKS
from poetstudio.script.letters import SUKUN, WORD, Lang, bare
from poetstudio.trainers.datasets import Row, lexicon_rows, listed_rows, optional_rows
from poetstudio.trainers.dictionary import dehkhoda
from poetstudio.trainers.dictionary.spellings import fully_vowelled, is_plain
from poetstudio.trainers.dictionary.uses import Uses
from poetstudio.trainers.dictionary.votes import Votes
from poetstudio.trainers.scanner.urdu_data import roman_words
from poetstudio.translation import tr

ByWord = dict[str, Votes]  # by bare word

# Each lexicon's say. Tajik vowels count only where nothing else speaks.
_OPEN_LEXICONS = {"tihu": 3.0, "espeak": 2.0, "pizzi": 1.0, "wikipron": 1.0}
_CLOSED_LEXICONS = {"moin": 1.0, "tajik": 0.2}
_WIKTIONARY, _PROSODIST, _DEHKHODA, _MOST_USES = 2.0, 1.5, 1.2, 30
_EZAFE = re.compile("-y?e$|=$")
# The vowelled prose has a mark on each consonant that no vowel letter follows, or it slipped.
_UNMARKED = re.compile("[^اآوی\u064b-\u0652](?![اآوی\u064b-\u0652]|ه?$)|^ا(?![وی\u064b-\u0652])")
_ROMAN: dict[Lang, dict[str, str]] = {
    "fa": {"â": "ā", "i": "ī", "u": "ū", "ğ": "q", "ġ": "q", "-": ""} | dict.fromkeys("ʿ‘’'ʼ", "ʔ"),
    "ur": {
        "ś": "sh", "š": "sh", "c": "ch", "x": "ḳh", "ġ": "ġh", "ğ": "ġh", "ṅ": "ñ", "ṁ": "ñ",
        "\u0303": "ñ", "õ": "oñ", "ẽ": "eñ", "ḥ": "h", "ṣ": "s", "ẓ": "z", "ż": "z", "‘": "ʿ",
        "’": "'", "ē": "e", "ō": "o", "-": "",
    },
}  # fmt: skip
_FROM_PERSIAN = {"e": "i", "o": "u", "š": "sh", "x": "ḳh", "č": "ch", "ž": "zh"}
_DIPHTHONG = re.compile("[aiu]([yv])(?![aiuāīūyv])")
_VERB_PREFIXES, _BORROWED_SHARE = ("می", "نمی", "همی"), 0.05
_SPELLED_IZAFAT = bytes(READINGS.index(Reading("silent", tail)) for tail in ("bare", "ezafe"))  # ئے
_IPA = {
    "ɑː": "ā", "ɑ": "ā", "aː": "ā", "ə": "a", "ɪ": "i", "ʊ": "u", "iː": "ī", "uː": "ū", "eː": "e",
    "oː": "o", "ɛː": "ai", "ɔː": "au", "ɛ": "e", "ɾ": "r", "ɦ": "h", "ʃ": "sh", "j": "y", "ɡ": "g",
    "dʒ": "j", "tʃ": "ch", "ʋ": "v", "x": "ḳh", "ɣ": "ġh", "ʈ": "ṭ", "ɖ": "ḍ", "ɽ": "ṛ", "ŋ": "n",
    "ʒ": "zh", "ʔ": "", "ʕ": "",
}  # fmt: skip


@dataclass
class Listings:
    lang: Lang
    # The project's own list overrules the others.
    own: ByWord = field(default_factory=lambda: defaultdict(Votes))
    own_rare: ByWord = field(default_factory=lambda: defaultdict(Votes))
    open: ByWord = field(default_factory=lambda: defaultdict(Votes))
    # Lexicons whose rights are unknown. They add no word and no reading, but only confirm them.
    closed: ByWord = field(default_factory=lambda: defaultdict(Votes))
    # The Persian dictionary's readings, for Urdu. They tell weights, but hardly vowels.
    borrowed: ByWord = field(default_factory=lambda: defaultdict(Votes))
    found: Counter[str] = field(default_factory=Counter)  # how often, in the verse and the prose

    def add(self, votes: ByWord, word: str, phonemes: str, count: float) -> bool:
        """A word with half-spaces is listed joined, and in its pieces."""
        vouched = votes is self.own or votes is self.own_rare
        pieces = [letters for piece in WORD.findall(word) if (letters := bare(piece, self.lang))]
        readings = {"".join(pieces): (phonemes, count)}
        if 1 < len(pieces) < 4:
            said = zip(pieces, parted(pieces, phonemes, self.lang), strict=False)
            readings |= {piece: (own, 0.1 * count) for piece, own in said}
        aligned = False
        for letters, (own, weight) in readings.items():
            ways = (
                _as_written(letters, own, self.lang) if vouched else align(letters, own, self.lang)
            )
            for said_so in ways[:1]:
                if not (vouched or is_plain(letters, said_so)):
                    continue
                votes[letters][said_so] += weight
                aligned = True
        return aligned


def _as_written(letters: str, phonemes: str, lang: Lang) -> list[Pronunciation]:
    """Our own list marks every ā, and has a hyphen before an izafat that is spelled out."""
    if phonemes.endswith("-e"):
        stems = _as_written(letters.removesuffix("ئے"), phonemes.removesuffix("-e"), lang)
        return [Pronunciation(s.readings + _SPELLED_IZAFAT, s.qualities + bytes(2)) for s in stems]
    ways = align(letters, phonemes, lang)
    return sorted(
        ways, key=lambda way: way.phonemes(letters, lang).count("ā") != phonemes.count("ā")
    )


def _votes(uses: int) -> float:
    """Use tells which of two homographs is the commoner."""
    return float(min(uses, _MOST_USES * uses**0.3))


def own_rows(name: str) -> list[list[str]]:
    return listed_rows(Path(__file__).with_name(name))


def _begin(data: Path, poems: Iterable[Row], lang: Lang) -> Listings:
    listings = Listings(lang)
    for word, count in _typed_words({"text": " ".join(poem["lines"])} for poem in poems).items():
        listings.found[bare(word, lang)] += count
    for word, *readings in own_rows(f"words_{lang}.tsv"):
        for at, phonemes in enumerate(readings):
            votes = listings.own_rare if phonemes.startswith("?") else listings.own
            if not listings.add(votes, word, phonemes.lstrip("?"), 2 if at else 8):
                raise InputError(tr("«{}» cannot be read as the sounds of «{}».", phonemes, word))
    roman = str.maketrans(_ROMAN[lang])
    for row in optional_rows(data.parent / "meanings" / f"wiktionary-{lang}.jsonl.xz"):
        # Where there are more, they are the word's inflections.
        for phonemes in row["roman"] if len(row["roman"]) <= 2 and " " not in row["word"] else ():
            plain = unicodedata.normalize("NFC", phonemes.lower()).translate(roman)
            listings.add(listings.open, row["word"], plain, _WIKTIONARY)
    return listings


def _misread(word: str, phonemes: str) -> bool:
    """The slips of lexicons that were converted letter by letter: halūʔā, balāī, soy."""
    return bool(
        ("ʔā" in phonemes[1:] and not re.search("[آعءأئؤ]", word[1:]))
        or (len(word) > 4 and re.search("[^āīūgš]ah$", phonemes) and word.endswith("ه"))
        or (phonemes.endswith("āī") and word.endswith("ای"))
        or (phonemes.endswith("oy") and word.endswith("وی"))
    )


def persian(data: Path, poems: Iterable[Row], network: LetterNetwork) -> Listings:
    listings = _begin(data, poems, "fa")
    for votes, lexicons in ((listings.open, _OPEN_LEXICONS), (listings.closed, _CLOSED_LEXICONS)):
        for name, say in lexicons.items():
            for word, phonemes, *_ in lexicon_rows(data, name):
                if not _misread(word, phonemes):
                    listings.add(votes, word, _EZAFE.sub("", phonemes), say)
    uses: Counter[tuple[str, str]] = Counter()
    for row in optional_rows(data / "readings-prose.jsonl.xz"):
        words = [word for word in row["text"].split() if WORD.search(word)]
        if len(words) == len(spoken := row.get("phonemes", "").split()):
            uses.update(map(_without_ezafe, words, spoken))
    for (word, phonemes), count in uses.items():
        listings.add(listings.open, word, phonemes, _votes(count))
    listings.found.update(bare(piece, "fa") for word, _ in uses for piece in WORD.findall(word))
    vowelled = optional_rows(data / "prose-vowelled.jsonl.xz")
    for word, count in _typed_words(vowelled).items():
        listings.found[bare(word, "fa")] += count
        if not _UNMARKED.search(word) and (said := fully_vowelled(word, "fa", network)):
            listings.open[bare(word, "fa")][said] += _votes(count)
    listings.found.update(bare(word, "fa") for word, *_ in words_list() if WORD.fullmatch(word))
    notations = defaultdict(list)
    for word, notation, *_ in lexicon_rows(data, "dehkhoda"):
        letters = bare(word, "fa")
        if " " not in word and letters in listings.found:
            notations[letters].append(notation)
    for word, own in notations.items():
        # It lists every obscure Arabic word that is spelled alike.
        for marked in filter(None, (dehkhoda.vowelled(word, notation) for notation in own)):
            if said := fully_vowelled(marked, "fa", network):
                listings.closed[word][said] += _DEHKHODA / len(own)
    return listings


def _without_ezafe(word: str, phonemes: str) -> tuple[str, str]:
    """The y of an ezafe stays where the word has a letter for it."""
    spelled = phonemes.endswith("-ye") and bare(word, "fa").endswith(("ای", "وی"))
    return word, _EZAFE.sub("y" * spelled, phonemes)


def _typed_words(rows: Iterable[Row]) -> Counter[str]:
    return Counter(word for row in rows for word in WORD.findall(row["text"]))


def urdu(data: Path, poems: list[Row], verse: Uses, network: LetterNetwork) -> Listings:
    listings = _begin(data, poems, "ur")
    for word, phonemes in lexicon_rows(data, "wikipron"):
        listings.add(listings.open, word, "".join(map(_from_ipa, phonemes.split())), 1)
    uses: Counter[tuple[str, str]] = Counter()
    for poem in poems:
        for text, roman in zip(poem["lines"], poem.get("roman", ()), strict=False):
            words = (bare(word, "ur") for word in WORD.findall(text))
            spoken = (_EZAFE.sub("", each) for each in roman_words(text, roman))
            uses.update(zip(words, spoken, strict=False))
    # A transliteration does not show which vowels are shortened, so the verse tells that.
    for (word, phonemes), count in uses.items():
        heard: Counter[str] = Counter()
        for readings, use in verse.readings.get(word, {}).items():
            heard[weights(readings)] += use.vowels.total()
        if ways := [way for way in align(word, phonemes, "ur") if is_plain(word, way)]:
            likeliest = max(ways, key=lambda way: heard[weights(way.readings)])
            listings.open[word][likeliest] += _votes(count)
    for word, count in _typed_words(optional_rows(data / "prose.jsonl.xz")).items():
        listings.found[bare(word, "ur")] += count
    listed = set()  # it repeats many entries
    for word, vowelled, _, pattern, *_ in lexicon_rows(data, "prosodist"):
        # This lexicon leaves sukun on long vowels, and a last vowel mark would read as izafat.
        vowelled = vowelled.replace(SUKUN, "").rstrip(VOWEL_MARKS)
        if (letters := bare(word, "ur")) and letters == bare(vowelled, "ur"):
            said = fully_vowelled(vowelled, "ur", network)
            # It counts a last silent ہ long.
            if said and pattern in (
                own := weights(said.readings),
                own[:-1] + "-" * letters.endswith("ه"),
            ):
                listed.add((letters, said))
    for letters, said in listed:
        listings.closed[letters][said] += _PROSODIST
    _borrow(listings, Dictionary(models.in_use("dictionary-fa.marisa")))
    return listings


def _borrow(listings: Listings, persian: Dictionary) -> None:
    """An Urdu poet may use any Persian word."""
    sounds = str.maketrans(_FROM_PERSIAN)
    for word in persian:
        entry = persian.get(word)
        if not entry or Trait.STEM not in entry.traits or word.startswith(_VERB_PREFIXES):
            continue
        for said, share, rare in entry.variants:
            if rare or share < _BORROWED_SHARE:
                continue
            phonemes = _DIPHTHONG.sub(
                lambda m: "ai" if m[1] == "y" else "au", said.phonemes(word, "fa").translate(sounds)
            )
            phonemes = re.sub("i$", "a", phonemes).replace("q", "ġh" if "غ" in word else "q")
            spellings = {word: phonemes}
            if re.search("[اوی]ن$", word) and phonemes.endswith(("ān", "īn", "ūn")):
                spellings[word[:-1] + "ں"] = phonemes[:-1] + "ñ"
            for letters, own in spellings.items():
                for urdu_way in align(letters, own.replace("ʔ", "'"), "ur")[:1]:
                    listings.borrowed[letters][urdu_way] += share


def _from_ipa(sound: str) -> str:
    sound = unicodedata.normalize("NFD", sound)
    plain = re.sub("[\u0300-\u036fʰʱᵊʷ]", "", sound)
    plain = (
        _IPA.get(plain) or _IPA.get(plain[:-1], plain[:-1]) * 2
        if plain.endswith("ː")
        else _IPA.get(plain, plain)
    )
    return plain + "h" * bool(re.search("[ʰʱ]", sound)) + "ñ" * ("\u0303" in sound)
