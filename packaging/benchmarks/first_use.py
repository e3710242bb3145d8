"""How long the first use of each feature takes, in a window that has just marked a poem."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from offscreen import in_a_new_process
from PySide6.QtCore import QEvent, QPoint
from PySide6.QtGui import QHelpEvent
from PySide6.QtWidgets import QAbstractItemView, QApplication
from waiting import close_dialogs, pick, shown

from poetstudio.gui import app
from poetstudio.gui.common.preferences import settings
from poetstudio.gui.main_window import MainWindow

_PERSIAN = """\
دل می‌رود ز دستم صاحب‌دلان خدا را
دردا که راز پنهان خواهد شد آشکارا
کشتی‌شکستگانیم ای باد تند شرطه برخیز
باشد که باز بینم دیدار آشنا را
"""
_OTHERS = {
    "Urdu": "دل ناداں تجھے ہوا کیا ہے\nآخر اس درد کی دوا کیا ہے\n",
    "Devanagari": "दिल-ए-नादाँ तुझे हुआ क्या है\nआख़िर इस दर्द की दवा क्या है\n",
    "Roman Urdu": "dil-e-nadan tujhe hua kya hai\naakhir is dard ki dawa kya hai\n",
    "a song": "دلم برات تنگه خدا می‌دونه\nبارون میاد رو پشت بوم خونه\n",
    "free verse": "باد می‌آید\nو صدای نفس باغ بلند است هنوز\nمن به مهمانی گل‌ها رفتم\nشب رسید\n",
}
_MENU_ITEMS = (
    "Your Poems", "Earlier Versions…", "Print, PDF or Word…", "Share as a Picture…",
    "Write Vowels In", "Read This Word As…", "Own Words…", "Add an Alternative…", "Meter Guide",
    "The Poet's Licences", "User Guide", "Normalize", "Browse and Search", "Runs and Models",
)  # fmt: skip


def _suggest(row: int, text: str, window: MainWindow) -> None:
    window.open_draft.open_text(text, "")
    window.editor.select(row, 0, 0)
    pick(window, "Suggestions")


def _find_a_word(window: MainWindow) -> None:
    window.editor.select(1, 8, 11)
    pick(window, "Find a Word")


def _point(window: MainWindow) -> None:
    geometry = window.editor.page_rows()[0][2].letters.geometry
    point = QPoint(geometry.right - 5, geometry.baseline(0) - 3)
    QApplication.sendEvent(window.editor.viewport(), QHelpEvent(QEvent.Type.ToolTip, point, point))


def _open(text: str, window: MainWindow) -> None:
    window.open_draft.open_text(text, "")


def _paste(window: MainWindow) -> None:
    window.editor.select(4, 0, 0)
    QApplication.clipboard().setText(_PERSIAN.replace("\n", " ", 1))
    window.editor.paste()


def _has_offers(window: MainWindow) -> bool:
    """The poet reads the first while the others come."""
    panels = window.docks["words"].widget(), window.docks["composer"].widget()
    lists = (own for panel in panels if panel for own in panel.findChildren(QAbstractItemView))
    return any(own.model().rowCount() for own in lists if own.isVisible())


_USES: dict[str, Callable[[MainWindow], object]] = {
    **{f"Marks in {name}": partial(_open, text) for name, text in _OTHERS.items()},
    "Paste a couplet with no separator": _paste,
    "Point at a word": _point,
    "Words for a place, to the first": _find_a_word,
    "Suggestions for the next line, to the first": partial(_suggest, 4, _PERSIAN),
    "The same in Urdu": partial(_suggest, 2, _OTHERS["Urdu"]),
    "Repairs, to the first": partial(_suggest, 2, _PERSIAN),
    **{name.rstrip("…"): partial(pick, name=name) for name in _MENU_ITEMS},
}


def measure(home: str, use: str) -> None:
    settings().setValue("welcomed", True)  # the examples would load both languages
    window = app.start(Path(home) / "benchmark.db")
    for text in (_PERSIAN[:-10], _PERSIAN):  # the first is an earlier version
        shown(window, partial(window.editor.replace_all, text, {}))
        window.open_draft.autosave.flush()
    taken = shown(window, partial(_USES[use], window), partial(_has_offers, window))
    print(f"{taken:.2f}", end="")
    close_dialogs(window)
    window.close()


def table() -> Iterator[str]:
    yield "| First use | Seconds |\n|---|---|"
    for use in _USES:
        yield f"| {use} | {in_a_new_process('first_use', 'measure', use)} |"
