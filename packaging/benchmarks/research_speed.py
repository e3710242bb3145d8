"""A scholar's questions on a large corpus, which need not be scanned.

`python packaging/benchmarks/research_speed.py CORPUS.db` only reads it. `corpus_speed.py` asks the
same after its import. Times are of the processor, so other work on the machine counts for little.
"""

import random
import resource
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from statistics import median, quantiles
from typing import get_args

import numpy as np
from sqlite_utils import Database

from poetstudio.corpus.database import open_database
from poetstudio.corpus.research.answers import answers, rhyme_index
from poetstudio.corpus.research.borrowing import Borrowings
from poetstudio.corpus.research.concordance import Order, concordance
from poetstudio.corpus.research.echoes import echoes
from poetstudio.corpus.research.table import Table
from poetstudio.corpus.research.word_lists import word_list
from poetstudio.corpus.search import Query
from poetstudio.corpus.store.poems import load_poem
from poetstudio.corpus.store.poets import poets_of
from poetstudio.corpus.words.index import Text, whole_text
from poetstudio.documents.poem import LINE_IDS, no_progress

_PAGE = 50
_QUERIES = 100  # of each kind
_PLANTED = 2000  # lines
_POET = "حافظ"

Question = Callable[[], Table]


def _seconds(*questions: Question, rows: int | None = _PAGE) -> float:
    started = time.process_time()
    for question in questions:
        list(islice(question().rows, rows))
    return time.process_time() - started


def _spread(times: Iterable[float]) -> str:
    milliseconds = [1000 * seconds for seconds in times]
    high = quantiles(milliseconds, n=20)[-1]
    middle, worst = median(milliseconds), max(milliseconds)
    return f"median {middle:.0f} ms, 95th percentile {high:.0f}, worst {worst:.0f}"


def questions(db: Database) -> Iterator[str]:
    """Words are drawn from the text, so common ones come as often as they do there."""
    chance = random.Random(0)
    first = _seconds(partial(concordance, db, Query("دل"), "after"))
    yield f"the first concordance, which reads the index: {first:.1f} s"
    rhymed = [poem for row in rhyme_index(db, Query()).rows for poem in row.cells["ids"]]
    poems = [load_poem(db, poem) for poem in chance.sample(rhymed, _QUERIES)]
    words = [chance.choice(chance.choice(poem.lines).text.split()) for poem in poems]
    asked = (
        partial(
            concordance, db, Query(word if word.isalpha() else "و"), chance.choice(get_args(Order))
        )
        for word in words
    )
    yield f"a concordance's first page and total: {_spread(map(_seconds, asked))}"
    times = (
        _seconds(
            partial(answers, db, poem.id, Query()), partial(echoes, db, Query(poems=(poem.id,)))
        )
        for poem in poems
        if poem.meter_label
    )
    yield f"a poem's answers and echoes: {_spread(times)}"
    lists = (partial(word_list, db, Query(poet=poet.name)) for poet in poets_of(db))
    yield f"a poet's whole word list: {_spread(_seconds(ask, rows=None) for ask in lists)}"
    all_of_his = _seconds(partial(echoes, db, Query(poet=_POET)), rows=None)
    yield f"all the echoes of {_POET}: {all_of_his:.1f} s"


def found_again(whole: Text) -> float:
    """The share of lines that are found from a copy that has one word changed at random."""
    chance = random.Random(0)
    originals = chance.sample(np.flatnonzero(np.diff(whole.bounds) > 1).tolist(), _PLANTED)
    is_word = whole.vocabulary.words.of_token > 0
    copies = []
    for line in originals:
        tokens = whole.tokens[whole.bounds[line] : whole.bounds[line + 1]].tolist()
        starts = [at for at, token in enumerate(tokens) if not whole.vocabulary.goes_on[token]]
        at = chance.randrange(len(starts) - 1)
        while not is_word[other := chance.choice(whole.tokens)] or other == tokens[starts[at]]:
            pass
        copies.append([*tokens[: starts[at]], other, *tokens[starts[at + 1] :]])
    poem = int(whole.line_ids[-1]) // LINE_IDS + 1
    ids = poem * LINE_IDS + np.arange(_PLANTED)
    planted = Text(
        whole.vocabulary,
        np.concatenate([whole.tokens, *copies], dtype=np.int32),
        np.concatenate([whole.bounds, whole.bounds[-1] + np.cumsum(list(map(len, copies)))]),
        np.concatenate([whole.line_ids, ids]),
    )
    ours = planted.only(planted.lines_of([poem]))
    found = {
        echo[:2] for echo in Borrowings(planted, lambda own: str(own == poem)).of(ours, no_progress)
    }
    return (
        len(found & set(zip(ids.tolist(), whole.line_ids[originals].tolist(), strict=True)))
        / _PLANTED
    )


if __name__ == "__main__":
    with open_database(Path(sys.argv[1]), "read") as corpus:
        for figure in questions(corpus):
            print(figure, flush=True)
        print(f"memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1000} MB")
        print(f"lines found with one word changed: {found_again(whole_text(corpus)):.1%}")
