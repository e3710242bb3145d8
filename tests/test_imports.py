"""Imports run one way, as docs/code.md says."""

import ast
import subprocess
import sys
from functools import cache
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
# A part imports only from the rows above its own.
LAYERS = [
    ["errors", "parallel", "resources", "trees"],
    ["translation"],
    ["storage"],
    ["models", "script"],
    ["normalize", "rules"],
    ["prosody"],
    ["documents"],
    ["compose"],
    ["engine"],
    ["corpus"],
    ["notebook"],
    ["trainers"],
    ["gui"],
    ["cli"],
    ["__main__", "__init__"],
]
RANKS = {part: rank for rank, parts in enumerate(LAYERS) for part in parts}
ONLY_IN = dict.fromkeys(["PySide6", "pyqtgraph"], "gui")
ONLY_IN |= dict.fromkeys(["torch", "transformers", "xgboost", "scipy", "hazm"], "trainers")
MODULES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts)
    .removeprefix("poetstudio.")
    .removesuffix(".__init__"): path
    for folder in ("poetstudio", "models", "resources", "trainers")
    for path in (ROOT / folder).rglob("*.py")
}


@cache
def imported(module):
    """Every name that it imports: also inside functions, or for types alone."""
    names = set()
    for node in ast.walk(ast.parse(MODULES[module].read_text("utf-8"))):
        if isinstance(node, ast.Import):
            names |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, module
            names |= {f"{node.module}.{alias.name}" for alias in node.names}
    return names


def own_imports(module):
    names = (n.removeprefix("poetstudio.") for n in imported(module) if n.startswith("poetstudio."))
    return {name if name in MODULES else name.rpartition(".")[0] or "__init__" for name in names}


def part_of(module):
    return module.partition(".")[0]


def folder_of(module):
    return MODULES[module].parent


def test_a_part_imports_only_those_below_it():
    upward = [
        (module, other)
        for module in MODULES
        for other in own_imports(module)
        if part_of(other) != part_of(module) and RANKS[part_of(other)] >= RANKS[part_of(module)]
    ]
    assert upward == []


@pytest.mark.parametrize(("library", "part"), ONLY_IN.items())
def test_a_large_library_is_known_to_one_part(library, part):
    users = {part_of(module) for module in MODULES if library in map(part_of, imported(module))}
    assert users == {part}


def test_no_modules_import_each_other_in_a_circle():
    order = TopologicalSorter({module: own_imports(module) for module in MODULES}).static_order()
    assert set(order) == set(MODULES)


def test_the_windows_folders_form_no_circle_and_none_knows_the_main_window():
    graph = {}
    for module in MODULES:
        if part_of(module) == "gui":
            used = {folder_of(other) for other in own_imports(module)} - {folder_of(module)}
            graph.setdefault(folder_of(module), set()).update(used)
    *_, last = TopologicalSorter(graph).static_order()
    assert last == folder_of("gui.main_window")


def test_the_scanners_steps_run_one_way():
    steps = ["languages", "reading", "fitting", "rhyme"]
    rank = {module: steps.index(folder_of(module).name) for module in MODULES
            if part_of(module) == "prosody" and folder_of(module).name in steps}  # fmt: skip
    assert [(m, o) for m in rank for o in own_imports(m) if rank.get(o, 0) > rank[m]] == []


def test_the_window_and_the_commands_get_their_scanners_from_the_engine():
    makers = {
        module
        for module, path in MODULES.items()
        if part_of(module) in ("gui", "cli", "corpus", "notebook")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Call)
        if getattr(node.func, "id", "") in ("Scanner", "Composer", "Normalizer")
    }
    assert makers == set()


@pytest.mark.parametrize(
    ("module", "unloaded"),
    [
        ("poetstudio", {"numpy", "click", "sqlite3"}),
        ("poetstudio.cli", {"numpy", "sqlite_utils", "PySide6"}),
        ("poetstudio.cli.batch, poetstudio.documents.read", {"sqlite_utils", "docx", "PySide6"}),
        ("poetstudio.corpus.own_words.listing", {"sqlite_utils"}),
        ("poetstudio.gui.app", {"numba", "onnxruntime", "pyqtgraph", "torch"}),
    ],
)
def test_a_start_loads_nothing_slow_that_it_does_not_need(module, unloaded):
    program = f"import sys, {module}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-P", "-c", program], text=True).split()
    assert unloaded.isdisjoint(loaded)
