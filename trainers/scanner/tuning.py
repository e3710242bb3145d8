"""Teaching the scanner in use a scholar's own poems and corrections, and nothing else.

A correction is kept with as much of its context as tells it from the word's other uses. Of the
network, only the vectors of words that the dictionary lacks may move. So other lines read as
they did.
"""

import random
from dataclasses import replace
from pathlib import Path

from poetstudio import models
from poetstudio.prosody.meters import find_meter
from poetstudio.prosody.reading.own_words import contexts
from poetstudio.prosody.reading.spelling import WHOLE_WORD, spell
from poetstudio.prosody.scanner import Scanner
from poetstudio.script.letters import SUKUN, WORD, Lang, bare, letters_of, strip_vowels
from poetstudio.trainers import selection
from poetstudio.trainers.datasets import Row
from poetstudio.trainers.journal import Journal
from poetstudio.trainers.scanner.examples import Example
from poetstudio.trainers.scanner.learner import Learner, key_counts, labeller_for
from poetstudio.trainers.settings import ScannerSettings
from poetstudio.translation import tr

_SURE = 0.9
_MOST_POEMS = 20_000  # beside the corrected ones


def _examples(row: Row, lang: Lang, scanner: Scanner) -> list[Example]:
    """Where no one has named the meter, the scanner's own vote does, if it is clear."""
    meter = find_meter(lang, row["meter_id"]) if row["meter_id"] else None
    if meter is None:
        voted, confidence = scanner.find_meter(row["lines"][:8], lang)
        meter = voted if confidence >= _SURE else None
    return [
        Example(line, find_meter(lang, own) if own else meter)
        for line, own in zip(row["lines"], row["line_meters"], strict=True)
    ]


def _corrections(rows: list[Row], lang: Lang, scanner: Scanner) -> dict[str, str]:
    """The words that people vowelled otherwise than the scanner does, by their shortest context."""
    wanted: list[tuple[tuple[str, ...], str]] = []
    elsewhere: set[str] = set()
    for row in rows:
        plain = [strip_vowels(line) for line in row["lines"]]
        scanned = scanner.scan_poem(plain, lang).lines if row["corrected"] else ()
        for number, line in enumerate(row["lines"]):
            words = [word.marked for word in spell(line, lang)]
            letters = [bare(word, lang) for word in words]
            read = spell(scanned[number].diacritized, lang) if number in row["corrected"] else []
            for at, word in enumerate(words):
                if len(read) == len(words) and _adds_a_mark(word, read[at].marked, lang):
                    known = scanner.pronouncer(lang).entry(letters[at])
                    wanted.append((contexts(letters, at)[bool(known) :], word))
                else:
                    elsewhere.update(contexts(letters, at))
    return {
        next((key for key in keys if key not in elsewhere), keys[-1]): word for keys, word in wanted
    }


def _adds_a_mark(typed: str, read: str, lang: Lang) -> bool:
    pairs = zip(letters_of(typed, lang), letters_of(read, lang), strict=False)
    # The scanner writes no sukun.
    return any(
        set(own.marks) - {SUKUN, *other.marks} or (SUKUN in own.marks and other.marks)
        for own, other in pairs
    )


def train(settings: ScannerSettings, lang: Lang) -> Path:
    rows = selection.read(settings.data).train
    others = [row for row in rows if not row["corrected"]]
    others = random.Random(settings.seed).sample(others, min(len(others), _MOST_POEMS))
    rows = [row for row in rows if row["corrected"]] + others
    start = settings.start or models.in_use(f"scanner-{lang}.onnx")
    scanner, journal = (
        Scanner({lang: start} if start.suffix == ".onnx" else None),
        Journal(settings.out),
    )
    pronouncer = scanner.pronouncer(lang)
    corrections = _corrections(rows, lang, scanner)
    tracked = journal.track(rows, tr("Finding the meters"), len(rows))
    lines = [example for row in tracked for example in _examples(row, lang, scanner)]
    words = {bare(word, lang) for example in lines for word in WORD.findall(example.text)}
    unknown = {word for word in words if word and not pronouncer.entry(word)}
    journal.say(
        f"{len(lines):,} lines, with {len(corrections):,} corrected words"
        f" and {len(unknown):,} that the dictionary lacks"
    )
    keys = key_counts(unknown, lang, 1, WHOLE_WORD)
    corrections = pronouncer.network.corrections | corrections
    learner = Learner(replace(settings, start=start), labeller_for(lang), keys, corrections)
    if keys and not learner.step:
        learner.network.admit(keys, sparingly=True)
    telling = [e for e in lines if any(bare(w, lang) in unknown for w in WORD.findall(e.text))]
    return learner.run(lambda chance, _warm: chance.choices(telling or lines, k=settings.batch))
