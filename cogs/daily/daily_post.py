"""This module posts yesterday's top three and a Play button when each server's day begins."""

from functools import partial

import discord

from bot.daily.scores import DailyBoard
from bot.daily.views import Heading
from bot.servers.calendar import Day
from bot.servers.settings import ServerSettings
from bot.text.locales import language_for
from cogs.core.cog import server_language
from cogs.core.regular_post import RegularPost
from cogs.daily.screens import MOST_ON_PODIUM, post_screen
from cogs.delivery.outbox import Post
from cogs.delivery.rate_limiter import Priority


class DailyPost(RegularPost):
    channel_setting = "daily_channel"

    async def post(self, guild_id: int) -> float | None:
        if (guild := self.client.get_guild(guild_id)) is None:
            return None
        async with self.one_at_a_time:
            settings = await self.store.servers.settings(guild_id)
            if not settings.daily_channel:
                return None
            today = await self.dailies.today(guild_id, settings)
            # A change of time zone can bring back an earlier day, which is not posted after a later one.
            later = [await self.store.outbox.attempt(guild_id, f"daily {today.number + n}") for n in (1, 2)]
            if all(attempt.message_id is None for attempt in later):
                await self.outbox.send(await self._post_for(guild, settings, today))
        return today.ends_at

    async def _post_for(self, guild: discord.Guild, stored: ServerSettings, today: Day) -> Post:
        day, language = today.number, language_for(str(guild.preferred_locale))
        rules = await self.dailies.rules(guild.id, stored.localised(language), day)
        rows = await self.store.daily_entries.board(guild.id, DailyBoard.DAY, day - 1, MOST_ON_PODIUM + 1)
        heading = Heading(day, rules.preset, rules.rules_name)
        top = [row for row in rows if row.rank <= 3 and row.score]
        return Post(
            *(guild.id, stored.daily_channel, f"daily {day}", server_language(guild, stored)),
            partial(post_screen, heading, top),
            until=today.ends_at,
            priority=Priority.CHORE,
        )
