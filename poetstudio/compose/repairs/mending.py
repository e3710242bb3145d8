"""Choosing among a line's repairs. Those that keep its sense and its rhyme come first."""

from collections.abc import Iterable, Iterator
from itertools import islice
from math import inf
from typing import NamedTuple

import numpy as np

from poetstudio.compose import thesaurus
from poetstudio.compose.grammar.clauses import Clause
from poetstudio.compose.poem_line import PoemLine
from poetstudio.compose.repairs import ezafes
from poetstudio.compose.repairs.kinds import Repair, RepairKind
from poetstudio.compose.repairs.new_words import with_a_new_word, without_a_word
from poetstudio.compose.repairs.pieces import is_spare
from poetstudio.compose.repairs.rewording import JUMBLED, Rewording, Wording
from poetstudio.compose.repairs.sentence import FIRM, Sentence
from poetstudio.compose.words import words_of, words_read
from poetstudio.prosody.meters import Meter

MOST_WORDS = 24
_LEAST_FIT = -12.0  # a wording with a lower log chance is not worth judging
_JUDGED = 40
# Weights of the language model, of the rules of grammar, and of the scanner's log chance.
_FLUENCY, _GRAMMAR, _FIT = 0.8, 0.3, 0.7
_ALIKE = 1.5  # for each better repair with the same words or order: others give more choice
_NEEDLESS = 8.0  # for one that would do as well without some of its edits
_SOUND = 7.0  # with less harm than this, a repair is likely to be grammatical
_RUINED = 2 * FIRM
# If some order of a line's words is so much more fluent, the line may be a jumble; and surely is.
_MORE_FLUENT = (2.0, 7.0)
_AS_FLUENT = -2.0
_FIRST_FEW = 3
_FAR_BEHIND = 4.0  # in merit
_COSTS: dict[RepairKind, float] = {"dropped": 4, "added": 2.5, "replaced": 14}
_LIKE_IN_USE = 10.0  # taken from that, for a word that is used just as the one it replaces
_ODD = 10.0  # added to it, for a name or an oddity
_NEEDED = 4.0  # the harm of dropping a word that does more than qualify another
_WITHIN = 0.25  # the weight of a tie that a new word parts, which its loss may have made
_TWO_LINES = 1.5  # a text of so many times the meter's syllables may be parted
_CUTS = 3


class _Ranked(NamedTuple):
    merit: float
    wording: Wording
    rhymes: bool
    harm: float
    gain: float  # in fluency


def faithful_repairs(
    line: PoemLine, text: str, count: int, dearest: float | None = None
) -> list[Repair]:
    """Of any text, for the place of this line. They all keep its sense, and the rhyme.

    With the `dearest` cost of their edits, they also part no words that must stay together.
    """
    if line.meter is None or not _is_repairable(line, text):
        return []
    wordings = Rewording(line, text, line.meter).wordings()
    near = (w for w in wordings if dearest is None or (w.cost <= dearest and w.harm < FIRM))
    return _varied([each for each in _ranked(line, text, near) if each.rhymes], line)[:count]


