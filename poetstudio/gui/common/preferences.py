"""How the poet likes the window, kept between starts."""

import os
from dataclasses import asdict, dataclass, fields, replace
from typing import Any, Literal, get_args

from platformdirs import user_config_path
from PySide6.QtCore import QByteArray, QSettings
from PySide6.QtWidgets import QSplitter, QWidget

from poetstudio.gui.common.locale import LocaleChoice
from poetstudio.gui.common.widgets import fit_screen
from poetstudio.script.languages import Calligraphy

SIZES = (14, 16, 18, 20, 22, 24, 26, 29, 32, 36, 42, 48, 56, 64)  # of verse, in pixels


@dataclass(frozen=True)
class Preferences:
    language: LocaleChoice = "system"
    theme: Literal["system", "light", "dark"] = "system"
    script: Calligraphy = "auto"
    size: int = 26
    weights: Literal["marks", "numbers", "hidden"] = "marks"
    taqti: Literal["script", "latin"] = "script"
    vowels: bool = True
    by_ear: bool = False
    inspector: bool = True
    notebook: bool = False
    composer: bool = False
    normalizer: bool = False
    words: bool = False


def settings() -> QSettings:
    path = user_config_path("poetstudio", appauthor=False) / "window.ini"
    return QSettings(str(path), QSettings.Format.IniFormat)


def author() -> str:
    """The name that annotations carry. Empty if none was chosen."""
    return str(settings().value("author") or os.environ.get("POETSTUDIO_AUTHOR", ""))


def load_preferences() -> Preferences:
    """The stored preferences, with the default for any that is missing or makes no sense."""
    stored = settings()
    known: dict[str, Any] = {}
    for field in fields(Preferences):
        value = stored.value(field.name, field.default, type(field.default))
        allowed = SIZES if field.name == "size" else get_args(field.type) or (True, False)
        if value in allowed:
            known[field.name] = value
    return replace(Preferences(), **known)


def store_preferences(preferences: Preferences) -> None:
    stored = settings()
    for name, value in asdict(preferences).items():
        stored.setValue(name, value)


def restore_place(
    window: QWidget, name: str, usual: tuple[int, int], panes: QSplitter | None = None
) -> None:
    """Gives a window and its panes the sizes that they had, or else one that fits the screen."""
    fit_screen(window, *usual)
    if isinstance(geometry := settings().value(f"{name}/geometry"), QByteArray):
        window.restoreGeometry(geometry)
    if panes and isinstance(state := settings().value(f"{name}/panes"), QByteArray):
        panes.restoreState(state)


def store_place(window: QWidget, name: str, panes: QSplitter | None = None) -> None:
    settings().setValue(f"{name}/geometry", window.saveGeometry())
    if panes:
        settings().setValue(f"{name}/panes", panes.saveState())
