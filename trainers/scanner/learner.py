"""The training loop of a language's network."""

import json
import math
import random
from collections import Counter
from collections.abc import Callable, Collection, Iterable
from pathlib import Path
from statistics import fmean

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from poetstudio.prosody.letter_readings import NEXT_CASE, NEXT_CASES, QUALITIES, READINGS
from poetstudio.prosody.reading.lattice import CONTEXTS
from poetstudio.prosody.reading.network import SCORES, pack
from poetstudio.prosody.reading.pronouncer import Pronouncer
from poetstudio.prosody.reading.spelling import KEYS, word_table
from poetstudio.prosody.scanner import Scanner
from poetstudio.script.letters import WORD, Lang, bare
from poetstudio.trainers.checkpoints import load, save
from poetstudio.trainers.devices import half_precision, set_up
from poetstudio.trainers.journal import Journal
from poetstudio.trainers.muon import Muon
from poetstudio.trainers.scanner.examples import Example, Labeller
from poetstudio.trainers.scanner.network import Network, weights_in
from poetstudio.trainers.scanner.objective import Lesson, teach
from poetstudio.trainers.settings import ScannerSettings
from poetstudio.translation import tr

# Draws one step's lines. Its second argument says whether the network is warm.
Batches = Callable[[random.Random, bool], list[Example]]

_COLD_STEPS = 150
_PLOT_EVERY, _SAVE_EVERY = 25, 500
_SETTLED = 1e-3  # the squared errors that a trained row is taken to have met
_PADDED_TO = 512  # letters; each new size costs the matrix library a new plan
_LOOKUP_RATE, _MATRIX_RATE, _VECTOR_RATE = 0.12, 0.004, 0.003


def labeller_for(lang: Lang) -> Labeller:
    """With the dictionary in use."""
    own = Scanner().pronouncer(lang)
    return Labeller(Pronouncer(lang, own.network, own.dictionary, guesses=False))


def key_counts(texts: Iterable[str], lang: Lang, least: int, columns: slice = KEYS) -> Counter[int]:
    """How often each lookup key occurs, for those that occur `least` times."""
    typed: Counter[str] = Counter()
    for text in texts:
        typed.update(WORD.findall(text))
    counts: Counter[int] = Counter()
    for word, count in typed.items():
        if letters := bare(word, lang):
            for key in set(word_table(letters, lang, False)[:, columns].ravel().tolist()):
                counts[key] += count
    return Counter({key: count for key, count in counts.items() if count >= least})


