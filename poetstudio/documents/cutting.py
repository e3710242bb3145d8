"""Cuts that the text does not show: inside a couplet, and between poems.

Length and rhyme, which cost nothing, say where to look; only then is the scanner asked.
Nothing is cut without evidence, and no letter is lost.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import groupby, pairwise
from statistics import median

import numpy as np

from poetstudio.documents.poem import Line, Position, in_couplets
from poetstudio.prosody.languages import LANGUAGES
from poetstudio.prosody.meters import catalogue
from poetstudio.prosody.reading.lattice import Floats, Ints
from poetstudio.prosody.rhyme.letters import last_letters, shared_length, usual_ending
from poetstudio.prosody.scanner import Scanner
from poetstudio.script.detect import detect_lang
from poetstudio.script.letters import Lang
from poetstudio.script.poems import letter_count

FITS, FLOOR = 1e-3, 1e-6  # chances of a line in a meter: the least that is sound; a floor
_SHORTEST_COUPLET, _LONGEST_COUPLET = 29, 130  # letters
_OUTLIER = 1.55  # times the usual length: a couplet among hemistichs
_SHORTEST_METER = 9  # syllables; half of a long hemistich may pass for a shorter one
_COMMON = 1e-3  # share of all lines; a lone line is not cut for a rarer meter
_SAMPLE = 8  # lines that show whether a text is in couplets or in hemistichs
_BALANCE = 0.055  # the spread of a cut's place, as a share of the couplet's letters
_FARTHEST_CUT = 2.2 * _BALANCE  # from the middle
_NEIGHBOURS = 2
_SWITCH, _SWITCH_IN_COUPLET = 22.0, 6.0  # the cost of a change of meter, in log odds
_LASTING = 4  # lines that fit the new meter and not the old
_LONGEST_STRETCH = 8  # lines that may stray before a poem goes on
_PROBE_EVERY = 12  # couplets, where each has its own rhyme
_RHYMED_QUATRAINS = 0.9  # the share of them that must rhyme
_STANZAS, _RHYMED_STANZAS = (5, 6, 7, 3), 0.8  # their sizes; the share that must rhyme
# In so many lines of verse, half end like the next line or the one after; by chance, a quarter.
_STRETCH, _RHYMING = 150, 0.42
_RHYME_MEMORY = 24  # lines before a new matla that show the old rhyme
_GAP = re.compile(r"\s+(?=[^\s،؛؟!.:»)\]])")  # closing punctuation stays with its word


def cut_poems(
    poems: Iterable[list[str]], scanner: Scanner, lang: Lang | None = None
) -> Iterator[list[str]]:
    """Poems as the text parts them, cut further where meter and rhyme show the place."""
    for lines in poems:
        yield from part_poems(cut_couplets(lines, scanner, lang), scanner, lang)


def cut_couplets(lines: Sequence[str], scanner: Scanner, lang: Lang | None = None) -> list[str]:
    """The lines, with each that holds a whole couplet made into two."""
    return [half for parts in couplet_halves(lines, scanner, lang) for half in parts]


def couplet_halves(
    lines: Sequence[str], scanner: Scanner, lang: Lang | None = None
) -> list[tuple[str, ...]]:
    """For each line, itself or its two hemistichs."""
    parts: list[tuple[str, ...]] = [(line,) for line in lines]
    if all(len(line) - line.count(" ") < _SHORTEST_COUPLET for line in lines):
        return parts
    sizes = [letter_count(line) for line in lines]
    usual = median(sizes)
    long = [at for at, size in enumerate(sizes) if _SHORTEST_COUPLET <= size <= _LONGEST_COUPLET]
    mostly_long = 2 * len(long) >= len(lines) and not _rhyme_by_turns(lines)
    outliers = [at for at in long if sizes[at] >= _OUTLIER * usual]
    if not (mostly_long or outliers):
        return parts
    lang = lang or detect_lang(lines)

    def is_hemistich(at: int, least: float = FITS) -> bool:
        return bool(meter_fits([lines[at]], scanner, lang).max() >= least)

    if not mostly_long or _mostly(map(is_hemistich, long[:: max(1, len(long) // _SAMPLE)])):
        long = [at for at in outliers if not is_hemistich(at)]
    cuts = {at: found for at in long if (found := _Cuts(lines[at], scanner, lang)).halves}
    # Among couplets that scan, one that does not is still a couplet.
    sound = sum(found.sound for found in cuts.values())
    in_couplets = sound >= 2 and 2 * sound >= len(long)
    for at, found in cuts.items():
        if in_couplets:
            is_couplet = found.sound or not is_hemistich(at)
        else:  # with no couplet beside it, a faint chance of being one line is enough to keep it so
            is_couplet = found.plain and not is_hemistich(at, FLOOR)
        if is_couplet:
            near = range(at - _NEIGHBOURS, at + _NEIGHBOURS + 1)
            votes = sum(cuts[other].vote for other in near if other != at and other in cuts)
            parts[at] = found.best(meter_shares(lang) + votes)
    return parts


def _rhyme_by_turns(lines: Sequence[str]) -> bool:
    """Whether every second line has the rhyme and the others lack it, as only hemistichs do."""
    if len(lines) < _SAMPLE:
        return False
    ends = [last_letters(line) for line in lines[:_SAMPLE]]
    size = shared_length(*ends[1::2])
    return size > 1 and all(shared_length(end, ends[1]) < size for end in ends[2::2])


def fits_a_common_meter(line: str, scanner: Scanner, lang: Lang) -> bool:
    """Some rare meter fits many a heading by luck."""
    return bool(meter_fits([line], scanner, lang)[0, meter_shares(lang) >= _COMMON].max() >= FITS)


def _mostly(answers: Iterable[bool]) -> bool:
    """Whether at least half are true, asking only until one side leads."""
    lead = 0
    for answer in answers:
        lead += 1 if answer else -1
        if not -3 < lead < 2:
            break
    return lead >= 0


class _Cuts:
    """The places near a line's middle, and how its halves then fit each meter."""

    def __init__(self, line: str, scanner: Scanner, lang: Lang) -> None:
        line = line.strip()
        total = letter_count(line)
        places = [
            (gap, letter_count(line[: gap.start()]) / total - 0.5) for gap in _GAP.finditer(line)
        ]
        places = [(gap, off) for gap, off in places if abs(off) <= _FARTHEST_CUT]
        self.halves = [(line[: gap.start()], line[gap.end() :]) for gap, _ in places]
        if not places:
            return
        fits = meter_fits([half for pair in self.halves for half in pair], scanner, lang)
        fits[:, [len(meter.pattern) < _SHORTEST_METER for meter in catalogue(lang)]] = 0
        balance = np.exp([-0.5 * (off / _BALANCE) ** 2 for _, off in places])
        self._chances = (fits[::2] + FLOOR) * (fits[1::2] + FLOOR) * balance[:, None]
        both = np.minimum(fits[::2], fits[1::2]).max(0) >= FITS
        self.sound = bool(both.any())
        self.plain = bool((both & (meter_shares(lang) >= _COMMON)).any())
        odds = self._chances.sum(0) * meter_shares(lang)
        self.vote: Floats = odds / odds.sum()

    def best(self, priors: Floats) -> tuple[str, str]:
        return self.halves[int((self._chances @ priors).argmax())]


