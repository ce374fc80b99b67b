"""This module draws the host's private panel, on which they set a lobby up and manage its seats.

In a lobby the panel is the host's hand message, so the deal turns it into their cards. It is not redrawn
when others join, since that would close a menu that the host has open.
"""

from dataclasses import dataclass

from bot.people.table_pings import WAIT_SECONDS
from bot.refusals import Reason, Refusal
from bot.servers.settings import ServerSettings
from bot.tables.lobby import LastRules
from bot.tables.match_length import MINUTES, QUICK_MATCH, Length, plays_differently
from bot.tables.states import Venue
from bot.tables.views import HandView, TableView
from bot.text.computers import LEVEL_NAMES
from bot.text.ladder import rung_name, rung_text
from bot.text.locales import _, ngettext
from bot.text.phrases import dotted, duration, lines, small
from bot.text.refusals import explain_refusal
from bot.text.render_options import RenderOptions
from bot.text.rule_sets import HOUSE
from bot.text.rules import all_warnings
from cogs.core import shared_ids
from cogs.core.components import (
    Colour,
    Component,
    Option,
    Screen,
    Style,
    beside,
    button,
    channel_address,
    confirmation_screen,
    labelled,
    link_button,
    menus,
    panel,
    row,
    select,
    text,
)
from cogs.core.fitted_rows import fitted_rows
from cogs.table_screens import table_ids
from cogs.table_screens.hand_buttons import driver_button
from cogs.table_screens.lobby import (
    MOST_WARNED,
    estimate,
    estimated_seconds,
    game_title,
    how_to_play_button,
    length_name,
    length_of_table,
    lobby_title,
    own_rules_loss,
)
from cogs.table_screens.rule_menus import (
    EditedOptions,
    add_power_button,
    group_menu,
    pace_menu,
    saved_options,
    standard_options,
)
from engine.options import FEWEST_SEATS, PRESETS
from engine.players.rungs import RUNGS

LENGTHS = (
    *(Length(minutes=minutes) for minutes in MINUTES),
    *(Length(rounds=rounds) for rounds in (1, 3, 5, 10, 20)),
    *(Length(target_points=points) for points in (5, 11, 21)),
    Length(),
)
_ABOUT_AS_QUICK_SECONDS = (QUICK_MATCH.minutes + 2.5) * 60
"""A lobby rounds an estimate below this to the length of a quick match, or less."""


@dataclass(frozen=True)
class HostChoices:
    """This holds what a host is offered, beyond what their table says."""

    settings: ServerSettings
    last: LastRules | None
    """These are the rules of the last match that they opened, if they may play those again."""
    may_edit: bool
    may_save: bool
    to_ping: int = 0
    """The lobby will ping this many members if it is still waiting for players."""


def quick_setup_screen(view: HandView, choices: HostChoices, render: RenderOptions) -> Screen:
    """Draw the short panel that greets a host: the game, the length and Deal."""
    table = view.table
    return panel(
        Colour.FELT,
        text(lines(f"### {_('Set the table')}", small(_("Your cards will appear here at the deal.")))),
        *_quick_choices(table, choices, render),
        *fitted_rows(
            [
                _deal_button(table),
                button(_("More settings"), shared_ids.host_controls(table.id)),
                driver_button(view),
                how_to_play_button(table),
            ]
        ),
    )


def thread_setup_screen(view: HandView, choices: HostChoices, render: RenderOptions) -> Screen:
    """Draw the short panel for a host whose table is in a new thread.

    Discord shows it where the command was typed. A hand belongs beside its table, so it leads there to deal.
    """
    table = view.table
    address = channel_address(table.guild_id, table.channel_id)
    where = _("Your table is open in {thread}.").format(thread=f"<#{table.channel_id}>")
    return panel(
        Colour.FELT,
        text(lines(f"### {_('Set the table')}", where)),
        *_quick_choices(table, choices, render),
        row(link_button(_("Go to the table"), address)),
    )


def _quick_choices(table: TableView, choices: HostChoices, render: RenderOptions) -> list[Component | None]:
    games = menus(
        lambda menu: table_ids.choose_game(table.id, menu), _("Game"), _games(table, choices, render)
    )
    return [
        _last_rules(table, choices.last, table_ids.play_last_rules(table.id, 0), render),
        *labelled(*games),
        _length_line(table, length_of_table(table)),
        text(small(_pings_line(choices.to_ping))),
    ]


