"""The Trainers menu, with real processes."""

import json

import numpy as np
import xgboost
from click.testing import CliRunner
from verse import HAFEZ, RUMI, SAADI

from poetstudio import models
from poetstudio.cli import main
from poetstudio.gui.trainers.dialog import TrainDialog
from poetstudio.prosody.classifier import LONGEST_PATTERN, label_encoded
from poetstudio.trainers.catalogue import TRAINERS
from poetstudio.trainers.settings import options_of


def dialog_for(poet, title):
    poet.pick(f"{title}…")
    return next(d for d in poet.window.findChildren(TrainDialog) if d.isVisible())


def test_each_dialog_has_the_options_of_its_command(poet, tmp_path):
    for trainer in TRAINERS.values():
        dialog = dialog_for(poet, trainer.title)
        command = main.commands["train"].commands[trainer.name]
        names = {option.name for option in options_of(trainer.settings)}
        assert set(dialog.fields) == names <= {option.name for option in command.params}
        dialog.path.setText(str(tmp_path))
        dialog.fields["seed"].setValue(7)
        dialog.preset.setCurrentIndex(1)
        assert dialog.values() == trainer.values("full", on_poems=False) | {"seed": 7}
        dialog.fields["steps"].setValue(10)
        assert "hours" not in dialog.estimate.text()
        dialog.fields["steps"].setValue(10**7)
        assert "hours" in dialog.estimate.text()
        dialog.reject()


def test_without_the_extra_the_menu_says_how_to_get_it(poet, monkeypatch):
    monkeypatch.setattr("poetstudio.trainers.catalogue._EXTRA", ("not_installed",))
    poet.pick("Urdu Scanner…")
    assert "python start.py train" in poet.complaint()


def test_a_run_is_cancelled_survives_a_crash_and_its_model_is_used_and_given_up(poet, tmp_path):
    def reading():
        return poet.settle().lines[1].phonemes

    (file := tmp_path / "poems.jsonl").write_text(
        "\n".join(json.dumps({"lines": lines}) for lines in (HAFEZ, SAADI, RUMI))
    )
    correction = "annotate", "1", "vowels", "بُسَرَشتَند", "--line", "2", "--on", "بسرشتند"
    for arguments in (("import", str(file)), correction):
        CliRunner().invoke(main, ["--db", str(poet.window.context.db_path), "corpus", *arguments])
    poet.write("\n".join(HAFEZ))
    dialog = dialog_for(poet, "Persian Scanner")
    poet.until(lambda: dialog.count.text().endswith("3"))
    dialog.fields["batch"].setValue(16)
    dialog.accept()
    runs = poet.window.trainers.window()
    runs.buttons["cancel"].click()
    assert "Stopped" in runs.status.text()

    runs.buttons["resume"].click()
    poet.until(lambda: runs.run.state == "running")
    runs.processes.running[runs.run.folder].stop()
    poet.until(lambda: "cut short" in runs.status.text())
    assert "besereštand" in reading()

    runs.buttons["resume"].click()
    poet.until(lambda: not runs.processes.running)
    assert runs.scores.topLevelItem(0).text(1) == "100.00%"
    assert len(runs.curves.curves["Cost of a line"][""]) > 3
    assert "step 150" in runs.log.toPlainText()
    runs.buttons["use"].click()
    assert "bosaraštand" in reading()
    runs.buttons["back"].click()
    assert "besereštand" in reading()


def test_a_classifier_in_use_gives_a_second_opinion(poet, ferdowsi, tmp_path):
    table = label_encoded(["u--u--u--u-", "-u---u---u-"] * 9, "u-", LONGEST_PATTERN)
    options = {"objective": "multi:softprob", "num_class": 2}
    trees = xgboost.train(options, xgboost.DMatrix(table, np.arange(18) % 2))
    trees.set_attr(meters="23 6")
    trees.save_model(tmp_path / "trees.ubj")
    poet.write(ferdowsi)
    models.use("meter-study.ubj", tmp_path / "trees.ubj")
    poet.window.context.follow_models()
    poet.until(lambda: "SECOND OPINION\nفعولن" in poet.window.inspector.toPlainText())


def test_a_dictionary_is_built_from_a_folder_and_says_so_of_a_file(poet, tmp_path):
    (file := tmp_path / "poem.txt").write_text("\n".join(HAFEZ), encoding="utf-8")
    dialog = dialog_for(poet, TRAINERS["dictionary-ur"].title)
    assert not dialog.from_corpus.isVisible()
    dialog.path.setText(str(file))
    dialog.accept()
    runs = poet.window.trainers.window()
    poet.until(lambda: not runs.processes.running)
    assert runs.run.record.settings["lang"] == "ur"
    assert "data folder" in runs.status.text()
