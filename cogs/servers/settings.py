"""`/president server`: what managers set that is not a rule."""

from bot.servers.settings import ServerSettings
from bot.servers.store import Edit
from bot.text.locales import N_, _, languages
from bot.text.phrases import lines, small
from bot.text.settings_changes import (
    THREAD_CHOICES,
    damage_warning,
    table_language,
    where_tables_open,
)
from cogs.core import shared_ids
from cogs.core.cog import BaseCog
from cogs.core.components import (
    MOST_OPTIONS,
    Colour,
    Option,
    Screen,
    beside,
    button,
    channel_select,
    panel,
    row,
    select,
    switch,
    text,
)
from cogs.core.context import Context
from cogs.core.decorators import pressed, slash
from cogs.core.permissions import require_manager
from cogs.core.zone_menu import zone_button
from cogs.servers import ids
from cogs.table_screens.rule_menus import pace_menu


def server_screen(settings: ServerSettings, season: int, *, has_bot: bool, in_dm: bool) -> Screen:
    """It offers only what can work in the place that it is for."""
    threads = [Option(_(label), key, chosen=key == settings.threads) for key, label in THREAD_CHOICES.items()]
    where = where_tables_open(settings.channels)
    title = _("Settings for this chat") if in_dm else _("Server settings")
    return panel(
        Colour.FELT,
        text(lines(f"### {title}", damage_warning(settings), "" if in_dm else where)),
        None if in_dm else channel_select(ids.pick_channels(), _("Channels for tables"), settings.channels),
        select(ids.pick_threads(), _("Threads"), threads) if has_bot else None,
        pace_menu(ids.pick_turn_time(), settings.turn_seconds, slow=has_bot),
        select(
            ids.pick_language(),
            _("Language"),
            [
                Option(table_language(code, in_dm), code or "auto", chosen=code == settings.language)
                for code in ("", *languages())
            ],
        ),
        beside(
            lines(f"**{_('Hints')}**", small(_("A player may ask for a suggested move."))),
            switch(ids.allow_hints, settings.hints),
        ),
        row(
            button(_("Roles"), ids.server_roles()) if has_bot else None,
            zone_button(settings.time_zone, shared_ids.server()),
            button(_("Daily deal"), shared_ids.daily_settings()),
            button(_("Monthly seasons"), shared_ids.monthly_seasons()) if has_bot else None,
            button(_("End season {number}…").format(number=season), shared_ids.ask_to_end_season(season)),
        ),
        text(small(_("The rules themselves are in `/president decrees`."))),
    )


class Server(BaseCog):
    @slash("server", N_("Where tables open, and other settings for managers"))
    async def server_command(self, ctx: Context) -> None:
        await self.server(ctx)

    @pressed(shared_ids.server)
    async def server(self, ctx: Context) -> None:
        require_manager(ctx)
        settings, season = await self.settings(ctx), await self.store.boards.season(ctx.guild_id)
        await ctx.show(lambda render: server_screen(settings, season, has_bot=ctx.has_bot, in_dm=ctx.in_dm))

    @pressed(ids.pick_channels)
    async def pick_channels(self, ctx: Context) -> None:
        added, removed = ctx.ticks()

        def edit(old: ServerSettings) -> ServerSettings:
            kept = [channel for channel in old.channels if str(channel) not in removed]
            return old.but(channels=tuple(dict.fromkeys([*kept, *map(int, added)]))[-MOST_OPTIONS:])

        await self._change(ctx, edit)

    @pressed(ids.pick_threads)
    async def pick_threads(self, ctx: Context) -> None:
        await self._change(ctx, lambda old: old.but(threads=ctx.values[0]))

    @pressed(ids.pick_turn_time)
    async def pick_turn_time(self, ctx: Context) -> None:
        await self._change(ctx, lambda old: old.but(turn_seconds=int(ctx.values[0])))

    @pressed(ids.allow_hints)
    async def allow_hints(self, ctx: Context, on: int) -> None:
        await self._change(ctx, lambda old: old.but(hints=bool(on)))

    @pressed(ids.pick_language)
    async def pick_language(self, ctx: Context) -> None:
        await self._change(ctx, lambda old: old.but(language=ctx.values[0] * (ctx.values[0] in languages())))

    async def _change(self, ctx: Context, edit: Edit) -> None:
        await self.change_settings(ctx, edit)
        await self.server(ctx)
