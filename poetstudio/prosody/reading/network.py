"""The network that scores each letter's readings."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from poetstudio import models
from poetstudio.errors import InputError
from poetstudio.models.sessions import open_session
from poetstudio.prosody.letter_readings import NEXT_CASES, QUALITIES, READINGS
from poetstudio.prosody.reading.lattice import CONTEXTS
from poetstudio.prosody.reading.spelling import COLUMNS, KEYS, Ints
from poetstudio.prosody.thresholds import Thresholds
from poetstudio.script.letters import Lang
from poetstudio.translation import tr

# Blank rows between lines that are read together: as many as the network's widest step.
GAP = 3
SCORES = CONTEXTS * len(READINGS)
OUTPUTS = SCORES + NEXT_CASES * QUALITIES
_BLANK = np.zeros((GAP, COLUMNS), dtype=np.int64)


class LetterScores(NamedTuple):
    rows: NDArray[np.float32]  # [letter, output]

    @property
    def readings(self) -> NDArray[np.float32]:
        """[letter, context, reading]"""
        return self.rows[:, :SCORES].reshape(-1, CONTEXTS, len(READINGS))

    @property
    def qualities(self) -> NDArray[np.float32]:
        """[letter, case of the next letter, quality]"""
        return self.rows[:, SCORES:].reshape(-1, NEXT_CASES, QUALITIES)


def pack(tables: Sequence[Ints]) -> tuple[Ints, list[slice]]:
    """Lines as one sequence of the network's inputs, and where each lies in it."""
    places, at = [], 0
    for table in tables:
        places.append(slice(at, at + len(table)))
        at += len(table) + GAP
    rows = np.concatenate([part for table in tables for part in (table, _BLANK)])
    return np.ascontiguousarray(rows[:-GAP, : KEYS.stop]), places


class LetterNetwork:
    def __init__(self, path: Path, lang: Lang) -> None:
        self._session = open_session(path)
        if self._session.get_outputs()[0].shape[-1] != OUTPUTS:
            raise InputError(tr("{} is not a model for this scanner.", path))
        about = self._session.get_modelmeta().custom_metadata_map
        if "thresholds" not in about:  # version 0.1.0 kept none with the models that it tuned
            about |= (
                open_session(models.FOLDER / f"scanner-{lang}.onnx")
                .get_modelmeta()
                .custom_metadata_map
            )
        try:
            self.thresholds = Thresholds(**json.loads(about["thresholds"]))
            # Those that a tuned model was taught, as `own_words.as_corrected` takes them.
            self.corrections: dict[str, str] = json.loads(about.get("corrections", "{}"))
        except (ValueError, TypeError) as error:
            raise models.damaged(path) from error

    def read(self, tables: Sequence[Ints]) -> list[LetterScores]:
        letters, places = pack(tables)
        (output,) = self._session.run(None, {"letters": letters})
        return [LetterScores(output[place]) for place in places]
