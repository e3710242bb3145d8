"""A poem's form: which of its lines ought to rhyme with which."""

from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import median
from typing import NamedTuple

from poetstudio.prosody.meters import Meter
from poetstudio.prosody.rhyme import Placed, Rhyme, ends_in_radif, find_rhyme
from poetstudio.prosody.scansion import Ending, Form, Note, PoemScansion, Scansion

Groups = list[Sequence[int]]
Endings = Sequence[Ending | None]  # None for a line that is not finished

_LONGEST_GHAZAL = {"fa": 17, "ur": 27}  # couplets
_LONGEST_QITA = 24
_SAMPLE = 96  # lines that decide the form
_STANZAS: dict[int, Form] = {
    3: "musallas", 4: "murabba", 5: "mukhammas", 6: "musaddas", 7: "musabba", 8: "musamman",
}  # fmt: skip
_DOBEYTI = "u---u---u--"


class Scheme(NamedTuple):
    form: Form
    groups: Groups  # the first has the poem's own rhyme, in forms that have one


def tags(lengths: Sequence[int]) -> set[int]:
    """The short lines of a mostazad, which follow each hemistich or each couplet."""
    for step in (2, 3):
        short = range(step - 1, len(lengths), step)
        full = [length for at, length in enumerate(lengths) if at not in short]
        if len(short) >= 2 and min(usual := median(full), 1) > 0:
            regular = sum(abs(length - usual) < 0.25 * usual for length in full)
            cut = sum(0 < lengths[at] <= 0.64 * usual for at in short)
            if regular >= 0.9 * len(full) and cut >= 0.9 * len(short):
                return set(short)
    return set()


def _rhyme(group: Sequence[int], endings: Endings, by_ear: bool) -> tuple[list[int], Rhyme | None]:
    present = [at for at in group if at < len(endings) and endings[at]]
    found = tuple(ending for at in present if (ending := endings[at]))
    return present, find_rhyme(found, by_ear) if len(found) > 1 else None


class _Tally(NamedTuple):
    kept: int
    missed: int
    richness: int  # the letters that the kept rhymes share, a few at most for each


def _tally(scheme: Scheme, endings: Endings, by_ear: bool) -> _Tally:
    kept = missed = richness = 0
    sample = endings[:_SAMPLE]
    for group in scheme.groups:
        present, rhyme = _rhyme(group, sample, by_ear)
        if rhyme:
            count = max(rhyme.kept - 1, 0)
            kept, missed = kept + count, missed + len(present) - 1 - count
            richness += count * min(len(rhyme.qafia + rhyme.radif), 5)
    return _Tally(kept, missed, richness)


def _one_rhyme(endings: Endings, meter: Meter | None, by_ear: bool) -> Scheme:
    count, seconds = len(endings), range(1, len(endings), 2)
    present, rhyme = _rhyme([0, *seconds[:20]], endings, by_ear)
    quatrain = meter is not None and "rubai" in meter.rules and count <= 4
    matla = rhyme is not None and present[0] == 0 and rhyme.kept > 1 and rhyme.lines[0].qafia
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
    present, rhyme = _rhyme([0, 1, 2, *seconds[1:20]], endings, by_ear)
    third = count > 3 and rhyme and 2 in present and rhyme.lines[present.index(2)].qafia
    return Scheme(form, [[0, *([1, 2, *seconds[1:]] if third else seconds)]])


def _others(count: int) -> Iterator[Scheme]:
    yield Scheme("masnavi", [(at, at + 1) for at in range(0, count - 1, 2)])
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
        kept, missed, richness = _tally(scheme, endings, by_ear)
        opens_well = scheme is first and scheme.form != "qita" and meter is not None
        enough = kept and kept >= (1 if opens_well else 1.5) * missed
        return max(2 * kept + richness - 2 * missed, 1) if enough else 0

    first = _one_rhyme(endings, meter, by_ear)
    kept, missed, _ = _tally(first, endings, by_ear)
    schemes = [first]
    if missed or not kept or len(endings) in (5, 6):
        schemes += _others(len(endings))
        if _tally(schemes[1], endings, by_ear).missed and (bands := _bands(endings, by_ear)):
            schemes.append(bands)
    best = max(schemes, key=merit)
    return (best, merit(best)) if merit(best) else (None, 0)


def with_rhyme(poem: PoemScansion, by_ear: bool, short_lines: set[int]) -> PoemScansion:
    """The poem with its form and rhyme found and marked. `short_lines` are a mostazad's tags."""
    if poem.meter and poem.meter.free:
        return poem._replace(form="free-verse")
    places = [at for at, line in enumerate(poem.lines) if line.ending and at not in short_lines]
    endings = [
        None if poem.lines[at].verdict == "unfinished" else poem.lines[at].ending for at in places
    ]
    if len(places) < 2:
        return poem
    scheme, merit = _choose(endings, poem.meter, by_ear)
    lines = list(poem.lines)
    if len(places) > 4 and len(places) % 2 and not lines[places[0]].sound:
        below, merit_below = _choose(endings[1:], poem.meter, by_ear)
        if merit_below > merit:
            lines[places[0]] = _as_title(lines[places[0]], lines[places[1]])
            scheme, places, endings = below, places[1:], endings[1:]
    if scheme is None:
        return poem._replace(form="mostazad" if short_lines else None)
    rhymes = [_rhyme(group, endings, by_ear) for group in scheme.groups]
    for present, rhyme in rhymes:
        for at, placed in zip(present, rhyme.lines if rhyme else (), strict=False):
            lines[places[at]] = _marked(lines[places[at]], placed)
    poem = poem._replace(form="mostazad" if short_lines else scheme.form)
    present, rhyme = rhymes[0]
    if rhyme and (len(scheme.groups) == 1 or scheme.groups[0][0] > 1):
        poem = poem._replace(matla=present[0] == 0, qafia=rhyme.qafia, radif=rhyme.radif)
    if len(scheme.groups) == 1:
        _note_stray_radifs(lines, places, [places[at] for at in present])
    return poem._replace(lines=tuple(lines))


def _as_title(line: Scansion, below: Scansion) -> Scansion:
    """An odd line on top is a heading, unless it looks like a try at the meter."""
    short = len(line.syllables) < 0.65 * len(below.syllables)
    begun = [fault.kind for fault in line.faults] == ["ends-early"] and len(line.syllables) > 5
    if begun or not (short or any(map(str.isdigit, line.text))):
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
    if not (model and model.ending and model.radif):
        return
    for at in set(places).difference(rhyming):
        line = lines[at]
        if line.ending and (span := ends_in_radif(line.ending, model.ending, model.radif)):
            message = "a first hemistich ends in the radif, which blurs the rhyme"
            lines[at] = line._replace(remarks=(*line.remarks, Note(*span, "stray-radif", message)))
