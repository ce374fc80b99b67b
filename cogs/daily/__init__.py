"""This feature is the daily deal: playing it, its boards, its daily post and its settings."""

from cogs.core.extensions import Bot, add_cogs
from cogs.daily.cog import Daily
from cogs.daily.daily_post import DailyPost
from cogs.daily.samples import samples
from cogs.daily.settings import DailySettings

__all__ = ["COGS", "samples", "setup"]

COGS = (Daily, DailySettings, DailyPost)


async def setup(bot: Bot) -> None:
    await add_cogs(bot, COGS)
