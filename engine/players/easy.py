"""The `easy` player: a fixed yardstick, so its choices must never change."""

from collections.abc import Iterable
from functools import partial

from engine.moves import Move, move_of
from engine.players.computer import Candidate
from engine.plays import Play
from engine.position import Position
from engine.views import SeatView


def pick(position: Position, plays: Iterable[Play]) -> Play | None:
    """A play with no joker or stand-in if there is one, then the lowest, then the one with most cards."""
    return min(plays, key=partial(_reluctance, position), default=None)


def _reluctance(position: Position, play: Play) -> tuple[bool, int, int]:
    return play.has_joker or play.stand_ins > 0, position.strength(play), -play.size


def choose(view: SeatView) -> Move:
    return view.payment() if view.debt else move_of(pick(view.public.board, view.plays()))


def analyse(view: SeatView) -> list[Candidate]:
    """It has only an order of preference, so each move scores one less than the one before."""
    if view.debt:
        return [Candidate(view.payment(), 0)]
    board = view.public.board
    moves = [*sorted(view.plays(), key=partial(_reluctance, board)), *[None] * bool(board.pile)]
    return [Candidate(move_of(move), -place) for place, move in enumerate(moves)]
