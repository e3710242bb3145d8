"""The trainer of a pronouncing dictionary.

The lexicons alone make a first one. The verse is read with that, and then has its say in a second.
"""

from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

from poetstudio.prosody.reading.affixes import derive
from poetstudio.prosody.reading.dictionary import Dictionary, Entry, write
from poetstudio.prosody.reading.heard import heard
from poetstudio.prosody.reading.network import LetterNetwork
from poetstudio.prosody.scanner import Scanner
from poetstudio.script.scripts import scripts_of
from poetstudio.trainers.datasets import (
    Row,
    check_is_folder,
    held_out_poets,
    optional_rows,
    rows_of,
)
from poetstudio.trainers.dictionary import listings, uses
from poetstudio.trainers.dictionary.choosing import Chooser
from poetstudio.trainers.dictionary.listings import Listings
from poetstudio.trainers.journal import Journal
from poetstudio.trainers.scanner.urdu_data import (
    barred_poems,
    distinct,
    marsiya_stanzas,
    poems_for_training,
)
from poetstudio.trainers.settings import DictionarySettings
from poetstudio.translation import tr

# What a word is worth that no verse has, and each use in any text; and a rare reading of it.
_UNSEEN, _ELSEWHERE, _RARE = 0.3, 0.05, 0.3
_IN_USE = 3  # a word that is made of known parts is found by its sounds if it occurs so often


def poems_to_read(settings: DictionarySettings) -> list[Row]:
    """All but those of the poets who are held out of the scanner's training, evenly thinned."""
    data = settings.data
    if settings.lang == "fa":
        poems, more = rows_of(data / "train.jsonl.xz"), optional_rows(data / "unlabelled.jsonl.xz")
    else:
        poems, more = poems_for_training(data), distinct(marsiya_stanzas(data), barred_poems(data))
    held_out = held_out_poets(poems)
    poems = [poem for poem in poems + more if poem["poet"] not in held_out]
    return poems[:: len(poems) // settings.steps + 1]


def chosen(listed: Listings, verse: uses.Uses, network: LetterNetwork, path: Path) -> Path:
    chooser = Chooser(listed, verse, network)
    words = chooser.words()
    for word in Journal(path.parent).track(words, tr("Listing the words"), len(words)):
        chooser.choose(word)
    indexed = len(scripts_of(listed.lang)) > 1
    return write(chooser.entries, by_sound(chooser.entries, listed, verse) if indexed else {}, path)


def by_sound(
    entries: Mapping[str, Entry], listed: Listings, verse: uses.Uses
) -> dict[tuple[str, str], float]:
    """How often each word is heard in each way, as a share of all."""
    counts: dict[tuple[str, str], float] = defaultdict(float)
    inflected = (w for w, count in listed.found.items() if count >= _IN_USE and w not in entries)
    derived = {word: entry for word in inflected if (entry := derive(word, "ur", entries.get))}
    for word, entry in {**entries, **derived}.items():
        in_verse = sum(use.vowels.total() for use in verse.readings.get(word, {}).values())
        count = _UNSEEN + in_verse + _ELSEWHERE * listed.found[word]
        for said, share, rare in entry.variants:
            counts[heard(word, said), word] += count * share * (_RARE if rare else 1)
    total = sum(counts.values())
    return {key: count / total for key, count in counts.items()}


def train(settings: DictionarySettings) -> Path:
    data, lang, journal = settings.data, settings.lang, Journal(settings.out)
    check_is_folder(data)
    poems, scanner = poems_to_read(settings), Scanner(dictionaries={lang: None})
    network, unheard = scanner.pronouncer(lang).network, uses.Uses()
    journal.begin(tr("Reading the lexicons"))
    if lang == "fa":
        listed = listings.persian(data, poems, network)
    else:
        listed = listings.urdu(data, poems, unheard, network)
    first = chosen(listed, unheard, network, settings.out / "lexicons.marisa")
    listener = uses.Listener(lang, network, Dictionary(first), guesses=False)
    tracked = journal.track(poems, tr("Scanning the words in use"), len(poems))
    verse = uses.count(
        ((poem["poet"], uses.read(poem, scanner, listener)) for poem in tracked), lang
    )
    if lang == "ur":
        listed = listings.urdu(data, poems, verse, network)
    return chosen(listed, verse, network, settings.out / f"dictionary-{lang}.marisa")
