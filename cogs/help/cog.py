"""This module handles `/president help`, and the More menu that leads to every feature."""

from typing import NamedTuple, cast

from bot.runtime.client import President
from bot.tables.states import Phase
from bot.tables.views import TableView
from bot.tables.waits import can_be_replaced
from bot.text.locales import N_, _
from bot.text.phrases import lines, small
from cogs.core import shared_ids
from cogs.core.cog import BaseCog, pressed, slash
from cogs.core.components import (
    Colour,
    Component,
    Screen,
    Style,
    button,
    link_button,
    panel,
    row,
    text,
    unboxed,
)
from cogs.core.context import Context
from cogs.core.fitted_rows import fitted_rows
from cogs.core.permissions import is_manager, is_moderator, moderates_server
from cogs.core.router import refuse_old_command
from cogs.core.shared_ids import more_menu_button
from cogs.core.where import Where
from cogs.help import ids
from cogs.table_screens import table_ids
from cogs.table_screens.buttons import table_button


def help_screen(install_link: str | None, is_owner: bool = False) -> Screen:
    """Draw the first page of help. `install_link`, if given, adds the app to the reader's account."""
    wording = lines(
        "### " + _("President and Daifugo"),
        _("Be the first to get rid of your cards. Beat the last play with as many stronger cards, or pass."),
        _("1. `/president start` opens a table. Friends press **Join**, or you press **Add computer**."),
        _("2. Press **Deal**. Your hand appears in a message that only you can see."),
        _("3. On your turn, tap a green button to play it."),
    )
    alone = _("Alone? `/president practice` deals at once, in private and with no clock.")
    tutorial = button(_("Tutorial (2 minutes)"), ids.lesson(0), Style.BLUE)
    self_test = button(_("Self-test"), shared_ids.self_test()) if is_owner else None
    return panel(
        Colour.FELT,
        text(wording),
        text(small(alone)),
        row(tutorial),
        row(shared_ids.ladder_button(), shared_ids.drill_button()),
        row(button(_("Commands"), ids.help_commands()), more_menu_button(), self_test),
        row(link_button(_("Add to your account, for DMs"), install_link) if install_link else None),
    )


def commands_screen(has_bot: bool) -> Screen:
    commands = lines(
        "### " + _("At a table"),
        _("`hand` opens your hand"),
        _("`table` brings the table down"),
        _("`play 10s 10h` or `pass` moves"),
        _("`rules` explains this game"),
        _("`leave` gives up your seat"),
        _("`stop` ends the match"),
        "### " + _("At any time"),
        _("`daily` has today's three rounds"),
        _("`practice` is a private game"),
        _("`games` lists your tables"),
        _("`tournament` runs a game night") if has_bot else "",
        _("`leaderboard` ranks everyone"),
        _("`stats` shows your record"),
        _("`history` replays rounds"),
        _("`decrees` has the house rules"),
        _("`settings` has your options"),
        _("`privacy` shows or erases data"),
        _("`moderate` is for moderators"),
        _("`server` is for managers"),
        small(_("Type `/president` before each.")),
        small(_("**Rules** lets the host pick the game, add powers, and set the length and pace.")),
        small(_("**Review**, after a round, shows where it turned.")),
        "" if has_bot else small(_("Slow games, threads and tournaments need a server that has the bot.")),
    )
    return panel(Colour.FELT, text(commands), row(button(_("Back"), ids.help_home())))


_SECTIONS = {
    N_("Play"): {
        "start": N_("Open a table"),
        "practice": N_("Practice"),
        "daily": N_("Daily deal"),
        "tournament": N_("Tournament"),
        "games": N_("Your tables"),
    },
    N_("Results"): {"leaderboard": N_("Leaderboard"), "stats": N_("Stats"), "history": N_("History")},
    N_("Settings and help"): {
        "settings": N_("Settings"),
        "privacy": N_("Privacy"),
        "help": N_("Help"),
        "decrees": N_("House rules"),
        "server": N_("Manage"),
        "moderate": N_("Moderate"),
    },
}
"""These are the More menu's sections. Each maps a command's name to its button's label."""
COMMANDS = frozenset(name for section in _SECTIONS.values() for name in section) | {"table", "hand"}


class MoreView(NamedTuple):
    table: TableView | None
    user_id: int
    is_moderator: bool
    left_out: set[str]
    """These commands get no button, because this reader cannot use them here."""


def command_button(name: str, label: str) -> Component:
    return button(label, shared_ids.command(name), Style.BLUE if name == "start" else Style.GREY)


def more_screen(view: MoreView) -> Screen:
    sections = {_("At this table"): _at_table(view, view.table)} if view.table else {}
    for heading, labels in _SECTIONS.items():
        offered = (name for name in labels if name not in view.left_out)
        sections[_(heading)] = [command_button(name, _(labels[name])) for name in offered]
    return unboxed(
        *(
            part
            for heading, buttons in sections.items()
            for part in (text(small(heading)), *fitted_rows(buttons))
        )
    )


def _at_table(view: MoreView, table: TableView) -> list[Component | None]:
    seated = any(player.user_id == view.user_id for player in table.members)
    at_once = view.is_moderator or (table.phase is Phase.LOBBY and table.is_host(view.user_id))
    stop = button(
        _("End match") if at_once else _("Vote to stop"),
        table_ids.stop(table.id),
        Style.RED if at_once else Style.GREY,
    )
    return [
        command_button("table", _("Show table")),
        table_button(table_ids.leave, table) if seated else None,
        stop if view.is_moderator or (seated and table.policy.players_may_stop) else None,
    ]


class Help(BaseCog):
    @slash("help", N_("How to play, and every command"))
    async def help(self, ctx: Context) -> None:
        await self.help_home(ctx)

    @pressed(ids.help_home)
    async def help_home(self, ctx: Context) -> None:
        bot = cast(President, ctx.interaction.client)
        await ctx.show(lambda render: help_screen(bot.user_install_link, ctx.user_id in bot.owners))

    @pressed(ids.help_commands)
    async def help_commands(self, ctx: Context) -> None:
        await ctx.show(lambda render: commands_screen(ctx.has_bot))

    @pressed(shared_ids.more)
    async def more(self, ctx: Context) -> None:
        live = self.registry.in_channel(ctx.channel_id)
        works = {
            "start": live is None or can_be_replaced(live.table),
            "tournament": ctx.has_bot,
            "server": is_manager(ctx),
            "moderate": moderates_server(ctx) and ctx.where is not Where.BOT_DM,
        }
        left_out = {name for name in works if not works[name]}
        view = MoreView(live.view() if live else None, ctx.user_id, is_moderator(ctx), left_out)
        await ctx.show(lambda render: more_screen(view))

    @pressed(shared_ids.command)
    async def command(self, ctx: Context, name: str) -> None:
        await (self.router.commands[name] if name in COMMANDS else refuse_old_command)(ctx)
