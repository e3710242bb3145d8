import pytest
from corpus_support import write_rows
from PySide6.QtWidgets import QApplication, QDialog, QMenu

from poetstudio.corpus.database import open_database
from poetstudio.corpus.importing import import_files
from poetstudio.corpus.scanning.corpus_scanner import CorpusScanner


class Scholar:
    """Does at the corpus's window what a person would."""

    def __init__(self, poet):
        self.poet = poet
        self.menu = poet.window.corpus
        self.window = self.menu.window()
        self.window.resize(1380, 860)
        self.poem_panel, self.view = self.window.poem_panel, self.window.poem_panel.view
        self.settle()

    def settle(self):
        QApplication.processEvents()
        self.poet.until(lambda: self.window.idle)

    def pick(self, name):
        menus = (QMenu.menuInAction(menu) for menu in self.window.menuBar().actions())
        (action,) = [
            a for menu in menus for a in menu.actions() if a.text().replace("&", "") == name
        ]
        action.trigger()

    def dialog(self):
        self.settle()
        (dialog,) = [d for d in self.window.findChildren(QDialog) if d.isVisible()]
        return dialog

    def choose_file(self, path):
        dialog = self.dialog()
        dialog.selectFile(str(path))
        dialog.findChild(type(self.window.filters.tag), "fileNameEdit").setText(str(path))
        dialog.accept()

    def search(self, text):
        self.window.search.setText(text)
        return self.found()

    def found(self):
        self.settle()
        return [hit.text for hit in self.window.results.found.hits]


@pytest.fixture
def corpus_file(scanner, tmp_path):
    with open_database(path := tmp_path / "corpus.db") as db:
        import_files(db, [write_rows(tmp_path / "rows.jsonl")], scanner)
        CorpusScanner(db).scan_pending()
    return path


@pytest.fixture
def sit_down(start):
    return lambda path: Scholar(start(path))


@pytest.fixture
def scholar(sit_down, corpus_file):
    return sit_down(corpus_file)


@pytest.fixture
def newcomer(sit_down, tmp_path):
    return sit_down(tmp_path / "empty.db")
