"""A table's two small public messages: a turn's mention, and the notice that the table is lost."""

from collections.abc import Iterable

from bot.tables.views import TableView
from bot.text.locales import _
from cogs.core.components import Colour, Screen, Style, panel, plain_message, text
from cogs.table_screens import table_ids
from cogs.table_screens.buttons import table_button


def mention_screen(table: TableView, user_ids: Iterable[int]) -> Screen:
    mentions = " ".join(f"<@{user_id}>" for user_id in user_ids)
    return plain_message(
        _("{mentions}, it is your turn.").format(mentions=mentions),
        table_button(table_ids.hand, table, Style.BLUE),
    )


def lost_screen() -> Screen:
    told = _(
        "This table was lost in a restart. Finished rounds still count. "
        "Open a new one with `/president start`."
    )
    return panel(Colour.QUIET, text(told))
