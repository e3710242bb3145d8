"""The two themes: their colours, and how widgets wear them."""

from string import Template
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QGuiApplication, QIcon, QPalette, QPixmap

from poetstudio import resources
from poetstudio.gui.common.fonts import INTERFACE


class Theme(NamedTuple):
    paper: str
    panel: str
    rule: str
    ink: str
    muted: str
    faint: str
    accent: str
    foot: str  # behind the marks of a foot
    vowel: str
    fault: str
    caution: str
    qafia: str
    radif: str
    selection: str
    found: str


LIGHT = Theme(
    paper="#fbf7ee", panel="#f3ede0", rule="#e2d9c6", ink="#2a2420", muted="#6f6557",
    faint="#a69b86", accent="#1f6a73", foot="#efe9da", vowel="#a8551c", fault="#b92d2b",
    caution="#8f6400", qafia="#f8e8bf", radif="#e1ede6", selection="#cfe0e3", found="#f5cd79",
)  # fmt: skip
DARK = Theme(
    paper="#1b1c20", panel="#232429", rule="#35363d", ink="#ebe5d8", muted="#a39d90",
    faint="#77746d", accent="#7fc4c6", foot="#2b2d33", vowel="#e3a862", fault="#ff8a7d",
    caution="#dcb658", qafia="#41371f", radif="#213533", selection="#2f4a58", found="#75571a",
)  # fmt: skip

_STYLE = Template("""
QMenuBar, QMenu, QToolTip, QToolButton, QLabel, QStatusBar, QPushButton, QHeaderView, QTabBar,
#inspector { font-family: $interface; font-size: 13px; }
QMainWindow::separator { background: $rule; width: 1px; height: 1px; }
QMenuBar, QStatusBar { background: $panel; }
QMenuBar { padding: 2px 6px 0; }
QMenuBar::item { padding: 3px 9px; border-radius: 5px; }
QMenuBar::item:selected, QMenu::item:selected { background: $selection; color: $ink; }
QMenu { background: $paper; border: 1px solid $rule; padding: 5px; }
QMenu::item { padding: 4px 18px; border-radius: 4px; }
QMenu::item:disabled { color: $faint; }
QMenu::separator { height: 1px; background: $rule; margin: 5px 8px; }
QStatusBar { border-top: 1px solid $rule; }
QStatusBar, QStatusBar QLabel, #quiet { color: $muted; }
QStatusBar::item { border: none; }
QToolBar { background: $panel; border: none; border-bottom: 1px solid $rule; padding: 1px 8px;
    spacing: 4px; }
QToolBar QToolButton { border: none; border-radius: 6px; padding: 1px 6px; color: $muted; }
QToolBar QToolButton:hover { background: $rule; color: $ink; }
QToolBar QToolButton:checked { background: $rule; color: $ink; }
QToolBar QToolButton::menu-indicator { image: none; }
QTreeView::item { padding: 2px 10px; }
QTreeView::item:selected { background: $selection; color: $ink; }
QHeaderView::section { background: $panel; color: $muted; border: none; padding: 3px 12px; }
QDialogButtonBox { dialogbuttonbox-buttons-have-icons: 0; }
QCheckBox::indicator:unchecked { background: $paper; border: 1px solid $faint; width: 12px;
    height: 12px; }
#notice { background: $qafia; }
QLineEdit { background: $paper; border: 1px solid $rule; border-radius: 6px; padding: 3px 8px; }
QLineEdit:focus { border-color: $accent; }
#page { background: $paper; border: none; }
#inspector, #panel { background: $panel; border: none; }
#inspector { border: 1px solid transparent; }
#inspector:focus { border-color: $accent; }
QMainWindow > QTabBar { background: $panel; qproperty-drawBase: 0; qproperty-expanding: 0; }
QMainWindow > QTabBar::tab { color: $muted; border: none; border-bottom: 2px solid transparent;
    padding: 8px 2px 3px; margin: 0 9px; }
QMainWindow > QTabBar::tab:selected { color: $ink; border-color: $accent; }
#panel QToolButton { border: none; border-radius: 6px; padding: 1px 4px; color: $muted; }
#panel QToolButton:hover, #panel QToolButton:checked { background: $rule; color: $ink; }
#panel QToolButton::menu-indicator { image: none; }
#panel #title { color: $muted; font-size: 12px; font-weight: bold; }
#panel #passage { background: $paper; border: 1px solid $rule; border-radius: 6px; }
#panel #passage:focus, #panel QPushButton:hover, #panel QPushButton:focus { border-color: $accent; }
#panel QPushButton { border: 1px solid $rule; border-radius: 6px; padding: 3px 14px; }
#panel #primary { background: $accent; color: $paper; border-color: $accent; }
#panel QPushButton:disabled, #panel #primary:disabled { background: none; color: $faint;
    border-color: $rule; }
QToolTip { background: $paper; color: $ink; border: 1px solid $faint; padding: 5px; }
QScrollBar { background: transparent; }
QScrollBar:vertical { width: 12px; }
QScrollBar:horizontal { height: 12px; }
QScrollBar::handle { background: $rule; border-radius: 3px; margin: 3px; }
QScrollBar::handle:vertical { min-height: 36px; }
QScrollBar::handle:horizontal { min-width: 36px; }
QScrollBar::handle:disabled { background: none; }
QScrollBar::handle:hover { background: $faint; }
QScrollBar::add-line, QScrollBar::sub-line { width: 0; height: 0; }
QScrollBar::add-page, QScrollBar::sub-page { background: none; }
""")


def theme_named(name: str) -> Theme:
    """The light or the dark theme; for any other name, the one that suits the system."""
    system_is_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
    return {"light": LIGHT, "dark": DARK}.get(name, DARK if system_is_dark else LIGHT)


def style_sheet(theme: Theme) -> str:
    return _STYLE.substitute(theme._asdict(), interface=INTERFACE)


def palette(theme: Theme) -> QPalette:
    role = QPalette.ColorRole
    colours = QPalette(QColor(theme.panel), QColor(theme.panel))
    for colour, roles in (
        (theme.paper, (role.Base, role.ToolTipBase)),
        (theme.panel, (role.AlternateBase,)),
        (theme.ink, (role.Text, role.WindowText, role.ButtonText, role.ToolTipText)),
        (theme.ink, (role.HighlightedText,)),
        (theme.selection, (role.Highlight,)),
        (theme.muted, (role.PlaceholderText,)),
        (theme.accent, (role.Link, role.LinkVisited, role.Accent)),
    ):
        for each in roles:
            colours.setColor(each, QColor(colour))
    for each in (role.Text, role.WindowText, role.ButtonText):
        colours.setColor(QPalette.ColorGroup.Disabled, each, QColor(theme.faint))
    return colours


def icon(name: str, colour: str = "black") -> QIcon:
    drawing = (resources.FOLDER / "icons" / f"{name}.svg").read_text(encoding="utf-8")
    pixmap = QPixmap()
    pixmap.loadFromData(drawing.replace("currentColor", colour).encode())
    return QIcon(pixmap)
