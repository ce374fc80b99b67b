"""What an interaction's token may be used for at a channel's table."""

from bot.tables.views import TableView
from cogs.core.context import Context
from cogs.table_screens import table_ids

_TABLES_OWN = {
    table_ids.hand.name,
    table_ids.rules.name,
    table_ids.leave.name,
    table_ids.deal.name,
    table_ids.add_computer.name,
    table_ids.next_round.name,
}
"""Buttons that no other public message has, but for a mention."""


def concerns(ctx: Context, table: TableView) -> bool:
    """A follow-up shows whose interaction it belongs to, so a bystander's own business is left out."""
    player, message = table.of_user(ctx.user_id), ctx.interaction.message
    if player and (player.is_member or message):
        return True
    return ctx.command == "table" or (message is not None and not message.flags.ephemeral)


def may_post(ctx: Context) -> bool:
    """Discord may show the options of the command behind a post, and typed cards are part of a hand."""
    has_options = any(typed.get("options") for typed in ctx.data.get("options", ()))
    return ctx.token.may_post and (ctx.command == "start" or not has_options)


def table_pressed(ctx: Context) -> int | None:
    """The table whose public message or mention was pressed, however old that is."""
    message = ctx.interaction.message
    if message is None or message.flags.ephemeral:
        return None
    name, _, table_id = ctx.data.get("custom_id", "").partition(":")
    # Join is also on the invitation to a rematch, which is plain text.
    is_own = name in _TABLES_OWN or (name == table_ids.join.name and message.flags.components_v2)
    return int(table_id) if is_own and table_id.isdecimal() else None
