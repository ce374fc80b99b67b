"""This module holds an organiser's controls: begin, pause, extend, disqualify, replay and call off."""

from collections.abc import Iterator, Sequence
from functools import partial

from bot.durations import DAY
from bot.moderation.acts import Kind, State
from bot.refusals import Reason, Refusal
from bot.text.locales import _
from bot.text.phrases import day_count, duration, first_few, lines, listed, small
from bot.text.refusals import UserError, explain_permissions
from bot.text.render_options import RenderOptions
from bot.text.tournaments import entrant_name, stage_name, table_name, tournament_name, what_is_next
from bot.tournaments.bracket import Progress, Status
from bot.tournaments.views import EntrantView, FixtureView, Next, TournamentView
from cogs.core import shared_ids
from cogs.core.cog import pressed
from cogs.core.components import (
    Colour,
    Component,
    Option,
    Screen,
    Style,
    button,
    confirmation_screen,
    member_select,
    menus,
    note,
    panel,
    row,
    text,
)
from cogs.core.context import Context
from cogs.core.permissions import is_manager
from cogs.core.rulings import ask_why, record
from cogs.tournaments import ids
from cogs.tournaments.base import TournamentCog
from cogs.tournaments.planning import weekly_switch
from cogs.tournaments.start_screens import begin_screen, ruling_warning
from cogs.tournaments.threads import lacking_for_threads

_EXTENSION_SECONDS = 300
_MOST_NAMED = 10


def controls_screen(view: TournamentView, warnings: Sequence[str], render: RenderOptions) -> Screen:
    put_out = [entrant_name(e, render) for e in view.standings if e.status is Status.DISQUALIFIED]
    names = first_few(put_out, _MOST_NAMED)
    running = view.progress is Progress.RUNNING
    wording = lines(
        f"### {tournament_name(view.plan, render)}",
        f"**{stage_name(view)}**" if running else "",
        what_is_next(view),
        small(_("Disqualified: {names}").format(names=names) if put_out else ""),
        *(f"⚠️ {warning}" for warning in warnings),
    )
    if view.progress is Progress.CANCELLED:
        return panel(Colour.QUIET, text(wording))
    return panel(
        Colour.TURN,
        text(wording),
        row(*_clock_buttons(view)),
        member_select(ids.pick_entrant(view.id), _("Disqualify or reinstate")),
        weekly_switch(view) if running and view.plan.starts_at else None,
        row(
            button(_("Back"), ids.tournament_plan(view.id)) if view.progress is Progress.SIGN_UP else None,
            button(_("Replay a table"), ids.ask_to_replay(view.id)) if running else None,
            None if view.over else button(_("Call it off"), ids.ask_to_cancel(view.id), Style.RED),
        ),
    )


def disqualify_screen(
    view: TournamentView, entrant: EntrantView, user_id: int, render: RenderOptions
) -> Screen:
    name = entrant_name(entrant, render)
    if entrant.status is not Status.DISQUALIFIED:
        wording = _("Disqualify **{name}**? They lose their seat and any prize. You can reinstate them.")
        act = ids.disqualify(view.id, entrant.person_id, 1)
        return _question(view, wording.format(name=name), ruling_warning(view, user_id), _("Disqualify"), act)
    wording = lines(
        _("Reinstate **{name}**? They get back their points, and any prize that those won.").format(
            name=name
        ),
        small("" if view.over else _("They get nothing for a match that was finished without them.")),
        small(
            _("The knockout has gone on, so they stay out of it.")
            if entrant.knocked_out and not view.over
            else ""
        ),
    )
    return note(
        wording,
        button(_("Reinstate"), ids.disqualify(view.id, entrant.person_id, 0), Style.BLUE),
        _back(view),
    )


def replay_menu_screen(view: TournamentView, render: RenderOptions) -> Screen:
    options = [
        Option(
            table_name(table),
            f"{view.stage} {table.number} {table.replays}",
            listed(render.label(seat.entrant.name) for seat in table.seats),
        )
        for table in view.tables
    ]
    return panel(
        Colour.TURN,
        text(_("Which table of this stage should play again?")),
        *menus(partial(ids.pick_replay, view.id), _("Table"), options),
        row(_back(view)),
    )


