"""Which readings a word is given: those that a lexicon lists, or that several poets use.

Counts alone would keep what the network invents to save a miscopied line, and would drop true but
rare homographs. Lexicons alone lack the poets' forms, and have slips of their own.
"""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from poetstudio.prosody.letter_readings import READINGS
from poetstudio.prosody.reading.affixes import derive
from poetstudio.prosody.reading.alignment import LONGEST_WORD
from poetstudio.prosody.reading.dictionary import NO_TRAITS, Entry, Trait, Variant
from poetstudio.prosody.reading.guessing import guess
from poetstudio.prosody.reading.network import LetterNetwork
from poetstudio.prosody.reading.pronunciation import Pronunciation, roles, weights
from poetstudio.script.letters import Lang, bare
from poetstudio.trainers.dictionary.listings import Listings, own_rows
from poetstudio.trainers.dictionary.spellings import is_plain
from poetstudio.trainers.dictionary.uses import Uses
from poetstudio.trainers.dictionary.votes import Votes

Standing = Literal["usual", "rare"] | None

_WELL_LISTED = 3.0  # votes: the best lexicon's, or two others'
_HARDLY_USED, _FEW_USES = 2, 25  # with no more, the verse says nothing, or little
_ODD = 0.4  # the share of a word's uses that a reading needs if it is not a plain one
_MOSTLY = 0.45  # the share of a word's uses for which one poet is witness enough
# What a reading needs, as the least poets and the least share of the word's uses. Any pair will do.
_USUAL = ((2, 0.3), (4, 0.15), (12, 0.06))
_USUAL_IF_LISTED = ((1, 0.1), (3, 0.03))
_USUAL_IF_WELL_LISTED = (*_USUAL_IF_LISTED, (20, 0.003))
_RARE = ((1, 0.25), (2, 0.04), (4, 0.012), (12, 0.005))
_RARE_IF_LISTED = ((1, 0.01), (2, 0.005))
_WEAKEST_VOWELS = 0.2  # beside the best listed of the same weight
_TYPED_VOTE, _MOST_TYPED_VOTES, _DERIVED_VOTES, _HEARD_VOTES = 0.5, 6.0, 3.0, 2.0
_BORROWED_VOTES = 0.15
_A_VOTE, _MOST_VOTES = 0.3, 20  # a vote is worth so many uses
_MOST_VARIANTS = 8
_LEAD = 2.0  # of the first reading in the project's own list, over any other
_STEM_USES, _SHORT_STEM_USES = 8, 200
_ARABIC = 0.3  # the share of a word's uses that are in Arabic lines
_EZAFE_USES, _EZAFE_SLIPS = 1500, 0.0005


class _Evidence(NamedTuple):
    """Of a whole word."""

    uses: float  # in the verse
    most_votes: float  # that the lexicons give to one of its shapes
    own: bool  # the project's own list has it
    derived: bool  # nothing speaks against its being made with affixes

    @property
    def listed(self) -> bool:
        return self.own or self.most_votes >= 1


@dataclass
class _Shape:
    """All that speaks for one of a word's weights. The meter can tell no more of it."""

    own: Votes = field(default_factory=Votes)
    listed: Votes = field(default_factory=Votes)
    borrowed: Votes = field(default_factory=Votes)
    derived: Votes = field(default_factory=Votes)
    heard: Votes = field(default_factory=Votes)  # in the verse
    typed: Votes = field(default_factory=Votes)
    poets: set[str] = field(default_factory=set)
    own_rare: bool = False
    regular: bool = False  # the affixes give it, and not as a rare form

    def uses(self, evidence: _Evidence) -> float:
        """Those in the verse, and as many as its other sources are worth."""
        votes = min(self.listed.total + self.own.total, _MOST_VOTES)
        return (
            self.heard.total
            + _A_VOTE * votes
            + (self.derived.total + self.borrowed.total) / (1 + 9 * evidence.listed)
        )

    def vowels(self, word: str, lang: Lang) -> Votes:
        """The share that each of its pronunciations has."""
        votes = Votes(self.own or self.listed)
        if not self.own:
            votes.add(self.derived, _DERIVED_VOTES / (1 + self.listed.total))
            votes.add(self.borrowed, _BORROWED_VOTES)
            votes.add(self.heard, _HEARD_VOTES)
            votes.add(self.typed, min(_TYPED_VOTE * self.typed.total, _MOST_TYPED_VOTES))
        # Letters can give the same sounds in several ways. The network knows only one of them.
        known = {said.phonemes(word, lang): said for said in self.heard.ranked()[::-1]}
        merged, shares = Votes(), Votes()
        for said in votes.ranked():
            merged[known.setdefault(said.phonemes(word, lang), said)] += votes[said]
        least = _WEAKEST_VOWELS * max(merged.values())
        shares.add({said: count for said, count in merged.items() if count >= least}, in_all=1)
        return shares


