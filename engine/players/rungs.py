"""This module holds the ladder's rungs. Each is the expert's network, with more or less noise.

Noise makes a rung misjudge which of its moves is best, as a person does. It never makes one miss a sure way
out or choose a move that an onlooker would call foolish. After any change to the network, run
`python -m benchmarks.ladder`, and move the numbers in `RUNGS` until every step passes.
"""

import math
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from engine.cards import rank_of, size, whole_ranks
from engine.moves import Move, move_of
from engine.players import Level, expert, normal, policy
from engine.players.normal_features import SURE, Situation
from engine.plays import QUAD, Play
from engine.views import SeatView


class Rung(NamedTuple):
    """A rung is one of the ladder's players."""

    number: int
    """Rungs count from 1, weakest first. Their numbers are stored."""
    noise: float
    """This is the temperature at which it samples the policy. A rung with none searches instead."""
    level: Level
    """A round against the rung counts on the boards as one against this level."""


RUNGS = (
    Rung(1, 1000, Level.EASY),
    Rung(2, 30, Level.EASY),
    Rung(3, 18, Level.EASY),
    Rung(4, 12.5, Level.EASY),
    Rung(5, 8.5, Level.EASY),
    Rung(6, 5.8, Level.EASY),
    Rung(7, 3.2, Level.NORMAL),
    Rung(8, 0, Level.EXPERT),
)


def choose(rung: Rung, view: SeatView, rng: Random) -> Move:
    """Return a rung's move. The same view and generator always give the same move."""
    return choose_at_once(rung, view, rng, None if rung.noise else expert.choose(view, rng))


def choose_at_once(rung: Rung, view: SeatView, rng: Random, searched: Move | None = None) -> Move:
    """Return a rung's move without searching. It prefers `searched`, if a search has already found that."""
    if view.debt:
        return normal.choose(view)
    logits = policy.logits(view)
    # Sorting by logits with Gumbel noise added samples the moves from the policy, without replacement.
    noisy = {choice: logit - rung.noise * math.log(rng.expovariate(1)) for choice, logit in logits.items()}
    liked = sorted(noisy, key=noisy.__getitem__, reverse=True)
    moves = [move for move in liked if not isinstance(move, int)]
    if len(moves) == 1:
        return move_of(moves[0])
    board = view.public.board
    situation = Situation(board, view.seat, view.hand, view.rivals)
    if sure := normal.way_out(board, situation, moves):
        return move_of(sure)
    moves = sorted(
        moves, key=lambda move: (_splits_low_set(situation, move, moves), move_of(move) != searched)
    )
    return move_of(normal.least_foolish(situation, moves))


def _splits_low_set(situation: Situation, move: Play | None, moves: Sequence[Play | None]) -> bool:
    """Say whether a move leads part of a set from the weaker half of the cards, when all of it could go."""
    position = situation.position
    if move is None or position.pile or move.is_run or situation.hold(move) == SURE:
        return False
    card, strengths = move.faces[0].card, position.rules.strengths[position.revolution]
    whole = situation.hand & whole_ranks([card])
    if not move.size < size(whole) < QUAD or not any(other and other.cards == whole for other in moves):
        return False
    unseen = position.rules.weakest_first(situation.others, position.revolution)
    return strengths[rank_of(card)] < strengths[rank_of(unseen[len(unseen) // 2])]
