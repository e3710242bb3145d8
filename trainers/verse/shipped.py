"""Training the language model that ships for Persian or for Urdu."""

from pathlib import Path

import torch

from poetstudio.compose.words import SPECIAL, words_of
from poetstudio.errors import InputError
from poetstudio.trainers.settings import VerseSettings
from poetstudio.trainers.verse import lexicon, texts
from poetstudio.trainers.verse.batches import Worded
from poetstudio.trainers.verse.export import export
from poetstudio.trainers.verse.learner import Learner, vocabulary
from poetstudio.trainers.verse.network import Shipped
from poetstudio.translation import tr


def train(settings: VerseSettings) -> Path:
    lang = settings.lang
    poems = texts.read(settings.data, lang)
    *parts, held_out = ([[words_of(line, lang) for line in p] for p in part] for part in poems)
    worded = Worded(*parts)
    counts = vocabulary(worded, settings.words)
    if len(counts) == len(SPECIAL):
        raise InputError(tr("There is too little verse: no word occurs twice."))
    learner = Learner(settings, counts)
    learner.run(worded, held_out)
    with torch.no_grad():
        step = Shipped(learner.network, learner.words())
    known = lexicon.build(counts, poems.lyrics + poems.other_verse, lang, learner.journal)
    return export(
        step, 2 * settings.layers * settings.width, known, settings.out / f"verse-{lang}.onnx"
    )