def _pings_line(count: int) -> str:
    wording = ngettext(
        "🔔 {count} member is pinged once this lobby has waited {time}.",
        "🔔 {count} members are pinged once this lobby has waited {time}.",
        count,
    )
    return wording.format(count=count, time=duration(WAIT_SECONDS)) if count else ""


def _length_line(table: TableView, length: Length) -> Component | None:
    wording = lines(f"**{_('Length')}**", length_name(length))
    if length.minutes or 0 < estimated_seconds(table, length) < _ABOUT_AS_QUICK_SECONDS:
        return text(wording)
    label = _("Make it {length}").format(length=length_name(QUICK_MATCH))
    return beside(wording, button(label, table_ids.quick_match(table.id)))


def host_screen(view: HandView, choices: HostChoices, render: RenderOptions) -> Screen:
    """Draw all of the host's settings for a lobby."""
    table = view.table
    found = all_warnings(table.options, PRESETS[table.preset], render)[:MOST_WARNED]
    warnings = [small(_("{rule}: {sentence}").format(rule=name, sentence=wording)) for name, wording in found]
    removal = _removal(table, view.player.user_id or 0, False, render)
    on_tokens = table.venue is Venue.TOKENS
    edited = EditedOptions(f"t{table.id}", table.options, PRESETS[table.preset]) if choices.may_edit else None
    return panel(
        Colour.FELT,
        text(lines(f"### {_('Set the table')}", *warnings)),
        *labelled(
            *menus(
                lambda menu: table_ids.choose_rules(table.id, menu), _("Game"), _games(table, choices, render)
            )
        ),
        group_menu(edited, _("Change options")) if edited else None,
        *labelled(_lengths(table)),
        text(
            lines(
                f"**{_('Pace')}**", small(explain_refusal(Refusal(Reason.NO_SLOW_GAME))) if on_tokens else ""
            )
        ),
        pace_menu(table_ids.choose_pace(table.id), table.turn_seconds, slow=not on_tokens),
        _instant_passes(table),
        *_computers(table),
        text(f"**{_('Players')}**") if removal else None,
        removal,
        row(_deal_button(table), _read_button(), _last_rules_button(table, choices.last)),
        row(
            add_power_button(edited) if edited else None,
            _lock_button(table),
            _save_button(table) if choices.may_save else None,
        ),
    )


def _deal_button(table: TableView) -> Component:
    return button(_("Deal"), table_ids.host_deal(table.id, 0), Style.BLUE)


def _read_button() -> Component:
    return button(_("Read the rules"), shared_ids.rule_page(0))


def _lock_button(table: TableView) -> Component:
    label = _("Unlock table") if table.locked else _("Lock table")
    return button(label, table_ids.lock(table.id, int(not table.locked)))


def _save_button(table: TableView) -> Component:
    return button(_("Save these rules"), table_ids.ask_rules_name(table.id))


def _differs(table: TableView, last: LastRules) -> bool:
    now = (table.options, table.minutes, table.instant_passes)
    return now != (last.options, last.minutes, last.instant_passes)


def _last_rules(
    table: TableView, last: LastRules | None, custom_id: str, render: RenderOptions
) -> Component | None:
    if last is None or not _differs(table, last):
        return None
    about = dotted(
        game_title(last.preset, last.rules_name, last.options, render),
        length_name(Length(last.options.rounds, last.options.target_points, last.minutes)),
        _("instant passes") if last.instant_passes else "",
    )
    return beside(lines(f"**{_('Last time')}**", about), button(_("Same again"), custom_id))


def _last_rules_button(table: TableView, last: LastRules | None) -> Component | None:
    if last is None or not _differs(table, last):
        return None
    return button(_("Same as last time"), table_ids.play_last_rules(table.id, 1))


