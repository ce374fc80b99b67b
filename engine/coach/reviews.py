"""A round's verdicts, summed up."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from engine.coach.verdicts import Verdict

MOST_TURNING_POINTS = 3


@dataclass(frozen=True, slots=True)
class Review:
    """A move is known by its index in `verdicts`."""

    verdicts: tuple[Verdict, ...]
    accuracy: float | None
    """From 0 to 100, or None if every move was forced."""
    places: tuple[float, ...]
    """The expected place before the first move, and then after each."""
    turning_points: tuple[int, ...]
    """The costliest mistakes, in the order of play."""
    best_move: int | None
    bad_cards: bool
    """Whether a poor finish was to be expected from the start."""


def summarise(verdicts: Sequence[Verdict], seats: int, place: int) -> Review:
    """`place` is where the seat finished, counting from 1."""
    chosen = [verdict for verdict in verdicts if not verdict.forced]
    places = [first.place - first.cost for first in verdicts[:1]] + [verdict.place for verdict in verdicts]
    mistakes = [index for index, verdict in enumerate(verdicts) if verdict.mistake]
    costliest = sorted(mistakes, key=lambda index: -verdicts[index].cost)[:MOST_TURNING_POINTS]
    stood_out = [index for index, verdict in enumerate(verdicts) if verdict.gain]
    poor = 1 + 0.65 * (seats - 1)
    return Review(
        verdicts=tuple(verdicts),
        accuracy=100 * math.exp(-15 * fmean(v.cost for v in chosen) / (seats - 1)) if chosen else None,
        places=tuple(places),
        turning_points=tuple(sorted(costliest)),
        best_move=max(stood_out, key=lambda index: verdicts[index].gain, default=None),
        bad_cards=bool(places) and min(places[0], place) >= poor,
    )
