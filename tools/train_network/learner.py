"""This module holds the weights under training and their optimisers, which can be saved and resumed."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch

from engine.players.network import Array
from engine.players.network.layers import Weights
from tools.train_network import losses
from tools.train_network.self_play import Guess, Samples

_DECISIONS_A_STEP, _EPOCHS = 4096, 2
_GUESSES_A_PASS = 64
"""Guesses of similar size are padded and run together, this many at a time."""
_SUPERVISED_RATE, _LAST_RATE = 4e-3, 5e-5
_TEMPERATURE, _LAST_TEMPERATURE = 0.012, 0.004
_FULL_RATE = 2e-3
"""The policy's rate starts here, unless a run begins from weights that are already trained."""
_DECAY, _AVERAGING = 0.03, 0.98


class Learner:
    def __init__(self, weights: Weights, rate: float = _FULL_RATE) -> None:
        """Begin at these weights. `rate` is the first learning rate of the policy and the value."""
        torch.set_num_threads(1)
        self.jobs, self._rate = 0, rate
        self._weights = {name: torch.tensor(array, requires_grad=True) for name, array in weights.items()}
        self._average = {name: torch.tensor(array) for name, array in weights.items()}
        """This is a moving average of the last steps' weights. It plays better than any one of them."""
        self._optimisers = []
        for supervised in False, True:
            own = {
                n: w for n, w in self._weights.items() if n.startswith(("rollout", "belief")) == supervised
            }
            inner = {name for name, weight in own.items() if weight.ndim == 2 and not name.endswith("_out")}
            muon = [weight for name, weight in own.items() if name in inner]
            self._optimisers += [
                torch.optim.Muon(muon, weight_decay=_DECAY, momentum=0.9, adjust_lr_fn="match_rms_adamw"),
                torch.optim.Adam([weight for name, weight in own.items() if name not in inner]),
            ]

    def weights(self) -> dict[str, Array]:
        return {name: weight.detach().numpy().copy() for name, weight in self._weights.items()}

    def average(self) -> dict[str, Array]:
        return {name: weight.numpy().copy() for name, weight in self._average.items()}

    def learn(self, samples: Samples, guesses: Sequence[Guess], left: float) -> dict[str, float]:
        """Train on one batch, and return its losses. `left` is the share of the run that is still to come."""
        rates = [_LAST_RATE + (first - _LAST_RATE) * left for first in (self._rate, _SUPERVISED_RATE)]
        for number, optimiser in enumerate(self._optimisers):
            optimiser.param_groups[0]["lr"] = rates[number // 2]
        temperature = _LAST_TEMPERATURE + (_TEMPERATURE - _LAST_TEMPERATURE) * rates[0] / _FULL_RATE
        shuffler, steps = np.random.default_rng(self.jobs), max(len(samples.choices) // _DECISIONS_A_STEP, 1)
        report: dict[str, list[float]] = {"rollout": [], "belief": []}
        for epoch in range(_EPOCHS):
            parts = (
                np.array_split(shuffler.permutation(len(each)), steps) for each in (samples.choices, guesses)
            )
            for decisions, guessed in zip(*parts, strict=True):
                some = samples.some(decisions)
                losses.policy_and_value(self._weights, some, temperature).backward()
                # The rollout policy and the belief see each sample only once, since they have plenty.
                if epoch == 0:
                    (distilled := losses.distillation(self._weights, some)).backward()
                    report["rollout"].append(distilled.item())
                    report["belief"].append(self._learn_belief([guesses[index] for index in guessed]))
                self._step()
        return {name: float(np.mean(values)) for name, values in report.items()}

    def _learn_belief(self, guesses: list[Guess]) -> float:
        guesses.sort(key=lambda guess: (len(guess.features) > 4, len(guess.slots)))
        total, cards = 0.0, sum(len(guess.slots) for guess in guesses)
        for first in range(0, len(guesses), _GUESSES_A_PASS):
            some = guesses[first : first + _GUESSES_A_PASS]
            loss = losses.belief(self._weights, some) * sum(len(guess.slots) for guess in some) / cards
            loss.backward()
            total += loss.item()
        return total

    def _step(self) -> None:
        for optimiser in self._optimisers:
            optimiser.step()
            optimiser.zero_grad()
        for name, weight in self._weights.items():
            self._average[name].lerp_(weight.detach(), 1 - _AVERAGING)

    def save(self, path: Path) -> None:
        """Write the whole state to a file. A kill while it writes leaves the last save whole."""
        optimisers = [optimiser.state_dict() for optimiser in self._optimisers]
        torch.save(
            [self.jobs, self._rate, self._weights, self._average, optimisers], path.with_suffix(".draft")
        )
        path.with_suffix(".draft").replace(path)

    @classmethod
    def load(cls, path: Path) -> "Learner":
        jobs, rate, weights, average, optimisers = torch.load(path, weights_only=True)
        learner = cls({name: weight.detach().numpy() for name, weight in weights.items()}, rate)
        learner.jobs, learner._average = jobs, average
        for optimiser, state in zip(learner._optimisers, optimisers, strict=True):
            optimiser.load_state_dict(state)
        return learner
