"""What the columns of a table are: known by their names, or else by what they hold."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from poetstudio.documents.poem import POSITIONS, LineScan
from poetstudio.script.letters import WORD
from poetstudio.script.search import squeezed
from poetstudio.translation import tr

EXPORTED = ["poem", "poet", "book", "title", "url", "lang", "meter_label", "form"]
EXPORTED += ["n", "position", "text", "edited", *LineScan._fields]

_HEMISTICH = "misra misrae mesra hemistich مصرع مصراع مصرعہ".split()
_FIRST, _SECOND = "ula اول اولی نخست یکم".split(), "sani دوم ثانی".split()
_NAMES = {
    "verse": "text verse verses line lines content body hemistich misra mesra beyt bayt couplet"
    " sher right left first second firsthemistich secondhemistich m"
    " متن شعر بیت مصرع مصراع متنشعر متنبیت پہلامصرع دوسرامصرع "
    + " ".join(name + place for name in _HEMISTICH for place in (*_FIRST, *_SECOND)),
    "poem": "poem poemid poemno poemnumber ghazal",
    "poet": "poet author poetname شاعر نامشاعر شاعرکانام سراینده",
    "book": "book divan collection کتاب دیوان دفتر نامکتاب مجموعه",
    "title": "title poemtitle heading عنوان عنوانشعر نامشعر",
    "meter": "meter metre meterid bahr وزن بحر",
    "label": "meterlabel",
    "form label": "formlabel",
    "form": "form قالب صنف",
    "lang": "lang language زبان",
    "line lang": "linelang",
    "url": "url",
    "position": "position",
}
_ROLES = {squeezed(name): role for role, names in _NAMES.items() for name in names.split()}
_EXPORTED = set(map(squeezed, EXPORTED))
_SAYS_SECOND = re.compile("|".join(map(squeezed, ["second", "left", "دوسرا", *_SECOND])))
_ID = re.compile(r"(?:^|[\W_])(?:id|ID)$|[a-z]I[dD]$")


class Columns(NamedTuple):
    verse: list[int]
    named: dict[str, int]  # by role
    header: list[str]  # empty where there is none
    unused: set[int]  # those that only count, or that a scan makes again
    merged: set[str]  # the roles whose empty cells may be part of the one above
    is_bare: bool  # with no header, and no Persian or Urdu beside the verse

    def name(self, at: int) -> str:
        return self.header[at] if at < len(self.header) else ""

    def names(self, places: Iterable[int]) -> str:
        return tr(", ").join(self.name(at) or str(at + 1) for at in sorted(places))


def is_export(header: list[str]) -> bool:
    """Also after a spreadsheet has moved its columns, or changed the case of their names."""
    return _EXPORTED.issubset(map(squeezed, header))


def role_of(name: str) -> str | None:
    return _ROLES.get(squeezed(name).rstrip("0123456789")) if len(name) < 30 else None


def rank(name: str) -> int:
    """The place in its couplet or stanza of the hemistich that a column is named for."""
    if number := re.search(r"\d+$", squeezed(name)):
        return int(number[0])
    return 2 if _SAYS_SECOND.search(squeezed(name)) else 1


def header_place(rows: Sequence[list[str]]) -> int:
    """The row near the top that names most columns; or a first one in Latin letters; or -1."""

    def names(cells: list[str]) -> int:
        has_verse = any(len(WORD.findall(cell)) >= 4 for cell in cells)
        return 0 if has_verse else sum(role_of(cell) is not None for cell in cells)

    counts = [names(cells) for cells in rows[:20]]
    if any(counts):
        return counts.index(max(counts))
    first = next((at for at, cells in enumerate(rows) if sum(map(bool, cells)) > 1), -1)
    is_latin = first >= 0 and all(cell.isascii() for cell in rows[first])
    return first if is_latin else -1


def columns_of(header: list[str], rows: list[list[str]]) -> Columns:
    width = max(map(len, [header, *rows]))
    held = [[cells[at] for cells in rows if at < len(cells) and cells[at]] for at in range(width)]
    roles = [role_of(name) for name in header] + [None] * (width - len(header))
    persian = [
        at for at in range(width) if 2 * sum(bool(WORD.search(c)) for c in held[at]) > len(held[at])
    ]
    sizes = {at: median(map(len, held[at])) for at in persian}
    varied = [at for at in persian if 2 * len(set(held[at])) > len(held[at])]
    verse = [at for at in persian if roles[at] == "verse"]
    verse.sort(key=lambda at: rank(header[at]))
    if not verse:
        free = [
            at
            for at in varied
            if roles[at] in (None, "poem") and 2 * len(held[at]) >= max(map(len, held))
        ]
        longest = max((sizes[at] for at in free), default=0)
        verse = [at for at in free if sizes[at] >= 0.7 * longest]
    named = {role: at for at, role in reversed(list(enumerate(roles))) if role and at not in verse}
    if "position" in named and not set(held[named["position"]]) <= POSITIONS.keys():
        del named["position"]
    repeated = [at for at in persian if at not in (*varied, *verse) and not roles[at]]
    if repeated and "title" not in named:
        named["title"] = repeated[0]
    if "label" in named:
        named.pop("meter", None)  # the scanner's, which may differ by line
    columns = Columns(verse, named, header, set(), set(), not header and verse == persian)
    for at in set(range(width)).difference(verse, named.values()):
        is_derived = is_export(header) and squeezed(columns.name(at)) in _EXPORTED
        if is_derived or (held[at] and _only_counts(columns.name(at), held[at])):
            columns.unused.add(at)
    for role, at in named.items():
        # A column that repeats its value has no merged cells: an empty one there means unknown.
        values = [cells[at] if at < len(cells) else "" for cells in rows if any(cells)]
        if not (is_export(header) or any(one == other != "" for one, other in pairwise(values))):
            columns.merged.add(role)
    return columns


def _only_counts(name: str, values: list[str]) -> bool:
    if not all(re.fullmatch(r"[-\d.]+", value) for value in values):
        return False
    changes = sum(one != other for one, other in pairwise(values))
    return bool(_ID.search(name)) or 0 < changes >= (len(values) - 1) / 2
