"""Scanning one poem of the corpus, with what people have said of it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from poetstudio.documents.edition import by_line, carried, edited_lines, in_witness, latest
from poetstudio.documents.labels import form_of
from poetstudio.documents.poem import SOURCE, Annotation, Poem, PoemScan, now
from poetstudio.engine import scanner_versions
from poetstudio.prosody.meter_names import meter_of
from poetstudio.prosody.meters import Meter, catalogue
from poetstudio.prosody.scanner import Scanner
from poetstudio.prosody.scansion import PoemScansion, Scansion, Span
from poetstudio.script.letters import WORD, Lang, strip_vowels
from poetstudio.script.search import rhyme_key

_LABEL_SAMPLE = 40  # lines
_CLEARLY = 10  # times as likely
_LEAST_DOUBT = 0.5  # of the lines


class WitnessText(NamedTuple):
    witness: str  # empty for the imported text of a line that was edited
    scansion: Scansion


class Label(NamedTuple):
    who: str
    meter: str
    when: str


class Analysis(NamedTuple):
    poem: Poem  # with `scan` as of now
    lines: dict[
        int, Scansion
    ]  # of the edited text, by line number; prose and other languages have none
    witness_texts: dict[int, list[WitnessText]]
    to_review: frozenset[int]
    faulty_marks: dict[int, Span]  # by line, the words without whose typed vowels it would scan

    def labels(self) -> list[Label]:
        """What the source, the scanner and each person call the poem's meter."""
        poem = self.poem
        sourced = dict.fromkeys([poem.meter_label, *(line.meter_label for line in poem.lines)])
        labels = [Label(SOURCE, meter, "") for meter in sourced]
        if poem.scan:
            labels.append(Label("scanner", poem.scan.model_meter, poem.scan.scanned))
        said = (*poem.waiting, *poem.annotations)
        people = {a.author: a for a in said if a.kind == "meter" and a.line is None}
        labels += [Label(a.author, a.value, a.made) for a in people.values()]
        return [label for label in labels if label.meter]


def not_scanned(poem: Poem) -> Analysis:
    return Analysis(poem, {}, {}, frozenset(), {})


def analyse(poem: Poem, scanner: Scanner) -> Analysis:
    lang = poem.language
    texts, said = edited_lines(poem), by_line(poem)
    chosen = meter_of(latest(said[None], "meter") or "", lang)
    lines: dict[int, Scansion] = {}
    to_review: set[int] = set()
    own = main = PoemScansion(lang, ())  # of the longest part
    doubt = 0.0
    for numbers in poem.scannable_parts():
        part = [texts[at] for at in numbers]
        label = meter_of(poem.lines[numbers[0]].meter_label or poem.meter_label, lang)
        decided = chosen or (None if latest(said[None], "checked") is None else label)
        free = judged = scanner.scan_poem(part, lang, finished=True)
        if decided and decided is not free.meter:
            judged = scanner.scan_poem(part, lang, decided.id, finished=True)
        if len(part) > len(main.lines):
            own, main = free, judged
        if label and not decided:
            doubt = max(doubt, _doubt(label, free, scanner))
        for at, scansion in zip(numbers, judged.lines, strict=True):
            lines[at] = _corrected(scansion, poem.lines[at].text, said.get(at, ()), scanner)
            settled = any(_settles(annotation) for annotation in said.get(at, ()))
            if judged.meter and lines[at].syllables and not lines[at].sound and not settled:
                to_review.add(at)
    witness_texts = {
        at: list(_witness_texts(poem.lines[at].text, annotations, lines.get(at), lang, scanner))
        for at, annotations in said.items()
        if at is not None
    }
    marks = {at: span for at in to_review if (span := _faulty_marks(lines[at], scanner))}
    radif = latest(said[None], "radif")
    scan = PoemScan(
        model=scanner_versions(scanner)[lang],
        scanned=now(),
        model_meter=_id(own.meter),
        confidence=own.confidence,
        meter=_id(main.meter),
        form=form_of(latest(said[None], "form") or main.form or ""),
        qafia=rhyme_key(latest(said[None], "rhyme") or main.qafia, lang),
        radif=rhyme_key(main.radif if radif is None else radif, lang),
        doubt=doubt,
    )
    return Analysis(poem._replace(scan=scan), lines, witness_texts, frozenset(to_review), marks)


def _id(meter: Meter | None) -> str:
    return meter.id if meter else ""


def _doubt(label: Meter, free: PoemScansion, scanner: Scanner) -> float:
    """By chances, not verdicts: a forced reading makes many a line pass in a neighbouring meter."""
    if free.meter is None or label is free.meter or free.meter.new or label.new:
        return 0.0
    meters = catalogue(free.lang)
    fits = scanner.meter_fits([line.text for line in free.lines[:_LABEL_SAMPLE]], free.lang)
    own, labelled = fits[:, meters.index(free.meter)], fits[:, meters.index(label)]
    doubt = float((own > _CLEARLY * labelled).mean() - (labelled > _CLEARLY * own).mean())
    return doubt if doubt > _LEAST_DOUBT else 0.0


def _faulty_marks(line: Scansion, scanner: Scanner) -> Span | None:
    """The one word whose vowel marks break the line, or else the whole line if several do."""

    def scans_without(span: Span) -> bool:
        plain = (
            line.text[: span.start] + strip_vowels(line.text[slice(*span)]) + line.text[span.end :]
        )
        return plain != line.text and scanner.scan_line(plain, line.lang, _id(line.meter)).sound

    whole = Span(0, len(line.text))
    if line.meter is None or not scans_without(whole):
        return None
    words = (Span(*word.span()) for word in WORD.finditer(line.text))
    return next(filter(scans_without, words), whole)


def _settles(annotation: Annotation) -> bool:
    """Whether a person has accounted for a line that does not scan."""
    kind = annotation.kind
    return kind in ("checked", "weight") or (kind == "gap" and not annotation.witness)


def _corrected(
    scansion: Scansion, imported: str, annotations: Sequence[Annotation], scanner: Scanner
) -> Scansion:
    if not annotations:
        return scansion
    if meter := meter_of(latest(annotations, "meter") or "", scansion.lang):
        alone = scanner.scan_line(scansion.text, scansion.lang, meter.id)
        scansion = alone._replace(qafia=scansion.qafia, radif=scansion.radif)
    syllables = list(scansion.syllables)
    for weight in (annotation for annotation in annotations if annotation.kind == "weight"):
        if syllables and (span := carried(weight.span, imported, scansion.text)):
            shares = [min(s.end, span[1]) - max(s.start, span[0]) for s in syllables]
            at = shares.index(max(shares))
            feet = syllables[at].feet[:1] * len(weight.value)
            syllables[at] = syllables[at]._replace(weight=weight.value, feet=feet)
    return scansion._replace(syllables=tuple(syllables))


def _witness_texts(
    imported: str,
    annotations: Sequence[Annotation],
    scansion: Scansion | None,
    lang: Lang,
    scanner: Scanner,
) -> Iterator[WitnessText]:
    witnesses = [
        a.witness for a in annotations if a.kind == "variant" or (a.kind == "gap" and a.witness)
    ]
    texts = [(name, in_witness(imported, annotations, name)) for name in dict.fromkeys(witnesses)]
    if scansion and scansion.text != imported:
        texts.insert(0, ("", imported))
    meter = scansion.meter.id if scansion and scansion.meter else None
    return (WitnessText(name, scanner.scan_line(text, lang, meter)) for name, text in texts)
