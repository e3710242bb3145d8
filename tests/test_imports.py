"""Imports run one way, as docs/code.md says."""

import ast
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parents[1] / "poetstudio"
LAYERS = {"script": 0, "normalize": 1, "prosody": 2, "compose": 3, "corpus": 3, "gui": 4, "cli": 5}


def imported(folder):
    for path in (PACKAGE / folder).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                yield from (alias.name.split(".") for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield from (f"{node.module}.{alias.name}".split(".") for alias in node.names)


@pytest.mark.parametrize("folder", LAYERS)
def test_a_folder_imports_only_those_below_it(folder):
    names = list(imported(folder))
    own = {name[1] for name in names if name[0] == "poetstudio"} - {folder}
    assert all(LAYERS[other] < LAYERS[folder] for other in own & LAYERS.keys())
    assert "trainers" not in own or folder in ("gui", "cli")
    barred = {"torch", "transformers"} | (set() if folder == "gui" else {"PySide6"})
    assert barred.isdisjoint(name[0] for name in names)
