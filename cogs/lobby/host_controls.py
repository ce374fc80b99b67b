"""The host's private controls."""

from bot.model.match_length import Length
from bot.model.server_settings import ServerSettings
from bot.tables import lobby, seats
from bot.tables.live_table import Action
from bot.tables.refusals import Reason, Refusal
from bot.tables.states import Phase
from bot.tables.views import TableView
from bot.text import rule_sets
from cogs.core import shared_ids
from cogs.core.cog import BaseCog
from cogs.core.context import Context
from cogs.core.decorators import pressed
from cogs.core.permissions import is_moderator, may_edit
from cogs.lobby import ids
from cogs.lobby.host_screens import host_screen, seats_screen
from cogs.table_screens import table_ids
from cogs.table_screens.rule_menus import EditedOptions
from engine.options import PRESETS
from engine.players import Level


async def _show_controls(ctx: Context, table: TableView, settings: ServerSettings) -> None:
    moderator = is_moderator(ctx)
    if not moderator and not table.is_host(ctx.user_id):
        raise Refusal(Reason.NOT_HOST)
    if table.phase is not Phase.LOBBY or not table.is_host(ctx.user_id):
        await ctx.show(lambda render: seats_screen(table, ctx.user_id, moderator, render))
        return
    edited = EditedOptions(f"t{table.id}", table.options, PRESETS[table.preset])
    editable = edited if may_edit(ctx, settings) else None
    await ctx.show(lambda render: host_screen(table, ctx.user_id, settings, editable, render))


class HostControls(BaseCog):
    @pressed(table_ids.rules)
    async def rules(self, ctx: Context, table_id: int) -> None:
        table = self.registry.at(ctx.channel_id, table_id).view()
        if table.phase is Phase.LOBBY and table.is_host(ctx.user_id):
            await _show_controls(ctx, table, await self.settings(ctx))
        else:
            await self.router.forward(ctx, shared_ids.rule_page(0))

    @pressed(shared_ids.host_controls)
    async def host_controls(self, ctx: Context, table_id: int) -> None:
        await self._change(ctx, table_id, lambda table: table)

    @pressed(ids.choose_rules)
    async def choose_rules(self, ctx: Context, table_id: int, _menu: int) -> None:
        setup = rule_sets.setup_for(await self.settings(ctx), ctx.values[0])
        await self._change(
            ctx,
            table_id,
            lambda table: lobby.choose_rules(
                table, ctx.person_id(table), setup.preset, setup.rules_name, setup.options
            ),
        )

    @pressed(ids.choose_length)
    async def choose_length(self, ctx: Context, table_id: int) -> None:
        length = Length(*map(int, ctx.values[0].split()))
        await self._change(ctx, table_id, lambda table: lobby.set_length(table, ctx.person_id(table), length))

    @pressed(ids.choose_computers)
    async def choose_computers(self, ctx: Context, table_id: int) -> None:
        count = int(ctx.values[0])
        await self._change(
            ctx, table_id, lambda table: lobby.set_computers(table, ctx.person_id(table), count)
        )

    @pressed(ids.choose_level)
    async def choose_level(self, ctx: Context, table_id: int) -> None:
        level = Level(ctx.values[0])
        await self._change(ctx, table_id, lambda table: lobby.set_level(table, ctx.person_id(table), level))

    @pressed(ids.choose_pace)
    async def choose_pace(self, ctx: Context, table_id: int) -> None:
        await self._change(
            ctx, table_id, lambda table: lobby.set_pace(table, ctx.person_id(table), int(ctx.values[0]))
        )

    @pressed(ids.remove_player)
    async def remove_player(self, ctx: Context, table_id: int) -> None:
        number, table = int(ctx.values[0]), self.registry.at(ctx.channel_id, table_id).view()
        if is_moderator(ctx) and not (table.phase is Phase.LOBBY and table.is_host(ctx.user_id)):
            await self.router.forward(ctx, shared_ids.remove_at_once(table_id, number))
        else:
            await self._change(ctx, table_id, lambda table: seats.remove(table, ctx.person_id(table), number))

    @pressed(ids.lock)
    async def lock(self, ctx: Context, table_id: int, locked: int) -> None:
        await self._change(
            ctx,
            table_id,
            lambda table: seats.set_locked(table, ctx.person_id(table), bool(locked), is_moderator(ctx)),
        )

    async def _change(self, ctx: Context, table_id: int, action: Action) -> None:
        live = self.registry.at(ctx.channel_id, table_id)
        await live.act(action)
        await _show_controls(ctx, live.view(), await self.settings(ctx))
