"""The training loop of the shipped language models."""

import math
from collections import Counter
from statistics import mean

import torch
from torch import Tensor, nn

from poetstudio.compose.features import POINTERS
from poetstudio.compose.words import SPECIAL, UNKNOWN
from poetstudio.errors import InputError
from poetstudio.trainers.checkpoints import load, save
from poetstudio.trainers.devices import half_precision, set_up
from poetstudio.trainers.journal import Journal
from poetstudio.trainers.settings import VerseSettings
from poetstudio.trainers.verse.batches import Batch, Lines, Worded, in_order, shuffled
from poetstudio.trainers.verse.network import Network, Words, pieces, suffix_table
from poetstudio.translation import tr

_NEGATIVES = 0.3  # for each word of a batch, others that stand for the whole vocabulary
_RATE, _PIECES_RATE = 0.006, 0.06
_RATE_WIDTH = 256  # a wider LSTM needs smaller steps
_PLOT_EVERY, _SAVE_EVERY = 20, 300
_LYRIC_WORTH = 5  # uses of a word elsewhere that count as one in a lyric


def vocabulary(texts: Worded, most: int) -> Counter[str]:
    """The commonest words, commonest first. A word that occurs once is as likely a misprint."""
    counts, elsewhere = (
        Counter(word for poem in poems for line in poem for word in line)
        for poems in (texts.lyrics, texts.other_verse + texts.prose)
    )
    ends, total = sum(map(len, texts.lyrics)), counts.total()
    in_lyrics = counts.copy()
    counts.update({word: count // _LYRIC_WORTH for word, count in elsewhere.items()})
    kept = {word: count for word, count in counts.most_common(most) if count > 1}
    unknown = total - sum(in_lyrics[word] for word in kept)
    scale = counts.total() / max(total, 1)
    special = round(scale * ends), round(scale * unknown) + 1
    return Counter(dict(zip(SPECIAL, special, strict=True)) | kept)


def _sizes(weights: dict[str, Tensor]) -> dict[str, torch.Size]:
    return {name: each.shape for name, each in weights.items()}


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
        self.drawn = (_NEGATIVES * settings.batch * shares**0.6 / (shares**0.6).sum()).clamp(max=1)
        # A piece's last number adds to its words' bias.
        self.table = nn.EmbeddingBag(len(self.rows), settings.vector + 1, mode="sum", sparse=True)
        nn.init.normal_(self.table.weight, std=0.02)
        self.network = Network(settings.width, settings.vector, settings.layers, settings.dropout)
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
        if "pieces" not in saved or _sizes(saved["network"]) != _sizes(self.network.state_dict()):
            raise InputError(tr("The checkpoint is not that of a verse model of this size."))
        self.network.load_state_dict(saved["network"])
        shared = [(at, self.rows[p]) for at, p in enumerate(saved["pieces"]) if p in self.rows]
        theirs, ours = torch.tensor(shared, dtype=torch.int64).reshape(-1, 2).T
        self.table.weight.data[ours] = saved["table"][theirs]
        if resuming:
            self.step = saved["step"]
        if resuming and saved["pieces"] == list(self.rows):  # the data folder may have grown
            for optimizer, state in zip(self.optimizers, saved["optimizers"], strict=True):
                optimizer.load_state_dict(state)

    def words(self, chosen: Tensor | slice = slice(None)) -> Words:
        parts = self.pieces[chosen]
        kept = torch.ones(parts.shape)
        if self.network.training:  # so that a word's smaller pieces must carry it too
            kept[:, :2] = torch.rand(len(parts), 1) >= self.settings.word_dropout
        summed = self.table(parts, per_sample_weights=kept)
        biases = self.priors[chosen] + summed[:, -1]
        return Words(summed[:, :-1].contiguous(), biases, self.suffixes[:, chosen])

    def _loss(self, batch: Batch) -> Tensor:
        """Of each word. Training leaves out most rare words, and weighs up those that it draws."""
        cues, wanted, recent = map(torch.tensor, batch)
        real = wanted >= 0
        drawn = self.drawn.clone() if self.network.training else torch.ones_like(self.drawn)
        drawn[cues[..., : POINTERS.stop]] = drawn[UNKNOWN] = 1
        chosen = torch.rand(len(drawn)) < drawn
        words, rows = self.words(chosen), chosen.cumsum(0) - 1
        words = words._replace(biases=words.biases - drawn[chosen].log())
        cues[..., : POINTERS.stop] = rows[cues[..., : POINTERS.stop]]
        hidden, given, _ = self.network.read(cues, words.vectors)
        cues, wanted = cues[real], rows[wanted[real]]
        logits, sources = self.network.predict(hidden[real], given[real], cues, words)
        fresh = (-nn.functional.cross_entropy(logits, wanted, reduction="none")).exp()
        pointed = cues[:, POINTERS] == wanted[:, None]
        chances = torch.cat([fresh[:, None], pointed, recent[real][:, None]], 1)
        return -((chances * sources.float().softmax(1)).sum(1) + 1e-12).log()

    @torch.no_grad()
    def perplexity(self, poems: list[Lines]) -> float:
        """Over words and line ends, with all unknown words as one."""
        self.network.eval()
        batches = in_order(poems, self.ids, self.settings.batch)
        return math.exp(torch.cat([self._loss(batch) for batch in batches]).mean())

    def run(self, texts: Worded, held_out: list[Lines]) -> None:
        steps, losses = self.settings.steps, []
        batches = shuffled(texts, self.ids, self.settings, self.step)
        for batch in self.journal.track(batches, tr("Training"), steps, self.step):
            losses.append(self._learn(batch))
            self.step += 1
            if self.step % _PLOT_EVERY == 0:
                self.journal.plot("Loss", self.step, mean(losses[-_PLOT_EVERY:]), "training")
            if self.step % max(_SAVE_EVERY, steps // 15) == 0 or self.step == steps:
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
        with half_precision():
            loss = self._loss(batch).mean()
        loss.backward()  # type: ignore[no-untyped-call]
        nn.utils.clip_grad_norm_(self.network.parameters(), 0.5)
        left = 1 - self.step / self.settings.steps
        pace = min((self.step + 1) / 20, 1, 0.02 + left / 0.6)
        rates = _RATE * min(_RATE_WIDTH / self.settings.width, 1) ** 0.5, _PIECES_RATE
        with torch.sparse.check_sparse_tensor_invariants(False):  # type: ignore[no-untyped-call]
            for optimizer, rate in zip(self.optimizers, rates, strict=True):
                optimizer.param_groups[0]["lr"] = rate * pace
                optimizer.step()
                optimizer.zero_grad()
        return loss.item()
