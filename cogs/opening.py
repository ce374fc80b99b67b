"""Where a new table goes: this channel or a new thread. One that cannot be posted there is not kept."""

import asyncio
from contextlib import suppress
from weakref import WeakValueDictionary

import discord

from bot.client import invite_link
from bot.storage.house import ServerSettings
from bot.storage.matches import Place
from bot.storage.people import Person
from bot.tables import lobby
from bot.tables.hall import Hall
from bot.tables.waits import gives_way
from cogs.delivery import wire
from cogs.delivery.call import Call
from cogs.delivery.courier import Courier, Messages
from cogs.delivery.wire import Failure
from cogs.locales import _, speaking
from cogs.words import places
from cogs.words.changes import channel_list
from cogs.words.refusals import Objection, explain_permissions


def may_open_thread(call: Call, settings: ServerSettings) -> bool:
    if not isinstance(call.interaction.channel, discord.TextChannel) or settings.threads == "never":
        return False
    return settings.threads == "always" or call.interaction.permissions.create_public_threads


class Opener:
    def __init__(self, hall: Hall, courier: Courier) -> None:
        self._hall = hall
        self._courier = courier
        self._outlet = courier.outlet
        self._making_thread: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        """By server, so that the room that a thread was made for is still there."""

    async def open(
        self, call: Call, settings: ServerSettings, host: Person, setup: lobby.Setup, new_thread: bool
    ) -> None:
        if self._outlet.hears(call.guild_id) and not self._is_member(call):
            raise Objection(self._explain(call, Failure.NO_ACCESS))
        self._require_allowed(call, settings, new_thread)
        channel = call.interaction.channel
        # Voice chat has no threads, so a server that wants them for every table cannot have one there.
        if isinstance(channel, discord.TextChannel) and (new_thread or settings.threads == "always"):
            await self._open_in_thread(call, channel, settings, host, setup)
        else:
            await self._open_here(call, host, setup)

    def _require_allowed(self, call: Call, settings: ServerSettings, new_thread: bool) -> None:
        channel = call.interaction.channel
        thread = channel if isinstance(channel, discord.Thread) else None
        if settings.channels and (thread.parent_id if thread else call.channel_id) not in settings.channels:
            raise Objection(
                _("Tables may open in {channels}.").format(channels=channel_list(settings.channels))
            )
        if settings.threads == "never":
            in_forum = thread is not None and isinstance(thread.parent, discord.ForumChannel)
            # A forum has nothing but posts, so a manager who chose one meant its posts.
            if new_thread or (thread and not (in_forum and settings.channels)):
                raise Objection(places.explain_threads_forbidden(in_forum and not settings.channels))
        if new_thread and not may_open_thread(call, settings):
            if isinstance(channel, discord.TextChannel):
                raise Objection(places.explain_may_not_make_threads(self._is_taken(call)))
            raise Objection(places.explain_no_threads_here(self._is_taken(call)))

    async def _open_here(self, call: Call, host: Person, setup: lobby.Setup) -> None:
        if missing := call.lacking():
            raise Objection(explain_permissions(missing))
        place, channel = Place(call.guild_id, call.channel_id), call.interaction.channel
        if isinstance(channel, discord.Thread):
            place = place._replace(parent_id=channel.parent_id, private=channel.is_private())
        messages = self._courier.of(await self._hall.open(place, host, setup))
        hand = messages.hand(call.user_id)
        with hand.answering():
            await call.defer()
            await self._require_posted(call, messages)
            await hand.answer(call, fresh=True)

    async def _open_in_thread(
        self,
        call: Call,
        parent: discord.TextChannel,
        settings: ServerSettings,
        host: Person,
        setup: lobby.Setup,
    ) -> None:
        if missing := call.lacking("create_public_threads", "send_messages_in_threads"):
            raise Objection(explain_permissions(missing))
        # Whatever would refuse the table must do so before there is an empty thread to show for it.
        lobby.new_table(call.guild_id, parent.id, host, setup)
        await call.defer()
        thread = None
        try:
            async with self._making_thread.setdefault(call.guild_id, asyncio.Lock()):
                self._hall.require_room(call.guild_id, host)
                thread = await self._make_thread(call, parent, settings, setup.language)
                live = await self._hall.open(Place(call.guild_id, thread.id, parent.id), host, setup)
            await self._require_posted(call, self._courier.of(live))
        except Exception:
            if thread:
                self._outlet.background.run(self._remove(thread))
            raise
        await call.say(_("Your table is open in {thread}.").format(thread=thread.mention))

    async def _make_thread(
        self, call: Call, parent: discord.TextChannel, settings: ServerSettings, language: str
    ) -> discord.Thread:
        with speaking(language):
            name = _("President table")
        kind = discord.ChannelType.news_thread if parent.is_news() else discord.ChannelType.public_thread
        try:
            async with self._outlet.traffic.deadline():
                return await parent.create_thread(name=name, type=kind)
        except wire.REQUEST_ERRORS as error:
            if (failure := wire.failure_of(error)) in (Failure.NO_ACCESS, Failure.CHANNEL_GONE):
                raise Objection(self._explain(call, failure)) from None
            may_play_here = settings.threads != "always" and not self._is_taken(call)
            raise Objection(places.explain_thread_failed(may_play_here)) from None

    async def _remove(self, thread: discord.Thread) -> None:
        with suppress(*wire.REQUEST_ERRORS):
            async with self._outlet.traffic.deadline():
                try:
                    await thread.delete()
                except discord.Forbidden:  # Deleting takes Manage Threads, but its maker may archive it.
                    await thread.edit(archived=True)

    async def _require_posted(self, call: Call, messages: Messages) -> None:
        """Only a post shows whether the bot is shut out: an interaction's permissions do not."""
        if failure := await messages.channel.first_refusal():
            raise Objection(self._explain(call, failure))

    def _explain(self, call: Call, failure: Failure) -> str:
        channel, application_id = call.interaction.channel, call.interaction.application_id
        if not self._is_member(call):
            return places.explain_not_a_member(invite_link(application_id))
        if failure is Failure.THREAD_LOCKED:
            return places.explain_locked_thread()
        if isinstance(channel, discord.Thread) and channel.is_private() and self._outlet.client.user:
            return places.explain_private_thread(self._outlet.client.user.mention)
        return places.explain_no_access()

    def _is_member(self, call: Call) -> bool:
        """The interaction's own `guild` proves nothing: discord.py makes one up."""
        return self._outlet.client.get_guild(call.guild_id) is not None

    def _is_taken(self, call: Call) -> bool:
        live = self._hall.find(call.channel_id)
        return live is not None and not gives_way(live.table)
