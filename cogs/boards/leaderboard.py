"""This module handles `/president leaderboard` and `/president stats`."""

from functools import partial

import discord
from discord import app_commands

from bot.boards.boards import ALL_TIME, COMPUTERS, POINTS, RATING, Cursor, Stats
from bot.boards.played_rounds import Practised
from bot.daily.scores import DailyBoard, DailyStanding
from bot.people.people import Person
from bot.reviews.mistake_kinds import MistakeKind
from bot.reviews.reviews import RECENT_REVIEWS, Accuracy
from bot.tables.ladder import Climb
from bot.text.locales import N_, _
from bot.text.member_names import names_of
from bot.text.refusals import UserError, explain_hiding
from cogs.art.charts import bar_chart, line_chart
from cogs.art.drawing_thread import drawn
from cogs.boards import ids
from cogs.boards.leaderboard_screens import STANDARD_BOARDS, BoardView, board_screen, shared_board_screen
from cogs.boards.stats_screen import (
    StatsView,
    achievements_screen,
    charts_rating,
    details_screen,
    solo_stats_screen,
    stats_screen,
)
from cogs.core import common_replies
from cogs.core.cog import BaseCog, pressed, slash
from cogs.core.context import Context


class _NoRounds(UserError):
    pass


class Boards(BaseCog):
    @slash("leaderboard", N_("Who is winning in this server"))
    async def leaderboard(self, ctx: Context) -> None:
        season = await self.store.boards.season(ctx.guild_id)
        played = await self.store.boards.names(ctx.guild_id, season)
        # If people have played only against computers so far, the board of those games is shown first.
        solo = [name for name in played if name.startswith(COMPUTERS)]
        await self._show(ctx, season, solo[-1] if solo and RATING not in played else RATING, Cursor())

    @pressed(ids.pick_board)
    async def pick_board(self, ctx: Context, season: int) -> None:
        await self._show(ctx, season, ctx.values[0], Cursor())

    @pressed(ids.pick_season)
    async def pick_season(self, ctx: Context, key: str) -> None:
        await self._show(ctx, int(ctx.values[0]), key, Cursor())

    @pressed(ids.board_page)
    async def board_page(
        self, ctx: Context, season: int, key: str, score: int, person_id: int, back: int
    ) -> None:
        await self._show(ctx, season, key, Cursor(score, person_id, bool(back)))

    @pressed(ids.share_board)
    async def share_board(
        self, ctx: Context, season: int, key: str, score: int, person_id: int, back: int
    ) -> None:
        view = await self._board(ctx, season, key, Cursor(score, person_id, bool(back)))
        await common_replies.share(self, ctx, lambda render: shared_board_screen(view, render))

    @slash("stats", N_("A player's rating, finishes and achievements"))
    @app_commands.describe(member=N_("Whose stats to show (default: yours)"))
    async def stats(self, ctx: Context, member: discord.User | None = None) -> None:
        whose = member or ctx.interaction.user
        try:
            view = await self._stats(ctx, whose.id, names_of(whose)[0])
        except _NoRounds:
            person = await self.store.people.find(ctx.guild_id, whose.id)
            solo = await self._solo(ctx, person) if person else None
            accuracies = await self._accuracies(ctx, whose.id)
            practised = await self._practised(ctx, person) if person else Practised()
            climb = await self.store.ladder.climb(person.id) if person else Climb()
            if not (person and (solo or climb.has_begun or accuracies or practised.rounds)):
                raise
            draw = partial(solo_stats_screen, person.name, solo, climb, practised, accuracies)
            mistake = await self._mistake(ctx, whose.id)
            await ctx.send(partial(draw, is_own=whose.id == ctx.user_id, mistake=mistake))
        else:
            await ctx.send(lambda render: stats_screen(view, render))

    @pressed(ids.stats_page)
    async def stats_page(self, ctx: Context, user_id: int, detailed: int) -> None:
        view = await self._stats(ctx, user_id, _("Someone"), bool(detailed))
        await ctx.show(partial(details_screen if detailed else stats_screen, view))

    @pressed(ids.achievements)
    async def achievements(self, ctx: Context, user_id: int) -> None:
        await ctx.show(partial(achievements_screen, await self._stats(ctx, user_id, _("Someone"))))

    @pressed(ids.share_stats)
    async def share_stats(self, ctx: Context) -> None:
        view = await self._stats(ctx, ctx.user_id, ctx.name)
        await common_replies.share(self, ctx, lambda render: stats_screen(view, render, shared=True))

    async def _stats(self, ctx: Context, user_id: int, name: str, is_detailed: bool = False) -> StatsView:
        person = await self.store.people.find(ctx.guild_id, user_id)
        if person and (hiding := await self.store.moderation.hiding(person.id)):
            wording = _("{name} is not on the boards here.").format(name=ctx.render.person(person.name, 0))
            raise UserError(explain_hiding(hiding.act, ctx.render) if user_id == ctx.user_id else wording)
        stats = await self.store.boards.stats(ctx.guild_id, person.id) if person else None
        if person is None or stats is None:
            name = ctx.render.person(name, 0)
            raise _NoRounds(
                _("{name} has not finished a round at a public table here yet.").format(name=name)
            )
        trophies = await self.store.tournaments.trophies(person.id)
        chart = await drawn(_chart, stats, is_detailed) if ctx.can_attach else None
        is_own, accuracies = user_id == ctx.user_id, await self._accuracies(ctx, user_id)
        solo, practised = await self._solo(ctx, person), await self._practised(ctx, person)
        return StatsView(
            person.name,
            stats,
            trophies,
            is_detailed,
            chart,
            user_id,
            is_own,
            accuracies,
            solo,
            practised,
            mistake=await self._mistake(ctx, user_id),
            climb=await self.store.ladder.climb(person.id),
        )

    async def _practised(self, ctx: Context, person: Person) -> Practised:
        """Count a person's practice rounds for them alone, since practice is private."""
        own = person.user_id == ctx.user_id
        return await self.store.played_rounds.practised(person.id) if own else Practised()

    async def _solo(self, ctx: Context, person: Person) -> DailyStanding | None:
        return await self.store.daily_entries.standing(ctx.guild_id, DailyBoard.RATING, 0, person.id)

    async def _accuracies(self, ctx: Context, user_id: int) -> list[Accuracy]:
        own = user_id == ctx.user_id
        return await self.store.reviews.accuracies(ctx.guild_id, user_id, RECENT_REVIEWS) if own else []

    async def _mistake(self, ctx: Context, user_id: int) -> MistakeKind | None:
        own = user_id == ctx.user_id
        return await self.store.drills.commonest_kind(ctx.guild_id, user_id) if own else None

    async def _show(self, ctx: Context, season: int, key: str, cursor: Cursor) -> None:
        view = await self._board(ctx, season, key, cursor)
        await ctx.show(lambda render: board_screen(view, render))

    async def _board(self, ctx: Context, season: int, key: str, cursor: Cursor) -> BoardView:
        boards, guild_id = self.store.boards, ctx.guild_id
        # A custom way of scoring can be too long for a `custom_id`, so its all-time board's id stands for it.
        ever = await boards.names(guild_id, ALL_TIME)
        others = sorted(ever.keys() - set(STANDARD_BOARDS), key=lambda name: (name.startswith(POINTS), name))
        keys = {
            name: str(ever[name]) if name.startswith(POINTS) else name for name in (*STANDARD_BOARDS, *others)
        }
        board = next((name for name in keys if keys[name] == key), RATING)
        person = await self.store.people.find(guild_id, ctx.user_id)
        own = await boards.standing(guild_id, season, board, person.id) if person else None
        page = await boards.page(guild_id, season, board, cursor)
        if not page.rows and cursor != Cursor():  # The board has changed since that button was drawn.
            page = await boards.page(guild_id, season, board, Cursor())
        return BoardView(board, season, await boards.season(guild_id), keys, page, cursor, own)


def _chart(stats: Stats, is_detailed: bool) -> bytes:
    if stats.rating and charts_rating(stats, is_detailed):
        first = stats.rating.rounds + 1 - len(stats.ratings)
        return line_chart([dict(enumerate(stats.ratings, first))])
    return bar_chart(stats.career.places)
