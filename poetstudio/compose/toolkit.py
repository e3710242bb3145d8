"""The scanner and the models that composing needs, each loaded when it is first used."""

from collections.abc import Sequence
from pathlib import Path

from lru import LRU

from poetstudio import models
from poetstudio.compose import thesaurus
from poetstudio.compose.diction import Diction
from poetstudio.compose.grammar import persian, urdu
from poetstudio.compose.grammar.clauses import Grammar
from poetstudio.compose.model import VerseModel
from poetstudio.compose.walk import Walk
from poetstudio.errors import InputError
from poetstudio.prosody.meters import Meter
from poetstudio.prosody.reading.own_words import OwnWord
from poetstudio.prosody.scanner import Scanner
from poetstudio.script.letters import Lang
from poetstudio.translation import tr

_WALKS_KEPT = 16


class Toolkit:
    def __init__(self, scanner: Scanner | None = None) -> None:
        self.scanner = scanner or Scanner()
        self.remembered: Sequence[OwnWord | str] = ()  # suggestions may use these words too
        self._models: dict[Lang, VerseModel] = {}
        self._grammars: dict[Lang, Grammar] = {}
        self._dictions: dict[Lang, Diction] = {}
        self._given: Path | None = None
        self._walks: LRU[Meter, Walk] = LRU(_WALKS_KEPT)

    def use(self, path: Path) -> None:
        """Takes this model in place of the shipped ones."""
        model = VerseModel(path)
        self._models, self._given = {model.vocabulary.lang: model}, path
        for made in (self._grammars, self._dictions, self._walks):
            made.clear()

    def own_words(self, lang: Lang) -> list[str]:
        own = (OwnWord(each, each) if isinstance(each, str) else each for each in self.remembered)
        return [each.word for each in own if each.lang in (None, lang)]

    def model(self, lang: Lang) -> VerseModel:
        if lang not in self._models:
            if self._given:
                raise InputError(tr("{} is not a model of this poem's language.", self._given.name))
            self._models[lang] = VerseModel(models.in_use(f"verse-{lang}.onnx"))
        return self._models[lang]

    def grammar(self, lang: Lang) -> Grammar:
        if lang not in self._grammars:
            model = self.model(lang)
            self._grammars[lang] = (
                persian.grammar(model.vocabulary) if lang == "fa" else urdu.grammar(model)
            )
        return self._grammars[lang]

    def diction(self, lang: Lang) -> Diction:
        if lang not in self._dictions:
            self._dictions[lang] = Diction(self.model(lang).vocabulary, thesaurus.in_use(lang))
        return self._dictions[lang]

    def walk(self, meter: Meter) -> Walk:
        if meter not in self._walks:
            self._walks[meter] = Walk(self.model(meter.lang).vocabulary, meter)
        return self._walks[meter]
