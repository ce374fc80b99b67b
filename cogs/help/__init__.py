"""This feature holds the help pages, the tutorial, the More menu and the welcome to a new server."""

from cogs.core.extensions import Bot, add_cogs
from cogs.help.cog import Help
from cogs.help.samples import samples
from cogs.help.tutorial import Tutorial
from cogs.help.welcome import Welcome

__all__ = ["COGS", "samples", "setup"]

COGS = (Help, Tutorial, Welcome)


async def setup(bot: Bot) -> None:
    await add_cogs(bot, COGS)
