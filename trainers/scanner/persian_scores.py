"""Scoring the Persian scanner."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from operator import is_
from pathlib import Path

from poetstudio.prosody.meters import find_meter
from poetstudio.prosody.reading.alignment import align
from poetstudio.prosody.reading.pronunciation import weights
from poetstudio.prosody.scanner import Scanner
from poetstudio.script.letters import WORD, bare
from poetstudio.trainers.datasets import Row, held_out_poets, lexicon_rows, rows_of
from poetstudio.trainers.figures import Figure, f1, share
from poetstudio.trainers.scanner import ezafe, scores, slips, today_scores, tuning_scores
from poetstudio.trainers.scanner.scores import Damage, MeteredPoem

_EZAFE = re.compile("-y?e$")

_FORMS = {
    "Ghazal": "ghazal", "Ghaside": "qasida", "Masnavi": "masnavi", "Robaee": "rubai",
    "Ghete": "qita", "Dobeyti": "dobeyti", "TarjeeBand": "tarji-band", "TarkibBand": "tarkib-band",
    "Mostazad": "mostazad", "Mosammat5": "mukhammas", "Mosammat6": "musaddas",
}  # fmt: skip


def _poems(rows: list[Row]) -> list[MeteredPoem]:
    return [
        MeteredPoem(row["lines"], partial(is_, find_meter("fa", str(row["meter_id"]))))
        for row in rows
    ]


def _shape(phonemes: str) -> str:
    phonemes = _EZAFE.sub("", phonemes).removeprefix("ʔ").replace("-", "")
    return "".join("v" if p in "aeo" else "V" if p in "āīū" else "c" for p in phonemes)


def readings(scanner: Scanner, rows: list[Row]) -> Iterator[Figure]:
    pairs: list[tuple[str, str]] = []
    for row, line in zip(rows, scanner.scan_lines([r["text"] for r in rows], "fa"), strict=True):
        found, true = line.phonemes.split(), row["phonemes"].split()
        if len(found) == len(true):
            pairs += zip(found, true, strict=True)
    yield share("readings-dev: words right by shape", (_shape(a) == _shape(b) for a, b in pairs))
    yield f1(
        "readings-dev: ezafe F1",
        ((bool(_EZAFE.search(a)), bool(_EZAFE.search(b))) for a, b in pairs),
    )


def prose(scanner: Scanner, rows: list[Row]) -> Iterator[Figure]:
    """Sentences that have no phonemes, and so were not trained on, cut to a verse's length."""
    clauses = [
        clause
        for row in rows
        if "phonemes" not in row and len(row["text"]) > 80  # the shorter rows include verse
        for clause in re.findall(r"\S.{22,42}(?= |$)", row["text"])[:1]
    ]
    lines = list(scanner.scan_lines(clauses, "fa"))
    yield share("prose: clauses called `fits`", (line.verdict == "fits" for line in lines))
    yield share("prose: clauses called `unmetered`", (not line.meter for line in lines))
    yield share(
        "prose: runs of four clauses given no meter",
        (
            not scanner.scan_poem(clauses[at : at + 4], "fa").meter
            for at in range(0, len(clauses), 4)
        ),
    )


def _rhyme_letters(text: str) -> str:
    """As Ganjoor spells a rhyme: the letters alone, with no spaces."""
    return "".join(bare(word, "fa") for word in WORD.findall(text)).replace("آ", "ا")


def rhyme(scanner: Scanner, rows: list[Row]) -> Iterator[Figure]:
    same, attested, forms, flagged = [], [], [], []
    for row in rows:
        poem = scanner.scan_poem(row["lines"], "fa")
        flagged += [
            bool(line.rhyme_faults) for line in poem.lines if line.qafia or line.rhyme_faults
        ]
        if row["form"] in _FORMS:
            forms.append(poem.form == _FORMS[row["form"]])
        if label := _rhyme_letters(row["rhyme"] or ""):
            same.append(_rhyme_letters(poem.qafia + " " + poem.radif) == label)
            if all(_rhyme_letters(line).endswith(label) for line in row["lines"][1::2]):
                attested.append(same[-1])
    yield share("dev-poets: rhyme the same as the label's", same)
    yield share("dev-poets: rhyme, where the lines end in the label's", attested)
    yield share("dev-poets: form", forms)
    yield share("dev-poets: rhyming lines given a rhyme fault", flagged)


