"""This module draws the roles page of `/president server`, and says when prize roles are handed over."""

import discord
from discord.ext import commands

from bot.boards.prizes import RoleProblem
from bot.servers.declarations import Page
from bot.servers.settings import PRIZE_ROLES, ServerSettings
from bot.tables.events import TableSubscriber
from bot.tables.live_table import LiveTable
from bot.tables.standings import decides_reign
from bot.text.locales import _
from cogs.core import shared_ids
from cogs.core.cog import BaseCog, Services, pressed
from cogs.core.components import Colour, Screen, button, panel, row, text
from cogs.core.context import Context
from cogs.core.permissions import require_bot, require_manager
from cogs.core.prize_roles import explain_problem, hand_over_soon, role_problem
from cogs.core.server_settings import SettingsPlace, setting_controls
from cogs.servers import ids

_NEVER = (RoleProblem.GONE, RoleProblem.EVERYONE, RoleProblem.MANAGED)
_OVER_THOSE_BELOW = discord.Permissions(
    kick_members=True, ban_members=True, moderate_members=True, manage_roles=True, manage_nicknames=True
)


def role_refusal(client: discord.Client, manager: discord.Member, field: str, role_id: int) -> str:
    """Say why a manager may not choose a role, or return "".

    A prize role is checked most strictly, because the manager could win it.
    """
    problem, role = role_problem(manager.guild, role_id), manager.guild.get_role(role_id)
    if role is None or problem in _NEVER or (field in PRIZE_ROLES and problem is RoleProblem.ABOVE_BOT):
        return explain_problem(client, problem, role_id)
    return _too_powerful(role, manager).format(role=role.mention) if field in PRIZE_ROLES else ""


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


def roles_screen(ctx: SettingsPlace, settings: ServerSettings) -> Screen:
    back = row(button(_("Back"), shared_ids.server()))
    return panel(Colour.FELT, text(f"### {_('Roles')}"), *setting_controls(ctx, settings, Page.ROLES), back)


class Roles(BaseCog, TableSubscriber):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.registry.subscribe(self)

    def match_closed(self, live: LiveTable) -> None:
        if decides_reign(live.table) and self.client.get_guild(live.table.guild_id):
            hand_over_soon(self.delivery, live.table.guild_id)

    @pressed(ids.server_roles)
    async def server_roles(self, ctx: Context) -> None:
        require_manager(ctx)
        require_bot(ctx)
        settings = await self.settings(ctx)
        await ctx.show(lambda render: roles_screen(ctx, settings))

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        with_prizes = await self.store.servers.using(*PRIZE_ROLES)
        for guild_id in {*with_prizes, *await self.store.role_holders.servers()}:
            if self.config.serves(guild_id):
                hand_over_soon(self.delivery, guild_id)

    @commands.Cog.listener()
    async def on_settings_changed(self, guild_id: int) -> None:
        if self.client.get_guild(guild_id):
            hand_over_soon(self.delivery, guild_id)
