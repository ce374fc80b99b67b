"""The roles page of `/president server`, and catching up with prizes that could not be handed over."""

import discord
from discord.ext import commands

from bot.model.server_settings import ROLES
from bot.text.refusals import UserError
from cogs.core.cog import BaseCog, Services
from cogs.core.context import Context
from cogs.core.decorators import pressed
from cogs.core.permissions import require_bot, require_manager
from cogs.delivery.prize_roles import hand_over_soon
from cogs.server import ids, role_checks
from cogs.server.roles_screen import RoleChoice, roles_screen


class Roles(BaseCog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._delivery, self._serves = services.publisher.services, services.config.serves

    @pressed(ids.server_roles)
    async def server_roles(self, ctx: Context) -> None:
        guild, settings = self._manager(ctx).guild, await self.settings(ctx)
        choices = []
        for field in ROLES:
            role_id = getattr(settings, field)
            warning = role_checks.warning(self._delivery.client, guild, field, role_id) if role_id else ""
            choices.append(RoleChoice(field, role_id if guild.get_role(role_id) else 0, warning))
        await ctx.show(lambda render: roles_screen(choices))

    @pressed(ids.pick_role)
    async def pick_role(self, ctx: Context, field: str) -> None:
        manager, role_id = self._manager(ctx), int(ctx.values[0]) if ctx.values else 0
        refusal = role_checks.refusal(self._delivery.client, manager, field, role_id) if role_id else ""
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
                hand_over_soon(self._delivery, guild_id)

    def _manager(self, ctx: Context) -> discord.Member:
        require_manager(ctx)
        require_bot(ctx)
        assert isinstance(ctx.interaction.user, discord.Member)
        return ctx.interaction.user
