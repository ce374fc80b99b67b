"""This module sends and edits private and public messages through an interaction's token.

Every follow-up is sent from here. Callers name a message by its id, because `@original` may be private or
public. A handle writes `@original` only for the message that the first response is known to have made or
kept. Whether a message is private is read from Discord's reply, and never from what was asked for.
"""

import asyncio
import logging
import time
from collections import OrderedDict, deque
from contextlib import suppress
from dataclasses import dataclass, field

import discord

from bot.runtime.discord_internals import delete_by_token, webhook_of
from bot.text.locales import _
from cogs.core import payloads, posting
from cogs.core.components import Screen, note
from cogs.core.errors import REQUEST_ERRORS, REQUEST_SECONDS, Failure, Undelivered, failure_of, retry_after
from cogs.core.where import Where

log = logging.getLogger(__name__)

MOST_A_MINUTE = 28
"""A channel gets at most this many follow-ups a minute. Discord's limit is undocumented, and about 30."""
_OPTIONAL_A_MINUTE = 14
"""Optional follow-ups stop after this many in a minute, to keep room for the necessary ones."""
_WINDOW_SECONDS = 62
"""Follow-ups are counted over a little more than a minute, because a slow request reaches Discord late."""


@dataclass(slots=True)
class _Channel:
    sent_at: deque[float] = field(default_factory=lambda: deque(maxlen=MOST_A_MINUTE))
    held_until: float = 0


class FollowUpLimit:
    def __init__(self) -> None:
        self._channels: OrderedDict[int, _Channel] = OrderedDict()
        """The channels are kept in order of their latest follow-up, with the newest last."""

    def wait(self, channel_id: int, most: int = MOST_A_MINUTE) -> float:
        """Return the seconds until a channel has room for a follow-up, or 0 if it has room now."""
        if (channel := self._channels.get(channel_id)) is None:
            return 0
        full_until = channel.sent_at[-most] + _WINDOW_SECONDS if len(channel.sent_at) >= most else 0
        return max(max(full_until, channel.held_until) - time.monotonic(), 0)

    def has_room_to_spare(self, channel_id: int) -> bool:
        return not self.wait(channel_id, _OPTIONAL_A_MINUTE)

    def count(self, channel_id: int) -> None:
        """Count a follow-up that is about to be sent, and forget the channels that have long had none."""
        while self._channels and not self.wait(next(iter(self._channels)), most=1):
            self._channels.popitem(last=False)
        self._channels.setdefault(channel_id, _Channel()).sent_at.append(time.monotonic())
        self._channels.move_to_end(channel_id)

    def hold(self, channel_id: int, seconds: float) -> None:
        """Allow no follow-up in a channel for as long as Discord has asked."""
        self._channels.setdefault(channel_id, _Channel()).held_until = time.monotonic() + seconds


@dataclass(slots=True)
class PrivacyRecord:
    """This is what Discord's replies have shown of the privacy of this process's messages.

    A message whose privacy is uncertain is sent blank, and is filled in once the reply has called it private.
    """

    broken: bool = False
    """This is true once a private message has come out public. From then on every new one is sent blank."""
    proven: set[Where] = field(default_factory=set)
    """In these kinds of place, a follow-up has stayed private after a press on a public message."""


def blank_screen() -> Screen:
    return note("…")


def not_private_screen() -> Screen:
    return note(_("Discord showed a private answer to everyone, so I took it back. Please try again."))


MOST_FOLLOW_UPS = 5
"""One token sends at most this many follow-ups.

It is Discord's limit for a user install, and the bot keeps to it everywhere.
"""


_DELETE_TRIES = 3


