"""What each place in a round is worth to a seat."""

import math

import numpy as np

from engine.options import Options
from engine.players.network import Array
from engine.scoring import points_by_place
from engine.views import Score, SeatView

FIRST_PLACE_BONUS = 0.08
"""First place is worth more than its points, because it makes the next round easier."""
_PRESIDENCY_THAT_FALLS = -0.15
"""But less where a President who does not win again comes last."""
_STANDING = 0.15
"""The share of a place's worth that is the place itself, whatever it scores."""
_MATCH = 0.8
"""The share that is the match's, once its end is near."""
_ROUNDS_AHEAD, _NEAR, _MATCHES = 4, 2, 256


def payoffs(options: Options, seats: int) -> list[float]:
    """What each place is worth: about 1 for the first, and 0 for the last."""
    points = points_by_place(options, seats)
    spread = max(points) - min(points)
    share = _STANDING if spread else 1
    worth = [
        share * (1 - place / (seats - 1)) + (1 - share) * (won - min(points)) / (spread or 1)
        for place, won in enumerate(points)
    ]
    first = worth[0] + (_PRESIDENCY_THAT_FALLS if options.capital_fall else FIRST_PLACE_BONUS)
    # It never throws a round.
    return [max(first, worth[1] + FIRST_PLACE_BONUS), *worth[1:]]


def payoffs_for(view: SeatView) -> list[float]:
    """As the match nears its end, a place is worth what it does for the seat's final standing."""
    rules, score = view.public.board.rules, view.score
    worth = np.array(payoffs(rules.options, rules.seats))
    if score and (endings := _endings(rules.options, view.seat, score)) is not None and np.ptp(endings):
        worth = (1 - _MATCH) * worth + _MATCH * (endings - endings.min()) / np.ptp(endings)
    return [*map(float, worth)]


def _endings(options: Options, seat: int, score: Score) -> Array | None:
    """By place in this round, how well the seat ends a match of equals. None while its end is far off."""
    seats, target = len(score.totals), options.target_points or math.inf
    points = np.array(points_by_place(options, seats))
    rounds = min(score.rounds_left or _ROUNDS_AHEAD, _ROUNDS_AHEAD)
    if rounds != score.rounds_left and max(score.totals) + points.max() * _NEAR < target:
        return None
    # Every place is tried in the same imagined matches.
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
