"""`poetstudio train`, `runs`, `evaluate` and `benchmark`."""

import math
from dataclasses import asdict
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from poetstudio.cli.corpus_options import db_option, with_filters
from poetstudio.cli.output import say
from poetstudio.cli.system import give_way
from poetstudio.errors import InputError
from poetstudio.trainers.catalogue import TRAINERS, Preset, Trainer, check_the_extra
from poetstudio.trainers.settings import Option, options_of

if TYPE_CHECKING:
    from poetstudio.corpus.search import Query
    from poetstudio.trainers.runs import Run

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_DATA = click.Path(exists=True, path_type=Path)
_NAME = click.argument("name", type=click.Choice(list(TRAINERS)))
_RUN = click.argument("name", metavar="RUN")


@click.group(invoke_without_command=True)
@click.pass_context
def train(ctx: click.Context) -> None:
    """Train a model, score it beside the one in use, and print its path."""
    if ctx.invoked_subcommand is None:
        click.echo(ctx.get_help())


def _as_click(option: Option, full: object) -> click.Option:
    flag = f"--{option.name.replace('_', '-')}"
    if option.kind is bool:
        return click.Option([flag], is_flag=True, default=None, help=option.meaning)
    kinds: dict[type, Any] = {
        int: click.IntRange(int(option.least), int(option.most)),
        float: click.FloatRange(option.least, option.most),
        Path: _FILE,
    }
    meaning = option.meaning + ("" if full is None else f" In full: {full}.")
    return click.Option([flag], type=kinds.get(option.kind, click.STRING), help=meaning)


def _command(trainer: Trainer) -> click.Command:
    @click.option("--data", type=_DATA, help="A file, or a folder as docs/training.md describes.")
    @click.option("--preset", type=click.Choice(["quick", "full"]), default="full")
    @click.option(
        "--out",
        type=click.Path(file_okay=False, path_type=Path),
        help="The run's folder; by default a new one. A run that was stopped there goes on.",
    )
    def start(
        data: Path | None,
        preset: Preset,
        out: Path | None,
        corpus: bool = False,
        query: "Query | None" = None,
        **given: Any,
    ) -> None:
        from poetstudio.corpus.search import Query
        from poetstudio.corpus.store.file import default_path
        from poetstudio.trainers.runs import Run

        corpus = corpus or query not in (None, Query())
        if corpus == bool(data):
            raise click.UsageError("Give --data, or else --corpus." if query else "Give --data.")
        if any(isinstance(value, float) and math.isnan(value) for value in given.values()):
            raise click.UsageError("A setting must be a number, not nan.")
        check_the_extra()
        source = data or click.get_current_context().find_root().obj or default_path()
        values = trainer.values(preset, on_poems=not source.is_dir())
        values |= {name: value for name, value in given.items() if value is not None}
        _carry_out(
            Run.create(trainer, values, source, asdict(query) if corpus and query else None, out)
        )

    act = start
    if trainer.lang:
        meaning = "Take poems from the corpus: all, or those that the filters find."
        act = click.option("--corpus", is_flag=True, help=meaning)(db_option(with_filters(start)))
    command = click.command(trainer.name, help=" ".join(trainer.about), short_help=trainer.title)(
        act
    )
    full = trainer.values("full", on_poems=False)
    command.params += [_as_click(each, full[each.name]) for each in options_of(trainer.settings)]
    return command


for _trainer in TRAINERS.values():
    train.add_command(_command(_trainer))


def _carry_out(run: "Run") -> None:
    from poetstudio.trainers.runner import carry_out

    made = carry_out(run)
    _print_scores(run, aside=True)
    say(str(made))


def _print_scores(run: "Run", aside: bool = False) -> None:
    if run.usable and not run.record.scores:
        click.echo("There were too few poems to hold any out and score it.", err=aside)
    for name, new, current, cases in run.record.scores:
        beside = f" (the model then in use: {current})" if current else ""
        click.echo(f"{name}: {new} of {cases:,}{beside}", err=aside)


def _open(name: str) -> "Run":
    from poetstudio.trainers.runs import Run, runs_folder

    kept = runs_folder() / name
    return Run.open(kept if kept.is_dir() else Path(name))


@click.group(invoke_without_command=True)
@click.pass_context
def runs(ctx: click.Context) -> None:
    """List the runs of the trainers. A RUN is a name from this list, or a folder."""
    from poetstudio.trainers.runs import kept_runs

    for run in () if ctx.invoked_subcommand else kept_runs():
        state = f"{run.state}, in use" if run.in_use else run.state
        click.echo(f"{run.folder.name}\t{run.record.began}\t{state}")


@runs.command()
@_RUN
def show(name: str) -> None:
    """Print a run's data, settings and scores."""
    run = _open(name)
    record = run.record
    filters = {key: value for key, value in (record.query or {}).items() if value}
    facts = {"folder": run.folder, "state": run.state, "data": record.data}
    for key, value in (facts | filters | record.settings).items():
        click.echo(f"{key}: {value}")
    _print_scores(run)
    if record.error:
        click.echo(record.error)


@runs.command()
@_RUN
@click.option("--nice", is_flag=True, help="Give way to other programs.")
def resume(name: str, nice: bool) -> None:
    """Go on from a run's last checkpoint."""
    if nice:
        give_way(15)
    _carry_out(_open(name))


@runs.command()
@_RUN
def use(name: str) -> None:
    """Put a run's model in the place of the one in use."""
    (run := _open(name)).use()
    click.echo(f"It is in use. `poetstudio runs back {run.trainer.name}` gives it up.", err=True)


@runs.command()
@click.argument("name")
def back(name: str) -> None:
    """Go back to the model that was in use before. NAME is a trainer's, or one of its runs'."""
    from poetstudio import models

    name = name if name in TRAINERS else _open(name).trainer.name
    if not ((model := TRAINERS[name].model) and models.chosen(model)):
        raise InputError(f"No model of {name} that you trained is in use.")
    models.go_back(model)
    click.echo(f"The {'earlier' if models.chosen(model) else 'shipped'} one is in use.", err=True)


@runs.command()
@_RUN
def delete(name: str) -> None:
    """Delete a run. If its model is in use, that stays so."""
    _open(name).delete()


@click.command()
@_NAME
@click.option("--data", required=True, type=_DATA, help="A folder, as docs/training.md describes.")
@click.option("--model", type=_FILE, help="Score this model in place of the one in use.")
@click.option("--held-out", is_flag=True, help="Score on the data kept back for tuning.")
def evaluate(name: str, data: Path, model: Path | None, held_out: bool) -> None:
    """Print a model's scores."""
    scorer = import_module(f"poetstudio.trainers.{TRAINERS[name].scorer}")
    score = scorer.evaluate_held_out if held_out or data.is_file() else scorer.evaluate
    for figure in score(data, model):
        click.echo(figure)


@click.command()
@click.argument("file", type=_FILE)
def benchmark(file: Path) -> None:
    """Time the scanner on the poems in FILE, beside XLM-R base, which it downloads (1.1 GB)."""
    check_the_extra()
    from poetstudio.script.detect import detect_lang
    from poetstudio.trainers.benchmark import measure
    from poetstudio.trainers.datasets import poems_in

    poems = poems_in(file)
    for line in measure(poems, detect_lang(poems[0])):
        click.echo(line)
