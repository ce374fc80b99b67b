"""This module ends a season, at a manager's request or at the end of a month, and posts its podium."""

import asyncio
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from discord.ext import commands

from bot.boards.boards import RATING, Standing
from bot.boards.ratings import PROVISIONAL_ROUNDS
from bot.servers.calendar import next_month_start
from bot.text.boards import season_name, shared_places
from bot.text.locales import _, speaking
from bot.text.phrases import lines, listed, round_count, small
from bot.text.refusals import UserError
from bot.text.render_options import RenderOptions
from bot.text.roles import role_mention
from cogs.boards import ids
from cogs.boards.leaderboard_screens import provisional_note, standing_lines
from cogs.core import shared_ids
from cogs.core.cog import BaseCog, Services, pressed, public_language, server_language
from cogs.core.components import (
    Colour,
    Draw,
    Screen,
    button,
    confirmation_screen,
    panel,
    row,
    text,
    text_channel_select,
)
from cogs.core.context import Context
from cogs.core.permissions import posting_problem, require_bot, require_manager
from cogs.core.posting import require_may_post_in
from cogs.core.prize_roles import explain_problem, hand_over
from cogs.core.server_settings import author_of, change_settings, end_season_button
from cogs.core.time_zone_menu import zone_button
from cogs.delivery.outbox import Post
from cogs.delivery.rate_limiter import Priority

_MOST_ON_PODIUM = 10


class Podium(NamedTuple):
    season: int
    top: Sequence[Standing]
    role_id: int
    role_problem: str


def podium_screen(podium: Podium, render: RenderOptions) -> Screen:
    top = podium.top[:_MOST_ON_PODIUM]
    title = _("Season {number} is over").format(number=podium.season)
    onward = _("Season {number} starts now, with fresh ratings. `/president leaderboard` keeps the old.")
    if not top:
        wording = _("Nobody was rated in it.")
    elif top[0].provisional:
        wording = _("It has no champion, because nobody played {rounds}.")
        wording = wording.format(rounds=round_count(PROVISIONAL_ROUNDS))
    else:
        champions = listed(render.text(each.name, 32, _("Someone")) for each in top if each.rank == 1)
        prize = _("{role} goes to {names}.").format(role=role_mention(podium.role_id), names=champions)
        provisional = provisional_note() if top[-1].provisional else ""
        wording = lines(podium.role_problem or (prize if podium.role_id else ""), provisional)
    return panel(
        Colour.GOLD,
        text(
            lines(
                f"### {render.icon('🏆')} {title}",
                *standing_lines(RATING, top, render),
                shared_places([standing.rank for standing in top]),
                wording,
                small(onward.format(number=podium.season + 1)),
            )
        ),
    )


def end_season_screen(season: int) -> Screen:
    return confirmation_screen(
        f"**{_('End season {number}?').format(number=season)}**",
        _("Its podium is announced here and its boards are kept. The next starts fresh."),
        label=_("End the season"),
        confirm_id=ids.end_season(season),
        back_id=shared_ids.server(),
    )


def monthly_screen(season: int, ends_at: int | None, channel_id: int, warning: str, zone: str) -> Screen:
    if ends_at:
        wording = _("Season {number} ends with the month:\n{time}").format(
            number=season, time=f"<t:{ends_at}:f>"
        )
    else:
        wording = _("Choose a channel for the podium, and each season ends with the month.")
    turn_off = button(_("Turn off"), ids.stop_monthly_seasons())
    how = _("A champion needs {rounds} in the season.").format(rounds=round_count(PROVISIONAL_ROUNDS))
    return panel(
        Colour.GOLD,
        text(lines(f"### {season_name(season)}", small(how))),
        row(end_season_button(season)),
        text(lines(f"**{_('Monthly seasons')}**", wording, warning and f"⚠️ {warning}")),
        text_channel_select(ids.pick_season_channel(), _("Channel for the podium"), channel_id),
        row(zone_button(zone, shared_ids.monthly_seasons()), turn_off if ends_at else None),
        row(button(_("Back"), shared_ids.server())),
    )


_RETRY_SECONDS, _A_DAY = 60 * 60, 24 * 60 * 60


