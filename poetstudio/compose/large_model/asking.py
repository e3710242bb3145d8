"""Rounds of asking a large model for lines, judging them, and telling it where they break."""

import re
from collections.abc import Iterator
from contextlib import closing
from typing import NamedTuple

from poetstudio.compose.large_model import prompts
from poetstudio.compose.large_model.chat import Message, reply
from poetstudio.compose.large_model.rounds import LONGEST_THOUGHT, ROUNDS, Progress
from poetstudio.compose.large_model.server import Server
from poetstudio.compose.poem_line import NoMeterError, PoemLine
from poetstudio.compose.repairs.mending import faithful_repairs
from poetstudio.compose.words import words_of
from poetstudio.errors import InputError
from poetstudio.script.letters import JOINED_WORD, has_word
from poetstudio.translation import tr

_LONGEST_LINE, _LONGEST_REPLY = 120, 4000  # characters, without any thinking aloud
_MOST_LINES = 2 * prompts.LINES_ASKED  # that are read in a round
_NEAR = 10.0  # the dearest mending of a near miss
_THINKING = re.compile("<think>.*?(?:</think>|$)", re.DOTALL)
_BREAK = re.compile(r"[\n\t|/]| \*+ ")
_PUNCTUATION = re.compile(r"[\s،؛؟!?,.۔:«»…\u200c-]*")


class Answer(NamedTuple):
    text: str  # in the poem's script
    mended: bool


def ask(
    server: Server, line: PoemLine, count: int, thought: str = "", repair: bool = False
) -> Iterator[Answer | Progress]:
    """Only lines that scan and rhyme. Progress comes often, so the caller can stop at any time.

    A `thought` in prose is what the line must say. Without `repair`, a begun line is finished.
    """
    if line.meter is None:
        raise NoMeterError(tr("Choose a meter first, so that the answers can be judged."))
    if len(thought) > LONGEST_THOUGHT:
        raise InputError(tr("A thought has at most {} characters.", LONGEST_THOUGHT))
    messages, judge = prompts.opening(line, thought.strip(), repair), Judge(line, repair)
    for number in range(1, ROUNDS + 1):
        said: list[str] = []
        faults: list[tuple[str, str]] = []
        yield Progress(number, judge.refused)
        for text in _hemistichs(server, messages):
            if text:
                said.append(text)
                answer, fault = judge.verdict(text)
                faults += [(text, fault)] if fault else []
                yield from [answer] if answer else []
            if judge.accepted == count:
                return
            if len(said) == _MOST_LINES:
                break
            yield Progress(number, judge.refused)
        messages.append({"role": "assistant", "content": "\n".join(said) or "…"})
        messages.append(prompts.feedback(faults[: prompts.LINES_ASKED]))


class Judge:
    """Takes each line as it is, or mended, or not at all; and none twice."""

    def __init__(self, line: PoemLine, repair: bool = False) -> None:
        self._line, self._repair = line, repair
        self._begun = [] if repair else words_of(line.wording, line.lang)
        self._wanted = () if repair else line.wanted
        self._seen = {self._words(text) for text in (*line.others, line.wording)}
        self.accepted = self.refused = 0

    def verdict(self, text: str) -> tuple[Answer | None, str]:
        """What may be shown, and what the model is told if the line would not do as it came."""
        line, text = self._line, self._after_the_poets_words(text)
        if self._words(text) in self._seen:
            return None, "it is a repeat"
        self._seen.add(self._words(text))
        if lacking := self._lacking(text):
            self.refused += 1
            return None, f"it lacks {'، '.join(lacking)}"
        if self._is_good(text):
            return self._accept(text, mended=False), ""
        fault = prompts.fault(line, line.judge(text, line.meter))
        for mended, _ in faithful_repairs(line, text, 3, _NEAR):
            keeps_start = not self._begun or mended.startswith(line.wording.rstrip() + " ")
            is_new = self._words(mended) not in self._seen
            if keeps_start and is_new and not self._lacking(mended) and self._is_good(mended):
                self._seen.add(self._words(mended))
                return self._accept(mended, mended=True), fault
        self.refused += 1
        return None, fault

    def _accept(self, text: str, mended: bool) -> Answer | None:
        typed = self._line.script.line(text, self._line.meter)
        self.accepted += bool(typed)
        return Answer(typed, mended) if typed else None

    def _is_good(self, text: str) -> bool:
        judged = self._line.judge(text, self._line.meter)
        return judged.verdict == "fits" and self._line.rhymes(judged, anew=not self._repair)

    def _lacking(self, text: str) -> list[str]:
        return [word for word in self._wanted if word not in self._words(text)]

    def _words(self, text: str) -> tuple[str, ...]:
        return tuple(words_of(text, self._line.lang))

    def _after_the_poets_words(self, text: str) -> str:
        """They stay as they were typed, whether the model repeats them or gives only the rest."""
        if not (size := len(self._begun)):
            return text
        if list(self._words(text)[:size]) == self._begun:
            text = text[list(JOINED_WORD.finditer(text))[size - 1].end() :].lstrip("،, ")
        return f"{self._line.wording.rstrip()} {text}"


def _hemistichs(server: Server, messages: list[Message]) -> Iterator[str]:
    """Each as soon as it is whole, and empty texts between."""
    whole, given = "", 0
    with closing(reply(server, messages)) as pieces:
        for piece in pieces:
            whole += piece
            *parts, _ = _BREAK.split(spoken := _THINKING.sub("", whole)[:_LONGEST_REPLY])
            yield from map(_as_verse, parts[given:] or [""])
            given = len(parts)
            if len(spoken) == _LONGEST_REPLY:
                return
    yield _as_verse(_BREAK.split(_THINKING.sub("", whole))[-1])


def _as_verse(part: str) -> str:
    """From its first word to its last. Empty if anything but words and punctuation lies there."""
    words = list(JOINED_WORD.finditer(part))
    text = part[words[0].start() : words[-1].end()] if words else ""
    plain = _PUNCTUATION.fullmatch(JOINED_WORD.sub("", text)) and len(text) <= _LONGEST_LINE
    return " ".join(text.split()) if plain and has_word(text) else ""
