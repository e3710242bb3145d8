"""Choosing among a line's repairs. Those that keep its sense and its rhyme come first."""

from collections.abc import Iterable, Iterator
from itertools import islice, pairwise
from math import inf
from typing import NamedTuple

from poetstudio.compose.grammar.clauses import Clause
from poetstudio.compose.poem_line import PoemLine
from poetstudio.compose.repairs.kinds import Repair, RepairKind
from poetstudio.compose.repairs.new_words import with_a_new_word, without_a_word
from poetstudio.compose.repairs.pieces import are_bound, has_ezafe
from poetstudio.compose.repairs.rewording import Rewording, Wording
from poetstudio.compose.words import words_of, words_read
from poetstudio.prosody.meters import Meter
from poetstudio.prosody.scansion import Scansion

MOST_WORDS = 24
_LEAST_FIT = -12.0  # a wording with a lower log chance is not worth judging
_JUDGED = 40
# Weights of the language model, of the rules of grammar, and of the scanner's log chance.
_FLUENCY, _GRAMMAR, _FIT = 0.8, 0.3, 0.7
_ALIKE = 1.5  # for each better repair with the same words or order: others give more choice
_EZAFE, _EZAFE_OF_NEW_WORD = 2.0, 0.5  # for each that comes or goes
_FIRST_FEW = 3
_FAR_BEHIND = 2.0  # in merit
_COSTS: dict[RepairKind, float] = {"dropped": 4, "added": 2.5, "replaced": 8}
_TWO_LINES = 1.5  # a text of so many times the meter's syllables may be parted
_CUTS = 3


class _Ranked(NamedTuple):
    merit: float
    wording: Wording
    rhymes: bool


def faithful_repairs(line: PoemLine, text: str, count: int, dearest: float = inf) -> list[Repair]:
    """Of any text, for the place of this line. They all keep its sense, and the rhyme."""
    if line.meter is None or not _is_repairable(line, text):
        return []
    near = (each for each in Rewording(line, text, line.meter).wordings() if each.cost <= dearest)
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
    loose = _ranked(line, text, _with_other_words(line, meter), _EZAFE_OF_NEW_WORD)
    if len(faithful) < count:
        loose += _ranked(line, text, rewording.shortened())
        loose.sort(key=lambda each: -each.merit)
    # A line that never had the rhyme cannot lose it.
    due = line.rhymes(line.scansion, anew=False) or any(each.rhymes for each in faithful)
    best = _varied([each for each in faithful if each.rhymes or not due], line)
    loose = [each for each in loose if each.rhymes or not due]
    poor = _far_behind(faithful, loose, best)
    best += islice(_as_two_lines(line, meter), count - len(best[:count]))
    others = [each.wording.repair for each in loose]
    last = [each.wording.repair for each in faithful if due and not each.rhymes]
    # A word may be missing, or be there by mistake, so the last places are kept for that.
    shown = best[: max(_FIRST_FEW, count - len(others), count * 3 // 5)]
    shown = [repair for repair in shown if repair not in poor]
    distinct: dict[str, Repair] = {}
    for repair in (*shown, *others, *best, *last):
        distinct.setdefault(repair.text, repair)
    return list(distinct.values())[:count]


def _far_behind(faithful: list[_Ranked], loose: list[_Ranked], best: list[Repair]) -> set[Repair]:
    """Those that read much worse than the line with another word: padding and jumbles, mostly.

    The best one keeps its place all the same, and so does the best in the poet's own words.
    """
    own = {each.wording.repair for each in faithful if each.wording.same_words}
    kept = {*best[:1], *islice(filter(own.__contains__, best), 1)}
    least = loose[0].merit - _FAR_BEHIND if loose else -inf
    return {each.wording.repair for each in faithful if each.merit < least} - kept


def _is_repairable(line: PoemLine, text: str) -> bool:
    return 0 < len(words_read(line.judge(text, None).ending)) <= MOST_WORDS


def _with_other_words(line: PoemLine, meter: Meter) -> Iterator[Wording]:
    text, words, walk = line.wording, words_read(line.scansion.ending), line.toolkit.walk(meter)
    new = with_a_new_word(text, words, walk, line.model, line.model.begin(line.earlier))
    for repair in (*without_a_word(text, words), *new):
        yield Wording(repair, _COSTS[repair.kind])


def _as_two_lines(line: PoemLine, meter: Meter) -> Iterator[Repair]:
    """Prose that is too long for one. The second takes no account of the rhyme."""
    text, prose = line.wording, line.judge(line.wording, None)
    if len(prose.syllables) < _TWO_LINES * len(meter.pattern):
        return
    starts = [
        other.start
        for one, other in pairwise(words_read(prose.ending))
        if not are_bound(one, other, line.lang)
    ]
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
    return (ranked[0].wording.cost, ranked[0].wording.repair.text) if ranked else None


def _ranked(
    line: PoemLine, source: str, wordings: Iterable[Wording], ezafe_cost: float = _EZAFE
) -> list[_Ranked]:
    """Those wordings of the `source` that scan, best first."""
    meter, ezafes = line.meter, _ezafes(line.judge(source, None))
    assert meter
    cheapest: dict[str, Wording] = {}
    for wording in sorted(wordings, key=lambda wording: wording.cost):
        cheapest.setdefault(wording.repair.text, wording)
    fits = dict(zip(cheapest, line.log_fits(list(cheapest), meter).tolist(), strict=True))
    likeliest = sorted(
        (text for text in cheapest if fits[text] > _LEAST_FIT),
        key=lambda text: cheapest[text].cost - fits[text],
    )
    texts: list[str] = []
    for same_words in (True, False):
        alike = (text for text in likeliest if cheapest[text].same_words == same_words)
        texts += islice((t for t in alike if line.judge(t, meter).verdict == "fits"), _JUDGED)
    lines = [tuple(words_of(text, line.lang)) for text in texts]
    scores = line.model.score(line.model.begin(line.earlier), [0] * len(lines), lines).tolist()
    ranked = []
    for text, words, score in zip(texts, lines, scores, strict=True):
        fluency = _FLUENCY * (score - line.model.vocabulary.commonplace_of(words))
        wording, judged = cheapest[text], line.judge(text, meter)
        cost = wording.cost + ezafe_cost * len(_ezafes(judged) ^ ezafes)
        cost += _GRAMMAR * line.toolkit.grammar(line.lang).ending(Clause(), words)
        merit = fluency + _FIT * fits[text] - cost
        ranked.append(_Ranked(merit, wording, line.rhymes(judged, False)))
    return sorted(ranked, key=lambda each: -each.merit)


def _ezafes(line: Scansion) -> set[str]:
    """The words that follow one. The meter may make the scanner read one that is not meant."""
    return {other.word for one, other in pairwise(words_read(line.ending)) if has_ezafe(one)}


def _varied(ranked: list[_Ranked], line: PoemLine) -> list[Repair]:
    """If the poet's own words can be made to scan, that is among the first few."""
    seen: list[object] = []
    merits = {}
    for merit, wording, _ in ranked:
        words = sorted(words_of(wording.repair.text, line.lang))
        merits[wording] = merit - _ALIKE * (seen.count(words) + seen.count(wording.order))
        seen += [words, wording.order]
    wordings = sorted(merits, key=lambda wording: -merits[wording])
    own = next((at for at, wording in enumerate(wordings) if wording.same_words), 0)
    if own >= _FIRST_FEW:
        wordings.insert(_FIRST_FEW - 1, wordings.pop(own))
    return [wording.repair for wording in wordings]
