"""Finding the short lines that a song comes back to. They are verse, and head no poem."""

from collections import defaultdict

from poetstudio.documents.outline.roles import heading_role, size_of
from poetstudio.documents.outline.typescript import (
    NEAR,
    SHORTEST_HEMISTICH,
    Typescript,
    is_regular,
    stretches,
)
from poetstudio.script.names import is_poets_name, is_signature
from poetstudio.script.registers import register_of
from poetstudio.script.search import squeezed


def find_refrains(text: Typescript) -> list[range]:
    """Returns the rows from each refrain's first place to its last, which one poem must have."""
    reaches = []
    for stretch in stretches(text.roles):
        verse = [row for row in stretch if text.roles[row] == "verse"]
        full = [row for row in verse if size_of(text.texts[row]) >= SHORTEST_HEMISTICH]
        places = defaultdict(list)
        for row in verse if len(full) < len(verse) - 1 else ():
            if _may_be_one(text, row):
                places[squeezed(text.texts[row])].append(row)
        for rows in places.values():
            if len(rows) > 1 and full and (found := _as_refrain(text, rows, full)):
                text.refrains.update(found)
                reaches.append(range(found[0], found[-1] + 1))
    return reaches


def _may_be_one(text: Typescript, row: int) -> bool:
    line = text.texts[row]
    if not (size_of(line) < SHORTEST_HEMISTICH and text.is_open(row)):
        return False
    return not (heading_role(line) or is_poets_name(line) or is_signature(line))


def _as_refrain(text: Typescript, rows: list[int], full: list[int]) -> list[int]:
    """Several poems may have one title, but then it stands over the first of them too."""
    above, below = [r for r in full if r < rows[-1]], [r for r in full if r > rows[0]]
    lines = text.lines([row for row in below if row < rows[-1]] or above[-NEAR:])
    if not is_regular(lines):  # in free verse any line may be short
        return []
    if register_of(lines, text.block(full[:NEAR]).lang) == "colloquial":
        is_title = rows[0] < full[0] and text.roles[rows[0] + 1] is None
        return rows[is_title:]
    upper = [row for row in full if row < rows[0]][-NEAR:]
    is_one_poem = upper and below and text.block(upper).shares_meter(text.block(below[:NEAR]))
    return rows if is_one_poem else []
