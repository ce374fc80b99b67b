"""An organiser's powers over a tournament that is under way."""

from bot.text.locales import _
from bot.text.refusals import UserError, explain_permissions
from bot.tournaments.refusals import Objection, TournamentRefusal
from bot.tournaments.states import Progress
from bot.tournaments.views import FixtureView, TournamentView
from cogs.core.context import Context
from cogs.core.decorators import pressed
from cogs.tournament import control_screens, ids
from cogs.tournament.base import TournamentCog
from cogs.tournament.threads import lacking_for_threads


class Controls(TournamentCog):
    @pressed(ids.organise)
    async def organise(self, ctx: Context, tournament_id: int) -> None:
        view = await self.organised(ctx, tournament_id)
        warnings = self.tournaments.warnings(view, await self.settings(ctx))
        await ctx.show(lambda render: control_screens.controls_screen(view, warnings, render))

    @pressed(ids.begin)
    async def begin(self, ctx: Context, tournament_id: int) -> None:
        view = await self.organised(ctx, tournament_id)
        if view.progress is Progress.SIGN_UP and (missing := lacking_for_threads(self.client, view.plan)):
            raise UserError(explain_permissions(missing))
        await self.director.begin(ctx.guild_id, tournament_id)
        await self.organise(ctx, tournament_id)

    @pressed(ids.pause_tournament)
    async def pause(self, ctx: Context, tournament_id: int, paused: int) -> None:
        await self.require_organiser(ctx)
        await (self.director.pause if paused else self.director.resume)(ctx.guild_id, tournament_id)
        await self.organise(ctx, tournament_id)

    @pressed(ids.extend_tournament)
    async def extend(self, ctx: Context, tournament_id: int, seconds: int) -> None:
        await self.require_organiser(ctx)
        await self.director.extend(ctx.guild_id, tournament_id, seconds)
        await self.organise(ctx, tournament_id)

    @pressed(ids.skip_break)
    async def skip_break(self, ctx: Context, tournament_id: int) -> None:
        await self.require_organiser(ctx)
        await self.director.skip_break(ctx.guild_id, tournament_id)
        await self.organise(ctx, tournament_id)

    @pressed(ids.ask_to_end_stage)
    async def ask_to_end_stage(self, ctx: Context, tournament_id: int) -> None:
        view = await self.organised(ctx, tournament_id)
        await ctx.show(lambda render: control_screens.end_stage_screen(view))

    @pressed(ids.end_stage)
    async def end_stage(self, ctx: Context, tournament_id: int, stage: int) -> None:
        if (await self.organised(ctx, tournament_id)).stage != stage:
            raise UserError(_("That stage is over."))
        await self.director.end_stage(ctx.guild_id, tournament_id)
        await self.organise(ctx, tournament_id)

    @pressed(ids.pick_entrant)
    async def pick_entrant(self, ctx: Context, tournament_id: int) -> None:
        view = await self.organised(ctx, tournament_id)
        if (entrant := view.of_user(int(ctx.values[0]))) is None:
            await self.organise(ctx, tournament_id)
            raise UserError(_("<@{member}> is not in this tournament.").format(member=ctx.values[0]))
        await ctx.show(lambda render: control_screens.disqualify_screen(view, entrant, render))

    @pressed(ids.disqualify)
    async def disqualify(self, ctx: Context, tournament_id: int, person_id: int, out: int) -> None:
        view = await self.organised(ctx, tournament_id)
        entrant = next((entrant for entrant in view.standings if entrant.person_id == person_id), None)
        if entrant is None:
            raise UserError(_("That player has withdrawn."))
        if not out and entrant.user_id == ctx.user_id and not ctx.interaction.permissions.manage_guild:
            raise UserError(_("Another organiser must reinstate you."))
        change = self.director.disqualify if out else self.director.reinstate
        view = await change(ctx.guild_id, tournament_id, person_id)
        self.tournaments.show(view)
        await self.organise(ctx, tournament_id)

    @pressed(ids.ask_to_replay)
    async def ask_to_replay(self, ctx: Context, tournament_id: int) -> None:
        view = await self.organised(ctx, tournament_id)
        await ctx.show(lambda render: control_screens.replay_menu_screen(view, render))

    @pressed(ids.pick_replay)
    async def pick_replay(self, ctx: Context, tournament_id: int, _menu: int) -> None:
        view = await self.organised(ctx, tournament_id)
        table = _as_it_was(view, *map(int, ctx.values[0].split()))
        await ctx.show(lambda render: control_screens.replay_screen(view, table, render))

    @pressed(ids.replay_table)
    async def replay(self, ctx: Context, tournament_id: int, stage: int, number: int, replays: int) -> None:
        _as_it_was(await self.organised(ctx, tournament_id), stage, number, replays)
        await self.director.replay(ctx.guild_id, tournament_id, number)
        await self.organise(ctx, tournament_id)

    @pressed(ids.ask_to_cancel)
    async def ask_to_cancel(self, ctx: Context, tournament_id: int) -> None:
        view = await self.organised(ctx, tournament_id)
        await ctx.show(lambda render: control_screens.cancel_screen(view, render))

    @pressed(ids.cancel_tournament)
    async def cancel(self, ctx: Context, tournament_id: int) -> None:
        await self.require_organiser(ctx)
        await self.director.cancel(ctx.guild_id, tournament_id)
        await self.organise(ctx, tournament_id)


def _as_it_was(view: TournamentView, stage: int, number: int, replays: int) -> FixtureView:
    """The table that a screen showed, so that a stale press replays no other."""
    if view.over:
        raise TournamentRefusal(Objection.OVER)
    if stage != view.stage or view.tables[number].replays != replays:
        raise UserError(_("That table has been replayed already, or its stage is over."))
    return view.tables[number]
