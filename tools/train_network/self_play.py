"""This module plays many rounds side by side, and turns the decisions in them into training samples."""

from enum import Enum, auto
from random import Random
from typing import NamedTuple

import numpy as np

from engine.cards import ONE, copies, size
from engine.dealing import Deal, opening
from engine.events import Log
from engine.options import MOST_SEATS
from engine.players import easy
from engine.players.belief import Belief
from engine.players.decisions import Decision, make_choice, next_decision
from engine.players.network import Array
from engine.players.network.history import History
from engine.players.network.inputs import Inputs
from engine.players.network.layers import (
    PLACES,
    Weights,
    best_of_each,
    floats,
    places_after,
    policy_logits,
    softmax_by_decision,
    trunk_of,
)
from engine.players.network.rule_effects import effects_of
from engine.plays import Play
from engine.round import Round
from engine.views import seat_view
from tools.train_network.tables import some_deal, some_table

ROUNDS_A_JOB = 160
_LAMBDA = 0.75
"""This is the λ of TD(λ). It says how far a target follows what happened, and not the next value."""
_STRAGGLERS = 0.02
"""No more samples are taken once only this share of the rounds is still running."""
_GUESSES_A_ROUND = 7
"""The belief learns from about this many decisions of a round, because they all say much the same."""
_MIXED_TABLES = 0.2
"""In this share of the rounds half of the seats play in another style, so that the belief meets those too."""
_CARELESS_TEMPERATURE = 5


class Style(Enum):
    """These are the ways in which a seat can play. The policy learns only from the first."""

    LEARNER = auto()
    CARELESS = auto()
    EASY = auto()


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

    def some(self, decisions: Array) -> "Samples":
        """Select some decisions, each with all of its choices."""
        choices = self.choices[decisions]
        shifts = (np.cumsum(self.choices) - self.choices)[decisions] - (np.cumsum(choices) - choices)
        rows = np.repeat(shifts, choices) + np.arange(choices.sum())
        return Samples(*(part[rows] for part in self[:3]), *(part[decisions] for part in self[3:]))


class Guess(NamedTuple):
    """A guess is a sample for the belief: what a seat knew at one moment, and where the cards really lay."""

    features: Array
    ruled_out: Array
    rooms: Array
    slots: Array
    holders: Array
    """This is the index in `rooms` of the hand that held each card of `slots`."""


class _Round:
    """This is a round in play, with its history and each seat's style."""

    def __init__(self, deal: Deal, rng: Random) -> None:
        self._deal, self._log, self._followed = deal, Log(), 0
        self.position = opening(deal, self._log)
        self._history = History(self.position.rules)
        other = rng.choice([Style.CARELESS, Style.EASY]) if rng.random() < _MIXED_TABLES else Style.LEARNER
        self.styles = [rng.choice([Style.LEARNER, other]) for _ in deal.hands]

    def next_decision(self) -> Decision | None:
        return next_decision(self.position, log=self._log)

    def choose(self, decision: Decision, number: int) -> None:
        """Make the choice with this number, or the one that `easy` would make if the seat plays that way."""
        choice = decision.choices[number]
        if self.styles[decision.seat] is Style.EASY:
            plays = [play for play in decision.choices if isinstance(play, Play)]
            choice = easy.pick(self.position, plays) or decision.choices[0]
        make_choice(self.position, decision.seat, choice, self._log)

    def guess(self, seat: int) -> Guess | None:
        """Return a sample for the belief, unless the seat already knows where every card lies."""
        hands, log = self.position.hands, self._log
        round_ = Round(self._deal, self.position, (), tuple(log.events), tuple(log.transfers))
        belief = Belief(seat_view(round_, seat))
        if belief.certain:
            return None
        left, holders = [hands[other] - rival.known for other, rival in belief.rivals.items()], []
        for card in belief.cards:
            holder = next((index for index, hand in enumerate(left) if copies(hand, card)), len(left))
            if holder < len(left):
                left[holder] -= ONE[card]
            holders.append(holder)
        self._history.follow(self._log.events[self._followed :])
        self._followed = len(self._log.events)
        ruled_out, slots = belief.ruled_out() > 0, belief.slots_of(belief.cards)
        return Guess(belief.features(self._history), ruled_out, belief.rooms, slots, np.array(holders))


