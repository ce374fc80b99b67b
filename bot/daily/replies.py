"""A day's replies. The first answer to a position is stored, and every later player gets the same."""

from contextlib import suppress
from typing import NamedTuple

from bot.daily.rivals import answer, position_key, replies_from
from bot.storage.daily_days import DailyDays
from engine.moves import IllegalMove, Move, parse_move
from engine.round import Round, step
from engine.views import seat_view


class Replies(NamedTuple):
    days: DailyDays
    guild_id: int
    day: int

    async def to(self, round_: Round, seat: int) -> Move | None:
        """The move of the computer in `seat`. None lets a chance to complete a four go by."""
        key = (self.guild_id, self.day, position_key(round_.position, seat))
        if (stored := await self.days.reply(*key)) is None:
            await self.days.add_replies(self.guild_id, self.day, replies_from(round_, seat))
            stored = await self.days.reply(*key)
        if not stored:
            return None
        with suppress(IllegalMove):  # A rule may have been corrected since it was stored.
            return step(round_.position.copy(), seat, parse_move(stored))
        return answer(seat_view(round_, seat))
