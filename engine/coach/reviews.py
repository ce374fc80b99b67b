"""A round's verdicts, summed up."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from engine.coach.reasons import Reason
from engine.moves import Move, parse_move
from engine.round import Round, apply, start
from engine.views import SeatView, seat_view


class Decision(NamedTuple):
    after: int
    """How many of the round's moves came before it."""
    view: SeatView
    move: Move


def decisions(round_: Round, seat: int) -> list[Decision]:
    """Forced moves are among them. A completion out of turn is not, since nobody is asked for one."""
    found, so_far = [], start(round_.deal)
    for after, written in enumerate(round_.moves):
        number, _, text = written.partition(" ")
        mover, move = int(number), parse_move(text)
        if mover == seat and seat in so_far.position.to_act():
            found.append(Decision(after, seat_view(so_far, seat), move))
        so_far, _ = apply(so_far, mover, move)
    return found


@dataclass(frozen=True, slots=True)
class Verdict:
    """Moves are in record form. Places count from 1, and are what the seat could expect then."""

    played: str
    best: str
    """The same as `played`, unless another move did better."""
    place: float
    """The expected place after the move played."""
    cost: float = 0.0
    """How many places worse than `best` it was."""
    forced: bool = False
    mistake: bool = False
    """Whether the cost is beyond the coach's own noise."""
    gain: float = 0.0
    """If the move stood out, how many places better it was than `runner_up`."""
    runner_up: str = ""
    merit: Reason | None = None
    """For a mistake or a move that stood out: what is good about `best`, unless `flaws` say it all."""
    flaws: tuple[Reason, ...] = ()
    """For a mistake: what is bad about `played`."""
    error: float = 0.0
    """The standard error of `place`."""
    mattered: bool = True
    """False if every move that was tried ended the same way."""


MOST_TURNING_POINTS = 3

# These are shares of the way from first place to last.
_HALVING_COST = 0.05
"""Each time a player's average choice costs this much more, their accuracy halves."""
_LUCK_A_TURN = 0.08
"""How far the others' moves usually shift a seat's expected place between two of its turns."""
_POOR = 0.65


@dataclass(frozen=True, slots=True)
class Review:
    """A move is known by its index in `verdicts`."""

    verdicts: tuple[Verdict, ...]
    accuracy: float | None
    """From 0 to 100, or None if no choice made a difference."""
    places: tuple[float, ...]
    """The expected place before the first move, and then after each."""
    turning_points: tuple[int, ...]
    """The costliest mistakes, in the order of play."""
    best_move: int | None
    bad_cards: bool
    """Whether a poor finish was to be expected from the start."""


def summarise(verdicts: Sequence[Verdict], seats: int, place: int) -> Review:
    """`place` is where the seat finished, counting from 1."""
    costs = [verdict.cost / (seats - 1) for verdict in verdicts if verdict.mattered and not verdict.forced]
    places = _smoothed(verdicts, seats)
    mistakes = [index for index, verdict in enumerate(verdicts) if verdict.mistake]
    costliest = sorted(mistakes, key=lambda index: -verdicts[index].cost)[:MOST_TURNING_POINTS]
    stood_out = [index for index, verdict in enumerate(verdicts) if verdict.gain]
    return Review(
        verdicts=tuple(verdicts),
        accuracy=100 * 0.5 ** (fmean(costs) / _HALVING_COST) if costs else None,
        places=places,
        turning_points=tuple(sorted(costliest)),
        best_move=max(stood_out, key=lambda index: verdicts[index].gain, default=None),
        bad_cards=bool(places) and min(places[0], place) >= 1 + _POOR * (seats - 1),
    )


def _smoothed(verdicts: Sequence[Verdict], seats: int) -> tuple[float, ...]:
    """A Kalman smoother: an uncertain place leans on its neighbours, and a mistake's cost is a known step."""
    if not verdicts:
        return ()
    steps = [verdict.cost * verdict.mistake for verdict in verdicts]
    luck = (_LUCK_A_TURN * (seats - 1)) ** 2
    places, doubts = [verdicts[0].place], [verdicts[0].error ** 2]
    for verdict, step in zip(verdicts[1:], steps[1:], strict=True):
        expected, doubt = places[-1] + step, doubts[-1] + luck
        trust = doubt / (doubt + verdict.error**2)
        places.append(expected + trust * (verdict.place - expected))
        doubts.append(doubt * (1 - trust))
    for index in reversed(range(len(places) - 1)):
        surprise = places[index + 1] - steps[index + 1] - places[index]
        places[index] += surprise * doubts[index] / (doubts[index] + luck)
    return tuple(min(max(place, 1.0), float(seats)) for place in (places[0] - steps[0], *places))
