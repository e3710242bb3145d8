"""Other wordings that the poet keeps for a hemistich.

Typing never changes a kept wording, so undo and retyping cannot lose one. Only the tie to the line
has to follow the edits.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from poetstudio.notebook.rows import Row, halves


@dataclass(eq=False)
class Wordings:
    row: Row | None  # None once its line is deleted
    half: int  # which of the row's hemistichs
    line: str  # as it last stood on the page
    kept: list[str]

    @property
    def listed(self) -> list[str]:
        """The kept ones, and the one on the page."""
        return list(dict.fromkeys([*self.kept, self.line]))

    def choose(self, text: str) -> None:
        """`text` is about to take the line's place, which is kept."""
        self.kept = self.listed
        self.line = text

    def following(self) -> str:
        listed = self.listed
        return listed[(listed.index(self.line) + 1) % len(listed)]


class Alternatives:
    def __init__(self) -> None:
        self._all: list[Wordings] = []

    def at(self, row: Row, half: int) -> Wordings | None:
        return next((own for own in self._all if own.row is row and own.half == half), None)

    def of_deleted_lines(self) -> list[Wordings]:
        return [own for own in self._all if own.row is None]

    def add(self, row: Row, half: int, text: str = "") -> None:
        """Keeps the hemistich as it stands, and `text` beside it."""
        if (own := self.at(row, half)) is None:
            self._all.append(own := Wordings(row, half, _hemistichs(row)[half], []))
        own.kept = list(dict.fromkeys(filter(None, [*own.listed, " ".join(text.split())])))

    def remove(self, own: Wordings, text: str) -> None:
        own.kept = [kept for kept in own.kept if kept != text]
        if len(own.listed) == 1:
            self._all.remove(own)

    def clear(self) -> None:
        self._all = []

    def follow(self, old: Sequence[Row], new: Sequence[Row]) -> None:
        """The rows `new` have taken the place of `old`. One that was only edited is in both."""
        if not self._all:
            return
        changed, present = set(map(id, old)), set(map(id, new))
        loose = [own for own in self._all if id(own.row) in changed or not self._text_of(own)]
        places: dict[str, list[tuple[Row, int]]] = {}
        for row in new if loose else ():
            for half, text in enumerate(_hemistichs(row)):
                places.setdefault(text, []).append((row, half))
        homes = {own: own.row for own in loose if own.row and id(own.row) in present}
        homes |= {own: own.row for own in loose if own.row and id(own.row) not in changed}
        for own in loose:
            own.row = None
        for own in loose:  # first those whose words stand somewhere, for they may have moved
            found = (place for text in (own.line, *own.kept) for place in places.get(text, ()))
            free = [place for place in found if not self.at(*place)]
            free.sort(key=lambda place: place[0] is not homes.get(own))
            # Of several rows that moved, the one with its very words is its own.
            exact = [place for place in free if place in places.get(own.line, ())]
            own.row, own.half = next(iter(exact + free), (None, own.half))
        for own in loose:
            if own.row is None and own in homes and not self.at(homes[own], own.half):
                own.row = homes[own]
            own.line = self._text_of(own) or own.line

    def stored(self, rows: Sequence[Row]) -> list[dict[str, Any]]:
        numbers = {id(row): number for number, row in enumerate(rows)} if self._all else {}
        return [
            {"row": numbers.get(id(own.row)), "half": own.half, "line": own.line, "kept": own.kept}
            for own in self._all
        ]

    def restore(self, stored: list[dict[str, Any]], rows: Sequence[Row]) -> None:
        """Those that the text has already stay."""
        for entry in stored:
            number, half, kept = entry["row"], entry["half"], entry["kept"]
            row = rows[number] if number is not None and number < len(rows) else None
            alike = (
                own for own in self._all if set(kept) & set(own.kept) and own.row in (None, row)
            )
            if own := (row and self.at(row, half)) or next(alike, None):
                own.row, own.half, own.line = row, half, entry["line"]
                own.kept = list(dict.fromkeys([*own.kept, *kept]))
            else:
                self._all.append(Wordings(row, half, entry["line"], list(kept)))

    def _text_of(self, own: Wordings) -> str:
        texts = _hemistichs(own.row) if own.row else ()
        return texts[own.half] if own.half < len(texts) else ""


def _hemistichs(row: Row) -> list[str]:
    """Also while the row is taken for a title, as half a line may be."""
    return [half.text for half in halves(row.text, row.guess.caesura)]
