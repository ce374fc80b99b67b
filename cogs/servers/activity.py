"""This module draws Activity, the page of `/president server` that shows how much a server plays."""

from collections.abc import Sequence
from datetime import date
from functools import partial
from typing import NamedTuple

from babel.dates import format_skeleton

from bot.activity.figures import WEEKS, Figures, WeekFigures
from bot.boards.boards import ALL_TIME
from bot.servers.declarations import Page
from bot.text.locales import _, ngettext, spoken
from bot.text.phrases import columns, dotted, lines, right_aligned, small
from bot.text.render_options import RenderOptions
from bot.text.tournaments import player_count
from cogs.art.charts import Bars, bar_rows
from cogs.art.drawing_thread import drawn
from cogs.core import shared_ids
from cogs.core.cog import BaseCog, pressed
from cogs.core.components import Component, Screen, Style, Upload, button, picture, row, text, unboxed
from cogs.core.context import Context
from cogs.core.permissions import require_manager
from cogs.core.server_settings import setting_controls
from cogs.core.time_zone_menu import city_of, zone_button
from cogs.servers import ids

_PLAYERS, _CAME_BACK, _MATCHES, _DAILY, _HOURS = "🟡", "🟩", "🟦", "🔴", "🟪"
"""Each of these stands beside a figure in the text, and gives its bars in the chart their colour."""
_BUSIEST = 3


class ActivityView(NamedTuple):
    figures: Figures
    zone: str
    chart: bytes | None


def _day(monday: int) -> str:
    return format_skeleton("Md", date.fromordinal(monday), locale=spoken())


def activity_chart(figures: Figures) -> bytes:
    mondays, players, came_back, matches, daily_deals = zip(*figures.weeks, strict=True)
    hours = [str(hour) if hour % 3 == 0 else "" for hour in range(24)]
    return bar_rows(
        Bars(_PLAYERS, players, part=(_CAME_BACK, came_back)),
        Bars(_MATCHES, matches),
        Bars(_DAILY, daily_deals, list(map(_day, mondays))),
        Bars(_HOURS, figures.rounds_by_hour, hours, shows_counts=False),
    )


def _this_week(weeks: Sequence[WeekFigures]) -> str:
    *_earlier, last, this = weeks
    back = _("{count} of last week's {total} came back").format(count=this.came_back, total=last.players)
    matches = ngettext("{count} match", "{count} matches", this.matches).format(count=this.matches)
    deals = ngettext("{count} daily deal", "{count} daily deals", this.daily_deals)
    return lines(
        f"**{_('This week so far')}**",
        f"{_PLAYERS} {player_count(this.players)}",
        f"{_CAME_BACK} {back}" if last.players else "",
        f"{_MATCHES} {matches}",
        f"{_DAILY} {deals.format(count=this.daily_deals)}",
    )


def _busiest_hours(rounds: Sequence[int], zone: str) -> str:
    hours = sorted((hour for hour in range(24) if rounds[hour]), key=lambda hour: -rounds[hour])[:_BUSIEST]
    times = (f"{hour:02}:00" for hour in hours)
    title = _("Busiest hours ({city})").format(city=city_of(zone or "UTC"))
    return lines(f"**{title}**", f"{_HOURS} {dotted(*times)}") if hours else ""


def _weeks_in_words(weeks: Sequence[WeekFigures]) -> str:
    """Lay the weeks out as columns, for a channel in which the bot cannot attach the chart."""
    mondays, *counts = zip(*weeks, strict=True)
    cells = [right_aligned(map(_day, mondays)), *(right_aligned(map(str, each)) for each in counts)]
    return lines(small(_("Week, players, came back, matches, daily deals")), *columns(*cells, between="  "))


def activity_screen(
    view: ActivityView, controls: Sequence[Component | None], render: RenderOptions
) -> Screen:
    weeks, rounds = view.figures
    about = _("By week from Monday, and then rounds by hour of the day.")
    upload = Upload("activity.png", view.chart, about) if view.chart and not render.plain else None
    if any(week.players for week in weeks):
        figures = [
            text(lines(f"### {_('Activity')}", _this_week(weeks), _busiest_hours(rounds, view.zone))),
            picture(upload),
            text(small(about) if upload else _weeks_in_words(weeks)),
        ]
    else:
        nobody = ngettext("Nobody has played in {count} week.", "Nobody has played in {count} weeks.", WEEKS)
        figures = [text(lines(f"### {_('Activity')}", nobody.format(count=WEEKS)))]
    buttons = row(
        button(_("Download"), ids.downloads(ALL_TIME, 0), Style.BLUE),
        None if view.zone else zone_button("", ids.activity()),
        button(_("Back"), shared_ids.server()),
    )
    return unboxed(*figures, *controls, buttons, upload=upload)


class Activity(BaseCog):
    @pressed(ids.activity)
    async def activity(self, ctx: Context) -> None:
        require_manager(ctx)
        settings = await self.settings(ctx)
        figures = await self.store.activity.latest(ctx.guild_id, self.scheduler.now(), settings.time_zone)
        is_drawn = ctx.can_attach and any(week.players for week in figures.weeks)
        chart = await drawn(activity_chart, figures) if is_drawn else None
        controls = list(setting_controls(ctx, settings, Page.ACTIVITY))
        await ctx.show(partial(activity_screen, ActivityView(figures, settings.time_zone, chart), controls))
