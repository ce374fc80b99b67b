"""This module finds who can complete a four of a kind out of turn, and whether a computer wants to."""

import logging
from collections.abc import Iterator
from typing import NamedTuple

from bot.tables.table import Table
from engine.legality import plays_out_of_turn
from engine.moves import Move, move_of
from engine.players.levels import completion
from engine.position import Position
from engine.round import Round
from engine.views import SeatView, seat_view

log = logging.getLogger(__name__)


class Completion(NamedTuple):
    seat: int
    move: Move


def is_open(round_: Round, seat: int, move: Move) -> bool:
    position = round_.position
    return move in map(move_of, plays_out_of_turn(position, seat, position.hands[seat]))


def able_seats(position: Position) -> Iterator[int]:
    """Yield the seats that could play out of turn, in the order of play."""
    if position.turn is None or not position.rules.out_of_turn:
        return
    for step in range(1, position.rules.seats):
        seat = (position.turn + step * position.direction) % position.rules.seats
        if plays_out_of_turn(position, seat, position.hands[seat]):
            yield seat


def by_computer(table: Table, view: SeatView) -> Move | None:
    """Return the move that a computer in this seat would play out of turn, or None if it would make none."""
    try:
        return completion(table.at_seat(view.seat).level, view)
    except Exception as error:
        # The round goes on without this move. Only the error's type is logged, since its text could name
        # cards.
        log.error("A computer at table %d could not complete (%s)", table.id, type(error).__name__)
        return None


def by_computers(table: Table, round_: Round) -> Iterator[Completion]:
    for seat in able_seats(round_.position):
        move = by_computer(table, seat_view(round_, seat))
        if move and is_open(round_, seat, move):
            yield Completion(seat, move)


def invites_people(table: Table, round_: Round) -> bool:
    """Return whether the public cards leave a human a chance to complete a four that is partly played."""
    position = round_.position
    return position.in_a_row > 1 and any(
        hand and table.at_seat(seat).is_present and plays_out_of_turn(position, seat, position.unseen)
        for seat, hand in enumerate(position.hands)
    )
