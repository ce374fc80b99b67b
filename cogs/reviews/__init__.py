"""This feature shows the coach's review of a finished round, and drills the mistakes in it."""

from cogs.core.extensions import Bot, add_cogs
from cogs.reviews.cog import Coach
from cogs.reviews.drill import Drilling
from cogs.reviews.samples import samples

__all__ = ["COGS", "samples", "setup"]

COGS = (Coach, Drilling)


async def setup(bot: Bot) -> None:
    await add_cogs(bot, COGS)
