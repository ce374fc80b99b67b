"""A server's settings that are not rules."""

from bot.model.server_settings import ServerSettings
from bot.text.locales import _, languages
from bot.text.phrases import lines, small
from bot.text.settings_changes import (
    THREAD_CHOICES,
    damage_warning,
    table_language,
    where_tables_open,
)
from cogs.core import shared_ids
from cogs.core.components import (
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
from cogs.core.zone_menu import zone_button
from cogs.server import ids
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
