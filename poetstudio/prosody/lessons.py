"""What a learner is told: how to mend each fault, and what each licence is, with an example."""

import csv
from functools import cache
from typing import NamedTuple

from poetstudio import resources
from poetstudio.prosody.scansion import Note
from poetstudio.prosody.term_sounds import sounds_in
from poetstudio.script.letters import Lang
from poetstudio.script.scripts import Script
from poetstudio.translation import Phrase, phrase

LESSONS = {
    "first-foot": phrase(
        "A line whose first foot begins with two short syllables may begin with a long and a short"
        " one instead. Poets do this more often than not."
    ),
    "first-foot-short": phrase(
        "In these meters the first syllable of a line may be short or long, as the poet likes."
    ),
    "taskin": phrase(
        "Two short syllables take as long to say as one long one, so a long one may stand for"
        " them. This is common in the last foot."
    ),
    "rare-taskin": phrase(
        "A long syllable stands for two short ones in a place where few poets allow it. The line"
        " is correct, but the ear may stumble."
    ),
    "qalb": phrase(
        "A long syllable and the short one beside it change places, so the foot keeps its length."
        " Early poets did this, and it is rare today."
    ),
    "rubai-swap": phrase(
        "The second foot of the rubai has two forms, which differ in the order of a long and a"
        " short syllable. Any line may use either."
    ),
    "caesura": phrase(
        "Some meters fall into two equal halves. The pause between them is like the end of a line,"
        " so a consonant or a short syllable left over there is not counted."
    ),
    "extra-short": phrase(
        "An Urdu line may end with one short syllable more than its meter has. It fades into the"
        " pause."
    ),
    "split": phrase(
        "The Hindi meter counts time and not syllables, so two short ones may take the place of a"
        " long one."
    ),
    "syncopation": phrase(
        "In the Hindi meter a short, a long and a short syllable take as long as two long ones,"
        " and may stand for them."
    ),
    "run-on": phrase(
        "In free verse a line may stop in the middle of a foot, and the next line finishes it."
    ),
    "loose-opening": phrase(
        "A line of free verse usually begins with a whole foot. Now and then a poet leaves out the"
        " foot's opening."
    ),
    "new-line": phrase(
        "One written line of free verse may hold two metrical ones. After a pause, the foot begins"
        " afresh."
    ),
    "short-middle": phrase(
        "A mahiya has three lines, and the middle one may be a long syllable shorter than the"
        " others."
    ),
    "light-overlong": phrase(
        "In songs and colloquial verse the end of an overlong syllable is said lightly, so it takes"
        " no more time than a long one."
    ),
    "long-ezafe": phrase(
        "The ezafe is short by nature, but it may be drawn out wherever the meter wants a long"
        " syllable."
    ),
    "long-and": phrase(
        "The “and” that is said as o joins the word before it. It is short by nature, but may be"
        " drawn out."
    ),
    "long-final": phrase(
        "A short vowel at the end of a word may be drawn out wherever the meter wants a long"
        " syllable."
    ),
    "shortened": phrase(
        "A long vowel may be said quickly and count as short: in Persian before another vowel,"
        " and in Urdu at the end of most words."
    ),
    "liaison": phrase(
        "A word that begins with a vowel may take over the last consonant of the word before it."
        " The two are then cut into syllables as one word."
    ),
    "fusion": phrase(
        "Where one word ends in a vowel and the next begins with one, the two may melt into one"
        " syllable."
    ),
    "dropped-ain": phrase(
        "ع is a consonant, so a word that begins with it does not join the word before. Some poets"
        " join it all the same, and prosodists count that a flaw."
    ),
    "counted-n": phrase(
        "An n after a long vowel is usually not counted in Persian. Early poets sometimes count it"
        " as a short syllable."
    ),
    "unusual-reading": phrase(
        "Some words have a second, rarer way of being said. A reader will try the usual one first,"
        " so it helps to write the vowels."
    ),
}

