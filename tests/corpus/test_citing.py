from corpus_support import YUSUF, write_rows

from poetstudio.corpus.annotations.annotating import annotate
from poetstudio.corpus.annotations.review import review_queue
from poetstudio.corpus.citing import emended_spans, quotation, summary
from poetstudio.corpus.importing import import_files
from poetstudio.corpus.search import Query
from poetstudio.corpus.store.poems import load_poem
from poetstudio.documents.edition import edited_lines, verse_numbers
from poetstudio.documents.poem import Annotation


def test_a_couplet_is_quoted_whole_as_emended_with_its_source(divans):
    annotate(divans, 2, Annotation("vowels", "وینْ", 3, 0, 3), "")
    annotate(divans, 2, Annotation("emendation", "پریشان", 3, 7, 13), "")
    poem = load_poem(divans, 2)
    text = edited_lines(poem)[3]
    assert verse_numbers(poem) == [1, 1, 2, 2, 3, 3]
    assert [(line, text[start:end]) for line, start, end in emended_spans(poem)] == [(3, "پریشان")]
    assert quotation(poem, [3]) == f"{YUSUF[2]} / {text}\n(حافظ، دیوان، غزلیات، یوسف، بیت ۲)"
    assert summary(poem) == ("رمل مثمن محذوف 2.4.15", "", "ان", "غم مخور")


def test_the_queue_says_when_a_typed_mark_is_the_only_fault(db, scanner, scans, tmp_path):
    lines = [*YUSUF[:4], YUSUF[4].replace("عمر", "عُمَر"), "چتر گُل در سر کشی ای مرغ غم مخور"]
    import_files(db, [write_rows(tmp_path / "a.jsonl", [{"lines": lines}])], scanner)
    marks = scans.analyse(1).faulty_marks
    assert {at: lines[at][slice(*span)] for at, span in marks.items()} == {4: "عُمَر"}
    queue = review_queue(db, "lines", Query())
    assert [(hit.line, hit.notice.kind) for hit in queue] == [
        (4, "faulty-mark"),
        (5, "broken-line"),
    ]