class Token:
    __slots__ = (
        "_channel_id",
        "_is_private",
        "_limit",
        "_made_at",
        "_webhook",
        "can_attach",
        "follow_ups",
        "forced_private",
        "forced_public",
        "may_post",
        "original",
        "privacy",
        "user_id",
    )

    def __init__(
        self, interaction: discord.Interaction, limit: FollowUpLimit, privacy: PrivacyRecord
    ) -> None:
        self.privacy = privacy
        self.user_id = interaction.user.id
        self.can_attach = interaction.app_permissions.attach_files
        self.may_post = posting.may_post(interaction)
        self.follow_ups = MOST_FOLLOW_UPS
        """This is the number of follow-ups that the token may still send."""
        self.forced_private = False
        """This is true if Discord has made one of the token's public follow-ups private."""
        self.forced_public = False
        """This is true if Discord has made one of the token's private messages public."""
        self.original: int | None = None
        """This is the id of the message that `@original` refers to, once the first response is made."""
        self._channel_id = interaction.channel_id or 0
        self._limit = limit
        self._webhook = webhook_of(interaction)
        self._made_at = time.monotonic()
        self._is_private: dict[int, bool] = {}

    @property
    def age(self) -> float:
        return time.monotonic() - self._made_at

    @property
    def wait(self) -> float:
        """Return the seconds until the token's channel has room for a follow-up."""
        return self._limit.wait(self._channel_id)

    @property
    def has_room_to_spare(self) -> bool:
        """Return whether the token's channel has room for an optional follow-up."""
        return self._limit.has_room_to_spare(self._channel_id)

    def answered(self, message_id: int, *, private: bool) -> None:
        """Record which message the first response made or acknowledged, and whether it is private."""
        self.original, self._is_private[message_id] = message_id, private

    def private(self, message_id: int) -> "PrivateHandle":
        if not self._is_private[message_id]:
            raise ValueError("A public message has no private handle")
        return PrivateHandle(self, message_id)

    def public(self, message_id: int) -> "PublicHandle":
        if self._is_private[message_id]:
            raise ValueError("A private message has no public handle")
        return PublicHandle(self, message_id)

    async def send_private(self, screen: Screen, *, blank_first: bool = False) -> "PrivateHandle":
        """Send a private follow-up. With `blank_first`, it gets its content only once it is known private."""
        first = blank_screen() if blank_first or self.privacy.broken else screen
        return await self.fill((await self.follow_up(first, private=True)).id, first, screen)

    async def fill(self, message_id: int, sent: Screen, wanted: Screen) -> "PrivateHandle":
        """Make a new message that was meant to be private show `wanted`, or take it back if it is public."""
        if not self._is_private[message_id]:
            await self.take_back(message_id, sent)
            raise Undelivered(Failure.NOT_PRIVATE)
        handle = self.private(message_id)
        if sent is wanted:
            return handle
        if wanted.content:  # No edit can give a blank message ordinary text, and such a screen has no cards.
            await handle.delete()
            return await self.fill((await self.follow_up(wanted, private=True)).id, wanted, wanted)
        try:
            await handle.edit(wanted)
        except REQUEST_ERRORS:
            if message_id != self.original:  # The next try makes another follow-up.
                await handle.discard()
            raise
        return handle

    async def take_back(self, message_id: int, sent: Screen) -> None:
        """Replace a message that Discord made public with a notice, or else delete it.

        The notice is public, because nothing private can be trusted to reach the user.
        """
        log.error("Discord showed a private message to everyone. Run the self-test in /president help")
        self.forced_public = self.privacy.broken = True
        handle = self.public(message_id)
        if self.may_post and not (sent.uploads or sent.content):
            with suppress(*REQUEST_ERRORS):
                return await handle.edit(not_private_screen())
        for _try in range(_DELETE_TRIES):
            try:
                return await handle.delete()
            except REQUEST_ERRORS as error:
                if not failure_of(error).is_transient:
                    break
        return None

    async def send_public(self, screen: Screen, mentions: discord.AllowedMentions) -> "PublicHandle":
        """Send a public follow-up.

        Call this only after the first response is complete, or the follow-up would replace that response and
        take its privacy.
        """
        if not self.may_post:
            raise Undelivered(Failure.NO_ACCESS)
        message_id = (await self.follow_up(screen, mentions, private=False)).id
        if self._is_private[message_id]:
            self.forced_private = True
            await self.private(message_id).discard()
            raise Undelivered(Failure.FORCED_PRIVATE)
        return self.public(message_id)

    async def follow_up(
        self, screen: Screen, mentions: discord.AllowedMentions = payloads.NO_MENTIONS, *, private: bool
    ) -> discord.WebhookMessage:
        """Send a follow-up, and return Discord's reply unjudged. Cards go through `send_private` alone."""
        if not self.follow_ups:
            raise Undelivered(Failure.NO_FOLLOW_UPS)
        if self.wait:
            raise Undelivered(Failure.FOLLOW_UPS_LIMITED)
        self.follow_ups -= 1  # It is counted first, since it counts even if the reply is lost.
        self._limit.count(self._channel_id)
        given = payloads.arguments(screen, editing=False, mentions=mentions)
        try:
            message: discord.WebhookMessage = await self._webhook.send(ephemeral=private, wait=True, **given)
        except discord.HTTPException as error:
            if failure_of(error) is not Failure.RATE_LIMITED:
                raise
            self.follow_ups += 1
            self._limit.hold(self._channel_id, retry_after(error))
            raise Undelivered(Failure.FOLLOW_UPS_LIMITED) from None
        self._is_private[message.id] = message.flags.ephemeral
        return message


@dataclass(frozen=True, slots=True)
class _Handle:
    token: Token
    message_id: int

    async def edit(self, screen: Screen) -> None:
        await payloads.edit_through(self.token._webhook, self._follow_up_id, screen)

    async def delete(self) -> None:
        await delete_by_token(self.token._webhook, self._follow_up_id)

    async def discard(self) -> None:
        """Delete the message if that can be done, and otherwise leave it."""
        with suppress(*REQUEST_ERRORS):
            async with asyncio.timeout(REQUEST_SECONDS):
                await self.delete()

    @property
    def _follow_up_id(self) -> int | None:
        """Return the message's id if it is a follow-up, or None if it must be addressed as `@original`."""
        return None if self.message_id == self.token.original else self.message_id


class PrivateHandle(_Handle):
    """This edits or deletes a message that only the token's user sees. Hands are edited only this way."""

    __slots__ = ()


class PublicHandle(_Handle):
    """This edits or deletes a message that the whole channel sees."""

    __slots__ = ()
