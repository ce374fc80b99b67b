"""`/president leaderboard` and `/president stats`."""

import asyncio

import discord
from discord import app_commands

from bot.storage.boards import Cursor, Stats
from bot.storage.ledger import ALL_TIME, COMPUTERS, POINTS, RATING
from cogs.charts import bar_chart, line_chart
from cogs.delivery.call import Call
from cogs.locales import N_, _
from cogs.screens.boards import STANDARD_BOARDS, BoardView, board_screen, stats_screen
from cogs.topic import Topic, pressed, slash
from cogs.words.refusals import Objection


class Boards(Topic):
    @slash("leaderboard", N_("Who is winning in this server"))
    async def leaderboard(self, call: Call) -> None:
        season = await self.store.boards.season(call.guild_id)
        played = await self.store.boards.names(call.guild_id, season)
        # Where people have only met computers so far, that is the board to open with.
        solo = [name for name in played if name.startswith(COMPUTERS)]
        await self._show(call, season, solo[-1] if solo and RATING not in played else RATING, Cursor())

    @pressed
    async def pick_board(self, call: Call, season: int) -> None:
        await self._show(call, season, call.values[0], Cursor())

    @pressed
    async def pick_season(self, call: Call, key: str) -> None:
        await self._show(call, int(call.values[0]), key, Cursor())

    @pressed
    async def board_page(
        self, call: Call, season: int, key: str, score: int, person_id: int, back: int
    ) -> None:
        await self._show(call, season, key, Cursor(score, person_id, bool(back)))

    @slash("stats", N_("A player's rating, finishes and achievements"))
    @app_commands.describe(member=N_("Whose stats to show (default: yours)"))
    async def stats(self, call: Call, member: discord.User | None = None) -> None:
        person = await self.store.people.find(call.guild_id, member.id if member else call.user_id)
        stats = await self.store.boards.stats(call.guild_id, person.id) if person else None
        if person is None or stats is None:
            name = call.look.person(member.display_name if member else call.name, 0)
            raise Objection(
                _("{name} has not finished a round here yet. `/president start` opens a table.").format(
                    name=name
                )
            )
        charts = await asyncio.to_thread(_charts, stats) if call.can_attach else {}
        await call.send(lambda look: stats_screen(person.name, stats, {} if look.plain else charts, look))

    async def _show(self, call: Call, season: int, key: str, cursor: Cursor) -> None:
        boards, guild_id = self.store.boards, call.guild_id
        # A custom way of scoring can be too long for a `custom_id`, so its all-time board's id stands for it.
        ever = await boards.names(guild_id, ALL_TIME)
        others = sorted(ever.keys() - set(STANDARD_BOARDS), key=lambda name: (name.startswith(POINTS), name))
        keys = {
            name: str(ever[name]) if name.startswith(POINTS) else name for name in (*STANDARD_BOARDS, *others)
        }
        board = next((name for name in keys if keys[name] == key), RATING)
        person = await self.store.people.find(guild_id, call.user_id)
        own = await boards.standing(guild_id, season, board, person.id) if person else None
        page = await boards.page(guild_id, season, board, cursor)
        if not page.rows and cursor != Cursor():  # The board has changed since that button was drawn.
            page = await boards.page(guild_id, season, board, Cursor())
        view = BoardView(board, season, await boards.season(guild_id), keys, page, own)
        await call.show(lambda look: board_screen(view, look))


def _charts(stats: Stats) -> dict[str, bytes]:
    charts = {"places": bar_chart(stats.career.places)}
    if stats.rating and stats.ratings:
        first = stats.rating.rounds + 1 - len(stats.ratings)
        charts["ratings"] = line_chart([dict(enumerate(stats.ratings, first))])
    return charts
