"""The moments of a round at which one seat had to move."""

from typing import NamedTuple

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
