"""Scanning many poems in order, on every core when there are enough of them."""

import os
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from functools import cache
from multiprocessing import get_context
from typing import NamedTuple

from poetstudio.cli.options import collect_garbage_rarely
from poetstudio.cli.reports import ScanReport
from poetstudio.documents.poem import Poem
from poetstudio.engine import Engine
from poetstudio.prosody.meter_names import named_meter
from poetstudio.prosody.reading.own_words import OwnWord
from poetstudio.prosody.scanner import Scanner
from poetstudio.prosody.scansion import PoemScansion
from poetstudio.script.detect import detect_lang
from poetstudio.script.letters import Lang
from poetstudio.script.registers import Register, register_of
from poetstudio.script.scripts import poem_script

_CHUNK = 200  # hemistichs
_WORTH_PROCESSES = 150_000  # bytes; less is done before they have started
_MOST_PROCESSES = 8

Chunk = list[tuple[int, Poem]]  # poems with their numbers


class Job(NamedTuple):
    lang: Lang | None
    register: Register | None
    meter: str | None
    each_line: bool
    by_ear: bool
    report: ScanReport
    own_words: tuple[OwnWord | str, ...]

    @property
    def scanner(self) -> Scanner:
        """Each process has its own."""
        return _engine(self.own_words).scanner()


def scan_poems(poems: Iterable[Poem], job: Job, size: int) -> Iterator[tuple[int, str]]:
    """Pieces of the report, each with the bytes that it covers. `size` is 0 where unknown."""
    chunks = _chunks(poems)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    processes = min(cores or 1, _MOST_PROCESSES)
    done = 0
    while processes == 1 or max(size, done) < _WORTH_PROCESSES:
        if not (chunk := next(chunks, None)):
            return
        yield (piece := _scan(chunk, job))
        done += piece[0]
    with ProcessPoolExecutor(processes, get_context("spawn")) as pool:
        # `pool.map` would read all the input first.
        waiting: deque[Future[tuple[int, str]]] = deque()
        for chunk in chunks:
            waiting.append(pool.submit(_scan, chunk, job))
            if len(waiting) > 2 * processes:
                yield waiting.popleft().result()
        yield from (future.result() for future in waiting)


def _chunks(poems: Iterable[Poem]) -> Iterator[Chunk]:
    chunk: Chunk = []
    size = 0
    for number, poem in enumerate(poems):
        chunk.append((number, poem))
        size += len(poem.lines)
        if size >= _CHUNK:
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk


@cache
def _engine(own_words: tuple[OwnWord | str, ...]) -> Engine:
    collect_garbage_rarely()
    return Engine(own_words)


def _scan(chunk: Chunk, job: Job) -> tuple[int, str]:
    scanner = job.scanner
    scanner.read_ahead((poem.hemistichs for _, poem in chunk), job.lang)
    pieces = []
    for number, read in chunk:
        lines = read.hemistichs
        lang = job.lang or detect_lang(lines)
        meter = named_meter(job.meter, lang).id if job.meter else None
        if job.each_line:
            register = register_of(lines, lang, job.register)
            scansions = tuple(scanner.scan_lines(lines, lang, meter, register))
            poem = PoemScansion(lang, scansions, register=register, script=poem_script(lines))
        else:
            poem = scanner.scan_poem(lines, lang, meter, by_ear=job.by_ear, register=job.register)
        pieces.append(job.report.of(number, poem, read.lines))
    size = sum(len(line.text.encode()) + 1 for _, read in chunk for line in read.lines)
    return size, "".join(pieces)
