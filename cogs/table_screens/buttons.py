"""This module builds the buttons that several of a table's screens share."""

from bot.db.guild_ids import is_dm_or_guest
from bot.tables.states import Phase, Policy
from bot.tables.views import PlayerView, TableView
from bot.text.locales import N_, _
from cogs.core import shared_ids
from cogs.core.components import Component, Style, button
from cogs.core.shared_ids import CustomId, more_menu_button
from cogs.table_screens import table_ids

_LABELS = {
    table_ids.hand: N_("My hand"),
    table_ids.rules: N_("Rules"),
    table_ids.join: N_("Join"),
    table_ids.invite: N_("Invite"),
    table_ids.ping_me: N_("Ping me next time"),
    table_ids.leave: N_("Leave"),
    table_ids.deal: N_("Deal"),
    table_ids.add_computer: N_("Add computer"),
    table_ids.next_round: N_("Next round"),
    table_ids.rematch: N_("Rematch"),
    table_ids.play_on: N_("Play on"),
}


def decree_button(table: TableView, player: PlayerView | None = None) -> Component | None:
    """Build the Decree button for the next President's hand or, with no `player`, for the round's result."""
    president = table.next_president
    if president is None or not president.is_member or player not in (None, president):
        return None
    style = Style.BLUE if table.phase is Phase.PLAYING else Style.GREY
    return button(_("Decree"), table_ids.decree(table.id, table.round_number), style)


def table_button(action: CustomId[[int]], table: TableView, style: Style = Style.GREY) -> Component:
    """Build a button of the public table, such as Join. Its id names no turn, so it never goes stale."""
    if table.tournament_id and action in (table_ids.join, table_ids.rematch):
        # A tournament's table has no Join or Rematch, so this button leads to the user's own table.
        return button(_("Tournament"), shared_ids.my_table(table.tournament_id), style)
    disabled = action is table_ids.join and table.locked and table.phase is Phase.LOBBY
    return button(_(_LABELS[action]), action(table.id), style, disabled)


def more_if_needed(table: TableView) -> Component | None:
    """Build the More button for a table whose players may have no slash commands."""
    return more_menu_button() if is_dm_or_guest(table.guild_id) else None


def review_button(table: TableView, round_number: int) -> Component | None:
    """Build the Review button for one round, or for any round if `round_number` is 0.

    The daily deal has none, because its review comes with its result. A match on the ladder has none
    until it is over.
    """
    if table.policy is Policy.LADDER and table.phase is not Phase.CLOSED:
        return None
    if not table.match.rounds_played or table.policy is Policy.DAILY:
        return None
    only = 1 if table.match.rounds_played == 1 else 0
    return button(_("Review"), shared_ids.review(table.id, round_number or only))


def rulings_button(table: TableView) -> Component | None:
    return button(_("Rulings"), shared_ids.rulings(table.id, 0, 0)) if table.has_rulings else None
