"""This module handles `/president settings`, where a player sets their own preferences."""

from dataclasses import asdict
from functools import partial

from bot.people.people import DirectMessageChoice, Preferences
from bot.text.locales import N_, _
from bot.text.phrases import lines, small
from bot.text.refusals import UserError
from bot.text.settings_changes import where_tables_open
from cogs.core.cog import BaseCog, pressed, slash
from cogs.core.components import Colour, Component, Draw, Screen, beside, divider, panel, switch, text
from cogs.core.context import Context
from cogs.core.permissions import require_bot
from cogs.core.prize_roles import hand_over_soon
from cogs.people import ids

_CHOICES = {
    "auto_pass": (
        N_("Automatic passing"),
        N_("Pass for me when I cannot play, after a delay like a person's."),
    ),
    "mentions": (
        N_("Mentions"),
        N_("Mention me when a table or a tournament waits for me, or I am invited."),
    ),
    "text_cards": (N_("Text cards"), N_("Write my cards as text and not as pictures, for screen readers.")),
    "teasing": (N_("Teasing"), N_("Let others give me orders, and the table joke about my rank.")),
}


def settings_screen(
    preferences: Preferences, direct: DirectMessageChoice | None, channel_id: int | None, pinged: bool
) -> Screen:
    """Draw a player's settings. `channel_id` is None where table pings are not available."""
    pings = _("Ping me when a table opens in {channel}, once an hour at most.").format(
        channel=f"<#{channel_id}>"
    )
    chosen = asdict(preferences)
    return panel(
        Colour.QUIET,
        text(lines(f"### {_('Your settings')}", small(_("They follow you everywhere.")))),
        *(
            _choice(_(name), _(about), switch(partial(ids.prefer, key), chosen[key]))
            for key, (name, about) in _CHOICES.items()
        ),
        _direct_messages(direct),
        *(
            (divider(), _choice(_("Table pings"), pings, switch(ids.table_pings, pinged)))
            if channel_id
            else ()
        ),
    )


def _direct_messages(direct: DirectMessageChoice | None) -> Component:
    about = (
        _("⚠️ I could not reach you. Allow direct messages from the server, then turn this on again.")
        if direct and direct.refused
        else _("Message me about my tournaments, and in slow games before a deadline and at the end.")
    )
    on = direct is not None and not direct.refused
    return _choice(_("Direct messages"), about, switch(ids.direct_messages, on))


def _choice(name: str, about: str, control: Component) -> Component:
    return beside(lines(f"**{name}**", small(about)), control)


class PlayerPreferences(BaseCog):
    @slash("settings", N_("Your own choices: automatic passing, mentions, direct messages, text cards"))
    async def settings_command(self, ctx: Context) -> None:
        await ctx.send(await self._screen(ctx))

    @pressed(ids.own_settings)
    async def own_settings(self, ctx: Context) -> None:
        await self.settings_command(ctx)

    @pressed(ids.table_pings)
    async def table_pings(self, ctx: Context, on: int) -> None:
        require_bot(ctx)
        channels, pings = (await self.settings(ctx)).channels, self.store.table_pings
        if on and channels and ctx.parent_id not in channels:
            raise UserError(where_tables_open(channels))
        await (pings.ask if on else pings.stop)(ctx.parent_id, (await self.person(ctx)).id)
        await ctx.show(await self._screen(ctx))

    @pressed(ids.prefer)
    async def prefer(self, ctx: Context, key: str, on: int) -> None:
        preferences = await self.store.people.prefer(ctx.user_id, key, bool(on))
        await self.registry.update_preferences(ctx.user_id, preferences)
        if key == "teasing":
            for guild_id in await self.store.role_holders.scumbag_in(ctx.user_id):
                hand_over_soon(self.delivery, guild_id)
        await ctx.show(await self._screen(ctx))

    @pressed(ids.direct_messages)
    async def direct_messages(self, ctx: Context, on: int) -> None:
        if on:
            await self.store.direct_messages.ask(ctx.user_id, ctx.language)
        else:
            await self.store.direct_messages.stop(ctx.user_id)
        await ctx.show(await self._screen(ctx))

    async def _screen(self, ctx: Context) -> Draw:
        preferences = await self.store.people.preferences(ctx.user_id)
        direct = await self.store.direct_messages.of(ctx.user_id)
        pinged = await self.store.table_pings.has_asked(ctx.parent_id, ctx.user_id)
        return lambda render: settings_screen(
            preferences, direct, ctx.parent_id if ctx.has_bot else None, pinged
        )
