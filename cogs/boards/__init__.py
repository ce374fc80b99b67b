"""This feature shows leaderboards, stats, seasons and the history of past matches."""

from cogs.boards.history import History
from cogs.boards.leaderboard import Boards
from cogs.boards.samples import samples
from cogs.boards.seasons import Seasons
from cogs.core.extensions import Bot, add_cogs

__all__ = ["COGS", "samples", "setup"]

COGS = (Boards, Seasons, History)


async def setup(bot: Bot) -> None:
    await add_cogs(bot, COGS)
