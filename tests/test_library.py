"""What `from poetstudio import …` gives a program."""

import pytest
from corpus_support import DIL, YUSUF, write_rows

import poetstudio
from poetstudio import Composer, Corpus, InputError, Normalizer, read_poems
from poetstudio.compose.options import SuggestionOptions


def test_every_name_is_there_and_described():
    assert all(getattr(poetstudio, name).__doc__ for name in poetstudio.__all__)
    assert set(poetstudio.__all__) <= set(dir(poetstudio))
    assert not hasattr(poetstudio, "Missing")


def test_a_corpus_is_filled_scanned_searched_and_exported(tmp_path):
    with Corpus(str(tmp_path / "a.db")) as corpus:
        assert corpus.import_files(write_rows(tmp_path / "rows.jsonl")).poems == 4
        assert corpus.scan() == 16
        (hit,) = corpus.search("کنعان", meter="-u---u---u---u-")
        poem = corpus.poem(hit.poem)
        assert (poem.poet, poem.hemistichs[0]) == ("حافظ", YUSUF[0])
        assert corpus.scanner().scan_poem(poem.hemistichs).radif == "غم مخور"
        assert corpus.export(tmp_path / "urdu.txt", lang="ur") == 1
    assert [poem.hemistichs for poem in read_poems(tmp_path / "urdu.txt")] == [DIL]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda _: Composer().next_line(YUSUF[0]), "list of hemistichs"),
        (lambda _: Composer().line(YUSUF, 6), "no line 6"),
        (lambda _: Composer().next_line(YUSUF, SuggestionOptions(lang="xx")), "fa, ur"),
        (lambda _: Composer().next_line(YUSUF, SuggestionOptions(meter="uuuu")), "no meter"),
        (lambda _: Normalizer().speak("12", "xx"), "en, fa, ur"),
        (lambda _: Normalizer().speak(12, "en"), "not int"),
        (lambda _: read_poems(YUSUF[0], lang="xx"), "fa, ur"),
        (lambda _: read_poems("divan.txt"), "as a Path"),
        (lambda _: read_poems(YUSUF), "from a string"),
        (lambda _: read_poems(None), "from a string"),
        (lambda corpus: corpus.search(lang="xx"), "fa, ur"),
        (lambda corpus: corpus.search(author="x"), "poet"),
        (lambda corpus: corpus.import_files("missing.txt"), "missing.txt"),
        (lambda corpus: corpus.export(corpus.path.with_suffix(".doc")), "ending"),
        (lambda corpus: corpus.poem(1), "no poem"),
    ],
)
def test_a_bad_argument_is_named(tmp_path, call, cause):
    with Corpus(tmp_path / "a.db") as corpus, pytest.raises(InputError, match=cause):
        call(corpus)
