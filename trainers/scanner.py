"""The training loop of a language's reader."""

import math
import random
import sys
from collections import Counter
from collections.abc import Callable, Iterable
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from poetstudio.trainers.checkpoints import load, save
from poetstudio.trainers.examples import Example, Lexicon
from poetstudio.trainers.muon import Muon
from poetstudio.trainers.network import Network
from poetstudio.trainers.objective import Lesson, teach
from poetstudio.trainers.settings import ScannerSettings
from torch import Tensor
from tqdm import tqdm

from poetstudio.prosody.lattice import CONTEXTS
from poetstudio.prosody.reader import SCORES, pack
from poetstudio.prosody.readings import NEXT_CASE, NEXT_CASES, QUALITIES, READINGS
from poetstudio.prosody.spelling import KEYS, word_table
from poetstudio.script.letters import WORD, Lang, bare

# Draws one step's lines. Its second argument says whether the reader is warm.
Batches = Callable[[random.Random, bool], list[Example]]

_COLD_STEPS = 150
_SAVE_EVERY = 250
_PADDED_TO = 512  # letters; each new size costs the matrix library a new plan
_LOOKUP_RATE, _MATRIX_RATE, _VECTOR_RATE = 0.12, 0.004, 0.003


def key_counts(texts: Iterable[str], lang: Lang, least: int) -> Counter[int]:
    """How often each lookup key occurs, for those that occur `least` times."""
    typed: Counter[str] = Counter()
    for text in texts:
        typed.update(WORD.findall(text))
    counts: Counter[int] = Counter()
    for word, count in typed.items():
        if letters := bare(word, lang):
            for key in set(word_table(letters, lang, False)[:, KEYS].ravel().tolist()):
                counts[key] += count
    return Counter({key: count for key, count in counts.items() if count >= least})


class Trainer:
    """A run in `settings.out`, which goes on from its checkpoint if it has one."""

    def __init__(self, settings: ScannerSettings, lexicon: Lexicon) -> None:
        torch.manual_seed(settings.seed)
        torch.set_num_threads(settings.threads)
        self.settings, self.lexicon = settings, lexicon
        self.network = Network(
            settings.width, settings.rows, settings.dropout, settings.lookup_dropout
        )
        matrices = [p for p in self.network.layers.parameters() if p.ndim == 2]
        others = [p for p in self.network.parameters() if not any(p is m for m in matrices)]
        self.optimizers = [
            Muon(matrices, _MATRIX_RATE, decay=0.02),
            torch.optim.AdamW(others, _VECTOR_RATE, (0.9, 0.98), weight_decay=0.01),
        ]
        self.squares = torch.zeros(settings.rows)  # Adagrad's, for each row of the lookup table
        self.step = 0
        self.checkpoint = settings.out / "checkpoint.pt"
        self.model = settings.out / f"scanner-{lexicon.lang}.onnx"
        settings.out.mkdir(parents=True, exist_ok=True)
        if self.checkpoint.exists():
            self._resume()
        elif settings.start:
            self.network.load_state_dict(load(settings.start)["network"])
        self.bfloat16 = torch.cpu._is_avx512_bf16_supported()

    def _resume(self) -> None:
        saved = load(self.checkpoint)
        self.network.load_state_dict(saved["network"])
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
        self.network.export(self.model)

    def run(self, batches: Batches, until: int | None = None) -> Path:
        """Train up to step `until`, or to the end. Returns the exported model."""
        until = until or self.settings.steps
        recent: list[Lesson] = []
        for step in tqdm(range(self.step, until), initial=self.step, total=until, disable=None):
            warm = step >= _COLD_STEPS
            examples = batches(random.Random(f"{self.settings.seed} {step}"), warm)
            recent += self._learn(examples, warm)
            self.step = step + 1
            if self.step % _SAVE_EVERY == 0 or self.step == until:
                self.save()
                self._report(recent)
                recent = []
        return self.model

    def _report(self, lessons: list[Lesson]) -> None:
        cost = np.mean([-math.log(lesson.fit + 1e-9) for lesson in lessons] or 0)
        named = np.mean([lesson.named for lesson in lessons] or 0)
        tqdm.write(f"step {self.step}: cost {cost:.3f}, meter named {named:.2%}", sys.stderr)

    def _pace(self) -> float:
        """The share of the learning rates to use: up quickly, level, then down to nothing."""
        left = 1 - self.step / self.settings.steps
        return self.settings.pace * min((self.step + 1) / 30, 1, 0.02 + left / 0.7)

    def _learn(self, examples: list[Example], warm: bool) -> list[Lesson]:
        labelled = [(e, labels) for e in examples if (labels := self.lexicon.label(e))]
        packed, places = pack([labels.table for _, labels in labelled])
        letters = torch.from_numpy(np.pad(packed, ((0, -len(packed) % _PADDED_TO), (0, 0))))
        rows, known, vectors = self.network.look_up(letters)
        vectors.requires_grad_()
        with torch.autocast("cpu", torch.bfloat16, self.bfloat16):
            output = self.network.read(letters, vectors)
        values = output.detach().float()
        scores = values[:, :SCORES].reshape(-1, CONTEXTS, len(READINGS)).contiguous().numpy()
        gradient, posterior = np.zeros_like(scores), np.zeros_like(scores)
        targets = np.zeros((len(letters), NEXT_CASES, QUALITIES), dtype=np.float32)
        lessons = []
        for (example, labels), at in zip(labelled, places, strict=True):
            lesson = teach(
                example, labels, self.lexicon.lang, scores[at], gradient[at], posterior[at], warm
            )
            if not example.damaged:
                targets[at] = labels.qualities
                lessons += [lesson] if example.meter and example.meter.share else []
        slopes = _quality_slopes(values[:, SCORES:], targets, posterior)
        slopes = torch.cat([torch.from_numpy(gradient).flatten(1), slopes], 1) / len(labelled)
        output.backward(slopes.to(output.dtype))  # type: ignore[no-untyped-call]
        assert vectors.grad is not None
        self._update(rows[known], vectors.grad[known])
        return lessons

    def _update(self, rows: Tensor, slopes: Tensor) -> None:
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
    cases = (torch.from_numpy(posterior).sum(1) @ torch.eye(NEXT_CASES)[NEXT_CASE]).numpy()
    cases[cases.sum(1) == 0, 0] = 1
    wanted = torch.from_numpy(targets * (np.roll(cases, -1, 0)[..., None] + 0.05))
    chances = logits.reshape(wanted.shape).softmax(-1)
    return (chances * wanted.sum(-1, keepdim=True) - wanted).flatten(1)
