import random

import pytest
from corpus_support import KUZE, NEY, SHARAB, YUSUF
from edition_support import ADDED, SAQI

from poetstudio.documents.collation.lines import collate_lines
from poetstudio.documents.collation.poems import collate_poems
from poetstudio.documents.collation.spelling import usual_spelling
from poetstudio.documents.collation.words import differences
from poetstudio.documents.edition import in_witness
from poetstudio.documents.poem import Annotation, Poem, in_couplets
from poetstudio.documents.witnesses.texts import arranged


def poem(lines):
    return Poem(in_couplets(lines), lang="fa")


def variants(base, witness, lang="fa"):
    found = differences(base, witness, 0, usual_spelling(lang))
    assert in_witness(base, found, "") == witness
    return [(base[slice(*a.span)], a.value) for a in found if a.kind == "variant"]


def kinds(base, witness):
    found = collate_lines(in_couplets(base), witness, usual_spelling("fa"))
    return [(a.kind, a.line) for a in found]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("دلِ ما، رَفت!", "دل ما رفت"), ("کی بی‌خبر", "كي بيخبر"), ("به دست آرد", "بدست ارد"),
        ("خراب است", "خرابست"), ("افسانه است", "افسانه‌ست"), ("از او و از این", "ازو وزین"),
        ("نافه‌ای", "نافهٔ"), ("خانهٔ ما", "خانه‌ی ما"), ("آن که می‌رود", "آنک میرود"),
        ("حیران‌اند", "حیرانند"), ("که او", "کاو"), ("نامه‌ها", "نامها"), ("هائل", "هایل"),
    ],
)  # fmt: skip
def test_spelling_alone_is_no_variant(one, other):
    assert variants(f"تا {one} بود", f"تا {other} بود") == variants(other, one) == []


@pytest.mark.parametrize(
    ("witness", "expected"),
    [
        ("حضوری ار همی‌خواهی از او", ("گر", "ار")),
        ("حضوری کر همی‌خواهی از او", ("گر", "کر")),
        ("حضوری همی‌خواهی ازو", ("گر ", "")),
        ("حضوری گر همی‌خواهی", (" از او", "")),
        ("و حضوری گر همی خواهی از او", ("", "و ")),
        ("گر حضوری همی‌خواهی از او", ("حضوری گر", "گر حضوری")),
        ("حضوری … همی‌خواهی از او", ("گر", "…")),
    ],
)
def test_a_variant_has_just_its_words(witness, expected):
    assert variants("حضوری گر همی‌خواهی از او", witness) == [expected]


def test_urdu_keeps_its_own_letters_apart():
    assert variants("اس درد کی دوا", "اس درد کے دوا", "ur") == [("کی", "کے")]
    assert variants("اس سے کیوں کر کہوں", "اوس سے کیونکر کہون", "ur") == []


def test_letters_that_a_scribe_never_writes_are_spelling():
    old = [line.translate(str.maketrans("گپچ", "کبج")) for line in SAQI]
    (copy,) = collate_poems([poem(SAQI)], [poem(old)])
    assert {a.kind for a in copy.differences} == {"spelling"}


def test_a_lost_hemistich_does_not_shift_the_rest():
    assert kinds(SAQI, SAQI[:3] + SAQI[4:]) == [("omission", 3)]


def test_a_rewritten_hemistich_is_a_variant_and_a_new_couplet_is_not():
    assert kinds(SAQI, [*SAQI[:4], ADDED[0], *SAQI[5:]]) == [("variant", 4)]
    replaced = [*SAQI[:4], *ADDED, *SAQI[6:]]
    assert kinds(SAQI, replaced) == [("addition", 3), ("omission", 4), ("omission", 5)]


@pytest.mark.parametrize("gap", [" ", " * "])
def test_a_couplet_that_was_not_cut_is_cut_as_the_base(gap):
    assert kinds(SAQI, [*SAQI[:2], gap.join(SAQI[2:4]), *SAQI[4:]]) == []


def test_a_refrain_keeps_its_places():
    bands = [*SAQI[:4], *NEY[:2], *SAQI[4:8], *NEY[:2], *SAQI[8:], *NEY[:2]]
    assert kinds(bands, bands[2:]) == [("omission", 0), ("omission", 1)]


def test_poems_that_run_on_are_parted_as_the_base_parts_them():
    base = [poem(lines) for lines in (SAQI, YUSUF, SHARAB)]
    copies = collate_poems(base, [poem(SHARAB + SAQI[:6]), poem(SAQI[6:] + YUSUF), poem(KUZE)])
    assert [(copy.texts, copy.of) for copy in copies] == [
        (SHARAB, base[2]), (SAQI, base[0]), (YUSUF, base[1]), (KUZE, None),
    ]  # fmt: skip


@pytest.mark.parametrize(
    "misread",
    [
        poem(SAQI[1:])._replace(title=SAQI[0]),
        poem(SAQI)._replace(title=SAQI[0]),
        poem(SAQI[:5] + SAQI[6:])._replace(annotations=[Annotation("note", SAQI[5], 4)]),
        poem([" ".join(half) for line in SAQI for half in (line.split()[:4], line.split()[4:])]),
        poem([SAQI[at ^ 1] for at in range(len(SAQI))]),
    ],
)
def test_the_base_puts_right_what_the_reader_has_misread(misread):
    (copy,) = collate_poems([poem(SAQI)], [misread])
    assert (copy.texts, copy.differences) == (SAQI, [])


def test_a_second_copy_and_a_wandering_couplet_are_kept():
    base = [poem(SAQI), poem(YUSUF)]
    first, second = collate_poems(base, [poem(SAQI + YUSUF[:2]), poem(SAQI[:8])])
    assert [(a.kind, a.value) for a in first.differences] == [("addition", "\n".join(YUSUF[:2]))]
    assert (second.texts, second.of) == (SAQI[:8], None)


@pytest.mark.parametrize("length", [14, 300])
def test_any_copy_comes_back_exactly(length):
    chance, words = random.Random(length), " ".join(SAQI + YUSUF + SHARAB).split()
    pieces = ["", "،", " ", "«", "…", "ِ", "\u200c", *words[:9]]
    base = poem([" ".join(chance.choices(words, k=7)) for _ in range(length)])
    for _ in range(3000 // length):
        copy = [line.text for line in base.lines]
        for _ in range(chance.randrange(length)):
            at, to = chance.choices(range(len(copy)), k=2)
            start, end = sorted(chance.choices(range(len(copy[at]) + 1), k=2))
            changed = copy[at][:start] + chance.choice(pieces) + copy[at][min(end, start + 6) :]
            copy[at : at + 1] = chance.choice([[changed], [changed], [], [copy[at], KUZE[0]]])
            copy.insert(to, copy.pop(min(at, len(copy) - 1))) if chance.random() < 0.2 else None
        found = [
            a._replace(witness="A") for a in collate_lines(base.lines, copy, usual_spelling("fa"))
        ]
        assert [line.text for line in arranged(base._replace(annotations=found), "A")] == copy