def replay_screen(view: TournamentView, table: FixtureView, user_id: int, render: RenderOptions) -> Screen:
    wording = _("Replay **{table}**? Its result is struck out, and counts on no board.")
    names = listed(entrant_name(seat.entrant, render) for seat in table.seats)
    act = ids.replay_table(view.id, view.stage, table.number, table.replays)
    loss = lines(small(names), ruling_warning(view, user_id))
    return _question(view, wording.format(table=table_name(table)), loss, _("Deal again"), act)


def end_stage_screen(view: TournamentView, user_id: int) -> Screen:
    wording = _("End this stage now? Computers finish the rounds in play, and the results count.")
    loss = lines(
        small(_("Anyone who has not come to their table yet scores nothing.")),
        ruling_warning(view, user_id),
    )
    return _question(view, wording, loss, _("End the stage"), ids.end_stage(view.id, view.stage))


def cancel_screen(view: TournamentView, render: RenderOptions) -> Screen:
    wording = _("Call off **{name}**? Its tables close, and nobody wins.").format(
        name=tournament_name(view.plan, render)
    )
    loss = small(_("It will not repeat.") if view.plan.weekly else "")
    return _question(view, wording, loss, _("Call it off"), ids.cancel_tournament(view.id))


def _question(view: TournamentView, wording: str, loss: str, label: str, confirm_id: str) -> Screen:
    return confirmation_screen(
        wording, loss, label=label, confirm_id=confirm_id, back_id=shared_ids.organise(view.id)
    )


def _clock_buttons(view: TournamentView) -> Iterator[Component]:
    if view.paused:
        yield button(_("Resume"), ids.pause_tournament(view.id, 0), Style.BLUE)
    elif view.progress is Progress.RUNNING:
        yield button(_("Pause"), ids.pause_tournament(view.id, 1))
    if view.next in (Next.START, Next.STAGE_ENDS, Next.NEXT_STAGE):
        by_days = view.plan.is_league and view.next is Next.STAGE_ENDS
        seconds, time = (DAY, day_count(1)) if by_days else (_EXTENSION_SECONDS, duration(_EXTENSION_SECONDS))
        yield button(_("Add {time}").format(time=time), ids.extend_tournament(view.id, seconds))
    if view.next is Next.STAGE_ENDS:
        yield button(_("End the stage"), ids.ask_to_end_stage(view.id))
    if view.next is Next.NEXT_STAGE:
        yield button(_("Skip the break"), ids.skip_break(view.id))


def _back(view: TournamentView) -> Component:
    return button(_("Back"), shared_ids.organise(view.id))


