"""A server's settings that are not rules."""

from cogs.core.extensions import Bot, add_cogs
from cogs.server.cog import Server

COGS = (Server,)


async def setup(bot: Bot) -> None:
    await add_cogs(bot, COGS)
