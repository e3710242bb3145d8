import pytest
from corpus_support import DIL, KUZE, NEY, ROTAB, SHARAB, YUSUF, cells, joined

from poetstudio.corpus.annotations.annotating import annotate
from poetstudio.corpus.research.answers import answers, families, first_lines, rhyme_index
from poetstudio.corpus.search import Query, find_poems, like_poem
from poetstudio.corpus.words.rhymes import shared_rhyme
from poetstudio.documents.poem import Annotation
from poetstudio.errors import InputError


@pytest.mark.parametrize(
    ("lines", "qafia", "radif"),
    [
        (SHARAB[1::2], "اب", "است"),
        (joined(SHARAB[1::2]), "اب", "است"),
        ([SHARAB[1], *joined(SHARAB[3::2])], "اب", "است"),
        (YUSUF[1::2], "ان", "غم مخور"),
        ([KUZE[0], KUZE[1], KUZE[3].replace("\u200c", " ")], "ب", "می‌گذرد"),
        (["شب فراق که داند که تا سحر چندست", "مگر کسی که به زندان عشق در بندست"], "ند", "است"),
        (["دل سراپردهٔ محبت اوست", "گردنم زیر بار منت اوست"], "ت", "اوست"),
    ],
)
def test_a_rhyme_is_found_by_its_letters(lines, qafia, radif):
    rhyme = shared_rhyme(lines, "fa")
    assert (rhyme.qafia, rhyme.written) == (qafia, radif)


@pytest.mark.parametrize(
    ("one", "other"),
    [("افتاده است", "افتادست"), ("به دست", "بدست"), ("از او", "ازو"), ("تو است", "تست")],
)
def test_joined_and_parted_radifs_are_one(one, other):
    endings = {shared_rhyme([f"یار {r}", f"کار {r}"], "fa").ending for r in (one, other)}
    assert len(endings) == 1


def test_a_radif_is_not_taken_for_a_joined_ast():
    rhymes = [shared_rhyme(lines, "fa") for lines in (["ما بست", "پا بست"], ["نابست", "خرابست"])]
    assert rhymes[0].letters == rhymes[1].letters and rhymes[0].ending != rhymes[1].ending


def test_lines_that_do_not_rhyme_have_none_and_urdu_keeps_its_letters():
    assert shared_rhyme([NEY[1], YUSUF[1], DIL[0]], "fa") is None
    assert shared_rhyme(DIL, "ur").radif == "کیاهے"


def test_answers_come_oldest_first_whatever_their_spelling(divans):
    assert cells(answers(divans, 1, Query()), "poet", "poem") == [("خواجو", 5), ("حافظ", 1)]
    assert cells(answers(divans, 1, Query(poet="سعدی")), "poem") == [1]
    assert cells(families(divans, Query()), "rhyme", "radif", "ids", "oldest") == [
        ("اب", "است", (1, 5), "خواجو")
    ]
    with pytest.raises(InputError, match="no meter yet"):
        answers(divans, 3, Query())


def test_the_editors_poem_finds_its_answers_in_either_spelling(divans, scans, scanner):
    scans.scan_pending()
    for lines in (SHARAB, joined(SHARAB)):
        assert list(find_poems(divans, like_poem(scanner.scan_poem(lines), Query()))) == [1, 5]
    assert list(find_poems(divans, like_poem(scanner.scan_poem(ROTAB), Query()))) == [6]
    assert list(find_poems(divans, Query(radif="است"))) == [1, 4, 5, 6]


def test_a_person_corrects_form_rhyme_and_radif(divans, scans):
    for kind, value in (("rhyme", "اب"), ("form", "قطعه")):
        annotate(divans, 4, Annotation(kind, value), "")
    annotate(divans, 2, Annotation("radif", "مخور"), "")
    for _ in ("before a scan", "and after"):
        assert cells(answers(divans, 1, Query()), "poem") == [5, 1, 4]
        assert list(find_poems(divans, Query(form="qita"))) == [4]
        assert list(find_poems(divans, Query(radif="مخور"))) == [2]
        assert list(find_poems(divans, Query(radif="غم مخور"))) == []
        scans.scan_pending()
    with pytest.raises(InputError, match="is not one of"):
        annotate(divans, 4, Annotation("form", "sonnet"), "")


def test_the_indexes_are_in_a_divans_order(divans):
    rhymes = cells(rhyme_index(divans, Query(poet="حافظ")), "rhyme", "radif")
    assert rhymes == [("اب", "است"), ("ام", "است"), ("انه", "زدند"), ("ان", "غم مخور")]
    assert cells(first_lines(divans, Query(poet="حافظ")), "poem") == [3, 4, 1, 2]
