"""Asking the composer on a thread of its own, so that neither typing nor scanning waits."""

import traceback
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

from PySide6.QtCore import QObject, Qt, Signal

from poetstudio.compose.wishes import Wishes
from poetstudio.errors import InputError
from poetstudio.translation import tr

if TYPE_CHECKING:
    from poetstudio.compose.composer import Composer

Task = Literal["next", "rest", "repair"]
Shelf = Literal["lines", "words", "rhymes"]

_LINES, _WORDS, _RHYMES = 6, 12, 18


class Question(NamedTuple):
    poem: Sequence[str]
    at: int  # the hemistich at the caret; past the last for a new one
    wishes: Wishes
    model: Path | None
    remembered: list[str]  # as for `Scanner.remember`


class Offer(NamedTuple):
    shelf: Shelf
    shown: str
    text: str | None  # the whole hemistich; None for a rhyme word that cannot come yet
    note: str = ""


class Muse(QObject):
    """Only the answer to the last question is passed on."""

    began = Signal(str, str)  # the task, and the language
    offered = Signal(object)
    ended = Signal(str)  # with the trouble, if there was any
    _answered = Signal(object, object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._worker = ThreadPoolExecutor(1, "composer")
        self._question: Question | None = None
        # Only the worker touches these.
        self._composer: Composer | None = None
        self._set_up_for: tuple[Path | None, list[str]] | None = None
        self._answered.connect(self._pass_on, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        return self._question is not None

    def ask(self, question: Question | None) -> None:
        """None withdraws the last question."""
        self._question = question
        if question:
            self._worker.submit(self._answer, question)

    def follow_models(self) -> None:
        self._worker.submit(setattr, self, "_composer", None)

    def stop(self) -> None:
        self._question = None
        self._worker.shutdown()

    def _answer(self, question: Question) -> None:
        trouble = ""
        try:
            parts = self._parts(question)
            while question is self._question and (part := next(parts, None)):
                self._answered.emit(question, part)
        except InputError as error:
            trouble = str(error)
        except Exception as error:  # one poem that trips the search must not end the panel
            traceback.print_exc()
            trouble = tr("Nothing could be suggested: {}", repr(error))
        self._answered.emit(question, trouble)

    def _parts(self, question: Question) -> Iterator[Offer | tuple[Task, str]]:
        poem, at, wishes, *_ = question
        composer = self._composer_for(question)
        task: Task = "next"
        if at < len(poem):
            line = composer.line(poem, at, wishes)
            task = "repair" if line.broken else "rest" if line.begun else "next"
        if task == "next":  # at the poem's end: anywhere else it would shift the couplets
            line = composer.line([*poem, ""], len(poem), wishes)
        yield task, line.lang
        if task == "repair":
            yield from (Offer("lines", text, text, kind) for text, kind in line.repairs(_LINES))
            return
        for text in islice(line.next_words(), _WORDS):
            yield Offer("words", text.removeprefix(line.text).strip(), text)
        lines = (Offer("lines", text, text) for text in line.completions())
        yield from islice(lines, _LINES // 2)
        yield from (Offer("rhymes", word, text) for word, text in line.rhyme_words(_RHYMES))
        yield from islice(lines, _LINES // 2)

    def _composer_for(self, question: Question) -> "Composer":
        from poetstudio.compose.composer import Composer

        if self._composer is None or self._set_up_for != (question.model, question.remembered):
            composer = Composer()
            composer.scanner.remember(question.remembered)
            if question.model:
                composer.use(question.model)
            self._composer, self._set_up_for = composer, (question.model, question.remembered)
        return self._composer

    def _pass_on(self, question: Question, part: Offer | tuple[Task, str] | str) -> None:
        if question is not self._question:
            return
        if isinstance(part, Offer):
            self.offered.emit(part)
        elif isinstance(part, str):
            self._question = None
            self.ended.emit(part)
        else:
            self.began.emit(*part)
