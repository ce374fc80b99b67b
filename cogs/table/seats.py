"""This module handles joining, leaving, stopping a match and bringing its table to the bottom.

A muted member may finish a match with others, vote and leave. They may not join a table, start play or have a
table posted again.
"""

from contextlib import suppress

from bot.db.database import StorageError
from bot.refusals import Reason, Refusal
from bot.tables import seats, stopping
from bot.tables.live_table import LiveTable
from bot.tables.states import Ending, Phase, Presence
from bot.tables.table import Table
from bot.text import rule_sets
from bot.text.locales import N_, _, ngettext
from bot.text.member_names import names_of
from bot.text.phrases import sentences
from cogs.core import shared_ids
from cogs.core.cog import Services, pressed, slash
from cogs.core.components import note
from cogs.core.context import Context
from cogs.core.permissions import is_moderator
from cogs.core.posting import may_talk, require_may_post, require_may_talk
from cogs.core.table_cog import TableCog
from cogs.core.where import Where
from cogs.table_screens import table_ids
from cogs.table_screens.hand import leave_screen
from cogs.table_screens.lobby import leave_lobby_screen

_TEASING = {
    table_ids.order.name,
    table_ids.order_whom.name,
    table_ids.give_order.name,
    table_ids.react.name,
    table_ids.reactions.name,
    table_ids.react_apart.name,
}


