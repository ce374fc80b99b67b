"""This module draws a table's short messages: mentions, direct messages and the notice of a lost table."""

from collections.abc import Iterable

from bot.tables.states import Phase
from bot.tables.views import TableView
from bot.text.locales import _
from bot.text.phrases import countdown, lines, small, user_mentions
from bot.text.render_options import RenderOptions
from cogs.core.components import Colour, Screen, Style, panel, plain_message, text
from cogs.table_screens import table_ids
from cogs.table_screens.buttons import table_button


def mention_screen(table: TableView, user_ids: Iterable[int], *, reminding: bool = False) -> Screen:
    between = table.phase is Phase.BETWEEN
    if reminding and between:
        told = _("{mentions}, the next round starts {when}.")
    elif reminding:
        told = _("{mentions}, your turn ends {when}.")
    elif between:
        told = _("{mentions}, the round is over. Ready for the next?")
    else:
        told = _("{mentions}, it is your turn.")
    return plain_message(
        told.format(mentions=user_mentions(user_ids), when=countdown(table.deadline or 0)),
        table_button(table_ids.hand, table, Style.BLUE),
    )


def match_over_screen(user_ids: Iterable[int]) -> Screen:
    return plain_message(_("{mentions}, the match is over.").format(mentions=user_mentions(user_ids)))


def direct_screen(table: TableView, user_id: int, render: RenderOptions) -> Screen:
    """Draw a direct message that reminds a player or says that the match is over. It shows no cards."""
    winner = table.winner
    if table.phase is Phase.PLAYING:
        told = _("⏰ Your turn in {channel} ends {when}.")
    elif table.phase is Phase.BETWEEN:
        told = _("⏰ The next round in {channel} starts {when}.")
    elif winner is None:
        told = _("🏁 The match in {channel} is over.")
    elif winner.user_id == user_id:
        told = _("🏆 You won the match in {channel}!")
    else:
        told = _("🏁 **{name}** won the match in {channel}.")
    told = told.format(
        channel=f"<#{table.channel_id}>",
        when=countdown(table.deadline or 0),
        name=render.name(winner) if winner else "",
    )
    return plain_message(lines(told, small(_("To stop these, use `/president settings` in the server."))))


def lost_screen() -> Screen:
    told = _(
        "This table was lost in a restart. Finished rounds still count. "
        "Open a new one with `/president start`."
    )
    return panel(Colour.QUIET, text(told))
