"""A payoff is what a finishing place is worth to a seat. Both the search and the training maximise it."""

import math

import numpy as np

from engine.options import Options
from engine.players.network import Array
from engine.scoring import points_by_place
from engine.views import Score, SeatView

FIRST_PLACE_BONUS = 0.08
"""First place is worth this much more than its points, because it makes the next round easier."""
_BONUS_UNDER_CAPITAL_FALL = -0.15
"""This replaces the bonus where a President who does not win again comes last."""
_PLACE_SHARE = 0.15
"""This share of a payoff depends on the place itself, and the rest on its points."""
_MATCH_SHARE = 0.8
"""Near the end of a match, this share of a payoff depends on the seat's final standing."""
_ROUNDS_AHEAD, _MATCHES = 4, 256
"""The end of a match is estimated from `_MATCHES` simulated ones, of at most `_ROUNDS_AHEAD` more rounds."""
_WINS_FROM_TARGET = 2
"""A match to a target is near its end once the leader could reach it with this many wins."""


def payoffs(options: Options, seats: int) -> list[float]:
    """List the payoff of each place in a round. It is about 1 for the first place, and 0 for the last."""
    points = points_by_place(options, seats)
    spread = max(points) - min(points)
    share = _PLACE_SHARE if spread else 1
    values = [
        share * (1 - place / (seats - 1)) + (1 - share) * (won - min(points)) / (spread or 1)
        for place, won in enumerate(points)
    ]
    first = values[0] + (_BONUS_UNDER_CAPITAL_FALL if options.capital_fall else FIRST_PLACE_BONUS)
    # First place always pays more than second, so that a computer never loses on purpose.
    return [max(first, values[1] + FIRST_PLACE_BONUS), *values[1:]]


def payoffs_for(view: SeatView) -> list[float]:
    """List the payoff of each place for this seat. Near the end of a match, that depends on the score."""
    rules, score = view.public.board.rules, view.score
    values = np.array(payoffs(rules.options, rules.seats))
    if score and (endings := _endings(rules.options, view.seat, score)) is not None and np.ptp(endings):
        values = (1 - _MATCH_SHARE) * values + _MATCH_SHARE * (endings - endings.min()) / np.ptp(endings)
    return [*map(float, values)]


def _endings(options: Options, seat: int, score: Score) -> Array | None:
    """Estimate how well the seat ends the match after each place in this round, among equal players.

    It returns None while the end of the match is far off.
    """
    seats, target = len(score.totals), options.target_points or math.inf
    points = np.array(points_by_place(options, seats))
    rounds = min(score.rounds_left or _ROUNDS_AHEAD, _ROUNDS_AHEAD)
    if rounds != score.rounds_left and max(score.totals) + points.max() * _WINS_FROM_TARGET < target:
        return None
    # Every place is tried in the same simulated matches.
    places = np.random.default_rng(0).random((_MATCHES, rounds, seats)).argsort()
    others = np.delete(places[:, 0], seat, 1).argsort().argsort()
    endings = []
    for place in range(seats):
        places[:, 0] = np.insert(others + (others >= place), seat, place, 1)
        totals = np.cumsum(points[places], 1) + score.totals
        ended = totals.max(2) >= target
        ended[:, -1] = True
        # Equal totals go to the better place in the last round.
        final = (totals * seats - places)[np.arange(_MATCHES), ended.argmax(1)]
        beaten = (final < final[:, [seat]]).sum(1) / (seats - 1)
        endings.append((beaten + (beaten == 1)).mean())
    return np.array(endings)
