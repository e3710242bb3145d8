"""How a poem's form groups its lines. Importing this loads no model."""

from poetstudio.documents.poem import are_even
from poetstudio.prosody.scansion import Form, PoemScansion

COUPLET = 2

_SIZES: dict[Form | None, int] = {
    "free-verse": 1, "prose-poem": 1, "musallas": 3, "mahiya": 3, "murabba": 4, "chaharpare": 4,
    "mukhammas": 5, "musaddas": 6, "musabba": 7, "musamman": 8,
}  # fmt: skip
_SAMPLE = 60  # lines


def stanza_length(poem: PoemScansion) -> int:
    """The lines that stand together: a stanza's, a couplet's, or one in free verse."""
    texts = [line.text for line in poem.lines[:_SAMPLE]]
    if poem.form == "mostazad":  # a couplet has a tag after it, or one after each hemistich
        return 4 if len(texts[1]) < len(texts[2]) else 3
    is_loose = not (poem.meter or poem.form) and len(texts) > 3 and not are_even(texts)
    return 1 if is_loose else _SIZES.get(poem.form, COUPLET)


def stanza_numbers(poem: PoemScansion) -> list[int]:
    """For each line, from 0."""
    length = stanza_length(poem)
    return [at // length for at in range(len(poem.lines))]
