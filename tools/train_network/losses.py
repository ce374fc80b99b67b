"""This module holds the losses that training lowers, one for each of the network's outputs."""

from collections.abc import Sequence

import numpy as np
import torch

from engine.players.belief import RULED_OUT
from engine.players.network import Array
from engine.players.network.layers import (
    PLACES,
    Tensor,
    Weights,
    belief_shift,
    belief_start,
    policy_logits,
    rollout_logits,
    trunk_of,
    value_logits,
)
from tools.train_network.self_play import Guess, Samples

_POLICY, _VALUE = 10.0, 0.5
"""These weigh the two losses that share the trunk."""
_TD_ERROR_WEIGHT = 0.8
"""The TD error is given this weight in the policy's gradient."""
_MOST_RATIO = 2.0
"""The importance ratio is clipped to this. It is needed because samples come from slightly older weights."""
_NEGLIGIBLE = 0.003
"""The policy skips a choice with a lower probability, because its gradient is not worth its cost."""
_NEVER = -1e4
"""This logit gives a probability of 0."""


def _tensor(array: Array) -> Tensor:
    return torch.from_numpy(array).float()


def _log_softmax(logits: Tensor, owners: Array) -> Tensor:
    """Return the logarithm of each choice's probability. `owners` gives each choice's decision."""
    index, totals = torch.from_numpy(owners), torch.zeros(int(owners[-1]) + 1)
    logits = logits - totals.scatter_reduce(0, index, logits.detach(), "amax", include_self=False)[index]
    return logits - totals.index_add(0, index, logits.exp()).log()[index]


def policy_and_value(weights: Weights, samples: Samples, temperature: float) -> Tensor:
    """Return the loss of the policy and the value. `temperature` weighs the policy's entropy bonus.

    The policy gains the payoff that the value predicts for each choice in the true deal. The TD error of the
    choice that was made corrects the value's bias.
    """
    decisions = np.arange(len(samples.choices))
    made = np.cumsum(samples.choices) - samples.choices + samples.chosen
    kept = samples.probabilities > _NEGLIGIBLE
    kept[made] = True
    chosen, owners = np.cumsum(kept)[made] - 1, np.repeat(decisions, samples.choices)[kept]
    trunk = trunk_of(weights, _tensor(samples.known[kept]))
    logs = _log_softmax(policy_logits(weights, trunk), owners)
    ratios = (logs[chosen].detach().exp() / _tensor(samples.probabilities[made])).clip(max=_MOST_RATIO)
    gain = logs.exp() @ (_tensor(samples.payoffs[kept]) - temperature * logs)
    gain += _TD_ERROR_WEIGHT * logs[chosen] @ (ratios * _tensor(samples.td_error))

    logits = value_logits(weights, trunk[chosen], _tensor(samples.answers), _tensor(samples.hands), decisions)
    logits = logits.masked_fill(torch.from_numpy(samples.still_in[:, None] <= PLACES), _NEVER)
    fit = (logits.log_softmax(1) * _tensor(samples.places)).sum()
    return -(_POLICY * gain + _VALUE * fit) / len(decisions)


def distillation(weights: Weights, samples: Samples) -> Tensor:
    """Return the cross-entropy of the rollout policy against the policy."""
    owners = np.repeat(np.arange(len(samples.choices)), samples.choices)
    logs = _log_softmax(rollout_logits(weights, _tensor(samples.known)), owners)
    return -(logs @ _tensor(samples.probabilities)) / len(samples.choices)


def belief(weights: Weights, guesses: Sequence[Guess]) -> Tensor:
    """Return how much more a hidden card's true holder surprises the belief than it does a blind deal.

    The result is in nats a card, and is negative once the belief has learned anything.
    """
    rivals = max(len(guess.features) for guess in guesses)
    cards = max(len(guess.slots) for guess in guesses)
    features = np.zeros((len(guesses), rivals, guesses[0].features.shape[1]), np.uint8)
    ruled_out = np.zeros((len(guesses), rivals, guesses[0].ruled_out.shape[1]), bool)
    rooms, slots = np.zeros((len(guesses), rivals + 1), np.float32), np.zeros((len(guesses), cards), np.int64)
    # Each guess is padded to one size. The last holder stands for the cards that no hand holds.
    held = np.zeros((len(guesses), rivals + 1, cards), np.float32)
    for row, guess in enumerate(guesses):
        count, holders = len(guess.features), np.append(np.arange(len(guess.features)), rivals)
        features[row, :count], ruled_out[row, :count] = guess.features, guess.ruled_out
        rooms[row, holders], slots[row, : len(guess.slots)] = guess.rooms, guess.slots
        held[row, holders[guess.holders], np.arange(len(guess.slots))] = 1

    starts, logits = belief_start(weights, _tensor(features), _tensor(rooms[:, :-1] / rooms.sum(1)[:, None]))
    index, truth = torch.from_numpy(slots), _tensor(held)
    dealt_before = truth[:, :-1, None, :] * torch.ones(cards, cards).tril(-1)
    dealt = dealt_before.flatten(1, 2) @ weights["belief_dealt"][index]
    states = starts[:, :, None] + dealt.unflatten(1, (rivals, cards))
    logits = (logits + RULED_OUT * _tensor(ruled_out)).gather(2, index[:, None].expand(-1, rivals, -1))
    logits = torch.nn.functional.pad(logits + belief_shift(weights, states, index[:, None]), (0, 0, 0, 1))
    blind = _tensor(rooms[..., None] - held.cumsum(2) + held).log().clip(_NEVER)
    return ((blind.log_softmax(1) - (blind + logits).log_softmax(1)) * truth).sum() / truth.sum()
