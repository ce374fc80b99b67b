"""This module holds the base class of the tournament cogs, and reads a typed start time."""

import asyncio
from dataclasses import replace
from typing import NamedTuple, cast
from urllib.parse import quote

from bot.moderation.acts import Act, Kind
from bot.people.people import Person
from bot.servers.calendar import zone_named
from bot.servers.settings import ServerSettings
from bot.text.locales import _
from bot.text.refusals import UserError
from bot.text.roles import role_mention
from bot.text.typed_times import ClockTime, checked, read_time
from bot.tournaments.bracket import Progress
from bot.tournaments.views import TournamentView
from cogs.core.cog import BaseCog
from cogs.core.context import Context
from cogs.core.extensions import Bot
from cogs.core.permissions import may_organise
from cogs.core.rulings import new_act
from cogs.core.time_zone_menu import zone_screen
from cogs.tournaments import ids
from cogs.tournaments.publisher import TournamentPublisher
from cogs.tournaments.start_screens import short_notice_screen

SHORTEST_SIGN_UP_SECONDS = 120
"""A tournament starts at least this long after it is scheduled, so that people can sign up."""


class Start(NamedTuple):
    at: int | None
    zone: str
    """This is the time zone that was typed with the time, or "" if none was."""


AT_BEGIN = Start(None, "")
"""This is the start of a tournament that waits for an organiser to press Begin."""


def read_start(typed: str, server_zone: str, now: float) -> Start | None:
    """Parse a typed start time, or raise `UserError`. Return None if a time zone is needed and unknown."""
    read, zone = read_time(typed, now), ""
    if isinstance(read, ClockTime):
        if not (read.zone or server_zone):
            return None
        zone, read = read.zone, read.in_zone(zone_named(server_zone), now)
    return Start(max(checked(read, now), int(now) + SHORTEST_SIGN_UP_SECONDS), zone)


class TournamentCog(BaseCog):
    @property
    def tournaments(self) -> TournamentPublisher:
        return cast(TournamentPublisher, cast(Bot, self.client).cogs[TournamentPublisher.__cog_name__])

    async def tournament(self, ctx: Context, tournament_id: int) -> TournamentView:
        """Return a tournament that the user may see, and retry any of its messages that Discord refused."""
        view = await self.visible_tournament(ctx, tournament_id)
        if not ctx.lacking():
            self.tournaments.retry(tournament_id)
        return view

    async def require_organiser(self, ctx: Context) -> ServerSettings:
        settings = await self.settings(ctx)
        if not may_organise(ctx, settings):
            if settings.organiser_role:
                wording = _("Only a member with **Manage Events** or the {role} role can run a tournament.")
            else:
                wording = _("Only a member with **Manage Events** can run a tournament.")
            raise UserError(wording.format(role=role_mention(settings.organiser_role)))
        await self.require_not_barred(ctx)
        return settings

    async def set_start(
        self, ctx: Context, tournament_id: int, typed: str, zone: str, one_week: bool = False
    ) -> None:
        """Read a typed start in the server's `zone`, and show the plan. With no zone, ask for one first."""
        start = await asyncio.to_thread(read_start, typed, zone, self.scheduler.now()) if typed else AT_BEGIN
        if start:
            view = await self.director.find(ctx.guild_id, tournament_id)
            confirm_id = ids.bring_forward(view.id, start.at or 0, quote(start.zone), int(one_week))
            if not (start.at and await self.asks_about_short_notice(ctx, view, start.at, confirm_id)):
                await self.move(ctx, tournament_id, start, one_week)
                await self.router.forward(ctx, ids.tournament_plan(tournament_id))
        else:
            await self.director.replan(
                ctx.guild_id, tournament_id, lambda plan: replace(plan, typed_start=typed)
            )
            await self.ask_for_zone(ctx, tournament_id, ids.plan_start_in_zone(tournament_id))

    async def move(self, ctx: Context, tournament_id: int, start: Start, one_week: bool) -> None:
        if one_week and start.at:
            await self.director.move_week(ctx.guild_id, tournament_id, start.at)
        else:
            await self.director.reschedule(ctx.guild_id, tournament_id, start.at, start.zone)

    async def caught_out(self, ctx: Context, view: TournamentView, start: float) -> list[Person]:
        """List the entrants, other than the organiser, who could miss a start at this time."""
        if view.progress is not Progress.SIGN_UP:
            return []
        people = await self.director.caught_out(ctx.guild_id, view.id, start)
        return [person for person in people if person.user_id != ctx.user_id]

    async def asks_about_short_notice(
        self, ctx: Context, view: TournamentView, start: float, confirm_id: str
    ) -> bool:
        """Ask the organiser first if anyone could miss this start, and return whether they were asked."""
        if absent := await self.caught_out(ctx, view, start):
            await ctx.show(lambda render: short_notice_screen(view, absent, ctx.user_id, confirm_id, render))
        return bool(absent)

    async def act_on(self, ctx: Context, kind: Kind, view: TournamentView) -> Act:
        act = await new_act(self, ctx, kind)
        return act._replace(tournament_id=view.id, played=view.of_user(ctx.user_id) is not None)

    async def ask_for_zone(self, ctx: Context, tournament_id: int, then: str) -> None:
        back = ids.tournament_plan(tournament_id)
        await ctx.show(lambda render: zone_screen("", then, back, self.scheduler.now()))

    async def organised(self, ctx: Context, tournament_id: int) -> TournamentView:
        """Return a tournament if the user is an organiser, and refuse anyone else."""
        await self.require_organiser(ctx)
        return await self.tournament(ctx, tournament_id)