def part_poems(lines: Sequence[str], scanner: Scanner, lang: Lang | None = None) -> list[list[str]]:
    """Hemistichs, parted wherever the meter or the rhyme changes for good."""
    if len(lines) < 2 * _LASTING:
        return [list(lines)]
    ends = [last_letters(line) for line in lines]
    probes = _probes(ends)
    if not probes or stanza_size(lines) or _is_a_list(ends):
        return [list(lines)]
    lang = lang or detect_lang(lines)
    edges = [0, len(lines)]
    if _meters_differ(lines, probes, scanner, lang):
        edges[1:1] = _meter_changes(meter_fits(lines, scanner, lang), ends, lang)
    starts = []
    for start, stop in pairwise(edges):
        changes = _rhyme_changes(ends[start:stop])
        if _are_quatrains(lines[start:stop], ends[start:stop], scanner, lang):
            changes = list(range(4, stop - start, 4))
        starts += [start, *(start + change for change in changes)]
    return [list(lines[start:stop]) for start, stop in pairwise([*starts, len(lines)])]


def paired(lines: Iterable[Line]) -> list[Line]:
    """The same lines, with each run of loose ones set in couplets."""
    placed: list[Line] = []
    for loose, group in groupby(lines, lambda line: line.position is Position.SINGLE):
        run = list(group)
        places = in_stanzas([line.text for line in run]) if loose else run
        placed += (a._replace(position=b.position) for a, b in zip(run, places, strict=True))
    return placed


