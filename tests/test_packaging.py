"""The wheel has every folder, and the scripts beside it still load."""

import runpy
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
BENCHMARKS = [
    path
    for path in sorted((ROOT / "packaging" / "benchmarks").glob("*.py"))
    if "__main__" in path.read_text("utf-8")
]


def test_every_package_is_listed_for_the_wheel():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["setuptools"]
    found = {
        ".".join(path.parent.relative_to(ROOT).parts).removeprefix("poetstudio.")
        for folder in ("poetstudio", "models", "resources", "trainers")
        for path in (ROOT / folder).rglob("*.py")
    }
    assert found == {name.removeprefix("poetstudio.") for name in listed["packages"]}


@pytest.mark.parametrize("script", BENCHMARKS, ids=lambda path: path.stem)
def test_a_benchmark_loads_and_names_its_own_command(script, monkeypatch):
    monkeypatch.syspath_prepend(script.parent)
    about = runpy.run_path(str(script))["__doc__"]
    is_command = "__main__" in script.read_text("utf-8")  # the others are parts of those
    assert (f"python packaging/benchmarks/{script.name}" in about) == is_command
