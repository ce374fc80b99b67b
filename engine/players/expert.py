"""This is the `expert` player. It plays the policy's best moves out in guessed deals, and picks the best."""

import math
from random import Random

import numpy as np

from engine.legality import judge
from engine.moves import Move, move_of
from engine.players import Candidate, OutOfTime, never
from engine.players.endgame import winning_moves
from engine.players.payoffs import payoffs_for
from engine.players.rollouts import Rollouts
from engine.players.situation import Situation
from engine.views import SeatView

TO_THE_END_FROM = 30
"""Rollouts go to the round's end once all the hands together hold this many cards or fewer."""
_EARLY_HORIZON = 12
"""Before that they stop after this many decisions, since longer ones add more noise than knowledge."""
ROLLOUTS = 384
"""A search stops once it has made this many rollouts."""
_DEALS_A_BATCH = 32
_DEALS_AMONG_MANY = 24
"""While three moves or more are left, a batch has only this many deals, since one move often drops out."""
_MOST_MOVES = 5
_LOGIT_CUTOFF = 9.0
"""A move whose logit is this far below the best move's is not tried."""
_PRIOR = 0.18
"""One point of a move's logit counts for as much as this payoff in one rollout."""
_STANDARD_ERRORS = 1.6
"""One move is clearly worse than another if the gap is this many standard errors."""
_LEAST_GAIN = 0.004
"""A move is dropped once it is clearly not this much better than the best so far."""
_UNSEEN_PAYOFF = 0.2
"""This much total payoff is allowed for rare outcomes that a small sample of deals has missed."""


def choose(view: SeatView, rng: Random, out_of_time: OutOfTime = never) -> Move:
    """Return the best move. The same view and generator give the same one, unless time runs out."""
    return next(iter(_margins(view, _rollouts(view, rng), out_of_time)))


def analyse(view: SeatView, rng: Random, out_of_time: OutOfTime = never) -> list[Candidate]:
    """List the moves that were considered. The best scores 0, and each other scores its loss in payoff."""
    rollouts = _rollouts(view, rng)
    margins = _margins(view, rollouts, out_of_time)
    if untried := [move for move in margins if not rollouts.deals(move)]:
        rollouts.run(untried, _DEALS_A_BATCH, out_of_time)
    return [
        Candidate(move, margin, *rollouts.place(move)) if rollouts.deals(move) else Candidate(move, margin)
        for move, margin in margins.items()
    ]


def _rollouts(view: SeatView, rng: Random) -> Rollouts:
    return Rollouts(view, rng, math.inf if sum(view.counts) <= TO_THE_END_FROM else _EARLY_HORIZON)


def _margins(view: SeatView, rollouts: Rollouts, out_of_time: OutOfTime) -> dict[Move, float]:
    """Search, and return each move's mean payoff less the best move's, best first."""
    priors = {move: _PRIOR * logit for move, logit in rollouts.logits.items()}
    moves = [move for move in rollouts.moves[:_MOST_MOVES] if rollouts.logits[move] > -_LOGIT_CUTOFF]
    margins = {move: priors[move] / _DEALS_A_BATCH for move in moves}
    if len(rollouts.moves) > 1 and (sure := _sure_win(view, rollouts)):
        return {sure: 0} | {move: margin - 1 for move, margin in margins.items() if move != sure}

    payoffs, best, spent = np.array(payoffs_for(view)), moves[0], 0
    while len(moves) > 1 and spent < ROLLOUTS:
        batch = _DEALS_AMONG_MANY if len(moves) > 2 else _DEALS_A_BATCH
        if not rollouts.run(moves, batch, out_of_time):
            break
        spent, deals = spent + batch * len(moves), rollouts.deals(best)
        means = {
            move: (float((rollouts.chances(move) @ payoffs).sum()) + priors[move]) / deals for move in moves
        }
        best = max(moves, key=means.__getitem__)
        margins |= {move: means[move] - means[best] for move in moves}
        errors = {
            move: _STANDARD_ERRORS * rollouts.gap(move, best, payoffs).error + _UNSEEN_PAYOFF / deals
            for move in moves
        }
        moves = [move for move in moves if move == best or margins[move] + errors[move] > _LEAST_GAIN]
    return dict(sorted(margins.items(), key=lambda item: (item[0] != best, -item[1])))


def _sure_win(view: SeatView, rollouts: Rollouts) -> Move | None:
    """Return a play that goes out whatever the rivals hold, or a move that wins against the last rival."""
    if view.debt:
        return None
    board, seat = view.public.board, view.seat
    plays = [judge(board, view.hand, move.faces) if move.faces else None for move in rollouts.moves]
    if sure := Situation(board, seat, view.hand, view.rivals).way_out(plays):
        return move_of(sure)
    if len(view.rivals) == 1 and rollouts.belief.certain:
        position = view.public.position_with(rollouts.belief.deals(1, Random(0))[0])
        return next(map(move_of, winning_moves(position, seat, plays)), None)
    return None
