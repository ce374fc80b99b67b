"""This module finds who sat in each seat of a finished round, so that a review can name them."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from bot.boards.played_rounds import PlayedRound
from bot.text.computers import nickname
from bot.text.render_options import RenderOptions
from cogs.core.context import Context
from cogs.core.table_cog import TableCog
from engine.records import Record, RefusedMove


class Seated(NamedTuple):
    name: str | None
    """The name is None for a computer, and empty for someone who is forgotten or unknown."""
    nickname: int = 0


def seat_names(seated: Sequence[Seated], render: RenderOptions) -> list[str]:
    return [
        nickname(index) if name is None else render.person(name, seat)
        for seat, (name, index) in enumerate(seated)
    ]


async def seated_in(cog: TableCog, ctx: Context, played: PlayedRound) -> list[Seated]:
    """List a round's players by seat."""
    for past in await cog.store.history.rounds(played.match_id, played.number, played.number):
        return [Seated(player.name, player.nickname) for player in past.players]
    with suppress(RefusedMove):
        if seated := await _at_practice(cog, ctx, played):
            return seated
    return [Seated("")] * len(played.record["hands"])


async def _at_practice(cog: TableCog, ctx: Context, played: PlayedRound) -> list[Seated] | None:
    """List a practice round's players. Its table keeps only the last seating, so reseating is undone."""
    live = await cog.registry.practice.use(ctx.guild_id, ctx.user_id, played.match_id)
    if live is None:
        return None
    table = live.table
    players = [table.at_seat(seat) for seat in range(len(table.match.seating))]
    if table.match.moves_seats and not table.practice.given:
        for number in reversed(range(played.number, table.round_number)):
            earlier = await cog.store.played_rounds.find(ctx.guild_id, ctx.user_id, played.match_id, number)
            if earlier is None:
                return None
            order = Record.model_validate(earlier.record).round().position.out
            players = [players[order.index(seat)] for seat in range(len(order))]
    return [Seated(player.person.name if player.person else None, player.nickname) for player in players]
