"""A server's settings that are not rules."""

from cogs.core.extensions import Bot, add_cogs
from cogs.server.cog import Server
from cogs.server.roles import Roles

COGS = (Server, Roles)


async def setup(bot: Bot) -> None:
    await add_cogs(bot, COGS)
