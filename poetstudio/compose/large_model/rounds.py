"""The bounds of an exchange with a large model, and how far it has come. This loads no model."""

from typing import NamedTuple

ROUNDS = 3
LONGEST_THOUGHT = 1000  # characters


class Progress(NamedTuple):
    round: int  # from 1
    refused: int
