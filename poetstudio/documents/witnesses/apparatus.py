"""A poem as a critical edition prints it: numbered verses, and a footnote for each that needs one.

A footnote is in the poem's language, in the style of the standard Persian and Urdu editions.
It cites the text's words before a bracket, and then the witnesses that read otherwise.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from poetstudio.documents.collation.lines import in_order
from poetstudio.documents.collation.spelling import TOKEN
from poetstudio.documents.edition import edits, moved_span, verse_numbers
from poetstudio.documents.poem import SOURCE, Annotation, Poem, Witness
from poetstudio.documents.witnesses.places import Place, Siglum, Variation
from poetstudio.documents.witnesses.texts import EDITION, TextLine, as_lines
from poetstudio.script.letters import Lang, has_word
from poetstudio.translation import in_digits

CONJECTURE = "*"
# The kinds of annotation that make a poem an edition. A person's note does too.
EDITORIAL = (
    "collated", "variant", "emendation", "omission", "addition", "order", "supplied", "unclear",
)  # fmt: skip

_LONGEST_LEMMA = 5  # words; of a longer one, only the ends are cited
_LONGEST_ORDER = 30  # verses whose whole order is given
_MARK = "\u061c"  # keeps the signs after a Latin siglum on its left
_APART = " ‖ "


class Wording(NamedTuple):
    base: str
    witnesses: str
    sigla: str
    base_is: str
    conjecture: str
    conjecture_is: str
    brackets_are: str
    text_from: str
    lacks: str
    lacks_verse: str
    lacks_half: tuple[str, str]
    adds: str
    adds_before: str
    adds_lines: str
    adds_lines_before: str
    verse_from: str
    after: str
    first: str
    order: str
    halves_swapped: str
    unclear: str
    supplied: str
    lost: str
    page: str
    folio: str
    verse: str


WORDING: dict[Lang, Wording] = {
    "fa": Wording(
        base="اساس", witnesses="نسخه‌ها", sigla="نشانه‌های نسخه‌ها",
        base_is="متنی که نسخه‌ها با آن مقابله شده‌اند", conjecture="تصحیح قیاسی",
        conjecture_is="تصحیح قیاسی، که در هیچ نسخه‌ای نیست",
        brackets_are="آنچه به متن اساس افزوده شده است", text_from="متن از {}", lacks="ندارد",
        lacks_verse="این بیت را ندارد", lacks_half=("مصراع اول را ندارد", "مصراع دوم را ندارد"),
        adds="+ {}", adds_before="پیش از آن + {}", adds_lines="پس از این بیت افزوده است: {}",
        adds_lines_before="پیش از این بیت افزوده است: {}", verse_from="این بیت از {}",
        after="این بیت پس از بیت {} آمده است", first="این بیت در آغاز آمده است",
        order="ترتیب ابیات: {}", halves_swapped="جای دو مصراع عوض شده است", unclear="ناخوانا",
        supplied="افزودهٔ مصحح", lost="افتادگی", page="آغاز برگ {}", folio="برگ {}",
        verse="بیت",
    ),
    "ur": Wording(
        base="اساس", witnesses="نسخے", sigla="نسخوں کی علامات",
        base_is="وہ متن جس سے نسخوں کا مقابلہ کیا گیا ہے", conjecture="قیاسی تصحیح",
        conjecture_is="قیاسی تصحیح، جو کسی نسخے میں نہیں",
        brackets_are="اساسی متن پر اضافہ", text_from="متن مطابق {}", lacks="ندارد",
        lacks_verse="یہ شعر ندارد", lacks_half=("پہلا مصرع ندارد", "دوسرا مصرع ندارد"),
        adds="+ {}", adds_before="اس سے پہلے + {}", adds_lines="اس شعر کے بعد اضافہ: {}",
        adds_lines_before="اس شعر سے پہلے اضافہ: {}", verse_from="یہ شعر مطابق {}",
        after="یہ شعر، شعر {} کے بعد ہے", first="یہ شعر شروع میں ہے",
        order="ترتیبِ اشعار: {}", halves_swapped="مصرعوں کی ترتیب الٹی ہے", unclear="ناخوانا",
        supplied="اضافۂ مرتب", lost="افتادگی", page="آغازِ ورق {}", folio="ورق {}",
        verse="شعر",
    ),
}  # fmt: skip


class Apparatus(NamedTuple):
    """All is by the lines of `poem`, which is the edition's text and has no annotations."""

    poem: Poem
    numbers: dict[int, str]  # on the first line of each verse
    signs: dict[int, list[tuple[int, str]]]  # the editor's, each with its offset
    footnotes: dict[int, str]  # on the first line of a verse or a paragraph
    witnesses: list[Witness]  # for the list of sigla, with the signs that are used


def is_edition(poem: Poem) -> bool:
    return any(
        a.kind in EDITORIAL or (a.kind == "note" and a.author != SOURCE) for a in poem.annotations
    )


def apparatus_of(poem: Poem, spelling: bool = False) -> Apparatus:
    return _Compiler(Variation(poem, spelling)).apparatus()


