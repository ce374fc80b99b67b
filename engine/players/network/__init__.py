"""This package is the computers' neural network. This module has the array helpers that its inputs share.

An array of inputs has a row for each feature and a column for each hand or choice, which is the layout that
numpy handles fastest. Each call to numpy has a fixed cost, however small its arrays, so much is looked up in
tables.

After any change to the inputs or the layers, run `python -m tools.train_network`.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]


def at_least(values: Array, *steps: int) -> Array:
    """Encode values as a row for each threshold in `steps`, which says whether the value has reached it."""
    return values >= _steps(steps, values.ndim)


@cache
def _steps(steps: tuple[int, ...], axes: int) -> Array:
    return np.array(steps, np.uint8).reshape(-1, *[1] * axes)


def stacked(*features: Array) -> Array:
    """Stack features, each of one row or many, into one array of bytes."""
    rows = [
        (feature if feature.itemsize == 1 else feature.astype(np.uint8)).tobytes() for feature in features
    ]
    return np.frombuffer(bytearray().join(rows), np.uint8).reshape(-1, features[0].shape[-1])


def columns_of(features: Sequence[bytes]) -> Array:
    """Build an array that has one column for each string of bytes."""
    return np.frombuffer(b"".join(features), np.uint8).reshape(len(features), -1).T.copy()