def play(weights: Weights, seed: int) -> tuple[Samples, list[Guess]]:
    """Play a batch of rounds at one kind of table."""
    rng, noise = Random(seed), np.random.default_rng(seed)
    options, seats = some_table(rng)
    rounds = [_Round(some_deal(options, seats, rng), rng) for _ in range(ROUNDS_A_JOB * 4 // max(seats, 4))]
    rules = rounds[0].position.rules
    payoff = np.resize(effects_of(rules).payoffs, MOST_SEATS).astype(np.float32)
    # A round has about one decision for each card. With two decks a guess is costly, so there are fewer.
    guess_share = _GUESSES_A_ROUND * 52 / size(rules.deck) ** 2
    steps, guesses, running = [], [], list(range(len(rounds)))
    while found := {n: decision for n in running if (decision := rounds[n].next_decision())}:
        running = list(found)
        step = _Step(weights, rounds, found, payoff, noise)
        for (number, decision), choice in zip(found.items(), step.chosen.tolist(), strict=True):
            if rng.random() < guess_share and (guess := rounds[number].guess(decision.seat)):
                guesses.append(guess)
            rounds[number].choose(decision, choice)
        if len(running) > _STRAGGLERS * len(rounds):
            steps.append(step)

    targets = np.eye(MOST_SEATS, dtype=np.float32)[[np.argsort(round_.position.out) for round_ in rounds]]
    samples = [step.samples(targets) for step in reversed(steps)]
    return Samples(*map(np.concatenate, zip(*samples, strict=True))), guesses


class _Step:
    """A step holds one decision from each round that was still running, and samples a choice in each."""

    def __init__(
        self,
        weights: Weights,
        rounds: list[_Round],
        found: dict[int, Decision],
        payoff: Array,
        noise: np.random.Generator,
    ) -> None:
        self._inputs = inputs = Inputs(list(found.values()))
        self._movers, self._payoff = (list(found), [decision.seat for decision in found.values()]), payoff
        self._learns = np.array([rounds[n].styles[each.seat] is Style.LEARNER for n, each in found.items()])
        self._known = inputs.known().T
        trunk = trunk_of(weights, floats(self._known))
        logits = policy_logits(weights, trunk)
        self._probabilities = softmax_by_decision(logits, inputs)
        self._hands, self._answers = inputs.hidden()
        self._places = places_after(weights, inputs, trunk, self._hands, self._answers)
        temperatures = np.where(self._learns, 1, _CARELESS_TEMPERATURE)[inputs.owners]
        self.chosen = best_of_each(logits + temperatures * noise.gumbel(size=len(logits)), inputs)

    def samples(self, targets: Array) -> Samples:
        """Return this step's samples, and move `targets` back to before it. Call it on the last step first.

        `targets` has each seat's probability of each place, for each round.
        """
        inputs, chosen, target = self._inputs, self._inputs.firsts + self.chosen, targets[self._movers]
        error = target - self._places[chosen]
        expected = np.add.reduceat(self._places * self._probabilities[:, None], inputs.firsts)
        targets[self._movers] = expected + _LAMBDA * error
        free = np.take_along_axis(target, (PLACES + inputs.gone[:, None]) % MOST_SEATS, 1)
        return Samples(
            known=self._known,
            probabilities=self._probabilities,
            payoffs=self._places @ self._payoff,
            choices=inputs.choices,
            chosen=self.chosen,
            hands=self._hands,
            answers=self._answers.T[chosen],
            still_in=inputs.still_in,
            places=free * (inputs.still_in[:, None] > PLACES),
            td_error=error @ self._payoff,
        ).some(np.flatnonzero(self._learns))
