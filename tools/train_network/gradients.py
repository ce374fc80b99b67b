"""How the weights should change, given some lessons.

The policy's gradient is summed over every choice, by what the value makes of each in the true deal. What
really followed the one that was made corrects the value's bias.
"""

import numpy as np

from engine.players.network import Array
from engine.players.network.layers import (
    Weights,
    policy_layers,
    softmax_by_decision,
    softmax_of_places,
    value_layers,
)
from tools.train_network.self_play import Samples

_POLICY, _VALUE = 10.0, 0.5
"""The weights of the two losses, which share the trunk."""
_TRUST_IN_WHAT_FOLLOWED = 0.8
_STALE = 2.0
"""Lessons come from slightly older weights. The odds of a choice count as having grown this much at most."""


def some_of(samples: Samples, decisions: Array) -> Samples:
    choices = samples.choices[decisions]
    shifts = (np.cumsum(samples.choices) - samples.choices)[decisions] - (np.cumsum(choices) - choices)
    rows = np.repeat(shifts, choices) + np.arange(choices.sum())
    return Samples(*(part[rows] for part in samples[:3]), *(part[decisions] for part in samples[3:]))


def gradients(weights: Weights, samples: Samples, temperature: float) -> tuple[dict[str, Array], float]:
    """The gradient of the loss, and the policy's entropy. `temperature` is the worth of one nat of that."""
    decisions = np.arange(len(samples.choices))
    owners, firsts = np.repeat(decisions, samples.choices), np.cumsum(samples.choices) - samples.choices
    chosen = firsts + samples.chosen
    layers = policy_layers(weights, samples.known)
    layers |= value_layers(weights, layers["trunk"][chosen], samples.hands, samples.answers, decisions)

    odds = softmax_by_decision(layers["liking"][:, 0], firsts, owners)
    surprisal = -np.log(odds + 1e-12)
    pulls = odds * (samples.payoffs + temperature * surprisal)
    grown = np.minimum(odds[chosen] / samples.odds[chosen], _STALE)
    pulls[chosen] += _TRUST_IN_WHAT_FOLLOWED * grown * samples.surprise
    logit = (odds * np.add.reduceat(pulls, firsts)[owners] - pulls)[:, None]
    places = softmax_of_places(layers["places"], samples.still_in) * samples.places.sum(1, keepdims=True)
    slopes = {"liking": logit * _POLICY, "places": (places - samples.places) * _VALUE}
    found = backward(
        weights, layers, chosen, {name: slope / len(decisions) for name, slope in slopes.items()}
    )
    return found, float(odds @ surprisal) / len(decisions)


def backward(
    weights: Weights, layers: dict[str, Array], chosen: Array, slopes: dict[str, Array]
) -> dict[str, Array]:
    """From the slopes of the loss at the two outputs to its slope at every weight."""
    found = {}

    def learn(name: str, source: str, slope: Array) -> None:
        found[name], found[f"{name}_bias"] = layers[source].T @ slope, slope.sum(0)

    def through(name: str, source: str, slope: Array) -> Array:
        learn(name, source, slope)
        below: Array = slope @ weights[name].T
        below *= layers[source] > 0
        return below

    deal = through("value", "deal", through("places", "value", slopes["places"]))
    learn("rival", "hands", through("theirs", "rival", deal).reshape(len(layers["hands"]), -1))
    trunk = through("policy", "trunk", through("liking", "policy", slopes["liking"]))
    trunk[chosen] += through("deal", "ours", deal)[:, : trunk.shape[1]]
    learn("wide", "known", through("trunk", "wide", trunk))
    return found
