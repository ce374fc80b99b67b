"""This module handles `/president games`, which lists a player's tables, most urgent first."""

import math
from collections.abc import Iterable, Sequence

from bot.tables.states import Phase, Presence
from bot.tables.table import Table
from bot.tables.views import TableView
from bot.text.locales import N_, _, ngettext
from bot.text.phrases import channel_link, countdown, dotted, lines, listed, small
from bot.text.render_options import RenderOptions
from bot.text.rules import rules_title
from cogs.core.cog import BaseCog, slash
from cogs.core.components import Colour, Component, Screen, Style, beside, button, divider, note, panel, text
from cogs.core.context import Context
from cogs.table_screens import table_ids
from cogs.table_screens.practice import practice_name
from cogs.table_screens.status import pause_line, round_title

MOST_TABLES = 12
_MOST_PRACTICE = 3
_MOST_NAMES = 2


def games_screen(
    tables: Iterable[TableView], practice: Sequence[TableView], user_id: int, render: RenderOptions
) -> Screen:
    ranked = sorted(tables, key=lambda table: (not _waits_for(table, user_id), table.deadline or math.inf))
    if not ranked and not practice:
        return note(_("You are not at any table. `/president start` opens one."))
    more = len(ranked[MOST_TABLES:])
    rest = ngettext("And {count} more table.", "And {count} more tables.", more).format(count=more)
    return panel(
        Colour.TURN if ranked and _waits_for(ranked[0], user_id) else Colour.QUIET,
        text(f"### {_('Your tables')}"),
        *(
            part
            for table in ranked[:MOST_TABLES]
            for part in (divider(), text(_entry(table, user_id, render)))
        ),
        text(small(rest) if more else ""),
        *(
            part
            for table in practice[:_MOST_PRACTICE]
            for part in (divider(), _practice_entry(table, render))
        ),
    )


def _practice_entry(table: TableView, render: RenderOptions) -> Component:
    wording = lines(f"**{practice_name(table)}**", small(round_title(table, render)))
    return beside(wording, button(_("Carry on"), table_ids.hand(table.id), Style.BLUE))


def _waits_for(table: TableView, user_id: int) -> bool:
    """Return whether the table is waiting for this user, or a computer is playing while they are away."""
    return _is_away(table, user_id) or table.of_user(user_id) in table.waiting_for


def _is_away(table: TableView, user_id: int) -> bool:
    player = table.of_user(user_id)
    return player is not None and player.presence is Presence.AWAY


def _entry(table: TableView, user_id: int, render: RenderOptions) -> str:
    in_lobby = table.phase is Phase.LOBBY
    title = rules_title(table.preset, table.rules_name, render) if in_lobby else round_title(table, render)
    return lines(channel_link(table.guild_id, table.channel_id), _state(table, user_id, render), small(title))


def _state(table: TableView, user_id: int, render: RenderOptions) -> str:
    if table.phase is Phase.LOBBY:
        return _("Waiting for the deal")
    if table.held:
        return pause_line(table)
    when = countdown(table.deadline) if table.deadline else ""
    if table.paused:
        return _("⏸️ Paused · closes {when}").format(when=when)
    if _is_away(table, user_id):
        return _("💤 **You are away.** A computer is playing for you.")
    if _waits_for(table, user_id):
        if table.phase is Phase.BETWEEN:
            return dotted(f"▶️ **{_('Ready for the next round?')}**", when)
        return dotted(f"▶️ **{_('Your turn')}**", when and _("ends {when}").format(when=when))
    names = [render.name(player) for player in table.waiting_for]
    if not names:
        return _("A computer is playing")
    shown = listed(names[:_MOST_NAMES]) + (" …" if len(names) > _MOST_NAMES else "")
    return _("Waiting for {name}").format(name=shown)


class Games(BaseCog):
    @slash("games", N_("List your tables, and whose turn it is at each"))
    async def games(self, ctx: Context) -> None:
        tables = [live.view() for live in self.registry if _is_listed(live.table, ctx.user_id)]
        practice = [live.view() for live in await self.registry.practice.open_of(ctx.guild_id, ctx.user_id)]
        await ctx.send(lambda render: games_screen(tables, practice, ctx.user_id, render))


def _is_listed(table: Table, user_id: int) -> bool:
    player = table.find(table.person_id(user_id))
    return player is not None and player.is_member
