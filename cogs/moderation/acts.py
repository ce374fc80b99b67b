"""This module carries out and undoes moderators' acts. The form that asks why also confirms the act."""

from functools import partial

from bot.moderation.acts import LONGEST_REASON, Act, Kind, State
from bot.people.people import Person
from bot.refusals import Reason, Refusal
from bot.tables import moderator_actions, stopping
from bot.tables.live_table import LiveTable
from bot.tables.view_builders import table_view
from bot.text.escaping import one_line
from bot.text.locales import N_, _
from bot.text.member_names import names_of
from bot.text.refusals import UserError, concession_warning
from cogs.core import shared_ids
from cogs.core.cog import Services, pressed
from cogs.core.components import note
from cogs.core.context import Context
from cogs.core.errors import REQUEST_ERRORS
from cogs.core.forms import open_form, retry_on_refusal
from cogs.core.permissions import is_manager, is_moderator, require_moderator, visibility
from cogs.core.rulings import ask_why, is_playing, new_act, record, remove_player, rule_at_table, why_field
from cogs.core.table_cog import TableCog
from cogs.moderation import ids
from cogs.moderation.enforcer import Enforcer
from cogs.moderation.screens import stop_screen

_FORMS = {
    Kind.REMOVE: (N_("Remove a player"), N_("A computer takes over their seat at once.")),
    Kind.BAR: (N_("Bar from playing"), N_("They leave every table, and are shown this reason.")),
    Kind.HIDE: (N_("Hide from the boards"), N_("They can still play, and are shown this reason.")),
    Kind.VOID: (N_("Void a match"), N_("Boards and ratings will be as if it had not been played.")),
}


