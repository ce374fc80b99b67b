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
        wording = _("{mentions}, the next round starts {when}.")
    elif reminding:
        wording = _("{mentions}, your turn ends {when}.")
    elif between:
        wording = _("{mentions}, the round is over. Ready for the next?")
    else:
        wording = _("{mentions}, it is your turn.")
    return plain_message(
        wording.format(mentions=user_mentions(user_ids), when=countdown(table.deadline or 0)),
        table_button(table_ids.hand, table, Style.BLUE),
    )


def match_over_screen(user_ids: Iterable[int]) -> Screen:
    return plain_message(_("{mentions}, the match is over.").format(mentions=user_mentions(user_ids)))


def direct_screen(table: TableView, user_id: int, render: RenderOptions) -> Screen:
    """Draw a direct message that reminds a player or says that the match is over. It shows no cards."""
    winner = table.winner
    if table.phase is Phase.PLAYING:
        wording = _("⏰ Your turn in {channel} ends {when}.")
    elif table.phase is Phase.BETWEEN:
        wording = _("⏰ The next round in {channel} starts {when}.")
    elif winner is None:
        wording = _("🏁 The match in {channel} is over.")
    elif winner.user_id == user_id:
        wording = _("🏆 You won the match in {channel}!")
    else:
        wording = _("🏁 **{name}** won the match in {channel}.")
    wording = wording.format(
        channel=f"<#{table.channel_id}>",
        when=countdown(table.deadline or 0),
        name=render.name(winner) if winner else "",
    )
    return plain_message(lines(wording, small(_("To stop these, use `/president settings` in the server."))))


def lost_screen() -> Screen:
    wording = _(
        "This table was lost in a restart. Finished rounds still count. "
        "Open a new one with `/president start`."
    )
    return panel(Colour.QUIET, text(wording))
