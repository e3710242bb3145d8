"""The guide's pictures show what its text says, and its menu items are where it says."""

import re

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu

from poetstudio.gui.help.user_guide import UserGuide


def opened(poet):
    QMenu.menuInAction(poet.window.menuBar().actions()[-1]).actions()[0].trigger()
    (guide,) = poet.window.findChildren(UserGuide)
    return guide


def scanned(poet, guide, number):
    guide.list.setCurrentRow(number)
    poet.until(lambda: guide.page.live.settled and guide.page.scanned_poem())
    return guide.page.scanned_poem()


@pytest.mark.parametrize("locale", ["fa", "ur"])
def test_each_example_shows_what_is_said_of_it(launch, locale):
    poet = launch(language=locale)
    guide = opened(poet)
    sound, broken, _, out_of_rhyme, begun, marked, other, _ = (
        scanned(poet, guide, number) for number in range(len(guide.topics))
    )
    assert sound.lines[0].lang == locale
    for poem in (sound, out_of_rhyme, marked, other):
        assert {line.verdict for line in poem.lines} == {"fits"}
    assert [line.verdict for line in broken.lines] == ["fits", "broken"]
    assert [bool(line.rhyme_faults) for line in out_of_rhyme.lines] == [False] * 3 + [True]
    assert begun.lines[1].verdict == "unfinished"
    assert marked.lines[1].phonemes.split()[0] == {"fa": "gel-e", "ur": "usī"}[locale]
    poet.until(lambda: guide.card.pages)
    assert not guide.next.isEnabled()


@pytest.mark.parametrize("locale", ["fa", "ur"])
def test_it_is_all_in_the_interfaces_language(launch, locale):
    guide = opened(launch(language=locale))
    assert guide.layoutDirection() == Qt.LayoutDirection.RightToLeft
    for number in range(len(guide.topics)):
        guide.list.setCurrentRow(number)
        latin = re.findall("[A-Za-z]{2,}", guide.text.toPlainText())
        assert set(latin) <= {"Ctrl", "Shift", "PDF", "Word"}


def test_it_names_the_real_menus_opens_once_and_leaves_the_draft_alone(poet, ferdowsi):
    poet.write(ferdowsi)
    guide = opened(poet)
    assert opened(poet) is guide
    scanned(poet, guide, 2)
    assert "View → Inspector" in guide.text.toPlainText()
    assert "فعولن" in guide.taqti.toPlainText()
    guide.reject()
    assert poet.text == ferdowsi
