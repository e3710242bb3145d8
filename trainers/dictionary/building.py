"""The trainer of a pronouncing dictionary.

The lexicons alone make a first one. The verse is read with that, and then has its say in a second.
"""

from pathlib import Path

from poetstudio.errors import InputError
from poetstudio.prosody.reading.dictionary import Dictionary, write
from poetstudio.prosody.reading.network import LetterNetwork
from poetstudio.prosody.scanner import Scanner
from poetstudio.trainers.datasets import Row, held_out_poets, optional_rows, rows_of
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
    return write(chooser.entries, path)


def train(settings: DictionarySettings) -> Path:
    data, lang, journal = settings.data, settings.lang, Journal(settings.out)
    if not data.is_dir():
        raise InputError(tr("A dictionary is built from a data folder, and {} is a file.", data))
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
