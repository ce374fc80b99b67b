"""This module draws the lobby, where players gather before the deal."""

from bot.db.guild_ids import is_dm_or_guest
from bot.tables.match_length import Length, expected_seconds, plays_differently
from bot.tables.states import Phase, Vacancy, Venue
from bot.tables.views import HandView, PlayerView, TableView
from bot.text.computers import LEVEL_NAMES
from bot.text.game_names import preset_about
from bot.text.ladder import rung_text
from bot.text.locales import _, ngettext
from bot.text.phrases import dotted, duration, first_few, lines, listed, roughly, small, unbroken
from bot.text.render_options import RenderOptions
from bot.text.rule_sets import loss_text
from bot.text.rules import all_warnings, flaw_text, headline_names, match_length, rules_title
from cogs.core import shared_ids
from cogs.core.components import (
    Colour,
    Component,
    Screen,
    Style,
    button,
    confirmation_screen,
    divider,
    panel,
    row,
    text,
)
from cogs.table_screens import table_ids
from cogs.table_screens.buttons import more_if_needed, table_button
from engine.options import FEWEST_SEATS, PRESETS, Options
from engine.rule_flaws import Cause, Flaw, target_is_out_of_reach
from engine.rules import CATALOGUE

_USUAL_SEATS = 4
MOST_WARNED = 3


def length_of_table(table: TableView) -> Length:
    return Length(table.options.rounds, table.options.target_points, table.minutes)


def length_name(length: Length) -> str:
    played_to = match_length(length.rounds, length.target_points)
    if not length.minutes:
        return played_to
    minutes = ngettext("{count} minute", "{count} minutes", length.minutes).format(count=length.minutes)
    if length.rounds or length.target_points:
        return _("{length} or {minutes}").format(length=played_to, minutes=minutes)
    return minutes


def _expected_seats(table: TableView) -> int:
    """Return how many will play. A lobby with too few players is assumed to fill to four."""
    seats = len(table.players) + len(_invited(table))
    return min(seats if seats >= FEWEST_SEATS else _USUAL_SEATS, table.options.max_players)


def estimated_seconds(table: TableView, length: Length) -> float:
    """Estimate how long a match's rounds or points will take, or return 0 if it has neither limit."""
    computers = len(table.players) - len(table.members)
    humans = _expected_seats(table) - computers
    slow_turn = table.turn_seconds if table.is_slow and humans > 1 else 0
    return expected_seconds(table.options, length, humans, computers, slow_turn)


def estimate(table: TableView, length: Length) -> str:
    """Say roughly how long a match will take."""
    seconds, expected = estimated_seconds(table, length), _expected_seats(table)
    if not seconds or length.minutes:
        return ""
    wording = _("about {time}") if expected == len(table.players) else _("about {time} for {count}")
    return wording.format(time=roughly(seconds), count=expected)


def length_and_pace(table: TableView) -> str:
    length = length_of_table(table)
    pace = _("{time} a turn").format(time=duration(table.turn_seconds))
    return dotted(length_name(length), estimate(table, length), unbroken(pace))


def game_title(preset: str, rules_name: str, options: Options, render: RenderOptions) -> str:
    changed = not rules_name and plays_differently(options, PRESETS[preset])
    return dotted(rules_title(preset, rules_name, render), _("house rules") if changed else "")


def lobby_title(table: TableView, render: RenderOptions) -> str:
    return game_title(table.preset, table.rules_name, table.options, render)


def instant_passes_line(table: TableView) -> str:
    wording = _("⏩ If you cannot play, you pass at once, and everyone can tell.")
    return wording if table.instant_passes else ""


def _what_is_special(table: TableView, render: RenderOptions) -> str:
    if not plays_differently(table.options, PRESETS[table.preset]):
        return preset_about(table.preset, render.drinks)
    special = headline_names(table.options, render)
    return special and _("With {rules}").format(rules=special)


def lobby_warnings(table: TableView, render: RenderOptions) -> str:
    """Warn of any of the lobby's rules that cannot work as they are set."""
    options, no_points = table.options, flaw_text(Flaw(Cause.NO_POINTS), table.options, render)
    idle = [
        name for name, warning in all_warnings(options, PRESETS[table.preset], render) if warning != no_points
    ]
    names = first_few(idle, MOST_WARNED)
    return lines(
        no_points if target_is_out_of_reach(options, max(len(table.players), FEWEST_SEATS)) else "",
        small(names and _("⚠️ Will not work as written: {names}. **Rules** says why.").format(names=names)),
    )


