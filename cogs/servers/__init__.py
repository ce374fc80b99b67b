"""This feature holds a server's settings other than its rules, such as channels, roles and time zone."""

from cogs.core.extensions import Bot, add_cogs
from cogs.servers.orders import OrderListEditor
from cogs.servers.roles import Roles
from cogs.servers.samples import samples
from cogs.servers.settings import Server
from cogs.servers.time_zone import TimeZone

__all__ = ["COGS", "samples", "setup"]

COGS = (Server, Roles, TimeZone, OrderListEditor)


async def setup(bot: Bot) -> None:
    await add_cogs(bot, COGS)