def _shape_of(said: Pronunciation) -> tuple[str, bool, bool]:
    """Its weights, and what decides how it joins its neighbours."""
    sounds = roles(said.readings)
    return weights(said.readings), sounds.startswith("cc"), sounds.endswith("c")


class Chooser:
    def __init__(self, listings: Listings, uses: Uses, network: LetterNetwork) -> None:
        self._listings, self._uses, self._network = listings, uses, network
        self._lang = listings.lang
        self.entries: dict[str, Entry] = {}
        self._barred: dict[str, Trait] = defaultdict(lambda: NO_TRAITS)
        for lang, trait, *words in own_rows("ezafe.tsv"):
            for word in words if lang == self._lang else ():
                self._barred[bare(word, self._lang)] |= Trait[trait]

    def words(self) -> list[str]:
        """The shortest first, so that a stem is chosen before what is made of it."""
        listings = self._listings
        found = {
            *listings.own,
            *listings.open,
            *listings.borrowed,
            *self._uses.readings,
            *self._uses.in_arabic,
        }
        found.update(word for word in listings.found if word in listings.closed)
        return sorted((w for w in found if 0 < len(w) <= LONGEST_WORD), key=lambda w: (len(w), w))

    def choose(self, word: str) -> None:
        shapes = self._shapes(word)
        evidence = _evidence(shapes)
        variants = []
        for shape in shapes:
            if standing := _standing(shape, evidence):
                variants += [
                    Variant(said, shape.uses(evidence) * share, standing == "rare")
                    for said, share in shape.vowels(word, self._lang).items()
                ]
        if own := self._listings.own.get(word):
            variants = _led_by(
                own.ranked()[0].phonemes(word, self._lang), variants, word, self._lang
            )
        traits = self._traits(word, evidence)
        if Trait.ARABIC in traits and not variants:
            variants = [
                Variant(s, 1) for s in filter(None, [guess(word, self._lang, self._network)])
            ]
        # With a single use, a word is better left to the affixes or to a guess.
        if variants and (
            evidence.listed
            or evidence.uses > 1
            or word in self._listings.borrowed
            or Trait.ARABIC in traits
        ):
            first, *rest = sorted(variants, key=lambda v: (v.rare, -v.share))[:_MOST_VARIANTS]
            kept = (first._replace(rare=False), *rest)
            whole = sum(variant.share for variant in kept)
            scaled = (variant._replace(share=variant.share / whole) for variant in kept)
            self.entries[word] = Entry(tuple(scaled), traits)

    def _shapes(self, word: str) -> list[_Shape]:
        listings, shapes = self._listings, defaultdict[tuple[str, bool, bool], _Shape](_Shape)
        for said, votes in listings.own.get(word, {}).items():
            shapes[_shape_of(said)].own[said] = votes
        for said, votes in listings.own_rare.get(word, {}).items():
            if not (shape := shapes[_shape_of(said)]).own:
                shape.own[said], shape.own_rare = votes, True
        for said, votes in listings.open.get(word, {}).items():
            shapes[_shape_of(said)].listed[said] = votes
        uses = self._uses.readings.get(word, {}).values()
        total = sum(use.vowels.total() for use in uses)
        for use in uses:
            said = next(iter(use.vowels))
            odd = not is_plain(word, said)
            if odd and use.vowels.total() < _ODD * total:
                continue
            shape = shapes[_shape_of(said)]
            shape.heard.add(use.vowels)
            shape.typed.add(use.typed)
            shape.poets |= use.poets
        derived = derive(word, self._lang, self.entries.get)
        for said, share, rare in derived.variants if derived else ():
            shape = shapes[_shape_of(said)]
            shape.derived[said] = share
            shape.regular |= not rare
        for said, share in listings.borrowed.get(word, {}).items():
            shapes[_shape_of(said)].borrowed[said] = share
        closed = listings.closed.get(word, Votes())
        proposed = set(shapes)
        if not proposed.issuperset(map(_shape_of, closed)):
            proposed.update(map(_shape_of, filter(None, [guess(word, self._lang, self._network)])))
        for said, votes in closed.items():
            if _shape_of(said) in proposed:
                shapes[_shape_of(said)].listed[said] += votes
        return list(shapes.values())

    def _traits(self, word: str, evidence: _Evidence) -> Trait:
        total, listed = evidence.uses, evidence.listed
        uses, traits = self._uses, self._barred.get(word, NO_TRAITS)
        if uses.in_arabic[word] > max(_ARABIC * (total + uses.in_arabic[word]), 1):
            return Trait.ARABIC
        if self._listings.found[word] >= _SHORT_STEM_USES or (
            len(word) > 2 and (listed or total >= _STEM_USES)
        ):
            traits |= Trait.STEM
        if not listed and total < _STEM_USES:
            traits |= Trait.DOUBTFUL
        for counts, trait in (
            (uses.ezafe_on, Trait.TAKES_NO_EZAFE),
            (uses.ezafe_before, Trait.FOLLOWS_NO_EZAFE),
        ):
            without = counts[word, False]
            if without >= _EZAFE_USES and counts[word, True] <= _EZAFE_SLIPS * without:
                traits |= trait
        return traits


