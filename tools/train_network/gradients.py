"""This module computes the gradient of the loss for a batch of samples.

The policy's gradient is summed over every choice, weighted by the payoff that the value predicts for it in
the true deal. The TD error of the choice that was made corrects the value's bias.
"""

import numpy as np

from engine.players.network import Array
from engine.players.network.layers import (
    LOGITS,
    Weights,
    policy_layers,
    softmax_by_decision,
    softmax_of_places,
    value_layers,
)
from tools.train_network.self_play import Samples

_POLICY, _VALUE = 10.0, 0.5
"""These weigh the two losses, which share the trunk."""
_TD_ERROR_WEIGHT = 0.8
"""The TD error is given this weight in the policy's gradient."""
_MOST_RATIO = 2.0
"""The importance ratio is clipped to this. It is needed because samples come from slightly older weights."""


def some_of(samples: Samples, decisions: Array) -> Samples:
    """Select some decisions from a batch of samples, each with all of its choices."""
    choices = samples.choices[decisions]
    shifts = (np.cumsum(samples.choices) - samples.choices)[decisions] - (np.cumsum(choices) - choices)
    rows = np.repeat(shifts, choices) + np.arange(choices.sum())
    return Samples(*(part[rows] for part in samples[:3]), *(part[decisions] for part in samples[3:]))


def gradients(weights: Weights, samples: Samples, temperature: float) -> tuple[dict[str, Array], float]:
    """Return the gradient of the loss, and the policy's entropy. `temperature` weighs the entropy bonus."""
    decisions = np.arange(len(samples.choices))
    owners, firsts = np.repeat(decisions, samples.choices), np.cumsum(samples.choices) - samples.choices
    chosen = firsts + samples.chosen
    layers = policy_layers(weights, samples.known)
    layers |= value_layers(weights, layers["trunk"][chosen], samples.hands, samples.answers, decisions)

    probabilities = softmax_by_decision(layers[LOGITS][:, 0], firsts, owners)
    surprisal = -np.log(probabilities + 1e-12)
    weighted = probabilities * (samples.payoffs + temperature * surprisal)
    ratio = np.minimum(probabilities[chosen] / samples.probabilities[chosen], _MOST_RATIO)
    weighted[chosen] += _TD_ERROR_WEIGHT * ratio * samples.td_error
    logit = (probabilities * np.add.reduceat(weighted, firsts)[owners] - weighted)[:, None]
    places = softmax_of_places(layers["places"], samples.still_in) * samples.places.sum(1, keepdims=True)
    grads = {LOGITS: logit * _POLICY, "places": (places - samples.places) * _VALUE}
    found = backward(weights, layers, chosen, {name: grad / len(decisions) for name, grad in grads.items()})
    return found, float(probabilities @ surprisal) / len(decisions)


def backward(
    weights: Weights, layers: dict[str, Array], chosen: Array, grads: dict[str, Array]
) -> dict[str, Array]:
    """Backpropagate the gradients at the two outputs, and return the gradient of every weight."""
    found = {}

    def learn(name: str, source: str, grad: Array) -> None:
        found[name], found[f"{name}_bias"] = layers[source].T @ grad, grad.sum(0)

    def through(name: str, source: str, grad: Array) -> Array:
        learn(name, source, grad)
        below: Array = grad @ weights[name].T
        below *= layers[source] > 0
        return below

    deal = through("value", "deal", through("places", "value", grads["places"]))
    learn("rival", "hands", through("theirs", "rival", deal).reshape(len(layers["hands"]), -1))
    trunk = through("policy", "trunk", through(LOGITS, "policy", grads[LOGITS]))
    trunk[chosen] += through("deal", "ours", deal)[:, : trunk.shape[1]]
    learn("wide", "known", through("trunk", "wide", trunk))
    return found