class Acts(TableCog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._enforcer = Enforcer(services)

    async def cog_load(self) -> None:
        self._enforcer.update_soon()

    @pressed(ids.pick_removal)
    async def pick_removal(self, ctx: Context, table_id: int) -> None:
        await self.ask_why(ctx, Kind.REMOVE, int(ctx.values[0]), table_id, 0)

    @pressed(ids.pick_term)
    async def pick_term(self, ctx: Context, kind: Kind, user_id: int) -> None:
        await self.ask_why(ctx, kind, user_id, 0, int(ctx.values[0]))

    @pressed(ids.ask_why)
    async def ask_why(self, ctx: Context, kind: Kind, user_id: int, match_id: int, seconds: int) -> None:
        require_moderator(ctx)
        _require_another(ctx, user_id)
        title, about = _FORMS[kind]
        if kind is Kind.VOID:
            await self._require_may_void(ctx, match_id)
        cost = await self._ruling_warning(ctx, kind, user_id, match_id)
        await open_form(
            ctx, ids.moderate(kind, user_id, match_id, seconds), _(title), why_field(cost or _(about))
        )

    @pressed(ids.moderate)
    async def moderate(self, ctx: Context, kind: Kind, user_id: int, match_id: int, seconds: int) -> None:
        require_moderator(ctx)
        _require_another(ctx, user_id)
        async with retry_on_refusal(ctx, ids.ask_why(kind, user_id, match_id, seconds)):
            act = await new_act(self, ctx, kind, _reason(ctx))
            if kind is Kind.REMOVE:
                live = self._table(ctx, match_id)
                player = live.table.find(live.table.person_id(user_id))
                if player is None:
                    raise Refusal(Reason.NO_SUCH_PLAYER)
                await remove_player(self, act, live, player.number, moderator=True)
            elif kind is Kind.VOID:
                await self._void(ctx, act, match_id)
            else:
                await self._bar_or_hide(
                    ctx, act._replace(until=act.at + seconds if seconds else None), user_id
                )
            await self._enforce(ctx)

    @pressed(shared_ids.remove_at_once)
    async def remove_at_once(self, ctx: Context, table_id: int, number: int) -> None:
        """Remove a player from the host's controls, and ask the moderator for the reason afterwards."""
        if not is_moderator(ctx):
            raise Refusal(Reason.NOT_HOST)
        live = self.enter_table(ctx, table_id)
        act = await new_act(self, ctx, Kind.REMOVE)
        await ask_why(ctx, await remove_player(self, act, live, number, moderator=True))

    @pressed(shared_ids.ask_to_overrule)
    async def ask_to_overrule(self, ctx: Context, table_id: int) -> None:
        table = self._table_to_stop(ctx, table_id).table
        person = await self.store.people.find(ctx.guild_id, ctx.user_id)
        person_id = person.id if person else 0
        plays, may_vote = is_playing(self, table, person_id), stopping.may_vote(table, person_id)
        await ctx.show(lambda render: stop_screen(table_view(table), plays, may_vote))

    @pressed(ids.overrule)
    async def overrule(self, ctx: Context, table_id: int) -> None:
        live, act = self._table_to_stop(ctx, table_id), await new_act(self, ctx, Kind.STOP)
        stop = partial(moderator_actions.stop, moderator_id=act.moderator_id or 0)
        await ask_why(ctx, await rule_at_table(self, act, live, stop))

    @pressed(shared_ids.ask_for_reason)
    async def ask_for_reason(self, ctx: Context, act_id: int) -> None:
        await ask_why(ctx, act_id)

    @pressed(shared_ids.give_reason)
    async def give_reason(self, ctx: Context, act_id: int) -> None:
        async with retry_on_refusal(ctx, shared_ids.ask_for_reason(act_id)):
            if not await self.store.moderation.give_reason(act_id, (await self.person(ctx)).id, _reason(ctx)):
                raise UserError(_("That reason cannot be changed."))
            logged = await self.store.moderation.act(ctx.guild_id, act_id)
            if logged and logged.act.tournament_id and logged.act.kind not in (Kind.REMOVE, Kind.STOP):
                await self.router.forward(ctx, shared_ids.organise(logged.act.tournament_id))
            else:
                await ctx.show(lambda render: note(_("It is logged, with your reason.")))

    @pressed(ids.ask_why_undo)
    async def ask_why_undo(self, ctx: Context, act_id: int) -> None:
        await self._undoable(ctx, act_id)
        await open_form(ctx, ids.undo_act(act_id), _("Undo this act"), why_field(_("It goes in the log.")))

    @pressed(ids.undo_act)
    async def undo_act(self, ctx: Context, act_id: int) -> None:
        act = await self._undoable(ctx, act_id)
        async with retry_on_refusal(ctx, ids.ask_why_undo(act_id)):
            me = await new_act(self, ctx, act.kind, _reason(ctx))
            undo = act._replace(
                moderator_id=me.moderator_id, at=me.at, reason=me.reason, until=None, state=State.UNDO
            )
            if act.kind is Kind.REMOVE:
                live = self._table(ctx, act.match_id or 0)
                await live.act(lambda table: moderator_actions.allow_back(table, act.person_id or 0))
            if not await self.store.moderation.undo(act_id, await self._with_played(undo)):
                raise UserError(_("That is over already."))
            await self._enforce(ctx)

    async def _undoable(self, ctx: Context, act_id: int) -> Act:
        require_moderator(ctx)
        logged = await self.store.moderation.act(ctx.guild_id, act_id)
        if logged is None or logged.act.state is not State.IN_FORCE or logged.act.kind not in _FORMS:
            raise UserError(_("That is over already."))
        me = await self.store.people.find(ctx.guild_id, ctx.user_id)
        act = logged.act
        mine = await self.store.moderation.sanction(act.kind, ctx.guild_id, ctx.user_id, act.match_id or 0)
        against_me = logged == mine or (me is not None and logged.act.person_id == me.id)
        if against_me and not is_manager(ctx):
            raise UserError(_("That act is about you, so another moderator has to undo it."))
        if act.kind is Kind.VOID and act.moderator_id != (me and me.id):
            await self._require_may_void(ctx, act.match_id or 0)
        return act

    async def _ruling_warning(self, ctx: Context, kind: Kind, user_id: int, match_id: int) -> str:
        """Warn a moderator who would give up winning a match or tournament by this act, or return ""."""
        me, other = [await self.store.people.find(ctx.guild_id, each) for each in (ctx.user_id, user_id)]
        if me is None or kind is Kind.HIDE:
            return ""
        if kind is Kind.VOID:
            tournament_id = await self.store.history.tournament_of(match_id)
            entered = tournament_id and (await self.director.find(ctx.guild_id, tournament_id)).of_user(
                ctx.user_id
            )
            return concession_warning(tournament=True) if entered else ""
        rival_id = other.id if other else 0
        if self._in_a_tournament(ctx.guild_id, me.id, rival_id) and (
            kind is Kind.BAR or self._table(ctx, match_id).table.tournament.id
        ):
            return concession_warning(tournament=True)
        tables = (live.table for live in self.registry if match_id in (0, live.table.id))
        costs = any(t.known(me.id) and t.known(rival_id) and t.round_number for t in tables)
        return concession_warning(tournament=False) if costs else ""

    def _in_a_tournament(self, guild_id: int, *person_ids: int) -> bool:
        """Return whether all these people have entered the same open tournament."""
        fields = (
            {entrant.person_id for entrant in view.standings} for view in self.director.open_in(guild_id)
        )
        return any(field.issuperset(person_ids) for field in fields)

    async def _require_may_void(self, ctx: Context, match_id: int) -> None:
        me = await self.store.people.find(ctx.guild_id, ctx.user_id)
        if me and not is_manager(ctx) and await self.store.history.has_played(me.id, match_id):
            raise UserError(_("You played in that match, so that takes another moderator, or a manager."))

    async def _void(self, ctx: Context, act: Act, match_id: int) -> None:
        match = await self.store.history.match(visibility(ctx), match_id)
        if match is None:
            raise UserError(_("That match was played in a channel that you cannot see."))
        if match.is_open:
            raise UserError(
                _("That match is still going. End it first, with `/president stop` at its table.")
            )
        await self._require_may_void(ctx, match_id)
        act = act._replace(match_id=match_id, tournament_id=await self.store.history.tournament_of(match_id))
        await record(self, await self._with_played(act))

    async def _bar_or_hide(self, ctx: Context, act: Act, user_id: int) -> None:
        # This is checked first, so that a repeated bar does not store a forgotten person's name again.
        if await self.store.moderation.sanction(act.kind, ctx.guild_id, user_id):
            raise UserError(_("That has been done already."))
        person = await self.store.people.find(ctx.guild_id, user_id) or await self._fetch_person(ctx, user_id)
        await record(self, await self._with_played(act._replace(person_id=person.id)), user_id)

    async def _fetch_person(self, ctx: Context, user_id: int) -> Person:
        try:
            async with self.delivery.monitor.deadline():
                user = await self.client.fetch_user(user_id)
        except REQUEST_ERRORS:
            raise UserError(_("Discord did not say who that is. Please try again in a moment.")) from None
        return await self.store.people.meet(ctx.guild_id, user_id, *names_of(user))

    async def _with_played(self, act: Act) -> Act:
        moderator_id = act.moderator_id or 0
        if act.kind is Kind.VOID:
            return act._replace(played=await self.store.history.has_played(moderator_id, act.match_id or 0))
        tables = (live.table for live in self.registry if act.match_id in (None, live.table.id))
        at_a_table = any(t.known(moderator_id) and t.known(act.person_id or 0) for t in tables)
        return act._replace(
            played=at_a_table or self._in_a_tournament(act.guild_id, moderator_id, act.person_id or 0)
        )

    async def _enforce(self, ctx: Context) -> None:
        await self._enforcer.enforce(ctx.guild_id)
        await self.router.forward(ctx, ids.moderation_log(0))

    def _table_to_stop(self, ctx: Context, table_id: int) -> LiveTable:
        if not is_moderator(ctx):
            raise Refusal(Reason.MAY_NOT_STOP)
        return self.enter_table(ctx, table_id)

    def _table(self, ctx: Context, table_id: int) -> LiveTable:
        live = self.registry.get(table_id)
        if live is None or live.table.guild_id != ctx.guild_id:
            raise Refusal(Reason.TABLE_CLOSED)
        return live


def _require_another(ctx: Context, user_id: int) -> None:
    if user_id == ctx.user_id:
        raise UserError(_("You cannot moderate yourself."))


def _reason(ctx: Context) -> str:
    if reason := one_line(ctx.typed, LONGEST_REASON):
        return reason
    raise UserError(_("Give a reason, for the log."))
