"""At a practice table the computers reply at once, as part of the press that they answer."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from functools import partial
from random import Random
from typing import TypeAlias

from bot.tables import completions, heavy_work, practice, turns
from bot.tables.search_pool import SearchPool
from bot.tables.states import Phase, Source
from bot.tables.table import Table
from engine.moves import PASS, Move
from engine.players.levels import COMPUTERS
from engine.views import SeatView, seat_view

log = logging.getLogger(__name__)

Reply: TypeAlias = Callable[[Table, SeatView], Awaitable[Move | None]]
"""A computer's move. Out of turn None declines, and on its turn None asks for a move with no search."""

THINKING_SECONDS = 4
"""Once one press has waited this long, experts do not search until the next."""


def usual_reply(search_pool: SearchPool, rng: Random) -> Reply:
    """For one press."""
    until = time.monotonic() + THINKING_SECONDS

    async def reply(table: Table, view: SeatView) -> Move | None:
        if not view.to_act:
            return completions.by_computer(table, view)
        level = table.at_seat(view.seat).level
        if not COMPUTERS[level].searches or turns.only_computers_left(table) or time.monotonic() > until:
            return None
        try:
            return await search_pool.think(level, view, rng.getrandbits(64))
        except Exception as error:
            # The error's own text could name cards.
            log.error("A computer at table %d could not think (%s)", table.id, type(error).__name__)
            return None

    return reply


async def replied(table: Table, reply: Reply) -> Table:
    """The table once its player has something to decide, or the round is over."""
    while table.phase is Phase.PLAYING and (after := await _next_move(table, reply)):
        table = after
        await asyncio.sleep(0)  # A round among many computers is long enough to hold up other tables.
    return table


async def _next_move(table: Table, reply: Reply) -> Table | None:
    if practice.offers_completion(table):
        return None
    round_, own = turns.running(table), practice.own_seat(table)
    for seat in completions.able_seats(round_.position):
        move = None if seat == own else await reply(table, seat_view(round_, seat))
        if move and completions.is_open(round_, seat, move):
            return turns.make_move(table, seat, move, Source.COMPUTER)
    for seat in round_.position.to_act():
        if seat != own:
            thought = await reply(table, turns.computer_view(table, seat))
            return await heavy_work.run(partial(turns.computer_move, table, seat, thought))
    return turns.make_move(table, own, PASS, Source.PLAYER) if turns.passes_unasked(table, own) else None
