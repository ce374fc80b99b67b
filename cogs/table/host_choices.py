"""This module gathers what a lobby's host is offered, and draws their panel with it."""

from collections.abc import Callable
from dataclasses import replace

from bot.refusals import Refusal
from bot.servers.settings import ServerSettings
from bot.store import Store
from bot.tables.lobby import LastRules
from bot.tables.registry import TableRegistry
from bot.tables.states import Phase
from bot.tables.views import HandView, TableView
from bot.text import rule_sets
from bot.text.render_options import RenderOptions
from cogs.core.components import Screen
from cogs.core.context import Context
from cogs.core.permissions import is_manager, may_edit
from cogs.delivery.hand_message import DrawHand
from cogs.table_screens.hand import hand_screen
from cogs.table_screens.host_panel import HostChoices
from engine.rules import length_of

Panel = Callable[[HandView, HostChoices, RenderOptions], Screen]


def is_setting_up(table: TableView, user_id: int) -> bool:
    return table.phase is Phase.LOBBY and table.is_host(user_id)


def may_save(ctx: Context, table: TableView, settings: ServerSettings) -> bool:
    """Return whether the user is a manager, at a table whose rules the server has not got."""
    return is_manager(ctx) and not table.tournament_id and not rule_sets.is_on_offer(settings, table.options)


async def last_rules(
    ctx: Context, store: Store, registry: TableRegistry, settings: ServerSettings
) -> LastRules | None:
    """Return the rules of the last match that the user opened and played here, if they may play them again.

    A saved rule set is taken as it is now.
    """
    if (table_id := await store.matches.last_opened(ctx.guild_id, ctx.user_id)) is None:
        return None
    try:
        table = await registry.finished(ctx.guild_id, table_id)
    except Refusal:
        return None
    last = LastRules(table.preset, "", table.options, table.minutes, table.instant_passes)
    if saved := next((each for each in settings.named if each.name == table.rules_name), None):
        options = saved.options.changed(length_of(table.options))
        return replace(last, preset=saved.preset, rules_name=saved.name, options=options)
    return last if may_edit(ctx, settings) or rule_sets.is_on_offer(settings, last.options) else None


def drawing(
    ctx: Context, panel: Panel, settings: ServerSettings, last: LastRules | None, to_ping: int
) -> DrawHand:
    """Return a function that draws the panel, or the user's hand once they no longer host a lobby."""

    def draw(view: HandView, render: RenderOptions) -> Screen:
        if not is_setting_up(view.table, ctx.user_id):
            return hand_screen(view, render)
        choices = HostChoices(
            settings, last, may_edit(ctx, settings), may_save(ctx, view.table, settings), to_ping
        )
        return panel(view, choices, render)

    return draw
