"""These are the network's layers. They use only what numpy and PyTorch share, so the trainer runs them too.

- The policy sees what a seat knows of the present position, and gives a logit for each choice.
- The rollout policy is a small imitation of the policy, which plays as well in a third of the time.
- The value also sees the rivals' hands, and gives the probability of each finishing place.
- The belief sees the round's history, and gives the probability that a rival holds each unseen card.
"""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any, TypeAlias

import numpy as np
from threadpoolctl import threadpool_limits

from engine.options import MOST_SEATS
from engine.players.network import Array
from engine.players.network.inputs import Inputs

Tensor: TypeAlias = Any
"""This is a numpy array of floats at the table, and a PyTorch tensor in training."""
Weights: TypeAlias = Mapping[str, Tensor]
"""This maps each layer's name to its matrix, and that name with `_bias` to its biases."""

WEIGHTS_FILE = "weights.npz"
PLACES = np.arange(MOST_SEATS)


@cache
def shipped_weights() -> Weights:
    """Load the weights that come with the package."""
    # BLAS is kept to one thread, because the matrices are so small that more would only wait.
    threadpool_limits(1, "blas")
    with (files("engine.players.network") / WEIGHTS_FILE).open("rb") as file, np.load(file) as saved:
        return {name: array.astype(np.float32) for name, array in saved.items()}


def floats(features: Array) -> Array:
    return features.astype(np.float32)


def _linear(weights: Weights, name: str, values: Tensor) -> Tensor:
    return values @ weights[name] + weights[f"{name}_bias"]


def _relu(values: Tensor) -> Tensor:
    return values.clip(0, None)


def _layers(weights: Weights, values: Tensor, *names: str) -> Tensor:
    for name in names:
        values = _relu(_linear(weights, name, values))
    return values


def trunk_of(weights: Weights, known: Tensor) -> Tensor:
    """Run the layers that the policy and the value share. The inputs have a row for each choice."""
    return _layers(weights, known, "wide", "trunk")


def policy_logits(weights: Weights, trunk: Tensor) -> Tensor:
    return _linear(weights, "policy_out", _layers(weights, trunk, "policy"))[:, 0]


def rollout_logits(weights: Weights, known: Tensor) -> Tensor:
    return _linear(weights, "rollout_out", _layers(weights, known, "rollout_wide", "rollout"))[:, 0]


def value_logits(weights: Weights, trunk: Tensor, answers: Tensor, hands: Tensor, owners: Array) -> Tensor:
    """Return a logit for each place after each choice, counting from the best place that is free.

    `hands` has a row for each decision, and `owners` gives each choice's decision.
    """
    rivals = _layers(weights, hands.reshape(-1, hands.shape[-1]), "rival").reshape(len(hands), -1)
    ours = _linear(weights, "ours", trunk) + _linear(weights, "answers", answers)
    deal = _relu(ours + _linear(weights, "theirs", rivals)[owners])
    return _linear(weights, "value_out", _layers(weights, deal, "value"))


def belief_start(weights: Weights, rivals: Tensor, shares: Tensor) -> tuple[Tensor, Tensor]:
    """Return each rival's state before any card is dealt, and their logit for each card.

    `rivals` has a row of features for each rival, and `shares` their shares of the hidden cards.
    """
    own = _layers(weights, rivals, "belief_wide")
    table = _linear(weights, "belief_table", shares[..., None, :] @ own)
    hidden = _relu(_linear(weights, "belief", own) + table)
    return _linear(weights, "belief_state", hidden), _linear(weights, "belief_out", hidden)


def belief_shift(weights: Weights, states: Tensor, cards: Tensor) -> Tensor:
    """Return what the cards already dealt to a rival add to their logit for the next.

    A rival's state is the one from `belief_start`, plus the row of `belief_dealt` for each of those cards.
    This is the method known as NADE. It lets the belief learn, for example, that pairs stay together.
    """
    return (_relu(states) * weights["belief_asked"][cards]).sum(-1)


def softmax_by_decision(logits: Array, inputs: Inputs) -> Array:
    """Turn logits into probabilities that add up to 1 over the choices of each decision."""
    raised = np.exp(logits - np.maximum.reduceat(logits, inputs.firsts)[inputs.owners])
    probabilities: Array = raised / np.add.reduceat(raised, inputs.firsts)[inputs.owners]
    return probabilities


def places_after(weights: Weights, inputs: Inputs, trunk: Array, hands: Array, answers: Array) -> Array:
    """Return the value's probability of each place after each choice, given `Inputs.hidden`."""
    owners = inputs.owners
    logits = value_logits(weights, trunk, floats(answers.T), floats(hands), owners)
    raised = np.exp(np.clip(logits, -30, 30)) * (inputs.still_in[owners, None] > PLACES)
    chances = raised / raised.sum(1, keepdims=True)
    places: Array = np.take_along_axis(chances, (PLACES - inputs.gone[owners, None]) % MOST_SEATS, 1)
    return places


def best_of_each(scores: Array, inputs: Inputs) -> Array:
    """Return the choice that scores highest in each decision, counting from that decision's first choice."""
    is_best = scores == np.maximum.reduceat(scores, inputs.firsts)[inputs.owners]
    numbers: Array = np.where(is_best, np.arange(len(scores)) - inputs.firsts[inputs.owners], len(scores))
    return np.minimum.reduceat(numbers, inputs.firsts)
