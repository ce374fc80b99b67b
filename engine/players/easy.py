"""The `easy` player: a fixed yardstick, so its choices must never change."""

from collections.abc import Iterable

from engine.moves import Move, move_of
from engine.plays import Play
from engine.position import Position
from engine.views import SeatView


def pick(position: Position, plays: Iterable[Play]) -> Play | None:
    """A play with no joker or stand-in if there is one, then the lowest, then the one with most cards."""
    return min(
        plays,
        key=lambda play: (play.has_joker or play.stand_ins > 0, position.strength(play), -play.size),
        default=None,
    )


def choose(view: SeatView) -> Move:
    return view.payment() if view.debt else move_of(pick(view.public.board, view.plays()))
