"""The lobby, and the host's private controls."""

from bot.storage.house import ServerSettings
from bot.tables.seats import removable
from bot.tables.table import Player, Table
from cogs import rule_sets
from cogs.locales import _, ngettext
from cogs.screens.kit import (
    Colour,
    Component,
    Option,
    Screen,
    Style,
    button,
    divider,
    panel,
    press_id,
    row,
    select,
    text,
)
from cogs.screens.parts import table_button
from cogs.words.honours import LEVEL_NAMES
from cogs.words.look import Look
from cogs.words.phrases import dotted, duration, lines, small
from cogs.words.rules import match_length, plays_differently, rules_title, three_lines
from engine.options import FEWEST_SEATS, PRESETS
from engine.standing import points_by_place

LENGTHS = ((1, 0), (3, 0), (5, 0), (10, 0), (20, 0), (0, 5), (0, 11), (0, 21), (0, 0))
"""Rounds, and points to reach."""
PACES = (15, 30, 60, 120, 300, 900, 3600, 4 * 3600, 12 * 3600, 24 * 3600)

_TURNS_A_ROUND = 55
_HUMAN_SECONDS, _COMPUTER_SECONDS = 6, 1.5
_LEADERS_SHARE = 0.6
"""Roughly how much of first place's points the match's leader takes in a round."""


def estimate(table: Table, rounds: int, target: int) -> str:
    """Roughly how long a match of this length takes at this table."""
    seats = max(len(table.players), FEWEST_SEATS)
    best = max(points_by_place(table.options, seats))
    limits = [limit for limit in (rounds, best > 0 and target / (best * _LEADERS_SHARE)) if limit]
    if not limits or table.is_slow:
        return ""
    humans = len(table.members) / seats
    turn = humans * _HUMAN_SECONDS + (1 - humans) * _COMPUTER_SECONDS
    minutes = max(min(limits), 1) * _TURNS_A_ROUND * turn / 60
    rounded = round(minutes) if minutes < 10 else 5 * round(minutes / 5)
    return _("about {time}").format(time=duration(60 * max(rounded, 2)))


def evening(table: Table) -> str:
    """The length and the pace."""
    rounds, target = table.options.rounds, table.options.target_points
    pace = _("{time} a turn").format(time=duration(table.turn_seconds))
    return dotted(match_length(rounds, target), estimate(table, rounds, target), pace)


def lobby_title(table: Table, look: Look) -> str:
    changed = not table.rules_name and plays_differently(table.options, PRESETS[table.preset])
    return dotted(rules_title(table.preset, table.rules_name, look), _("house rules") if changed else "")


def _player_line(table: Table, player: Player, look: Look) -> str:
    role = (
        _(LEVEL_NAMES[player.level]) if player.person is None else _("host") * (player.number == table.host)
    )
    return "- " + dotted(look.name(player), role)


def _level_buttons(table: Table) -> Component | None:
    """Buttons and not a menu: an edit to a shared message can wipe a menu that someone has open."""
    return row(
        *(
            button(
                "✓ " * (level is table.level) + _(name).capitalize(), press_id("set_level", table.id, level)
            )
            for level, name in LEVEL_NAMES.items()
        )
    )


def lobby_screen(table: Table, look: Look) -> Screen:
    missing = FEWEST_SEATS - len(table.players)
    if missing > 0:
        status = ngettext(
            "Needs {count} more: a friend or a computer.",
            "Needs {count} more: friends or computers.",
            missing,
        ).format(count=missing)
    elif table.resting:
        status = _("Any player may now press **Deal**.")
    else:
        status = _("Ready when {name} presses **Deal**.").format(name=look.name(table.player(table.host)))
    seats = _("**Players** {count} of {most}").format(
        count=len(table.players), most=table.options.max_players
    )
    has_computer = len(table.players) > len(table.members)
    return panel(
        Colour.FELT,
        text(lines(f"### {lobby_title(table, look)}", small(evening(table)), *three_lines(table.options))),
        divider(),
        text(
            lines(
                dotted(seats, _("🔒 locked") if table.locked else ""),
                *(_player_line(table, player, look) for player in table.players),
            )
        ),
        text(status),
        row(
            table_button("join", table, Style.BLUE),
            table_button("leave", table),
            table_button("rules", table),
            table_button("deal", table, Style.BLUE),
        ),
        row(
            table_button("add_computer", table),
            table_button("remove_computer", table) if has_computer else None,
        ),
        _level_buttons(table) if has_computer else None,
    )


def seats_screen(table: Table, user_id: int, moderator: bool, look: Look) -> Screen:
    """Removing a player and locking: for the host once the cards are dealt, and for a moderator."""
    plays = any(player is table.find(user_id) for player in table.dealt_in)
    told = lines(
        f"### {_('Host controls')}",
        _("A locked table takes no newcomers. A removed player cannot come back to it."),
        "" if moderator else small(_("Whoever you remove finishes this round first, unless they are away.")),
        small(_("If you remove a player who is not away, you cannot win this match.")) if plays else "",
    )
    return panel(Colour.QUIET, text(told), _removal(table, user_id, moderator, look), _host_buttons(table))


def _host_buttons(table: Table) -> Component | None:
    lock = _("Unlock table") if table.locked else _("Lock table")
    return row(
        button(_("Read the rules"), press_id("rule_page", 0)),
        button(lock, press_id("lock", table.id, int(not table.locked))),
    )


def host_screen(
    table: Table, user_id: int, settings: ServerSettings, editor: Component | None, look: Look
) -> Screen:
    """The lobby's rules, length, pace and players."""
    chosen = (
        "" if table.rules_name or plays_differently(table.options, PRESETS[table.preset]) else table.preset
    )
    saved = rule_sets.saved(settings, look, table.rules_name)
    return panel(
        Colour.FELT,
        text(lines(f"### {_('Set the table')}", dotted(lobby_title(table, look), evening(table)))),
        select(press_id("choose_rules", table.id, 0), _("Rules"), rule_sets.standard(settings, chosen)),
        select(press_id("choose_rules", table.id, 1), _("Saved rule sets"), saved) if saved else None,
        editor,
        _lengths(table),
        pace_menu(press_id("choose_pace", table.id), table.turn_seconds),
        _removal(table, user_id, False, look),
        _host_buttons(table),
    )


def pace_menu(custom_id: str, turn_seconds: int) -> Component:
    paces = [
        Option(
            _("{time} a turn").format(time=duration(seconds)), str(seconds), chosen=seconds == turn_seconds
        )
        for seconds in sorted({*PACES, turn_seconds})
    ]
    return select(custom_id, _("Pace"), paces)


def _lengths(table: Table) -> Component:
    current = (table.options.rounds, table.options.target_points)
    scored = table.options.points != "none"
    lengths = [
        Option(match_length(*length), "{} {}".format(*length), estimate(table, *length), length == current)
        for length in dict.fromkeys((*LENGTHS, current))
        if scored or not length[1] or length == current
    ]
    return select(press_id("choose_length", table.id), _("Length"), lengths)


def _removal(table: Table, user_id: int, moderator: bool, look: Look) -> Component | None:
    others = [
        Option(look.label(player.person.name, str(player.number + 1)), str(player.number))
        for player in removable(table, user_id, moderator)
        if player.person
    ]
    return select(press_id("remove_player", table.id), _("Remove a player"), others) if others else None
