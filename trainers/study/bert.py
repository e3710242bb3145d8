"""BERT, fine-tuned to name the meter from a line's u-dash string and its phonemes."""

import logging
import random
from collections.abc import Iterator, Sequence
from itertools import islice
from statistics import mean

import numpy as np
import torch
import transformers
from torch import Tensor, nn

from poetstudio.trainers.checkpoints import load, save
from poetstudio.trainers.devices import half_precision, set_up
from poetstudio.trainers.journal import Journal
from poetstudio.trainers.settings import StudySettings
from poetstudio.trainers.study.features import Encoded
from poetstudio.translation import tr

BertInput = tuple[str, str]  # its pattern, and its phonemes

BATCH = 32
_RATE = 2e-4
_LONGEST = 64  # tokens
_PLOT_EVERY, _SAVE_EVERY, _WARM_UP = 10, 100, 40


class Bert:
    """Raises OSError if the model is not on this computer and may not, or cannot, be fetched."""

    def __init__(self, meters: int, settings: StudySettings) -> None:
        set_up(settings)
        transformers.logging.set_verbosity(logging.ERROR)  # it would list the layers left out
        self._settings, self._journal = settings, Journal(settings.out)
        offline = not settings.download
        self._tokenizer = transformers.AutoTokenizer.from_pretrained(
            settings.bert, local_files_only=offline, trust_remote_code=False
        )
        self._network = transformers.BertForSequenceClassification.from_pretrained(
            settings.bert, local_files_only=offline, use_safetensors=True, num_labels=meters,
            num_hidden_layers=settings.layers, hidden_dropout_prob=0,
            attention_probs_dropout_prob=0,
        ).to(torch.get_default_device())  # fmt: skip
        # Phonemes use few of its 29,000 words, and updating them all is a third of a step.
        self._network.get_input_embeddings().requires_grad_(False)

    def _logits(self, lines: Sequence[BertInput]) -> Tensor:
        # The pattern goes first, a token to a syllable, so that each beat keeps its position.
        tokens = self._tokenizer(
            [" ".join(pattern) for pattern, _ in lines], [phonemes for _, phonemes in lines],
            padding=True, truncation=True, max_length=_LONGEST, return_tensors="pt",
        )  # fmt: skip
        with half_precision():
            logits: Tensor = self._network(**tokens.to(torch.get_default_device())).logits
        return logits.float()

    @torch.no_grad()
    def scores(self, lines: Sequence[BertInput]) -> Encoded:
        self._network.eval()
        batches = (self._logits(lines[at : at + BATCH]) for at in range(0, len(lines), BATCH))
        return np.vstack([logits.log_softmax(1).numpy(force=True) for logits in batches])

    def learn(self, name: str, examples: Sequence[tuple[BertInput, int]], steps: int) -> None:
        """Goes on from the checkpoint of this name, which is small as it has only the weights."""
        learning = {n: p for n, p in self._network.named_parameters() if p.requires_grad}
        optimizer = torch.optim.AdamW(learning.values(), _RATE, (0.9, 0.98), fused=True)
        checkpoint, done, losses = self._settings.out / f"{name}.pt", 0, []
        if checkpoint.exists():
            saved = load(checkpoint)
            self._network.load_state_dict(saved["network"], strict=False)
            done = saved["step"]
        self._network.train()
        batches = islice(enumerate(_batches(examples, self._settings.seed), 1), done, steps)
        for step, batch in self._journal.track(batches, tr("Training {}", name), steps, done):
            lines, labels = zip(*batch, strict=True)
            loss = nn.functional.cross_entropy(self._logits(lines), torch.tensor(labels))
            loss.backward()  # type: ignore[no-untyped-call]
            nn.utils.clip_grad_norm_(learning.values(), 1.0)
            pace = min((step - done) / _WARM_UP, 1.02 - step / steps)
            optimizer.param_groups[0]["lr"] = _RATE * pace
            optimizer.step()
            optimizer.zero_grad()
            losses.append(loss.item())
            if step % _PLOT_EVERY == 0:
                self._journal.plot("Loss", step, mean(losses[-_PLOT_EVERY:]), name)
            if step % _SAVE_EVERY == 0 or step == steps:
                save(checkpoint, network={n: p.data for n, p in learning.items()}, step=step)
                self._journal.say(f"{name}, step {step}: loss {mean(losses[-_SAVE_EVERY:]):.3f}")


def _batches(
    examples: Sequence[tuple[BertInput, int]], seed: int
) -> Iterator[list[tuple[BertInput, int]]]:
    chance = random.Random(seed)
    while True:
        shuffled = chance.sample(examples, len(examples))
        yield from (shuffled[at : at + BATCH] for at in range(0, len(shuffled), BATCH))
