"""The editor's text as rows and poems, with what the poet chose for poems and words."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import TYPE_CHECKING, Any, get_args

from lru import LRU

from poetstudio.documents.outline.roles import Role, is_blank
from poetstudio.documents.outline.stanzas import COUPLET
from poetstudio.documents.pins import Pin, holding
from poetstudio.errors import InputError
from poetstudio.notebook.alternatives import Alternatives
from poetstudio.notebook.draft_poem import DraftPoem, Habit
from poetstudio.notebook.outlining import REACH, OutlineRequest, find_runs, steadied
from poetstudio.notebook.pin_history import PinHistory
from poetstudio.notebook.rows import Choices, Guess, Row, Ruling, which_half
from poetstudio.prosody.meters import find_meter
from poetstudio.script.edits import shared_start
from poetstudio.script.letters import Lang
from poetstudio.script.poems import MAX_POEM_LINES
from poetstudio.script.scripts import poem_script
from poetstudio.script.search import LOOSEST, SearchPhrase

if TYPE_CHECKING:
    from poetstudio.documents.outline.poems import Outline

__all__ = ["Choices", "DraftPoem", "Manuscript", "Row", "with_roles"]

_STEP = 1000  # rows that are outlined at a time
_BESIDE = 3  # rows next to a poem that show whether it goes on


class Manuscript:
    def __init__(self, usual: Lang = "fa") -> None:
        """A poem is in the `usual` language until its words tell."""
        self._usual = Habit(usual)
        self.rows = [Row("")]
        self.revision = 0  # counts the changes to its rows and poems
        self._runs = [range(1)]
        self._poems: LRU[range, DraftPoem] = LRU(64)
        # The choices of deleted rows, by text, so that undo, or cut and paste, brings them back.
        self._orphans: LRU[str, Choices] = LRU(MAX_POEM_LINES)
        self._lost_rulings: LRU[str, Ruling] = LRU(MAX_POEM_LINES)
        self._pin_history = PinHistory()
        self.alternatives = Alternatives()

    @property
    def text(self) -> str:
        return "\n".join([row.text for row in self.rows])

    def expect(self, habit: Habit) -> None:
        """Takes this for what is usual from now on."""
        self._usual = habit
        self._forget_poems()

    def replace(self, first: int, stop: int, texts: list[str]) -> bool:
        """Puts `texts` in place of rows `first` to `stop`, and says whether anything changed."""
        before = [row.text for row in self.rows[first:stop]]
        if before == texts:
            return False
        tail = shared_start(before[::-1], texts[::-1])
        head = shared_start(before[: len(before) - tail], texts[: len(texts) - tail])
        first, stop, texts = first + head, stop - tail, texts[head : len(texts) - tail]
        old = self.rows[first:stop]
        blanks = [row.is_blank for row in old]
        # A couplet that is begun under others is theirs until it shows itself to be another poem's.
        is_begun = blanks == [True] and len(texts) == 1 and not is_blank(texts[0])
        goes_on = is_begun and self._is_under_spaced_poem(first)
        edited = self.poem_at(first) if blanks == [False] and len(texts) == 1 else None
        settled = [(row.choices, row.ruling) for row in old]
        pins = self._pin_history.follow([row.text for row in old], [row.pins for row in old], texts)
        self.rows[first:stop] = new = self._rewrite(old, texts)
        self.alternatives.follow(old, new)
        for at, row in enumerate(new):
            row.pins = tuple(pins.get(at, ()))
        self.doubt(range(first, first + len(new)))
        if goes_on:
            new[0].guess = Guess(opens=False)
        if blanks != list(map(is_blank, texts)):
            self._runs = list(find_runs(self.rows))
        self._forget_poems()
        is_retyped = new == old and settled == [(row.choices, row.ruling) for row in new]
        if is_retyped and edited and (retyped := edited.retyped(first)):
            self._poems[retyped.numbers] = retyped
        if new and any(choices := self.poem_at(first).choices):
            numbers = self.poem_at(first).numbers
            for row in new[: numbers.stop - first]:
                row.choices = row.choices or choices
        return True

    def poem_at(self, number: int) -> DraftPoem:
        run = self._runs[bisect_right(self._runs, number, key=lambda run: run.start) - 1]
        if run not in self._poems:
            rows = self.rows[run.start : run.stop]
            usual = self._habit_at(run.start) if rows[0].is_blank else self._usual
            self._poems[run] = DraftPoem(run.start, rows, usual)
        return self._poems[run]

    def poem_for_caret(self, number: int) -> DraftPoem:
        """On a blank row under a poem, the poet is about to go on with that poem."""
        poem = self.poem_at(number)
        if not poem.lines and number and self.rows[number].is_blank:
            if (above := self.poem_at(number - 1)).lines:
                return above
            if self._is_under_spaced_poem(number):
                return self.poem_at(number - 2)
        return poem

    def follows_a_poem(self, number: int) -> bool:
        """Whether a poem begins at this row, and is not the first."""
        if self.rows[number].is_blank or self.poem_at(number).numbers.start != number:
            return False
        return not all(self.rows[at].is_blank for at in reversed(range(number)))

    def block_at(self, number: int) -> range:
        """The rows of a poem that no blank row parts from this one, or from the one above it."""
        number -= number > 0 and self.rows[number].is_blank
        numbers = self.poem_at(number).numbers
        above, below = range(number, numbers.start - 1, -1), range(number, numbers.stop)
        start = next((at + 1 for at in above if self.rows[at].is_blank), numbers.start)
        return range(start, next((at for at in below if self.rows[at].is_blank), numbers.stop))

    def poems_in(self, numbers: range) -> Iterator[DraftPoem]:
        number = numbers.start
        while number < min(numbers.stop, len(self.rows)):
            poem = self.poem_at(number)
            if poem.lines:
                yield poem
            number = poem.numbers.stop

    def find(self, phrase: SearchPhrase, number: int) -> list[tuple[int, int]]:
        """Where the phrase stands in a row, by the letters of its poem's language."""
        text = self.rows[number].text
        # Asking the loosest first spares working out every row's poem.
        return phrase.spans(text, LOOSEST) and phrase.spans(text, self.poem_at(number).lang)

    def doubt(self, numbers: range) -> None:
        """Has these rows, and those near them, outlined again."""
        for row in self.rows[max(numbers.start - REACH, 0) : numbers.stop + REACH]:
            row.outlined = False

    def outline_request(self, numbers: range) -> OutlineRequest | None:
        """For the first of these rows, or of those beside them, that have to be outlined."""
        if not self._stale(numbers, _BESIDE):
            return None
        # A poem may go on far out of view. Looking as far again finds its ends in a few steps.
        stale = self._stale(numbers, max(len(numbers), REACH))[:_STEP]
        wanted = range(stale[0], stale[-1] + 1)
        first = self.block_at(max(wanted.start - REACH, 0)).start
        if first - (top := self.poem_at(first).numbers.start) < _STEP // 4:
            first = top
        last = min(wanted.stop + REACH, len(self.rows) - 1)
        first, stop = min(first, wanted.start), max(self.block_at(last).stop, last + 1)
        if len(wanted) < _STEP // 4 and stop - first > _STEP // 2:
            # After an edit in a long poem, reading all of it would hold up the next key's marks.
            first += max(wanted.start - 2 * REACH - first, 0) // COUPLET * COUPLET
            stop = min(stop, wanted.stop + 2 * REACH)
        rows = self.rows[first:stop]
        chosen = {at: row.ruling.role for at, row in enumerate(rows) if row.ruling.role}
        return OutlineRequest(wanted, first, [r.text for r in rows], chosen)

    def take_outline(
        self, request: OutlineRequest, found: "Outline | None", writing: int | None, typed: bool
    ) -> bool:
        """Says whether anything changed. With nothing found, the rows stay as they are.

        The poet is at work by row `writing`, and in that very row if `typed`.
        """
        held = range(0) if writing is None else self.poem_for_caret(writing).numbers
        rows = self.rows[request.numbers.start : request.numbers.stop]
        before = [row.guess for row in rows]
        guesses = request.guesses(found) if found else before
        for number, row, guess in zip(request.numbers, rows, guesses, strict=True):
            if number in held and not row.is_blank:
                guess = steadied(guess, row, typed and number == writing, number == held.start)
            row.guess, row.outlined = guess, True
        if before == [row.guess for row in rows]:
            return False
        self._reshape()
        return True

    def rule(self, numbers: range, role: Role | None) -> None:
        """Says what these rows are. None leaves it to the outline again."""
        for row in self.rows[numbers.start : numbers.stop]:
            if not row.is_blank:
                row.ruling, row.guess = (
                    row.ruling._replace(role=role),
                    row.guess._replace(role="verse"),
                )
        self.doubt(numbers)
        self._reshape()

    def join(self, number: int, joined: bool) -> None:
        """Has a row go on with the poem above it, whatever meter and rhyme say."""
        self.rows[number].ruling = self.rows[number].ruling._replace(joined=joined)
        self._reshape()

    def regroup(self, poem: DraftPoem, stanza: int) -> None:
        for row in poem.rows:
            row.stanza = stanza
        self._forget_poems()

    def choose(self, numbers: range, choices: Choices) -> None:
        for row in self.rows[numbers.start : numbers.stop]:
            row.choices = choices if any(choices) else None
        self._reshape()

    def pins_at(self, number: int) -> list[Pin]:
        """Those that hold in a row. The scanner reads equal hemistichs of a poem alike."""
        pins = self.poem_at(number).pins
        parts = self.rows[number].halves if pins else ()
        return [pin.moved(half.start) for half in parts for pin in pins.get(half.text, ())]

    def pin(self, number: int, start: int, end: int, reading: str) -> None:
        """Has a row's word read so, also in its hemistich's equals. No reading takes a pin back."""
        text, parts = self.rows[number].text, self.rows[number].halves
        if not parts:
            return
        own = parts[which_half(parts, start)]
        pin = Pin.on(text, start, end, reading).moved(-own.start)
        for row in self.poem_at(number).rows:
            for half in row.halves:
                if half.text == own.text:
                    _set_pin(row, pin.moved(half.start))
        self._pin_history.forget(pin.letters)
        self._forget_poems()

    def stored(self) -> dict[str, Any]:
        """The choices, pins, rulings and alternatives as plain data, for `restore`."""
        pins = [
            {"row": number, "span": [pin.start, pin.end], "reading": pin.reading}
            for number, row in enumerate(self.rows)
            if row.pins
            for pin in holding(row.pins, row.text)
        ]
        rulings = [
            {"row": number, **row.ruling._asdict()}
            for number, row in enumerate(self.rows)
            if any(row.ruling)
        ]
        return {
            "choices": self._stored_choices(),
            "pins": pins,
            "rulings": rulings,
            "alternatives": self.alternatives.stored(self.rows),
        }

    def restore(self, stored: dict[str, Any]) -> None:
        """Pins that the text has already stay."""
        for entry in stored.get("pins", []):
            for row in self.rows[entry["row"] : entry["row"] + 1]:
                start, end = entry["span"]
                _set_pin(row, Pin.on(row.text, start, end, entry["reading"]))
        self._restore_rulings(stored.get("rulings", []))
        self._restore_choices(stored.get("choices", []))
        self.alternatives.restore(stored.get("alternatives", []), self.rows)

    def forget_pins(self) -> None:
        self._pin_history = PinHistory()
        for row in self.rows:
            row.pins = ()

    def _stored_choices(self) -> list[dict[str, Any]]:
        stored, start = [], 0
        for choices, rows in groupby(row.choices for row in self.rows):
            stop = start + len(list(rows))
            if choices:
                lang, meter, register = choices
                locked = meter and [meter.lang, meter.id]
                entry = {"rows": [start, stop], "lang": lang, "meter": locked}
                stored.append(entry | {"register": register} if register else entry)
            start = stop
        return stored

    def _restore_rulings(self, stored: list[dict[str, Any]]) -> None:
        """The text is another, so nothing that was guessed of the last one holds."""
        self._lost_rulings.clear()
        rulings = {
            entry["row"]: Ruling(entry["role"], entry["joined"])
            for entry in stored
            if entry["role"] in (None, *get_args(Role))
        }
        for number, row in enumerate(self.rows):
            row.ruling, row.guess = rulings.get(number, Ruling()), Guess()
            row.outlined, row.stanza = False, 0

    def _restore_choices(self, stored: list[dict[str, Any]]) -> None:
        self._orphans.clear()
        self.choose(range(len(self.rows)), Choices())
        for entry in stored:
            try:
                meter = find_meter(*entry["meter"]) if entry["meter"] else None
            except InputError:  # it has left the catalogue since
                meter = None
            self.choose(range(*entry["rows"]), Choices(entry["lang"], meter, entry.get("register")))

    def _rewrite(self, old: list[Row], texts: list[str]) -> list[Row]:
        """Rows for `texts`: the old ones where these are edits of them."""
        kept: list[Row] = []
        for row, text in zip(old, texts, strict=False):
            begins_alike = not row.text or row.text[0] == text[:1]
            if not (begins_alike or len(old) == len(texts) == 1):
                break
            if is_blank(text):
                self._lose_ruling(row)
            row.text = text
            kept.append(row)
        gone = old[len(kept) :]
        self._orphans.update({row.text: row.choices for row in gone if row.choices and row.text})
        for row in gone:
            self._lose_ruling(row)
        rows = kept + [Row(text) for text in texts[len(kept) :]]
        for row in rows:
            row.choices = row.choices or self._orphans.pop(row.text, None)
            if self._lost_rulings and not any(row.ruling):
                row.ruling = self._lost_rulings.pop(row.text, row.ruling)
        return rows

    def _habit_at(self, number: int) -> Habit:
        """A blank row under verse in Devanagari or Roman letters awaits more of the same."""
        script = poem_script([row.text for row in self.rows[max(number - _BESIDE * 2, 0) : number]])
        return self._usual if script == "arabic" else Habit("ur", script)

    def _stale(self, numbers: range, margin: int) -> list[int]:
        start = max(numbers.start - margin, 0)
        rows = self.rows[start : numbers.stop + margin]
        return [at for at, row in enumerate(rows, start) if not row.outlined]

    def _lose_ruling(self, row: Row) -> None:
        if any(row.ruling):
            self._lost_rulings[row.text] = row.ruling
        row.ruling, row.guess = Ruling(), Guess()

    def _is_under_spaced_poem(self, number: int) -> bool:
        """Whether one blank row parts it from a poem that has such rows inside it."""
        if number < 2 or not self.rows[number - 1].is_blank or self.rows[number - 2].is_blank:
            return False
        return self.poem_at(number - 2).spacing > 0

    def _reshape(self) -> None:
        self._runs = list(find_runs(self.rows))
        self._forget_poems()

    def _forget_poems(self) -> None:
        self._poems.clear()
        self.revision += 1


def with_roles(roles: Mapping[int, Role]) -> dict[str, Any]:
    """What `restore` takes, for a text whose rows are known to be these."""
    return {"rulings": [{"row": at, **Ruling(role)._asdict()} for at, role in roles.items()]}


def _set_pin(row: Row, pin: Pin) -> None:
    others = tuple(other for other in holding(row.pins, row.text) if other.start != pin.start)
    row.pins = (*others, pin) if pin.reading else others
