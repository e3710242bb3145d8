"""`poetstudio print` of a book and of single lines, at a usual size and at ten times that.

`python packaging/benchmarks/print_speed.py POEMS`, with at least 300 Persian poems of 8 to 24
lines. It prints a table in seconds, with the command's start.
"""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from itertools import chain, cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from poetstudio.trainers.datasets import poems_in

_BOOK, _LINES = 300, 5000


def _seconds(text: str, out: Path, script: str) -> float:
    (source := out.with_name("poems.txt")).write_text(text, "utf-8")
    command = [sys.executable, "-m", "poetstudio", "print", str(source), str(out), "--force"]
    began = time.perf_counter()
    subprocess.run([*command, f"--script={script}"], check=True, capture_output=True)
    return time.perf_counter() - began


def benchmark(poems: list[list[str]], folder: Path) -> Iterator[str]:
    ghazals = [poem for poem in poems if 8 <= len(poem) <= 24]

    def book(times: int) -> str:
        return "\n\n\n".join(map("\n".join, islice(cycle(ghazals), _BOOK * times)))

    def single_lines(times: int) -> str:
        """Of all lengths, so that they are not paired."""
        lines = islice(cycle(chain(*ghazals)), _LINES * times)
        return "\n".join(" ".join(line.split()[: 1 + at % 8]) for at, line in enumerate(lines))

    for name, text, ending, script in (
        ("A book of 300 poems", book, "pdf", "naskh"),
        ("A book of 300 poems", book, "pdf", "nastaliq"),
        ("A book of 300 poems", book, "docx", "naskh"),
        ("A book of 300 poems", book, "docx", "nastaliq"),
        ("5,000 single lines", single_lines, "docx", "naskh"),
    ):
        usual, large = (_seconds(text(n), folder / f"out.{ending}", script) for n in (1, 10))
        yield f"| {name}, as .{ending} in {script.title()} | {usual:.1f} | {large:.1f} |"


if __name__ == "__main__":
    with TemporaryDirectory() as home:
        os.environ |= dict.fromkeys(("XDG_DATA_HOME", "XDG_CONFIG_HOME"), home)
        for row in benchmark(poems_in(Path(sys.argv[1])), Path(home)):
            print(row, flush=True)