_MENDS = {
    "extra": phrase("Take out a word here, or use a shorter one."),
    "missing": phrase("Add a word here, or use a longer one."),
    "ends-early": phrase("Go on with the line, or use a longer word in it."),
    "no-radif": phrase("End the line with the radif, straight after its rhyme word."),
    "rhyme-vowel": phrase("Choose a word that has the same vowel as the other rhyme words."),
    "straddle": phrase("Arrange the words so that one ends at the pause."),
    "repeated-rhyme": phrase("Use another rhyme word, unless this one has a new meaning here."),
    "suffix-rhyme": phrase("Choose a word that still rhymes when the suffix is taken off."),
    "stray-radif": phrase("End this hemistich with another word."),
}
_OTHER_WORD = phrase("Try another word here, or another order of the words.")
_OTHER_RHYME = phrase("Choose a word that ends in the same letters as the other rhyme words.")
# A plain word for each short run of weights, to try the line with.
_SAMPLES: dict[Lang, dict[str, str]] = {
    "fa": {
        "u": "که", "-": "دل", "uu": "همه", "u-": "نظر", "-u": "یار", "--": "دریا", "u-u": "بهار",
        "u--": "تماشا", "-u-": "زندگی", "--u": "دیدار", "---": "تنهایی", "uu-": "نرود",
        "-u-u": "روزگار", "u--u": "پدیدار", "u-u-": "کبوتران", "u---": "پریشانی",
        "-u--": "آشنایی", "--u-": "دیوانگی", "uu--": "نتوانم", "-uu-": "بی‌خبری",
    },
    "ur": {
        "u": "نہ", "-": "دل", "u-": "نظر", "-u": "رات", "--": "دریا", "u-u": "بہار",
        "u--": "تماشا", "-u-": "زندگی", "--u": "دیدار", "---": "تنہائی", "-u-u": "انتظار",
        "u--u": "گرفتار", "u-u-": "محبتیں", "u---": "پریشانی", "-u--": "آشنائی",
        "--u-": "دیوانگی",
    },
}  # fmt: skip
# The Urdu ones by their sounds, for Devanagari and Roman letters.
_SAMPLE_SOUNDS = {
    "u": "na", "-": "dil", "u-": "nazar", "-u": "rāt", "--": "daryā", "u-u": "bahār",
    "u--": "tamāšā", "-u-": "zindagī", "--u": "dīdār", "---": "tanhāī", "-u-u": "intizār",
    "u--u": "giraftār", "u-u-": "muhabbateñ", "u---": "parešānī", "-u--": "āšnāī",
    "--u-": "dīvāngī",
}  # fmt: skip


class Example(NamedTuple):
    lang: Lang
    meter: str  # its id. With no meter and no poet, it is a phrase and the way that it is read
    poet: str
    line: str
    words: str  # those of the line that take the licence
    sounds: str  # of an Urdu line, word for word

    def parted(self, script: Script) -> tuple[str, str, str]:
        """What comes before the words that take the licence, those words, and the rest."""
        before, words, after = self.line.rpartition(self.words)
        if script == "arabic":
            return before, words, after
        written, start = sounds_in(self.sounds, script).split(), len(before.split())
        stop = start + len(words.split())
        return (
            " ".join([*written[:start], ""]),
            " ".join(written[start:stop]),
            " ".join(["", *written[stop:]]),
        )


def mend(
    note: Note, lang: Lang, of_rhyme: bool = False, script: Script = "arabic"
) -> Phrase | None:
    """What would put a fault right. None for a remark that calls for nothing."""
    if sample := _SAMPLES[lang].get(note.wanted):
        if script != "arabic":
            sample = sounds_in(_SAMPLE_SOUNDS[note.wanted], script)
        if note.kind in ("missing", "ends-early"):
            return phrase("Add a word with the rhythm of «{}», or use a longer one.", sample)
        return phrase("Try a word with the rhythm of «{}» here, or another order of words.", sample)
    if note.kind in _MENDS:
        return _MENDS[note.kind]
    if note.kind in ("long", "short", "overlong"):
        return _OTHER_WORD
    return _OTHER_RHYME if of_rhyme else None


def example_of(kind: str, lang: Lang) -> Example:
    """In this language, where it has one."""
    own = examples()[kind]
    return next((example for example in own if example.lang == lang), own[0])


@cache
def examples() -> dict[str, list[Example]]:
    """By the kind of licence."""
    found: dict[str, list[Example]] = {}
    with (resources.FOLDER / "meters" / "licences.tsv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            found.setdefault(row.pop("kind"), []).append(Example(**row))  # type: ignore[arg-type]
    return found
