"""This module pings the members who asked to hear of new tables, once a lobby has waited for players."""

from collections.abc import Sequence
from functools import partial

import discord

from bot.tables.events import TableSubscriber
from bot.tables.live_table import LiveTable
from bot.tables.states import Phase, Venue
from bot.tables.views import TableView
from bot.text.locales import _
from bot.text.phrases import lines, small, user_mentions
from bot.text.render_options import RenderOptions
from cogs.core import payloads
from cogs.core.cog import BaseCog
from cogs.core.components import Draw, Screen, Style, button, in_language, plain_message, split
from cogs.core.posting import bot_lacks_in
from cogs.delivery.channel import Channel
from cogs.delivery.live_message import Leftovers
from cogs.delivery.outbox import MENTIONS_A_MESSAGE, Post
from cogs.people import ids
from cogs.table_screens import table_ids
from cogs.table_screens.buttons import table_button


def ping_screen(table: TableView, posted_in: int, user_ids: Sequence[int], render: RenderOptions) -> Screen:
    wording = _("A table has opened in {channel}.").format(channel=f"<#{table.channel_id}>")
    join = [table_button(table_ids.join, table, Style.BLUE)] if posted_in == table.channel_id else []
    wording = lines(wording, small(user_mentions(user_ids)))
    return plain_message(wording, *join, button(_("Table pings"), ids.own_settings()))


WAIT_SECONDS = 30
"""A lobby that is dealt or closed sooner than this pings nobody."""
MOST_MESSAGES = 4
_MOST_LEFT_SHOWING = 10
_NEWS_FOR_SECONDS = 10 * 60


class TablePings(BaseCog, TableSubscriber):
    async def cog_load(self) -> None:
        self.registry.subscribe(self)

    def table_opened(self, live: LiveTable) -> None:
        if live.table.phase is Phase.LOBBY:
            key = "pings for table", live.table.id
            self.scheduler.at(self.scheduler.now() + WAIT_SECONDS, key, partial(self._ping, live))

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
        now, most = int(self.scheduler.now()), MENTIONS_A_MESSAGE * MOST_MESSAGES
        ping = await self.store.table_pings.claim(table.id, table.opener, {*playing, table.opener}, now, most)
        if ping is None:
            return
        channel_id = ping.channel_id if self._may_post_in(live, ping.channel_id) else table.channel_id
        for number, user_ids in enumerate(split(ping.user_ids, MENTIONS_A_MESSAGE)):
            post = Post(
                *(table.guild_id, channel_id, f"table {table.id} ping {number}", table.language),
                partial(ping_screen, live.view(), channel_id, user_ids),
                payloads.notifying(user_ids),
                until=now + _NEWS_FOR_SECONDS,
                wanted=partial(_wants_players, live),
            )
            if number == 0 and len(user_ids) <= _MOST_LEFT_SHOWING:
                self.outbox.offer(post)
            else:
                short = None if number else partial(ping_screen, live.view(), channel_id, ())
                self.scheduler.soon(post.key, partial(self._post_and_tidy, post, short))

    def _may_post_in(self, live: LiveTable, channel_id: int) -> bool:
        """Return whether a ping may go in the parent channel. In a thread it would add everyone pinged."""
        channel = self.client.get_channel(channel_id)
        if not isinstance(channel, discord.TextChannel) or bot_lacks_in(channel):
            return False
        return _wants_players(live) and self.publisher.of(live).may_ping_beside

    async def _post_and_tidy(self, post: Post, short: Draw | None) -> None:
        """Post many mentions, and then shorten or delete the message, which would bury the lobby."""
        if message_id := await self.outbox.send(post):
            leftovers = Leftovers(Channel(self.delivery, post.guild_id, post.channel_id))
            leftovers.add(message_id, partial(in_language, post.language, short) if short else None)


def _wants_players(live: LiveTable) -> bool:
    table = live.table
    if live.view().lacking is not None:
        return False
    is_public = table.venue is Venue.CHANNEL and table.policy.takes_newcomers and not table.locked
    against_computers = table.solo and len(table.players) > 1
    has_room = len(table.members) < table.options.max_players
    return table.phase is Phase.LOBBY and is_public and has_room and not against_computers
