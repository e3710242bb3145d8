import pytest
from click.testing import CliRunner
from pypdf import PdfReader
from PySide6.QtGui import QImage
from verse import HAFEZ, POEMS, SAADI

from poetstudio.cli import main


@pytest.fixture
def run(tmp_path):
    def run(poems, out, *options):
        (path := tmp_path / "دفتر.txt").write_text("\n\n\n".join(map("\n".join, poems)), "utf-8")
        return CliRunner().invoke(main, ["print", str(path), str(tmp_path / out), *options])

    return run


def texts(path):
    return [page.extract_text() for page in PdfReader(path).pages]


def test_a_poem_has_a_page_with_nothing_but_itself(run, tmp_path):
    assert run([HAFEZ], "a.pdf").exit_code == 0
    assert texts(tmp_path / "a.pdf")[0].split() == " ".join(HAFEZ).split()


def test_many_poems_make_a_book(run, tmp_path):
    run(POEMS * 2, "a.pdf", "--title", "گلچین", "--paper", "a5")
    title, contents, *_, index = texts(tmp_path / "a.pdf")
    assert (title.strip(), contents.split()[0]) == ("گلچین", "فهرست")
    assert HAFEZ[0] in contents and HAFEZ[0] in index


def test_one_couplet_is_printed_with_its_vowels(run, tmp_path):
    run([HAFEZ, SAADI], "a.pdf", "--poem", "2", "--couplet", "2", "--vowels", "added")
    assert texts(tmp_path / "a.pdf")[0].startswith("چُو عُضوی")


def test_a_picture_has_its_look(run, tmp_path):
    run([HAFEZ[:2]], "a.png", "--look", "night")
    image = QImage(str(tmp_path / "a.png"))
    lights = [image.pixelColor(x, y).lightness() for x in range(200, 1200, 3) for y in (660, 830)]
    assert image.pixelColor(5, 5).lightness() < 60 and max(lights) > 200


def test_only_an_earlier_print_is_replaced_unasked(run, tmp_path):
    (path := tmp_path / "a.docx").write_text("mine")
    assert "already there" in run([HAFEZ], "a.docx").output
    assert path.read_text() == "mine"
    assert run([HAFEZ], "a.docx", "--force").exit_code == run([SAADI], "a.docx").exit_code == 0


@pytest.mark.parametrize(
    ("poems", "given", "cause"),
    [
        ([HAFEZ], ["a.odt"], ".pdf, .docx, .png"),
        ([HAFEZ], ["no/a.pdf"], "cannot be written"),
        ([HAFEZ], ["a.pdf", "--poem", "2"], "no poem 2"),
        ([HAFEZ], ["a.pdf", "--couplet", "5"], "no couplet 5"),
        ([[""]], ["a.pdf"], "is empty"),
    ],
)
def test_bad_input_is_refused_and_nothing_is_written(run, tmp_path, poems, given, cause):
    result = run(poems, *given)
    assert result.exit_code == 1 and cause in result.output
    assert not (tmp_path / given[0]).exists()


def test_the_corpus_prints_no_files_name(run, tmp_path):
    run([HAFEZ], "a.pdf")
    for command in (["import", "--no-scan", "دفتر.txt"], ["export", "b.pdf"]):
        *words, name = command
        CliRunner().invoke(main, ["corpus", *words, str(tmp_path / name)])
    assert texts(tmp_path / "b.pdf") == texts(tmp_path / "a.pdf")


@pytest.mark.parametrize("ending", ["pdf", "docx", "png"])
def test_a_full_disk_leaves_the_earlier_print(run, tmp_path, small_disk, ending):
    run([HAFEZ], f"a.{ending}")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    with small_disk(2000):
        assert "cannot be written" in run([HAFEZ], f"a.{ending}", "--marks").output
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_a_name_that_the_terminal_garbled_does_not_stop_a_word_file(run):
    assert run([HAFEZ], "a.docx", "--book", "--poet", "حافظ\udcd8").exit_code == 0
