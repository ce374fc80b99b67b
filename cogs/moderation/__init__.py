"""This feature lets moderators remove, bar or hide members and void matches, and logs what they do."""

from cogs.core.extensions import Bot, add_cogs
from cogs.moderation.acts import Acts
from cogs.moderation.overview import Overview
from cogs.moderation.samples import samples

__all__ = ["COGS", "samples", "setup"]

COGS = (Overview, Acts)


async def setup(bot: Bot) -> None:
    await add_cogs(bot, COGS)
