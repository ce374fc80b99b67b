"""A server's settings that are not rules."""

from cogs.core.extensions import Bot, add_cogs
from cogs.server.cog import Server
from cogs.server.roles import Roles
from cogs.server.time_zone import TimeZone

COGS = (Server, Roles, TimeZone)


async def setup(bot: Bot) -> None:
    await add_cogs(bot, COGS)
