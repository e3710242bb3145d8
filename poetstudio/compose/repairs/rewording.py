"""Wordings of a text that keep its sense and may fit a meter."""

from collections.abc import Iterator, Sequence
from itertools import islice, product
from math import prod
from typing import NamedTuple, get_args

import numpy as np

from poetstudio.compose import thesaurus
from poetstudio.compose.beats import Places
from poetstudio.compose.poem_line import PoemLine
from poetstudio.compose.repairs import ezafes
from poetstudio.compose.repairs.arranging import Arranger, Effort
from poetstudio.compose.repairs.bonds import bonds_of
from poetstudio.compose.repairs.kinds import Repair, RepairKind
from poetstudio.compose.repairs.pieces import Piece, omissions, pieces_for
from poetstudio.compose.repairs.sentence import Sentence
from poetstudio.compose.words import ReadWord, words_of, words_read
from poetstudio.prosody.meters import Meter
from poetstudio.prosody.reading.pronunciation import alone, in_a_line
from poetstudio.prosody.reading.spelling import OBEDIENT, word_table
from poetstudio.script.letters import bare

_MORE = 80  # wordings are taken from a search, beyond its width
JUMBLED = 0.3  # the weight of a line's own grammar, if its words are out of order
# Past these costs, little is left of the poet's sentence.
_OWN, _ANY = Effort(160, JUMBLED, 70.0), Effort(40, 1.0, 28.0)
_MOST_ENDINGS = 3
_PLAIN, _LICENCE = 0.3, 0.25  # the chance of a word's plain reading, and of each letter's other


class Wording(NamedTuple):
    repair: Repair
    cost: float
    harm: float = 0.0  # to the grammar of the poet's sentence
    wishes: ezafes.Wishes = ()
    same_words: bool = False
    order: tuple[int, ...] = ()  # of the poet's words
    edits: frozenset[Piece] = frozenset()


class Rewording:
    """Of any text, for the place of this line. Unless it is `rhymed`, the rhyme is left aside."""

    def __init__(self, line: PoemLine, text: str, meter: Meter, rhymed: bool = True) -> None:
        self._line, self._text, self._meter = line, text, meter
        self._words = words_read(line.judge(text, None).ending)
        self.sentence = Sentence(text, self._words, line.toolkit.grammar(line.lang), line.lang)
        self._pieces = pieces_for(self.sentence, thesaurus.in_use(line.lang))
        self._all = self._pieces + omissions(self.sentence)
        moves, bonds = list(map(self._moves, self._all)), bonds_of(self._words, line.model)
        self._arranger = Arranger(self._all, moves, self.sentence, bonds, meter)
        self._tails = self._rhyming_tails()[:_MOST_ENDINGS] if rhymed and line.rhyming else []

    def wordings(self) -> Iterator[Wording]:
        """The poet's words alone get a search of their own, or cheaper edits would crowd it."""
        own = self._pieces[: len(self._words)]
        for tail in self._tails or [()]:
            if set(tail) <= set(own):
                yield from self._found(own, tail, _OWN)
            yield from self._found(self._pieces, tail, _ANY)

    def shortened(self) -> Iterator[Wording]:
        """Those that may lose words of substance."""
        return self._found(self._all, self._tails[0] if self._tails else (), _ANY)

    def unrhymed(self) -> Iterator[Wording]:
        """Those that `wordings` has left out for the rhyme's sake."""
        return self._found(self._pieces, (), _ANY) if self._tails else iter(())

    def _found(
        self, allowed: Sequence[Piece], tail: Sequence[Piece], effort: Effort
    ) -> Iterator[Wording]:
        found = self._arranger.cheapest(allowed, tail, effort)
        for pieces, cost, harm in islice(
            (a for a in found if _is_sayable(a.pieces)), effort.width + _MORE
        ):
            kinds = {piece.kind for piece in pieces if piece.kind}
            same_words, firsts = not kinds, [p.first for p in pieces if p.stop]
            kinds |= {"reordered"} if firsts != sorted(firsts) else set()
            if kinds:
                kind: RepairKind = max(kinds, key=get_args(RepairKind).index)
                repair = Repair(self._written(pieces), kind)
                wishes = ezafes.for_pieces(pieces, self.sentence)
                edits = frozenset(piece for piece in pieces if piece.kind)
                yield Wording(repair, cost, harm, wishes, same_words, tuple(firsts), edits)

    def _written(self, pieces: Sequence[Piece]) -> str:
        """Punctuation goes with the word before it."""
        text, words = self._text, self._words
        line = text[: words[0].start]
        for piece in pieces:
            inner = 0 < piece.stop < len(words)
            gap = text[words[piece.stop - 1].end : words[piece.stop].start] if inner else ""
            line += piece.text + (gap or " ") if piece.text else ""
        return line.rstrip() + text[words[-1].end :]

    def _rhyming_tails(self) -> list[tuple[Piece, ...]]:
        """Each piece that rhymes, and then the radif, wherever its words now stand."""
        assert self._line.rhyming
        places = list(range(len(self._words)))
        radif: list[Piece] = []
        for word in reversed(self._line.rhyming.radif):
            if same := [at for at in places if self._words[at].word == word.word]:
                places.remove(same[-1])
                radif.insert(0, self._pieces[same[-1]])
        tails = [
            (piece, *radif)
            for piece in sorted(self._pieces, key=lambda piece: (piece.cost, -piece.first))
            if piece.text and piece.stop and set(range(piece.first, piece.stop)) <= set(places)
        ]
        endings = (self._line.judge(" ".join(p.text for p in tail), None) for tail in tails)
        return [t for t, end in zip(tails, endings, strict=True) if self._line.rhymes(end, False)]

    def _moves(self, piece: Piece) -> Places:
        walk, words = self._line.toolkit.walk(self._meter), self._words[piece.first : piece.stop]
        if piece.kind:
            words = words_read(self._line.judge(piece.text, None).ending)
        steps = [walk.moves(word, self._ways(word)) for word in words]
        moves = steps[0] if steps else np.eye(walk.places, dtype=np.float32)
        for step in steps[1:]:
            moves = moves @ step
        return moves

    def _ways(self, word: ReadWord) -> dict[bytes, float]:
        """Its readings in the dictionary, with all that a line may do to them."""
        lang = self._line.lang
        letters = "".join(bare(part, lang) for part in words_of(word.word, lang))
        if len(letters) != len(word.readings):
            return {}
        pronouncer = self._line.toolkit.scanner.pronouncer(lang, self._line.poem.register)
        entry = pronouncer.entry(letters)
        shares = {v.said.readings: v.share for v in entry.variants if not v.rare} if entry else {}
        possible = word_table(letters, lang, True)[:, OBEDIENT].tolist()
        ways: dict[bytes, float] = {}
        for plain, share in (shares | {alone(letters, word.readings, lang): 1.0}).items():
            masks = zip(in_a_line(letters, plain, lang), possible, strict=True)
            for way in product(*(_members(free & may) for free, may in masks)):
                licences = (_LICENCE for a, b in zip(way, plain, strict=True) if a != b)
                ways[bytes(way)] = _PLAIN * share * prod(licences)
        return ways


def _is_sayable(pieces: Sequence[Piece]) -> bool:
    """It has a word of the poet's, and no two fillers of one kind."""
    places = [piece.place for piece in pieces if piece.place]
    return any(piece.text and piece.stop for piece in pieces) and len(set(places)) == len(places)


def _members(mask: int) -> list[int]:
    return [at for at in range(mask.bit_length()) if mask >> at & 1]
