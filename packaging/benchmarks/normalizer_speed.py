"""How fast text is normalized: `python packaging/benchmarks/normalizer_speed.py DATA`.

All times are the processor's, so that a busy machine gives about the same.
"""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from poetstudio.normalize.grammar import TextLang
from poetstudio.normalize.normalizer import Normalizer
from poetstudio.normalize.spelling import spelling_changes
from poetstudio.trainers.normalizer import data
from poetstudio.trainers.normalizer.data import Sentence
from poetstudio.trainers.normalizer.generated import made_up

_SINGLES = 300
_GENERATED = 5000
_JOINED = 3  # generated sentences in a line, for a span in every four tokens


def _seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def _spread(times: list[float]) -> str:
    slow = sorted(times)[int(0.99 * len(times))]
    return f"median {1000 * median(times):.1f} ms, 99th percentile {1000 * slow:.1f} ms"


def library(english: Sequence[Sentence], generated: int = _GENERATED) -> Iterator[str]:
    """Each text is new to the normalizer when it is timed, so no token has been remembered."""
    normalizer, tokens = Normalizer(), [sentence.texts for sentence in english]
    yield f"first sentence: {_seconds(lambda: normalizer.speak('the BBC in 1984', 'en')):.2f} s"
    rate = sum(map(len, tokens)) / max(
        _seconds(lambda: normalizer.speak_tokens(tokens, "en")), 1e-9
    )
    yield f"en, cut into tokens: {rate:,.0f} tokens a second"
    texts: dict[TextLang, list[list[str]]] = {"en": tokens}
    for lang in ("fa", "ur"):
        short = [sentence.texts for sentence in islice(made_up(lang, Random(1)), generated)]
        starts = range(0, len(short), _JOINED)
        texts[lang] = [[text for s in short[at : at + _JOINED] for text in s] for at in starts]
    for language, sentences in texts.items():
        lines = [" ".join(sentence) for sentence in sentences]
        normalizer.speak("1", language)
        singles = [_seconds(partial(normalizer.speak, line, language)) for line in lines[:_SINGLES]]
        bulk = _seconds(partial(normalizer.speak, "\n".join(lines), language))
        rate = sum(map(len, sentences)) / max(bulk, 1e-9)
        yield f"{language}, raw: {rate:,.0f} tokens a second; a sentence, {_spread(singles)}"


def spelling() -> Iterator[str]:
    line = "كتاب ها را مي خوانم ، و دلِ مـــن\n"
    yield f"spelling, first line: {_seconds(lambda: spelling_changes(line, 'fa')):.2f} s"
    yield f"spelling, 10,000 lines: {_seconds(lambda: spelling_changes(line * 10_000, 'fa')):.2f} s"


def command(english: Sequence[Sentence]) -> Iterator[str]:
    tokens = "\n".join(text for sentence in english for text in (*sentence.texts, "<eos>"))
    for name, text, options in (
        ("a Persian line", "سال ۱۴۰۲", []),
        ("an English line", "the BBC in 1984", []),
        ("all the tokens", tokens, ["--tokens"]),
    ):
        before, line = os.times(), [sys.executable, "-m", "poetstudio", "normalize", *options]
        subprocess.run(line, input=text.encode(), stdout=subprocess.DEVNULL, check=True)
        yield f"command, {name}: {sum(os.times()[2:4]) - sum(before[2:4]):.2f} s"


def panel(english: Sequence[Sentence], home: str) -> Iterator[str]:
    """From a new text to its drawn result, apart from the pause for more keys."""
    os.environ.update(QT_QPA_PLATFORM="offscreen", XDG_CONFIG_HOME=home)
    from PySide6.QtWidgets import QApplication

    from poetstudio.gui.main_window import MainWindow
    from poetstudio.gui.normalize.panel import MAX_CHARACTERS, NormalizePanel

    application = QApplication([])
    window = MainWindow(Path(home) / "poet.db")
    window.editor.live.start()
    widget = NormalizePanel(window.context, window.editor)
    widget.resize(350, 800)
    widget.show()
    widget.from_paste.click()

    def show(text: str) -> None:
        widget.scratch.setPlainText(text)
        widget.refresh()
        while not widget.settled or window.status.text():
            application.processEvents()
            time.sleep(0.002)
        widget.grab()

    lines = [" ".join(sentence.texts) for sentence in english]
    show("the BBC in 1984")
    yield f"pane, a sentence: {_spread([_seconds(partial(show, line)) for line in lines[:100]])}"
    urdu = "۱۴ اگست ۱۹۴۷ء کو اقبالؒ کے 25 شعر پڑھے گئے\n" * MAX_CHARACTERS
    for name, text in (("English", "\n".join(lines)), ("Urdu", urdu)):
        seconds = _seconds(partial(show, text[:MAX_CHARACTERS]))
        yield f"pane, {MAX_CHARACTERS:,} characters of {name}: {seconds:.2f} s"
    window.close()


if __name__ == "__main__":
    sample = data.sentences(Path(sys.argv[1]), "en-dev")
    with TemporaryDirectory() as folder:
        for part in (library(sample), spelling(), command(sample), panel(sample, folder)):
            for figure in part:
                print(figure, flush=True)
