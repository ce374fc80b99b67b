"""This module chooses the computers' moves in a daily deal.

The first reply to a position is stored, so that every later player gets the same one.
"""

import hashlib
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from bot.daily.days import DailyDays
from bot.tables.completions import able_seats
from engine.cards import hand_text
from engine.moves import IllegalMove, Move, parse_move
from engine.players import Level
from engine.players.levels import choose_at_once, completion
from engine.position import Position
from engine.round import Round, apply, step
from engine.views import SeatView, seat_view

SEAT = 0
"""The human always plays this seat."""
RIVALS = Level.NORMAL


def asked(position: Position) -> Iterator[int]:
    """Yield the seats that may move, in the order in which a practice table asks them."""
    yield from sorted(able_seats(position), key=lambda seat: seat != SEAT)
    yield from sorted(position.to_act(), key=lambda seat: seat == SEAT)


def answer(view: SeatView) -> Move | None:
    """Choose a computer's move. Out of turn, None means that it does not complete a four of a kind."""
    return choose_at_once(RIVALS, view) if view.to_act else completion(RIVALS, view)


def position_key(board: Position, seat: int) -> int:
    """Return the key under which the reply to a position is stored. It must not change between releases."""
    pile = board.pile
    parts = (
        *(seat, board.turn, *map(hand_text, board.hands)),
        *((pile.text, board.beaten and board.beaten.text, board.owner) if pile else ()),
        *(board.in_a_row, board.passed, board.locked_out),
        *(int(board.revolution), int(board.reversed), board.direction),
        [(lock.rule, lock.value) for lock in board.locks],
        [(debt.seat, debt.cards, debt.to) for debt in board.debts],
        *(list(board.out), list(board.demoted)),
    )
    return int.from_bytes(hashlib.blake2b(repr(parts).encode(), digest_size=8).digest(), signed=True)


def replies_from(round_: Round, seat: int) -> dict[int, str]:
    """Work out a computer's move and those that follow until the human's turn, to be stored in one write."""
    replies: dict[int, str] = {}
    waiting = iter([seat])
    # An illegal move ends the replies here, and the table falls back to its default move.
    with suppress(IllegalMove):
        while (mover := next(waiting, None)) is not None:
            if mover == SEAT:
                continue
            move = answer(seat_view(round_, mover))
            replies[position_key(round_.position, mover)] = str(move or "")
            if move:
                round_, _ = apply(round_, mover, move)
                waiting = asked(round_.position)
    return replies


class Replies(NamedTuple):
    days: DailyDays
    guild_id: int
    day: int

    async def to(self, round_: Round, seat: int) -> Move | None:
        """Return the stored move of the computer in `seat`, storing one first if there is none.

        None means that it does not play out of turn.
        """
        key = (self.guild_id, self.day, position_key(round_.position, seat))
        if (stored := await self.days.reply(*key)) is None:
            await self.days.add_replies(self.guild_id, self.day, replies_from(round_, seat))
            stored = await self.days.reply(*key)
        if not stored:
            return None
        with suppress(IllegalMove):  # A rule may have been corrected since the reply was stored.
            return step(round_.position.copy(), seat, parse_move(stored))
        return answer(seat_view(round_, seat))
