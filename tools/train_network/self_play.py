"""Many rounds played side by side, and what each decision in them teaches."""

from random import Random
from typing import NamedTuple

import numpy as np

from engine.dealing import opening
from engine.options import MOST_SEATS
from engine.players.decisions import next_decision
from engine.players.network import Array
from engine.players.network.inputs import Inputs
from engine.players.network.layers import PLACES, Evaluation, Weights, best_of_each, policy_layers
from engine.players.network.rule_effects import effects_of
from tools.train_network.tables import some_deal, some_table

ROUNDS_A_JOB = 160
_TRUST_IN_THE_FUTURE = 0.75
"""The λ of TD(λ): how far a target follows what happened, and not the next decision's value."""
_NEGLIGIBLE = 0.003
"""A choice with lower odds has no gradient worth its cost."""
_STRAGGLERS = 0.02
"""With only this share of the rounds still running, a step is not worth learning from."""


class Samples(NamedTuple):
    """A row for each decision, except in `known`, `odds` and `payoffs`, which have one for each choice."""

    known: Array
    odds: Array
    payoffs: Array
    """What the value made of the choice."""
    choices: Array
    chosen: Array
    """Counting from the decision's first choice."""
    hands: Array
    answers: Array
    still_in: Array
    places: Array
    """The value's target, counting from the best place that was still free."""
    surprise: Array
    """The target's worth, less the value's."""


def play(weights: Weights, earlier: Weights | None, seed: int) -> Samples:
    """Rounds at one kind of table. With `earlier`, those weights play about half of the seats."""
    rng, noise = Random(seed), np.random.default_rng(seed)
    options, seats = some_table(rng)
    positions = [opening(some_deal(options, seats, rng)) for _ in range(ROUNDS_A_JOB * 4 // max(seats, 4))]
    worth = np.resize(effects_of(positions[0].rules).payoffs, MOST_SEATS).astype(np.float32)
    learners = noise.random((len(positions), seats)) < (0.5 if earlier else 1)
    steps, running = [], list(range(len(positions)))
    while found := {n: decision for n in running if (decision := next_decision(positions[n]))}:
        running, decisions = list(found), list(found.values())
        inputs = Inputs(decisions)
        evaluation, movers = Evaluation(weights, inputs), (running, [decision.seat for decision in decisions])
        logits = evaluation.logits
        if earlier:
            older = policy_layers(earlier, evaluation.known)["liking"][:, 0]
            logits = np.where(learners[movers][inputs.owners], logits, older)
        chosen = best_of_each(logits + noise.gumbel(size=len(logits)), inputs)
        for number, decision, choice in zip(running, decisions, chosen.tolist(), strict=True):
            positions[number] = decision.outcomes[choice]
        if len(running) > _STRAGGLERS * len(positions):
            steps.append(_Step(evaluation, movers, chosen, worth))

    targets = np.eye(MOST_SEATS, dtype=np.float32)[[np.argsort(position.out) for position in positions]]
    samples = [step.samples(targets, learners[step.movers]) for step in reversed(steps)]
    return Samples(*map(np.concatenate, zip(*samples, strict=True)))


class _Step:
    """One decision from each round that was still running."""

    def __init__(
        self, evaluation: Evaluation, movers: tuple[list[int], list[int]], chosen: Array, worth: Array
    ) -> None:
        self._inputs = inputs = evaluation.inputs
        self.movers, self._worth, self._chosen = movers, worth, inputs.firsts + chosen
        self._known, self._odds = evaluation.known, evaluation.odds()
        self._hands, self._answers = inputs.hidden()
        self._places = evaluation.places(self._hands, self._answers)

    def samples(self, targets: Array, learns: Array) -> Samples:
        """Call the last step first: `targets`, each seat's chance of each place, is moved back a step."""
        inputs, chosen, target = self._inputs, self._chosen, targets[self.movers]
        error = target - self._places[chosen]
        expected = np.add.reduceat(self._places * self._odds[:, None], inputs.firsts)
        targets[self.movers] = expected + _TRUST_IN_THE_FUTURE * error

        kept = self._odds > _NEGLIGIBLE
        kept[chosen] = True
        kept &= learns[inputs.owners]
        before: Array = np.cumsum(kept) - kept
        free = np.take_along_axis(target, (PLACES + inputs.gone[:, None]) % MOST_SEATS, 1)
        return Samples(
            known=self._known[kept],
            odds=self._odds[kept],
            payoffs=self._places[kept] @ self._worth,
            choices=np.add.reduceat(kept, inputs.firsts, dtype=np.intp)[learns],
            chosen=(before[chosen] - before[inputs.firsts])[learns],
            hands=self._hands[learns],
            answers=self._answers.T[chosen][learns],
            still_in=inputs.still_in[learns],
            places=(free * (inputs.still_in[:, None] > PLACES))[learns],
            surprise=(error @ self._worth)[learns],
        )