class Controls(TournamentCog):
    @pressed(shared_ids.organise)
    async def organise(self, ctx: Context, tournament_id: int) -> None:
        view = await self.organised(ctx, tournament_id)
        warnings = self.tournaments.warnings(view, await self.settings(ctx))
        await ctx.show(lambda render: controls_screen(view, warnings, render))

    @pressed(ids.begin)
    async def begin(self, ctx: Context, tournament_id: int) -> None:
        view = await self.organised(ctx, tournament_id)
        if await self.asks_about_short_notice(
            ctx, view, self.scheduler.now(), ids.begin_without_them(view.id)
        ):
            return
        if view.next is Next.START and view.next_at:
            await ctx.show(lambda render: begin_screen(view))
        else:
            await self.begin_now(ctx, tournament_id)

    @pressed(ids.begin_now)
    async def begin_now(self, ctx: Context, tournament_id: int) -> None:
        view = await self._beginnable(ctx, tournament_id)
        if await self.asks_about_short_notice(
            ctx, view, self.scheduler.now(), ids.begin_without_them(view.id)
        ):
            return
        await self.director.begin(ctx.guild_id, tournament_id)
        await self.organise(ctx, tournament_id)

    @pressed(ids.begin_without_them)
    async def begin_without_them(self, ctx: Context, tournament_id: int) -> None:
        view = await self._beginnable(ctx, tournament_id)
        absent = await self.caught_out(ctx, view, self.scheduler.now())
        await self.director.begin(ctx.guild_id, tournament_id)
        if absent:
            await ask_why(ctx, await record(self, await self.act_on(ctx, Kind.START_EARLY, view)))
        else:
            await self.organise(ctx, tournament_id)

    async def _beginnable(self, ctx: Context, tournament_id: int) -> TournamentView:
        view = await self.organised(ctx, tournament_id)
        if not view.plan.allowed:
            raise UserError(_("This server's settings allow no tournament in that channel."))
        if view.progress is Progress.SIGN_UP and (missing := lacking_for_threads(self.client, view.plan)):
            raise UserError(explain_permissions(missing))
        return view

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
        await ctx.show(lambda render: end_stage_screen(view, ctx.user_id))

    @pressed(ids.end_stage)
    async def end_stage(self, ctx: Context, tournament_id: int, stage: int) -> None:
        view = await self.organised(ctx, tournament_id)
        if view.stage != stage or view.next not in (Next.STAGE_ENDS, Next.RESUME):
            raise UserError(_("That stage is over."))
        act_id = await record(self, await self.act_on(ctx, Kind.END_STAGE, view))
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
        await ctx.show(lambda render: disqualify_screen(view, entrant, ctx.user_id, render))

    @pressed(ids.disqualify)
    async def disqualify(self, ctx: Context, tournament_id: int, person_id: int, out: int) -> None:
        view = await self.organised(ctx, tournament_id)
        entrant = next((entrant for entrant in view.standings if entrant.person_id == person_id), None)
        if entrant is None:
            raise UserError(_("That player has withdrawn."))
        act = (await self.act_on(ctx, Kind.DISQUALIFY, view))._replace(person_id=person_id)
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
        await ctx.show(lambda render: replay_menu_screen(view, render))

    @pressed(ids.pick_replay)
    async def pick_replay(self, ctx: Context, tournament_id: int, _menu: int) -> None:
        view = await self.organised(ctx, tournament_id)
        table = _replayable(ctx, view, *map(int, ctx.values[0].split()))
        await ctx.show(lambda render: replay_screen(view, table, ctx.user_id, render))

    @pressed(ids.replay_table)
    async def replay(self, ctx: Context, tournament_id: int, stage: int, number: int, replays: int) -> None:
        view = await self.organised(ctx, tournament_id)
        table = _replayable(ctx, view, stage, number, replays)
        act = await self.act_on(ctx, Kind.REPLAY, view)
        act_id = await record(self, act._replace(match_id=table.match_id))
        await self.director.replay(ctx.guild_id, tournament_id, number)
        await ask_why(ctx, act_id)

    @pressed(ids.ask_to_cancel)
    async def ask_to_cancel(self, ctx: Context, tournament_id: int) -> None:
        view = await self.organised(ctx, tournament_id)
        await ctx.show(lambda render: cancel_screen(view, render))

    @pressed(ids.cancel_tournament)
    async def cancel(self, ctx: Context, tournament_id: int) -> None:
        view = await self.organised(ctx, tournament_id)
        await self.director.cancel(ctx.guild_id, tournament_id)
        await ask_why(ctx, await record(self, await self.act_on(ctx, Kind.CALL_OFF, view)))


def _replayable(ctx: Context, view: TournamentView, stage: int, number: int, replays: int) -> FixtureView:
    """Return the table to replay, or refuse if the button is stale or the organiser may not replay it."""
    if view.over:
        raise Refusal(Reason.TOURNAMENT_OVER)
    if stage != view.stage or view.tables[number].replays != replays:
        raise UserError(_("That table has been replayed already, or its stage is over."))
    if view.tables[number] == view.table_of(ctx.user_id) and not is_manager(ctx):
        raise UserError(_("You sit at that table, so another organiser or a manager has to replay it."))
    return view.tables[number]