def in_stanzas(texts: Sequence[str]) -> list[Line]:
    """Like `in_couplets`, but the odd line that closes a stanza stands alone, in the centre."""
    size = stanza_size(texts)
    if size % 2 == 0:
        return in_couplets(texts)
    places = [Position.FIRST, Position.SECOND] * (size // 2) + [Position.CENTRED_FIRST]
    return [Line(text, places[at % size]) for at, text in enumerate(texts)]


def stanza_size(lines: Sequence[str]) -> int:
    """The lines in a stanza, if these are several of a musammat's; or else 0.

    A stanza's lines rhyme together, but for the last or the last two. Fours are left out, as they
    may be quatrains.
    """
    for size in _STANZAS:
        if len(lines) < 2 * size or len(lines) % size:
            continue
        ends = [last_letters(line) for line in lines[: _SAMPLE * size]]
        stanzas = [ends[at : at + size] for at in range(0, len(ends), size)]
        bodies = [stanza[: max(size - 2, 2)] for stanza in stanzas]
        rhymed = sum(shared_length(*body) > 0 for body in bodies)
        closed = shared_length(*ends[size - 1 :: size]) or (
            size > 3 and all(shared_length(*stanza[-2:]) for stanza in stanzas)
        )
        is_one_rhyme = (
            shared_length(*ends[1::2]) >= min(shared_length(*body) for body in bodies) > 0
        )
        if closed and rhymed >= _RHYMED_STANZAS * len(stanzas) and not is_one_rhyme:
            return size
    return 0


def _is_a_list(ends: Sequence[str]) -> bool:
    """Whether these are many unrelated lines, which nowhere rhyme more than by chance."""
    lasts = [end[-1:] for end in ends]
    rhymes = [last in lasts[at + 1 : at + 3] for at, last in enumerate(lasts)]
    stretches = (rhymes[at : at + _STRETCH] for at in range(0, len(ends), _STRETCH // 2))
    return len(ends) > 2 * _STRETCH and max(map(sum, stretches)) < _RHYMING * _STRETCH


def _probes(ends: Sequence[str]) -> list[int]:
    """Lines at which another poem may have begun. A ghazal has none."""
    probes: list[int] = []
    after_suspect = False
    for at in range(2, len(ends) - 1, 2):
        goes_on = shared_length(ends[at - 1], ends[at + 1])
        rhyme = shared_length(*ends[at + 1 : at + 6 : 2]) if at + 3 < len(ends) else goes_on
        opens = at > 2 and shared_length(ends[at], ends[at + 1]) >= max(1, min(rhyme, 3))
        suspect = opens or not goes_on
        if suspect and not (after_suspect and at - probes[-1] < 2 * _PROBE_EVERY):
            probes.append(at)
        after_suspect = suspect
    return [0, *probes, len(ends) - 2] if probes else []


def _meters_differ(lines: Sequence[str], probes: list[int], scanner: Scanner, lang: Lang) -> bool:
    common = meter_shares(lang) > 0
    seconds = meter_fits([lines[at + 1] for at in probes], scanner, lang) >= FITS
    for at, fitting in zip(probes, seconds, strict=True):
        if not (fitting & common).any():
            fitting |= meter_fits([lines[at]], scanner, lang)[0] >= FITS
        if fitting.any():
            common = common & fitting
        if not common.any():
            return True
    return False


def _meter_changes(fits: Floats, ends: Sequence[str], lang: Lang) -> list[int]:
    meters = _likeliest_meters(fits, lang)
    edges = [0, *(np.flatnonzero(np.diff(meters)) + 1).tolist(), len(meters)]
    sound = fits >= FITS

    def lasts(start: int, stop: int, rival: int) -> bool:
        own = sound[start:stop, meters[start]] & ~sound[start:stop, rival]
        return bool(own.sum() >= max(_LASTING, (stop - start) / 2))

    def carries_on(before: int, after: int) -> bool:
        """Whether the lines from `after` take up the rhyme of those up to `before`."""
        if after + 1 >= len(ends) or shared_length(ends[after], ends[after + 1]):
            return False
        return shared_length(ends[before - 1], *ends[after + 1 : after + 4 : 2]) >= 2

    changes = {
        at
        for start, at, stop in zip(edges, edges[1:], edges[2:], strict=False)
        if lasts(start, at, meters[at]) and lasts(at, stop, meters[start])
        if not carries_on(at, at)
    }
    for start, stop in pairwise(edges[1:-1]):
        if meters[start - 1] == meters[stop] and stop - start <= _LONGEST_STRETCH:
            opens = shared_length(*ends[stop : stop + 4 : 3], ends[min(stop + 1, len(ends) - 1)])
            if not opens or shared_length(ends[start - 1], *ends[stop + 1 : stop + 2]) >= 2:
                changes -= {start, stop}
    return sorted(changes)


def _likeliest_meters(fits: Floats, lang: Lang) -> Ints:
    """A meter for each line, by Viterbi's algorithm."""
    evidence = np.log(fits + FLOOR)
    priors = np.log(meter_shares(lang) + 1e-12)
    scores = priors + evidence[0]
    switched = np.zeros(fits.shape, bool)
    leaders = np.zeros(len(fits), int)
    for at in range(1, len(fits)):
        leaders[at] = scores.argmax()
        cost = _SWITCH + _SWITCH_IN_COUPLET if at % 2 else _SWITCH
        fresh = scores[leaders[at]] + priors - cost
        switched[at] = fresh > scores
        scores = np.maximum(fresh, scores) + evidence[at]
    meters = np.full(len(fits), scores.argmax())
    for at in range(len(fits) - 1, 0, -1):
        meters[at - 1] = leaders[at] if switched[at, meters[at]] else meters[at]
    return meters


def _rhyme_changes(ends: Sequence[str]) -> list[int]:
    """Where one monorhyme runs up to the matla of another.

    A tarji'-band or tarkib-band has a couplet in a third rhyme between the two.
    """
    changes: list[int] = []
    links = start = 0
    for at in range(4, len(ends) - 5, 2):
        new = _opening_rhyme(ends, at)
        if not new or at - start < 6:
            continue
        old = usual_ending(ends[max(start, at - _RHYME_MEMORY) + 1 : at : 2])
        linked = usual_ending(ends[max(start, at - _RHYME_MEMORY) + 1 : at - 2 : 2])
        strays = not ends[at - 1].endswith(linked[-2:])
        if linked and (strays or shared_length(*ends[at - 2 : at]) > len(old or linked)):
            links, start = links + 1, at
        elif old and not old.endswith(new) and not new.endswith(old):
            if len(_opening_rhyme(ends, at + 2)) > len(new):
                continue  # a link that happens to end like the next stanza
            changes.append(start := at)
    return changes if len(changes) > 3 * links else []


def _opening_rhyme(ends: Sequence[str], at: int) -> str:
    """The ending that a matla at this line shares with the next couplets, unlike a masnavi's."""
    rhyming = [*ends[at : at + 2], *ends[at + 3 : at + 8 : 2]]
    if len(rhyming) < 4 or not shared_length(*rhyming[:4]):
        return ""
    firsts = range(at + 2, min(at + 8, len(ends) - 1), 2)
    size = shared_length(*rhyming) or shared_length(*rhyming[:4])
    paired = sum(shared_length(ends[first], ends[first + 1]) >= size for first in firsts)
    return ends[at][-size:] if 2 * paired < len(firsts) else ""


def _are_quatrains(lines: Sequence[str], ends: Sequence[str], scanner: Scanner, lang: Lang) -> bool:
    if len(lines) < 8 or len(lines) % 4:
        return False
    starts = range(0, len(ends), 4)
    rhymed = sum(shared_length(ends[at], ends[at + 1], ends[at + 3]) > 0 for at in starts)
    if rhymed < _RHYMED_QUATRAINS * len(starts):
        return False
    # Quatrains in a divan's order share a last letter, but a ghazal does not keep opening anew.
    meters = catalogue(lang)
    odds = np.log(meter_fits(lines[:4], scanner, lang) + FLOOR).sum(0) + np.log(
        meter_shares(lang) + 1e-12
    )
    meter = meters[int(odds.argmax())]
    changing = shared_length(*ends[1::2]) < min(shared_length(*ends[at : at + 2]) for at in starts)
    return meter.id == "rubai" or (meter.pattern == LANGUAGES[lang].rhyme.dobeyti and changing)


def meter_fits(texts: Sequence[str], scanner: Scanner, lang: Lang) -> Floats:
    return scanner.meter_fits(texts, lang, free=False) * (meter_shares(lang) > 0)


@cache
def meter_shares(lang: Lang) -> Floats:
    """The prior of each meter. Free verse has none here, as it fits lines of any length."""
    shares = np.array([0.0 if meter.free else meter.share for meter in catalogue(lang)])
    return np.asarray(shares / shares.sum())
