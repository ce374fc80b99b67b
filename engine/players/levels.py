"""A move for any level."""

from random import Random

from engine.moves import Move
from engine.players import Level, easy, expert, normal
from engine.views import SeatView


def choose(level: Level, view: SeatView, rng: Random) -> Move:
    """The same view and generator always give the same move."""
    return expert.choose(view, rng) if level is Level.EXPERT else choose_at_once(level, view)


def choose_at_once(level: Level, view: SeatView) -> Move:
    """A move with no search, for when nobody can wait: an expert plays as `normal`."""
    return easy.choose(view) if level is Level.EASY else normal.choose(view)
