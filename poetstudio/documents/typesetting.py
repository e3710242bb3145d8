"""A poem as a page has it, and the choices of how it is to be set."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple
from unicodedata import combining

from poetstudio.documents.edition import carried, edited_lines
from poetstudio.documents.poem import BOOK_SEPARATOR, Poem, Position, Witness, are_even
from poetstudio.documents.witnesses.apparatus import Apparatus
from poetstudio.prosody.scansion import Scansion
from poetstudio.script.languages import Calligraphy, is_nastaliq
from poetstudio.script.letters import HALF_SPACES, ZWNJ, Lang, strip_vowels

VowelStyle = Literal["as-written", "added", "none"]
Layout = Literal["auto", "columns", "staggered", "stacked"]  # of a couplet's hemistichs
PaperName = Literal["a4", "a5", "b5", "letter"]
# What is printed of an edition's apparatus. "auto" has the readings of a poem that has any.
Critical = Literal["auto", "readings", "spelling", "none"]
Look = Literal["paper", "plain", "night", "tile"]  # of a picture

# Signs with no direction of their own, so that they run in step with the verse.
_SIGNS = str.maketrans({"u": "∪ ", "-": "– "})
_HALF_SPACES = str.maketrans(dict.fromkeys(HALF_SPACES, ZWNJ))


class Paper(NamedTuple):
    """In points."""

    width: float
    height: float
    margin: float


PAPERS: dict[PaperName, Paper] = {
    "a4": Paper(595.3, 841.9, 57),
    "a5": Paper(419.55, 595.3, 37),
    "b5": Paper(498.9, 708.65, 48),
    "letter": Paper(612, 792, 62),
}


class Cover(NamedTuple):
    """What a book's title page says. With neither, it has none."""

    title: str = ""
    poet: str = ""


class Style(NamedTuple):
    vowels: VowelStyle = "as-written"
    marks: bool = False
    script: Calligraphy = "auto"
    paper: PaperName = "a4"
    layout: Layout = "auto"
    size: int = 0  # of verse, in points; 0 suits it to the paper
    look: Look = "paper"
    apparatus: Critical = "auto"

    @property
    def needs_scansion(self) -> bool:
        return self.marks or self.vowels == "added"

    @property
    def sheet_of_paper(self) -> Paper:
        return PAPERS[self.paper]

    @property
    def text_width(self) -> float:
        return self.sheet_of_paper.width - 2 * self.sheet_of_paper.margin

    @property
    def points(self) -> float:
        return self.size or round(5 + self.text_width / 54)

    @property
    def head(self) -> float:
        """The margin over the text."""
        return 1.1 * self.sheet_of_paper.margin

    @property
    def foot(self) -> float:
        """The margin under it, which holds the page's number."""
        return self.sheet_of_paper.margin + 1.6 * self.points


class Verse(NamedTuple):
    text: str
    position: Position
    scansion: Scansion | None  # of `shown`, where marks are wanted
    indent: str = ""  # the blanks before a line of free verse
    signs: tuple[int, ...] = ()  # the offsets of the characters that are the editor's signs
    number: str = ""  # in an edition, on a verse's first line
    footnote: str = ""

    @property
    def words(self) -> str:
        """Without the editor's signs."""
        return "".join(char for at, char in enumerate(self.text) if at not in self.signs)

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
    stanzas: frozenset[int] = frozenset()  # the rows that begin one
    free: bool = False  # whether it is free verse
    witnesses: Sequence[Witness] = ()  # for the list of sigla

    @property
    def first_line(self) -> str:
        verses = (verse for row in self.rows for verse in row if verse.position.is_verse)
        return next((verse.words for verse in verses if verse.text.strip()), "")


def for_display(text: str) -> str:
    """Fonts draw the half-space's stand-ins as boxes, or join the letters across them."""
    return text.translate(_HALF_SPACES)


def typeset(
    poem: Poem, scansions: Mapping[int, Scansion], style: Style, apparatus: Apparatus | None = None
) -> Sheet:
    """`scansions` are of the edited lines, by number. An `apparatus` comes with its own poem."""
    texts = edited_lines(poem)

    def verse(at: int) -> Verse:
        scansion, text = scansions.get(at), texts[at]
        if style.vowels == "added" and scansion:
            text = scansion.diacritized
        elif style.vowels == "none":
            text = strip_vowels(text)
        made = Verse(text, poem.lines[at].position, None)
        if apparatus:
            made = _with_signs(made, texts[at], apparatus.signs.get(at, ()))._replace(
                number=apparatus.numbers.get(at, ""), footnote=apparatus.footnotes.get(at, "")
            )
        if not style.marks or scansion is None or scansion.verdict == "unmetered":
            return made
        shown = made.shown
        syllables = tuple(
            syllable._replace(start=span[0], end=span[1])
            for syllable in scansion.syllables
            for span in [carried((syllable.start, syllable.end), scansion.text, shown) or (0, 0)]
        )
        return made._replace(
            scansion=Scansion(shown, scansion.lang, "fits", shown, "", syllables, scansion.feet)
        )

    byline = BOOK_SEPARATOR.join(dict.fromkeys(name for name in (poem.poet, poem.book) if name))
    rows = [tuple(map(verse, row)) for row in poem.rows()]
    nastaliq = is_nastaliq(poem.language, style.script)
    verses = [row[0].text for row in rows if row[0].position.is_verse and row[0].text.strip()]
    free = all(len(row) == 1 for row in rows) and bool(verses) and not are_even(verses)
    sheet = Sheet(poem.title, byline, poem.language, nastaliq, rows, poem.poet, free=free)
    return sheet._replace(witnesses=apparatus.witnesses) if apparatus else sheet


def _with_signs(verse: Verse, edited: str, signs: Sequence[tuple[int, str]]) -> Verse:
    """The signs' offsets are in the `edited` text, which may have other vowel marks."""
    text, places = verse.text, list[int]()
    for offset, sign in signs:
        at = (carried((0, offset), edited, verse.text) or (0, 0))[1]
        while at < len(verse.text) and combining(verse.text[at]):
            at += 1
        places.append(at + len(places))
        text = text[: places[-1]] + sign + text[places[-1] :]
    return verse._replace(text=text, signs=tuple(places))
