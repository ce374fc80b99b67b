"""Past matches and their replays."""

from cogs.core.extensions import Bot, add_cogs
from cogs.history.cog import History

COGS = (History,)


async def setup(bot: Bot) -> None:
    await add_cogs(bot, COGS)
