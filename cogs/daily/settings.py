"""The daily deal's page of `/president server`."""

from bot.servers.settings import ServerSettings
from bot.text.daily import DAILY_RULES, turn_text
from bot.text.locales import _
from bot.text.phrases import countdown, lines, small
from cogs.core import shared_ids
from cogs.core.cog import BaseCog
from cogs.core.components import Colour, Option, Screen, button, panel, row, select, text, text_channel_select
from cogs.core.context import Context
from cogs.core.decorators import pressed
from cogs.core.permissions import posting_problem, require_bot, require_manager
from cogs.core.posting import require_may_post_in
from cogs.core.zone_menu import zone_button
from cogs.daily import ids


def settings_screen(
    settings: ServerSettings, ends_at: int, channel_id: int, warning: str, has_bot: bool
) -> Screen:
    turn = settings.turn_of_day
    hours = [Option(turn_text(turn._replace(hour=h)), str(h), chosen=h == turn.hour) for h in range(24)]
    rules = [Option(_(name), key, chosen=key == settings.daily_rules) for key, name in DAILY_RULES.items()]
    kept = _("Today's deals end {time}. A day under way is not changed.")
    post = _("With yesterday's top three.")
    daily_post = (
        text(lines(f"**{_('Daily post')}**", small(post), warning and f"⚠️ {warning}")),
        text_channel_select(ids.pick_daily_channel(), _("No channel"), channel_id),
    )
    return panel(
        Colour.FELT,
        text(lines(f"### {_('Daily deal')}", small(kept.format(time=countdown(ends_at))))),
        text(f"**{_('New deals come at')}**"),
        select(ids.pick_daily_hour(), _("Hour"), hours),
        text(f"**{_('Rules')}**"),
        select(ids.pick_daily_rules(), _("Rules"), rules),
        *(daily_post if has_bot else ()),
        row(
            zone_button(settings.time_zone, shared_ids.daily_settings()),
            button(_("Stop posting"), ids.stop_daily_posts()) if settings.daily_channel else None,
            button(_("Back"), shared_ids.server()),
        ),
    )


class DailySettings(BaseCog):
    @pressed(shared_ids.daily_settings)
    async def daily_settings(self, ctx: Context) -> None:
        require_manager(ctx)
        guild, settings = ctx.interaction.guild, await self.settings(ctx)
        today, channel_id = await self.dailies.today(ctx.guild_id, settings), settings.daily_channel
        warning = posting_problem(guild, channel_id) if channel_id else ""
        shown = channel_id if guild and guild.get_channel(channel_id) else 0
        await ctx.show(lambda render: settings_screen(settings, today.ends_at, shown, warning, ctx.has_bot))

    @pressed(ids.pick_daily_hour)
    async def pick_daily_hour(self, ctx: Context) -> None:
        await self._change(ctx, daily_hour=int(ctx.values[0]))

    @pressed(ids.pick_daily_rules)
    async def pick_daily_rules(self, ctx: Context) -> None:
        await self._change(ctx, daily_rules=ctx.values[0])

    @pressed(ids.pick_daily_channel)
    async def pick_daily_channel(self, ctx: Context) -> None:
        require_bot(ctx)
        channel_id = int(ctx.values[0]) if ctx.values else 0
        if channel_id:
            require_manager(ctx)
            require_may_post_in(ctx.interaction, channel_id)
        await self._change(ctx, daily_channel=channel_id)

    @pressed(ids.stop_daily_posts)
    async def stop_daily_posts(self, ctx: Context) -> None:
        await self._change(ctx, daily_channel=0)

    async def _change(self, ctx: Context, **changes: object) -> None:
        await self.change_settings(ctx, lambda old: old.but(**changes))
        await self.daily_settings(ctx)
