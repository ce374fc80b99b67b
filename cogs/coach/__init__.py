"""The coach's review of a finished round."""

from cogs.coach.cog import Coach
from cogs.core.extensions import Bot, add_cogs

COGS = (Coach,)


async def setup(bot: Bot) -> None:
    await add_cogs(bot, COGS)
