"""The host's private controls."""

from bot.storage.house import ServerSettings
from bot.tables import lobby, seats
from bot.tables.live import Action
from bot.tables.table import Phase, Table
from cogs import rule_sets
from cogs.delivery.call import Call
from cogs.locales import _
from cogs.screens.editor import Draft, group_menu
from cogs.screens.lobby import host_screen, seats_screen
from cogs.topic import Topic, pressed
from engine.options import PRESETS


def may_edit(call: Call, settings: ServerSettings) -> bool:
    return settings.hosts_may_edit or call.interaction.permissions.manage_guild


def is_moderator(call: Call) -> bool:
    return call.interaction.permissions.manage_messages


async def show_host_controls(call: Call, table: Table, settings: ServerSettings) -> None:
    moderator = is_moderator(call)
    if not moderator:
        table.require_host(call.user_id)
    if table.phase is not Phase.LOBBY or not table.is_host(call.user_id):
        await call.show(lambda look: seats_screen(table, call.user_id, moderator, look))
        return
    draft = Draft(f"t{table.id}", table.options, PRESETS[table.preset])
    editor = group_menu(draft, _("Change options")) if may_edit(call, settings) else None
    await call.show(lambda look: host_screen(table, call.user_id, settings, editor, look))


class Hosting(Topic):
    @pressed
    async def host_controls(self, call: Call, table_id: int) -> None:
        await self._change(call, table_id, lambda table: table)

    @pressed
    async def choose_rules(self, call: Call, table_id: int, _menu: int) -> None:
        setup = rule_sets.setup_for(await self.settings(call), call.values[0])
        await self._change(
            call,
            table_id,
            lambda table: lobby.choose_rules(
                table, call.user_id, setup.preset, setup.rules_name, setup.options
            ),
        )

    @pressed
    async def choose_length(self, call: Call, table_id: int) -> None:
        rounds, target = map(int, call.values[0].split())
        changes = {"rounds": rounds, "target_points": target}
        await self._change(call, table_id, lambda table: lobby.change_options(table, call.user_id, changes))

    @pressed
    async def choose_pace(self, call: Call, table_id: int) -> None:
        await self._change(
            call, table_id, lambda table: lobby.set_pace(table, call.user_id, int(call.values[0]))
        )

    @pressed
    async def remove_player(self, call: Call, table_id: int) -> None:
        await self._change(
            call,
            table_id,
            lambda table: seats.remove(table, call.user_id, int(call.values[0]), is_moderator(call)),
        )

    @pressed
    async def lock(self, call: Call, table_id: int, locked: int) -> None:
        await self._change(
            call,
            table_id,
            lambda table: seats.set_locked(table, call.user_id, bool(locked), is_moderator(call)),
        )

    async def _change(self, call: Call, table_id: int, action: Action) -> None:
        live = self.hall.at(call.channel_id, table_id)
        await live.act(action)
        await show_host_controls(call, live.view().table, await self.settings(call))
