"""This module handles Drill, which asks a player the positions of their own reviewed mistakes."""

import asyncio
from functools import partial

from bot.reviews.drill_answers import judge_answer
from bot.reviews.drills import Answer, Drill
from bot.runtime.workers import WorkerFailed
from bot.text.locales import _
from bot.text.refusals import UserError
from cogs.core import common_replies, shared_ids
from cogs.core.cog import BaseCog, Services, pressed
from cogs.core.context import Context
from cogs.core.router import UserLocks
from cogs.reviews import ids
from cogs.reviews.drill_choices import choices
from cogs.reviews.drill_screens import answer_screen, question_screen, rest_screen
from cogs.table_screens.card_codes import move_code


class Drilling(BaseCog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._pool = services.search_pool
        self._answering = UserLocks()
        """A user's answers are judged one at a time, so the first press is the one that counts."""

    @pressed(shared_ids.drill)
    async def drill(self, ctx: Context) -> None:
        """Open the drill in a new message, because the pressed one may be a result that is still wanted."""
        await self._ask(ctx, early=False, anew=True)

    @pressed(ids.drill_next)
    async def drill_next(self, ctx: Context) -> None:
        await self._ask(ctx, early=True)

    @pressed(ids.drill_answer)
    async def drill_answer(self, ctx: Context, drill_id: int, answers: int, code: str) -> None:
        """Judge an answer and show the outcome. A stale press shows the answer that counted."""
        drills = self.store.drills
        async with self._answering.turn(ctx.user_id):
            drill = await drills.find(ctx.guild_id, ctx.user_id, drill_id)
            if drill and drill.answers == answers:
                await drills.record(drill, await self._judged(drill, code), self.scheduler.now())
                drill = await drills.find(ctx.guild_id, ctx.user_id, drill_id)
        if drill is None or drill.last_answer is None:
            await self._ask(ctx, early=False)
            return
        agenda = await drills.agenda(ctx.guild_id, ctx.user_id, self.scheduler.now())
        await common_replies.show_cards(self, ctx, partial(answer_screen, drill, drill.last_answer, agenda))

    async def _judged(self, drill: Drill, code: str) -> Answer:
        if not code:
            return Answer("", is_right=False, lesson=drill.verdict)
        offered = await asyncio.to_thread(choices, drill)
        move = next((move for move in offered if move_code(move) == code), None)
        if move is None:
            raise UserError(_("That move is no longer on offer. Open **Drill** again."))
        try:
            return await judge_answer(self._pool, drill, move)
        except WorkerFailed:
            raise UserError(_("The coach could not judge that move. Please press it again.")) from None

    async def _ask(self, ctx: Context, *, early: bool, anew: bool = False) -> None:
        now = self.scheduler.now()
        drill = await self.store.drills.next(ctx.guild_id, ctx.user_id, now, early)
        agenda = await self.store.drills.agenda(ctx.guild_id, ctx.user_id, now)
        if drill:
            draw = partial(question_screen, drill, await asyncio.to_thread(choices, drill), agenda)
        else:
            last_round = await self.store.played_rounds.last_to_review(ctx.guild_id, ctx.user_id)
            draw = partial(rest_screen, agenda, last_round)
        await common_replies.show_cards(self, ctx, draw, anew=anew)
