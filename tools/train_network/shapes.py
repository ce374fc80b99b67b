"""This module sets the size of each of the network's layers, and makes random weights to start from."""

from random import Random

import numpy as np

from engine.cards import CARDS
from engine.match import deal_cards
from engine.options import MOST_SEATS, PRESETS
from engine.players.belief import Belief
from engine.players.decisions import next_decision
from engine.players.network import Array
from engine.players.network.history import History
from engine.players.network.inputs import RIVALS, Inputs
from engine.round import start
from engine.views import seat_view

_LOOKED_UP = ("belief_dealt", "belief_asked")
"""These have a row for each card, which is looked up, and so they need no bias."""


def shapes() -> dict[str, tuple[int, int]]:
    """Return the number of inputs and outputs of each layer."""
    round_ = start(deal_cards(PRESETS["president"], 4, 0, (), Random(0)))
    history, decision = History(round_.position.rules), next_decision(round_.position)
    assert decision is not None
    inputs = Inputs([decision])
    known, (hands, answers) = len(inputs.known()), inputs.hidden()
    return {
        "wide": (known, 256),
        "trunk": (256, 128),
        "policy": (128, 128),
        "policy_out": (128, 1),
        "rival": (hands.shape[-1], 48),
        "theirs": (RIVALS * 48, 128),
        "ours": (128, 128),
        "answers": (len(answers), 128),
        "value": (128, 64),
        "value_out": (64, MOST_SEATS),
        "rollout_wide": (known, 96),
        "rollout": (96, 48),
        "rollout_out": (48, 1),
        "belief_wide": (Belief(seat_view(round_, 0)).features(history).shape[1], 160),
        "belief": (160, 128),
        "belief_table": (160, 128),
        "belief_out": (128, len(CARDS)),
        "belief_state": (128, 64),
        "belief_dealt": (len(CARDS), 64),
        "belief_asked": (len(CARDS), 64),
    }


def fresh_weights(seed: int) -> dict[str, Array]:
    """Return random weights. The output layers start small, so that the first outputs are nearly uniform."""
    noise, weights = np.random.default_rng(seed), {}
    for name, shape in shapes().items():
        spread = (0.1 if name.endswith(("_out", "_asked")) else 1.4) / shape[0] ** 0.5
        weights[name] = noise.normal(0, spread, shape).astype(np.float32)
        if name not in _LOOKED_UP:
            weights[f"{name}_bias"] = np.zeros(shape[1], np.float32)
    return weights
