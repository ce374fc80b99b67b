"""This module plays many rounds side by side, and turns each decision in them into a training sample."""

from random import Random
from typing import NamedTuple

import numpy as np

from engine.dealing import opening
from engine.options import MOST_SEATS
from engine.players.decisions import next_decision
from engine.players.network import Array
from engine.players.network.inputs import Inputs
from engine.players.network.layers import LOGITS, PLACES, Evaluation, Weights, best_of_each, policy_layers
from engine.players.network.rule_effects import effects_of
from tools.train_network.tables import some_deal, some_table

ROUNDS_A_JOB = 160
_LAMBDA = 0.75
"""This is the λ of TD(λ). It says how far a target follows what happened, and not the next value."""
_NEGLIGIBLE = 0.003
"""A choice with a lower probability is left out, because its gradient is not worth its cost."""
_STRAGGLERS = 0.02
"""No more samples are taken once only this share of the rounds is still running."""


class Samples(NamedTuple):
    """Each array has a row for each decision, except that the first three have one for each choice."""

    known: Array
    probabilities: Array
    payoffs: Array
    """The value predicted this payoff for the choice."""
    choices: Array
    chosen: Array
    """This choice was made, counting from the decision's first."""
    hands: Array
    answers: Array
    still_in: Array
    places: Array
    """This is the value's target, counting from the best place that was still free."""
    td_error: Array
    """This is the target's payoff, less the payoff that the value predicted."""


def play(weights: Weights, earlier: Weights | None, seed: int) -> Samples:
    """Play a batch of rounds at one kind of table.

    If `earlier` is given, it plays about half of the seats.
    """
    rng, noise = Random(seed), np.random.default_rng(seed)
    options, seats = some_table(rng)
    positions = [opening(some_deal(options, seats, rng)) for _ in range(ROUNDS_A_JOB * 4 // max(seats, 4))]
    payoff = np.resize(effects_of(positions[0].rules).payoffs, MOST_SEATS).astype(np.float32)
    learners = noise.random((len(positions), seats)) < (0.5 if earlier else 1)
    steps, running = [], list(range(len(positions)))
    while found := {n: decision for n in running if (decision := next_decision(positions[n]))}:
        running, decisions = list(found), list(found.values())
        inputs = Inputs(decisions)
        evaluation, movers = Evaluation(weights, inputs), (running, [decision.seat for decision in decisions])
        logits = evaluation.logits
        if earlier:
            older = policy_layers(earlier, evaluation.known)[LOGITS][:, 0]
            logits = np.where(learners[movers][inputs.owners], logits, older)
        chosen = best_of_each(logits + noise.gumbel(size=len(logits)), inputs)
        for number, decision, choice in zip(running, decisions, chosen.tolist(), strict=True):
            positions[number] = decision.outcomes[choice]
        if len(running) > _STRAGGLERS * len(positions):
            steps.append(_Step(evaluation, movers, chosen, payoff))

    targets = np.eye(MOST_SEATS, dtype=np.float32)[[np.argsort(position.out) for position in positions]]
    samples = [step.samples(targets, learners[step.movers]) for step in reversed(steps)]
    return Samples(*map(np.concatenate, zip(*samples, strict=True)))


class _Step:
    """A step holds one decision from each round that was still running."""

    def __init__(
        self, evaluation: Evaluation, movers: tuple[list[int], list[int]], chosen: Array, payoff: Array
    ) -> None:
        self._inputs = inputs = evaluation.inputs
        self.movers, self._payoff, self._chosen = movers, payoff, inputs.firsts + chosen
        self._known, self._probabilities = evaluation.known, evaluation.probabilities()
        self._hands, self._answers = inputs.hidden()
        self._places = evaluation.places(self._hands, self._answers)

    def samples(self, targets: Array, learns: Array) -> Samples:
        """Return this step's samples, and move `targets` back to before it. Call it on the last step first.

        `targets` has each seat's probability of each place, for each round.
        """
        inputs, chosen, target = self._inputs, self._chosen, targets[self.movers]
        error = target - self._places[chosen]
        expected = np.add.reduceat(self._places * self._probabilities[:, None], inputs.firsts)
        targets[self.movers] = expected + _LAMBDA * error

        kept = self._probabilities > _NEGLIGIBLE
        kept[chosen] = True
        kept &= learns[inputs.owners]
        before: Array = np.cumsum(kept) - kept
        free = np.take_along_axis(target, (PLACES + inputs.gone[:, None]) % MOST_SEATS, 1)
        return Samples(
            known=self._known[kept],
            probabilities=self._probabilities[kept],
            payoffs=self._places[kept] @ self._payoff,
            choices=np.add.reduceat(kept, inputs.firsts, dtype=np.intp)[learns],
            chosen=(before[chosen] - before[inputs.firsts])[learns],
            hands=self._hands[learns],
            answers=self._answers.T[chosen][learns],
            still_in=inputs.still_in[learns],
            places=(free * (inputs.still_in[:, None] > PLACES))[learns],
            td_error=(error @ self._payoff)[learns],
        )
