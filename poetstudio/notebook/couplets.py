"""A poem's rows by couplet, and moving one past its neighbour."""

from typing import NamedTuple

from poetstudio.notebook.manuscript import DraftPoem, Manuscript


class Move(NamedTuple):
    texts: dict[int, str]  # the new text of each row that changes
    shift: int  # how many rows down the couplet goes


def couplet_at(manuscript: Manuscript, number: int) -> range:
    """Its rows. None for a blank row."""
    return next((own for own in _couplets(manuscript.poem_at(number)) if number in own), range(0))


def moved(manuscript: Manuscript, number: int, step: int) -> Move | None:
    """Down for a step of 1, and up for -1. None at the poem's edge."""
    poem, own = manuscript.poem_at(number), couplet_at(manuscript, number)
    # A line with no partner yet would shift all the couplets after it.
    whole = [rows for rows in _couplets(poem) if poem.slots(rows[-1]).stop % 2 == 0]
    if own not in whole or not 0 <= whole.index(own) + step < len(whole):
        return None
    upper, lower = sorted((own, whole[whole.index(own) + step]), key=min)
    order = [*lower, *range(upper.stop, lower.start), *upper]
    texts = {at: manuscript.rows[source].text for at, source in enumerate(order, upper.start)}
    return Move(texts, upper.start + order.index(own.start) - own.start)


def _couplets(poem: DraftPoem) -> list[range]:
    found: list[range] = []
    for number in poem.numbers if poem.lines else ():
        if found and poem.slots(number).start % 2:
            found[-1] = range(found[-1].start, number + 1)
        else:
            found.append(range(number, number + 1))
    return found
