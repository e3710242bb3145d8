"""What is drawn on a row: its scansions, with offsets into the row as it now stands."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from poetstudio.notebook.rows import Half, located
from poetstudio.prosody.scansion import Note, Scansion
from poetstudio.script.edits import changed_span

FlagKind = Literal[
    "fault", "rhyme-fault", "remark", "guess", "pin", "rare", "licence", "qafia", "radif"
]
AddedVowels = tuple[tuple[int, str], ...]  # marks, each with the offset where it goes in


class RowBeat(NamedTuple):
    """One long or short mark. An overlong syllable has two, with the same span."""

    start: int
    end: int
    weight: str
    foot: int | None


class Flag(NamedTuple):
    start: int
    end: int
    kind: FlagKind
    message: str = ""


class Notation(NamedTuple):
    text: str
    vowels: AddedVowels = ()
    beats: tuple[RowBeat, ...] = ()
    flags: tuple[Flag, ...] = ()
    remaining: tuple[str, ...] = ()  # the beats still to come, by foot
    in_foot: bool = False  # whether the first of them finish a foot that is begun

    def carried_to(self, text: str) -> "Notation":
        """The same marks on an edited row. They stand until the new scan comes, so none blink."""
        if text == self.text:
            return self
        edit = changed_span(self.text, text)
        head, resumes, shift = edit.start, edit.old_end, edit.growth

        def moved(start: int, end: int) -> tuple[int, int]:
            return (
                start + shift if start >= resumes else min(start, head),
                end + shift if end > resumes else min(end, head),
            )

        beats = (RowBeat(*moved(b.start, b.end), b.weight, b.foot) for b in self.beats)
        flags = (Flag(*moved(f.start, f.end), f.kind, f.message) for f in self.flags)
        return self._replace(
            text=text,
            vowels=tuple(
                (at if at <= head else at + shift, marks)
                for at, marks in self.vowels
                if not head < at <= resumes
            ),
            beats=tuple(beat for beat in beats if beat.start < beat.end),
            flags=tuple(flag for flag in flags if flag.start < flag.end),
        )


def scanned_halves(text: str, scansions: tuple[Scansion, ...]) -> tuple[Half, ...]:
    return located(text, (scansion.text for scansion in scansions))


def notate(text: str, scansions: tuple[Scansion, ...]) -> Notation:
    """`scansions` are those of the row's hemistichs."""
    vowels: list[tuple[int, str]] = []
    beats: list[RowBeat] = []
    flags: list[Flag] = []
    feet = 0
    for (at, _), scansion in zip(scanned_halves(text, scansions), scansions, strict=True):
        vowels += [(at + place, marks) for place, marks in _added_marks(scansion)]
        flags += [
            flag._replace(start=at + flag.start, end=at + flag.end) for flag in flags_of(scansion)
        ]
        # Prose has syllables too, but marks under it would claim a rhythm.
        for syllable in scansion.syllables if scansion.verdict != "unmetered" else ():
            for index, weight in enumerate(syllable.weight):
                foot = feet + syllable.feet[index] if syllable.feet else None
                beats.append(RowBeat(at + syllable.start, at + syllable.end, weight, foot))
        feet += len(scansion.feet)
    last = scansions[-1]
    in_foot = last.meter is not None and (
        len(last.feet) + len(last.remaining) > len(last.meter.foot_patterns)
    )
    return Notation(text, tuple(vowels), tuple(beats), tuple(flags), last.remaining, in_foot)


def vowelled(text: str, scansions: tuple[Scansion, ...]) -> str:
    """The row with its vowels written in, and all else as it was."""
    for half, scansion in reversed(
        list(zip(scanned_halves(text, scansions), scansions, strict=True))
    ):
        text = text[: half.start] + scansion.diacritized + text[half.start + len(half.text) :]
    return text


def _added_marks(scansion: Scansion) -> Iterator[tuple[int, str]]:
    at = 0
    for char in scansion.diacritized:
        if scansion.text.startswith(char, at):
            at += 1
        else:
            yield at, char


def flags_of(scansion: Scansion) -> Iterator[Flag]:
    """The gravest first."""
    rare = scansion.rare
    guesses = [note for note in scansion.remarks if note.kind == "guess"]
    noted: dict[FlagKind, tuple[Note, ...]] = {
        # An unmetered line's "fault" only says why it was passed over.
        "fault": () if scansion.verdict == "unmetered" else scansion.faults,
        "rhyme-fault": scansion.rhyme_faults,
        "rare": rare,
        "guess": tuple(note for note in guesses if not may_be_half_a_word(note, scansion)),
        "remark": tuple(note for note in scansion.remarks if note not in guesses),
        "licence": tuple(note for note in scansion.licences if note not in rare),
    }
    for kind, notes in noted.items():
        yield from (Flag(note.start, note.end, kind, note.message) for note in notes)
    if scansion.qafia:
        yield Flag(*scansion.qafia, "qafia")
    if scansion.radif:
        yield Flag(*scansion.radif, "radif")


def may_be_half_a_word(note: Note, scansion: Scansion) -> bool:
    """Or every word would be called a guess while it is typed."""
    return scansion.verdict == "unfinished" and note.end == len(scansion.text)
