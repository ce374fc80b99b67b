"""`/president help`."""

from bot.text.locales import N_
from cogs.core.cog import BaseCog
from cogs.core.context import Context
from cogs.core.decorators import pressed, slash
from cogs.help import ids
from cogs.help.screens import commands_screen, help_screen


class Help(BaseCog):
    @slash("help", N_("How to play, and every command"))
    async def help(self, ctx: Context) -> None:
        await self.help_home(ctx)

    @pressed(ids.help_home)
    async def help_home(self, ctx: Context) -> None:
        await ctx.show(lambda render: help_screen())

    @pressed(ids.help_commands)
    async def help_commands(self, ctx: Context) -> None:
        await ctx.show(lambda render: commands_screen())
