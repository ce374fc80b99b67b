"""The host's private controls."""

from bot.model.match_length import Length
from bot.model.moderation import Kind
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
from cogs.core.rulings import new_act, remove_player
from cogs.lobby import ids
from cogs.lobby.host_screens import host_screen, seats_screen
from cogs.lobby.rules_question import replace_rules_screen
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
        settings, table = await self.settings(ctx), self.registry.at(ctx.channel_id, table_id).view()
        rule_set = rule_sets.named(settings, ctx.values[0])
        key = rule_sets.key_of(settings, rule_set)
        may_choose = table.phase is Phase.LOBBY and table.is_host(ctx.user_id)
        if may_choose and not rule_sets.is_on_offer(settings, table.options):
            await ctx.show(lambda render: replace_rules_screen(table, rule_set, key, render))
        else:
            await self.confirm_rules(ctx, table_id, key)

    @pressed(ids.confirm_rules)
    async def confirm_rules(self, ctx: Context, table_id: int, rules: str) -> None:
        rule_set = rule_sets.by_key(await self.settings(ctx), rules)
        await self._change(
            ctx,
            table_id,
            lambda table: lobby.choose_rules(
                table, ctx.person_id(table), rule_set.preset, rule_set.name, rule_set.options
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
            live = self.enter_table(ctx, table_id)
            live.table.require_host(ctx.person_id(live.table))
            await remove_player(self, await new_act(self, ctx, Kind.REMOVE), live, number, moderator=False)
            await _show_controls(ctx, live.view(), await self.settings(ctx))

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
