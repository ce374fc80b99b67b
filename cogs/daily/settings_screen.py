"""What a manager sets for the daily deal."""

from bot.model.server_settings import ServerSettings
from bot.text.daily import DAILY_RULES, turn_text
from bot.text.locales import _
from bot.text.phrases import countdown, lines, small
from cogs.core import shared_ids
from cogs.core.components import Colour, Option, Screen, button, panel, row, select, text, text_channel_select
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
