"""Rhyme schemes: which of a poem's lines ought to rhyme with which."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from poetstudio.prosody.languages import LANGUAGES
from poetstudio.prosody.languages.profile import RhymeRules
from poetstudio.prosody.meters import Meter
from poetstudio.prosody.rhyme.finding import Rhyme, find_rhyme
from poetstudio.prosody.rhyme.qafia import may_end_alike
from poetstudio.prosody.scansion import Ending, Form
from poetstudio.script.letters import Lang

Groups = list[Sequence[int]]
Endings = Sequence[Ending | None]  # None for a line that is not finished

_LONGEST_QITA = 24  # couplets
_SAMPLE = 96  # lines that decide the form
_LONE_STANZA = 6  # lines
_TWO_BANDS = 400  # lines; a long poem with no refrains in these is searched no further
_STANZAS: dict[int, Form] = {
    3: "musallas", 4: "murabba", 5: "mukhammas", 6: "musaddas", 7: "musabba", 8: "musamman",
}  # fmt: skip
_OPENING = 20  # couplets that show whether there is a matla
_RICHEST = 5  # shared letters beyond which a rhyme counts for no more
# A scheme must keep so many rhymes for each that it misses; fewer if the poem opens with a matla.
_KEPT_A_MISS, _KEPT_A_MISS_AFTER_MATLA = 1.5, 1
_WITH_RADIF = 0.6  # the share of rhyming lines in which a radif alone shows a monorhyme
_FEW_MISSES = 0.1  # beside the rhymes kept; with no more, no other scheme is tried
_CHANGING = 0.7  # the share of a masnavi's couplets that end in another letter than the last
_CLOSED_BANDS = 0.6  # the share of bands that must end in a rhymed couplet
_LONG_RADIF = 5  # characters; a shorter one may be the next couplet's rhyme word
_SHORTEST_BAND = 8  # lines
_REFRAIN = 10  # last letters by which one is known


class Scheme(NamedTuple):
    form: Form
    groups: Groups  # the first has the poem's own rhyme, in forms that have one

    @property
    def monorhyme(self) -> bool:
        return self.form in ("ghazal", "qasida", "rubai", "dobeyti", "couplet")


def rhyme_of(
    group: Sequence[int], endings: Endings, by_ear: bool, monorhyme: bool = False
) -> tuple[list[int], Rhyme | None]:
    count = len(endings)
    present = [at for at in group if at < count and endings[at]]
    found = tuple(filter(None, map(endings.__getitem__, present)))
    matla = monorhyme and present[:2] == [0, 1]
    return present, find_rhyme(found, by_ear, matla) if len(found) > 1 else None


class _Tally(NamedTuple):
    kept: int
    missed: int
    radifs: int  # lines that keep one
    richness: int  # the letters that the kept rhymes share, a few at most for each


def _tally(scheme: Scheme, endings: Endings, by_ear: bool) -> _Tally:
    kept = missed = radifs = richness = 0
    sample = endings[:_SAMPLE]
    for group in scheme.groups[:_SAMPLE]:
        if not group or group[0] >= _SAMPLE:
            continue
        present, rhyme = rhyme_of(group[:_SAMPLE], sample, by_ear, scheme.monorhyme)
        if rhyme:
            count = max(rhyme.kept - 1, 0)
            kept, missed = kept + count, missed + len(present) - 1 - count
            radifs += rhyme.with_radif
            richness += count * min(len(rhyme.qafia + rhyme.radif), _RICHEST)
    return _Tally(kept, missed, radifs, richness)


def _one_rhyme(endings: Endings, rules: RhymeRules, meter: Meter | None, by_ear: bool) -> Scheme:
    count, seconds = len(endings), range(1, len(endings), 2)
    present, rhyme = rhyme_of([0, *seconds[:_OPENING]], endings, by_ear, monorhyme=True)
    quatrain = meter is not None and "rubai" in meter.rules and count <= 4
    # A first line with the radif was meant for a matla's, even if it does not rhyme.
    matla = (
        rhyme is not None
        and present[0] == 0
        and (
            (rhyme.kept > 1 and 0 in rhyme.keeping) or (rhyme.with_radif > 1 and rhyme.has_radif(0))
        )
    )
    if not (matla or quatrain):
        return Scheme("qita" if count <= 2 * _LONGEST_QITA else "qasida", [seconds])
    form: Form = "ghazal" if count <= 2 * rules.longest_ghazal else "qasida"
    if quatrain:
        form = "rubai"
    elif count <= 3:
        form = "couplet"
    elif count == 4 and meter and meter.pattern == rules.dobeyti:
        form = "dobeyti"
    third = count > 3 and _third_line_rhymes(endings, rhyme, by_ear)
    return Scheme(form, [[0, *([1, 2, *seconds[1:]] if third else seconds)]])


def _third_line_rhymes(endings: Endings, rhyme: Rhyme | None, by_ear: bool) -> bool:
    """A rubai's may, and a ghazal may have a second matla. `rhyme` is that of the others."""
    *matla, third = endings[:3]
    if not (third and any(line and may_end_alike(line, third, by_ear) for line in matla)):
        return False
    present, wider = rhyme_of(
        [0, 1, 2, *range(3, len(endings), 2)[: _OPENING - 1]], endings, by_ear
    )
    if not wider or (rhyme and rhyme.kept > 1 and rhyme.radif and not wider.radif):
        return False  # it only happens to rhyme with the radif
    return present.index(2) in wider.keeping


def couplets(count: int) -> Scheme:
    return Scheme("masnavi", [(at, at + 1) for at in range(0, count - 1, 2)])