class Learner:
    """A run in `settings.out`, which goes on from its checkpoint if it has one.

    With `only_keys`, nothing learns but those lookups. `corrections` go into the model's file,
    as do the thresholds of the model in use.
    """

    def __init__(
        self,
        settings: ScannerSettings,
        labeller: Labeller,
        only_keys: Collection[int] | None = None,
        corrections: dict[str, str] | None = None,
    ) -> None:
        set_up(settings)
        self.settings, self.labeller = settings, labeller
        self.about = {
            "thresholds": json.dumps(labeller.pronouncer.network.thresholds._asdict()),
            "corrections": json.dumps(corrections or {}),
        }
        self.words_only = words_only = only_keys is not None
        self.only_keys = torch.tensor(list(only_keys or ()), dtype=torch.int64)
        self.journal = Journal(settings.out)
        self.checkpoint = settings.out / "checkpoint.pt"
        self.model = settings.out / f"scanner-{labeller.lang}.onnx"
        start = self.checkpoint if self.checkpoint.exists() else settings.start
        weights = weights_in(start) if start else {}
        width = len(weights["enter.bias"]) if start else settings.width
        rows = len(weights["owners"]) if start else settings.rows
        self.network = Network(width, rows, settings.dropout, settings.lookup_dropout)
        self.network.load_state_dict(weights, strict=bool(start))
        self.network.requires_grad_(not words_only)
        matrices = [p for p in self.network.layers.parameters() if p.ndim == 2]
        others = [p for p in self.network.parameters() if not any(p is m for m in matrices)]
        self.optimizers = [
            Muon(matrices, _MATRIX_RATE, decay=0.02),
            torch.optim.AdamW(others, _VECTOR_RATE, (0.9, 0.98), weight_decay=0.01),
        ]
        # Adagrad's, for each row of the lookup table.
        self.squares = torch.full((rows,), _SETTLED * words_only)
        self.step = 0
        if self.checkpoint.exists():
            self._resume()

    def _resume(self) -> None:
        saved = load(self.checkpoint)
        self.squares, self.step = saved["squares"], saved["step"]
        for optimizer, state in zip(self.optimizers, saved["optimizers"], strict=True):
            optimizer.load_state_dict(state)

    def save(self) -> None:
        save(
            self.checkpoint,
            network=self.network.state_dict(),
            optimizers=[optimizer.state_dict() for optimizer in self.optimizers],
            squares=self.squares,
            step=self.step,
            settings=repr(self.settings),
        )
        self.network.export(self.model, self.about)

    def run(self, batches: Batches, until: int | None = None) -> Path:
        """Train up to step `until`, or to the end. Returns the exported model."""
        until = until or self.settings.steps
        recent: list[Lesson] = []
        steps = range(self.step, until)
        for step in self.journal.track(steps, tr("Training"), self.settings.steps, self.step):
            warm = step >= _COLD_STEPS or self.words_only
            examples = batches(random.Random(f"{self.settings.seed} {step}"), warm)
            recent += self._learn(examples, warm)
            self.step = step + 1
            saving = self.step % _SAVE_EVERY == 0 or self.step == until
            if saving:
                self.save()
            if saving or self.step % _PLOT_EVERY == 0:
                self._report(recent, aloud=saving)
                recent = []
        if not steps:  # a run may have been stopped between its checkpoint and its export
            self.network.export(self.model, self.about)
        return self.model

    def _report(self, lessons: list[Lesson], aloud: bool) -> None:
        cost = fmean([-math.log(lesson.fit + 1e-9) for lesson in lessons] or [0])
        named = fmean([lesson.named for lesson in lessons] or [0])
        self.journal.plot("Cost of a line", self.step, cost)
        self.journal.plot("Meter named", self.step, named)
        if aloud:
            self.journal.say(f"step {self.step}: cost {cost:.3f}, meter named {named:.2%}")

    def _pace(self) -> float:
        """The share of the learning rates to use: up quickly, level, then down to nothing."""
        left = 1 - self.step / self.settings.steps
        return self.settings.pace * min((self.step + 1) / 30, 1, 0.02 + left / 0.7)

    def _learn(self, examples: list[Example], warm: bool) -> list[Lesson]:
        labelled = [(e, labels) for e in examples if (labels := self.labeller.label(e))]
        packed, places = pack([labels.table for _, labels in labelled])
        letters = torch.as_tensor(np.pad(packed, ((0, -len(packed) % _PADDED_TO), (0, 0))))
        rows, known, vectors = self.network.look_up(letters)
        vectors.requires_grad_()
        with half_precision():
            output = self.network.read(letters, vectors)
        values = output.detach().float()
        scores = (
            values[:, :SCORES].reshape(-1, CONTEXTS, len(READINGS)).contiguous().numpy(force=True)
        )
        gradient, posterior = np.zeros_like(scores), np.zeros_like(scores)
        targets = np.zeros((len(letters), NEXT_CASES, QUALITIES), dtype=np.float32)
        lessons = []
        for (example, labels), at in zip(labelled, places, strict=True):
            lesson = teach(
                example, labels, self.labeller.lang, scores[at], gradient[at], posterior[at], warm
            )
            if not example.damaged:
                targets[at] = labels.qualities
                lessons += [lesson] if example.meter and example.meter.share else []
        slopes = _quality_slopes(values[:, SCORES:], targets, posterior)
        slopes = torch.cat([torch.as_tensor(gradient).flatten(1), slopes], 1) / len(labelled)
        output.backward(slopes.to(output.dtype))  # type: ignore[no-untyped-call]
        assert vectors.grad is not None
        if self.words_only:
            known &= torch.isin(letters[:, KEYS], self.only_keys)
        self._update(rows[known], vectors.grad[known])
        return lessons

    def _update(self, rows: Tensor, slopes: Tensor) -> None:
        if not self.words_only:
            torch.nn.utils.clip_grad_norm_(self.network.parameters(), 10.0)
            for optimizer, rate in zip(self.optimizers, (_MATRIX_RATE, _VECTOR_RATE), strict=True):
                optimizer.param_groups[0]["lr"] = rate * self._pace()
                optimizer.step()
                optimizer.zero_grad()
        rows, which = torch.unique(rows, return_inverse=True)
        slopes = torch.zeros(len(rows), slopes.shape[1]).index_add_(0, which, slopes)
        self.squares[rows] += slopes.square().mean(1)
        # The constant keeps a row still until it has met a real error.
        scale = _LOOKUP_RATE * self._pace() / (self.squares[rows] + 1e-6).sqrt()
        self.network.lookup[rows] -= scale[:, None] * slopes


def _quality_slopes(
    logits: Tensor, targets: NDArray[np.float32], posterior: NDArray[np.float32]
) -> Tensor:
    """Cross-entropy's gradient, in each case as far as the next letter is read that way."""
    cases = posterior.sum(1) @ np.eye(NEXT_CASES, dtype=np.float32)[NEXT_CASE]
    cases[cases.sum(1) == 0, 0] = 1
    wanted = torch.as_tensor(targets * (np.roll(cases, -1, 0)[..., None] + 0.05))
    chances = logits.reshape(wanted.shape).softmax(-1)
    return (chances * wanted.sum(-1, keepdim=True) - wanted).flatten(1)
