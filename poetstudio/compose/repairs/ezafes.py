"""Whether a repair is read with the ezafes that the poet meant.

To suit the meter, the scanner may read one that is not meant, or pass over one that is. A wish
for a word is the harm of its having an ezafe; or if it is negative, of its lacking one.
"""

from collections.abc import Iterator, Sequence

from poetstudio.compose.repairs.pieces import Piece
from poetstudio.compose.repairs.sentence import BEFORE_NOUNS, NOUNS, Sentence, has_ezafe
from poetstudio.compose.words import words_read
from poetstudio.prosody.scansion import Scansion

_SURE, _LIKELY, _DOUBTFUL = 8.0, 6.0, 3.0
_BESIDE_A_NEW_WORD = 1.5
_OWNERS = ("من", "تو", "او")

Wishes = tuple[float, ...]


def for_pieces(pieces: Sequence[Piece], sentence: Sentence) -> Wishes:
    def wishes() -> Iterator[float]:
        for piece, following in zip(pieces, [*pieces[1:], None], strict=True):
            words = piece.text.split()
            yield from (-_SURE if word in _OWNERS else _SURE for word in words[1:])
            if words:
                goes_on = following and following.text and 0 < piece.stop == following.first
                yield _own_wish(sentence, piece.stop - 1) if goes_on else _SURE

    return tuple(wishes())


def for_edit(sentence: Sentence, first: int, stop: int, added: int) -> Wishes:
    """If so many words are `added` for those from `first` to `stop`, much may be read anew."""
    own = [_BESIDE_A_NEW_WORD * (-1 if has_ezafe(word) else 1) for word in sentence.words]
    return (*own[:first], *[_BESIDE_A_NEW_WORD] * added, *own[stop:])


def harm(wishes: Wishes, line: Scansion) -> float:
    read = zip(wishes, words_read(line.ending)[:-1], strict=False)
    return sum(abs(wish) for wish, word in read if has_ezafe(word) == (wish > 0))


def _own_wish(sentence: Sentence, at: int) -> float:
    """Between two nouns, the reading of prose is not sure."""
    if sentence.parts[at] == "preposition":  # some have one and some none
        return 0
    if sentence.needs_ezafe(at):
        return -_LIKELY
    may = sentence.parts[at] == "noun" and sentence.part(at + 1) in (*NOUNS, *BEFORE_NOUNS)
    return _DOUBTFUL * (not has_ezafe(sentence.words[at])) if may else _SURE
