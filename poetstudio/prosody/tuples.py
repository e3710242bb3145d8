"""Making the named tuples of which every line has dozens."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

Named = TypeVar("Named", bound=tuple[Any, ...])


def maker(kind: type[Named]) -> Callable[[tuple[Any, ...]], Named]:
    """As `kind._make`, which takes three times as long. It must be given every field."""
    return partial(tuple.__new__, kind)
