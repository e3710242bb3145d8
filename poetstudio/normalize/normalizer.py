"""Written text to spoken: the grammar offers readings, the gate and the DNC choose."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Literal

from poetstudio import models
from poetstudio.normalize.changes import Alternative, Change, applied
from poetstudio.normalize.dnc import Dnc
from poetstudio.normalize.dnc_encoding import DncInput
from poetstudio.normalize.gate import Gate, TokenContext
from poetstudio.normalize.grammar import SpokenForm, TextLang, Token
from poetstudio.normalize.languages import CONVENTIONS, LANGUAGES, grammar_of
from poetstudio.script.arguments import check_lang, check_text
from poetstudio.script.poems import LINE_ENDS

# "models" is the gate and the DNC with no grammar, which may get a number wrong.
Method = Literal["both", "models"]
TokenIndex = tuple[int, int]  # a sentence, and a token in it

_BATCH = 4000  # tokens that the models see at once
_PRIOR = 1.0  # the log-odds by which the DNC must prefer a Persian or Urdu reading to the first
_DNC_SHARE = 0.2  # of the say on an English reading; the trees have the rest
_LINE = re.compile(f"[^{LINE_ENDS}]+")


class Normalizer:
    """Writes numbers, dates and short forms as they are spoken, in `en`, `fa` or `ur`.

    `gate` and `dnc` replace the models in use. Each is loaded when a text first needs it.
    """

    def __init__(self, gate: Path | None = None, dnc: Path | None = None) -> None:
        self.paths = (
            gate or models.in_use("normalizer-gate.npz"),
            dnc or models.in_use("normalizer-dnc.onnx"),
        )

    @cached_property
    def gate(self) -> Gate:
        return Gate.load(self.paths[0])

    @cached_property
    def dnc(self) -> Dnc:
        return Dnc(self.paths[1])

    def speak(self, text: str, lang: TextLang) -> str:
        """The text as it is spoken, line for line."""
        return applied(text, self.changes(text, lang))

    def changes(self, text: str, lang: TextLang) -> list[Change]:
        """Every span of the text that is not said as it is written."""
        check_text(text)
        check_lang(lang, LANGUAGES)
        grammar, lines = grammar_of(lang), list(_LINE.finditer(text))
        sentences = [list(grammar.tokenize(line[0])) for line in lines]
        changes = []
        for (number, at), spoken_forms in self._choose(sentences, lang):
            token, offset = sentences[number][at], lines[number].start()
            options = tuple(dict.fromkeys(Alternative(r.kind, r.prose) for r in spoken_forms))
            changes.append(Change(offset + token.start, offset + token.end, token.text, options))
        return changes

    def speak_tokens(
        self, sentences: Sequence[Sequence[str]], lang: TextLang, method: Method = "both"
    ) -> list[list[str]]:
        """Each token's words in the benchmark's convention, or itself if it needs none."""
        check_lang(lang, LANGUAGES)
        spoken = [list(sentence) for sentence in sentences]
        if method == "models":
            every = [(n, at) for n, texts in enumerate(sentences) for at in range(len(texts))]
            indexes = self._let_through(sentences, every, lang)
            answers = self.dnc.write([DncInput.around(sentences[n], at, lang) for n, at in indexes])
            for (number, at), words in zip(indexes, answers, strict=True):
                spoken[number][at] = " ".join(words) or spoken[number][at]
            return spoken
        grammar = grammar_of(lang)
        tokens = [[grammar.token(text) for text in sentence] for sentence in sentences]
        for (number, at), spoken_forms in self._choose(tokens, lang):
            spoken[number][at] = " ".join(spoken_forms[0].words)
        for number, sentence in enumerate(tokens):
            for at, token in enumerate(sentence):
                may_be_glued = CONVENTIONS[lang].arabic_script or re.search(r"\d", token.text)
                if may_be_glued and not token.spoken_forms:
                    spoken[number][at] = self._in_parts(token.text, lang)
        return spoken

    def _in_parts(self, text: str, lang: TextLang) -> str:
        """A token that no one rule reads, such as a number glued to a word."""
        parts = list(grammar_of(lang).tokenize(text))
        changes = [
            Change(t.start, t.end, t.text, (Alternative(best.kind, " ".join(best.words)),))
            for (_, at), (best, *_) in self._choose([parts], lang)
            for t in [parts[at]]
        ]
        return applied(text, changes)

    def _choose(
        self, sentences: Sequence[Sequence[Token]], lang: TextLang
    ) -> Iterator[tuple[TokenIndex, list[SpokenForm]]]:
        """The tokens that change, in order, each with its readings, the best first."""
        texts = [[token.text for token in sentence] for sentence in sentences]
        readable = (
            ((number, at), token)
            for number, sentence in enumerate(sentences)
            for at, token in enumerate(sentence)
            if token.spoken_forms
        )
        while tokens := dict(islice(readable, _BATCH)):
            doubtful = [index for index, token in tokens.items() if token.force == "doubtful"]
            kept = set(doubtful).difference(self._let_through(texts, doubtful, lang))
            chosen = {
                index: list(t.spoken_forms) for index, t in tokens.items() if index not in kept
            }
            open_ = {
                s: each for s, each in chosen.items() if each[1:] and tokens[s].force != "firm"
            }
            for spoken_forms, weights in zip(
                open_.values(), self._weigh(texts, open_, lang), strict=True
            ):
                spoken_forms.insert(0, spoken_forms.pop(weights.index(max(weights))))
            yield from chosen.items()

    def _weigh(
        self,
        texts: Sequence[Sequence[str]],
        choices: dict[TokenIndex, list[SpokenForm]],
        lang: TextLang,
    ) -> list[list[float]]:
        if not choices:
            return []
        dnc_inputs = [DncInput.around(texts[number], at, lang) for number, at in choices]
        by_dnc = self.dnc.weigh(dnc_inputs, [[r.words for r in each] for each in choices.values()])
        if not CONVENTIONS[lang].trees_choose:
            return [[first + _PRIOR, *others] for first, *others in by_dnc]
        places = [TokenContext.at(texts[number], at, lang) for number, at in choices]
        return [
            [_DNC_SHARE * dnc + (1 - _DNC_SHARE) * trees for dnc, trees in zip(*both, strict=True)]
            for both in zip(by_dnc, self.gate.weigh(places, list(choices.values())), strict=True)
        ]

    def _let_through(
        self, texts: Sequence[Sequence[str]], indexes: list[TokenIndex], lang: TextLang
    ) -> list[TokenIndex]:
        if not indexes:
            return []
        chances = self.gate.chances(
            [TokenContext.at(texts[number], at, lang) for number, at in indexes]
        )
        return [index for index, chance in zip(indexes, chances, strict=True) if chance > 0.5]
