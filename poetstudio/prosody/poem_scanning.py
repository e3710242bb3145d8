"""A poem's lines, judged together."""

from collections.abc import Mapping, Sequence
from statistics import median

import numpy as np

from poetstudio.prosody.fitting import licences, vote
from poetstudio.prosody.fitting.uncatalogued import nearest_meters, new_meter
from poetstudio.prosody.fitting.vote import NO_METER, Vote
from poetstudio.prosody.line_scanner import BATCH, VOTERS, LineScanner, not_scanned
from poetstudio.prosody.meters import catalogue, strict_meter, tag_meter
from poetstudio.prosody.rhyme import forms
from poetstudio.prosody.scansion import PoemScansion, Scansion
from poetstudio.script.scripts import poem_script, script_of

_SAMPLE = 12  # lines that show a new meter, or the nearest ones
_FITS = 1e-3  # a line's chance in a meter that it surely fits
_SHORTEST_PROSE_POEM, _MAHIYA = 3, 3  # lines
# So many lines of a try at a meter are within so much of their usual length.
_EVEN, _SPREAD = 0.75, 0.2
# A rhymed poem is free verse if so many of its lines are a foot or more from its meter, and that
# mends so many of the broken ones.
_UNEVEN, _A_FOOT, _MENDED = 0.4, 3, 0.6


def scan_poem(
    scanner: LineScanner,
    lines: Sequence[str],
    meter: str | None,
    typing: int | None,
    by_ear: bool,
    finished: bool,
) -> PoemScansion:
    beginning = {} if finished else {len(lines) - 1: vote.LAST_LINE}
    if typing is not None:
        beginning = {typing: vote.BEING_TYPED}
    # A line in another script than the poem's is a title or a translation.
    script = poem_script(lines)
    texts = list(lines)
    if not {script, None}.issuperset(map(script_of, lines)):
        texts = [text if script_of(text) in (script, None) else "" for text in lines]
    tags = forms.tags(texts)
    short = tags or forms.refrains(texts)
    voters = ["" if at in short else text for at, text in enumerate(texts[:VOTERS])]
    voted = scanner.vote(voters, meter, beginning)
    if short and (not voted.meter or voted.meter.free):
        tags, short, voted = set(), set(), scanner.vote(texts[:VOTERS], meter, beginning)
    whole = [t for at, t in enumerate(voters[:_SAMPLE]) if at != typing and scanner.scannable(t)]
    if not meter and len(whole) > 1:
        voted = _with_a_new_meter(scanner, whole, voted)

    def in_meter(voted: Vote, tags: set[int]) -> PoemScansion:
        scansions = _scan_lines(scanner, texts, voted, tags, beginning)
        for at in () if tags or not voted.meter or voted.meter.free else short:
            if not scansions[at].sound:  # a refrain need not fill the meter
                scansions[at] = scanner.scan(texts[at], NO_METER)
        poem = PoemScansion(scanner.lang, (), *voted, register=scanner.register, script=script)
        if whole and not voted.meter and 2 * sum(s.sound for s in scansions[:_SAMPLE]) < len(whole):
            poem, scansions = _without_a_meter(scanner, poem, scansions, whole)
        if typing is not None and 0 <= typing < len(scansions):
            scansions[typing] = scanner.as_typed(scansions[typing], len(lines) == 1 and not meter)
        given = (
            scansion if scansion.text == text else not_scanned(text, scanner.lang)
            for scansion, text in zip(scansions, lines, strict=True)
        )
        # The other scripts do not show which of two like-sounding letters a word has.
        heard = by_ear or script != "arabic"
        return forms.with_rhyme(poem._replace(lines=tuple(given)), heard, tags, scanner.reread)

    poem = in_meter(voted, tags)
    other = None if meter else _if_uneven(scanner, poem)
    return in_meter(other, set()) if other else poem


def _if_uneven(scanner: LineScanner, poem: PoemScansion) -> Vote | None:
    """A second vote, where a fixed meter has won but leaves many lines broken.

    Free verse may keep to one length for many lines, and a few lines of prose may share a meter by
    luck. Neither has a rhyme scheme, though, or only such as chance gives.
    """
    lines = [line for line in poem.lines[:VOTERS] if line.syllables]
    broken = [line.text for line in lines if line.verdict == "broken"]
    far = sum(line.distance >= _A_FOOT for line in lines)
    if not poem.meter or poem.meter.free or poem.radif or far < 2:
        return None
    if poem.form and far < _UNEVEN * len(lines):
        return None
    counts = np.sum([scanner.free_fits(line.text) > _FITS for line in lines], 0)
    fitting = {m: int(counts[at]) for at, m in enumerate(catalogue(poem.lang)) if m.free}
    best = max(fitting, key=fitting.__getitem__)
    mended = fitting[best] - (len(lines) - len(broken))
    if len(lines) >= vote.FREE_POEM and mended >= max(2, _MENDED * len(broken)):
        return Vote(best, round(fitting[best] / (len(lines) + 1), 4))
    lengths = [len(line.syllables) for line in lines]
    lucky = not poem.form and 2 * len(broken) >= len(lines) > 2 and not _are_even(lengths)
    return NO_METER if lucky else None


