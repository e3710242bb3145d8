"""The training loop of the shipped language models."""

import math
import random
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from statistics import mean
from typing import NamedTuple

import torch
from torch import Tensor, nn

from poetstudio.compose.cues import PASSAGE, POINTERS, Context
from poetstudio.compose.words import LINE_END, SPECIAL, UNKNOWN
from poetstudio.errors import InputError
from poetstudio.trainers.checkpoints import load, save
from poetstudio.trainers.devices import set_up
from poetstudio.trainers.journal import Journal
from poetstudio.trainers.settings import VerseSettings
from poetstudio.trainers.verse.network import VECTOR, Network, Words, pieces, suffix_table
from poetstudio.translation import tr

Lines = list[list[str]]  # the words of each

_NEGATIVES = 600  # words beside a batch's own that stand for the whole vocabulary
_RATE, _PIECES_RATE = 0.006, 0.06
_PLOT_EVERY, _SAVE_EVERY = 20, 300
_SORTED_RUN = 1000  # passages that are sorted by length together, so that little is padding


class Batch(NamedTuple):
    cues: Tensor  # [passage, place, column]
    wanted: Tensor  # [passage, place]; -1 past a passage's end
    recent: Tensor  # the wanted word's share of the passage's rarer words so far


def vocabulary(poems: list[Lines], most: int) -> Counter[str]:
    """The commonest words, commonest first. A word that occurs once is as likely a misprint."""
    counts = Counter(word for poem in poems for line in poem for word in line)
    kept = {word: count for word, count in counts.most_common(most) if count > 1}
    ends, unknown = sum(map(len, poems)), counts.total() - sum(kept.values())
    return Counter(dict(zip(SPECIAL, (ends, unknown + 1), strict=True)) | kept)


def passages(poem: Lines, first: int = PASSAGE) -> list[Lines]:
    return [poem[:first], *(poem[at : at + PASSAGE] for at in range(first, len(poem), PASSAGE))]


def _size(passage: Lines) -> int:
    return sum(map(len, passage)) + len(passage)


def _groups(found: list[Lines], words: int) -> Iterator[list[Lines]]:
    group: list[Lines] = []
    for passage in sorted(found, key=_size):
        group.append(passage)
        if len(group) * _size(passage) >= words:
            yield group
            group = []
    if group:
        yield group


def _epochs(poems: list[Lines], words: int, chance: random.Random) -> Iterator[list[Lines]]:
    while True:
        firsts = (PASSAGE, PASSAGE, PASSAGE - 2, PASSAGE - 4)
        found = [passage for poem in poems for passage in passages(poem, chance.choice(firsts))]
        chance.shuffle(found)
        runs = (found[at : at + _SORTED_RUN] for at in range(0, len(found), _SORTED_RUN))
        groups = [group for run in runs for group in _groups(run, words)]
        chance.shuffle(groups)
        yield from groups


def _batch(group: list[Lines], ids: dict[str, int]) -> Batch:
    cues, wanted, recent = [], [], []
    for passage in group:
        context, rows, targets, shares = Context(ids), [], [], []
        for line in passage:
            rows += context.cues(line)
            targets += (words := [*map(context.id, line), LINE_END])
            total = context.recent.total() or 1
            shares += [context.recent[word] / total for word in words]
            context.add(line)
        cues.append(torch.tensor(rows))
        wanted.append(torch.tensor(targets))
        recent.append(torch.tensor(shares))
    pad = nn.utils.rnn.pad_sequence
    return Batch(pad(cues, True), pad(wanted, True, -1), pad(recent, True))


