"""Which roles a manager may choose, and what is amiss with one that was chosen."""

import discord

from bot.client import invite_link
from bot.model.prizes import RoleProblem
from bot.model.server_settings import PRIZE_ROLES
from bot.text.locales import _
from bot.text.roles import role_mention
from cogs.delivery.prize_roles import explain_problem, role_problem

_NEVER = (RoleProblem.GONE, RoleProblem.EVERYONE, RoleProblem.MANAGED)
_OVER_THOSE_BELOW = discord.Permissions(
    kick_members=True, ban_members=True, moderate_members=True, manage_roles=True, manage_nicknames=True
)


def refusal(client: discord.Client, manager: discord.Member, field: str, role_id: int) -> str:
    """Empty if it may be chosen. A prize is checked most, since its chooser could go and win it."""
    problem, role = role_problem(manager.guild, role_id), manager.guild.get_role(role_id)
    if role is None or problem in _NEVER or (field in PRIZE_ROLES and problem is RoleProblem.ABOVE_BOT):
        return explain_problem(client, problem, role_id)
    return _too_powerful(role, manager).format(role=role.mention) if field in PRIZE_ROLES else ""


def warning(client: discord.Client, guild: discord.Guild, field: str, role_id: int) -> str:
    role = guild.get_role(role_id)
    if role is None or field in PRIZE_ROLES:
        return explain_problem(client, role_problem(guild, role_id), role_id)
    if field == "ping_role" and not (role.mentionable or guild.me.guild_permissions.mention_everyone):
        told = _("I cannot ping {role}. Make it mentionable, or [let me mention any role]({link}).")
        link = invite_link(client.application_id or 0, "mention_everyone")
        return told.format(role=role_mention(role_id), link=link)
    return ""


def _too_powerful(role: discord.Role, manager: discord.Member) -> str:
    if role.permissions.administrator:
        return _("{role} would make its winner an administrator. Choose another.")
    if not role.permissions <= manager.guild_permissions:
        return _("{role} has permissions that you lack, so you cannot make it a prize.")
    for channel in role.guild.channels:
        allowed, _denied = channel.overwrites_for(role).pair()
        if (
            allowed.value
            and not manager.guild_permissions.administrator
            and not allowed <= channel.permissions_for(manager)
        ):
            return _("{role} has permissions in a channel that you lack, so you cannot make it a prize.")
    outranks = role > manager.top_role and manager.id != role.guild.owner_id
    if outranks and (manager.guild_permissions & _OVER_THOSE_BELOW).value:
        return _("{role} is above your own highest role, so you cannot make it a prize.")
    return ""
