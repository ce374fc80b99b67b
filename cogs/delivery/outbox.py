"""The outbox posts a keyed message once, across retries and kills.

It stores which keys have been posted, and never a message's text. So a feature offers again at each start
whatever may still be owed, and the outbox leaves out what is already out. See docs/delivery.md.
"""

import asyncio
import logging
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from datetime import UTC, datetime
from functools import partial
from weakref import WeakValueDictionary

import aiohttp
import discord

from bot.outbox.store import EVERYONE, Attempt, Recipient
from bot.runtime.scheduler import TryAgain
from bot.text.render_options import RenderOptions
from cogs.core import payloads
from cogs.core.components import Draw, Screen, in_language
from cogs.core.errors import REQUEST_ERRORS, REQUEST_SECONDS, Failure, describe, failure_of
from cogs.core.plain_fallback import PlainFallback
from cogs.delivery.rate_limiter import Priority
from cogs.delivery.routes import post_in_channel
from cogs.delivery.services import DeliveryServices

log = logging.getLogger(__name__)

MENTIONS_A_MESSAGE = 80
"""This many mentions fit in a message's 2,000 characters, beside 160 characters of words."""
NONCE_SECONDS = 120
"""Discord says that it remembers a nonce for "a few minutes"."""
_CLOCK_ERROR_SECONDS = 60
_MOST_DIRECT_FAILURES = 3
_DIRECT_AT_ONCE = 8
_HOUR, _DAY = 60 * 60, 24 * 60 * 60


@dataclass(frozen=True)
class _Message:
    guild_id: int
    channel_id: int
    key: str
    """The key names the message within its server, and must be the same after a restart."""
    language: str
    _: KW_ONLY
    until: float | None = None
    """The message is dropped after this Unix time. Its key is kept for a week more, or else for a year."""
    wanted: Callable[[], bool] = lambda: True
    """This is asked before each try, and the message is dropped if it gives False."""
    priority: Priority = Priority.POST


@dataclass(frozen=True)
class Post(_Message):
    """A post is a message for a whole channel. It notifies only those whom `mentions` allows."""

    draw: Draw
    mentions: discord.AllowedMentions = payloads.NO_MENTIONS


@dataclass(frozen=True)
class Notice(_Message):
    """A notice is for certain people, each of whom is told once.

    Those who asked for direct messages get one each. The rest, and any who cannot be reached, are mentioned
    together in the channel, unless they have turned mentions off.
    """

    user_ids: Sequence[int]
    draw_direct: Callable[[int, RenderOptions], Screen]
    draw_mention: Callable[[Sequence[int], RenderOptions], Screen]
    mentions_a_message: int = MENTIONS_A_MESSAGE
    """A notice with many words lowers this, to leave room for them."""


