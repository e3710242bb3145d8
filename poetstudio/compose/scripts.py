"""Suggestions are made in Urdu letters, and given in the script of the poem that they are for."""

from difflib import SequenceMatcher

from poetstudio.prosody.meters import Meter
from poetstudio.prosody.scanner import Scanner
from poetstudio.prosody.scansion import PoemScansion
from poetstudio.prosody.transliteration import HeardWord, joined, words_in, written_in
from poetstudio.script import roman


class PoemScript:
    """For line `at` of a poem. In the Arabic script, everything stays as it is."""

    def __init__(self, scanner: Scanner, poem: PoemScansion, at: int) -> None:
        self._scanner, self._script, self._line = scanner, poem.script, poem.lines[at]
        self._casual = all(roman.is_casual(line.text) for line in poem.lines)
        self.is_other = poem.script != "arabic"
        self.in_arabic = [
            written_in(line, "arabic") if self.is_other else line.text for line in poem.lines
        ]

    def in_arabic_letters(self, text: str) -> str:
        """Some words of the poem, as suggestions are made."""
        if not self.is_other:
            return text
        return written_in(self._scanner.judge_line(text, "ur", None), "arabic")

    def words(self, text: str) -> str:
        """Some words by themselves, in the poem's script."""
        if not self.is_other:
            return text
        return written_in(self._scanner.judge_line(text, "ur", None), self._script, self._casual)

    def lines(self, text: str, meter: Meter | None) -> str | None:
        """Like `line`, for a text that may have several."""
        typed = [self.line(line, meter) or "" for line in text.split("\n")]
        return "\n".join(typed) if all(typed) else None

    def line(self, text: str, meter: Meter | None) -> str | None:
        """With the poet's words as they were typed. None if it would then be read as broken."""
        if not self.is_other:
            return text
        ending, typed = self._scanner.judge_line(text, "ur", meter).ending, self._line
        words = list(words_in(ending)) if ending else []
        own = list(words_in(typed.ending)) if typed.ending else []
        written = [word.in_script(self._script, self._casual) for word in words]
        alike = SequenceMatcher(None, _keys(own), _keys(words), autojunk=False)
        opening = 0
        for was, now, size in alike.get_matching_blocks():
            written[now : now + size] = (typed.text[w.start : w.end] for w in own[was : was + size])
            opening = opening or (0 if was or now else size)
        if opening:  # its hyphens and punctuation are the poet's too
            written[:opening] = [typed.text[: own[opening - 1].end]]
            words[:opening] = [words[opening - 1]._replace(start=0)]
        line = joined(text, words, written, self._script)
        return None if self._scanner.judge_line(line, "ur", meter).verdict == "broken" else line


def _keys(words: list[HeardWord]) -> list[tuple[str, bool]]:
    """An izafat may be spelled out with letters of its own."""
    return [(w.letters.removesuffix("ئے") if w.izafat else w.letters, w.izafat) for w in words]
