"""The English data, in Sproat and Jaitly's format."""

import lzma
import re
import zlib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from poetstudio.errors import InputError
from poetstudio.normalize.grammar import TextLang
from poetstudio.script.files import decode
from poetstudio.translation import tr

_QUOTA = 1000
_HELD_OUT = 10  # one sentence in so many


class TokenRow(NamedTuple):
    label: str  # the class
    written: str
    spoken: str  # the same as `written` if it stays

    @property
    def changes(self) -> bool:
        return self.spoken != self.written


class Sentence(NamedTuple):
    rows: tuple[TokenRow, ...]
    lang: TextLang = "en"
    weight: float = 1.0

    @property
    def texts(self) -> list[str]:
        return [row.written for row in self.rows]

    @property
    def odds(self) -> float:
        """The weight for training, drawn in so that no few sentences outweigh all the others."""
        return min(0.1 + 2 * self.weight, 4)

    @property
    def lot(self) -> int:
        """A number for dealing sentences into parts, the same whichever file they are in."""
        return zlib.crc32(re.sub(r"\W", "", "".join(self.texts)).encode())

    @property
    def held_out(self) -> bool:
        return self.lot % _HELD_OUT == 0


def fields(folder: Path, name: str) -> Iterator[list[str]]:
    """In place of the folder, a lone file serves as `en-train`."""
    paths = [folder] if folder.is_file() else [folder / f"{name}.tsv{end}" for end in ("", ".xz")]
    if not (path := next(filter(Path.exists, paths), None)):
        raise InputError(tr("{} has no readable {}.tsv or {}.tsv.xz.", folder, name, name))
    try:
        data = lzma.decompress(path.read_bytes()) if path.suffix == ".xz" else path.read_bytes()
    except lzma.LZMAError as error:
        raise InputError(tr("{} is damaged.", path)) from error
    lines = decode(data, path.name).split("\n")
    for number, line in enumerate(lines, 1):
        parts = line.removesuffix("\r").split("\t")
        if len(parts) < 3 and line.strip() and parts[0] != "<eos>":
            raise InputError(
                tr("Line {} of {} is not class, written and spoken.", number, path.name)
            )
        if line.strip():
            yield parts


def row_of(parts: list[str]) -> TokenRow:
    label, written, spoken = parts[:3]
    stays = spoken in ("<self>", "sil", written)
    return TokenRow(
        label, written, written if stays else " ".join(spoken.replace("_letter", "").split())
    )


def sentences(folder: Path, name: str) -> list[Sentence]:
    found: list[list[TokenRow]] = [[]]
    for parts in fields(folder, name):
        if parts[0] == "<eos>":
            found.append([])
        else:
            found[-1].append(row_of(parts))
    return [Sentence(tuple(rows)) for rows in found if rows]


def english(folder: Path) -> list[Sentence]:
    """`en-train`, weighted to undo its balance of classes.

    Its order shows how it was drawn: a sentence was taken while one of its classes had fewer
    than a thousand tokens. So it stands for more sentences the earlier its classes were full.
    """
    found = sentences(folder, "en-train")
    if not found:
        raise InputError(tr("{} has no sentences.", folder))
    if folder.is_file():  # another sample, which was not drawn so
        return found
    counts: Counter[str] = Counter()
    full: dict[str, int] = {}  # the last sentence taken for each class
    for at, sentence in enumerate(found):
        full |= {row.label: at for row in sentence.rows if counts[row.label] < _QUOTA}
        counts.update(row.label for row in sentence.rows)
    full |= {label: len(found) - 1 for label in full if counts[label] < _QUOTA}
    wanted_until = np.array([max(full[row.label] for row in s.rows) for s in found])
    searched, taken, start = np.zeros(len(found)), 1.0, 0
    for stop in sorted(set(full.values())):
        searched[stop:] += (stop + 1 - start) / taken
        # Of the sentences that were wanted so far, only this share still would be.
        so_far = wanted_until[: stop + 1]
        taken *= ((so_far > stop).sum() + 1) / ((so_far >= stop).sum() + 1)
        start = stop + 1
    weights = 1 / searched[wanted_until]
    weights /= weights.mean()
    return [s._replace(weight=w) for s, w in zip(found, weights.tolist(), strict=True)]


def proteno(folder: Path) -> list[Sentence]:
    """Proteno's sentences. Only some of their tokens are cut as the benchmark's: see `whole`."""
    return sentences(folder, "en-train-proteno") if folder.is_dir() else []


_JOINS = re.compile(
    r"(?i)(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec).*|.*\d.*|[-/:%$£€&'#]|bce?|ad|ce|s"
)


def whole(sentence: Sentence, at: int) -> bool:
    """Whether a word or a number of Proteno's would be a token of the benchmark's too."""
    rows, row = sentence.rows, sentence.rows[at]
    near = rows[max(at - 1, 0) : at] + rows[at + 1 : at + 2]
    if row.written.isalpha():
        joined = any(re.match(r"[-/&']|s$|\d", other.written) for other in near)
        return len(row.written) > 1 and not (joined and row.changes)
    around = rows[max(at - 2, 0) : at] + rows[at + 1 : at + 3]
    joined = any(_JOINS.fullmatch(other.written) for other in around)
    return row.written.isdecimal() and not joined and not any(other.changes for other in near)