def listed_weights(data: Path) -> dict[str, set[str]]:
    """Of the words that are in two lexicons at least."""
    listed: dict[str, set[str]] = defaultdict(set)
    lexicons: dict[str, set[str]] = defaultdict(set)
    for name in ("tihu", "espeak", "wikipron", "pizzi", "moin", "tajik"):
        for word, phonemes, *_ in lexicon_rows(data, name):
            letters = bare(word, "fa")
            listed[letters].update(
                weights(said.readings) for said in align(letters, phonemes, "fa")[:1]
            )
            lexicons[letters].add(name)
    return {word: own for word, own in listed.items() if len(lexicons[word]) > 1}


def open_ezafes(scanner: Scanner, name: str, poems: list[list[str]]) -> Figure:
    """After an overlong syllable, where the meter cannot tell."""
    judge = Scanner(dictionaries={"fa": None})
    wrong = []
    for lines in (poem for poem in poems if ezafe.are_marked(poem, judge)):
        wrong += [each.found != each.typed for each in ezafe.compared(lines, scanner) if each.open]
    return share(f"{name}: ezafe wrong after an overlong syllable", wrong)


def broken_lines(data: Path, poems: list[Row]) -> list[Damage]:
    poem_of = {line: row["lines"] for row in poems for line in row["lines"]}
    return [
        Damage(row["original"], row["text"], row["word"], poem_of[row["original"]])
        for row in rows_of(data / "dev-broken.jsonl.xz")
    ]


def evaluate(data: Path, model: Path | None) -> Iterator[Figure]:
    scanner = scores.scanner_with(model, "fa")
    doubts = (data / "dev-disputed.tsv").read_text("utf-8").splitlines()
    disputed = {line.split()[0] for line in doubts}
    everything, all_rare = (rows_of(data / f"dev-{name}.jsonl.xz") for name in ("poets", "rare"))
    common, rare = (
        _poems([row for row in rows if str(row["id"]) not in disputed])
        for rows in (everything, all_rare)
    )
    for labels, poems, rare_poems in (
        ("all labels", _poems(everything), _poems(all_rare)),
        ("undisputed labels", common, rare),
    ):
        yield from scores.meter_from_lines(scanner, "fa", f"dev-poets, {labels}", poems)
        yield from scores.meter_from_poems(scanner, "fa", f"dev-poets, {labels}", poems)
        yield from scores.meter_from_lines(scanner, "fa", f"dev-rare, {labels}", rare_poems)
    yield from scores.faults(scanner, "fa", "dev-broken", broken_lines(data, everything))
    yield from slips.figures(scanner, "fa", [poem.lines for poem in common], listed_weights(data))
    yield scores.everyday_words(scanner, "fa")
    yield from readings(scanner, rows_of(data / "readings-dev.jsonl.xz"))
    vowelled = [row["lines"] for row in rows_of(data / "dev-vowelled.jsonl.xz")]
    yield scores.marks(scanner, "fa", "dev-vowelled", [(v, range(len(v))) for v in vowelled])
    yield open_ezafes(
        scanner, "dev-poets and dev-vowelled", [row["lines"] for row in everything] + vowelled
    )
    yield from rhyme(scanner, everything)
    yield from prose(scanner, sentences := rows_of(data / "readings-prose.jsonl.xz"))
    untrained = [
        row["text"] for row in sentences if "phonemes" not in row and len(row["text"]) > 80
    ]
    yield from today_scores.cut_prose(scanner, "fa", untrained)
    free = rows_of(data / "dev-free-verse.jsonl.xz")
    yield from today_scores.free_verse(
        scanner, "fa", "dev-free-verse", [r["lines"] for r in free], [r["feet"] for r in free]
    )
    yield from today_scores.songs(scanner, [row["lines"] for row in everything])


def evaluate_held_out(data: Path, model: Path | None) -> Iterator[Figure]:
    """The scores to tune on. Their labels include Ganjoor's errors."""
    if data.is_file():
        yield from tuning_scores.evaluate(data, model, "fa")
        return
    scanner = scores.scanner_with(model, "fa")
    rows = rows_of(data / "train.jsonl.xz")
    poets = held_out_poets(rows)
    poems = _poems([row | {"lines": row["lines"][:8]} for row in rows if row["poet"] in poets])
    yield from scores.meter_from_lines(scanner, "fa", "held out", poems)
    yield from scores.faults(scanner, "fa", "held out", scores.damaged(poems, 2000))
    yield from slips.figures(
        scanner, "fa", [poem.lines for poem in poems[::2]], listed_weights(data)
    )
