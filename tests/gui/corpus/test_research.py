import pytest
from corpus_support import DIVANS, SHARAB, YUSUF, write_rows
from PySide6.QtGui import QGuiApplication

from poetstudio.corpus.database import open_database
from poetstudio.corpus.importing import import_files
from poetstudio.corpus.scanning.corpus_scanner import CorpusScanner
from poetstudio.gui.corpus import results, table_panel


@pytest.fixture
def corpus_file(scanner, engine, tmp_path):
    with open_database(path := tmp_path / "corpus.db") as db:
        import_files(db, [write_rows(tmp_path / "rows.jsonl", DIVANS)], scanner)
        CorpusScanner(db, engine).scan_pending()
    return path


def column(scholar, panel, name):
    scholar.settle()
    return [row.cells[name] for row in panel.view.found.rows]


def click(scholar, panel, row, name):
    found = panel.view.found
    panel.view.setCurrentIndex(found.index(row, found.columns.index(name)))
    scholar.settle()


def select(scholar, *rows):
    tree = scholar.window.filters.tree
    tree.clearSelection()
    for row in rows:
        tree.topLevelItem(row).setSelected(True)
    scholar.settle()


def test_a_concordance_is_counted_opened_copied_and_saved(scholar, monkeypatch, tmp_path):
    for module in (results, table_panel):
        monkeypatch.setattr(module, "_PAGE", 1)
    window, research = scholar.window, scholar.window.research
    scholar.search("غم")
    assert window.count.text() == "Found: 4"
    scholar.pick("Research")
    research.option.setCurrentIndex(1)
    assert column(scholar, research.table, "line")[0] == 6
    assert research.table.status.text() == "Found: 4"
    click(scholar, research.table, 0, "after")
    assert (scholar.view.line, scholar.view.selected) == (5, "غم")
    assert not research.grab().isNull()
    research.table.copy()
    scholar.settle()
    assert len(QGuiApplication.clipboard().text().splitlines()) == 5
    research.table.save.click()
    scholar.choose_file(tmp_path / "hits.csv")
    scholar.settle()
    assert (tmp_path / "hits.csv").read_text("utf-8-sig").count("غم") == 4
    scholar.pick("Copy the Couplet")
    assert QGuiApplication.clipboard().text().startswith(f"{YUSUF[4]} / {YUSUF[5]}\n(حافظ")


def test_every_question_is_answered_for_the_selection(scholar):
    research = scholar.window.research
    scholar.pick("Poems in This Meter and Rhyme")
    assert column(scholar, research.table, "poet") == ["خواجو", "حافظ"]
    scholar.window.search.setText("غم")
    select(scholar, 1, 2)
    for study in range(9):
        research.study.setCurrentIndex(study)
        scholar.settle()
        assert research.table.total > 0 and research.table.status.text().startswith("Found")
        assert not research.grab().isNull()
    click(scholar, research.table, 0, "lines")
    assert [hit.text for hit in research.list.found.hits] == SHARAB[:5]
    research.beside.click()
    assert column(scholar, research.table, "other_line") == [1, 2, 3, 4, 5, None, 6]


def test_a_charts_number_opens_its_lines(scholar):
    select(scholar, 1, 3)
    scholar.pick("Charts")
    charts = scholar.dialog()
    charts.across.setCurrentIndex(2)
    charts.words.setText("غم، زلف")
    charts.facet.setCurrentIndex(3)
    assert column(scholar, charts.table, "lines") == [1, 0, 4, 0]
    assert list(charts.chart.groups) == ["Century 7", "Century 8"]
    click(scholar, charts.table, 2, "lines")
    assert scholar.found() == [YUSUF[0], *YUSUF[1::2]]


def test_the_corpus_is_corrected_and_one_key_undoes_it(scholar):
    filters = scholar.window.filters
    before = filters.all_parts
    select(scholar, 2)
    scholar.pick("Rename or Merge the Poet or Book…")
    (dialog := scholar.dialog()).accept()
    scholar.settle()
    assert "change nothing" in dialog.trouble.text()
    dialog.fields[0].setEditText("سعدی")
    dialog.accept()
    scholar.settle()
    assert "خواجو" not in filters.all_parts
    scholar.view.select((3, 0))
    scholar.pick("Split the Poem at This Line")
    assert scholar.found()[:3] == [SHARAB[0], SHARAB[2], YUSUF[0]]
    scholar.pick("Radif…")
    dialog = scholar.dialog()
    assert dialog.value.text() == "است"
    dialog.value.setText("")
    dialog.accept()
    scholar.settle()
    assert "radif" not in scholar.poem_panel.labels.text()
    for _ in range(2):
        scholar.pick("Undo My Last Step")
        scholar.settle()
    assert scholar.found()[:2] == [SHARAB[0], YUSUF[0]]
    scholar.pick("History…")
    (dialog := scholar.dialog()).list.setCurrentRow(1)
    dialog.accept()
    scholar.settle()
    assert filters.all_parts == before
