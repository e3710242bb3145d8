"""`poetstudio train`, `evaluate` and `benchmark`."""

from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

import click

from poetstudio.errors import InputError
from poetstudio.trainers.settings import TRAINERS, Settings

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_NAME = click.argument("name", type=click.Choice(list(TRAINERS)))
_DATA = click.option(
    "--data",
    required=True,
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="The data folder, as docs/training.md describes it.",
)


def _need_train_extra() -> None:
    if not all(map(find_spec, ("torch", "onnx", "transformers"))):
        raise InputError('This needs the `train` extra. In the clone: pip install ".[train]"')


@click.command()
@_NAME
@_DATA
@click.option(
    "--out",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="The run's folder. A run that was stopped goes on from where it was.",
)
@click.option("--steps", type=click.IntRange(1), help="By default, as many as the shipped model's.")
@click.option("--start", type=_FILE, help="A checkpoint to take the first weights from.")
@click.option("--threads", type=click.IntRange(1), default=Settings.threads)
@click.option("--seed", type=int, default=Settings.seed)
def train(
    name: str, data: Path, out: Path, steps: int | None, start: Path | None, threads: int, seed: int
) -> None:
    """Train a model, and print its path."""
    _need_train_extra()
    trainer = TRAINERS[name]
    recipe = trainer.recipe | ({"steps": steps} if steps else {})
    settings = trainer.settings(data, out, start=start, threads=threads, seed=seed, **recipe)
    click.echo(import_module(f"poetstudio.trainers.{trainer.module}").train(settings))


@click.command()
@_NAME
@_DATA
@click.option("--model", type=_FILE, help="Score this model in place of the shipped one.")
@click.option("--held-out", is_flag=True, help="Score on the data kept back for tuning.")
def evaluate(name: str, data: Path, model: Path | None, held_out: bool) -> None:
    """Print a model's scores."""
    scorer = import_module(f"poetstudio.trainers.{TRAINERS[name].scorer}")
    for figure in (scorer.evaluate_held_out if held_out else scorer.evaluate)(data, model):
        click.echo(figure)


@click.command()
@click.argument("file", type=_FILE)
def benchmark(file: Path) -> None:
    """Time the scanner on the poems in FILE, beside XLM-R base, which it downloads (1.1 GB)."""
    _need_train_extra()
    from poetstudio.script.detect import detect_lang
    from poetstudio.trainers.benchmark import measure
    from poetstudio.trainers.datasets import poems_in

    poems = poems_in(file)
    for line in measure(poems, detect_lang(poems[0])):
        click.echo(line)
