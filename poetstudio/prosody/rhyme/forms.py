"""A poem with its form found, and its rhymes marked."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from statistics import median

from poetstudio.prosody.languages import LANGUAGES
from poetstudio.prosody.rhyme.finding import Placed
from poetstudio.prosody.rhyme.qafia import ends_in
from poetstudio.prosody.rhyme.schemes import Endings, Groups, choose, couplets, rhyme_of
from poetstudio.prosody.scansion import Ending, Note, PoemScansion, Scansion
from poetstudio.script.letters import has_word
from poetstudio.translation import phrase

# A mostazad is known by the lengths of its first lines, as shares of the usual length.
_TAG_SAMPLE, _SPREAD, _LONGEST_TAG = 96, 0.25, 0.64
_REGULAR = 0.9  # the share of them that must be so
_BETTER_WITHOUT = 1.2  # how much better a poem must rhyme without some lines, if they are headings
_MOST_HEADINGS = 0.2  # as a share of the lines
# A try at the meter has about its syllables and few faults, or is more than a few syllables of it.
_SHORTEST_TRY, _LONGEST_TRY, _MOST_FAULTS, _BEGUN = 0.65, 1.4, 2, 5


def tags(lines: Sequence[str]) -> set[int]:
    """The short lines of a mostazad, which follow each hemistich or each couplet."""
    lengths = [len(line.strip()) for line in lines[:_TAG_SAMPLE]]
    for step in (2, 3):
        short = lengths[step - 1 :: step]
        full = [length for at, length in enumerate(lengths, 1) if at % step]
        if len(set(lines[step - 1 : _TAG_SAMPLE : step])) >= 2:  # one alone is a refrain
            usual = median(full)
            regular = sum(abs(length - usual) < _SPREAD * usual for length in full)
            cut = sum(0 < length <= _LONGEST_TAG * usual for length in short)
            if regular >= _REGULAR * len(full) and cut >= _REGULAR * len(short):
                return set(range(step - 1, len(lines), step))
    return set()


def refrains(lines: Sequence[str]) -> set[int]:
    """The short lines that come more than once, as a song's do between its stanzas."""
    if len(set(lines)) == len(lines):
        return set()
    longest = _LONGEST_TAG * median({len(line) for line in lines})
    counts = Counter(line.strip() for line in lines if len(line) <= longest and has_word(line))
    return {at for at, line in enumerate(lines) if counts[line.strip()] > 1}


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
    if poem.form:  # in a prose poem, lines rhyme only by chance
        return poem
    lines = list(poem.lines)
    apart = short_lines or refrains([line.text for line in lines])
    places = [at for at, line in enumerate(lines) if line.ending and at not in apart]
    if len(places) < 2:
        return poem
    scheme, merit = choose(_endings(lines, places), poem.lang, poem.meter, by_ear)
    # A heading among the lines puts the couplets out of step.
    headings: list[int] = []
    for suspects in _possible_headings(lines, places):
        rest = sorted(set(places).difference(suspects))
        other, other_merit = choose(_endings(lines, rest), poem.lang, poem.meter, by_ear)
        if other_merit > _BETTER_WITHOUT * merit:
            scheme, merit, headings = other, other_merit, suspects
    if headings:
        usual = median(len(lines[at].syllables) for at in places)
        places = sorted(set(places).difference(headings))
        for at in headings:
            lines[at] = _as_heading(lines[at], usual)
    endings = _endings(lines, places)
    if scheme is None:
        return poem._replace(form="mostazad" if short_lines else None)
    rhymes = [rhyme_of(group, endings, by_ear, scheme.monorhyme) for group in scheme.groups]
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
    short = (tags if poem.form == "mostazad" else refrains)([line.text for line in lines])
    places = [n for n, line in enumerate(lines) if n == at or (line.ending and n not in short)]
    own = places.index(at)
    endings = [*_endings(lines, places[:own]), None, *_endings(lines, places[own + 1 :])]
    if (poem.meter and poem.meter.free) or poem.form == "prose-poem":
        return []
    scheme, _ = choose(endings, poem.lang, poem.meter, by_ear)
    # Three lines cannot tell a masnavi from a ghazal, but few ghazals are in the epic meter.
    if own == 3 == len(endings) - 1 and poem.meter:
        scheme = (
            couplets(len(endings))
            if poem.meter.pattern == LANGUAGES[poem.lang].rhyme.epic
            else scheme
        )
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
    if far and far != places[:1] and len(far) < _MOST_HEADINGS * len(places):
        yield far


def _as_heading(line: Scansion, usual: float) -> Scansion:
    """A line that looks like a try at the meter keeps its faults."""
    like_verse = (
        _SHORTEST_TRY < len(line.syllables) / usual < _LONGEST_TRY
        and len(line.faults) <= _MOST_FAULTS
    )
    begun = [fault.kind for fault in line.faults] == ["ends-early"] and len(line.syllables) > _BEGUN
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
    assert model.ending
    radif = model.ending.letters_from(model.radif.start)
    for at in set(places).difference(rhyming):
        line = lines[at]
        if line.ending and (span := ends_in(line.ending, radif)):
            message = phrase("a first hemistich ends in the radif, which blurs the rhyme")
            lines[at] = line._replace(remarks=(*line.remarks, Note(*span, "stray-radif", message)))
