"""This feature shows the coach's review of a finished round."""

from cogs.core.extensions import Bot, add_cogs
from cogs.reviews.cog import Coach
from cogs.reviews.samples import samples

__all__ = ["COGS", "samples", "setup"]

COGS = (Coach,)


async def setup(bot: Bot) -> None:
    await add_cogs(bot, COGS)
