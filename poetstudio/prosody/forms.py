"""A poem's form: which of its lines ought to rhyme with which."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from poetstudio.prosody.meters import Meter
from poetstudio.prosody.rhyme import Placed, Rhyme, ends_in, find_rhyme
from poetstudio.prosody.scansion import Ending, Form, Note, PoemScansion, Scansion
from poetstudio.script.letters import WORD, bare
from poetstudio.translation import phrase

Groups = list[Sequence[int]]
Endings = Sequence[Ending | None]  # None for a line that is not finished

_LONGEST_GHAZAL = {"fa": 17, "ur": 27}  # couplets
_LONGEST_QITA = 24
_SAMPLE = 96  # lines that decide the form
_LONE_STANZA = 6  # lines
_TWO_BANDS = 400  # lines; a long poem with no refrains in these is searched no further
_STANZAS: dict[int, Form] = {
    3: "musallas", 4: "murabba", 5: "mukhammas", 6: "musaddas", 7: "musabba", 8: "musamman",
}  # fmt: skip
_DOBEYTI, _EPIC = "u---u---u--", "u--u--u--u-"


class Scheme(NamedTuple):
    form: Form
    groups: Groups  # the first has the poem's own rhyme, in forms that have one

    @property
    def monorhyme(self) -> bool:
        return self.form in ("ghazal", "qasida", "rubai", "dobeyti", "couplet")


def tags(lines: Sequence[str]) -> set[int]:
    """The short lines of a mostazad, which follow each hemistich or each couplet."""
    lengths = [len(line.strip()) for line in lines[:_SAMPLE]]
    for step in (2, 3):
        short = lengths[step - 1 :: step]
        full = [length for at, length in enumerate(lengths, 1) if at % step]
        if len(short) >= 2:
            usual = median(full)
            regular = sum(abs(length - usual) < 0.25 * usual for length in full)
            cut = sum(0 < length <= 0.64 * usual for length in short)
            if regular >= 0.9 * len(full) and cut >= 0.9 * len(short):
                return set(range(step - 1, len(lines), step))
    return set()


def _rhyme(
    group: Sequence[int], endings: Endings, by_ear: bool, monorhyme: bool = False
) -> tuple[list[int], Rhyme | None]:
    count = len(endings)
    present = [at for at in group if at < count and endings[at]]
    found = tuple(filter(None, map(endings.__getitem__, present)))
    return present, find_rhyme(found, by_ear, monorhyme and present[:2] == [0, 1]) if len(
        found
    ) > 1 else None


class _Tally(NamedTuple):
    kept: int
    missed: int
    radifs: int  # lines that keep one
    richness: int  # the letters that the kept rhymes share, a few at most for each


def _tally(scheme: Scheme, endings: Endings, by_ear: bool) -> _Tally:
    kept = missed = radifs = richness = 0
    sample = endings[:_SAMPLE]
    for group in scheme.groups[:_SAMPLE]:
        present, rhyme = _rhyme(group, sample, by_ear, scheme.monorhyme)
        if rhyme:
            count = max(rhyme.kept - 1, 0)
            kept, missed = kept + count, missed + len(present) - 1 - count
            radifs += rhyme.with_radif
            richness += count * min(len(rhyme.qafia + rhyme.radif), 5)
    return _Tally(kept, missed, radifs, richness)


def _one_rhyme(endings: Endings, meter: Meter | None, by_ear: bool) -> Scheme:
    count, seconds = len(endings), range(1, len(endings), 2)
    present, rhyme = _rhyme([0, *seconds[:20]], endings, by_ear, monorhyme=True)
    quatrain = meter is not None and "rubai" in meter.rules and count <= 4
    # A first line with the radif was meant for a matla's, even if it does not rhyme.
    matla = (
        rhyme is not None
        and present[0] == 0
        and (
            (rhyme.kept > 1 and rhyme.lines[0].qafia)
            or (rhyme.with_radif > 1 and rhyme.lines[0].radif)
        )
    )
    if not (matla or quatrain):
        return Scheme("qita" if count <= 2 * _LONGEST_QITA else "qasida", [seconds])
    lang = next(ending.lang for ending in endings if ending) if any(endings) else "fa"
    form: Form = "ghazal" if count <= 2 * _LONGEST_GHAZAL[lang] else "qasida"
    if quatrain:
        form = "rubai"
    elif count <= 3:
        form = "couplet"
    elif count == 4 and lang == "fa" and meter and meter.pattern == _DOBEYTI:
        form = "dobeyti"
    # A rubai's third line may rhyme too, and a ghazal may have a second matla.
    present, wider = _rhyme([0, 1, 2, *seconds[1:20]], endings, by_ear)
    third = count > 3 and wider and 2 in present and wider.lines[present.index(2)].qafia
    if wider and rhyme and rhyme.kept > 1 and rhyme.radif and not wider.radif:
        third = False  # it only happens to rhyme with the radif
    return Scheme(form, [[0, *([1, 2, *seconds[1:]] if third else seconds)]])


def _couplets(count: int) -> Scheme:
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
        present, rhyme = _rhyme(group, endings, by_ear)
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
    if closed < max(2, 0.6 * (len(bands) - 1)) or len(endings) < 8 * len(refrains):
        return None
    groups: Groups = [[band[0]] * rhymes(*band[:2]) + [*band[1::2]] for band in bands]
    groups += [(at, at + 1) for at in refrains]
    last_words = Counter(ending.letters[-10:] for at in refrains if (ending := endings[at + 1]))
    repeated = 2 * max(last_words.values()) > len(refrains)
    return Scheme("tarji-band" if repeated else "tarkib-band", groups)


def _choose(endings: Endings, meter: Meter | None, by_ear: bool) -> tuple[Scheme | None, int]:
    """The scheme that explains the most rhymes, if any explains enough, and its merit."""

    def merit(scheme: Scheme) -> int:
        kept, missed, radifs, richness = _tally(scheme, endings, by_ear)
        opens_well = scheme is first and scheme.form != "qita" and meter is not None
        enough = kept and kept >= (1 if opens_well else 1.5) * missed
        enough = enough or (opens_well and radifs >= max(2, 0.6 * (1 + kept + missed)))
        if missed and scheme.form in _STANZAS.values() and len(endings) <= _LONE_STANZA:
            return 0  # likelier a short ghazal with a slip
        return max(2 * kept + richness - 2 * missed, 1) if enough else 0

    first = _one_rhyme(endings, meter, by_ear)
    kept, missed, *_ = _tally(first, endings, by_ear)
    schemes = [first]
    if len(endings) > 3 and (
        missed > 0.1 * kept or not kept or (4 <= len(endings) <= 6 and first.form != "rubai")
    ):
        schemes.append(_couplets(len(endings)))
        in_couplets = _tally(schemes[1], endings, by_ear)
        # In any stanza, couplets either fail to rhyme or share their rhyme with the next.
        lasts = [ending.letters[-1] for ending in endings[1:_SAMPLE:2] if ending]
        changes = sum(a != b for a, b in pairwise(lasts))
        if in_couplets.missed > 0.1 * in_couplets.kept or changes < 0.7 * (len(lasts) - 1):
            schemes += _stanzas(len(endings))
            if in_couplets.missed and _bands(endings[:_TWO_BANDS], by_ear):
                schemes += filter(None, [_bands(endings, by_ear)])
    merits = list(map(merit, schemes))
    return (schemes[merits.index(max(merits))], max(merits)) if max(merits) else (None, 0)


def with_rhyme(
    poem: PoemScansion,
    by_ear: bool,
    short_lines: set[int],
    reread: Callable[[Scansion, str], Scansion],
) -> PoemScansion:
    """The poem with its form and rhyme found and marked.

    `short_lines` are a mostazad's tags. `reread` gives a line with one word vowelled as asked.
    """
    if poem.meter and poem.meter.free:
        return poem._replace(form="free-verse")
    lines = list(poem.lines)
    places = [at for at, line in enumerate(lines) if line.ending and at not in short_lines]
    if len(places) < 2:
        return poem
    scheme, merit = _choose(_endings(lines, places), poem.meter, by_ear)
    # A heading among the lines puts the couplets out of step.
    headings: list[int] = []
    for suspects in _possible_headings(lines, places):
        rest = sorted(set(places).difference(suspects))
        other, other_merit = _choose(_endings(lines, rest), poem.meter, by_ear)
        if other_merit > 1.2 * merit:
            scheme, merit, headings = other, other_merit, suspects
    if headings:
        usual = median(len(lines[at].syllables) for at in places)
        places = sorted(set(places).difference(headings))
        for at in headings:
            lines[at] = _as_heading(lines[at], usual)
    endings = _endings(lines, places)
    if scheme is None:
        return poem._replace(form="mostazad" if short_lines else None)
    rhymes = [_rhyme(group, endings, by_ear, scheme.monorhyme) for group in scheme.groups]
    for present, rhyme in rhymes:
        for at, placed in zip(present, rhyme.lines if rhyme else (), strict=False):
            line = lines[places[at]]
            line = reread(line, placed.vowelled) if placed.vowelled else line
            lines[places[at]] = _marked(line, placed)
    poem = poem._replace(form="mostazad" if short_lines else scheme.form)
    present, rhyme = rhymes[0]
    if rhyme and (len(scheme.groups) == 1 or scheme.groups[0][0] > 1):
        poem = poem._replace(matla=present[0] == 0, qafia=rhyme.qafia, radif=rhyme.radif)
    if len(scheme.groups) == 1:
        _note_stray_radifs(lines, places, [places[at] for at in present])
    return poem._replace(lines=tuple(lines))


def partners(poem: PoemScansion, at: int, by_ear: bool) -> list[Ending]:
    """The other lines that line `at` ought to rhyme with, however it stands now."""
    lines = list(poem.lines)
    short = tags([line.text for line in lines]) if poem.form == "mostazad" else set()
    places = [n for n, line in enumerate(lines) if n == at or (line.ending and n not in short)]
    own = places.index(at)
    endings = [*_endings(lines, places[:own]), None, *_endings(lines, places[own + 1 :])]
    if poem.meter and poem.meter.free:
        return []
    scheme, _ = _choose(endings, poem.meter, by_ear)
    # Three lines cannot tell a masnavi from a ghazal, but few ghazals are in the epic meter.
    if own == 3 == len(endings) - 1 and poem.lang == "fa" and poem.meter:
        scheme = _couplets(len(endings)) if poem.meter.pattern == _EPIC else scheme
    # Before any two lines rhyme, a poem is taken to open with a matla, or else to be a qit'a.
    groups: Groups = scheme.groups if scheme else [(0, 1)] if own == 1 else [(1, 3)]
    group = next((group for group in groups if own in group), ())
    return [ending for n in group if n < len(endings) and (ending := endings[n])]


def _endings(lines: list[Scansion], places: list[int]) -> Endings:
    return [None if lines[at].verdict == "unfinished" else lines[at].ending for at in places]


def _possible_headings(lines: list[Scansion], places: list[int]) -> Iterator[list[int]]:
    if len(places) > 4 and not lines[places[0]].sound:
        yield places[:1]
    far = [at for at in places if len(lines[at].faults) > 1]
    if far and far != places[:1] and len(far) < len(places) / 5:
        yield far


def _as_heading(line: Scansion, usual: float) -> Scansion:
    """A line that looks like a try at the meter keeps its faults."""
    like_verse = 0.65 < len(line.syllables) / usual < 1.4 and len(line.faults) <= 2
    begun = [fault.kind for fault in line.faults] == ["ends-early"] and len(line.syllables) > 5
    if (like_verse or begun) and not any(map(str.isdigit, line.text)):
        return line
    syllables = tuple(syllable._replace(feet=()) for syllable in line.syllables)
    return Scansion(line.text, line.lang, "unmetered", line.diacritized, line.phonemes, syllables)


def _marked(line: Scansion, placed: Placed) -> Scansion:
    return line._replace(
        qafia=placed.qafia,
        radif=placed.radif,
        rhyme_faults=placed.faults,
        remarks=line.remarks + placed.remarks,
    )


def _note_stray_radifs(lines: list[Scansion], places: list[int], rhyming: list[int]) -> None:
    model = next((lines[at] for at in rhyming if lines[at].radif and lines[at].qafia), None)
    if not (model and model.radif):
        return
    radif = "".join(bare(word, model.lang) for word in WORD.findall(model.text, *model.radif))
    for at in set(places).difference(rhyming):
        line = lines[at]
        if line.ending and (span := ends_in(line.ending, radif)):
            message = phrase("a first hemistich ends in the radif, which blurs the rhyme")
            lines[at] = line._replace(remarks=(*line.remarks, Note(*span, "stray-radif", message)))
