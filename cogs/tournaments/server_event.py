"""This module lists a tournament among its server's scheduled events."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

import discord

from bot.text.escaping import one_line
from bot.text.locales import _, speaking
from bot.text.phrases import lines
from bot.text.tournaments import USUAL_FIELD, format_name, how_it_runs
from bot.tournaments.bracket import Progress
from bot.tournaments.timing import expected_seconds
from cogs.core.components import channel_address
from cogs.core.errors import Failure
from cogs.delivery.rate_limiter import Priority
from cogs.delivery.writer import Writer
from cogs.tournaments.messages import TournamentChannel
from cogs.tournaments.threads import is_open_to_all


class _Listing(NamedTuple):
    name: str
    description: str
    start_time: datetime
    end_time: datetime
    location: str


def may_create_events(guild: discord.Guild | None) -> bool:
    return guild is not None and guild.me.guild_permissions.create_events


class ServerEvent(Writer):
    """This keeps a scheduled event in step with a tournament's plan. Discord starts and ends the event."""

    def __init__(self, channel: TournamentChannel) -> None:
        super().__init__(channel.services)
        self.refused = False
        self._channel = channel
        self._settled: _Listing | None = None
        self._trying: _Listing | None = None

    def due(self) -> Priority | None:
        view, event_id = self._channel.view, self._channel.posted.event_id
        if self._guild() is None:
            return None
        if view.over or not self._is_wanted():
            self._settled, self.refused = None, False
            return Priority.CHORE if event_id else None
        listing = self._listing()
        return Priority.CHORE if listing and listing != self._settled else None

    async def write(self) -> None:
        guild, listing = self._guild(), self._listing()
        if guild is None or self.due() is None:
            return
        self._trying, self.refused = listing, False
        event = next((event for event in await guild.fetch_scheduled_events() if self._is_ours(event)), None)
        async with self.services.paced_request(Priority.POST):
            if listing is None:
                if event:
                    await event.delete()
            elif event is None:
                event = await guild.create_scheduled_event(
                    entity_type=discord.EntityType.external,
                    privacy_level=discord.PrivacyLevel.guild_only,
                    **listing._asdict(),
                )
            elif listing != tuple(getattr(event, field) for field in listing._fields):
                await event.edit(**listing._asdict())
        self._settled = listing
        await self._channel.remember(event_id=event.id if event and listing else None)

    def recover(self, failure: Failure) -> bool:
        # Only three retries are made, because errors such as too many events look like temporary faults.
        if failure.is_transient and self._failures < 3:
            return False
        self._settled, self.refused = self._trying, self._trying is not None
        if self._trying is None:
            self._channel.posted = replace(self._channel.posted, event_id=None)
        return True

    def _is_wanted(self) -> bool:
        plan = self._channel.view.plan
        return plan.wants_event and is_open_to_all(self.services.client, plan)

    def _guild(self) -> discord.Guild | None:
        return self.services.client.get_guild(self._channel.view.plan.guild_id)

    def _is_ours(self, event: discord.ScheduledEvent) -> bool:
        """Return whether an event is this tournament's. If no id was stored, its details are compared."""
        if self._channel.posted.event_id or self._trying is None:
            return event.id == self._channel.posted.event_id
        made = (event.creator_id, event.name, event.start_time, event.location)
        wanted = self._trying
        return made == (event.guild and event.guild.me.id, wanted.name, wanted.start_time, wanted.location)

    def _listing(self) -> _Listing | None:
        view, plan = self._channel.view, self._channel.view.plan
        if view.progress is not Progress.SIGN_UP or not self._is_wanted() or not view.next_at:
            return None
        start = datetime.fromtimestamp(view.next_at, UTC)
        with speaking(plan.language):
            advice = _("To play, press Sign up in <#{channel}>.").format(channel=plan.channel_id)
            return _Listing(
                one_line(plan.name) or format_name(plan.format),
                lines(how_it_runs(plan), advice),
                start,
                start + timedelta(seconds=int(expected_seconds(plan, USUAL_FIELD))),
                channel_address(plan.guild_id, plan.channel_id),
            )
