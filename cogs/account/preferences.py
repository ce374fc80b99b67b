"""`/president settings`: a player's own choices."""

from bot.text.locales import N_
from cogs.account import ids
from cogs.account.preferences_screen import settings_screen
from cogs.core.cog import BaseCog
from cogs.core.context import Context
from cogs.core.decorators import pressed, slash


class PlayerPreferences(BaseCog):
    @slash("settings", N_("Your own choices: automatic passing, mentions, text cards"))
    async def settings_command(self, ctx: Context) -> None:
        preferences = await self.store.people.preferences(ctx.user_id)
        await ctx.send(lambda render: settings_screen(preferences))

    @pressed(ids.prefer)
    async def prefer(self, ctx: Context, key: str, on: int) -> None:
        preferences = await self.store.people.prefer(ctx.user_id, key, bool(on))
        await self.registry.update_preferences(ctx.user_id, preferences)
        await ctx.show(lambda render: settings_screen(preferences))
