"""This module draws and handles the organiser's screen for planning a tournament during its sign-up."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any
from urllib.parse import unquote

from bot.moderation.acts import Kind
from bot.refusals import Reason, Refusal
from bot.runtime.client import invite_link
from bot.servers.settings import ServerSettings
from bot.text import rule_sets
from bot.text.escaping import one_line
from bot.text.locales import _
from bot.text.phrases import day_count, lines, small
from bot.text.refusals import UserError
from bot.text.render_options import RenderOptions
from bot.text.rule_sets import HOUSE
from bot.text.tournaments import FORMATS, LONGEST_NAME, tournament_name, what_is_next
from bot.text.typed_times import LONGEST_TIME
from bot.tournaments.bracket import Format, Progress
from bot.tournaments.views import TournamentView
from cogs.core import shared_ids
from cogs.core.cog import pressed
from cogs.core.components import (
    Colour,
    Component,
    Option,
    Screen,
    Style,
    beside,
    button,
    labelled,
    menus,
    panel,
    row,
    select,
    switch,
    text,
)
from cogs.core.context import Context
from cogs.core.forms import Field, open_form, retry_on_refusal
from cogs.core.rulings import ask_why, record
from cogs.table_screens.rule_menus import saved_options, standard_options
from cogs.tournaments import ids
from cogs.tournaments.base import Start, TournamentCog
from cogs.tournaments.server_event import may_create_events
from cogs.tournaments.start_screens import skip_week_screen
from cogs.tournaments.threads import is_open_to_all
from engine.options import PRESETS

_STAGE_DAYS = (1, 2, 3, 7, 14)


def plan_screen(
    view: TournamentView, settings: ServerSettings, warnings: Sequence[str], render: RenderOptions
) -> Screen:
    plan = view.plan
    formats = [Option(_(name), key, _(about), key is plan.format) for key, (name, about) in FORMATS.items()]
    standard = "" if plan.rules_name else plan.preset if plan.options == PRESETS[plan.preset] else HOUSE
    rules = standard_options(settings, standard) + saved_options(settings, render, plan.rules_name)
    wording = lines(
        f"### {tournament_name(plan, render)}",
        _("The sign-up is open in <#{channel}>.").format(channel=plan.channel_id),
        small(what_is_next(view)),
        *(f"⚠️ {warning}" for warning in warnings),
    )
    has_start = plan.starts_at is not None
    event = switch(partial(ids.plan_event, view.id), plan.wants_event, _("Server event"))
    return panel(
        Colour.TURN,
        text(wording),
        *labelled(
            select(ids.plan_format(view.id), _("Format"), formats),
            *(_league_menus(view) if plan.is_league else ()),
            *menus(partial(ids.plan_rules, view.id), _("Rules"), rules),
        ),
        weekly_switch(view) if has_start or plan.weekly else None,
        row(event) if has_start or plan.wants_event else None,
        _ping(view, settings.ping_role),
        row(
            button(_("Begin"), ids.begin(view.id), Style.GREY if has_start else Style.BLUE),
            button(_("Start time"), ids.plan_start(view.id)),
        ),
        row(button(_("Rename"), ids.plan_name(view.id)), button(_("More"), shared_ids.organise(view.id))),
    )


def weekly_switch(view: TournamentView) -> Component | None:
    this_week = view.plan.weekly and view.progress is Progress.SIGN_UP
    return row(
        switch(partial(ids.plan_weekly, view.id), view.plan.weekly, _("Repeat weekly")),
        button(_("Move this week"), ids.move_week(view.id)) if this_week else None,
        button(_("Skip this week"), ids.ask_to_skip_week(view.id)) if this_week else None,
    )


def _league_menus(view: TournamentView) -> Iterator[Component]:
    plan = view.plan
    modes = [
        Option(_("Slow tables"), "slow", _("Everyone moves in their own time."), not plan.when_ready),
        Option(_("When all are ready"), "ready", _("Each table plays at one sitting."), plan.when_ready),
    ]
    yield select(ids.plan_league(view.id), _("How tables play"), modes)
    lengths = [
        Option(_("{days} a stage").format(days=day_count(days)), str(days), chosen=days == plan.stage_days)
        for days in _STAGE_DAYS
    ]
    yield select(ids.plan_days(view.id), _("Length of a stage"), lengths)


def _ping(view: TournamentView, role_id: int) -> Component | None:
    if not role_id:
        return None
    pinged = view.plan.ping_role_id is not None
    control = button(_("Pinged") if pinged else _("Ping"), ids.plan_ping(view.id), disabled=pinged)
    return beside(_("**Tell** <@&{role}>").format(role=role_id), control)


class Planning(TournamentCog):
    @pressed(ids.tournament_plan)
    async def show_plan(self, ctx: Context, tournament_id: int) -> None:
        view, settings = await self.organised(ctx, tournament_id), await self.settings(ctx)
        if view.progress is not Progress.SIGN_UP:
            await self.router.forward(ctx, shared_ids.organise(tournament_id))
            return
        warnings = self.tournaments.warnings(view, settings)
        await ctx.show(lambda render: plan_screen(view, settings, warnings, render))

    @pressed(ids.plan_format)
    async def plan_format(self, ctx: Context, tournament_id: int) -> None:
        await self._change(ctx, tournament_id, format=Format(ctx.values[0]))

    @pressed(ids.plan_rules)
    async def plan_rules(self, ctx: Context, tournament_id: int, _menu: int) -> None:
        settings = await self.settings(ctx)
        rules = rule_sets.named(settings, ctx.values[0])
        await self._change(
            ctx,
            tournament_id,
            preset=rules.preset,
            rules_name=rules.name,
            options=rules.options,
            rule_set_id=rules.id if rules in settings.rule_sets else None,
        )

    @pressed(ids.plan_league)
    async def plan_league(self, ctx: Context, tournament_id: int) -> None:
        await self._change(ctx, tournament_id, when_ready=ctx.values == ["ready"])

    @pressed(ids.plan_days)
    async def plan_days(self, ctx: Context, tournament_id: int) -> None:
        await self._change(ctx, tournament_id, stage_days=int(ctx.values[0]))

    @pressed(ids.plan_weekly)
    async def plan_weekly(self, ctx: Context, tournament_id: int, on: int) -> None:
        view = await self.organised(ctx, tournament_id)
        if on:
            _require_start(view)
            if not (view.plan.zone or (await self.settings(ctx)).time_zone):
                await self.ask_for_zone(ctx, tournament_id, ids.plan_weekly(tournament_id, on))
                return
        await self.director.replan(ctx.guild_id, tournament_id, lambda plan: replace(plan, weekly=bool(on)))
        await self.show_plan(ctx, tournament_id)

    @pressed(ids.plan_event)
    async def plan_event(self, ctx: Context, tournament_id: int, on: int) -> None:
        if on:
            view = await self._planned(ctx, tournament_id)
            _require_start(view)
            if not is_open_to_all(self.client, view.plan):
                raise UserError(_("Every member sees the server's events, and not all can see this channel."))
            if not may_create_events(self.client.get_guild(ctx.guild_id)):
                wording = _("I need **Create Events** for that. A manager can [grant it here]({link}).")
                link = invite_link(ctx.interaction.application_id, "create_events")
                raise UserError(wording.format(link=link))
        await self._change(ctx, tournament_id, wants_event=bool(on))

    @pressed(ids.plan_ping)
    async def plan_ping(self, ctx: Context, tournament_id: int) -> None:
        settings = await self.require_organiser(ctx)
        guild = self.client.get_guild(ctx.guild_id)
        role = guild.get_role(settings.ping_role) if guild else None
        if guild is None or role is None:
            raise UserError(_("There is no role to ping. A manager can choose one in `/president server`."))
        if not (role.mentionable or ctx.interaction.app_permissions.mention_everyone):
            wording = _("I cannot ping {role}. Make it mentionable, or [let me mention any role]({link}).")
            link = invite_link(ctx.interaction.application_id, "mention_everyone")
            raise UserError(wording.format(role=role.mention, link=link))
        await self._change(ctx, tournament_id, ping_role_id=role.id)

    @pressed(ids.plan_name)
    async def plan_name(self, ctx: Context, tournament_id: int) -> None:
        name = (await self._planned(ctx, tournament_id)).plan.name
        field = Field(_("Name"), value=name, longest=LONGEST_NAME, required=False)
        await open_form(ctx, ids.plan_named(tournament_id), _("Rename"), field)

    @pressed(ids.plan_named)
    async def plan_named(self, ctx: Context, tournament_id: int) -> None:
        async with retry_on_refusal(ctx, ids.plan_name(tournament_id)):
            await self._change(ctx, tournament_id, name=one_line(ctx.typed, LONGEST_NAME))

    @pressed(ids.plan_start)
    async def plan_start(self, ctx: Context, tournament_id: int) -> None:
        if (await self._planned(ctx, tournament_id)).plan.weekly:
            about = _("Such as Friday 8pm. Every week from now on follows it.")
        else:
            about = _("Such as 20m or Friday 8pm. Leave it empty to start when you press Begin.")
        field = Field(_("Start"), about, longest=LONGEST_TIME, required=False)
        await open_form(ctx, ids.plan_start_typed(tournament_id), _("When does it start?"), field)

    @pressed(ids.plan_start_typed)
    async def plan_start_typed(self, ctx: Context, tournament_id: int) -> None:
        async with retry_on_refusal(ctx, ids.plan_start(tournament_id)):
            await self._planned(ctx, tournament_id)
            await self.set_start(ctx, tournament_id, ctx.typed, (await self.settings(ctx)).time_zone)

    @pressed(ids.plan_start_in_zone)
    async def plan_start_in_zone(self, ctx: Context, tournament_id: int) -> None:
        """Apply a start time that was typed before the server had a time zone."""
        typed = (await self._planned(ctx, tournament_id)).plan.typed_start
        try:
            if typed:
                await self.set_start(ctx, tournament_id, typed, (await self.settings(ctx)).time_zone)
                return
        except UserError:
            await self._change(ctx, tournament_id, typed_start="")
            raise
        await self.show_plan(ctx, tournament_id)

    @pressed(ids.bring_forward)
    async def bring_forward(
        self, ctx: Context, tournament_id: int, at: int, zone: str, one_week: int
    ) -> None:
        view = await self._planned(ctx, tournament_id)
        if at < self.scheduler.now():
            raise UserError(_("That time has passed. Press **Start time** to set another."))
        absent = await self.caught_out(ctx, view, at)
        await self.move(ctx, tournament_id, Start(at, unquote(zone)), bool(one_week))
        if absent:
            await ask_why(ctx, await record(self, await self.act_on(ctx, Kind.START_EARLY, view)))
        else:
            await self.show_plan(ctx, tournament_id)

    @pressed(ids.move_week)
    async def move_week(self, ctx: Context, tournament_id: int) -> None:
        await self._weekly(ctx, tournament_id)
        about = _("Such as Saturday 7pm. Later weeks keep their usual time.")
        field = Field(_("Start"), about, longest=LONGEST_TIME, required=True)
        await open_form(ctx, ids.move_week_typed(tournament_id), _("Move this week"), field)

    @pressed(ids.move_week_typed)
    async def move_week_typed(self, ctx: Context, tournament_id: int) -> None:
        async with retry_on_refusal(ctx, ids.move_week(tournament_id)):
            plan = (await self._weekly(ctx, tournament_id)).plan
            if not ctx.typed:
                raise UserError(_("Type when this week's tournament starts."))
            zone = plan.zone or (await self.settings(ctx)).time_zone or "UTC"
            await self.set_start(ctx, tournament_id, ctx.typed, zone, one_week=True)

    @pressed(ids.ask_to_skip_week)
    async def ask_to_skip_week(self, ctx: Context, tournament_id: int) -> None:
        view = await self._weekly(ctx, tournament_id)
        await ctx.show(lambda render: skip_week_screen(view, render))

    @pressed(ids.skip_week)
    async def skip_week(self, ctx: Context, tournament_id: int) -> None:
        await self._weekly(ctx, tournament_id)
        await self.director.skip_week(ctx.guild_id, tournament_id)
        await self.router.forward(ctx, shared_ids.organise(tournament_id))

    async def _weekly(self, ctx: Context, tournament_id: int) -> TournamentView:
        view = await self._planned(ctx, tournament_id)
        if not view.plan.weekly:
            raise UserError(_("That tournament does not repeat."))
        return view

    async def _planned(self, ctx: Context, tournament_id: int) -> TournamentView:
        view = await self.organised(ctx, tournament_id)
        if view.progress is not Progress.SIGN_UP:
            raise Refusal(Reason.TOURNAMENT_OVER if view.over else Reason.ALREADY_BEGUN)
        return view

    async def _change(self, ctx: Context, tournament_id: int, **changes: Any) -> None:
        await self._planned(ctx, tournament_id)
        await self.director.replan(ctx.guild_id, tournament_id, lambda plan: replace(plan, **changes))
        await self.show_plan(ctx, tournament_id)


def _require_start(view: TournamentView) -> None:
    if view.plan.starts_at is None:
        raise UserError(_("That needs a start time. Press **Start time** to set one."))
