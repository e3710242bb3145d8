"""A poem as a page has it, in the traditional two columns."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from poetstudio.documents.edition import carried, edited_lines
from poetstudio.documents.poem import BOOK_SEPARATOR, Poem, Position
from poetstudio.prosody.scansion import Scansion
from poetstudio.script.languages import Calligraphy, is_nastaliq
from poetstudio.script.letters import HALF_SPACES, ZWNJ, Lang, strip_vowels

VowelStyle = Literal["as-written", "added", "none"]

# Signs with no direction of their own, so that they run in step with the verse.
_SIGNS = str.maketrans({"u": "∪ ", "-": "– "})
_HALF_SPACES = str.maketrans(dict.fromkeys(HALF_SPACES, ZWNJ))


class Style(NamedTuple):
    vowels: VowelStyle = "as-written"
    marks: bool = False
    script: Calligraphy = "auto"


class Verse(NamedTuple):
    text: str
    position: Position
    scansion: Scansion | None  # of `shown`, where marks are wanted

    @property
    def shown(self) -> str:
        return for_display(self.text)

    @property
    def marks(self) -> str:
        if self.scansion is None:
            return ""
        pattern = self.scansion.pattern
        feet = [foot.pattern for foot in self.scansion.feet]
        # A person's weights may no longer fill the feet.
        return "| ".join(feet if "".join(feet) == pattern else [pattern]).translate(_SIGNS).strip()


class Sheet(NamedTuple):
    title: str
    byline: str
    lang: Lang
    nastaliq: bool
    rows: list[tuple[Verse, ...]]  # two side by side, or one in the middle
    poet: str = ""  # with whom the byline begins


def for_display(text: str) -> str:
    """Fonts draw the half-space's stand-ins as boxes, or join the letters across them."""
    return text.translate(_HALF_SPACES)


def typeset(poem: Poem, scansions: Mapping[int, Scansion], style: Style) -> Sheet:
    """`scansions` are of the edited lines, by number."""
    texts = edited_lines(poem)

    def verse(at: int) -> Verse:
        scansion, text, position = scansions.get(at), texts[at], poem.lines[at].position
        if style.vowels == "added" and scansion:
            text = scansion.diacritized
        elif style.vowels == "none":
            text = strip_vowels(text)
        if not style.marks or scansion is None or scansion.verdict == "unmetered":
            return Verse(text, position, None)
        shown = for_display(text)
        syllables = tuple(
            syllable._replace(start=span[0], end=span[1])
            for syllable in scansion.syllables
            for span in [carried((syllable.start, syllable.end), scansion.text, shown) or (0, 0)]
        )
        return Verse(
            text,
            position,
            Scansion(shown, scansion.lang, "fits", shown, "", syllables, scansion.feet),
        )

    byline = BOOK_SEPARATOR.join(dict.fromkeys(name for name in (poem.poet, poem.book) if name))
    rows = [tuple(map(verse, row)) for row in poem.rows()]
    nastaliq = is_nastaliq(poem.language, style.script)
    return Sheet(poem.title, byline, poem.language, nastaliq, rows, poem.poet)
