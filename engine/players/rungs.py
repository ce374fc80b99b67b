"""This module holds the ladder's rungs. Each plays as `normal` does, with more or less noise.

After any change to the network, run `python -m benchmarks.ladder`, and move the numbers in `RUNGS` until
every step passes.
"""

from random import Random
from typing import NamedTuple

from engine.moves import Move
from engine.players import Level, expert, normal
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
    return normal.with_noise(view, rung.noise, rng, searched)[0].move
