"""The numbers that turn a network's scores into verdicts. Each model file carries its own."""

from typing import NamedTuple


class Thresholds(NamedTuple):
    """All are set on held-out poets."""

    trust: float  # scales the network's scores, which are too sure with a poet that it has not met
    # A line is sound if its readings in the meter have this share of the chance of those with a
    # fault. The ratio does better than the chance alone, which is low where there are many choices.
    sound: float
    doubtful: float  # below this share, it is `strained`
    no_meter: float  # the prior chance that some lines have none in common
    # The catalogue's shares are mostly a few epics'. This share of lines strays further.
    bold_poets: float
    rubai: float = 1.0  # scales the prior chance of its meter
    lone_luck: float = 1.0  # scales the chance that a line by itself fits a meter by luck