def lobby_screen(table: TableView, render: RenderOptions) -> Screen:
    """Draw the lobby. It has no menus, since an edit to a public message closes one that someone has open."""
    sequel = _("playing on") if table.plays_on else _("rematch")
    title = dotted(lobby_title(table, render), sequel if table.is_rematch else "")
    about = lines(
        f"### {title}",
        small(length_and_pace(table)),
        _("Be the first to empty your hand."),
        small(_what_is_special(table, render)),
        small(instant_passes_line(table)),
        lobby_warnings(table, render),
    )
    deal_is_next = _deal_is_next(table)
    return panel(
        Colour.FELT,
        text(about),
        divider(),
        text(_players(table, render)),
        text(_status(table, render)),
        row(
            table_button(table_ids.join, table, Style.GREY if deal_is_next else Style.BLUE),
            table_button(table_ids.add_computer, table),
            table_button(table_ids.deal, table, Style.BLUE if deal_is_next else Style.GREY),
        ),
        row(
            table_button(table_ids.invite, table) if takes_invitations(table) else None,
            table_button(table_ids.rules, table),
            table_button(table_ids.leave, table),
            more_if_needed(table),
        ),
        row(table_button(table_ids.ping_me, table) if _is_short_of_people(table) else None),
    )


def takes_invitations(table: TableView) -> bool:
    """Say whether a table is a lobby with a seat for anyone, in a channel where the bot posts by itself."""
    is_public = table.venue is Venue.CHANNEL and table.policy.takes_newcomers and not table.locked
    return table.phase is Phase.LOBBY and is_public and len(table.members) < table.options.max_players


def _is_short_of_people(table: TableView) -> bool:
    return takes_invitations(table) and len(table.players) + len(_invited(table)) < FEWEST_SEATS


def _deal_is_next(table: TableView) -> bool:
    """Say whether Deal is the lobby's next step. While friends may still come, Join is."""
    if len(table.players) < FEWEST_SEATS:
        return False
    is_full = len(table.members) >= table.options.max_players
    return table.locked or table.resting or is_full or (len(table.members) == 1 and not _invited(table))


def how_to_play_button(table: TableView) -> Component | None:
    """Build the button to the tutorial, for a table whose players may have no slash commands."""
    return button(_("How to play"), shared_ids.command("help")) if is_dm_or_guest(table.guild_id) else None


def joined_screen(view: HandView, warning: Component | None, driver: Component | None) -> Screen:
    """Draw the private message of a player in a lobby, which becomes their hand at the deal."""
    table = view.table
    is_host = view.player.number == table.host
    return panel(
        Colour.QUIET,
        warning,
        text(_("You are in. Your cards will appear here at the deal, and only you can see them.")),
        row(
            button(_("Set the table"), table_ids.quick_setup(table.id), Style.BLUE) if is_host else None,
            button(_("How to play"), shared_ids.command("help")),
            driver,
        ),
    )


def _invited(table: TableView) -> list[PlayerView]:
    """Return the players who were invited to a rematch and have not joined yet."""
    return [player for player in table.departed if player.vacancy is Vacancy.INVITED and player.user_id]


def _players(table: TableView, render: RenderOptions) -> str:
    seats = _("**Players** {count} of {most}").format(
        count=len(table.players), most=table.options.max_players
    )
    awaited = listed(map(render.name, _invited(table)))
    return lines(
        dotted(seats, _("🔒 locked") if table.locked else ""),
        *(_player_line(table, p, render) for p in sorted(table.players, key=lambda p: not p.is_human)),
        small(awaited and _("Not back yet: {names}").format(names=awaited)),
    )


def _player_line(table: TableView, player: PlayerView, render: RenderOptions) -> str:
    if player.is_human:
        role = _("host") if player.number == table.host else ""
    else:
        role = rung_text(player.rung) if player.rung else _(LEVEL_NAMES[player.level])
    return "- " + dotted(render.name(player), role)


def _status(table: TableView, render: RenderOptions) -> str:
    if table.plays_on and table.invited:
        return _("Titles are kept. The cards are dealt once everyone is back.")
    if (missing := FEWEST_SEATS - len(table.players)) > 0:
        return ngettext(
            "Needs {count} more: a friend or a computer.",
            "Needs {count} more: friends or computers.",
            missing,
        ).format(count=missing)
    if table.resting or table.host is None:
        return _("Any player may now press **Deal**.")
    return _("Ready when {name} presses **Deal**.").format(name=render.name(table.player(table.host)))


def own_rules_loss(table: TableView, render: RenderOptions) -> str:
    """Say which of a lobby's own rule changes would be lost. They are saved nowhere else."""
    changes = table.options.differences(PRESETS[table.preset])
    return loss_text({key: value for key, value in changes.items() if not CATALOGUE[key].sets_length}, render)


def leave_lobby_screen(table: TableView, render: RenderOptions) -> Screen:
    """Ask before the last player leaves a lobby that has rules of its own."""
    return confirmation_screen(
        _("Leave, and close this table?"),
        own_rules_loss(table, render),
        label=_("Leave"),
        confirm_id=table_ids.confirm_leave(table.id),
        back_id=table_ids.hand(table.id),
        back_label=_("Stay"),
    )
