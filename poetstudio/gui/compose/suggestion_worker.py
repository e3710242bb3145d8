"""Asking the composer on a thread of its own, so that neither typing nor scanning waits."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from poetstudio.compose.large_model.rounds import Progress
from poetstudio.compose.offers import Offer, Request, Task, asked_offers, mixed_offers, task_at
from poetstudio.compose.options import SuggestionOptions
from poetstudio.gui.common.context import AppContext
from poetstudio.gui.common.worker import Tools
from poetstudio.script.letters import Lang
from poetstudio.translation import tr, tr_noop

_TOPIC = "suggestions"


class Question(NamedTuple):
    poem: Sequence[str]
    at: int  # the hemistich at the caret; past the last for a new one
    options: SuggestionOptions
    model: Path | None
    request: Request | None = None  # for the large model, in place of that one


class _Beginning(NamedTuple):
    task: Task
    lang: Lang
    may_rhyme_with_first: bool


class SuggestionWorker(QObject):
    """Only the answer to the last question is passed on."""

    began = Signal(str, str, bool)  # as in `_Beginning`
    went_on = Signal(object)  # with a large model's `Progress`
    offered = Signal(object)
    ended = Signal(str)  # with the trouble, if there was any

    def __init__(self, context: AppContext, parent: QObject) -> None:
        super().__init__(parent)
        self.busy = False
        self._worker = context.worker(self, partial(tr, tr_noop("Nothing could be suggested: {}")))

    def ask(self, question: Question) -> None:
        self.busy = True
        self._worker.stream(_TOPIC, partial(_answer, question), self._pass_on, self._end)

    def withdraw(self) -> None:
        self.busy = False
        self._worker.drop(_TOPIC)

    def _pass_on(self, part: Offer | _Beginning | Progress) -> None:
        if isinstance(part, Offer):
            self.offered.emit(part)
        elif isinstance(part, Progress):
            self.went_on.emit(part)
        else:
            self.began.emit(*part)

    def _end(self, trouble: str) -> None:
        self.busy = False
        self.ended.emit(trouble)


def _answer(question: Question, tools: Tools) -> Iterator[Offer | _Beginning | Progress]:
    composer = tools.engine.composer(question.model)
    task, line = task_at(composer, question.poem, question.at, question.options)
    yield _Beginning(task, line.lang, line.may_rhyme_with_first)
    if question.request:
        yield from asked_offers(line, task == "repair", question.request)
    else:
        yield from mixed_offers(task, line)
