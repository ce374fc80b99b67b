"""This module handles Review and Try again, which a player can use only on their own finished rounds."""

from functools import partial

from bot.boards.played_rounds import PlayedRound
from bot.refusals import Reason, Refusal
from bot.reviews.queue import ReviewQueue, sources
from bot.reviews.reviews import RoundReview
from bot.tables import lobby, practice
from bot.tables.states import Policy, Source
from bot.text.locales import _
from bot.text.refusals import UserError, explain_refusal
from cogs.art.charts import line_chart
from cogs.art.drawing_thread import drawn
from cogs.core import common_replies, shared_ids
from cogs.core.cog import Services, pressed
from cogs.core.components import Draw
from cogs.core.context import Context
from cogs.core.table_cog import TableCog, open_practice
from cogs.reviews import ids
from cogs.reviews.progress import Answer, ProgressMessages, refusal_screen
from cogs.reviews.rivals import seated_in
from cogs.reviews.screens import (
    CHARTED_REVIEWS,
    MomentView,
    SummaryView,
    accuracy_screen,
    draw_chart,
    moment_screen,
    rounds_screen,
    summary_screen,
)
from engine.players import Level
from engine.players.rungs import RUNGS
from engine.records import RefusedMove
from engine.round import Round
from engine.views import seat_view


class Coach(TableCog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._queue = ReviewQueue(self.store.reviews, services.search_pool, self.background)
        self._progress_messages = ProgressMessages(self._queue, self.background)

    @pressed(shared_ids.review)
    async def review(self, ctx: Context, match_id: int, number: int) -> None:
        """Open a review in a new message, because the pressed message may be a hand or a table."""
        if not number:
            places = await self.store.played_rounds.places(ctx.guild_id, ctx.user_id, match_id)
            number = max(places, default=0)
            if len(places) > 1:
                await self._played(ctx, match_id, number)
                await ctx.send(lambda render: rounds_screen(match_id, places))
                return
        await self._open(ctx, ctx.send, await self._played(ctx, match_id, number))

    @pressed(ids.pick_review)
    async def pick_review(self, ctx: Context) -> None:
        match_id, number = map(int, ctx.values[0].split())
        await self.review_page(ctx, match_id, number, 0)

    @pressed(ids.review_page)
    async def review_page(self, ctx: Context, match_id: int, number: int, move: int) -> None:
        played = await self._played(ctx, match_id, number)
        judged = await self.store.reviews.find(played) if move else None
        if judged is None or move - 1 not in judged.moments:
            await self._open(ctx, ctx.show, played)
            return
        seat = seat_view(_round_before_move(played, judged, move), played.seat)
        view = MomentView(played, judged, move - 1, seat, await seated_in(self, ctx, played))
        await common_replies.show_cards(self, ctx, lambda render: moment_screen(view, render))

    @pressed(ids.try_again)
    async def try_again(self, ctx: Context, match_id: int, number: int, move: int) -> None:
        await self.replace_second_try(ctx, 0, match_id, number, move)

    @pressed(ids.replace_second_try)
    async def replace_second_try(
        self, ctx: Context, open_id: int, match_id: int, number: int, move: int
    ) -> None:
        played = await self._played(ctx, match_id, number)
        judged = await self.store.reviews.find(played)
        if judged is None or move - 1 not in judged.moments:
            await self._open(ctx, ctx.show, played)
            return
        round_, settings = _round_before_move(played, judged, move), await self.settings(ctx)
        own = await self.registry.practice.use(ctx.guild_id, ctx.user_id, match_id)
        rung = own.table.practice.rung if own else 0
        setup = lobby.Setup(
            *(played.preset, played.rules_name, round_.deal.options, settings.turn_seconds, settings.rights),
            computers=(RUNGS[rung - 1] if rung else Level(played.level),),
            policy=Policy.RETRY,
        )
        await open_practice(
            self,
            ctx,
            setup,
            practice.Given((round_,), played.seat, earlier_place=played.place),
            confirm_id=lambda open_id: ids.replace_second_try(open_id, match_id, number, move),
            replacing=open_id,
            in_place=bool(open_id),  # The table takes the place of the question, but never of the review.
        )

    @pressed(shared_ids.accuracy)
    async def accuracy(self, ctx: Context) -> None:
        rounds = await self.store.reviews.accuracies(ctx.guild_id, ctx.user_id, CHARTED_REVIEWS)
        if not rounds:
            raise UserError(_("You have no accuracy yet. Press **Review** after a round."))
        line = {place: round(each.percent) for place, each in enumerate(rounds, 1)}
        charted = ctx.can_attach and len(line) > 1
        chart = await drawn(line_chart, [line], range(0, 101, 25)) if charted else None
        await ctx.send(partial(accuracy_screen, rounds, chart))

    async def _played(self, ctx: Context, match_id: int, number: int) -> PlayedRound:
        """Return a finished round that this user played, or refuse. Every review button checks this."""
        played = await self.store.played_rounds.find(ctx.guild_id, ctx.user_id, match_id, number)
        if played is None:
            raise UserError(_("You have no finished round there. A review is only of your own play."))
        if played.policy == Policy.DAILY and await self.registry.practice.wake(match_id):
            raise UserError(_("Finish the daily deal first. Then you can review each round of it."))
        if played.policy == Policy.LADDER and await self.registry.practice.wake(match_id):
            raise UserError(_("Finish your ladder match first. Then you can review each round of it."))
        return played

    async def _open(self, ctx: Context, answer: Answer, played: PlayedRound) -> None:
        if judged := await self.store.reviews.find(played):
            await answer(await self._summary(ctx, played, judged))
            return
        if Source.PLAYER not in sources(played).values():
            raise UserError(_("You made no move yourself in that round, so there is nothing to review."))
        try:
            request = self._queue.ask(ctx.user_id, played)
        except Refusal as refusal:
            screen = refusal_screen(refusal, played)
            await ctx.send(lambda render: screen)
        else:
            await self._progress_messages.open(ctx, answer, request, partial(self._summary, ctx, played))

    async def _summary(self, ctx: Context, played: PlayedRound, judged: RoundReview) -> Draw:
        places = await self.store.played_rounds.places(ctx.guild_id, ctx.user_id, played.match_id)
        charted = ctx.can_attach and judged.moves
        chart = await drawn(draw_chart, played, judged) if charted else None
        return partial(summary_screen, SummaryView(played, judged, places, chart))


def _round_before_move(played: PlayedRound, judged: RoundReview, move: int) -> Round:
    """Return the round just before one of the player's moves."""
    try:
        return practice.cut(played.record, judged.moves[move - 1])
    except RefusedMove:
        raise UserError(explain_refusal(Refusal(Reason.RULES_CORRECTED))) from None
