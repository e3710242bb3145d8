"""Whether a poem is read alike however it is typed: `python packaging/benchmarks/layouts.py FILE`.

FILE has JSON lines of poems, packed with xz. Its ghazals are written in each layout, and read as
`scan` reads them. A layout is right if it gives the clean text's poems, verdicts, form and rhyme.
"""

import random
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import accumulate, cycle, islice
from pathlib import Path

from poetstudio import Scanner, read_poems
from poetstudio.documents.outline.poems import outline
from poetstudio.prosody.scansion import PoemScansion
from poetstudio.trainers.datasets import Row, rows_of

GHAZALS = 200
COUPLETS = 1000
_LONGEST = 40  # lines

# Half the names are of no well-known poet.
_WORDS = {
    "fa": {
        "title": ["غزل برای مادرم", "شب بارانی", "آینه", "در ستایش بهار و یاد یاران", "غزل ۱۲"],
        "dedication": ["تقدیم به پدرم", "برای دوستم، مریم", "به یاد استاد شهریار"],
        "poet": ["حافظ", "«سعدی»", "صائب تبریزی", "(نرگس کریمی)", "کاوه رستگار", "شاعر: مینا راد"],
        "date": ["دی ۱۴۰۲", "۱۳۹۸/۰۷/۱۵", "تهران، ۱۲ مهر ۱۳۸۷", "پاییز ۹۹"],
    },
    "ur": {
        "title": ["غزل", "تازہ غزل", "شام کا منظر", "ایک پرانی غزل نئے اشعار کے ساتھ", "غزل ۴"],
        "dedication": ["اپنی ماں کے نام", "نذرِ غالب", "ایک دوست کی یاد میں"],
        "poet": ["مرزا غالب", "(میر تقی میر)", "فیض احمد فیض", "ثمینہ طارق", "— کامران لودھی",
                 "شاعر: عمیر"],
        "date": ["۱۲ مارچ ۲۰۲۰ء", "15-08-2019", "لاہور، جون 1998"],
    },
}  # fmt: skip
_ENGLISH = ["The night is long, and the road is far.", "Who will carry word to the friend?"]


class Typist:
    """Writes one ghazal in each layout."""

    def __init__(self, scanned: PoemScansion, chance: random.Random) -> None:
        self.lines = [line.text for line in scanned.lines]
        self.couplets = list(zip(self.lines[::2], self.lines[1::2], strict=True))
        self.said = {role: chance.choice(words) for role, words in _WORDS[scanned.lang].items()}
        self.feet = scanned.meter.feet if scanned.meter else "فعولن فعولن"
        self.english = chance.choice(_ENGLISH)

    def set(self, within: str = "\n", between: str = "\n", after: str = "") -> str:
        return between.join(within.join(couplet) + after for couplet in self.couplets)

    def layouts(self) -> dict[str, str]:
        title, dedication, poet, date = self.said.values()
        clean, spaced, double = self.set(), self.set(between="\n\n"), self.set("\n\n", "\n\n")
        return {
            "a blank line between couplets": spaced,
            "double-spaced": double,
            "a title": f"{title}\n{clean}",
            "a title and a blank line": f"{title}\n\n{clean}",
            "a title, double-spaced": f"{title}\n\n{double}",
            "a dedication": f"{title}\n{dedication}\n{clean}",
            "the feet": f"{self.feet}\n{clean}",
            "a name": f"{clean}\n{poet}",
            "a name on the last line": self.set("     ") + f"     «{poet.strip('«»()')}»",
            "a date": f"{clean}\n{date}",
            "a translation": self.set(between="\n\n", after=f"\n{self.english}"),
            "bars": self.set(" | "),
            "bars and blank lines": self.set(" | ", "\n\n"),
            "stars between hemistichs": self.set(" *** "),
            "all at once": f"{title}\n{dedication}\n\n{self.feet}\n\n{spaced}\n\n{poet}\n{date}",
        }


