"""This module posts last week's champions and its best story each Monday, with a button to play."""

from functools import partial

import discord

from bot.activity.weekly import Leaders, WeekInReview
from bot.runtime.scheduler import TryAgain
from bot.servers.calendar import TurnOfDay, Week, week_at
from bot.servers.settings import ServerSettings
from bot.text.highlights import award_wording
from bot.text.locales import _, ngettext
from bot.text.phrases import dotted, first_few, lines, point_count, small
from bot.text.render_options import RenderOptions
from bot.text.tournaments import LONGEST_NAME
from cogs.core import shared_ids
from cogs.core.cog import server_language
from cogs.core.components import Colour, Screen, Style, button, panel, row, text
from cogs.core.permissions import posting_problem, visible_to_readers
from cogs.core.regular_post import RegularPost
from cogs.delivery.outbox import Post
from cogs.delivery.rate_limiter import Priority

_NOON, _HOUR = 12, 60 * 60
_MOST_CUPS, _MOST_NAMES = 3, 5


def weekly_screen(review: WeekInReview, render: RenderOptions) -> Screen:
    def name(written: str) -> str:
        return render.text(written, 32, _("Someone"))

    def honour(icon: str, who: str, why: str) -> str:
        return lines(f"{render.icon(icon)} **{who}**", small(why))

    def names(leaders: Leaders) -> str:
        return first_few(list(map(name, leaders.names)), _MOST_NAMES)

    honours = []
    for cup in review.cups[:_MOST_CUPS]:
        title = render.text(cup.name, 2 * LONGEST_NAME, "")
        honours.append(honour("🏆", name(cup.champion), dotted(_("Tournament champion"), title)))
    if wins := review.most_wins:
        won = ngettext("{count} win", "{count} wins", wins.score).format(count=wins.score)
        honours.append(honour("🥇", names(wins), dotted(_("Most matches won"), won)))
    if daily := review.daily_deal:
        honours.append(
            honour("📅", names(daily), dotted(_("Best at the daily deal"), point_count(daily.score)))
        )
    if best := review.best_story:
        icon, award, deed = award_wording(best.story, best.figure)
        deed = deed.format(name=name(best.name), count=best.figure)
        honours.append(honour(icon, deed, dotted(_("Story of the week"), award)))
    title = _("Last week's champions")
    return panel(
        Colour.GOLD,
        text(lines(f"### {title}", *honours)),
        row(
            button(_("Open a table"), shared_ids.command("start"), Style.BLUE),
            button(_("Daily deal"), shared_ids.daily()),
        ),
    )


def _key(week: Week) -> str:
    return f"weekly {week.monday}"


def _noon_of_monday(week: Week) -> int:
    return TurnOfDay(_NOON, week.zone).start_of(week.monday)


class WeeklyPost(RegularPost):
    channel_setting = "weekly_channel"

    async def post(self, guild_id: int) -> float | None:
        guild, settings = self.client.get_guild(guild_id), await self.store.servers.settings(guild_id)
        if guild is None or not settings.weekly_channel:
            return None
        this = week_at(self.scheduler.now(), settings.time_zone)
        if self.scheduler.now() < _noon_of_monday(this):
            return _noon_of_monday(this)
        # A change of time zone can bring back an earlier week, which is not posted after a later one.
        tried = [await self.store.outbox.attempt(guild_id, _key(week)) for week in (this.plus(-1), this)]
        if all(attempt.message_id is None for attempt in tried):
            await self._post_review(guild, settings, this.plus(-1))
        return _noon_of_monday(this.plus(1))

    async def _post_review(self, guild: discord.Guild, settings: ServerSettings, week: Week) -> None:
        channel = guild.get_channel(settings.weekly_channel)
        if channel is None or guild.unavailable or posting_problem(guild, channel.id):
            raise TryAgain(_HOUR)
        async with self.one_at_a_time:
            review = await self.store.weekly_reviews.of(week, visible_to_readers(channel))
        if not review.is_quiet:
            language = server_language(guild, settings)
            draw, until = partial(weekly_screen, review), week.plus(1).ends_at
            await self.outbox.send(
                Post(guild.id, channel.id, _key(week), language, draw, until=until, priority=Priority.CHORE)
            )