class Learner:
    """A run in `settings.out`, which goes on from its checkpoint if it has one."""

    def __init__(self, settings: VerseSettings, counts: Counter[str]) -> None:
        set_up(settings)
        self.journal = Journal(settings.out)
        self.settings, self.step = settings, 0
        self.ids = {word: at for at, word in enumerate(counts)}
        self.rows: dict[str, int] = {}  # of each piece
        self.pieces = torch.tensor(
            [[self.rows.setdefault(p, len(self.rows)) for p in pieces(word)] for word in counts]
        )
        self.suffixes = suffix_table(list(counts))
        shares = torch.tensor(list(counts.values())) / counts.total()
        self.priors = shares.log()
        self.drawn = (_NEGATIVES * shares**0.6 / (shares**0.6).sum()).clamp(max=1)
        # A piece's last number adds to its words' bias.
        self.table = nn.EmbeddingBag(len(self.rows), VECTOR + 1, mode="sum", sparse=True)
        nn.init.normal_(self.table.weight, std=0.02)
        self.network = Network(settings.width, settings.dropout)
        self.optimizers = [
            torch.optim.AdamW(self.network.parameters(), _RATE, (0.9, 0.98), 1e-8, 0.05),
            torch.optim.Adagrad(self.table.parameters(), initial_accumulator_value=1e-6),
        ]
        self.checkpoint = settings.out / "checkpoint.pt"
        if self.checkpoint.exists() or settings.start:
            self._load(resuming=self.checkpoint.exists())

    def _load(self, resuming: bool) -> None:
        saved = load(
            self.checkpoint if resuming or not self.settings.start else self.settings.start
        )
        if (
            "pieces" not in saved
            or len(saved["network"]["lstm.bias_ih_l0"]) != 4 * self.settings.width
        ):
            raise InputError(tr("The checkpoint is not that of a verse model of this width."))
        self.network.load_state_dict(saved["network"])
        for row, piece in enumerate(saved["pieces"]):
            if piece in self.rows:
                self.table.weight.data[self.rows[piece]] = saved["table"][row]
        if resuming:
            self.step = saved["step"]
            for optimizer, state in zip(self.optimizers, saved["optimizers"], strict=True):
                optimizer.load_state_dict(state)

    def words(self, chosen: Tensor | slice = slice(None)) -> Words:
        parts = self.pieces[chosen]
        kept = torch.ones(parts.shape)
        if self.network.training:  # so that a word's smaller pieces must carry it too
            kept[:, :2] = torch.rand(len(parts), 1) >= self.settings.word_dropout
        summed = self.table(parts, per_sample_weights=kept)
        biases = self.priors[chosen] + summed[:, VECTOR]
        return Words(summed[:, :VECTOR].contiguous(), biases, self.suffixes[:, chosen])

    def _loss(self, batch: Batch) -> Tensor:
        """Of each word. Training leaves out most rare words, and weighs up those that it draws."""
        cues, real = batch.cues.clone(), batch.wanted >= 0
        drawn = self.drawn.clone() if self.network.training else torch.ones_like(self.drawn)
        drawn[cues[..., : POINTERS.stop]] = drawn[UNKNOWN] = 1
        chosen = torch.rand(len(drawn)) < drawn
        words, rows = self.words(chosen), chosen.cumsum(0) - 1
        words = words._replace(biases=words.biases - drawn[chosen].log())
        cues[..., : POINTERS.stop] = rows[cues[..., : POINTERS.stop]]
        hidden, given, _ = self.network.read(cues, words.vectors)
        cues, wanted = cues[real], rows[batch.wanted[real]]
        logits, sources = self.network.predict(hidden[real], given[real], cues, words)
        fresh = (-nn.functional.cross_entropy(logits, wanted, reduction="none")).exp()
        pointed = cues[:, POINTERS] == wanted[:, None]
        chances = torch.cat([fresh[:, None], pointed, batch.recent[real][:, None]], 1)
        return -((chances * sources.softmax(1)).sum(1) + 1e-12).log()

    @torch.no_grad()
    def perplexity(self, poems: list[Lines]) -> float:
        """Over words and line ends, with all unknown words as one."""
        self.network.eval()
        groups = _groups([passage for poem in poems for passage in passages(poem)], 500)
        return math.exp(torch.cat([self._loss(_batch(g, self.ids)) for g in groups]).mean())

    def run(self, poems: list[Lines], held_out: list[Lines]) -> None:
        steps = self.settings.steps
        groups = _epochs(poems, self.settings.batch, random.Random(self.settings.seed))
        groups, losses = islice(groups, self.step, steps), []
        for group in self.journal.track(groups, tr("Training"), steps, self.step):
            losses.append(self._learn(_batch(group, self.ids)))
            self.step += 1
            if self.step % _PLOT_EVERY == 0:
                self.journal.plot("Loss", self.step, mean(losses[-_PLOT_EVERY:]), "training")
            if self.step % _SAVE_EVERY == 0 or self.step == steps:
                save(
                    self.checkpoint,
                    network=self.network.state_dict(),
                    pieces=list(self.rows),
                    table=self.table.weight.data,
                    optimizers=[optimizer.state_dict() for optimizer in self.optimizers],
                    step=self.step,
                    settings=repr(self.settings),
                )
                if held_out:
                    perplexity = self.perplexity(held_out)
                    self.journal.plot("Loss", self.step, math.log(perplexity), "held out")
                    self.journal.say(f"step {self.step}: held-out loss {math.log(perplexity):.3f}")
        self.network.eval()

    def _learn(self, batch: Batch) -> float:
        self.network.train()
        loss = self._loss(batch).mean()
        loss.backward()  # type: ignore[no-untyped-call]
        nn.utils.clip_grad_norm_(self.network.parameters(), 0.5)
        left = 1 - self.step / self.settings.steps
        pace = min((self.step + 1) / 20, 1, 0.02 + left / 0.6)
        with torch.sparse.check_sparse_tensor_invariants(False):  # type: ignore[no-untyped-call]
            for optimizer, rate in zip(self.optimizers, (_RATE, _PIECES_RATE), strict=True):
                optimizer.param_groups[0]["lr"] = rate * pace
                optimizer.step()
                optimizer.zero_grad()
        return loss.item()