def _with_a_new_meter(scanner: LineScanner, texts: Sequence[str], voted: Vote) -> Vote:
    """Lines that mostly miss the winner, or fill free verse alike, may have one of their own."""
    if (meter := voted.meter) and not meter.free:
        sound = (
            vote.chance_in(scanner.ballot(text), meter) > _FITS or scanner.scan(text, voted).sound
            for text in texts
        )
        if 2 * sum(sound) > len(texts):
            return voted
    if not _are_even([scanner.ballot(text).letters for text in texts]):
        return voted
    return new_meter([scanner.line(text) for text in dict.fromkeys(texts)]) or voted


def _scan_lines(
    scanner: LineScanner,
    texts: Sequence[str],
    voted: Vote,
    tags: set[int],
    beginning: Mapping[int, float],
) -> list[Scansion]:
    scansions: list[Scansion] = []
    may_open_inside = voted.meter and (voted.meter.free or "mahiya" in voted.meter.rules)
    for start in range(0, len(texts), BATCH):
        batch = texts[start : start + BATCH]
        scanner.read_for(batch, voted.meter)
        for at, text in enumerate(batch, start):
            if at in tags:
                scansion = _scan_tag(scanner, text, voted)
            elif voted.meter:
                scansion = scanner.scan(text, voted, at in beginning)
                if may_open_inside and scansion.takes("run-on", "short-middle"):
                    scansion = _in_its_place(scanner, scansion, scansions, at in beginning)
            else:
                scansion = scanner.scan_loner(text)
            scansions.append(scansion)
    return scansions


def _scan_tag(scanner: LineScanner, text: str, voted: Vote) -> Scansion:
    """Poets cut a mostazad's tags in several ways, so one that does not fit is not broken."""
    assert voted.meter
    scansion = scanner.scan(text, voted._replace(meter=tag_meter(voted.meter)))
    return scansion._replace(meter=voted.meter) if scansion.sound else scanner.scan(text, NO_METER)


def _in_its_place(
    scanner: LineScanner, line: Scansion, earlier: Sequence[Scansion], is_open: bool
) -> Scansion:
    """Only some lines may open inside a foot: a mahiya's second, and one that is led into."""
    meter = line.meter
    assert meter
    if _is_led_into(scanner, line, earlier) if meter.free else len(earlier) % _MAHIYA == 1:
        return line
    strictly = scanner.scan(line.text, Vote(strict_meter(meter), line.confidence), is_open)
    if strictly.sound or not (meter.free and line.sound):
        return strictly._replace(meter=meter)
    notes = (
        licences.licence("loose-opening", note.start, note.end) if note.kind == "run-on" else note
        for note in line.licences
    )
    return line._replace(verdict="strained", licences=tuple(notes))


def _is_led_into(scanner: LineScanner, line: Scansion, earlier: Sequence[Scansion]) -> bool:
    if not (earlier and earlier[-1].sound):
        return False
    joined = scanner.scan(f"{earlier[-1].text} {line.text}", Vote(line.meter, line.confidence))
    return joined.sound


def _without_a_meter(
    scanner: LineScanner, poem: PoemScansion, scansions: list[Scansion], whole: Sequence[str]
) -> tuple[PoemScansion, list[Scansion]]:
    """A rough try at a meter is told the nearest ones. Any other poem is one in prose."""
    lines = [scanner.line(text) for text in whole]
    if _are_even([line.letters for line in lines]) and (nearest := nearest_meters(lines)):
        return poem._replace(nearest=nearest), scansions
    if len(lines) < _SHORTEST_PROSE_POEM:
        return poem, scansions
    # One of its lines may fall into a meter by chance.
    plain = [scanner.scan(line.text, NO_METER) for line in scansions]
    return poem._replace(form="prose-poem"), plain


def _are_even(lengths: Sequence[int]) -> bool:
    usual = median(lengths)
    return sum(abs(each - usual) <= _SPREAD * usual + 1 for each in lengths) >= _EVEN * len(lengths)
