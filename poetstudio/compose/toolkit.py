"""The scanner and the models that composing needs, each loaded when it is first used."""

from pathlib import Path

from cachetools import LRUCache

from poetstudio import models
from poetstudio.compose.model import VerseModel
from poetstudio.compose.walk import Walk
from poetstudio.errors import InputError
from poetstudio.prosody.meters import Meter
from poetstudio.prosody.scanner import Scanner
from poetstudio.script.letters import Lang
from poetstudio.translation import tr

_WALKS_KEPT = 16


class Toolkit:
    def __init__(self, scanner: Scanner | None = None) -> None:
        self.scanner = scanner or Scanner()
        self._models: dict[Lang, VerseModel] = {}
        self._given: Path | None = None
        self._walks: LRUCache[Meter, Walk] = LRUCache(_WALKS_KEPT)

    def use(self, path: Path) -> None:
        """Takes this model in place of the shipped ones."""
        model = VerseModel(path)
        self._models, self._given = {model.vocabulary.lang: model}, path
        self._walks.clear()

    def model(self, lang: Lang) -> VerseModel:
        if lang not in self._models:
            if self._given:
                raise InputError(tr("{} is not a model of this poem's language.", self._given.name))
            self._models[lang] = VerseModel(models.in_use(f"verse-{lang}.onnx"))
        return self._models[lang]

    def walk(self, meter: Meter) -> Walk:
        if meter not in self._walks:
            self._walks[meter] = Walk(self.model(meter.lang).vocabulary, meter)
        return self._walks[meter]
