"""The weights that the training scripts leave in this package."""

import json
from importlib.resources import files


def read_weights(name: str) -> list[float]:
    weights: list[float] = json.loads((files("engine.players") / name).read_text(encoding="utf-8"))
    return weights
