"""Who has annotated what, and how far two people agree on meters and vowels."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import combinations
from typing import Literal, NamedTuple, get_args

from sqlite_utils import Database

from poetstudio.corpus.annotations.annotating import signature
from poetstudio.corpus.search import Query, find_poems
from poetstudio.corpus.store.poems import load_poem
from poetstudio.documents.poem import SOURCE, Annotation, Poem
from poetstudio.prosody.meter_names import meter_of
from poetstudio.script.letters import DAMMA, FATHA, KASRA, SUKUN, WORD, letters_of
from poetstudio.translation import tr

Topic = Literal["meters", "vowels"]
_Said = dict[Hashable, dict[int, str]]  # by poem, line or word: its meter, or its letters' vowels

_VOWELS = FATHA + KASRA + DAMMA + SUKUN
# A choice between two people's words must not make them seem to have agreed.
_SETTLED = (
    "coalesce(copy_of, a.id) IN (SELECT annotation_id FROM revised_annotations JOIN corrections"
    " ON corrections.id = correction_id WHERE corrections.kind = 'settle'"
    " AND corrections.withdrawn IS NULL)"
)


class Agreement(NamedTuple):
    topic: Topic
    first: str
    second: str
    shared: int  # poems and lines, or words, that both have annotated
    agreed: int
    kappa: float | None  # Cohen's; of vowels, by letter. None where there was only one choice

    @property
    def share(self) -> float:
        return self.agreed / self.shared

    def __str__(self) -> str:
        values = signature(self.first), signature(self.second), self.agreed, self.shared, self.share
        said = (
            tr("{} and {} agree on {:,} of {:,} meters ({:.0%}).", *values)
            if self.topic == "meters"
            else tr("{} and {} agree on the vowels of {:,} of {:,} words ({:.0%}).", *values)
        )
        return said if self.kappa is None else f"{said} {tr('Kappa: {:.2f}.', self.kappa)}"


def authors(db: Database) -> list[str]:
    query = "SELECT DISTINCT author FROM annotations WHERE withdrawn IS NULL ORDER BY author"
    return [author for (author,) in db.execute(query)]


def annotations_in(db: Database, query: Query) -> Iterator[tuple[Poem, Annotation]]:
    """The standing ones of these poems; if the query names an annotator, only hers."""
    rows = db.execute("SELECT DISTINCT poem_id FROM annotations WHERE withdrawn IS NULL")
    annotated = {poem for (poem,) in rows}
    for poem in (load_poem(db, own) for own in find_poems(db, query) if own in annotated):
        for annotation in sorted((*poem.annotations, *poem.waiting), key=lambda each: each.id):
            if query.annotator in (None, annotation.author):
                yield poem, annotation


def agreement(db: Database, query: Query) -> list[Agreement]:
    """For each two people who have annotated the same things in these poems."""
    said = _said(db, query)
    return [
        found
        for topic in get_args(Topic)
        for first, second in combinations(sorted(said[topic]), 2)
        if query.annotator in (None, first, second)
        if (found := _compared(topic, first, second, said[topic][first], said[topic][second]))
    ]


def _said(db: Database, query: Query) -> defaultdict[str, defaultdict[str, _Said]]:
    """By topic and person, each one's last word. An import with no name has its file's."""
    among = None if query == Query() else set(find_poems(db, query))
    rows = db.execute(
        "SELECT iif(author = '', coalesce(name, ''), author), poem_id, a.kind, value, line, start"
        " FROM annotations AS a LEFT JOIN sources ON sources.id = source_id"
        " WHERE a.kind IN ('meter', 'checked', 'vowels', 'word') AND author != ?"
        f" AND (withdrawn IS NULL OR withdrawn_by != author OR {_SETTLED}) ORDER BY poem_id, a.id",
        [SOURCE],
    ).fetchall()
    said: defaultdict[str, defaultdict[str, _Said]] = defaultdict(lambda: defaultdict(dict))
    poem = Poem([])
    for person, number, kind, value, line, start in rows:
        if among is not None and number not in among:
            continue
        poem = poem if poem.id == number else load_poem(db, number)
        if kind in ("vowels", "word"):
            before = len(WORD.findall(poem.lines[line].text[:start]))
            for at, word in enumerate(WORD.findall(value), before):
                said["vowels"][person][number, line, at] = _vowels(word, poem)
        elif label := value if kind == "meter" else poem.meter_label * (line is None):
            meter = meter_of(label, poem.language)
            said["meters"][person][number, line] = {0: meter.pattern if meter else label}
    return said


def _vowels(word: str, poem: Poem) -> dict[int, str]:
    letters = enumerate(letters_of(word, poem.language))
    return {at: mark for at, letter in letters for mark in letter.marks if mark in _VOWELS}


def _compared(
    topic: Topic, first: str, second: str, ours: _Said, theirs: _Said
) -> Agreement | None:
    """A letter that only one of them has marked is no disagreement."""
    items = [
        [(ours[item][at], theirs[item][at]) for at in ours[item] if at in theirs[item]]
        for item in ours
        if item in theirs
    ]
    if not (items := [pairs for pairs in items if pairs]):
        return None
    agreed = sum(all(one == other for one, other in pairs) for pairs in items)
    kappa = _kappa([pair for pairs in items for pair in pairs])
    return Agreement(topic, first, second, len(items), agreed, kappa)


def _kappa(pairs: Sequence[tuple[str, str]]) -> float | None:
    ours, theirs = (Counter(side) for side in zip(*pairs, strict=True))
    chance = sum(count * theirs[label] for label, count in ours.items()) / len(pairs) ** 2
    seen = sum(one == other for one, other in pairs) / len(pairs)
    return round((seen - chance) / (1 - chance), 3) if chance < 1 else None