class MutedMembers(TableCog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.router.before_handling.append(self._refuse_posts)

    async def _refuse_posts(self, ctx: Context) -> None:
        live = self.registry.in_channel(ctx.channel_id)
        if live is None:
            return
        if ctx.command == "table":
            require_may_post(ctx.interaction)
            if (lacking := live.view().lacking) is not None:
                raise Refusal(Reason.SHUT_OUT, permissions=lacking)
        elif _is_public_act(ctx, live.table):
            require_may_talk(ctx.interaction)


def _is_public_act(ctx: Context, table: Table) -> bool:
    pressed = ctx.data.get("custom_id")
    if pressed == table_ids.join(table.id):
        return table.find(ctx.person_id(table)) is None
    if pressed == table_ids.next_round(table.id):
        return table.solo  # Each round is a new message, and nobody else is playing.
    return pressed in (table_ids.deal(table.id), table_ids.add_computer(table.id))


class Seats(TableCog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.router.before_handling += [self._close_left_behind, self._attend]

    @pressed(table_ids.join)
    async def join(self, ctx: Context, table_id: int) -> None:
        await self.require_not_barred(ctx)
        await self.join_table(ctx, self.enter_table(ctx, table_id))

    @pressed(table_ids.leave)
    async def leave(self, ctx: Context, table_id: int) -> None:
        await self._ask_to_leave(ctx, self.registry.at(ctx.channel_id, table_id))

    @slash("leave", N_("Leave the table"))
    async def leave_command(self, ctx: Context) -> None:
        if not await self._offered_to_end_practice(ctx):
            await self._ask_to_leave(ctx, self.registry.at(ctx.channel_id))

    @pressed(table_ids.confirm_leave)
    async def confirm_leave(self, ctx: Context, table_id: int) -> None:
        live = self.registry.at(ctx.channel_id, table_id)
        await self.act_and_show_hand(ctx, live, lambda table: seats.leave(table, ctx.person_id(table)))

    @pressed(table_ids.drive)
    async def drive(self, ctx: Context, table_id: int, driver: int) -> None:
        live = await self.table_at(ctx, table_id)
        await self.act_and_show_hand(
            ctx, live, lambda table: seats.set_driver(table, ctx.person_id(table), bool(driver))
        )

    @slash("stop", N_("Stop the match, or vote to"))
    async def stop_command(self, ctx: Context) -> None:
        if not await self._offered_to_end_practice(ctx):
            await self.stop(ctx, self.registry.at(ctx.channel_id).table.id)

    @pressed(table_ids.stop)
    async def stop(self, ctx: Context, table_id: int) -> None:
        """Vote to stop the match. A moderator whose own vote would not stop it is offered to overrule."""
        table = self.registry.at(ctx.channel_id, table_id).table
        if is_moderator(ctx) and not stopping.vote_would_stop(table, ctx.person_id(table)):
            await self.router.forward(ctx, shared_ids.ask_to_overrule(table_id))
        else:
            await self.vote_to_stop(ctx, table_id)

    @pressed(shared_ids.vote_to_stop)
    async def vote_to_stop(self, ctx: Context, table_id: int) -> None:
        live = self.registry.at(ctx.channel_id, table_id)
        played = live.table.match.rounds_played
        table = await live.act(lambda table: stopping.ask_to_stop(table, ctx.person_id(table)))
        if table.phase is Phase.CLOSED:
            if table.match.rounds_played > played:
                await ctx.say(
                    _("The table is closed. Computers finished the round, and you walked out of it.")
                )
            else:
                await ctx.say(_("The table is closed. Finished rounds still count."))
            return
        needed = stopping.votes_needed(table)
        votes = ngettext(
            "It stops at once if {count} more player votes to stop.",
            "It stops at once if {count} more players vote to stop.",
            needed,
        ).format(count=needed)
        lead = _("The match will stop after this round.") if table.last_round else _("Your vote is counted.")
        await ctx.say(sentences(lead, votes))

    @slash("table", N_("Bring the table to the bottom of the channel"))
    async def table(self, ctx: Context) -> None:
        self.publisher.of(self.registry.at(ctx.channel_id)).table.move_down()
        await ctx.send(lambda render: note(_("The table is on its way down.")))

    async def _offered_to_end_practice(self, ctx: Context) -> bool:
        live = await self.practice_in_channel(ctx.guild_id, ctx.channel_id, ctx.user_id)
        if live:
            await self.router.forward(ctx, table_ids.ask_to_end_practice(live.table.id))
        return live is not None

    async def _ask_to_leave(self, ctx: Context, live: LiveTable) -> None:
        player = live.table.find(ctx.person_id(live.table))
        is_last = live.table.phase is Phase.LOBBY and live.table.members == [player]
        if is_last and not rule_sets.is_on_offer(await self.settings(ctx), live.table.options):
            await ctx.send(lambda render: leave_lobby_screen(live.view(), render))
        elif player is None or not player.is_member or live.table.seat_of(player) is None:
            await self.act_and_show_hand(ctx, live, lambda table: seats.leave(table, ctx.person_id(table)))
        elif view := live.hand(ctx.user_id):
            await ctx.send(lambda render: leave_screen(view))

    async def _close_left_behind(self, ctx: Context) -> None:
        """Close a table whose server removed the app while the bot was off, so guests cannot resume it."""
        live = self.registry.in_channel(ctx.channel_id) if ctx.where is Where.GUEST else None
        if live and live.table.guild_id != ctx.guild_id:
            with suppress(Refusal):  # It may have closed meanwhile.
                await live.act(lambda table: stopping.abandon(table, Ending.CHANNEL_GONE))

    async def _attend(self, ctx: Context) -> None:
        """Mark a player as present and update their name, at any press of theirs, even a refused one."""
        live = self.registry.in_channel(ctx.channel_id)
        player = live.table.find(ctx.person_id(live.table)) if live else None
        if live is None or player is None or player.person is None or not player.is_member:
            return
        # A player who starts a new table over their own paused one does not mean to resume the old one.
        # An order or a reaction resumes nothing either.
        teasing = ctx.data.get("custom_id", "").partition(":")[0] in _TEASING
        stays_paused = ctx.command == "start" or (teasing and live.table.paused)
        idle = player.presence is Presence.AWAY or live.table.resting or live.table.phase is Phase.LOBBY
        with suppress(Refusal, StorageError):  # The press's own handler reports any that matter.
            if player.person.name not in names_of(ctx.interaction.user) and may_talk(ctx.interaction):
                await self.registry.update_person(await self.person(ctx))
            if (idle or not player.arrived) and not stays_paused:
                await live.act(lambda table: seats.attend(table, ctx.person_id(table)))
