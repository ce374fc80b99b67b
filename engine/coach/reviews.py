"""A review sums up the coach's verdicts on each move that one seat made in a round."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from engine.coach.reasons import Fact, Reason, about, weightiest
from engine.moves import Move, Verb, parse_move
from engine.round import Round, apply, start
from engine.views import SeatView, seat_view


class Decision(NamedTuple):
    """This is a moment at which a seat had to move, with the move that it made."""

    after: int
    """This many of the round's moves came before it."""
    view: SeatView
    move: Move


def decisions(round_: Round, seat: int) -> list[Decision]:
    """List the moments at which a seat had to move.

    Forced moves are among them. A completion out of turn is not, since nobody is asked for one.
    """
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
    """A verdict is the coach's judgement of one move.

    Its moves are written as in a record. Its places count from 1, and are what the seat could expect at the
    time.
    """

    played: str
    best: str
    """This is the move that did best, which may be `played` itself."""
    place: float
    """The seat could expect this place after the move that it played."""
    cost: float = 0.0
    """The move was this many places worse than `best`."""
    forced: bool = False
    mistake: bool = False
    """The cost is too large to be the coach's own sampling noise."""
    gain: float = 0.0
    """If the move stood out, it was this many places better than `runner_up`."""
    runner_up: str = ""
    merit: Reason | None = None
    """For a mistake or a move that stood out, this may say what is good about `best`."""
    flaws: tuple[Reason, ...] = ()
    """These may say what is bad about `worse`."""
    error: float = 0.0
    """This is the standard error of `place`."""
    mattered: bool = True
    """This is False if every move that was tried ended the same way."""

    @property
    def worse(self) -> str:
        """Return the move that `best` is compared with."""
        return self.runner_up or self.played

    @property
    def reason(self) -> Reason | None:
        """Return the one reason to give, which is a merit of `best` unless it is among `flaws`.

        Where no fact about the position tells the moves apart, it names the cards that `best` keeps.
        """
        reason = weightiest(filter(None, (*self.flaws, self.merit)))
        if reason is None or reason.fact is not Fact.ENDS_BETTER:
            return reason
        best, worse = parse_move(self.best), parse_move(self.worse)
        ours, theirs = (Counter(face.card for face in move.faces) for move in (best, worse))
        kept, spent = list((theirs - ours).elements()), list((ours - theirs).elements())
        if best.verb is Verb.NAME or not kept:
            return None
        return about(Fact.KEEPS_INSTEAD, kept, spent) if spent else about(Fact.SAVES_CARDS, kept)


MOST_TURNING_POINTS = 3

# The next three values are shares of the distance from first place to last.
_HALVING_COST = 0.05
"""Each time a player's average choice costs this much more, their accuracy halves."""
_LUCK_A_TURN = 0.08
"""The others' moves usually shift a seat's expected place by this much between two of its turns."""
_POOR = 0.65
"""A finish is poor if it is at least this far down."""


@dataclass(frozen=True, slots=True)
class Review:
    """This sums up one seat's round. It refers to each move by its index in `verdicts`."""

    verdicts: tuple[Verdict, ...]
    accuracy: float | None
    """This runs from 0 to 100. It is None if no choice made a difference."""
    places: tuple[float, ...]
    """These are the expected places before the first move, and then after each move."""
    turning_points: tuple[int, ...]
    """These are the costliest mistakes, in the order of play."""
    best_move: int | None
    bad_cards: bool
    """The seat finished poorly, and that was to be expected from the start."""


def summarise(verdicts: Sequence[Verdict], seats: int, place: int) -> Review:
    """Build a review from a seat's verdicts. `place` is where the seat finished, counting from 1."""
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
    """Smooth the expected places with a Kalman smoother.

    An uncertain place is drawn towards its neighbours, but the cost of a mistake is kept as a step.
    """
    if not verdicts:
        return ()
    steps = [verdict.cost if verdict.mistake else 0.0 for verdict in verdicts]
    luck = (_LUCK_A_TURN * (seats - 1)) ** 2
    places, variances = [verdicts[0].place], [verdicts[0].error ** 2]
    for verdict, step in zip(verdicts[1:], steps[1:], strict=True):
        expected, variance = places[-1] + step, variances[-1] + luck
        gain = variance / (variance + verdict.error**2)
        places.append(expected + gain * (verdict.place - expected))
        variances.append(variance * (1 - gain))
    for index in reversed(range(len(places) - 1)):
        residual = places[index + 1] - steps[index + 1] - places[index]
        places[index] += residual * variances[index] / (variances[index] + luck)
    return tuple(min(max(place, 1.0), float(seats)) for place in (places[0] - steps[0], *places))
