"""Boards, stats and seasons."""

from cogs.core.extensions import Bot, add_cogs
from cogs.leaderboard.cog import Boards
from cogs.leaderboard.seasons import Seasons

COGS = (Boards, Seasons)


async def setup(bot: Bot) -> None:
    await add_cogs(bot, COGS)
