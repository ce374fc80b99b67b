"""The expert's neural network. After any change to its inputs or layers, run `python -m tools.train_network`.

Arrays of inputs have a row for each fact and a column for each hand or choice, which numpy is quickest at.
"""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]


def at_least(values: Array, *steps: int) -> Array:
    """A row for each step, which says whether the value has reached it."""
    return values >= np.array(steps, values.dtype).reshape(-1, *[1] * values.ndim)


def stacked(*facts: Array) -> Array:
    """Facts, each one row or many, as one array of bytes."""
    columns = facts[0].shape[-1]
    return np.concatenate([fact.reshape(-1, columns) for fact in facts], dtype=np.uint8, casting="unsafe")
