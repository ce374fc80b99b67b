"""A rollout plays a position on with the rollout policy in every seat, to see where one seat will finish.

`Rollouts` tries each of a seat's moves in the same sampled deals, so that the luck of the sample cancels when
two moves are compared.
"""

import math
from collections.abc import Iterable
from functools import cached_property
from random import Random
from typing import NamedTuple

import numpy as np

from engine.cards import Hand, hand_of
from engine.legality import judge
from engine.moves import Move, Verb
from engine.players import OutOfTime, never, policy
from engine.players.belief import Belief
from engine.players.decisions import Choice, Decision, equivalence_key, make_choice, next_decision, place_of
from engine.players.network import Array
from engine.players.network.inputs import Inputs
from engine.players.network.layers import (
    best_of_each,
    floats,
    places_after,
    rollout_logits,
    shipped_weights,
    softmax_by_decision,
    trunk_of,
)
from engine.plays import Play
from engine.position import Position
from engine.views import SeatView

HORIZON = 6
"""After this many decisions, a rollout stops at the seat's next one, and the value estimates the rest."""


def roll_out(
    positions: list[Position], seat: int, out_of_time: OutOfTime, horizon: float = HORIZON
) -> Array | None:
    """Play many positions on side by side, and return the seat's probability of each place in each one.

    With an infinite `horizon`, each is played until the seat has its place, and the value is not asked.
    It returns None if time runs out. The positions are changed in place.
    """
    weights, seats = shipped_weights(), positions[0].rules.seats
    chances = np.zeros((len(positions), seats), np.float32)
    running, depth = dict(enumerate(positions)), 0
    stopped: dict[int, Decision] = {}
    while running:
        if out_of_time():
            return None
        deciding = {}
        for number, position in running.items():
            if (found := next_decision(position, 1 << seat)) is None:
                chances[number, place_of(position, seat)] = 1
            elif depth >= horizon and found.seat == seat:
                stopped[number] = found
            else:
                deciding[number] = found
        running, depth = {}, depth + 1
        if deciding:
            inputs = Inputs(list(deciding.values()))
            best = best_of_each(rollout_logits(weights, floats(inputs.known().T)), inputs).tolist()
            running = {
                n: found.outcomes[choice] for (n, found), choice in zip(deciding.items(), best, strict=True)
            }
    if stopped:
        inputs = Inputs(list(stopped.values()))
        known = floats(inputs.known().T)
        places = places_after(weights, inputs, trunk_of(weights, known), *inputs.hidden())
        by_choice = places[:, :seats] * softmax_by_decision(rollout_logits(weights, known), inputs)[:, None]
        chances[list(stopped)] = np.add.reduceat(by_choice, inputs.firsts)
    return chances


class Estimate(NamedTuple):
    """An estimate is the mean of some samples, with its standard error."""

    mean: float
    error: float
    """This covers only the luck of the sampled deals, and not any bias in the network."""

    @classmethod
    def of(cls, samples: Array) -> "Estimate":
        error = samples.std(ddof=1) / math.sqrt(len(samples)) if len(samples) > 1 else math.inf
        return cls(float(samples.mean()), float(error))


class Rollouts:
    """This holds the rollouts of one seat's moves at one decision. More can be added at any time."""

    def __init__(self, view: SeatView, rng: Random, horizon: float = HORIZON) -> None:
        self._view, self._rng, self._horizon = view, rng, horizon
        liked = policy.logits(view)
        self._choices = {policy.move_for(view, choice): choice for choice in liked}
        self.moves = list(self._choices)
        """These are the sensible moves, with the policy's best first."""
        self.logits = dict(zip(self.moves, liked.values(), strict=True))
        """This maps each move to its logit, less the best move's."""
        total = sum(map(math.exp, liked.values()))
        self.probabilities = {move: math.exp(logit) / total for move, logit in self.logits.items()}
        self._deals: list[tuple[Hand, ...]] = []
        self._chances: dict[Move, Array] = {}
        self._places = np.arange(1, len(view.public.counts) + 1)

    @cached_property
    def belief(self) -> Belief:
        return Belief(self._view)

    def include(self, move: Move) -> Move:
        """Add any legal move, and return the move in `moves` that is equivalent to it."""
        board = self._view.public.board
        choice: Choice = None
        if move.verb is Verb.PLAY:
            choice = judge(board, self._view.hand, move.faces)
        elif move.verb is not Verb.PASS:
            choice = hand_of(face.card for face in move.faces)

        def kind(other: Choice) -> object:
            return equivalence_key(board.rules, other) if isinstance(other, Play) else other

        for known, other in self._choices.items():
            if kind(other) == kind(choice):
                return known
        self._choices[move] = choice
        self.moves.append(move)
        return move

    def run(self, moves: Iterable[Move], deals: int, out_of_time: OutOfTime = never) -> bool:
        """Roll each move out in `deals` more deals. If time runs out, it adds nothing and returns False."""
        view, firsts = self._view, {move: self.deals(move) for move in moves}
        if (lacking := max(firsts.values()) + deals - len(self._deals)) > 0:
            self._deals += self.belief.deals(lacking, self._rng)
        # Equal deals are rolled out only once, since the policy plays them alike. Late in a round there are
        # many.
        wanted = [(move, hands) for move, first in firsts.items() for hands in self._deals[first:][:deals]]
        numbers = {trial: number for number, trial in enumerate(dict.fromkeys(wanted))}
        positions = []
        for move, hands in numbers:
            positions.append(position := view.public.position_with(hands))
            make_choice(position, view.seat, self._choices[move])
        if (ends := roll_out(positions, view.seat, out_of_time, self._horizon)) is None:
            return False
        by_move = np.split(ends[[numbers[trial] for trial in wanted]], len(firsts))
        for move, chances in zip(firsts, by_move, strict=True):
            self._chances[move] = np.concatenate([self.chances(move), chances])
        return True

    def deals(self, move: Move) -> int:
        """Count the deals in which a move has been rolled out."""
        return len(self.chances(move))

    def chances(self, move: Move) -> Array:
        """Return the probability of each place, with a row for each deal in which the move was rolled out."""
        return self._chances.get(move, np.zeros((0, len(self._places))))

    def place(self, move: Move) -> Estimate:
        """Estimate where the seat finishes after a move that has been rolled out. The first place is 1."""
        return Estimate.of(self.chances(move) @ self._places)

    def gap(self, move: Move, other: Move, values: Array | None = None) -> Estimate:
        """Estimate how many places worse `move` is than `other`.

        If `values` gives a value for each place, it estimates how much more of that `move` gains.
        """
        ours, theirs = self.chances(move), self.chances(other)
        shared = min(len(ours), len(theirs))
        return Estimate.of((ours[:shared] - theirs[:shared]) @ (self._places if values is None else values))
