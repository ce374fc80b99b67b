"""Who is a manager, who is a moderator, and what follows from that."""

from bot.model.server_settings import ServerSettings
from bot.text.locales import _
from bot.text.refusals import UserError
from cogs.core.context import Context


def require_manager(ctx: Context) -> None:
    if not ctx.interaction.permissions.manage_guild:
        raise UserError(_("Only a member with **Manage Server** can do that."))


def may_edit(ctx: Context, settings: ServerSettings) -> bool:
    return settings.hosts_may_edit or ctx.interaction.permissions.manage_guild


def is_moderator(ctx: Context) -> bool:
    return ctx.interaction.permissions.manage_messages
