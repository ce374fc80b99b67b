"""The buttons that several screens of a table carry."""

from bot.tables import decrees
from bot.tables.table import Phase, Player, Table
from bot.text.locales import _
from cogs.core.components import Component, Style, button, press_id


def decree_button(table: Table, player: Player | None = None) -> Component | None:
    """For the new President's hand, or with no `player` for the round's result."""
    president = decrees.next_president(table)
    if president is None or not president.is_member or player not in (None, president):
        return None
    return button(_("Decree"), press_id("decree", table.id, table.round_number), Style.BLUE)


def table_button(action: str, table: Table, style: Style = Style.GREY) -> Component:
    """One of the table's own buttons. They name no decision, so they never go stale."""
    labels = {
        "hand": _("My hand"),
        "rules": _("Rules"),
        "join": _("Join"),
        "leave": _("Leave"),
        "deal": _("Deal"),
        "add_computer": _("Add computer"),
        "remove_computer": _("Remove computer"),
        "next_round": _("Next round"),
        "rematch": _("Rematch"),
    }
    disabled = action == "join" and table.locked and table.phase is Phase.LOBBY
    return button(labels[action], press_id(action, table.id), style, disabled)
