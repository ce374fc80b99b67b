"""The layers. One trunk feeds the policy, which sees what a seat knows, and the value, which sees all."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import TypeAlias

import numpy as np
from threadpoolctl import threadpool_limits

from engine.options import MOST_SEATS
from engine.players.network import Array
from engine.players.network.inputs import Inputs

Weights: TypeAlias = Mapping[str, Array]
"""Each layer's matrix under its name, and its biases under that name and `_bias`."""

WEIGHTS_FILE = "weights.npz"
PLACES = np.arange(MOST_SEATS)


@cache
def shipped_weights() -> Weights:
    # The matrices are small, so more threads would only spin.
    threadpool_limits(1, "blas")
    with (files("engine.players.network") / WEIGHTS_FILE).open("rb") as file, np.load(file) as saved:
        return {name: array.astype(np.float32) for name, array in saved.items()}


def linear(weights: Weights, name: str, values: Array) -> Array:
    result: Array = values @ weights[name]
    result += weights[f"{name}_bias"]
    return result


def relu(values: Array) -> Array:
    return np.maximum(values, 0, out=values)


def policy_layers(weights: Weights, known: Array) -> dict[str, Array]:
    """Every layer's output, with a row for each choice. Training needs them all."""
    layers = {"known": known.astype(np.float32)}
    layers["wide"] = relu(linear(weights, "wide", layers["known"]))
    layers["trunk"] = relu(linear(weights, "trunk", layers["wide"]))
    layers["policy"] = relu(linear(weights, "policy", layers["trunk"]))
    layers["liking"] = linear(weights, "liking", layers["policy"])
    return layers


def value_layers(
    weights: Weights, trunk: Array, hands: Array, answers: Array, owners: Array
) -> dict[str, Array]:
    """`hands` has a row for each decision, and `owners` gives the decision of each row of the others."""
    layers = {"hands": hands.reshape(-1, hands.shape[-1]).astype(np.float32)}
    layers["rival"] = relu(linear(weights, "rival", layers["hands"])).reshape(len(hands), -1)
    layers["ours"] = np.concatenate([trunk, answers], 1, dtype=np.float32)
    theirs = linear(weights, "theirs", layers["rival"])
    layers["deal"] = relu(linear(weights, "deal", layers["ours"]) + theirs[owners])
    layers["value"] = relu(linear(weights, "value", layers["deal"]))
    layers["places"] = linear(weights, "places", layers["value"])
    return layers


def softmax_by_decision(logits: Array, firsts: Array, owners: Array) -> Array:
    raised = np.exp(logits - np.maximum.reduceat(logits, firsts)[owners])
    odds: Array = raised / np.add.reduceat(raised, firsts)[owners]
    return odds


def softmax_of_places(logits: Array, still_in: Array) -> Array:
    """Counting from the best place that is still free."""
    raised = np.exp(np.clip(logits, -30, 30)) * (still_in[:, None] > PLACES)
    chances: Array = raised / raised.sum(1, keepdims=True)
    return chances


class Evaluation:
    """What the network makes of some decisions."""

    def __init__(self, weights: Weights, inputs: Inputs) -> None:
        self._weights, self.inputs, self.known = weights, inputs, inputs.known().T
        layers = policy_layers(weights, self.known)
        self._trunk, self.logits = layers["trunk"], layers["liking"][:, 0]

    def odds(self) -> Array:
        """By choice, the chance that the policy makes it."""
        return softmax_by_decision(self.logits, self.inputs.firsts, self.inputs.owners)

    def places(self, hands: Array, answers: Array) -> Array:
        """By choice, the chance of each place from the first, given `Inputs.hidden`."""
        inputs, owners = self.inputs, self.inputs.owners
        logits = value_layers(self._weights, self._trunk, hands, answers.T, owners)["places"]
        chances = softmax_of_places(logits, inputs.still_in[owners])
        places: Array = np.take_along_axis(chances, (PLACES - inputs.gone[owners, None]) % MOST_SEATS, 1)
        return places


def best_of_each(scores: Array, inputs: Inputs) -> Array:
    """By decision, which of its choices scores highest, counting from its first."""
    is_best = scores == np.maximum.reduceat(scores, inputs.firsts)[inputs.owners]
    numbers: Array = np.where(is_best, np.arange(len(scores)) - inputs.firsts[inputs.owners], len(scores))
    return np.minimum.reduceat(numbers, inputs.firsts)