def repairs(line: PoemLine, count: int) -> list[Repair]:
    """Of a line that does not fit its meter."""
    text, meter = line.wording, line.meter
    if meter is None or not _is_repairable(line, text):
        return []
    rewording = Rewording(line, text, meter)
    faithful = _ranked(line, text, rewording.wordings())
    if not faithful:
        faithful = _ranked(line, text, rewording.unrhymed())
    loose = _ranked(line, text, _with_other_words(line, meter, rewording.sentence), JUMBLED)
    if sum(each.harm < _SOUND for each in faithful) < _FIRST_FEW:
        loose += [each for each in _ranked(line, text, rewording.shortened()) if each.harm < _SOUND]
        loose.sort(key=lambda each: -each.merit)
    # A line that never had the rhyme cannot lose it.
    due = line.rhymes(line.scansion, anew=False) or any(each.rhymes for each in faithful)
    last = [each.wording.repair for each in faithful if due and not each.rhymes]
    faithful, loose = (
        [each for each in some if each.rhymes or not due] for some in (faithful, loose)
    )
    best = _varied([each for each in faithful if each.harm < _SOUND], line)
    poor = _far_behind(faithful, loose, best)
    best += islice(_as_two_lines(line, meter), count - len(best[:count]))
    others, doubtful = [each.wording.repair for each in loose], _varied(faithful, line)
    # A word may be missing, or be there by mistake, so the last places are kept for that.
    shown = best[: max(_FIRST_FEW, count - len(others), count * 3 // 5)]
    shown = [repair for repair in shown if repair not in poor]
    fair = {each.wording.repair for each in faithful if each.harm < FIRM}
    shown = shown or [repair for repair in doubtful if repair in fair][:1]
    listed = [*shown, *(repair for repair in others if repair.kind != "replaced")]
    listed += [*best, *filter(fair.__contains__, doubtful), *others, *doubtful, *last]
    if own := _own_order(faithful, crowded=len(shown) >= _FIRST_FEW):
        listed = [*_distinct(listed)[: _FIRST_FEW - 1], own, *listed]
    return _distinct(listed)[:count]


def _distinct(repairs: Iterable[Repair]) -> list[Repair]:
    by_text: dict[str, Repair] = {}
    for repair in repairs:
        by_text.setdefault(repair.text, repair)
    return list(by_text.values())


def _own_order(faithful: list[_Ranked], crowded: bool) -> Repair | None:
    """The best in the poet's own words. It ousts no sound repair if it only jumbles a sentence."""
    orders = [each for each in faithful if each.wording.same_words]
    is_wanted = not crowded or any(each.harm < _SOUND or each.gain > _AS_FLUENT for each in orders)
    return orders[0].wording.repair if orders and is_wanted else None


def _far_behind(faithful: list[_Ranked], loose: list[_Ranked], best: list[Repair]) -> set[Repair]:
    """Those that read much worse than the line with a word more or less: padding, mostly.

    The best one keeps its place all the same.
    """
    rivals = (each.merit for each in loose if each.wording.repair.kind != "replaced")
    least = max(rivals, default=-inf) - _FAR_BEHIND
    return {each.wording.repair for each in faithful if each.merit < least} - set(best[:1])


def _is_repairable(line: PoemLine, text: str) -> bool:
    return 0 < len(words_read(line.judge(text, None).ending)) <= MOST_WORDS


def _with_other_words(line: PoemLine, meter: Meter, sentence: Sentence) -> Iterator[Wording]:
    text, words, walk = line.wording, words_read(line.scansion.ending), line.toolkit.walk(meter)
    if len(words) != len(sentence.words):
        return
    for at, repair in enumerate(without_a_word(text, words)):
        harm = _NEEDED * (not is_spare(sentence, at))
        yield Wording(repair, _COSTS["dropped"], harm, ezafes.for_edit(sentence, at, at + 1, 0))
    begun, meanings = line.model.begin(line.earlier), thesaurus.in_use(line.lang)
    for new, at, stop, repair in with_a_new_word(text, words, walk, line.model, begun):
        wishes = ezafes.for_edit(sentence, at, stop, 1)
        if at == stop:
            yield Wording(repair, _COSTS["added"], _WITHIN * sentence.ties[at - 1].parted, wishes)
        else:
            likeness = max(meanings.cosine(new, word.word) for word in words[at:stop])
            cost = _COSTS["replaced"] * (stop - at) - _LIKE_IN_USE * likeness
            odd = (known := meanings.id(new)) is None or not meanings.is_ordinary[known]
            yield Wording(repair, cost + _ODD * odd, 0, wishes)


def _as_two_lines(line: PoemLine, meter: Meter) -> Iterator[Repair]:
    """Prose that is too long for one. The second takes no account of the rhyme."""
    text, prose = line.wording, line.judge(line.wording, None)
    if len(prose.syllables) < _TWO_LINES * len(meter.pattern):
        return
    sentence = Sentence(text, words_read(prose.ending), line.toolkit.grammar(line.lang), line.lang)
    joints = zip(sentence.ties, sentence.words[1:], strict=False)
    starts = [word.start for tie, word in joints if tie.parted < _SOUND]
    found = []
    for cut in sorted(starts, key=lambda start: abs(2 * start - len(text)))[:_CUTS]:
        halves = [_best_for(line, part.strip(), meter) for part in (text[:cut], text[cut:])]
        if halves[0] and halves[1]:
            found.append((halves[0][0] + halves[1][0], f"{halves[0][1]}\n{halves[1][1]}"))
    yield from (Repair(both, "split") for _, both in sorted(found))


def _best_for(line: PoemLine, text: str, meter: Meter) -> tuple[float, str] | None:
    """The cost and text of its best wording."""
    if line.judge(text, meter).verdict == "fits":
        return 0, text
    rewording = Rewording(line, text, meter, rhymed=False)
    ranked = _ranked(line, text, rewording.wordings()) or _ranked(line, text, rewording.shortened())
    best = next((each for each in ranked if each.harm < FIRM), None)
    return (best.wording.cost + best.harm, best.wording.repair.text) if best else None


def _ranked(
    line: PoemLine, source: str, wordings: Iterable[Wording], trust: float = 1.0
) -> list[_Ranked]:
    """Those wordings of the `source` that scan, best first."""
    meter = line.meter
    assert meter
    cheapest: dict[str, Wording] = {}
    for wording in sorted(wordings, key=lambda wording: wording.cost + wording.harm):
        cheapest.setdefault(wording.repair.text, wording)
    fits = dict(zip(cheapest, line.log_fits(list(cheapest), meter).tolist(), strict=True))
    likeliest = sorted(
        (text for text in cheapest if fits[text] > _LEAST_FIT),
        key=lambda text: _outlook(cheapest[text]) - fits[text],
    )
    texts: list[str] = []
    for same_words in (True, False):
        alike = (text for text in likeliest if cheapest[text].same_words == same_words)
        texts += islice((t for t in alike if line.judge(t, meter).verdict == "fits"), _JUDGED)
    own, *fluencies = _fluencies(line, [source, *texts])
    orders = (f for f, text in zip(fluencies, texts, strict=True) if cheapest[text].same_words)
    trust *= float(np.interp(max(orders, default=own) - own, _MORE_FLUENT, (1, JUMBLED)))
    ranked = []
    for text, fluency in zip(texts, fluencies, strict=True):
        wording, judged = cheapest[text], line.judge(text, meter)
        harm = trust * (wording.harm + ezafes.harm(wording.wishes, judged))
        merit = fluency + _FIT * fits[text] - wording.cost - harm
        if wording.same_words:  # it may have undone a jumble, whose ties were false
            harm -= min(max(fluency - own - _MORE_FLUENT[0], 0), harm)
        ranked.append(_Ranked(merit, wording, line.rhymes(judged, False), harm, fluency - own))
    return sorted(ranked, key=lambda each: -each.merit)


def _outlook(wording: Wording) -> float:
    return wording.cost + wording.harm * (JUMBLED if wording.same_words else 1)


def _fluencies(line: PoemLine, texts: list[str]) -> list[float]:
    """By the language model and the rules of grammar."""
    lines, model = [tuple(words_of(text, line.lang)) for text in texts], line.model
    scores = model.score(model.begin(line.earlier), [0] * len(lines), lines).tolist()
    grammar = line.toolkit.grammar(line.lang)
    return [
        _FLUENCY * (score - model.vocabulary.commonplace_of(words))
        - _GRAMMAR * grammar.ending(Clause(), words)
        for words, score in zip(lines, scores, strict=True)
    ]


def _varied(ranked: list[_Ranked], line: PoemLine) -> list[Repair]:
    """Best first, but not several alike together. A heap of words is only a last resort."""
    ranked = [each for each in ranked if each.harm < _RUINED] or ranked[:1]
    seen: list[object] = []
    merits = {}
    for merit, wording, _, harm, _ in ranked:
        words = sorted(words_of(wording.repair.text, line.lang))
        merits[wording] = merit - _ALIKE * (seen.count(words) + seen.count(wording.order))
        merits[wording] -= _NEEDLESS * any(
            each.wording.order == wording.order
            and each.wording.edits < wording.edits
            and each.harm <= harm
            for each in ranked
        )
        seen += [words, wording.order]
    return [wording.repair for wording in sorted(merits, key=lambda wording: -merits[wording])]
