"""Pinging those who asked, once a lobby has waited a little for players."""

import logging
from collections.abc import Sequence

import discord

from bot.runtime.timers import Timer
from bot.tables.events import TableSubscriber
from bot.tables.live_table import LiveTable
from bot.tables.states import Phase, Venue
from bot.tables.views import TableView
from bot.text.locales import _, speaking
from bot.text.phrases import lines, small, user_mentions
from cogs.core import payloads
from cogs.core.cog import BaseCog, Services
from cogs.core.components import Screen, Style, button, plain_message, split
from cogs.core.errors import REQUEST_ERRORS, describe
from cogs.core.posting import bot_lacks_in
from cogs.delivery.rate_limiter import Priority
from cogs.delivery.services import paced_request
from cogs.people import ids
from cogs.table_screens import table_ids
from cogs.table_screens.buttons import table_button

log = logging.getLogger(__name__)


def ping_screen(table: TableView, posted_in: int, user_ids: Sequence[int]) -> Screen:
    told = _("A table has opened in {channel}.").format(channel=f"<#{table.channel_id}>")
    join = [table_button(table_ids.join, table, Style.BLUE)] if posted_in == table.channel_id else []
    told = lines(told, small(user_mentions(user_ids)))
    return plain_message(told, *join, button(_("Table pings"), ids.own_settings()))


WAIT_SECONDS = 30
"""A lobby that is dealt or closed sooner pings nobody."""
MENTIONS_A_MESSAGE = 80
"""As many as fit in a message's 2,000 characters."""
MOST_MESSAGES = 4
_MOST_LEFT_SHOWING = 10


class TablePings(BaseCog, TableSubscriber):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._delivery = services.publisher.services
        self._timers: dict[int, Timer] = {}

    async def cog_load(self) -> None:
        self.registry.subscribe(self)

    async def cog_unload(self) -> None:
        for timer in self._timers.values():
            timer.cancel()

    def table_opened(self, live: LiveTable) -> None:
        if live.table.phase is Phase.LOBBY:
            timer = self._timers[live.table.id] = Timer()
            timer.set(WAIT_SECONDS, lambda: self._delivery.background.run(self._ping(live)))

    def table_changed(self, live: LiveTable) -> None:
        if live.table.phase is not Phase.LOBBY and (timer := self._timers.pop(live.table.id, None)):
            timer.cancel()

    async def _ping(self, live: LiveTable) -> None:
        table = live.table
        if not (table.opener and _wants_players(live)):
            return
        tables = (other.table for other in self.registry if other.table.guild_id == table.guild_id)
        playing = {
            player.person.id
            for other in tables
            if other.id == table.id or not (other.is_slow or other.paused)
            for player in other.members
            if player.person
        }
        now, most = int(discord.utils.utcnow().timestamp()), MENTIONS_A_MESSAGE * MOST_MESSAGES
        ping = await self.store.table_pings.claim(table.id, table.opener, {*playing, table.opener}, now, most)
        if ping is None:
            return
        channel_id = ping.channel_id if self._may_post_in(live, ping.channel_id) else table.channel_id
        try:
            for number, user_ids in enumerate(split(ping.user_ids, MENTIONS_A_MESSAGE)):
                if _wants_players(live):
                    await self._post(live, channel_id, user_ids, is_first=not number)
        except REQUEST_ERRORS as error:
            log.warning("Table %d's ping was not posted (%s)", table.id, describe(error))

    def _may_post_in(self, live: LiveTable, channel_id: int) -> bool:
        """A ping goes beside a thread where it can, because one inside would add everyone to it."""
        channel = self._delivery.client.get_channel(channel_id)
        if not isinstance(channel, discord.TextChannel) or bot_lacks_in(channel):
            return False
        return _wants_players(live) and self.publisher.of(live).may_ping_beside

    async def _post(self, live: LiveTable, channel_id: int, user_ids: Sequence[int], is_first: bool) -> None:
        with speaking(live.table.language):
            full, short = (ping_screen(live.view(), channel_id, named) for named in (user_ids, ()))
        channel = self._delivery.client.get_partial_messageable(channel_id)
        given = payloads.arguments(full, editing=False, mentions=payloads.notifying(user_ids))
        async with paced_request(self._delivery, Priority.POST):
            message = await channel.send(**given)
        # The notifications are out, and a wall of names would bury the lobby.
        if not is_first:
            async with paced_request(self._delivery, Priority.EDIT):
                await message.delete()
        elif len(user_ids) > _MOST_LEFT_SHOWING:
            async with paced_request(self._delivery, Priority.EDIT):
                await message.edit(**payloads.arguments(short, editing=True))


def _wants_players(live: LiveTable) -> bool:
    table = live.table
    if live.view().lacking is not None:
        return False
    is_public = table.venue is Venue.CHANNEL and table.policy.takes_newcomers and not table.locked
    against_computers = table.solo and len(table.players) > 1
    has_room = len(table.members) < table.options.max_players
    return table.phase is Phase.LOBBY and is_public and has_room and not against_computers
