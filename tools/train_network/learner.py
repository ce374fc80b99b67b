"""This module holds the weights under training and their optimiser, which can be saved and resumed."""

import pickle
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

import numpy as np

from engine.dealing import opening
from engine.options import MOST_SEATS, PRESETS
from engine.players.decisions import next_decision
from engine.players.network import Array
from engine.players.network.inputs import RIVALS, Inputs
from engine.players.network.layers import LOGITS, Weights
from tools.train_network.tables import some_deal

_OUTPUTS = (LOGITS, "places")
_MOMENTUM, _DECAY, _AVERAGING = 0.9, 0.03, 0.99
_EARLIER_KEPT = 6


def fresh_weights(seed: int) -> dict[str, Array]:
    """Return random weights whose shapes fit the network's present inputs."""
    decision = next_decision(opening(some_deal(PRESETS["president"], 4, Random(seed))))
    assert decision is not None
    inputs = Inputs([decision])
    hands, answers = inputs.hidden()
    shapes = {
        "wide": (len(inputs.known()), 256),
        "trunk": (256, 128),
        "policy": (128, 64),
        LOGITS: (64, 1),
        "rival": (hands.shape[-1], 48),
        "theirs": (RIVALS * 48, 128),
        "deal": (128 + len(answers), 128),
        "value": (128, 64),
        "places": (64, MOST_SEATS),
    }
    noise, weights = np.random.default_rng(seed), {}
    for name, shape in shapes.items():
        spread = (0.1 if name in _OUTPUTS else 1.4) / shape[0] ** 0.5
        weights[name] = noise.normal(0, spread, shape).astype(np.float32)
        weights[f"{name}_bias"] = np.zeros(shape[1], np.float32)
    return weights


@dataclass
class Learner:
    weights: dict[str, Array]
    average: dict[str, Array] = field(default_factory=dict)
    """This is a moving average of about the last hundred steps' weights.

    It plays better than any one of them.
    """
    earlier: list[Weights] = field(default_factory=list)
    jobs: int = 0
    _momentum: dict[str, Array] = field(default_factory=dict)
    _squares: dict[str, Array] = field(default_factory=dict)

    def step(self, gradients: dict[str, Array], rate: float) -> None:
        """Update the weights, with Muon for the inner matrices and Adam for the rest."""
        for name, grad in gradients.items():
            weight = self.weights[name]
            mean = self._momentum[name] = _MOMENTUM * self._momentum.get(name, 0) + (1 - _MOMENTUM) * grad
            if weight.ndim == 1 or name in _OUTPUTS:
                square = self._squares[name] = 0.99 * self._squares.get(name, grad**2) + 0.01 * grad**2
                change = mean / (np.sqrt(square) + 1e-8)
            else:
                change = 0.2 * max(weight.shape) ** 0.5 * _orthogonal(mean) + _DECAY * weight
            weight = self.weights[name] = weight - rate * change
            self.average[name] = _AVERAGING * self.average.get(name, weight) + (1 - _AVERAGING) * weight

    def remember(self) -> None:
        """Keep the present weights as an opponent for later self-play."""
        self.earlier = [*self.earlier, dict(self.average)][-_EARLIER_KEPT:]

    def save(self, path: Path) -> None:
        """Write the whole state to a file. A kill while it writes leaves the last save whole."""
        draft = path.with_suffix(".draft")
        draft.write_bytes(pickle.dumps(self))
        draft.replace(path)


def _orthogonal(matrix: Array) -> Array:
    """Approximate the matrix with every singular value set to 1, by Newton-Schulz iteration."""
    if matrix.shape[0] > matrix.shape[1]:
        return np.asarray(_orthogonal(matrix.T).T)
    nearer: Array = matrix / (np.linalg.norm(matrix) + 1e-12)
    for _ in range(5):
        gram = nearer @ nearer.T
        nearer = 3.4445 * nearer + (2.0315 * gram @ gram - 4.775 * gram) @ nearer
    return nearer
