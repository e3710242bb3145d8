"""The scanner's speed beside XLM-R base, on the same lines and in the same run."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from random import Random

import torch
from transformers import AutoModel, AutoTokenizer

from poetstudio.prosody.scanner import Scanner
from poetstudio.script.letters import Lang

_RIVAL = "FacebookAI/xlm-roberta-base"
_ALONE, _RIVAL_ALONE, _RIVAL_BULK, _RIVAL_BATCH = 500, 50, 640, 64
_SHUFFLED = 20_000  # lines


def _seconds(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def _each(action: Callable[[str], object], lines: Sequence[str]) -> list[float]:
    action(lines[0])
    return [1000 * _seconds(lambda: action(line)) for line in lines[1:]]  # noqa: B023


def _run(*arguments: object) -> float:
    command = [sys.executable, "-m", "poetstudio", *map(str, arguments)]
    return _seconds(lambda: subprocess.run(command, stdout=subprocess.DEVNULL, check=True))


@contextmanager
def _saved(text: str) -> Iterator[tuple[Path, str]]:
    """A file with this text, and the option for a corpus of its own."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "poems.txt")
        path.write_text(text, "utf-8")
        yield path, f"--db={path.with_suffix('.db')}"


def _scan(text: str, *options: str) -> float:
    with _saved(text) as (path, db):
        return _run(db, "scan", path, *options)


def _corpus_scan(text: str) -> float:
    with _saved(text) as (path, db):
        _run(db, "corpus", "import", path, "--no-scan")
        return _run(db, "corpus", "scan")


def _rival(lines: list[str]) -> tuple[float, float]:
    """Its milliseconds for one line, and its lines a second in batches of like length."""
    tokenizer, model = AutoTokenizer.from_pretrained(_RIVAL), AutoModel.from_pretrained(_RIVAL)

    def read(texts: str | list[str]) -> None:
        with torch.inference_mode():
            model(**tokenizer(texts, padding=True, return_tensors="pt"))

    alone = statistics.median(_each(read, lines[:_RIVAL_ALONE]))
    sample = sorted(lines[:: max(len(lines) // _RIVAL_BULK, 1)], key=len)
    batches = [sample[at : at + _RIVAL_BATCH] for at in range(0, len(sample), _RIVAL_BATCH)]
    return alone, len(sample) / _seconds(lambda: list(map(read, batches)))


def measure(poems: list[list[str]], lang: Lang) -> Iterator[str]:
    lines = [line for poem in poems for line in poem]
    yield f"{len(lines):,} lines in {len(poems):,} poems, {os.cpu_count()} cores"
    rival_alone, rival_rate = _rival(lines)
    yield f"XLM-R base: {rival_alone:.1f} ms a line alone, {rival_rate:.0f} lines a second in bulk"
    scanner = Scanner()
    spread = lines[:: max(len(lines) // _ALONE, 1)]
    times = _each(lambda line: scanner.scan_line(line, lang), spread)
    alone, slow = statistics.median(times), statistics.quantiles(times, n=20)[-1]
    yield (
        f"library, one line: {alone:.2f} ms ({rival_alone / alone:.0f} times as fast), "
        f"95th percentile {slow:.2f} ms"
    )
    text = "\n\n".join("\n".join(poem) for poem in poems)
    shuffled, jsonl = Random(0).sample(lines, min(len(lines), _SHUFFLED)), "--format=jsonl"
    for name, timed, seconds in (
        ("library, one core", lines, _seconds(lambda: [scanner.scan_poem(p).form for p in poems])),
        ("scan", lines, _scan(text, jsonl)),
        ("scan --each-line, shuffled", shuffled, _scan("\n".join(shuffled), jsonl, "--each-line")),
        ("corpus scan", lines, _corpus_scan(text)),
    ):
        rate = len(timed) / seconds
        yield f"{name}: {rate:,.0f} lines a second ({rate / rival_rate:.1f} times as many)"
    cold = statistics.median(_scan(lines[0]) for _ in range(3))
    yield f"scan, one line from a cold start: {cold:.2f} s"
