"""This module pings the members who asked to hear of new tables, once a lobby has waited for players."""

from collections.abc import Sequence
from functools import partial

import discord

from bot.people.lobby_calls import SENT_WITHIN_SECONDS, Call
from bot.people.table_pings import WAIT_SECONDS
from bot.tables.events import TableSubscriber
from bot.tables.live_table import LiveTable
from bot.tables.states import Phase
from bot.tables.views import TableView
from bot.text.locales import _
from bot.text.phrases import lines, small, user_mentions
from bot.text.render_options import RenderOptions
from cogs.core import payloads
from cogs.core.cog import BaseCog, Services, pressed
from cogs.core.components import Draw, Screen, Style, button, in_language, note, plain_message, split
from cogs.core.context import Context
from cogs.core.permissions import require_bot
from cogs.core.posting import bot_lacks_in
from cogs.core.table_pings import MOST_PINGED, busy_people, wants_players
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


def will_ping_screen(channel_id: int) -> Screen:
    wording = _("I will ping you when a table opens in {channel}, once an hour at most.")
    return note(wording.format(channel=f"<#{channel_id}>"), button(_("Turn off"), ids.table_pings(0)))


_MOST_LEFT_SHOWING = 10


class TablePings(BaseCog, TableSubscriber):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._asked_at: dict[int, set[int]] = {}
        """For each lobby that has yet to ping, these people asked there to be pinged the next time."""

    async def cog_load(self) -> None:
        self.registry.subscribe(self)

    @pressed(table_ids.ping_me)
    async def ping_me(self, ctx: Context, table_id: int) -> None:
        require_bot(ctx)
        await self.require_not_barred(ctx)
        person = await self.person(ctx)
        if table_id in self._asked_at:
            self._asked_at[table_id].add(person.id)
        await self.store.table_pings.ask(ctx.parent_id, person.id)
        await ctx.send(lambda render: will_ping_screen(ctx.parent_id))

    def table_opened(self, live: LiveTable) -> None:
        if live.table.phase is Phase.LOBBY:
            self._asked_at[live.table.id] = set()
            key = "pings for table", live.table.id
            self.scheduler.at(self.scheduler.now() + WAIT_SECONDS, key, partial(self._ping, live))

    async def _ping(self, live: LiveTable) -> None:
        table, have_seen_it = live.table, self._asked_at.pop(live.table.id, set())
        if not (table.opener and wants_players(live)):
            return
        call = Call(table.guild_id, table.id, int(self.scheduler.now()))
        left_out = busy_people(self.registry, live) | have_seen_it
        ping = await self.store.table_pings.claim(call, table.opener, left_out, MOST_PINGED)
        if ping is None:
            return
        channel_id = ping.channel_id if self._may_post_in(live, ping.channel_id) else table.channel_id
        for number, user_ids in enumerate(split(ping.user_ids, MENTIONS_A_MESSAGE)):
            post = Post(
                *(table.guild_id, channel_id, f"table {table.id} ping {number}", table.language),
                partial(ping_screen, live.view(), channel_id, user_ids),
                payloads.notifying(user_ids),
                until=call.at + SENT_WITHIN_SECONDS,
                wanted=partial(wants_players, live),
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
        return wants_players(live) and self.publisher.of(live).may_ping_beside

    async def _post_and_tidy(self, post: Post, short: Draw | None) -> None:
        """Post many mentions, and then shorten or delete the message, which would bury the lobby."""
        if message_id := await self.outbox.send(post):
            leftovers = Leftovers(Channel(self.delivery, post.guild_id, post.channel_id))
            leftovers.add(message_id, partial(in_language, post.language, short) if short else None)
