"""This module handles `/president daily` and the buttons on the daily deal's screens."""

from bot.daily.dailies import day_of
from bot.daily.scores import DailyBoard
from bot.daily.views import Reader
from bot.tables.store import Place
from bot.text.locales import N_, _
from bot.text.refusals import UserError
from cogs.core import common_replies, shared_ids
from cogs.core.cog import pressed, slash
from cogs.core.context import Context
from cogs.core.table_cog import TableCog
from cogs.daily import ids
from cogs.daily.comparison_screen import comparison_screen
from cogs.daily.screens import board_screen, invitation_screen, result_screen, shared_screen


class Daily(TableCog):
    @slash("daily", N_("Today's three rounds, the same for everyone here"))
    async def daily_command(self, ctx: Context) -> None:
        reader = await self._reader(ctx)
        entry = reader.entries.get(day := reader.today.number)
        await (self.daily_play(ctx, day) if entry and not entry.ended else self._show_day(ctx, reader, day))

    @pressed(shared_ids.daily)
    async def daily(self, ctx: Context) -> None:
        reader = await self._reader(ctx)
        await self._show_day(ctx, reader, reader.today.number)

    @pressed(ids.daily_post)
    async def daily_post(self, ctx: Context, _day: int) -> None:
        await self.daily(ctx)

    @pressed(ids.daily_day)
    async def daily_day(self, ctx: Context, day: int) -> None:
        await self._show_day(ctx, await self._reader(ctx), day)

    @pressed(shared_ids.daily_result)
    async def daily_result(self, ctx: Context, table_id: int) -> None:
        await self.daily_day(ctx, day_of(await self.registry.finished(ctx.guild_id, table_id)))

    @pressed(ids.daily_play)
    async def daily_play(self, ctx: Context, day: int) -> None:
        await self.require_not_barred(ctx)
        reader = await self._reader(ctx)
        entry, dealt = reader.entries.get(day), await self.store.daily_days.find(ctx.guild_id, day)
        if entry and entry.finished:
            await self._show_day(ctx, reader, day, _("You have played these rounds. There is one try a day."))
        elif not entry and day != reader.today.number:
            await self._show_day(ctx, reader, day, _("The day has turned, and brought new cards."))
        elif entry.ended if entry else await reader.is_marked():
            await self._show_day(ctx, reader, day, _("Those rounds can no longer be played."))
        else:
            place, person = Place(ctx.guild_id, ctx.channel_id), await self.person(ctx)
            live = await self.dailies.seat(
                place, person, reader.settings, dealt.day if dealt else reader.today
            )
            await self.show_practice(ctx, live, in_place=True)

    @pressed(ids.daily_share)
    async def daily_share(self, ctx: Context, day: int) -> None:
        result = await (await self._reader(ctx)).result(day)
        if result is None:
            raise UserError(_("You have no result for that day."))
        await common_replies.share(self, ctx, lambda render: shared_screen(result, render))

    @pressed(ids.daily_board)
    async def daily_board(self, ctx: Context, board: str, day: int, page: int) -> None:
        shown = await (await self._reader(ctx)).board(DailyBoard(board), day, page)
        await ctx.show(lambda render: board_screen(shown, render))

    @pressed(ids.pick_daily_board)
    async def pick_daily_board(self, ctx: Context) -> None:
        board, day = ctx.values[0].split()
        await self.daily_board(ctx, board, int(day), 0)

    @pressed(ids.daily_line)
    async def daily_line(self, ctx: Context, day: int, number: int, person_id: int) -> None:
        await self._compare(ctx, day, number, person_id, None)

    @pressed(ids.daily_move)
    async def daily_move(self, ctx: Context, day: int, number: int, person_id: int, page: int) -> None:
        await self._compare(ctx, day, number, person_id, page)

    @pressed(ids.pick_daily_line)
    async def pick_daily_line(self, ctx: Context, day: int, number: int) -> None:
        await self.daily_line(ctx, day, number, int(ctx.values[0]))

    async def _compare(self, ctx: Context, day: int, number: int, person_id: int, page: int | None) -> None:
        reader = await self._reader(ctx)
        if not reader.has_finished(day):
            raise UserError(_("The hands are open only to those who have finished that day's rounds."))
        if not (shown := await reader.comparison(day, number, person_id)):
            raise UserError(_("The moves of that day are no longer kept."))
        await common_replies.show_cards(self, ctx, lambda render: comparison_screen(shown, page, render))

    async def _reader(self, ctx: Context) -> Reader:
        person = await self.store.people.find(ctx.guild_id, ctx.user_id)
        return await Reader.of(self.dailies, ctx.guild_id, ctx.user_id, person, await self.settings(ctx))

    async def _show_day(self, ctx: Context, reader: Reader, day: int, notice: str = "") -> None:
        """Show the reader's result for a day. With none, show today's result or the invitation to play."""
        if result := await reader.result(day) or await reader.result(reader.today.number):
            await ctx.show(lambda render: result_screen(result, render, notice))
        else:
            invitation = await reader.invitation()
            await ctx.show(lambda render: invitation_screen(invitation, render, notice))
