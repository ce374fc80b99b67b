"""This feature holds a server's activity, and its settings other than rules, such as channels and roles."""

from cogs.core.extensions import Bot, add_cogs
from cogs.servers.activity import Activity
from cogs.servers.downloads import Downloads
from cogs.servers.orders import OrderListEditor
from cogs.servers.roles import Roles
from cogs.servers.samples import samples
from cogs.servers.settings import Server
from cogs.servers.time_zone import TimeZone
from cogs.servers.weekly_post import WeeklyPost

__all__ = ["COGS", "samples", "setup"]

COGS = (Server, Roles, TimeZone, OrderListEditor, Activity, Downloads, WeeklyPost)


async def setup(bot: Bot) -> None:
    await add_cogs(bot, COGS)
