"""This module handles `/president tournament`, which lists open tournaments or posts a new sign-up."""

import asyncio

import discord
from discord import app_commands

from bot.servers.settings import RuleSet, ServerSettings
from bot.text import rule_sets
from bot.text.escaping import one_line
from bot.text.locales import N_, _
from bot.text.refusals import UserError, explain_permissions
from bot.text.settings_changes import where_tables_open
from bot.text.tournaments import FORMATS, LONGEST_NAME
from bot.text.typed_times import LONGEST_TIME
from bot.tournaments.bracket import Format
from bot.tournaments.tournament import Plan
from bot.tournaments.views import TournamentView
from cogs.core.cog import pressed, public_language, slash
from cogs.core.context import Context
from cogs.core.permissions import may_organise, require_bot, sees_channel
from cogs.tournaments import ids
from cogs.tournaments.base import AT_BEGIN, Start, TournamentCog, read_start
from cogs.tournaments.entrant_screens import open_tournaments_screen
from cogs.tournaments.threads import PERMISSIONS


class Opening(TournamentCog):
    @slash("tournament", N_("Run a game night, a knockout or a league"))
    @app_commands.describe(
        name=N_("What to call it"),
        format=N_("How it runs (default: a game night)"),
        rules=N_("Which game to play (default: this server's rules)"),
        starts=N_("Such as 20m or Friday 8pm (default: when you press Begin)"),
    )
    @app_commands.choices(
        format=[app_commands.Choice(name=name, value=key.value) for key, (name, _about) in FORMATS.items()]
    )
    async def tournament_command(
        self,
        ctx: Context,
        name: app_commands.Range[str, 1, LONGEST_NAME] | None = None,
        format: str | None = None,
        rules: str | None = None,
        starts: app_commands.Range[str, 1, LONGEST_TIME] | None = None,
    ) -> None:
        views = [
            view for view in self.director.open_in(ctx.guild_id) if sees_channel(ctx, view.plan.channel_id)
        ]
        if views and not (name or format or rules or starts):
            for view in views:
                self.tournaments.retry(view.id)
            may_add = may_organise(ctx, await self.settings(ctx))
            await ctx.send(lambda render: open_tournaments_screen(views, may_add, render))
            return
        settings = await self._require_may_open(ctx)
        format_, title = Format(format or Format.NIGHT), one_line(name or "", LONGEST_NAME)
        rule_set = rule_sets.named(settings, rules)
        # A start that cannot be read is refused before anything is posted.
        start = (
            await asyncio.to_thread(read_start, starts, settings.time_zone, self.scheduler.now())
            if starts
            else AT_BEGIN
        )
        view = await self._post(ctx, settings, title, format_, rule_set, start or AT_BEGIN)
        if starts and start is None:
            await self.set_start(ctx, view.id, starts, "")
        else:
            await self.router.forward(ctx, ids.tournament_plan(view.id))

    @pressed(ids.new_tournament)
    async def new_tournament(self, ctx: Context) -> None:
        settings = await self._require_may_open(ctx)
        view = await self._post(ctx, settings, "", Format.NIGHT, settings.default, AT_BEGIN)
        await self.router.forward(ctx, ids.tournament_plan(view.id))

    async def _require_may_open(self, ctx: Context) -> ServerSettings:
        """Refuse to post a sign-up if anything is known to prevent a tournament in this channel."""
        require_bot(ctx)
        settings = await self.require_organiser(ctx)
        if not isinstance(ctx.interaction.channel, discord.TextChannel):
            raise UserError(_("A tournament makes a thread for each table, so post it in a text channel."))
        if settings.channels and ctx.channel_id not in settings.channels:
            raise UserError(where_tables_open(settings.channels))
        if settings.threads == "never":
            raise UserError(_("A tournament needs threads. A manager can allow them in `/president server`."))
        if missing := ctx.lacking(*PERMISSIONS):
            raise UserError(explain_permissions(missing))
        self.director.require_room(ctx.guild_id)
        return settings

    async def _post(
        self,
        ctx: Context,
        settings: ServerSettings,
        name: str,
        format_: Format,
        rules: RuleSet,
        start: Start,
    ) -> TournamentView:
        plan = Plan(
            guild_id=ctx.guild_id,
            channel_id=ctx.channel_id,
            organiser_id=(await self.person(ctx)).id,
            name=name,
            format=format_,
            preset=rules.preset,
            rules_name=rules.name,
            options=rules.options,
            language=public_language(ctx, settings),
            starts_at=start.at,
            zone=start.zone,
            rule_set_id=rules.id if rules in settings.rule_sets else None,
        )
        return await self.director.create(plan)
