"""The publisher hears of each change to a tournament or around it, and wakes the writers of its messages."""

from collections.abc import Callable, Iterator
from functools import partial

import discord
from discord.ext import commands

from bot.runtime.timers import Timer
from bot.servers.settings import ServerSettings
from bot.text.locales import _
from bot.text.refusals import explain_permissions
from bot.tournaments.fixture_tables import TournamentSubscriber
from bot.tournaments.views import TournamentView
from cogs.core.cog import Services
from cogs.core.gateway_listener import GatewayListener
from cogs.core.prize_roles import explain_problem, hand_over_soon, role_problem
from cogs.delivery.live_message import Leftovers
from cogs.tournaments.messages import Announcements, TournamentChannel, TournamentMessage
from cogs.tournaments.server_event import ServerEvent
from cogs.tournaments.threads import Threads, lacking_for_threads


class _Writers:
    """This holds all that writes to Discord for one tournament."""

    def __init__(self, services: Services, view: TournamentView, on_written: Callable[[], None]) -> None:
        channel = self.channel = TournamentChannel(services, view, on_written)
        leftovers = Leftovers(channel)
        self.live, self.event = TournamentMessage(channel, leftovers), ServerEvent(channel)
        self.all = (self.live, leftovers, self.event)
        self.announcements = Announcements(services, channel, on_written)
        for writer in self.all:
            writer.on_written = on_written

    def wake(self) -> None:
        self.live.changed()
        for writer in self.all:
            writer.wake()
        self.announcements.changed()

    @property
    def finished(self) -> bool:
        channel = self.channel
        shown = channel.gone or (channel.is_open and not self.announcements.unsent)
        return channel.view.over and shown and all(writer.due() is None for writer in self.all)


class TournamentPublisher(GatewayListener, TournamentSubscriber):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._services = services
        self._writers: dict[int, _Writers] = {}
        self._changed: set[int] = set()
        self._timer = Timer()
        self.director.places = Threads(services)
        self.director.subscribe(self)

    def tournament_changed(self, tournament_id: int) -> None:
        """Note a change for the next turn of the event loop, so that one view serves a whole burst."""
        self._changed.add(tournament_id)
        if not self._timer.pending:
            self._timer.set(0, self._catch_up)

    def show(self, view: TournamentView) -> None:
        """Bring a tournament's messages up to date, even if it had been put away."""
        if view.id not in self._writers:
            on_written = partial(self._put_away_if_finished, view.id)
            self._writers[view.id] = _Writers(self._services, view, on_written)
        self._writers[view.id].channel.view = view
        self._writers[view.id].wake()

    def retry(self, tournament_id: int) -> None:
        """Write again where Discord had refused, or where the message was deleted too often."""
        writers = self._writers.get(tournament_id)
        if writers and not writers.channel.gone:
            writers.channel.refused &= bool(lacking_for_threads(self.client, writers.channel.view.plan))
            writers.live.bring_back()
            writers.wake()

    def warnings(self, view: TournamentView, settings: ServerSettings) -> list[str]:
        """List what an organiser should mend before it matters."""
        client, writers, role_id = self.client, self._writers.get(view.id), settings.champion_role
        missing = [] if view.over else lacking_for_threads(client, view.plan)
        problem = role_problem(client.get_guild(view.plan.guild_id), role_id) if role_id else None
        told = (
            explain_permissions(missing) if missing else "",
            "" if view.plan.allowed else _("This server's settings allow no tournament in that channel."),
            _("Your start time needs a time zone. Press **Start time**.") if view.plan.typed_start else "",
            explain_problem(client, problem, role_id),
            _("Discord would not list the event. A server holds 100, and I need **Create Events**.")
            if writers and writers.event.refused
            else "",
        )
        return list(filter(None, told))

    async def cog_unload(self) -> None:
        self._timer.cancel()
        for writer in (writer for writers in self._writers.values() for writer in writers.all):
            writer.close()

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        for tournament_id, writers in list(self._writers.items()):
            writers.wake()
            self._put_away_if_finished(tournament_id)

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        for writers in self._in(message.channel.id):
            writers.live.count_message()

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        for writers in self._in(channel.id):
            writers.channel.close()

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        for writers in self._writers.values():
            if writers.channel.view.plan.guild_id == guild.id:
                writers.channel.close()

    def permissions_changed(self, guild_id: int) -> None:
        for writers in self._writers.values():
            if writers.channel.view.plan.guild_id == guild_id:
                writers.announcements.try_again()
                writers.wake()

    def _catch_up(self) -> None:
        changed, self._changed = self._changed, set()
        for view in filter(None, map(self.director.view, changed)):
            self.show(view)
            if view.over:
                hand_over_soon(self.delivery, view.plan.guild_id)
            self._put_away_if_finished(view.id)

    def _put_away_if_finished(self, tournament_id: int) -> None:
        writers = self._writers.get(tournament_id)
        if writers and writers.finished and tournament_id not in self._changed:
            del self._writers[tournament_id]
            self.background.run(self.director.mark_announced(tournament_id))

    def _in(self, channel_id: int) -> Iterator[_Writers]:
        return (w for w in self._writers.values() if w.channel.view.plan.channel_id == channel_id)

    def messages_deleted(self, channel_id: int, message_ids: set[int]) -> None:
        for writers in self._in(channel_id):
            if writers.channel.posted.message_id in message_ids:
                writers.live.deleted()