def _games(table: TableView, choices: HostChoices, render: RenderOptions) -> list[Option]:
    """List the server's own rule sets and then the presets, after the table's rules if they are neither."""
    settings, house = choices.settings, choices.settings.rule_sets[0]
    if table.rules_name:
        chosen = ""
    elif not plays_differently(table.options, PRESETS[table.preset]):
        chosen = table.preset
    else:
        chosen = "" if plays_differently(table.options, house.options) else HOUSE
    games = saved_options(settings, render, table.rules_name) + standard_options(
        settings, chosen, render.drinks
    )
    if any(game.chosen for game in games):
        return games
    return [Option(lobby_title(table, render), table_ids.OWN_RULES, chosen=True), *games]


def _lengths(table: TableView) -> Component:
    current, scored = length_of_table(table), table.options.points != "none"
    lengths = [
        Option(length_name(length), "{} {} {}".format(*length), estimate(table, length), length == current)
        for length in dict.fromkeys((*LENGTHS, current))
        if scored or not length.target_points or length == current
    ]
    return select(table_ids.choose_length(table.id), _("Length"), lengths)


def _instant_passes(table: TableView) -> Component:
    about = _("Whoever cannot play passes at once. It is quicker, but shows everyone who had no play.")
    label = _("Turn off") if table.instant_passes else _("Turn on")
    return beside(
        lines(f"**{_('Instant passes')}**", small(about)),
        button(label, table_ids.instant_passes(table.id, int(not table.instant_passes))),
    )


def _computers(table: TableView) -> list[Component | None]:
    """Build the menus that choose how many computers play, and at what level or as which characters."""
    seated, room = len(table.players) - len(table.members), table.options.max_players - len(table.members)
    counts = [Option(_computer_count(count), str(count), chosen=count == seated) for count in range(room + 1)]
    chosen = None if table.rung else table.level
    levels = [
        Option(_("Level: {level}").format(level=_(name)), level, chosen=level is chosen)
        for level, name in LEVEL_NAMES.items()
    ]
    characters = [
        Option(
            _("Seat {name}").format(name=rung_name(number)),
            str(number),
            dotted(_("Ladder"), rung_text(number)),
        )
        for number, *_rest in RUNGS
    ]
    return [
        *labelled(select(table_ids.choose_computers(table.id), _("Computers"), counts) if room else None),
        select(table_ids.choose_level(table.id), _("Level"), levels + characters) if seated else None,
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
    return select(table_ids.remove_player(table.id), _("Remove a player"), others) if others else None


def too_few_screen(table: TableView) -> Screen:
    """Ask a host who dealt too early whether computers should fill the table."""
    wording = _("The game needs {count} players. Friends press **Join**, or computers can fill in.")
    return panel(
        Colour.FELT,
        text(wording.format(count=FEWEST_SEATS)),
        row(
            button(_("Deal with computers"), table_ids.host_deal(table.id, 1), Style.BLUE),
            button(_("Wait"), table_ids.quick_setup(table.id)),
        ),
    )


def replace_rules_screen(table: TableView, title: str, confirm_id: str, render: RenderOptions) -> Screen:
    return confirmation_screen(
        _("Play **{rules}** in place of this table's own rules?").format(rules=title),
        own_rules_loss(table, render),
        label=_("Replace"),
        confirm_id=confirm_id,
        back_id=shared_ids.host_controls(table.id),
    )


def seats_screen(
    table: TableView, user_id: int, moderator: bool, may_save: bool, render: RenderOptions
) -> Screen:
    """Draw the controls that remove a player or lock the table, for a moderator or a host in mid-match."""
    if table.tournament_id:
        cost = _("If you remove a player, you cannot win this tournament.")
    elif table.is_host(user_id):
        cost = _("If you remove a player who is not away, you cannot win this match.")
    else:
        cost = _("If you remove a player, you cannot win this match.") if table.round_number else ""
    wording = lines(
        f"### {_('Host controls')}",
        _("A locked table takes no newcomers. A removed player cannot come back to it."),
        "" if moderator else small(_("Whoever you remove finishes this round first, unless they are away.")),
        small(cost),
    )
    return panel(
        Colour.QUIET,
        text(wording),
        _removal(table, user_id, moderator, render),
        row(
            _read_button(),
            _lock_button(table),
            button(_("Moderate"), shared_ids.moderate_table(table.id)) if moderator else None,
            _save_button(table) if may_save else None,
        ),
    )
