"""`/president help`."""

from bot.text.locales import N_
from cogs.core.cog import BaseCog
from cogs.core.context import Context
from cogs.core.decorators import slash
from cogs.help.screens import help_screen


class Help(BaseCog):
    @slash("help", N_("How to play, and every command"))
    async def help(self, ctx: Context) -> None:
        await ctx.send(lambda render: help_screen())