def _led_by(phonemes: str, variants: list[Variant], word: str, lang: Lang) -> list[Variant]:
    """The old poets' commonest reading of a word need not be today's: بلب, کارت."""
    leaders = [each for each in variants if each.said.phonemes(word, lang) == phonemes]
    others = [each for each in variants if each not in leaders]
    if not (leaders and others):
        return variants
    scale = _LEAD * max(each.share for each in others) / max(each.share for each in leaders)
    return [each._replace(share=each.share * max(scale, 1)) for each in leaders] + others


def _evidence(shapes: list[_Shape]) -> _Evidence:
    attested = [shape for shape in shapes if shape.own or shape.listed or shape.heard]
    return _Evidence(
        uses=sum(shape.heard.total for shape in shapes),
        most_votes=max((shape.listed.total for shape in shapes), default=0),
        own=any(shape.own for shape in shapes),
        derived=not attested or any(shape.regular for shape in attested),
    )


def _standing(shape: _Shape, word: _Evidence) -> Standing:
    if shape.own:
        return "rare" if shape.own_rare else "usual"
    if any(READINGS[said.readings[-1]].ezafe for said in shape.heard or shape.derived):
        return "usual"  # Urdu's ئے, which weighs the same whether or not it is an izafat
    standing = None
    if word.uses <= _FEW_USES and (shape.heard or not word.own):
        standing = _by_the_lexicons(shape, word)
    if shape.heard or not word.own:
        standing = standing or _by_the_verse(shape, word)
    if shape.borrowed and standing != "usual":
        persian_word = shape.heard or not (word.listed or word.uses > _HARDLY_USED)
        return "usual" if persian_word and word.uses <= _FEW_USES else "rare"
    return standing


def _by_the_lexicons(shape: _Shape, word: _Evidence) -> Standing:
    """For a word that poets have seldom used."""
    votes, unused = shape.listed.total, word.uses <= _HARDLY_USED
    if shape.heard:
        return "usual" if votes >= 1 or shape.derived else None
    if votes >= max(1 if unused else _WELL_LISTED, word.most_votes / 2):
        return "usual"
    if shape.derived and word.derived:
        return "usual" if shape.regular and unused and not word.listed else "rare"
    return "rare" if votes >= _WELL_LISTED else None


def _by_the_verse(shape: _Shape, word: _Evidence) -> Standing:
    heard, votes = shape.heard.total, shape.listed.total

    def has(needs: tuple[tuple[int, float], ...]) -> bool:
        poets = len(shape.poets)
        return any(poets >= least and heard >= share * word.uses for least, share in needs)

    if not shape.derived and any(roles(said.readings).startswith("cc") for said in shape.heard):
        return "rare" if has(_USUAL_IF_LISTED) else None  # it leans on the word before
    if has(_USUAL) or heard >= max(2, _MOSTLY * word.uses):
        return "usual"
    if votes >= _WELL_LISTED:
        return "usual" if has(_USUAL_IF_WELL_LISTED) else "rare"
    if (votes >= 1 or shape.derived) and has(_RARE_IF_LISTED):
        return "usual" if has(_USUAL_IF_LISTED) else "rare"
    return "rare" if has(_RARE) else None
