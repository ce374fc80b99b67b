"""The roles page of `/president server`, and catching up with prizes that could not be handed over."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import discord
from discord.ext import commands

from bot.boards.prizes import RoleProblem
from bot.runtime.client import invite_link
from bot.servers.settings import PRIZE_ROLES, ROLES
from bot.text.locales import _
from bot.text.phrases import lines, small
from bot.text.refusals import UserError
from bot.text.roles import ROLE_TEXTS, role_mention
from cogs.core import shared_ids
from cogs.core.cog import BaseCog, Services
from cogs.core.components import Colour, Component, Screen, button, panel, role_select, row, text
from cogs.core.context import Context
from cogs.core.decorators import pressed
from cogs.core.permissions import require_bot, require_manager
from cogs.core.prize_roles import explain_problem, hand_over_soon, role_problem
from cogs.servers import ids

_NEVER = (RoleProblem.GONE, RoleProblem.EVERYONE, RoleProblem.MANAGED)
_OVER_THOSE_BELOW = discord.Permissions(
    kick_members=True, ban_members=True, moderate_members=True, manage_roles=True, manage_nicknames=True
)


def _refusal(client: discord.Client, manager: discord.Member, field: str, role_id: int) -> str:
    """Empty if it may be chosen. A prize is checked most, since its chooser could go and win it."""
    problem, role = role_problem(manager.guild, role_id), manager.guild.get_role(role_id)
    if role is None or problem in _NEVER or (field in PRIZE_ROLES and problem is RoleProblem.ABOVE_BOT):
        return explain_problem(client, problem, role_id)
    return _too_powerful(role, manager).format(role=role.mention) if field in PRIZE_ROLES else ""


def _warning(client: discord.Client, guild: discord.Guild, field: str, role_id: int) -> str:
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


class RoleChoice(NamedTuple):
    field: str
    role_id: int
    warning: str


def roles_screen(choices: Sequence[RoleChoice]) -> Screen:
    return panel(
        Colour.FELT,
        text(f"### {_('Roles')}"),
        *(part for choice in choices for part in _choice(choice)),
        row(button(_("Back"), shared_ids.server())),
    )


def _choice(choice: RoleChoice) -> Iterator[Component | None]:
    name, about = map(_, ROLE_TEXTS[choice.field])
    yield text(lines(f"**{name}**", small(about), choice.warning and f"⚠️ {choice.warning}"))
    yield role_select(ids.pick_role(choice.field), _("No role"), choice.role_id)


class Roles(BaseCog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._serves = services.config.serves

    @pressed(ids.server_roles)
    async def server_roles(self, ctx: Context) -> None:
        guild, settings = self._manager(ctx).guild, await self.settings(ctx)
        choices = []
        for field in ROLES:
            role_id = getattr(settings, field)
            warning = _warning(self.client, guild, field, role_id) if role_id else ""
            choices.append(RoleChoice(field, role_id if guild.get_role(role_id) else 0, warning))
        await ctx.show(lambda render: roles_screen(choices))

    @pressed(ids.pick_role)
    async def pick_role(self, ctx: Context, field: str) -> None:
        manager, role_id = self._manager(ctx), int(ctx.values[0]) if ctx.values else 0
        refusal = _refusal(self.client, manager, field, role_id) if role_id else ""
        if field in ROLES and not refusal:
            await self.change_settings(ctx, lambda old: old.but(**{field: role_id}))
        # Drawn even after a refusal, or the menu would go on showing the refused role.
        await self.server_roles(ctx)
        if refusal:
            raise UserError(refusal)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        for guild_id in await self.store.role_holders.servers():
            if self._serves(guild_id):
                hand_over_soon(self.delivery, guild_id)

    def _manager(self, ctx: Context) -> discord.Member:
        require_manager(ctx)
        require_bot(ctx)
        assert isinstance(ctx.interaction.user, discord.Member)
        return ctx.interaction.user
