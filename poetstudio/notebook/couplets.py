"""A poem's rows by couplet, and moving one past its neighbour.

In a poem of stanzas, a stanza takes the place of a couplet, and in free verse a line does.
"""

from typing import NamedTuple

from poetstudio.notebook.manuscript import DraftPoem, Manuscript


class Move(NamedTuple):
    texts: dict[int, str]  # the new text of each row that changes
    shift: int  # how many rows down the couplet goes


def couplet_at(manuscript: Manuscript, number: int) -> range:
    """Its rows. Empty for a row that is in none."""
    return next((own for own in _couplets(manuscript.poem_at(number)) if number in own), range(0))


def moved(manuscript: Manuscript, number: int, step: int) -> Move | None:
    """Down for a step of 1, and up for -1. None at the poem's edge."""
    poem, own = manuscript.poem_at(number), couplet_at(manuscript, number)
    # A line with no partner yet would shift all the couplets after it.
    whole = [rows for rows in _couplets(poem) if poem.slots(rows[-1]).stop % poem.stanza == 0]
    if own not in whole or not 0 <= whole.index(own) + step < len(whole):
        return None
    upper, lower = sorted((own, whole[whole.index(own) + step]), key=min)
    order = [*lower, *range(upper.stop, lower.start), *upper]
    texts = {at: manuscript.rows[source].text for at, source in enumerate(order, upper.start)}
    return Move(texts, upper.start + order.index(own.start) - own.start)


def _couplets(poem: DraftPoem) -> list[range]:
    """A translation goes with the line above it."""
    found: list[range] = []
    for number, row in zip(poem.numbers, poem.rows, strict=True):
        goes_on = (
            poem.slots(number).start % poem.stanza if row.halves else row.role == "translation"
        )
        if found and goes_on:
            found[-1] = range(found[-1].start, number + 1)
        elif row.halves:
            found.append(range(number, number + 1))
    return found
