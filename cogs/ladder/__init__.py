"""This feature is the ladder: choosing a rung, playing it, and the server's board."""

from cogs.core.extensions import Bot, add_cogs
from cogs.ladder.cog import Ladder
from cogs.ladder.samples import samples

__all__ = ["COGS", "samples", "setup"]

COGS = (Ladder,)


async def setup(bot: Bot) -> None:
    await add_cogs(bot, COGS)
