"""This module holds the base class of the cogs that act at a table, and opens practice tables."""

from collections.abc import Callable
from dataclasses import replace

from bot.moderation.acts import Kind
from bot.refusals import Reason, Refusal
from bot.tables import lobby, practice
from bot.tables.live_table import Action, LiveTable
from bot.tables.practice_tables import StillOpen
from bot.tables.states import Phase, Policy
from bot.tables.store import Place
from bot.tables.views import TableView
from bot.text.locales import _
from bot.text.move_refusals import explain_move
from bot.text.refusals import explain_refusal
from bot.text.render_options import RenderOptions
from cogs.core import shared_ids
from cogs.core.cog import BaseCog
from cogs.core.components import Screen, confirmation_screen
from cogs.core.context import Context
from cogs.table_screens import table_ids
from cogs.table_screens.hand import hand_screen
from cogs.table_screens.practice_menu import unfinished_text
from engine.moves import IllegalMove

_SHOWN_IN_HAND = (Reason.STALE, Reason.TOO_LATE, Reason.NO_ROUND)


_SEATLESS = (Reason.NOT_SEATED, Reason.LEFT_SEAT)
"""The usual words for these refusals point to Join, which a tournament's table does not have."""


class TableCog(BaseCog):
    def enter_table(self, ctx: Context, table_id: int) -> LiveTable:
        """Return this channel's table, and switch the context to the `guild_id` that the table is kept under.

        The two differ when guests opened the table before their server added the app. Such a match stays on
        the guests' boards.
        """
        live = self.registry.at(ctx.channel_id, table_id)
        ctx.guild_id = live.table.guild_id
        return live

    async def table_at(self, ctx: Context, table_id: int | None = None) -> LiveTable:
        """Return the table with this id. With no id, return the user's practice table or the channel's."""
        live = None
        if table_id is None:
            live = await self.practice_in_channel(ctx.guild_id, ctx.channel_id, ctx.user_id)
        elif self.registry.get(table_id) is None:
            live = await self.registry.practice.use(ctx.guild_id, ctx.user_id, table_id)
        if live is None:
            return self.registry.at(ctx.channel_id, table_id)
        await self.require_not_barred(ctx)
        # A practice table takes the server's Teasing at each use, since it may not be in memory at a change.
        teasing = (await self.settings(ctx)).teasing
        if live.table.teasing != teasing and live.table.phase is not Phase.CLOSED:
            await live.act(lambda table: replace(table, teasing=teasing))
        return live

    async def practice_in_channel(self, guild_id: int, channel_id: int, user_id: int) -> LiveTable | None:
        """Return the user's open practice table in a channel, unless they sit at its public table."""
        table_id = self.publisher.practice.table_before(channel_id, user_id)
        if table_id is None or self.has_seat_in(channel_id, user_id):
            return None
        live = await self.registry.practice.use(guild_id, user_id, table_id)
        return live if live and live.table.phase is not Phase.CLOSED else None

    def has_seat_in(self, channel_id: int, user_id: int) -> bool:
        live = self.registry.in_channel(channel_id)
        player = live.table.find(live.table.person_id(user_id)) if live else None
        return player is not None and player.is_member

    async def join_table(self, ctx: Context, live: LiveTable) -> None:
        """Seat the user unless they were removed.

        Removals go by Discord id, which outlasts being forgotten.
        """
        removal = await self.store.moderation.sanction(
            Kind.REMOVE, live.table.guild_id, ctx.user_id, live.table.id
        )
        if removal and not self.has_seat_in(live.table.channel_id, ctx.user_id):
            raise Refusal(Reason.REMOVED)
        person = await self.person(ctx)
        await self.act_and_show_hand(ctx, live, lambda table: lobby.join(table, person, self.registry.rng))

    async def show_practice(self, ctx: Context, live: LiveTable, *, in_place: bool = False) -> None:
        """Show a practice table in a new message or, with `in_place`, in the private one that was pressed."""
        live = await self.table_at(ctx, live.table.id)
        if live.table.phase is not Phase.CLOSED:
            await live.act(lambda table: table)  # Computers may have a move to make.
        await self.publisher.hand(live, ctx.user_id).answer(ctx, fresh=not in_place)

    async def act_and_show_hand(self, ctx: Context, live: LiveTable, action: Action) -> bool:
        """Act at a table and answer with the hand, which carries the reason if a move is refused."""
        hand = self.publisher.hand(live, ctx.user_id)
        with hand.answering():
            try:
                await live.act(action)
            except IllegalMove as error:
                illegal = error
                choices = illegal.readings if len(illegal.readings) > 1 else ()
                await hand.answer(
                    ctx,
                    lambda view, render: hand_screen(
                        view, render, explain_move(illegal, view, render), choices
                    ),
                    choosing=bool(choices),
                )
            except Refusal as refusal:
                if refusal.reason in _SEATLESS and (tournament_id := live.table.tournament.id):
                    await self.router.forward(ctx, shared_ids.my_table(tournament_id))
                    return False
                # A closed practice table is shown in the hand, because it has no other message.
                has_ended = refusal.reason is Reason.TABLE_CLOSED and live.table.policy.is_practice
                if refusal.reason not in _SHOWN_IN_HAND and not has_ended:
                    raise
                notice = explain_refusal(refusal)
                await hand.answer(ctx, lambda view, render: hand_screen(view, render, notice))
            else:
                await hand.answer(ctx)
                return True
        return False


async def open_practice(
    cog: TableCog,
    ctx: Context,
    setup: lobby.Setup,
    given: practice.Given | None = None,
    *,
    confirm_id: Callable[[int], str],
    replacing: int = 0,
    resume: bool = False,
    in_place: bool = False,
) -> None:
    """Open a practice table and show it, or ask first if that would close another.

    `confirm_id` takes the open table's id, and returns the id of a button that calls this again with
    `replacing` set.
    """
    await cog.require_not_barred(ctx)
    place, person = Place(ctx.guild_id, ctx.channel_id), await cog.person(ctx)
    try:
        live = await cog.registry.practice.open(
            place, person, setup, given, resume=resume, replacing=replacing
        )
    except StillOpen as still_open:
        table = still_open.live.view()
        answer = ctx.show if in_place else ctx.send
        await answer(lambda render: _replace_screen(table, confirm_id(table.id), render))
    else:
        await cog.show_practice(ctx, live, in_place=in_place)


def _replace_screen(table: TableView, confirm_id: str, render: RenderOptions) -> Screen:
    questions = {
        Policy.RETRY: _("End your second try, and start this one?"),
        Policy.LADDER: _("End your ladder match, and start this one?"),
    }
    return confirmation_screen(
        questions.get(table.policy, _("End your practice match, and start a new one?")),
        unfinished_text(table, render),
        label=_("End it and start"),
        confirm_id=confirm_id,
        back_id=table_ids.hand(table.id),
        back_label=_("Carry on"),
    )
