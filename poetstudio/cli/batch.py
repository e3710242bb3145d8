"""Scanning many poems in order, on every core when there are enough of them."""

from collections.abc import Iterable, Iterator
from functools import cache, partial
from typing import NamedTuple

from poetstudio.cli.reports import ScanReport
from poetstudio.documents.poem import Poem
from poetstudio.engine import Engine
from poetstudio.parallel import collect_garbage_rarely, on_every_core
from poetstudio.prosody.meter_names import named_meter
from poetstudio.prosody.reading.own_words import OwnWord
from poetstudio.prosody.scanner import Scanner
from poetstudio.prosody.scansion import PoemScansion
from poetstudio.script.languages import LANGS
from poetstudio.script.registers import Register, register_of
from poetstudio.script.scripts import poem_script

_CHUNK = 200  # hemistichs
_WORTH_PROCESSES = 150_000  # bytes; less is done before they have started
_CHUNKS_ALONE = 16  # about as many bytes

Chunk = list[tuple[int, Poem]]  # poems with their numbers


class Job(NamedTuple):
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
    alone = 0 if size > _WORTH_PROCESSES else _CHUNKS_ALONE
    return on_every_core(partial(_scan, job), _chunks(poems), alone)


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


def _scan(job: Job, chunk: Chunk) -> tuple[int, str]:
    scanner = job.scanner
    for lang in LANGS:
        scanner.read_ahead((read.hemistichs for _, read in chunk if read.language == lang), lang)
    pieces = []
    for number, read in chunk:
        lines, lang = read.hemistichs, read.language
        meter = named_meter(job.meter, lang).id if job.meter else None
        if job.each_line:
            register = register_of(lines, lang, job.register)
            scansions = tuple(scanner.scan_lines(lines, lang, meter, register))
            poem = PoemScansion(lang, scansions, register=register, script=poem_script(lines))
        else:
            poem = scanner.scan_poem(lines, lang, meter, by_ear=job.by_ear, register=job.register)
        pieces.append(job.report.of(number, poem, read.lines))
    scanner.forget()  # none comes twice
    size = sum(len(line.text.encode()) + 1 for _, read in chunk for line in read.lines)
    return size, "".join(pieces)
