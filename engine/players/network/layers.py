"""These are the network's layers. One trunk feeds two heads, the policy and the value.

The policy sees only what a seat knows, and gives a logit for each choice. The value also sees the rivals'
hands, and gives the probability of each finishing place.
"""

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
"""This maps each layer's name to its matrix, and that name with `_bias` to its biases."""

WEIGHTS_FILE = "weights.npz"
LOGITS = "liking"
"""The weights file stores the policy's output layer under this name."""
PLACES = np.arange(MOST_SEATS)


@cache
def shipped_weights() -> Weights:
    """Load the weights that come with the package."""
    # BLAS is kept to one thread, because the matrices are so small that more would only wait.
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
    """Run the policy, and return every layer's output, with a row for each choice.

    Training needs them all.
    """
    layers = {"known": known.astype(np.float32)}
    layers["wide"] = relu(linear(weights, "wide", layers["known"]))
    layers["trunk"] = relu(linear(weights, "trunk", layers["wide"]))
    layers["policy"] = relu(linear(weights, "policy", layers["trunk"]))
    layers[LOGITS] = linear(weights, LOGITS, layers["policy"])
    return layers


def value_layers(
    weights: Weights, trunk: Array, hands: Array, answers: Array, owners: Array
) -> dict[str, Array]:
    """Run the value, and return every layer's output.

    `hands` has a row for each decision. `trunk` and `answers` have one for each choice, and `owners` gives
    each choice's decision.
    """
    layers = {"hands": hands.reshape(-1, hands.shape[-1]).astype(np.float32)}
    layers["rival"] = relu(linear(weights, "rival", layers["hands"])).reshape(len(hands), -1)
    layers["ours"] = np.concatenate([trunk, answers], 1, dtype=np.float32)
    theirs = linear(weights, "theirs", layers["rival"])
    layers["deal"] = relu(linear(weights, "deal", layers["ours"]) + theirs[owners])
    layers["value"] = relu(linear(weights, "value", layers["deal"]))
    layers["places"] = linear(weights, "places", layers["value"])
    return layers


def softmax_by_decision(logits: Array, firsts: Array, owners: Array) -> Array:
    """Turn logits into probabilities that add up to 1 over the choices of each decision."""
    raised = np.exp(logits - np.maximum.reduceat(logits, firsts)[owners])
    probabilities: Array = raised / np.add.reduceat(raised, firsts)[owners]
    return probabilities


def softmax_of_places(logits: Array, still_in: Array) -> Array:
    """Turn the value's logits into the probability of each place, counting from the best that is free."""
    raised = np.exp(np.clip(logits, -30, 30)) * (still_in[:, None] > PLACES)
    chances: Array = raised / raised.sum(1, keepdims=True)
    return chances


class Evaluation:
    """This is the network's output for some decisions. `logits` has the policy's logit for each choice."""

    def __init__(self, weights: Weights, inputs: Inputs) -> None:
        self._weights, self.inputs, self.known = weights, inputs, inputs.known().T
        layers = policy_layers(weights, self.known)
        self._trunk, self.logits = layers["trunk"], layers[LOGITS][:, 0]

    def probabilities(self) -> Array:
        """Return the probability that the policy makes each choice."""
        return softmax_by_decision(self.logits, self.inputs.firsts, self.inputs.owners)

    def places(self, hands: Array, answers: Array) -> Array:
        """Return the value's probability of each place after each choice, given `Inputs.hidden`."""
        inputs, owners = self.inputs, self.inputs.owners
        logits = value_layers(self._weights, self._trunk, hands, answers.T, owners)["places"]
        chances = softmax_of_places(logits, inputs.still_in[owners])
        places: Array = np.take_along_axis(chances, (PLACES - inputs.gone[owners, None]) % MOST_SEATS, 1)
        return places


def best_of_each(scores: Array, inputs: Inputs) -> Array:
    """Return the choice that scores highest in each decision, counting from that decision's first choice."""
    is_best = scores == np.maximum.reduceat(scores, inputs.firsts)[inputs.owners]
    numbers: Array = np.where(is_best, np.arange(len(scores)) - inputs.firsts[inputs.owners], len(scores))
    return np.minimum.reduceat(numbers, inputs.firsts)
