"""This feature lets the application's owner try the bot's screens and assumptions on the real Discord."""

from cogs.core.extensions import Bot, add_cogs
from cogs.self_test.cog import SelfTest

COGS = (SelfTest,)


async def setup(bot: Bot) -> None:
    await add_cogs(bot, COGS)
