"""This module handles `/president moderate`, which lists a server's tables, members, matches and log."""

from functools import partial

import discord
from discord import app_commands

from bot.moderation.acts import Kind, LoggedAct, State
from bot.refusals import Reason, Refusal
from bot.tables.store import Place
from bot.tables.views import TableView
from bot.text.locales import N_, _
from bot.text.refusals import UserError
from cogs.core import shared_ids
from cogs.core.cog import BaseCog, pressed, slash
from cogs.core.context import Context
from cogs.core.permissions import require_moderator, visibility
from cogs.moderation import ids
from cogs.moderation.log_screen import ACTS_A_PAGE, log_screen, rulings_screen
from cogs.moderation.screens import MemberView, matches_screen, member_screen, table_screen, tables_screen


class Overview(BaseCog):
    @slash("moderate", N_("Remove, bar or hide a member, or void a match"))
    @app_commands.describe(member=N_("Whom to moderate (default: list the open tables)"))
    async def moderate_command(self, ctx: Context, member: discord.User | None = None) -> None:
        await (self.member(ctx, member.id) if member else self.open_tables(ctx, 0))

    @pressed(ids.open_tables)
    async def open_tables(self, ctx: Context, page: int) -> None:
        seen, unseen = await self._tables(ctx)
        await ctx.show(lambda render: tables_screen(seen, len(unseen), page, render))

    @pressed(shared_ids.moderate_table)
    async def table(self, ctx: Context, table_id: int) -> None:
        seen, _unseen = await self._tables(ctx)
        table = next((table for table in seen if table.id == table_id), None)
        if table is None:
            raise Refusal(Reason.TABLE_CLOSED)
        await ctx.show(lambda render: table_screen(table, ctx.user_id, render))

    @pressed(ids.pick_member)
    async def pick_member(self, ctx: Context) -> None:
        await self.member(ctx, int(ctx.values[0]))

    @pressed(ids.moderate_member)
    async def member(self, ctx: Context, user_id: int) -> None:
        seen, unseen = await self._tables(ctx)
        person = await self.store.people.find(ctx.guild_id, user_id)
        view = MemberView(
            user_id,
            person.name if person else "",
            bar=await self.store.moderation.bar(ctx.guild_id, user_id),
            hiding=await self.store.moderation.sanction(Kind.HIDE, ctx.guild_id, user_id),
            tables=[table for table in seen if _sits_at(table, user_id)],
            unseen_tables=[table.id for table in unseen if _sits_at(table, user_id)],
        )
        await ctx.show(lambda render: member_screen(view, render))

    @pressed(shared_ids.moderate_matches)
    async def matches(self, ctx: Context, user_id: int, newest: int) -> None:
        """List the matches that can be voided: one member's or, with a `user_id` of 0, everyone's."""
        require_moderator(ctx)
        person = await self.store.people.find(ctx.guild_id, user_id)
        if user_id and person is None:
            raise UserError(_("That member has not played here."))
        page = await self.store.history.page(visibility(ctx), newest, person.id if person else 0)
        await ctx.show(lambda render: matches_screen(page, person, render))

    @pressed(ids.moderation_log)
    async def log(self, ctx: Context, page: int) -> None:
        require_moderator(ctx)
        acts = await self.store.moderation.log(ctx.guild_id, ACTS_A_PAGE + 1, page * ACTS_A_PAGE)
        undoable = {logged.id for logged in acts if self._can_be_undone(logged)}
        recounting = ctx.guild_id in await self.store.recounts.due()
        await ctx.show(lambda render: log_screen(acts, page, undoable, recounting, render))

    @pressed(shared_ids.rulings)
    async def rulings(self, ctx: Context, match_id: int, tournament_id: int, page: int) -> None:
        if tournament_id:
            await self.visible_tournament(ctx, tournament_id)
        acts = await self.store.moderation.about(ctx.guild_id, match_id, tournament_id)
        reader = await self.store.people.find(ctx.guild_id, ctx.user_id)
        turn_to = partial(shared_ids.rulings, match_id, tournament_id)
        await ctx.show(lambda render: rulings_screen(acts, page, turn_to, reader.id if reader else 0, render))

    def _can_be_undone(self, logged: LoggedAct) -> bool:
        act = logged.act
        if act.kind is Kind.REMOVE:
            return act.state is State.IN_FORCE and self.registry.get(act.match_id or 0) is not None
        return act.state is State.IN_FORCE and act.kind in (Kind.BAR, Kind.HIDE, Kind.VOID)

    async def _tables(self, ctx: Context) -> tuple[list[TableView], list[TableView]]:
        """Return the open tables that a moderator can see, this channel's first, and then the rest."""
        require_moderator(ctx)
        seen: list[TableView] = []
        unseen: list[TableView] = []
        for table_id, place in (await self.store.matches.open_places(ctx.guild_id)).items():
            if live := self.registry.get(table_id):
                (seen if _can_see(ctx, place) else unseen).append(live.view())
        return sorted(seen, key=lambda table: table.channel_id != ctx.channel_id), unseen


def _sits_at(table: TableView, user_id: int) -> bool:
    return any(player.user_id == user_id for player in table.members)


def _can_see(ctx: Context, place: Place) -> bool:
    """Return whether a moderator can see a channel. From outside, a private thread needs Manage Threads."""
    guild, member = ctx.interaction.guild, ctx.interaction.user
    if place.channel_id == ctx.channel_id:
        return True
    channel = guild.get_channel(place.parent_id or place.channel_id) if guild else None
    if channel is None or not isinstance(member, discord.Member):
        return False
    may = channel.permissions_for(member)
    return may.view_channel and (may.manage_threads or not place.private)
