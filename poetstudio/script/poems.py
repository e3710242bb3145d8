"""Cutting text into lines and hemistichs."""

import re
from collections.abc import Iterator

from poetstudio.script.letters import NOT_LETTERS
from poetstudio.script.names import is_poets_name, is_signature
from poetstudio.script.scripts import OTHER_SCRIPTS, WORDS, can_be_read, poem_script, script_of

# A longer poem is judged in runs of this many hemistichs, so that memory stays flat.
# It is even, to keep couplets whole.
MAX_POEM_LINES = 4000

LINE_ENDS = "\n\v\f\x85\u2028\u2029"
_LINE = re.compile(f"([^{LINE_ENDS}]*)(?:[{LINE_ENDS}]|$)")
_SEPARATOR = re.compile(r"[*٭|]|\s/|/\s|(?<=.{15})/(?=.{15})|[ \u00a0]{3,}")
STARS = re.compile(r"(?<![\s*٭])\s*[*٭][\s*٭]*")
_ANY_SIGN = re.compile(r"[\t*٭|/(\[–—-]|[ \u00a0]{2}")
_DOUBLE_SPACE = re.compile(r"[ \u00a0]{2}")
# The end of a line, from where a name may begin: in brackets or after a dash, or after a gap.
_LAST_PART = re.compile(r"(?<=\s)(?:[(\[][^(\[]+[)\]]|[-–—] ?[^-–—]+)$")
_AFTER_GAP = re.compile(r".*(?:\t|[ \u00a0]{2}|[*٭|/])(.+)")
_SHORTEST_HALF = 18  # characters, where only two spaces speak for a couplet
_LONGEST_HEMISTICH = 32  # letters, of 98% of those with a caesura; 99% of couplets have more
_LONGEST_SIGNED = 300  # characters


def hemistichs(line: str, caesura: bool | None = None) -> list[str]:
    """The hemistichs on one line of text: two where a separator parts a couplet.

    A poet's name at the end is left out, and so are parts with no Persian or Urdu word, such as
    verse numbers. A tab always parts; other separators also occur inside a hemistich, so they must
    leave parts of like length. `caesura` says whether stars only mark the middle of a hemistich;
    where that is not known, they do if the line is too short for a couplet.
    """
    if not _ANY_SIGN.search(line):  # as in most
        return [line]
    line = unsigned(line)
    cells = _worded(line.split("\t"))
    if len(cells) != 1:
        return cells or [line]
    parts = _over_caesuras(cells[0], _worded(_SEPARATOR.split(cells[0])), caesura)
    sizes = [len(part) for part in parts]
    if len(parts) > 1 and min(sizes) >= 0.3 * max(sizes):
        return parts
    parts = _worded(_DOUBLE_SPACE.split(cells[0]))
    sizes = [len(part) for part in parts]
    if len(parts) == 2 and min(sizes) >= max(_SHORTEST_HALF, 0.65 * max(sizes)):
        return parts
    return [line]


def letter_count(text: str) -> int:
    """In another script, as many as it would have in the Arabic one."""
    if (rules := OTHER_SCRIPTS.get(script_of(text) or "arabic")) and can_be_read(text, "ur"):
        return round(rules.letters * len("".join(rules.word.findall(text))))
    return arabic_letter_count(text)


def arabic_letter_count(text: str) -> int:
    return len(NOT_LETTERS.sub("", text))


def unsigned(line: str) -> str:
    """Without a poet's name at its end. A pen name may end the verse itself, so it is set off."""
    if len(line) > _LONGEST_SIGNED:
        return line
    text = line.rstrip()
    if (last := _LAST_PART.search(text)) and is_poets_name(last[0]):
        start, least = last.start(), _LONGEST_HEMISTICH // 2
    elif (last := _AFTER_GAP.match(text)) and (is_poets_name(last[1]) or is_signature(last[1])):
        start, least = last.start(1), _LONGEST_HEMISTICH // (2 if is_signature(last[1]) else 1)
    else:
        return line
    verse = text[:start].rstrip(" \t\u00a0*٭|/")
    return verse if letter_count(verse) >= max(least, 2 * letter_count(text[start:])) else line


def starred_halves(line: str) -> list[str]:
    """The two sides of its stars, if those are all that parts it."""
    if not STARS.search(line) or len(hemistichs(line, caesura=True)) > 1:
        return []
    return halves if len(halves := hemistichs(line, caesura=False)) == 2 else []


def _over_caesuras(text: str, parts: list[str], caesura: bool | None) -> list[str]:
    if len(parts) not in (2, 4) or caesura is False:
        return parts
    wholes, end = [], 0
    for first, second in zip(parts[::2], parts[1::2], strict=True):
        start = text.index(first, end)
        middle = text.index(second, start + len(first))
        end = middle + len(second)
        if not STARS.fullmatch(text[start + len(first) : middle]):
            return parts
        wholes.append(text[start:end])
    return wholes if caesura or min(map(letter_count, wholes)) <= _LONGEST_HEMISTICH else parts


def _worded(parts: list[str]) -> list[str]:
    word = WORDS[poem_script([" ".join(parts)])]
    return [part.strip("/").strip() for part in parts if word.search(part)]


def lines_of(text: str) -> Iterator[str]:
    """Like `splitlines`, but one at a time."""
    return (match.group(1) for match in _LINE.finditer(text))