def result(text: str, scanner: Scanner) -> list[object]:
    poems = [scanner.scan_poem(poem.hemistichs) for poem in read_poems(text, scanner=scanner)]
    return [
        (poem.form, poem.qafia, poem.radif, [(own.verdict, own.rhyme_faults) for own in poem.lines])
        for poem in poems
    ]


def damaged(poem: list[str], others: list[Row], chance: random.Random) -> dict[str, list[str]]:
    """With a word from elsewhere to end one couplet, and with a couplet of another poem inside."""
    other = chance.choice(others)["lines"]
    at, inner = chance.randrange(1, len(poem), 2), chance.randrange(2, max(len(poem) - 2, 3), 2)
    words = [*poem[at].split()[:-1], other[1].split()[-1]]
    return {
        "blank lines, and a wrong last word": [*poem[:at], " ".join(words), *poem[at + 1 :]],
        "blank lines, and a stray couplet": [*poem[:inner], *other[2:4], *poem[inner:]],
    }


def kept_apart(poems: list[list[str]], scanner: Scanner) -> float:
    """The share of the blank lines between them at which a poem ends."""
    text = "\n\n".join("\n".join(lines) for lines in poems)
    tops = set(accumulate(len(lines) + 1 for lines in poems[:-1]))
    return len(tops.intersection(outline(text.split("\n"), scanner).starts)) / len(tops)


def benchmark(path: Path, missed: Callable[[str, str], object] = lambda *_: None) -> Iterator[str]:
    chance, scanner = random.Random(0), Scanner()
    poems = [row for row in rows_of(path) if len(row["lines"]) % 2 == 0 < len(row["lines"])]
    ghazals = [
        row
        for row in poems
        if row.get("form", "Ghazal") == "Ghazal" and 4 <= len(row["lines"]) <= _LONGEST
    ]
    sample = chance.sample(ghazals, min(GHAZALS, len(ghazals)))
    right: Counter[str] = Counter()
    tried: Counter[str] = Counter()
    for row in sample:
        lines = row["lines"]
        clean = result("\n".join(lines), scanner)
        layouts = Typist(scanner.scan_poem(lines), chance).layouts()
        tries = {name: (text, clean) for name, text in layouts.items()}
        for name, faulty in damaged(lines, ghazals, chance).items():
            spaced = Typist(scanner.scan_poem(faulty), chance).set(between="\n\n")
            if len(lines) == 4:
                name += ", of two couplets"
            tries[name] = spaced, result("\n".join(faulty), scanner)
        for name, (text, wanted) in tries.items():
            right[name] += (is_right := result(text, scanner) == wanted)
            tried[name] += 1
            if not is_right:
                missed(name, text)
    yield from (
        f"{name}: {count / tried[name]:.1%} of {tried[name]}" for name, count in right.items()
    )

    # In one order over and over, so that couplets of the same poem are never near each other.
    drawn = list(islice(cycle(chance.sample(poems, len(poems))), COUPLETS))
    places = [chance.randrange(0, len(row["lines"]), 2) for row in drawn]
    anywhere = [row["lines"][at : at + 2] for row, at in zip(drawn, places, strict=True)]
    yield f"unrelated couplets that stay apart: {kept_apart(anywhere, scanner):.1%}"
    yield f"unrelated matlas: {kept_apart([row['lines'][:2] for row in drawn], scanner):.1%}"
    yield f"whole poems: {kept_apart([row['lines'] for row in sample], scanner):.1%}"
    meters = Counter(row.get("meter") for row in ghazals)
    alike = [
        row["lines"][2:4]
        for row in ghazals
        if row.get("meter") == max(meters, key=meters.__getitem__)
    ]
    chance.shuffle(alike)
    yield f"unrelated couplets in one meter: {kept_apart(alike, scanner):.1%} of {len(alike)}"


if __name__ == "__main__":
    for figure in benchmark(Path(sys.argv[1])):
        print(figure)