class Outbox:
    """Most features call `offer`. A scheduled job can await `send` or `tell`, which raise `TryAgain`."""

    def __init__(self, services: DeliveryServices) -> None:
        self._services, self._store, self._now = services, services.store.outbox, services.scheduler.now
        self._channels: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        """A channel takes one post at a time, which keeps them in order."""
        self._direct_turn = asyncio.Semaphore(_DIRECT_AT_ONCE)

    def start(self) -> None:
        self._services.scheduler.every(_DAY, "outbox", lambda: self._store.prune(self._now()), first=_HOUR)

    def offer(self, message: Post | Notice) -> None:
        """Have a message sent in the background, and tried again for as long as it is worth sending."""

        async def deliver() -> None:
            await (self.send(message) if isinstance(message, Post) else self.tell(message))

        self._services.scheduler.soon(("outbox", message.guild_id, message.key), deliver)

    async def send(self, post: Post) -> int | None:
        """Try a post, unless it is out already. Give its `Attempt.message_id`, or None if it is dropped."""
        async with self._channels.setdefault(post.channel_id, asyncio.Lock()):
            attempt = await self._store.attempt(post.guild_id, post.key)
            if attempt.message_id is not None:
                return attempt.message_id
            return await self._post_publicly(post, [EVERYONE], attempt, post.draw, post.mentions)

    async def tell(self, notice: Notice, mention: Callable[[list[int]], None] | None = None) -> None:
        """Try a notice for all who have not had it. `mention` takes the place of the post in the channel."""
        untold = partial(self._store.untold, notice.guild_id, notice.key, notice.user_ids)
        direct = [self._tell_directly(notice, each) for each in await untold() if _is_direct(notice, each)]
        for outcome in await asyncio.gather(*direct, return_exceptions=True):
            if outcome is not None:
                raise outcome
        left = await untold()
        rest = [each for each in left if each.takes_mentions and not _is_direct(notice, each)]
        if mention is None:
            async with self._channels.setdefault(notice.channel_id, asyncio.Lock()):
                await self._mention(notice, rest)
        elif rest and self._is_worth_sending(notice):
            mention([each.user_id for each in rest])
            await self._note(notice, [each.person_id for each in rest], Attempt(notice.channel_id, 0))
        if self._is_worth_sending(notice) and any(_is_direct(notice, each) for each in left):
            raise TryAgain

    async def _tell_directly(self, notice: Notice, recipient: Recipient) -> None:
        services, user_id = self._services, recipient.user_id
        async with self._direct_turn:
            if not self._is_worth_sending(notice):
                return
            draw = partial(in_language, recipient.direct_language or "", partial(notice.draw_direct, user_id))
            try:
                async with services.paced_request(notice.priority):
                    inbox = await services.client.create_dm(discord.Object(user_id))
                await self._post_once(notice, inbox, [recipient.person_id], recipient.attempt, draw)
            except REQUEST_ERRORS as error:
                log.warning("A direct message about %s was not sent (%s)", notice.key, describe(error))
                failure = failure_of(error)
                failures = recipient.direct_failures + 1 if failure.is_transient else _MOST_DIRECT_FAILURES
                await self._store.note_direct_failures(
                    notice.guild_id, notice.key, self._kept_until(notice), recipient.person_id, failures
                )
                if failure is Failure.NO_ACCESS:
                    # Each refusal counts towards a ban, so they get no more until they ask again.
                    await services.store.direct_messages.refused(user_id)

    async def _mention(self, notice: Notice, recipients: list[Recipient]) -> None:
        # A mention that got no answer is repeated for the same people, so that its nonce is the same.
        unanswered = [each for each in recipients if _is_unanswered_in(notice.channel_id, each.attempt)]
        others = [each for each in recipients if each not in unanswered]
        batches = discord.utils.as_chunks(others, notice.mentions_a_message)
        for batch in filter(None, (unanswered, *batches)):
            user_ids, person_ids = [each.user_id for each in batch], [each.person_id for each in batch]
            draw, mentions = partial(notice.draw_mention, user_ids), payloads.notifying(user_ids)
            if await self._post_publicly(notice, person_ids, batch[0].attempt, draw, mentions) is None:
                return

    async def _post_publicly(
        self,
        message: _Message,
        person_ids: list[int],
        attempt: Attempt,
        draw: Draw,
        mentions: discord.AllowedMentions,
    ) -> int | None:
        await self._services.client.wait_until_ready()
        if not self._is_worth_sending(message):
            return None
        if not self._services.may_post(message.guild_id, message.channel_id):
            raise TryAgain
        place = self._services.client.get_partial_messageable(message.channel_id, guild_id=message.guild_id)
        draw = partial(in_language, message.language, draw)
        try:
            return await self._post_once(message, place, person_ids, attempt, draw, mentions)
        except REQUEST_ERRORS as error:
            log.warning("Server %d's %s was not posted (%s)", message.guild_id, message.key, describe(error))
            failure = failure_of(error)
            if failure is Failure.CHANNEL_GONE:
                return None
            # Each refusal counts towards a ban, so it is seldom tried again.
            raise TryAgain(None if failure.is_transient else _HOUR) from None

    async def _post_once(
        self,
        message: _Message,
        place: discord.PartialMessageable | discord.DMChannel,
        person_ids: list[int],
        attempt: Attempt,
        draw: Draw,
        mentions: discord.AllowedMentions = payloads.NO_MENTIONS,
    ) -> int:
        """Note a try, make it, and note its answer. This raises one of `REQUEST_ERRORS` if it fails."""
        services, note = self._services, partial(self._note, message, person_ids)
        unanswered_at = attempt.unanswered_at if _is_unanswered_in(place.id, attempt) else None
        if unanswered_at and self._now() - unanswered_at > NONCE_SECONDS:
            if await self._may_have_arrived(place, unanswered_at):
                await note(Attempt(place.id, 0))
                return 0
            unanswered_at = None

        async def request(render: RenderOptions) -> int:
            screen, key = draw(render), f"{message.key} {sorted(person_ids)}"
            async with services.paced_request(message.priority):
                await note(Attempt(place.id, None, unanswered_at or self._now()))
                return await post_in_channel(services, place, key, screen, mentions)

        render = services.render_options(place.guild and place.guild.get_channel_or_thread(place.id))
        try:
            message_id = await PlainFallback().send(request, render)
        except (discord.HTTPException, aiohttp.ClientConnectorError):
            await note(Attempt(place.id, None, unanswered_at))  # This try is known to have failed.
            raise
        await note(Attempt(place.id, message_id))
        return message_id

    async def _may_have_arrived(
        self, place: discord.PartialMessageable | discord.DMChannel, unanswered_at: float
    ) -> bool:
        """Say whether the bot posted anything in a channel around a time, or else cannot tell.

        Discord has forgotten the nonce by now, and a message too few is better than one too many.
        """
        client = self._services.client
        if place.guild:
            channel = place.guild.get_channel_or_thread(place.id)
            if not (channel and channel.permissions_for(place.guild.me).read_message_history):
                return True
        after = datetime.fromtimestamp(unanswered_at - _CLOCK_ERROR_SECONDS, UTC)
        last = unanswered_at + NONCE_SECONDS + REQUEST_SECONDS + _CLOCK_ERROR_SECONDS
        async with self._services.paced_request(Priority.CHORE):
            found = [each async for each in place.history(after=after, limit=100)]
        found = [each for each in found if each.created_at.timestamp() < last]
        return len(found) == 100 or any(each.author == client.user for each in found)

    def _is_worth_sending(self, message: _Message) -> bool:
        return (message.until is None or self._now() < message.until) and message.wanted()

    def _kept_until(self, message: _Message) -> float:
        return self._now() + 365 * _DAY if message.until is None else message.until + 7 * _DAY

    async def _note(self, message: _Message, person_ids: list[int], attempt: Attempt) -> None:
        await self._store.note(message.guild_id, message.key, self._kept_until(message), person_ids, attempt)


def _is_unanswered_in(channel_id: int, attempt: Attempt) -> bool:
    return attempt.unanswered_at is not None and attempt.channel_id == channel_id


def _is_direct(notice: Notice, recipient: Recipient) -> bool:
    """Say whether someone's next try is a direct message. A mention that may be out is settled first."""
    return (
        recipient.direct_language is not None
        and recipient.direct_failures < _MOST_DIRECT_FAILURES
        and not _is_unanswered_in(notice.channel_id, recipient.attempt)
    )
