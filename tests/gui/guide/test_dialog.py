from poetstudio.corpus.database import open_database
from poetstudio.corpus.importing import import_files
from poetstudio.corpus.scanning.corpus_scanner import CorpusScanner
from poetstudio.documents.formats.files import ReadOptions
from poetstudio.gui.guide.dialog import MeterGuide
from poetstudio.prosody.meters import examples, find_meter


def guide_at(poet, search, tab=0):
    poet.pick("Meter Guide")
    guide = poet.window.findChild(MeterGuide)
    guide.languages.setCurrentIndex(tab)
    guide.search.setText(search)
    return guide


def test_every_example_scans_in_its_meter(scanner):
    for meter, (_, line) in examples().items():
        scansion = scanner.scan_poem([line], meter.lang, meter.id).lines[0]
        assert scansion.verdict == "fits", line


def test_the_guide_shows_a_line_with_its_poet_and_locks_an_empty_page(poet):
    guide = guide_at(poet, "1222 1222 1222 1222", tab=1)
    poet.until(lambda: guide.example.line)
    assert (guide.poet.text(), guide.example.line.pattern) == ("غالب", "u---" * 4)
    guide.ok.click()
    assert poet.editor.poem().choices.meter is find_meter("ur", "26")
    assert poet.page_row(0).notation.remaining == ("u---",) * 4


def test_a_meter_of_the_other_language_begins_a_new_poem(poet, ferdowsi):
    poet.write(ferdowsi)
    guide = guide_at(poet, "1222 1222 1222 1222", tab=1)
    assert not guide.ok.isEnabled()
    guide.accept()
    assert (poet.text, poet.editor.poem().lang) == ("", "ur")
    assert ferdowsi in [draft.text for draft in poet.window.open_draft.autosave.recent()]


def test_the_corpus_supplies_a_line_where_none_is_shipped(
    poet, tmp_path, scanner, monkeypatch, ferdowsi
):
    monkeypatch.setattr("poetstudio.gui.guide.dialog.examples", dict)
    (path := tmp_path / "shahnameh.txt").write_text(ferdowsi, encoding="utf-8")
    with open_database(poet.window.context.db_path) as db:
        import_files(db, [path], scanner, ReadOptions(poet="فردوسی"))
        CorpusScanner(db).scan_pending()
    guide = guide_at(poet, "122 122 122 12")
    poet.until(lambda: guide.example.line)
    assert (guide.poet.text(), guide.example.line.text) == ("فردوسی", ferdowsi.split("\n")[0])
    guide.search.setText("رباعی")
    poet.until(lambda: "No example" in guide.poet.text())
