"""The expert's neural network. After any change to its inputs or layers, run `python -m tools.train_network`.

Arrays of inputs have a row for each fact and a column for each hand or choice, which numpy is quickest at.
"""

from functools import cache
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]


def at_least(values: Array, *steps: int) -> Array:
    """A row for each step, which says whether the value has reached it."""
    return values >= _steps(steps, values.ndim)


@cache
def _steps(steps: tuple[int, ...], axes: int) -> Array:
    return np.array(steps, np.uint8).reshape(-1, *[1] * axes)


def stacked(*facts: Array) -> Array:
    """Facts, each one row or many, as one array of bytes."""
    columns = facts[0].shape[-1]
    rows = [fact if fact.ndim == 2 else fact.reshape(-1, columns) for fact in facts]
    return np.concatenate(rows, dtype=np.uint8, casting="unsafe")
