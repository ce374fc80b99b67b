"""This module lets a member sign up, check in or withdraw, find their table and read the standings."""

import discord

from bot.moderation.acts import Kind
from bot.refusals import Reason, Refusal
from bot.text.locales import _
from bot.text.refusals import UserError
from bot.tournaments.bracket import Progress, Status
from bot.tournaments.views import EntrantView, TableState, TournamentView
from cogs.core import shared_ids
from cogs.core.cog import pressed
from cogs.core.context import Context
from cogs.core.errors import REQUEST_ERRORS
from cogs.delivery.rate_limiter import Priority
from cogs.table_screens import table_ids
from cogs.tournaments import ids
from cogs.tournaments.base import TournamentCog
from cogs.tournaments.entrant_screens import entrant_screen, standings_screen, tables_screen, withdraw_screen
from cogs.tournaments.notices import check_in_closed_screen, checked_in_screen
from cogs.tournaments.threads import is_open_to_all


class Entries(TournamentCog):
    @pressed(ids.check_in)
    async def check_in(self, ctx: Context, tournament_id: int) -> None:
        """Check a member in. Whoever has not signed up, or is too late, enters as any newcomer would."""
        await self.sign_up(ctx, tournament_id)

    @pressed(ids.check_in_directly)
    async def check_in_directly(self, ctx: Context, guild_id: int, tournament_id: int) -> None:
        view = await self.director.find(guild_id, tournament_id)
        if not await self._sees_channel(view, ctx.user_id):
            raise UserError(_("That tournament is in a channel that you cannot see."))
        entrant = view.of_user(ctx.user_id)
        if entrant and entrant.status is Status.IN and view.checking_in:
            view = await self.director.check_in(guild_id, tournament_id, entrant.person_id)
            entrant = view.of_user(ctx.user_id)
        draw = checked_in_screen if entrant and entrant.attendance.checked_in else check_in_closed_screen
        await ctx.send(lambda render: draw(view))

    async def _sees_channel(self, view: TournamentView, user_id: int) -> bool:
        """Ask Discord whether a user can see a tournament's channel, which a direct message does not tell."""
        if is_open_to_all(self.client, view.plan):
            return True
        channel = self.client.get_channel(view.plan.channel_id)
        if not isinstance(channel, discord.TextChannel):
            return False
        try:
            async with self.delivery.paced_request(Priority.MENTION):
                member = await channel.guild.fetch_member(user_id)
        except discord.NotFound:
            return False
        except REQUEST_ERRORS:
            raise Refusal(Reason.DISCORD_UNREACHABLE) from None
        return channel.permissions_for(member).view_channel

    @pressed(ids.sign_up)
    async def sign_up(self, ctx: Context, tournament_id: int) -> None:
        await self.require_not_barred(ctx)
        await self.tournament(ctx, tournament_id)
        if await self.store.moderation.sanction(Kind.DISQUALIFY, ctx.guild_id, ctx.user_id, tournament_id):
            raise Refusal(Reason.DISQUALIFIED)
        await self.director.sign_up(ctx.guild_id, tournament_id, await self.person(ctx))
        await self.my_table(ctx, tournament_id)

    @pressed(ids.withdraw)
    async def withdraw(self, ctx: Context, tournament_id: int) -> None:
        view = await self.tournament(ctx, tournament_id)
        entrant = _entrant(ctx, view)
        if view.progress is Progress.RUNNING and entrant.status is Status.IN and entrant.stages:
            await ctx.show(lambda render: withdraw_screen(view))
        else:
            await self.confirm_withdraw(ctx, tournament_id)

    @pressed(ids.confirm_withdraw)
    async def confirm_withdraw(self, ctx: Context, tournament_id: int) -> None:
        entrant = _entrant(ctx, await self.tournament(ctx, tournament_id))
        await self.director.withdraw(ctx.guild_id, tournament_id, entrant.person_id)
        await self.my_table(ctx, tournament_id)

    @pressed(ids.tournament_ready)
    async def ready(self, ctx: Context, tournament_id: int, ready: int) -> None:
        await self.require_not_barred(ctx)
        entrant = _entrant(ctx, await self.tournament(ctx, tournament_id))
        await self.director.ready(ctx.guild_id, tournament_id, entrant.person_id, bool(ready))
        await self.my_table(ctx, tournament_id)

    @pressed(shared_ids.my_table)
    async def my_table(self, ctx: Context, tournament_id: int) -> None:
        view = await self.tournament(ctx, tournament_id)
        table = view.table_of(ctx.user_id)
        live = self.registry.get(table.table_id or 0) if table else None
        player = live.view().of_user(ctx.user_id) if live else None
        left_table = player is not None and not (player.is_member or player.is_removed)
        await ctx.show(lambda render: entrant_screen(view, ctx.user_id, ctx.channel_id, left_table, render))

    @pressed(ids.tournament_hand)
    async def hand(self, ctx: Context, tournament_id: int) -> None:
        """Show an entrant's hand.

        The button names the tournament, as it is posted before the table exists.
        """
        table = (await self.tournament(ctx, tournament_id)).table_of(ctx.user_id)
        if table and table.channel_id == ctx.channel_id:
            if table.state is TableState.PLAYING and table.table_id:
                await self.router.forward(ctx, table_ids.hand(table.table_id))
                return
            if table.state is TableState.OPENING:
                raise UserError(_("The cards are being dealt. Press it again in a moment."))
        await self.my_table(ctx, tournament_id)

    @pressed(shared_ids.past_standings)
    async def past_standings(self, ctx: Context, tournament_id: int) -> None:
        """Show a past tournament's standings in a new message, so that the history stays open."""
        view = await self.tournament(ctx, tournament_id)
        await ctx.send(lambda render: standings_screen(view, 0, ctx.user_id, render))

    @pressed(ids.standings)
    async def standings(self, ctx: Context, tournament_id: int, page: int) -> None:
        view = await self.tournament(ctx, tournament_id)
        await ctx.show(lambda render: standings_screen(view, page, ctx.user_id, render))

    @pressed(ids.tournament_tables)
    async def tables(self, ctx: Context, tournament_id: int, page: int) -> None:
        view = await self.tournament(ctx, tournament_id)
        await ctx.show(lambda render: tables_screen(view, page, render))


def _entrant(ctx: Context, view: TournamentView) -> EntrantView:
    if entrant := view.of_user(ctx.user_id):
        return entrant
    raise Refusal(Reason.NOT_ENTERED)
