"""An organiser's powers over a tournament that is under way."""

from bot.model.moderation import Act, Kind, State
from bot.text.locales import _
from bot.text.refusals import UserError, explain_permissions
from bot.tournaments.refusals import Objection, TournamentRefusal
from bot.tournaments.states import Progress
from bot.tournaments.views import FixtureView, Next, TournamentView
from cogs.core import shared_ids
from cogs.core.context import Context
from cogs.core.decorators import pressed
from cogs.core.permissions import is_manager
from cogs.core.rulings import ask_why, new_act, record
from cogs.tournament import control_screens, ids
from cogs.tournament.base import TournamentCog
from cogs.tournament.threads import lacking_for_threads


class Controls(TournamentCog):
    @pressed(shared_ids.organise)
    async def organise(self, ctx: Context, tournament_id: int) -> None:
        view = await self.organised(ctx, tournament_id)
        warnings = self.tournaments.warnings(view, await self.settings(ctx))
        await ctx.show(lambda render: control_screens.controls_screen(view, warnings, render))

    @pressed(ids.begin)
    async def begin(self, ctx: Context, tournament_id: int) -> None:
        view = await self.organised(ctx, tournament_id)
        if view.next is Next.START and view.next_at:
            await ctx.show(lambda render: control_screens.begin_screen(view))
        else:
            await self.begin_now(ctx, tournament_id)

    @pressed(ids.begin_now)
    async def begin_now(self, ctx: Context, tournament_id: int) -> None:
        view = await self.organised(ctx, tournament_id)
        if not view.plan.allowed:
            raise UserError(_("This server's settings allow no tournament in that channel."))
        if view.progress is Progress.SIGN_UP and (missing := lacking_for_threads(self.client, view.plan)):
            raise UserError(explain_permissions(missing))
        await self.director.begin(ctx.guild_id, tournament_id)
        await self.organise(ctx, tournament_id)

    @pressed(ids.pause_tournament)
    async def pause(self, ctx: Context, tournament_id: int, paused: int) -> None:
        await self.organised(ctx, tournament_id)
        await (self.director.pause if paused else self.director.resume)(ctx.guild_id, tournament_id)
        await self.organise(ctx, tournament_id)

    @pressed(ids.extend_tournament)
    async def extend(self, ctx: Context, tournament_id: int, seconds: int) -> None:
        await self.organised(ctx, tournament_id)
        await self.director.extend(ctx.guild_id, tournament_id, seconds)
        await self.organise(ctx, tournament_id)

    @pressed(ids.skip_break)
    async def skip_break(self, ctx: Context, tournament_id: int) -> None:
        await self.organised(ctx, tournament_id)
        await self.director.skip_break(ctx.guild_id, tournament_id)
        await self.organise(ctx, tournament_id)

    @pressed(ids.ask_to_end_stage)
    async def ask_to_end_stage(self, ctx: Context, tournament_id: int) -> None:
        view = await self.organised(ctx, tournament_id)
        await ctx.show(lambda render: control_screens.end_stage_screen(view, ctx.user_id))

    @pressed(ids.end_stage)
    async def end_stage(self, ctx: Context, tournament_id: int, stage: int) -> None:
        view = await self.organised(ctx, tournament_id)
        if view.stage != stage or view.next not in (Next.STAGE_ENDS, Next.RESUME):
            raise UserError(_("That stage is over."))
        act_id = await record(self, await self._act(ctx, Kind.END_STAGE, view))
        await self.director.end_stage(ctx.guild_id, tournament_id)
        await ask_why(ctx, act_id)

    @pressed(ids.pick_entrant)
    async def pick_entrant(self, ctx: Context, tournament_id: int) -> None:
        view = await self.organised(ctx, tournament_id)
        if (entrant := view.of_user(int(ctx.values[0]))) is None:
            await self.organise(ctx, tournament_id)
            raise UserError(_("<@{member}> is not in this tournament.").format(member=ctx.values[0]))
        if entrant.barred:
            await self.organise(ctx, tournament_id)
            raise UserError(_("A moderator has barred them, and only a moderator can undo that."))
        await ctx.show(lambda render: control_screens.disqualify_screen(view, entrant, ctx.user_id, render))

    @pressed(ids.disqualify)
    async def disqualify(self, ctx: Context, tournament_id: int, person_id: int, out: int) -> None:
        view = await self.organised(ctx, tournament_id)
        entrant = next((entrant for entrant in view.standings if entrant.person_id == person_id), None)
        if entrant is None:
            raise UserError(_("That player has withdrawn."))
        act = (await self._act(ctx, Kind.DISQUALIFY, view))._replace(person_id=person_id)
        if out:
            await ask_why(ctx, await record(self, act, entrant.user_id))
            return
        if entrant.user_id == ctx.user_id and not is_manager(ctx):
            raise UserError(_("Another organiser must reinstate you."))
        logged = await self.store.moderation.disqualification(tournament_id, person_id)
        act_id = logged and await self.store.moderation.undo(logged.id, act._replace(state=State.UNDO))
        if not act_id:
            raise UserError(_("That is over already."))
        await self.director.follow_log(ctx.guild_id)
        await ask_why(ctx, act_id)

    @pressed(ids.ask_to_replay)
    async def ask_to_replay(self, ctx: Context, tournament_id: int) -> None:
        view = await self.organised(ctx, tournament_id)
        await ctx.show(lambda render: control_screens.replay_menu_screen(view, render))

    @pressed(ids.pick_replay)
    async def pick_replay(self, ctx: Context, tournament_id: int, _menu: int) -> None:
        view = await self.organised(ctx, tournament_id)
        table = _replayable(ctx, view, *map(int, ctx.values[0].split()))
        await ctx.show(lambda render: control_screens.replay_screen(view, table, ctx.user_id, render))

    @pressed(ids.replay_table)
    async def replay(self, ctx: Context, tournament_id: int, stage: int, number: int, replays: int) -> None:
        view = await self.organised(ctx, tournament_id)
        table = _replayable(ctx, view, stage, number, replays)
        act = await self._act(ctx, Kind.REPLAY, view)
        act_id = await record(self, act._replace(match_id=table.match_id))
        await self.director.replay(ctx.guild_id, tournament_id, number)
        await ask_why(ctx, act_id)

    @pressed(ids.ask_to_cancel)
    async def ask_to_cancel(self, ctx: Context, tournament_id: int) -> None:
        view = await self.organised(ctx, tournament_id)
        await ctx.show(lambda render: control_screens.cancel_screen(view, render))

    @pressed(ids.cancel_tournament)
    async def cancel(self, ctx: Context, tournament_id: int) -> None:
        view = await self.organised(ctx, tournament_id)
        await self.director.cancel(ctx.guild_id, tournament_id)
        await ask_why(ctx, await record(self, await self._act(ctx, Kind.CALL_OFF, view)))

    async def _act(self, ctx: Context, kind: Kind, view: TournamentView) -> Act:
        act = await new_act(self, ctx, kind)
        return act._replace(tournament_id=view.id, played=view.of_user(ctx.user_id) is not None)


def _replayable(ctx: Context, view: TournamentView, stage: int, number: int, replays: int) -> FixtureView:
    """The table that a screen showed, so that a stale press replays no other."""
    if view.over:
        raise TournamentRefusal(Objection.OVER)
    if stage != view.stage or view.tables[number].replays != replays:
        raise UserError(_("That table has been replayed already, or its stage is over."))
    if view.tables[number] == view.table_of(ctx.user_id) and not is_manager(ctx):
        raise UserError(_("You sit at that table, so another organiser or a manager has to replay it."))
    return view.tables[number]