def _stanzas(count: int) -> Iterator[Scheme]:
    if count >= 8:
        yield Scheme("chaharpare", [(at + 1, at + 3) for at in range(0, count, 4)])
        yield Scheme("chaharpare", [(at, at + 2) for at in range(count) if at % 4 < 2])
    for size, form in _STANZAS.items():
        if count < (size if size in (5, 6) else 2 * size):
            continue
        starts = range(0, count, size)
        # Each stanza has a rhyme of its own, and closes on the poem's rhyme or on a couplet.
        closing = range(size - 1, count, size)
        yield Scheme(form, [closing, *(range(at, at + size - 1) for at in starts)])
        if size >= 5:
            bodies = [range(at, at + size - 2) for at in starts]
            yield Scheme(form, [*bodies, *((at - 1, at) for at in closing)])


def _bands(endings: Endings, by_ear: bool) -> Scheme | None:
    """Ghazals parted by a couplet with a rhyme of its own: the same one, or a new one each time."""

    def rhymes(*group: int) -> bool:
        present, rhyme = rhyme_of(group, endings, by_ear)
        return rhyme is not None and rhyme.kept == len(present) == len(group)

    def keeps(start: int, at: int) -> bool:
        return rhymes(start + 1, at) or rhymes(start + 3, at)

    bands: list[range] = []
    refrains: list[int] = []
    start, at = 0, 4
    while at + 1 < len(endings):
        if keeps(start, at + 1) or keeps(start, at + 3):
            at += 2
            continue
        bands.append(range(start, at))
        if not rhymes(at + 1, at + 3, at + 5):  # else this couplet opens the next band
            refrains.append(at)
            at += 2
        start, at = at, at + 4
    if start + 1 < len(endings):
        bands.append(range(start, len(endings)))
    closed = sum(rhymes(at, at + 1) for at in refrains)
    if closed < max(2, _CLOSED_BANDS * (len(bands) - 1)) or len(endings) < _SHORTEST_BAND * len(
        refrains
    ):
        return None
    groups: Groups = [[band[0], *band[1::2]] if rhymes(*band[:2]) else band[1::2] for band in bands]
    groups += [(at, at + 1) for at in refrains]
    last_words = Counter(
        ending.letters[-_REFRAIN:] for at in refrains if (ending := endings[at + 1])
    )
    repeated = 2 * max(last_words.values()) > len(refrains)
    return Scheme("tarji-band" if repeated else "tarkib-band", groups)


def _is_mahiya(endings: Endings, meter: Meter, by_ear: bool) -> bool:
    """Its middle line may be as long as the others, and then only the rhyme tells."""
    if len(endings) % 3 or meter.pattern != LANGUAGES[meter.lang].rhyme.mahiya:
        return False
    rhymes = (rhyme_of((at, at + 2), endings, by_ear)[1] for at in range(0, len(endings), 3))
    return "mahiya" in meter.rules or all(rhyme and rhyme.kept == 2 for rhyme in rhymes)


def _keeps_its_radif(scheme: Scheme, endings: Endings, by_ear: bool) -> bool:
    """Whether a long radif comes just where a ghazal's does, whatever the words before it."""
    group = scheme.groups[0][:_SAMPLE]
    if len(endings) > _LONE_STANZA or not scheme.monorhyme or 2 in group:
        return False
    present, rhyme = rhyme_of(group, endings, by_ear, monorhyme=True)
    if not rhyme or len(rhyme.radif) < _LONG_RADIF or rhyme.with_radif < max(len(present), 3):
        return False
    return not any(each and each.text.rstrip().endswith(rhyme.radif) for each in endings[2::2])


def choose(
    endings: Endings, lang: Lang, meter: Meter | None, by_ear: bool
) -> tuple[Scheme | None, int]:
    """The scheme that explains the most rhymes, if any explains enough, and its merit."""

    def merit(scheme: Scheme) -> int:
        kept, missed, radifs, richness = _tally(scheme, endings, by_ear)
        opens_well = scheme is first and scheme.form != "qita" and meter is not None
        enough = (
            kept and kept >= (_KEPT_A_MISS_AFTER_MATLA if opens_well else _KEPT_A_MISS) * missed
        )
        enough = enough or (opens_well and radifs >= max(2, _WITH_RADIF * (1 + kept + missed)))
        if missed and scheme.form in _STANZAS.values() and len(endings) <= _LONE_STANZA:
            return 0  # likelier a short ghazal with a slip
        return max(2 * kept + richness - 2 * missed, 1) if enough else 0

    if meter and _is_mahiya(endings, meter, by_ear):
        return Scheme("mahiya", [(at, at + 2) for at in range(0, len(endings), 3)]), 1
    first = _one_rhyme(endings, LANGUAGES[lang].rhyme, meter, by_ear)
    kept, missed, *_ = _tally(first, endings, by_ear)
    schemes = [first]
    if (
        len(endings) > 3
        and not _keeps_its_radif(first, endings, by_ear)
        and (
            missed > _FEW_MISSES * kept
            or not kept
            or (4 <= len(endings) <= _LONE_STANZA and first.form != "rubai")
        )
    ):
        schemes.append(couplets(len(endings)))
        in_couplets = _tally(schemes[1], endings, by_ear)
        # In any stanza, couplets either fail to rhyme or share their rhyme with the next.
        lasts = [ending.letters[-1] for ending in endings[1:_SAMPLE:2] if ending]
        changes = sum(a != b for a, b in pairwise(lasts))
        if in_couplets.missed > _FEW_MISSES * in_couplets.kept or changes < _CHANGING * (
            len(lasts) - 1
        ):
            schemes += _stanzas(len(endings))
            if in_couplets.missed and _bands(endings[:_TWO_BANDS], by_ear):
                schemes += filter(None, [_bands(endings, by_ear)])
    merits = list(map(merit, schemes))
    return (schemes[merits.index(max(merits))], max(merits)) if max(merits) else (None, 0)
