"""Changes to a text: proposed one by one, and made only when asked."""

import unicodedata
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from poetstudio.normalize.grammar import SpanKind

SPELLING: tuple[SpanKind, ...] = ("letter form", "kashida", "invisible", "half-space", "spacing")


class Alternative(NamedTuple):
    kind: SpanKind
    text: str


class Change(NamedTuple):
    start: int  # in code points
    end: int
    written: str
    options: tuple[Alternative, ...]  # the chosen one first

    @property
    def kind(self) -> SpanKind:
        return self.options[0].kind

    @property
    def text(self) -> str:
        return self.options[0].text

    def choosing(self, option: Alternative) -> "Change":
        return self._replace(options=(option, *(o for o in self.options if o != option)))


class Edit(NamedTuple):
    start: int
    end: int
    text: str


def _in_word(char: str) -> bool:
    return bool(char) and unicodedata.category(char)[0] in "LMN"


def edits(text: str, changes: Iterable[Change]) -> Iterator[Edit]:
    """What makes these changes, which are in order and do not overlap.

    Digits and signs may touch a word, but the words that they become need a space from it.
    """
    done, last = 0, ""
    for change in changes:
        start, end, new = change.start, change.end, change.text
        if change.kind not in SPELLING:
            before, after = text[start - 1] if start > done else last, text[end : end + 1]
            if _in_word(before):
                new = f" {new}"
            if _in_word(after) and not unicodedata.combining(after):
                new = f"{new} "
        yield Edit(start, end, new)
        done, last = end, new[-1:]


def edited(text: str, made: Iterable[Edit]) -> str:
    parts, done = list[str](), 0
    for start, end, new in made:
        parts += text[done:start], new
        done = end
    return "".join(parts) + text[done:]


def applied(text: str, changes: Iterable[Change]) -> str:
    return edited(text, edits(text, changes))


class Proposal(NamedTuple):
    """A text, and the changes to it that are still open."""

    text: str
    changes: tuple[Change, ...] = ()

    def preview(self) -> tuple[str, list[tuple[int, int]]]:
        """The text with every change made, and where each then lies."""
        made, spans, shift = list(edits(self.text, self.changes)), [], 0
        for start, end, new in made:
            first = start + shift + len(new) - len(new.lstrip(" "))
            spans.append((first, first + len(new.strip(" "))))
            shift += len(new) - (end - start)
        return edited(self.text, made), spans

    def replacing(self, at: int, change: Change | None) -> "Proposal":
        """With another change in the place of this one, or with none."""
        new = (change,) if change else ()
        return self._replace(changes=self.changes[:at] + new + self.changes[at + 1 :])

    def accepting(self, accepted: Collection[int]) -> tuple[list[Edit], "Proposal"]:
        """The edits that make these changes, and what is then left."""
        made = list(edits(self.text, (self.changes[at] for at in sorted(accepted))))
        growths = (len(new) - (end - start) for start, end, new in made)
        left, shift = [], 0
        for at, change in enumerate(self.changes):
            if at in accepted:
                shift += next(growths)
            else:
                left.append(change._replace(start=change.start + shift, end=change.end + shift))
        return made, Proposal(edited(self.text, made), tuple(left))