class Seasons(BaseCog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._one_at_a_time = asyncio.Lock()
        """This lock makes servers' podiums take turns, so that their queries do not delay players."""

    @pressed(shared_ids.ask_to_end_season)
    async def ask_to_end_season(self, ctx: Context, season: int) -> None:
        require_manager(ctx)
        await ctx.show(lambda render: end_season_screen(season))

    @pressed(ids.end_season)
    async def end_season(self, ctx: Context, season: int) -> None:
        author, settings = await author_of(self, ctx), await self.settings(ctx)
        if ctx.guild_id in await self.store.recounts.due():
            raise UserError(_("The boards are being recounted after a void. Try again in a few minutes."))
        if not await self.store.seasons.end(ctx.guild_id, season, author.at):
            raise UserError(_("That season has already ended."))
        await self.router.forward(ctx, shared_ids.server())
        podium = await self._award(ctx.guild_id, season, settings.season_role)
        with speaking(public_language(ctx, settings)):
            posted = await ctx.announce(podium)
        if not posted:
            await ctx.send(podium)

    @pressed(shared_ids.monthly_seasons)
    async def monthly_seasons(self, ctx: Context) -> None:
        require_manager(ctx)
        require_bot(ctx)
        guild, settings = ctx.interaction.guild, await self.settings(ctx)
        channel_id = settings.season_channel
        season = await self.store.boards.season(ctx.guild_id)
        ends_at = await self.store.seasons.ends_at(ctx.guild_id)
        warning = posting_problem(guild, channel_id) if channel_id else ""
        shown = channel_id if guild and guild.get_channel(channel_id) else 0
        await ctx.show(lambda render: monthly_screen(season, ends_at, shown, warning, settings.time_zone))

    @pressed(ids.pick_season_channel)
    async def pick_season_channel(self, ctx: Context) -> None:
        require_bot(ctx)
        channel_id = int(ctx.values[0]) if ctx.values else 0
        if channel_id:
            require_manager(ctx)
            require_may_post_in(ctx.interaction, channel_id)
        settings = await change_settings(self, ctx, lambda old: old.but(season_channel=channel_id))
        self.scheduler.soon("monthly seasons", self._end_months)
        if channel_id and not settings.time_zone:
            await self.router.forward(ctx, shared_ids.time_zone(shared_ids.monthly_seasons()))
        else:
            await self.monthly_seasons(ctx)

    @pressed(ids.stop_monthly_seasons)
    async def stop_monthly_seasons(self, ctx: Context) -> None:
        await change_settings(self, ctx, lambda old: old.but(season_channel=0))
        await self.monthly_seasons(ctx)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        self.scheduler.soon("monthly seasons", self._end_months)

    async def _end_months(self) -> float:
        now = self.scheduler.now()
        due = list(filter(self.config.serves, await self.store.seasons.due(now)))
        for guild_id in due:
            zone = (await self.store.servers.settings(guild_id)).time_zone
            await self.store.seasons.end_month(guild_id, now, zone)
            self.scheduler.soon(("podium of season", guild_id), partial(self._post, guild_id))
        # Near the end of a month the check is hourly, because a change of zone, an undo or a recount can make
        # another season due.
        opens_at = next_month_start(now - _A_DAY, "UTC") - _A_DAY
        again_at = now + _RETRY_SECONDS if due or now >= opens_at else opens_at
        return min(again_at, await self.store.seasons.next_end(now) or again_at)

    async def _post(self, guild_id: int) -> None:
        """Post the podium of the season that ended last month. A failed post is tried again hourly."""
        guild, season = self.client.get_guild(guild_id), await self.store.seasons.unposted(guild_id)
        if guild is None or guild.unavailable or season is None:
            return
        settings = await self.store.servers.settings(guild_id)
        async with self._one_at_a_time:
            draw = await self._award(guild_id, season, settings.season_role)
        if posting_problem(guild, settings.season_channel):
            return
        language = server_language(guild, settings)
        post = Post(
            guild_id, settings.season_channel, f"season {season}", language, draw, priority=Priority.CHORE
        )
        if await self.outbox.send(post) is not None:
            await self.store.seasons.posted(guild_id, season)

    async def _award(self, guild_id: int, season: int, role_id: int) -> Draw:
        """Give the season's role to its champion, and return the podium screen, which reports any problem."""
        problem = (await hand_over(self.delivery, guild_id)).get(role_id)
        top = await self.store.seasons.podium(guild_id, season)
        return lambda render: podium_screen(
            Podium(season, top, role_id, explain_problem(self.client, problem, role_id)), render
        )
