from corpus_support import write_rows

from poetstudio.corpus.annotations.annotating import annotate, history
from poetstudio.corpus.annotations.people import agreement, annotations_in, authors
from poetstudio.corpus.annotations.settling import settle
from poetstudio.corpus.importing import import_files
from poetstudio.corpus.search import Query, find_poems
from poetstudio.corpus.store.poems import differences, load_poem
from poetstudio.documents.poem import Annotation

# By poem: Omid's annotation, and the value of Mina's.
SAID = [
    (1, Annotation("checked"), "8"),
    (2, Annotation("meter", "6"), "فاعلاتن فاعلاتن فاعلن"),
    (3, Annotation("meter", "24"), "6"),
    (1, Annotation("vowels", "یوسُف", 0, 0, 4), "یوسِف"),
    (1, Annotation("vowels", "کَنعان", 0, 22, 27), "کَنْعان"),
]


def test_agreement_counts_what_both_have_said_even_once_it_is_settled(filled, scanner, tmp_path):
    rows = []
    for poem, mine, theirs in SAID:
        annotate(filled, poem, mine, "Omid")
        hers = mine._replace(
            kind=mine.kind.replace("checked", "meter"), value=theirs, author="Mina"
        )
        lines = [line.text for line in load_poem(filled, poem).lines]
        rows.append(
            write_rows(
                tmp_path / f"{len(rows)}.jsonl", [{"lines": lines, "annotations": [hers._asdict()]}]
            )
        )
    annotate(filled, 4, Annotation("note", "alone"), "Omid")
    import_files(filled, rows, scanner)
    expected = [("meters", "Mina", "Omid", 3, 2, 0.5), ("vowels", "Mina", "Omid", 2, 1, 0.333)]
    assert agreement(filled, Query()) == expected
    assert str(agreement(filled, Query(poems=(3,)))[0]).startswith("Mina and Omid agree on 0 of 1")
    assert (authors(filled), list(find_poems(filled, Query(annotator="Mina")))) == (
        ["Mina", "Omid"],
        [1, 2, 3],
    )
    assert len(list(annotations_in(filled, Query(annotator="Omid")))) == 6
    assert {entry.annotation.author for entry in history(filled, 1, "Mina")} == {"Mina"}
    for at, difference in enumerate(differences(filled)):
        settle(filled, difference.waiting.id, bool(at % 2), "Omid")
    assert (differences(filled), agreement(filled, Query())) == ([], expected)
