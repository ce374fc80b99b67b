"""Posts yesterday's top three and today's button as each server's day turns, and never twice.

A try is stored before it is made. If its answer is lost, to a kill or otherwise, the next try first looks for
the post in the channel, and repeats the nonce.
"""

import asyncio
import logging
from datetime import UTC, datetime
from functools import partial

import discord

from bot.daily.posts import DuePost
from bot.daily.scores import DailyBoard
from bot.daily.views import Heading
from bot.db.database import StorageError
from bot.runtime.timers import Timer
from bot.servers.settings import ServerSettings
from bot.text.locales import language_for
from cogs.core.cog import Services
from cogs.core.errors import REQUEST_ERRORS, describe, failure_of
from cogs.core.permissions import posting_problem
from cogs.daily import ids
from cogs.daily.screens import MOST_ON_PODIUM, post_screen
from cogs.delivery.rate_limiter import Priority
from cogs.delivery.services import paced_request
from cogs.delivery.single_post import post_single

log = logging.getLogger(__name__)

NONCE_SECONDS = 120
"""Discord says that it knows a nonce for "a few minutes"."""
_RETRY_SECONDS, _REFUSED_SECONDS = 30, 60 * 60
_IDLE_SECONDS = 6 * 60 * 60
"""The longest sleep. Undoing a change of settings can turn posts back on, and wakes nothing."""
_CLOCK_ERROR_SECONDS = 60


class Poster:
    def __init__(self, services: Services) -> None:
        self._store, self._dailies, self._serves = services.store, services.dailies, services.config.serves
        self._delivery = services.publisher.services
        self._timer = Timer()
        self._posting = asyncio.Lock()

    def wake(self) -> None:
        self._delivery.background.run(self._post_all())

    def stop(self) -> None:
        self._timer.cancel()

    async def _post_all(self) -> None:
        now = self._dailies.now
        async with self._posting:
            self._timer.set(_REFUSED_SECONDS, self.wake)  # In case of a fault below.
            try:
                for post in await self._due(now()):
                    await self._store.daily_posts.save(await self._post_if_owed(post))
                coming = await self._due(now() + _IDLE_SECONDS)
                wait = coming[0].due_at - now() if coming else _IDLE_SECONDS
            except StorageError as error:
                log.error("The daily posts are put off: %s", error)
                wait = _RETRY_SECONDS
            self._timer.set(max(wait, 0), self.wake)

    async def _due(self, by: float) -> list[DuePost]:
        return [post for post in await self._store.daily_posts.due(by) if self._serves(post.guild_id)]

    async def _post_if_owed(self, post: DuePost) -> DuePost:
        """Gives what to store."""
        guild, now = self._delivery.client.get_guild(post.guild_id), int(self._dailies.now())
        settings = await self._store.servers.settings(post.guild_id)
        today = await self._dailies.today(post.guild_id, settings)
        done = DuePost(post.guild_id, today.ends_at, max(today.number, post.day), None)
        tried_at = post.tried_at if post.day == today.number else None
        if post.day >= today.number and not tried_at:
            return done
        if guild is None or posting_problem(guild, settings.daily_channel):
            return post._replace(due_at=min(now + _REFUSED_SECONDS, today.ends_at))
        unsure = DuePost(guild.id, now + _RETRY_SECONDS, today.number, tried_at or now)
        try:
            if tried_at and await self._would_double(guild, settings.daily_channel, today.number, tried_at):
                return done
            await self._store.daily_posts.save(unsure)
            await self._send(guild, settings, today.number)
        except REQUEST_ERRORS as error:
            log.warning("Server %d's daily post was not made (%s)", guild.id, describe(error))
            if failure_of(error).passes:
                return unsure
            later = unsure._replace(due_at=min(now + _REFUSED_SECONDS, today.ends_at))
            return later if tried_at else later._replace(day=today.number - 1, tried_at=None)
        return done

    async def _would_double(self, guild: discord.Guild, channel_id: int, day: int, tried_at: int) -> bool:
        """With no way to read the channel and a lapsed nonce, a post too few is better than one too many."""
        channel = guild.get_channel(channel_id)
        if not (
            isinstance(channel, discord.TextChannel)
            and channel.permissions_for(guild.me).read_message_history
        ):
            return self._dailies.now() - tried_at > NONCE_SECONDS
        since = datetime.fromtimestamp(tried_at - _CLOCK_ERROR_SECONDS, UTC)
        async with paced_request(self._delivery, Priority.CHORE):
            own = [m async for m in channel.history(after=since, limit=100) if m.author.id == guild.me.id]
        wanted = repr(ids.daily_post(day))
        return any(wanted in repr(part.to_dict()) for message in own for part in message.components)

    async def _send(self, guild: discord.Guild, stored: ServerSettings, day: int) -> None:
        language = language_for(str(guild.preferred_locale))
        rules = await self._dailies.rules(guild.id, stored.localised(language), day)
        rows = await self._store.daily_entries.board(guild.id, DailyBoard.DAY, day - 1, MOST_ON_PODIUM + 1)
        heading, top = Heading(day, rules.preset, rules.rules_name), [row for row in rows if row.rank <= 3]
        draw, nonce = partial(post_screen, heading, top), f"{guild.id:x}d{day:x}"
        await post_single(self._delivery, stored.daily_channel, draw, stored.language or language, nonce)
