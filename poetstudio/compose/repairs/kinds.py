"""What a repair is, and which words it has changed. Importing this loads no model."""

import re
from difflib import SequenceMatcher
from typing import Literal, NamedTuple

from poetstudio.prosody.scansion import Span

# From the lightest to the gravest. A repair with several edits is named for its gravest.
RepairKind = Literal[
    "form", "reordered", "inflected", "dropped", "added", "synonym", "replaced", "split", "rhymed"
]

_WORD = re.compile(r"\S+")


class Repair(NamedTuple):
    text: str
    kind: RepairKind


def changed_words(old: str, new: str) -> tuple[Span, ...]:
    """The runs of words in `new` that are new or have moved.

    Where words have only gone, the two that they stood between.
    """
    words = list(_WORD.finditer(new))
    matcher = SequenceMatcher(None, old.split(), [word[0] for word in words], autojunk=False)
    edits = [(first, stop) for tag, _, _, first, stop in matcher.get_opcodes() if tag != "equal"]
    runs = [(first, stop) for first, stop in edits if first < stop]
    runs = runs or [(max(at - 1, 0), min(at + 1, len(words))) for at, _ in edits if words]
    return tuple(Span(words[first].start(), words[stop - 1].end()) for first, stop in runs)
