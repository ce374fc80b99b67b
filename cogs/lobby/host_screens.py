"""The host's private controls."""

from bot.model.match_length import MINUTES, Length, plays_differently
from bot.model.server_settings import ServerSettings
from bot.tables.refusals import Reason, Refusal
from bot.tables.states import Venue
from bot.tables.views import TableView
from bot.text.computers import LEVEL_NAMES
from bot.text.locales import _, ngettext
from bot.text.phrases import dotted, lines, small
from bot.text.refusals import explain_refusal
from bot.text.render_options import RenderOptions
from bot.text.rule_warnings import all_warnings
from cogs.core import shared_ids
from cogs.core.components import Colour, Component, Option, Screen, button, panel, row, select, text
from cogs.core.paging import menus
from cogs.lobby import ids
from cogs.table_screens.lobby import (
    MOST_WARNED,
    estimate,
    length_and_pace,
    length_name,
    length_of_table,
    lobby_title,
)
from cogs.table_screens.rule_menus import (
    EditedOptions,
    add_power_button,
    group_menu,
    pace_menu,
    saved_options,
    standard_options,
    which_game,
)
from engine.options import PRESETS

LENGTHS = (
    *(Length(minutes=minutes) for minutes in MINUTES),
    *(Length(rounds=rounds) for rounds in (1, 3, 5, 10, 20)),
    *(Length(target_points=points) for points in (5, 11, 21)),
    Length(),
)


def seats_screen(table: TableView, user_id: int, moderator: bool, render: RenderOptions) -> Screen:
    """Removing a player and locking: for the host once the cards are dealt, and for a moderator."""
    if table.tournament_id:
        cost = _("If you remove a player, you cannot win this tournament.")
    elif table.is_host(user_id):
        cost = _("If you remove a player who is not away, you cannot win this match.")
    else:
        cost = _("If you remove a player, you cannot win this match.") if table.round_number else ""
    told = lines(
        f"### {_('Host controls')}",
        _("A locked table takes no newcomers. A removed player cannot come back to it."),
        "" if moderator else small(_("Whoever you remove finishes this round first, unless they are away.")),
        small(cost),
    )
    return panel(
        Colour.QUIET, text(told), _removal(table, user_id, moderator, render), _host_buttons(table, moderator)
    )


def _host_buttons(
    table: TableView, moderator: bool = False, add_power: Component | None = None
) -> Component | None:
    lock = _("Unlock table") if table.locked else _("Lock table")
    return row(
        button(_("Read the rules"), shared_ids.rule_page(0)),
        add_power,
        button(lock, ids.lock(table.id, int(not table.locked))),
        button(_("Moderate"), shared_ids.moderate_table(table.id)) if moderator else None,
    )


def host_screen(
    table: TableView,
    user_id: int,
    settings: ServerSettings,
    edited: EditedOptions | None,
    render: RenderOptions,
) -> Screen:
    """The lobby's rules, length, pace, computers and players. `edited` is None if the host may not edit."""
    chosen = (
        "" if table.rules_name or plays_differently(table.options, PRESETS[table.preset]) else table.preset
    )
    saved = saved_options(settings, render, table.rules_name)
    found = all_warnings(table.options, PRESETS[table.preset], render)[:MOST_WARNED]
    warnings = [small(_("{rule}: {sentence}").format(rule=name, sentence=told)) for name, told in found]
    on_tokens = table.venue is Venue.TOKENS
    return panel(
        Colour.FELT,
        text(
            lines(
                f"### {_('Set the table')}",
                small(dotted(lobby_title(table, render), length_and_pace(table))),
                *warnings,
                small(explain_refusal(Refusal(Reason.NO_SLOW_GAME))) if on_tokens else "",
                which_game(),
            )
        ),
        # Menu 1 is that of the saved sets, so these take the even numbers.
        *menus(
            lambda menu: ids.choose_rules(table.id, 2 * menu), _("Rules"), standard_options(settings, chosen)
        ),
        select(ids.choose_rules(table.id, 1), _("Saved rule sets"), saved) if saved else None,
        group_menu(edited, _("Change options")) if edited else None,
        _lengths(table),
        pace_menu(ids.choose_pace(table.id), table.turn_seconds, slow=not on_tokens),
        *_computers(table),
        _removal(table, user_id, False, render),
        _host_buttons(table, add_power=add_power_button(edited) if edited else None),
    )


def _lengths(table: TableView) -> Component:
    current, scored = length_of_table(table), table.options.points != "none"
    lengths = [
        Option(length_name(length), "{} {} {}".format(*length), estimate(table, length), length == current)
        for length in dict.fromkeys((*LENGTHS, current))
        if scored or not length.target_points or length == current
    ]
    return select(ids.choose_length(table.id), _("Length"), lengths)


def _computers(table: TableView) -> list[Component]:
    """How many there are, and how well they play."""
    seated, room = len(table.players) - len(table.members), table.options.max_players - len(table.members)
    counts = [Option(_computer_count(count), str(count), chosen=count == seated) for count in range(room + 1)]
    levels = [
        Option(_("Level: {level}").format(level=_(name)), level, chosen=level is table.level)
        for level, name in LEVEL_NAMES.items()
    ]
    return [
        *([select(ids.choose_computers(table.id), _("Computers"), counts)] if room else []),
        *([select(ids.choose_level(table.id), _("Level"), levels)] if seated else []),
    ]


def _computer_count(count: int) -> str:
    if not count:
        return _("No computers")
    return ngettext("{count} computer", "{count} computers", count).format(count=count)


def _removal(table: TableView, user_id: int, moderator: bool, render: RenderOptions) -> Component | None:
    others = [
        Option(render.label(player.name, str(player.number + 1)), str(player.number))
        for player in table.members
        if player.user_id != user_id and (moderator or not player.is_removed)
    ]
    return select(ids.remove_player(table.id), _("Remove a player"), others) if others else None
