"""Persian poems, transcriptions and lexicons, as examples for the reader."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from itertools import accumulate
from pathlib import Path

from poetstudio.prosody.language import Sound
from poetstudio.prosody.meters import find_meter
from poetstudio.script.letters import KASRA, SUKUN, WORD, bare, strip_vowels
from poetstudio.trainers.datasets import Row, lines_of
from poetstudio.trainers.scanner.alignment import EZAFE_SIGN, align
from poetstudio.trainers.scanner.examples import Example, Lexicon

# A source's say in which short vowel a word has. Tajik vowels count only where nothing else speaks.
_VOTES = {"tihu": 3, "espeak": 2, "moin": 1.2, "pizzi": 1, "wikipron": 1, "tajik": 0.2}
_SUFFIXES = {
    "ی": "ī", "م": "am", "ت": "at", "ش": "aš", "ان": "ān", "ها": "hā", "های": "hāy", "ست": "ast",
    "ند": "and", "یم": "īm", "ید": "īd", "تر": "tar", "را": "rā", "یست": "īst", "یش": "īyaš",
    "انه": "āne", "شان": "ešān", "ه": "e", "د": "ad",
}  # fmt: skip
_PREFIXES = {"ب": "be", "ن": "na", "می": "mī", "بی": "bī", "بر": "bar", "هم": "ham", "نا": "nā"}
_MI = re.compile(r"(?<!\S)می(?=[ \u200c](\w+)|$)")
_ARABIC = re.compile(r"\b(?:[وفب]?ال\w\w|(?:فی|لا|قد|عن|لم|ان|اذا|الی|علی|لی|انت|ما|یا)\b)|[ةًٌٍ]")
_PERSIAN = re.compile(r"[پچژگ]|\b(?:از|که|در|را|تو|ز|است|این|آن|شد|بود|تا|هر|با|نیست|کن)\b")
_DONE_TO_WINE = ("خور", "نوش", "کش", "ده", "فروش", "پرست", "بر", "باید", "آر", "ریز", "داد")


def spellings(char: str, sound: Sound) -> tuple[str, ...]:
    phoneme = sound.phoneme
    if phoneme == "ʔ":
        return ("ʔ", "", "y") if char in "اآئ" else ("ʔ",)
    return {"v": ("v", "w"), "y": ("y", "ʔ")}.get(phoneme, (phoneme,))


class PersianLexicon(Lexicon):
    def pronunciations(self, word: str) -> Mapping[str, float]:
        """A word that no source has borrows from its stem."""
        # The prefix می changes nothing, and the lexicons know the bare verb better.
        for prefix, before in (("می", "mī"), ("نمی", "nemī")):
            verb = word.removeprefix(prefix)
            if verb != word and len(verb) > 2 and verb[-1] in "دمیت" and verb in self.entries:
                own = self.entries.get(word, {})
                return own | {before + p: 2 * votes for p, votes in self.entries[verb].items()}
        if word in self.entries:
            return self.entries[word]
        derived = {}
        for prefix, before in (("", ""), *_PREFIXES.items()):
            for suffix, after in (("", ""), *_SUFFIXES.items()):
                if word.startswith(prefix) and word.endswith(suffix):
                    stem = word[len(prefix) : len(word) - len(suffix)]
                    for phonemes, votes in self.entries.get(stem, {}).items():
                        if len(stem) > 1:
                            derived[before + phonemes + after] = votes * len(stem) / 20
        return derived


def _plain(phonemes: str) -> str:
    """With the ezafe as one sign, and with one glide for the conjunction."""
    return re.sub("-y?e$", EZAFE_SIGN, "vo" if phonemes == "yo" else phonemes)


def _misread(word: str, phonemes: str) -> bool:
    """The slips of lexicons that were converted letter by letter: halūʔā, qāfelah, balāī."""
    return bool(
        ("ʔā" in phonemes[1:] and not re.search("[آعءأئؤ]", word[1:]))
        or (len(word) > 4 and re.search("[^āīūgš]ah$", phonemes) and word.endswith("ه"))
        or (phonemes.endswith("āī") and word.endswith("ای"))
    )


def from_transcription(row: Row) -> Example | None:
    written, spoken = row["text"].split(), [_plain(word) for word in row["phonemes"].split()]
    written = [word for word in written if WORD.search(word)]
    if len(written) != len(spoken):
        return None
    phonemes = []
    for word, sounds in zip(written, spoken, strict=True):
        parts = WORD.findall(word)
        # Where half-spaces part a word, its phonemes are cut wherever both sides align.
        for part in parts[:-1]:
            cuts = range(len(sounds) - 1, 0, -1)
            cut = next((at for at in cuts if align(part, sounds[:at], "fa", spellings, True)), 0)
            phonemes.append(sounds[:cut])
            sounds = sounds[cut:] if cut else ""
        phonemes.append(sounds)
    meter = find_meter("fa", str(row["meter_id"])) if row.get("meter_id") else None
    return Example(row["text"], meter, tuple(phonemes))


def build_lexicon(data: Path, verse: list[Example], prose: list[Example]) -> Lexicon:
    lexicon = PersianLexicon("fa", spellings)
    for source, votes in _VOTES.items():
        for line in lines_of(data / "lexicons" / f"{source}.tsv.xz"):
            word, phonemes = line.split("\t")[:2]
            if not _misread(word, phonemes):
                lexicon.add(word, _plain(phonemes), votes)
    for examples, iranian in ((prose, True), (verse, False)):
        uses: Counter[tuple[str, str]] = Counter()
        for example in examples:
            words = (bare(word, "fa") for word in WORD.findall(example.text))
            uses.update(zip(words, (p.rstrip(EZAFE_SIGN) for p in example.phonemes), strict=False))
        for (word, phonemes), count in uses.items():
            # Use tells which of two homographs is the commoner.
            attested = iranian or lexicon.entries.get(word, {}).get(phonemes, 0) >= 1
            if phonemes:
                lexicon.add(word, phonemes, count + iranian if attested else 0.2)
    for line in (Path(__file__).parent / "persian_words.tsv").read_text("utf-8").splitlines():
        if not line.startswith("#"):
            word, *readings = line.split()
            lexicon.entries[word] = {_plain(r): 2 if at else 8 for at, r in enumerate(readings)}
    return lexicon


def _is_arabic(line: str) -> bool:
    plain = strip_vowels(line)
    return len(_ARABIC.findall(plain)) >= 2 and not _PERSIAN.search(plain)


def weighted_lines(poems: list[Row]) -> tuple[list[Example], list[float]]:
    """Lines and how often to draw each: rare meters and minor poets more than their share."""
    meters: Counter[int] = Counter()
    poets: Counter[str] = Counter()
    for poem in poems:
        meters[poem["meter_id"]] += len(poem["lines"])
        poets[poem["poet"]] += len(poem["lines"])
    examples, weights = [], []
    for poem in poems:
        lines, meter = poem["lines"], find_meter("fa", str(poem["meter_id"]))
        ezafes = len(re.findall(f"{KASRA}(?: |$)", " ".join(lines)))
        marked = ezafes >= max(3, 0.6 * len(lines))
        lines = [line for line in lines if 8 < len(line) < 90]
        examples += [
            Example(line, meter, ezafes_marked=marked, arabic=_is_arabic(line)) for line in lines
        ]
        weight = max(meters[poem["meter_id"]], 1500) ** -0.35
        weight *= max(poets[poem["poet"]], 1e4) ** -0.2
        weights += [weight] * len(lines)
    return examples, list(accumulate(weights))


def verbs_in(verse: list[Example]) -> set[str]:
    """The words that follow the prefix می, as its half-space shows."""
    counts = Counter(w for e in verse for w in re.findall(r"(?<!\S)ن?می\u200c(\w+)", e.text))
    return {word for word, count in counts.items() if count > 1}


def with_wine_marked(example: Example, verbs: set[str]) -> Example:
    """The meter cannot tell mey (wine) from the prefix mī, but the next word mostly can."""

    def marked(match: re.Match[str]) -> str:
        following = match.group(1) or ""
        if following.startswith(_DONE_TO_WINE):
            return match.group()
        if following in verbs:
            return f"م{SUKUN}ی"
        return match.group() if following.endswith(("د", "م", "ی", "ت")) else f"م{KASRA}ی"

    return replace(example, text=_MI.sub(marked, example.text))
