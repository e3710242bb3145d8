"""Finding the translations, names and feet that are typed among verse."""

from poetstudio.documents.outline.roles import is_in_another_script, names_a_meter, size_of
from poetstudio.documents.outline.typescript import (
    NEAR,
    SHORTEST_HEMISTICH,
    Typescript,
    is_regular,
    stretches,
    usual_size,
)
from poetstudio.script.detect import detect_lang
from poetstudio.script.letters import WORD
from poetstudio.script.names import is_poets_name, is_signature, keys_of, may_be_a_name

_PROSE = 1.4  # times a hemistich's length
_LONGEST_NAME = 18  # letters, of one that is neither known nor in brackets


def find_translations(text: Typescript) -> None:
    """A line in another script is one only among Arabic-script verse. Elsewhere it stays verse."""
    for stretch in stretches(text.roles):
        verse = [row for row in stretch if text.roles[row] == "verse"]
        if any(WORD.search(text.texts[row]) for row in verse):
            for row in verse:
                if is_in_another_script(text.texts[row]):
                    text.guess(row, "translation")


def find_commentary(text: Typescript) -> None:
    """Urdu prose under a Persian couplet is its translation."""
    verse = None
    for run in text.runs() if text.lang != "ur" else ():
        opening = run[: 1 if len(text.lines(run[:1])) > 1 else 2]
        if len(text.lines(opening)) > 1 and detect_lang(text.lines(opening)) == "fa":
            verse, longest = opening, _PROSE * max(map(size_of, text.lines(opening)))
        elif len(run) > 1 or not verse or text.is_parted(verse[-1], run[0]):
            verse = None
        for row in run if verse else ():
            line = text.texts[row]
            is_urdu = size_of(line) > longest and "ے" in line and detect_lang([line]) == "ur"
            if is_urdu and verse and len(text.block([row])) == 1 and text.block(verse).meter:
                text.guess(row, "translation")


def find_feet(text: Typescript) -> None:
    """Poets have made a hemistich of feet. There it completes a couplet."""
    for run in text.runs():
        feet = [row for row in run if names_a_meter(text.texts[row])]
        for row in feet:
            if row == run[0] or len(feet) > 1 or len(text.lines(run)) % 2:
                text.guess(row, "meter")


def find_signatures(text: Typescript) -> None:
    """Names under verse that are well known or in brackets. In free verse only the last line."""
    above: list[int] = []
    runs = text.runs()
    for run, below in zip(runs, [*runs[1:], None], strict=False):
        if above and text.is_parted(above[-1], run[0]):
            above = []
        names = {row for row in run if _is_name(text, row)}
        verse = [row for row in run if row not in names]
        lines = text.lines((above if len(verse) < 2 else []) + verse) if names else []
        is_even = is_regular(lines) or (len(lines) == 1 and len(text.block(above + verse)) > 1)
        is_last = below is None or text.is_parted(run[-1], below[0])
        for row in sorted(names):
            if not (above and not verse) and not (verse and verse[0] < row):
                continue  # it stands over its poem
            line = text.texts[row]
            closes = is_last and row == run[-1] and len(lines) > 2 and is_poets_name(line)
            if closes or (is_even and size_of(line) < usual_size(lines)):
                text.guess(row, "poet")
        above = (above + verse)[-NEAR:]


def _is_name(text: Typescript, row: int) -> bool:
    line = text.texts[row]
    if size_of(line) > 2 * SHORTEST_HEMISTICH:
        return False
    is_signed = size_of(line) < SHORTEST_HEMISTICH and is_signature(line)
    return (is_signed or is_poets_name(line)) and text.is_open(row)


def find_other_names(text: Typescript) -> None:
    """A few words after a whole couplet. Those that could begin the next are left to do so."""
    above: list[int] = []
    for run in text.runs():
        *verse, last = run
        line = text.texts[last]
        if not verse and above and not text.is_parted(above[-1], last):
            verse = above
        is_begun = verse and line.endswith(" ") and not text.texts[verse[-1]].endswith(" ")
        if verse and not is_begun and size_of(line) <= _LONGEST_NAME and may_be_a_name(line):
            block, lines = text.block(verse[-NEAR:]), text.lines(verse)
            is_whole = len(block) > len(lines[-NEAR:]) or len(lines) % 2 == 0 or len(lines) % 5 == 0
            is_short = text.is_short(last, usual_size(block.lines))
            if is_whole and is_short and is_regular(text.block(verse).lines) and block.meter:
                is_pen_name = keys_of(line) & keys_of(" ".join(block.lines[-2:]))
                is_dated = "date" in text.roles[last + 1 : last + 3]
                if is_pen_name or is_dated or block.verdict_on(line)[0] != "unfinished":
                    text.guess(last, "poet")
        above = [*above[1 - NEAR :], last] if len(run) == 1 else run
