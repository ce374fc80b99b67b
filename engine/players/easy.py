"""This is the `easy` player. Other players are measured against it, so its choices must never change."""

from collections.abc import Iterable
from functools import partial

from engine.moves import Move, move_of
from engine.players import Candidate
from engine.players.fouls import fair_payment, fair_plays
from engine.plays import Play
from engine.position import Position
from engine.round import weakest_payment
from engine.views import SeatView


def pick(position: Position, plays: Iterable[Play]) -> Play | None:
    """Choose a play with no joker or stand-in if there is one, then the lowest, then the longest."""
    return min(plays, key=partial(_preference, position), default=None)


def _preference(position: Position, play: Play) -> tuple[bool, int, int]:
    return play.has_joker or play.stand_ins > 0, position.strength(play), -play.size


def choose(view: SeatView) -> Move:
    board = view.public.board
    if debt := view.debt:
        return view.payment(fair_payment(board, view.hand, debt, weakest_payment(board, view.hand, debt)))
    return move_of(pick(board, fair_plays(board, view.hand, view.plays())))


def analyse(view: SeatView) -> list[Candidate]:
    """List the moves in order of preference. `easy` has no scores, so each gets one less than the last."""
    if view.debt:
        return [Candidate(choose(view), 0)]
    board = view.public.board
    plays = fair_plays(board, view.hand, view.plays())
    moves: list[Play | None] = [*sorted(plays, key=partial(_preference, board))]
    if board.pile:
        moves.append(None)
    return [Candidate(move_of(move), -place) for place, move in enumerate(moves)]
