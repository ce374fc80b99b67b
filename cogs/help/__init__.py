"""Help and the tutorial."""

from cogs.core.extensions import Bot, add_cogs
from cogs.help.cog import Help
from cogs.help.tutorial import Tutorial

COGS = (Help, Tutorial)


async def setup(bot: Bot) -> None:
    await add_cogs(bot, COGS)
