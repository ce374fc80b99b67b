"""The lobby."""

from bot.model.match_length import plays_differently
from bot.tables.views import PlayerView, TableView
from bot.text.computers import LEVEL_NAMES
from bot.text.locales import _, ngettext
from bot.text.phrases import dotted, duration, lines, small
from bot.text.render_options import RenderOptions
from bot.text.rules import match_length, rules_title, three_lines
from cogs.core.components import Colour, Component, Screen, Style, button, divider, panel, row, text
from cogs.table_screens import table_ids
from cogs.table_screens.buttons import table_button
from engine.options import FEWEST_SEATS, PRESETS
from engine.standing import points_by_place

_TURNS_A_ROUND = 55
_HUMAN_SECONDS, _COMPUTER_SECONDS = 6, 1.5
_LEADERS_SHARE = 0.6
"""Roughly how much of first place's points the match's leader takes in a round."""


def estimate(table: TableView, rounds: int, target: int) -> str:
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


def evening(table: TableView) -> str:
    """The length and the pace."""
    rounds, target = table.options.rounds, table.options.target_points
    pace = _("{time} a turn").format(time=duration(table.turn_seconds))
    return dotted(match_length(rounds, target), estimate(table, rounds, target), pace)


def lobby_title(table: TableView, render: RenderOptions) -> str:
    changed = not table.rules_name and plays_differently(table.options, PRESETS[table.preset])
    return dotted(rules_title(table.preset, table.rules_name, render), _("house rules") if changed else "")


def _player_line(table: TableView, player: PlayerView, render: RenderOptions) -> str:
    role = _("host") * (player.number == table.host) if player.is_human else _(LEVEL_NAMES[player.level])
    return "- " + dotted(render.name(player), role)


def _level_buttons(table: TableView) -> Component | None:
    """Buttons and not a menu: an edit to a shared message can wipe a menu that someone has open."""
    return row(
        *(
            button("✓ " * (level is table.level) + _(name).capitalize(), table_ids.set_level(table.id, level))
            for level, name in LEVEL_NAMES.items()
        )
    )


def lobby_screen(table: TableView, render: RenderOptions) -> Screen:
    missing = FEWEST_SEATS - len(table.players)
    if missing > 0:
        status = ngettext(
            "Needs {count} more: a friend or a computer.",
            "Needs {count} more: friends or computers.",
            missing,
        ).format(count=missing)
    elif table.resting or table.host is None:
        status = _("Any player may now press **Deal**.")
    else:
        status = _("Ready when {name} presses **Deal**.").format(name=render.name(table.player(table.host)))
    seats = _("**Players** {count} of {most}").format(
        count=len(table.players), most=table.options.max_players
    )
    has_computer = len(table.players) > len(table.members)
    return panel(
        Colour.FELT,
        text(lines(f"### {lobby_title(table, render)}", small(evening(table)), *three_lines(table.options))),
        divider(),
        text(
            lines(
                dotted(seats, _("🔒 locked") if table.locked else ""),
                *(_player_line(table, player, render) for player in table.players),
            )
        ),
        text(status),
        row(
            table_button(table_ids.join, table, Style.BLUE),
            table_button(table_ids.leave, table),
            table_button(table_ids.rules, table),
            table_button(table_ids.deal, table, Style.BLUE),
        ),
        row(
            table_button(table_ids.add_computer, table),
            table_button(table_ids.remove_computer, table) if has_computer else None,
        ),
        _level_buttons(table) if has_computer else None,
    )
