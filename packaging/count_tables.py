"""Counts the two tables that come from verse: `python packaging/count_tables.py DATA`.

DATA is the folder that the scanners are trained from. One table says how often a line has each
ending, and so how often two rhyme by chance. The other says which of its two hehs an Urdu word has.

It also copies what the spelling check needs of hazm's Persian lists, as hazm itself takes seconds
to load and hundreds of megabytes to install.
"""

import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

import hazm

from poetstudio.documents.outline.blocks import RAREST, ending
from poetstudio.normalize.urdu_heh import DOUBTFUL, skeleton
from poetstudio.script.letters import ZWNJ
from poetstudio.trainers.datasets import Row, rows_of

RESOURCES = Path(__file__).parents[1] / "resources"

_CLEARLY = 2.5  # times commoner than any other spelling


def endings(poems: list[Row]) -> Iterator[tuple[str, float]]:
    """By the second line of each poem, so that a long one counts no more than a short."""
    ends = [ending(poem["lines"][1]) for poem in poems if len(poem["lines"]) > 1]
    counts = Counter(end[at:] for end in ends for at in range(len(end)))
    return ((end, n / len(ends)) for end, n in counts.most_common() if n >= RAREST * len(ends))


def heh_spellings(poems: list[Row]) -> Iterator[str]:
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    for line in {line for poem in poems for line in poem["lines"]}:
        for word in re.findall(r"[^\W\d]+", re.sub("[\u0610-\u061a\u064b-\u0670]", "", line)):
            if "ه" not in word and DOUBTFUL.search(skeleton(word)):
                spellings[skeleton(word)][word] += 1
    for counts in spellings.values():
        (word, count), (_, other), *_ = *counts.most_common(2), ("", 0)
        if count > _CLEARLY * other:
            yield word


def urdu_poems(folder: Path, name: str, field: str) -> list[Row]:
    """Without those that are kept for testing."""
    tested = {line for poem in rows_of(folder / "dev-meters.jsonl.xz") for line in poem["lines"]}
    poems = (row for row in rows_of(folder / f"{name}.jsonl.xz") if "ghalib" not in row["poet"])
    return [{"lines": row[field]} for row in poems if tested.isdisjoint(row[field])]


def persian_lists() -> dict[str, list[str]]:
    words = {word: (count, tags) for word, count, tags in hazm.words_list()}
    used = [word for word, (count, _) in words.items() if count]
    verbs = hazm.WordTokenizer().verbs  # each is past stem#present stem, and a few have remarks
    return {
        "verbs": [verb.replace("# ", "#").split()[0] for verb in verbs],
        "adjectives": [word for word, (_, tags) in words.items() if "AJ" in tags],
        "mi_words": [word for word in used if re.match("ن?می", word)],  # which are not verbs
        "after_bi": [word[3:] for word in used if word.startswith(f"بی{ZWNJ}")],
    }


if __name__ == "__main__":
    data = Path(sys.argv[1])
    urdu = urdu_poems(data / "urdu", "more-poems", "lines")
    verse = {"fa": rows_of(data / "persian" / "train.jsonl.xz"), "ur": urdu}
    rows = [f"{lang}\t{end}\t{n:.4f}\n" for lang in verse for end, n in endings(verse[lang])]
    (RESOURCES / "outline/endings.tsv").write_text("lang\tending\tshare\n" + "".join(rows), "utf-8")
    lists = {f"persian_{name}": words for name, words in persian_lists().items()}
    lists["urdu_heh"] = list(heh_spellings(urdu + urdu_poems(data / "urdu", "parallel", "ur")))
    for name, words in lists.items():
        text = "".join(f"{word}\n" for word in sorted(words))
        (RESOURCES / f"spelling/{name}.txt").write_text(text, "utf-8")