class _Compiler:
    def __init__(self, variation: Variation) -> None:
        self._variation, self._base = variation, variation.poem
        self._words = WORDING[self._base.language]
        self._lines = variation.texts[EDITION]
        self._poem = self._base._replace(lines=as_lines(self._base, self._lines), annotations=())
        self._numbers = verse_numbers(self._poem)
        self._printed = {line.line: at for at, line in enumerate(self._lines) if not line.side}
        self._heads = list(range(len(self._lines)))  # the first line of each one's verse
        for at, (above, number) in enumerate(pairwise(self._numbers), 1):
            self._heads[at] = self._heads[at - 1] if number and number == above else at
        self._entries: defaultdict[int, list[str]] = defaultdict(list)
        self._signs: defaultdict[int, list[tuple[int, str]]] = defaultdict(list)
        self._cites_base = False

    def apparatus(self) -> Apparatus:
        variation, words = self._variation, self._words
        if variation.sigla:
            self._enter(0, f"{words.witnesses}: {self._sigla(variation.sigla)}")
        for place in variation.places:
            if place.kind == "words" and place.lines[0] in self._printed:
                self._enter_words(place)
            elif place.kind == "omission":
                self._enter_omission(place)
            elif place.kind == "addition":
                self._enter_addition(place)
            elif place.kind == "order":
                self._enter_orders()
        for annotation in self._base.annotations:
            self._enter_remark(annotation)
        return Apparatus(
            self._poem,
            {at: self._number(at) for at in set(self._heads) if self._numbers[at]},
            {at: sorted(signs, key=lambda sign: sign[0]) for at, signs in self._signs.items()},
            {at: _APART.join(entries) for at, entries in self._entries.items()},
            list(self._key()),
        )

    def _key(self) -> Iterator[Witness]:
        known = {witness.siglum: witness for witness in self._base.witnesses}
        if self._cites_base:
            yield Witness(self._words.base, self._words.base_is)
        yield from (known.get(siglum, Witness(siglum)) for siglum in self._variation.sigla)
        used = {sign for signs in self._signs.values() for _, sign in signs}
        if CONJECTURE in used:
            yield Witness(CONJECTURE, self._words.conjecture_is)
        if "[" in used:
            yield Witness("[ ]", self._words.brackets_are)

    def _enter(self, at: int, entry: str) -> None:
        if self._lines:
            self._entries[self._heads[at]].append(" ".join(entry.split()))

    def _number(self, at: int) -> str:
        return in_digits(str(self._numbers[at]), "fa")

    def _sigla(self, sigla: Iterable[Siglum]) -> str:
        named = [own for own in sigla if own != EDITION]
        self._cites_base |= None in named
        return "، ".join(self._words.base if own is None else cited(own) for own in named)

    def _enter_words(self, place: Place) -> None:
        words, (line,) = self._words, place.lines
        (text, agreeing), *others = self._variation.groups(place)
        is_gap = any(a.kind == "gap" and not a.witness for a in place.changes)
        if not others or (is_gap and len(others) == 1 and not others[0][0]):
            return
        at = self._printed[line]
        whole = self._lines[at].text
        start, end = moved_span(place.span, edits(self._variation.said[line]))
        said = []
        if None not in agreeing and len(agreeing) > 1:
            said.append(words.text_from.format(self._sigla(agreeing)))
        elif None not in agreeing:
            said.append(words.lost if is_gap else words.conjecture)
            if not is_gap:
                self._signs[at].append((len(whole[:end].rstrip()), CONJECTURE))
        lemma, form = text.strip(), "{}"
        if not lemma:  # the others add words, so a neighbour is cited
            before, after = TOKEN.findall(whole[:start])[-1:], TOKEN.findall(whole[end:])[:1]
            lemma, form = "".join(before or after), words.adds if before else words.adds_before
            start = whole.rfind(lemma, 0, start) if before else end
        for reading, sigla in others:
            folios = (a.folio for a in place.changes if a.folio and a.witness in sigla)
            where = "".join(f" ({words.folio.format(cited(f))})" for f in dict.fromkeys(folios))
            reading = form.format(reading.strip()) if reading.strip() else words.lacks
            said.append(f"{self._sigla(sigla)}{where}: {reading}")
        self._enter(at, f"{self._lemma(lemma, at, start)}] {'؛ '.join(said)}")

    def _lemma(self, words: str, at: int, start: int) -> str:
        """Words that the verse has more than once are cited with their count."""
        head = self._heads[at]
        verse = [
            line.text
            for n, line in enumerate(self._lines[head : head + 2], head)
            if self._heads[n] == head
        ]
        before = " ".join([*verse[: at - head], verse[at - head][:start]])

        def count(text: str) -> int:
            found, wanted = (
                list(map(self._variation.key, TOKEN.findall(t))) for t in (text, words)
            )
            return sum(found[n : n + len(wanted)] == wanted for n in range(len(found)) if wanted)

        which = f" ({in_digits(str(count(before) + 1), 'fa')})" * (count(" ".join(verse)) > 1)
        return _shortened(words) + which

    def _enter_omission(self, place: Place) -> None:
        first = place.lines[0]
        if first not in self._printed:
            having = {own: text for own, text in place.readings.items() if text}
            self._enter_lines(place._replace(readings=having), dict.fromkeys(having, first))
            return
        couplet = self._variation.couplet(first)
        is_half = len(place.lines) < len(couplet)
        lacks = self._words.lacks_half[couplet.index(first)] if is_half else self._words.lacks_verse
        lacks = lacks if self._base.lines[first].position.is_verse else self._words.lacks
        lacking = [own for own, text in place.readings.items() if not text]
        self._enter(self._printed[first], f"{self._sigla(lacking)}: {lacks}")

    def _enter_addition(self, place: Place) -> None:
        if EDITION not in place.added:
            self._enter_lines(place, {own: lines[0] for own, lines in place.added.items()})
            return
        own = place.added[EDITION]
        at = self._lines.index(own[0])
        for number, line in enumerate(own, at):
            self._signs[number] += [(0, "[")] if number == at else []
            self._signs[number] += [(len(line.text), "]")] if number == at + len(own) - 1 else []
        (_, agreeing), *others = self._variation.groups(place)
        source = self._sigla(agreeing)
        said = [self._words.verse_from.format(source) if source else self._words.supplied]
        said += (
            f"{self._sigla(sigla)}: {_in_a_row(text) or self._words.lacks}"
            for text, sigla in others
        )
        self._enter(at, "؛ ".join(said))

    def _enter_lines(
        self, place: Place, firsts: dict[Siglum, TextLine] | dict[Siglum, int]
    ) -> None:
        """Lines that the edition lacks, under the verse that they follow in each witness."""
        found: dict[tuple[int | None, str], tuple[str, list[Siglum]]] = {}
        for own, first in firsts.items():
            before = None
            for line in self._variation.texts[own]:
                if line == first or (line.line == first and not line.side):
                    break
                before = before if line.side else self._printed.get(line.line, before)
            text = place.readings[own]
            found.setdefault((before, self._variation.key(text)), (text, []))[1].append(own)
        for (before, _), (text, sigla) in found.items():
            form = self._words.adds_lines_before if before is None else self._words.adds_lines
            self._enter(before or 0, f"{self._sigla(sigla)}: {form.format(_in_a_row(text))}")

    def _enter_orders(self) -> None:
        found: defaultdict[tuple[int, str], list[Siglum]] = defaultdict(list)
        for own, lines in self._variation.lines.items():
            for entry in self._order([self._printed[at] for at in lines if at in self._printed]):
                found[entry].append(own)
        for (at, said), sigla in found.items():
            self._enter(at, f"{self._sigla(sigla)}: {said}")

    def _order(self, lines: Sequence[int]) -> Iterator[tuple[int, str]]:
        """Of a witness that has the edition's lines in this order."""
        for one, other in pairwise(lines):
            if one > other and self._heads[one] == self._heads[other]:
                yield other, self._words.halves_swapped
        verses = list(dict.fromkeys(self._heads[at] for at in lines))
        staying = in_order(verses)
        if len(verses) - len(staying) > 1 and len(verses) <= _LONGEST_ORDER:
            yield 0, self._words.order.format("، ".join(map(self._number, verses)))
            return
        for before, verse in pairwise([None, *verses]):
            if verse is not None and verse not in staying:
                after = "" if before is None else self._words.after.format(self._number(before))
                yield verse, after or self._words.first

    def _enter_remark(self, remark: Annotation) -> None:
        words, line = self._words, remark.line
        if remark.kind not in ("note", "supplied", "unclear", "page"):
            return
        if line not in self._printed:  # on the whole poem, or on a line that is left out
            earlier = (self._printed[at] for at in range(line or 0, -1, -1) if at in self._printed)
            if remark.kind == "note":
                self._enter(next(earlier, 0), remark.value)
            return
        at = self._printed[line]
        text = self._lines[at].text
        start, end = moved_span(remark.span, edits(self._variation.said[line]))
        end = len(text) if remark.last_line else end
        if remark.kind == "supplied":
            self._signs[at] += [(start, "["), (end, "]")]
            return
        said = {"note": remark.value, "unclear": words.unclear}.get(remark.kind)
        said = said or words.page.format(cited(remark.folio))
        lemma = text[start:end].strip()
        if remark.kind == "page":
            lemma = "".join(TOKEN.findall(text[start:])[:1])
        said = f"{cited(remark.witness)}: {said}" if remark.witness else said
        self._enter(at, f"{self._lemma(lemma, at, start)}] {said}" if lemma else said)


def cited(name: str) -> str:
    """A siglum or a folio, to stand in a line that runs from the right."""
    return name if has_word(name[-1:]) or not name else name + _MARK


def _in_a_row(lines: str) -> str:
    return " / ".join(lines.splitlines())


def _shortened(lemma: str) -> str:
    words = lemma.split()
    return " ".join(words if len(words) <= _LONGEST_LEMMA else [*words[:2], "…", *words[-2:]])
