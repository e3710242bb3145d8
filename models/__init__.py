"""Shipped weights, each with a card, and the models that a user has put in their place."""

import time
from pathlib import Path

from poetstudio.errors import InputError
from poetstudio.storage import data_folder, write_atomically
from poetstudio.translation import tr

FOLDER = Path(__file__).parent


def _user_folder(name: str) -> Path:
    return data_folder() / "models" / name


def chosen(name: str) -> list[Path]:
    """Copies of the user's models for this file, the one in use last."""
    return sorted(_user_folder(name).glob(f"*{Path(name).suffix}"))


def in_use(name: str) -> Path:
    """The path differs whenever the model does, so it can serve as a cache's key."""
    return [FOLDER / name, *chosen(name)][-1]


def damaged(path: Path) -> InputError:
    if path.parent == FOLDER:
        return InputError(
            tr("The model {} is missing or damaged. Install Poet Studio again.", path)
        )
    if path.parent == _user_folder(path.parent.name):
        return InputError(tr("Your model {} is damaged. Delete it, to use the one before.", path))
    return InputError(tr("The model {} is missing or damaged.", path))


def use(name: str, model: Path) -> None:
    """Keeps a copy, so that nothing that happens to its run can harm the model in use."""
    earlier = [int(path.stem) for path in chosen(name) if path.stem.isdecimal()]
    number = max(time.time_ns(), *(n + 1 for n in earlier), 0)  # a clock may be set back
    _user_folder(name).mkdir(parents=True, exist_ok=True)
    write_atomically(_user_folder(name) / f"{number:020}{Path(name).suffix}", model.read_bytes())


def go_back(name: str) -> None:
    """To the model that was in use before; in the end, to the shipped one."""
    for path in chosen(name)[-1:]:
        path.unlink()
