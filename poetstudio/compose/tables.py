"""The tables in resources/compose, which are model-written."""

import csv

from poetstudio import resources
from poetstudio.script.letters import Lang


def table(name: str, lang: Lang) -> list[dict[str, str]]:
    with (resources.FOLDER / "compose" / f"{name}.tsv").open(encoding="utf-8") as file:
        rows = csv.DictReader(file, delimiter="\t", restval="")
        return [row for row in rows if row["lang"] == lang]
