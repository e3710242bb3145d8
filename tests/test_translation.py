"""The catalogues hold every text that the code marks, and nothing else."""

import ast
import re
from pathlib import Path
from string import Formatter

import polib
import pytest

from poetstudio.resources import FOLDER
from poetstudio.translation import phrase, set_locale, tr

ROOT = Path(__file__).parents[1]


def marked():
    for folder in ("poetstudio", "models", "trainers"):
        for path in sorted((ROOT / folder).rglob("*.py")):
            nodes = ast.walk(ast.parse(path.read_text("utf-8")))
            calls = (n for n in nodes if isinstance(n, ast.Call) and isinstance(n.func, ast.Name))
            for call in sorted(calls, key=lambda call: call.lineno):
                if call.func.id in ("tr", "tr_noop", "phrase") and isinstance(
                    call.args[0], ast.Constant
                ):
                    yield call.args[0].value


def fields(text):
    found = [field for _, *field in Formatter().parse(text) if field[0] is not None]
    return sorted((int(name or at), spec, way) for at, (name, spec, way) in enumerate(found))


@pytest.fixture(params=["fa", "ur"])
def catalogue(request):
    entries = polib.pofile(str(FOLDER / "translations" / f"{request.param}.po"))
    return {entry.msgid: entry.msgstr for entry in entries.translated_entries()}


def test_every_marked_text_is_translated_and_no_other(catalogue):
    assert set(marked()) ^ set(catalogue) == set()


def test_translations_keep_their_fields_and_tags(catalogue):
    for english, text in catalogue.items():
        assert fields(text) == fields(english), english
        assert re.findall("</?b>", text) == re.findall("</?b>", english), english


def test_values_are_isolated_and_counted_in_persian_digits():
    set_locale("fa")
    assert tr("Found: {:,}", 1250) == "یافته‌ها: ۱٬۲۵۰"
    assert "\u2068a{b}1.txt\u2069" in tr("Backed up to {}.", "a{b}1.txt")


@pytest.mark.parametrize(("locale", "term"), [("fa", "هجای"), ("ur", "ہجائے")])
def test_faults_are_told_in_the_language_spoken(locale, term):
    from poetstudio.prosody.scanner import Scanner

    set_locale(locale)
    (fault,) = Scanner().scan_line("توانا بود هر دانا بود", "fa", "23").faults
    assert term in fault.message
    assert not re.search("[a-z]", fault.message)


def test_a_list_within_a_message_runs_from_the_right():
    set_locale("fa")
    listed = phrase("{}, {}", phrase("a long"), phrase("a short"))
    assert tr("{} and {}", listed, phrase("a long")) == "یک بلند، یک کوتاه و یک بلند"
