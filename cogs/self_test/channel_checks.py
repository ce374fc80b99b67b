"""This module checks what the bot does by channel id, and removes whatever a self-test left in a channel."""

from collections.abc import Awaitable, Callable
from contextlib import suppress

import discord

from bot.runtime.discord_internals import close_thread
from cogs.core import payloads
from cogs.core.components import plain_message
from cogs.core.errors import REQUEST_ERRORS, Failure, failure_of
from cogs.delivery.rate_limiter import Priority
from cogs.delivery.services import DeliveryServices
from cogs.self_test.checks import Check
from cogs.self_test.probe import is_passing_fault, mentions, trying
from cogs.self_test.report import Report, Verdict
from cogs.self_test.store import Leftovers

_THREAD_NAME = "President self-test"


class ChannelChecks:
    """Every request here waits behind those of the tables."""

    def __init__(
        self,
        delivery: DeliveryServices,
        report: Report,
        leftovers: Leftovers,
        save: Callable[[], Awaitable[None]],
    ) -> None:
        self._delivery, self._report, self._leftovers, self._save = delivery, report, leftovers, save
        self._posted: int | None = None
        self._heard: set[int] = set()
        self._heard_deleted: set[int] = set()

    async def on_message(self, message: discord.Message) -> None:
        if message.channel.id == self._leftovers.channel_id and message.author == self._delivery.client.user:
            self._heard.add(message.id)
            if message.type is discord.MessageType.thread_created and message.content == _THREAD_NAME:
                self._leftovers.message_ids.append(message.id)  # This is Discord's notice of our thread.
                await self._save()

    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        if event.channel_id == self._leftovers.channel_id:
            self._heard_deleted.add(event.message_id)

    async def try_messages(self, user_id: int, nonce: int) -> None:
        report, place = (
            self._report,
            self._delivery.client.get_partial_messageable(self._leftovers.channel_id),
        )

        async def post() -> discord.Message:
            screen = plain_message(f"<@{user_id}> Self-test: this message goes by itself.")
            given = payloads.arguments(screen, editing=False, mentions=payloads.notifying([user_id]))
            async with self._delivery.paced_request(Priority.CHORE):
                message = await place.send(nonce=nonce, **given)
            if message.id not in self._leftovers.message_ids:
                self._leftovers.message_ids.append(message.id)
                await self._save()
            return message

        async with trying(report, Check.CHANNEL_MESSAGE):
            message = await post()
            report.judge(Check.MENTION, mentions(message, user_id), "The message mentioned nobody.")
            async with trying(report, Check.NONCE):
                report.judge(Check.NONCE, (await post()).id == message.id, "It made a second message.")
            async with self._delivery.paced_request(Priority.CHORE):
                await payloads.edit(place, message.id, plain_message("Self-test: edited."))
            async with self._delivery.paced_request(Priority.CHORE):
                await place.get_partial_message(message.id).delete()
            self._leftovers.message_ids.remove(message.id)
            self._posted = message.id

    async def try_thread(self, parent: object) -> None:
        if not isinstance(parent, discord.TextChannel):
            self._report.leave_out("This kind of channel has no threads.", Check.THREAD)
            return
        kind = discord.ChannelType.news_thread if parent.is_news() else discord.ChannelType.public_thread
        async with trying(self._report, Check.THREAD):
            async with self._delivery.paced_request(Priority.CHORE):
                thread = await parent.create_thread(name=_THREAD_NAME, type=kind)
            self._leftovers.thread_id = thread.id
            await self._save()
            async with self._delivery.paced_request(Priority.CHORE):
                message = await thread.send(**payloads.arguments(plain_message("Self-test"), editing=False))
            async with self._delivery.paced_request(Priority.CHORE):
                await message.delete()

    def judge_events(self) -> None:
        """Judge the gateway's events. Call this after a later press, which came by the same connection."""
        if self._posted and self._report.results[Check.EVENTS].verdict is Verdict.WAITING:
            heard = self._posted in self._heard & self._heard_deleted
            self._report.judge(Check.EVENTS, heard, "The gateway did not tell of the test's message.")


async def remove(delivery: DeliveryServices, leftovers: Leftovers) -> bool:
    """Remove what a test left, and return whether that is done with, or is worth another try.

    Only a bot with Manage Threads may delete a thread, so otherwise the empty thread is archived.
    """
    place = delivery.client.get_partial_messageable(leftovers.channel_id)

    async def is_settled(request: Callable[[], Awaitable[object]]) -> bool:
        try:
            async with delivery.paced_request(Priority.CHORE):
                await request()
        except REQUEST_ERRORS as error:
            return not (is_passing_fault(error) or failure_of(error) is Failure.RATE_LIMITED)
        return True

    for message_id in list(leftovers.message_ids):
        if await is_settled(place.get_partial_message(message_id).delete):
            with suppress(ValueError):
                leftovers.message_ids.remove(message_id)
    if (thread_id := leftovers.thread_id) and await is_settled(
        lambda: close_thread(delivery.client, thread_id, delete=leftovers.may_delete_thread)
    ):
        leftovers.thread_id = None
    return not (leftovers.message_ids or leftovers.thread_id)
