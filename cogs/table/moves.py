"""This module handles the hand's buttons and commands: playing, passing, choosing cards and hints."""

import asyncio
from typing import NamedTuple
from weakref import WeakKeyDictionary

from bot.refusals import Reason, Refusal
from bot.tables import rounds, seats, turns
from bot.tables.live_table import Action, LiveTable
from bot.tables.states import Phase, Vacancy
from bot.tables.views import HandView
from bot.text.locales import N_, _
from bot.text.refusals import UserError, explain_refusal
from bot.text.render_options import RenderOptions
from cogs.core.cog import Services, pressed, slash
from cogs.core.components import Screen
from cogs.core.context import Context
from cogs.core.posting import may_talk
from cogs.core.router import UserLocks
from cogs.core.table_cog import TableCog
from cogs.delivery.hand_message import DrawHand
from cogs.table_screens import table_ids
from cogs.table_screens.card_codes import read_cards_code, read_move_code
from cogs.table_screens.card_picker import Choice, picker_screen
from cogs.table_screens.hand import hand_screen
from cogs.table_screens.hand_buttons import can_choose
from cogs.table_screens.teasing import takes_reactions, watcher_screen
from engine.cards import holds
from engine.coach.advice import Advice, advise
from engine.moves import PASS, Move


class _Hint(NamedTuple):
    decision: int
    advice: Advice


class Hints:
    def __init__(self) -> None:
        self._latest: WeakKeyDictionary[LiveTable, dict[int, _Hint]] = WeakKeyDictionary()
        """Each table's latest hints are kept by player, since two can return cards at the same time."""
        self._user_locks = UserLocks()

    async def prepare(self, live: LiveTable, user_id: int) -> None:
        """Work out a player's hint, if they are to act and it is not known yet."""
        async with self._user_locks.turn(user_id):
            view = live.hand(user_id)
            if view and view.seat and view.seat.to_act and not self.advice(live, view):
                advice = await asyncio.to_thread(advise, view.seat)
                self._latest.setdefault(live, {})[view.player.number] = _Hint(view.table.decision, advice)

    def advice(self, live: LiveTable, view: HandView) -> Advice | None:
        """Give the hint that was prepared, unless the table has moved on since."""
        hint = self._latest.get(live, {}).get(view.player.number)
        is_current = hint and hint.decision == view.table.decision and view.seat and view.seat.to_act
        return hint.advice if hint and is_current else None


class Play(TableCog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._hints = Hints()

    @slash("hand", N_("Show your hand, to you alone"))
    async def hand_command(self, ctx: Context) -> None:
        if self.has_seat_in(ctx.channel_id, ctx.user_id):
            await self._attend(ctx, None)
            return
        here = await self.practice_in_channel(ctx.guild_id, ctx.channel_id, ctx.user_id)
        practice = [here] if here else await self.registry.practice.open_of(ctx.guild_id, ctx.user_id)
        await self._attend(ctx, practice[0].table.id if practice else None)

    @slash("pass", N_("Pass your turn"))
    async def pass_command(self, ctx: Context) -> None:
        await self._move(ctx, None, PASS, None)

    @pressed(table_ids.hand)
    async def hand(self, ctx: Context, table_id: int) -> None:
        """Show the presser's hand. Someone who is only watching has none, and gets the reactions."""
        table = (await self.table_at(ctx, table_id)).view()
        player = table.of_user(ctx.user_id)
        is_watching = player is None or player.vacancy is Vacancy.INVITED
        if is_watching and table.tournament_id:
            # An entrant who presses this at the wrong table is shown the way to their own.
            is_watching = not (await self.director.find(ctx.guild_id, table.tournament_id)).table_of(
                ctx.user_id
            )
        if is_watching and takes_reactions(table) and may_talk(ctx.interaction):
            await ctx.send(lambda render: watcher_screen(table))
        else:
            await self._attend(ctx, table_id)

    @pressed(table_ids.move)
    async def move(self, ctx: Context, table_id: int, decision: int, code: str) -> None:
        await self._move(ctx, table_id, read_move_code(code), decision)

    @pressed(table_ids.complete)
    async def complete(self, ctx: Context, table_id: int, decision: int, code: str) -> None:
        move = read_move_code(code)
        await self._act(
            ctx, table_id, lambda table: turns.complete(table, ctx.person_id(table), move, decision)
        )

    @pressed(table_ids.choose_ranks)
    async def choose_ranks(self, ctx: Context, table_id: int, decision: int, code: str) -> None:
        ranks = read_cards_code(code)

        def draw(view: HandView, render: RenderOptions) -> Screen:
            if view.seat and decision == view.table.decision and can_choose(view.seat, ranks):
                return hand_screen(view, render, ranks=ranks)
            return hand_screen(view, render, explain_refusal(Refusal(Reason.STALE)))

        await self._show_while_choosing(ctx, await self.table_at(ctx, table_id), draw)

    @pressed(table_ids.choose)
    async def choose(
        self, ctx: Context, table_id: int, decision: int, code: str, page: int, readings: int, _twin: str
    ) -> None:
        live = await self.table_at(ctx, table_id)
        choice = Choice(tuple(read_cards_code(code)), page, readings)

        def draw(view: HandView, render: RenderOptions) -> Screen:
            seat, current = view.seat, decision == view.table.decision
            if seat and current and view.player in view.table.awaited and holds(seat.hand, choice.cards):
                return picker_screen(view, seat, choice, render)
            return hand_screen(view, render, explain_refusal(Refusal(Reason.STALE)))

        await self._show_while_choosing(ctx, live, draw)

    @pressed(table_ids.hint)
    async def hint(self, ctx: Context, table_id: int) -> None:
        live = await self.table_at(ctx, table_id)
        if not live.view().hints:
            raise UserError(_("A manager has turned hints off."))
        await self._hints.prepare(live, ctx.user_id)
        await self._show_while_choosing(
            ctx, live, lambda view, render: hand_screen(view, render, hint=self._hints.advice(live, view))
        )

    @pressed(table_ids.pass_ahead)
    async def pass_ahead(
        self, ctx: Context, table_id: int, round_number: int, pile: int, passing: int
    ) -> None:
        live = await self.table_at(ctx, table_id)
        await self.act_and_show_hand(
            ctx,
            live,
            lambda table: turns.pass_ahead(table, ctx.person_id(table), (round_number, pile), bool(passing)),
        )

    @pressed(table_ids.auto_pass)
    async def auto_pass(self, ctx: Context, table_id: int, decision: int) -> None:
        await self.store.people.prefer(ctx.user_id, "auto_pass", True)
        live, person = await self.table_at(ctx, table_id), await self.person(ctx)
        await self.act_and_show_hand(
            ctx,
            live,
            lambda table: turns.play(table.with_person(person), ctx.person_id(table), PASS, decision),
        )
        await self.registry.update_preferences(ctx.user_id, person.preferences)

    @pressed(table_ids.next_round)
    async def next_round(self, ctx: Context, table_id: int) -> None:
        live = await self.table_at(ctx, table_id)
        await self.act_and_show_hand(ctx, live, lambda table: rounds.ready(table, ctx.person_id(table)))

    async def _attend(self, ctx: Context, table_id: int | None) -> None:
        live = await self.table_at(ctx, table_id)
        await self.act_and_show_hand(ctx, live, lambda table: seats.attend(table, ctx.person_id(table)))

    async def _show_while_choosing(self, ctx: Context, live: LiveTable, draw: DrawHand) -> None:
        """Show a hand in which the player is choosing, and keep it from being redrawn during their turn."""
        hand = self.publisher.hand(live, ctx.user_id)
        if live.table.phase is Phase.CLOSED:
            await hand.answer(ctx)
            return
        with hand.answering():
            await live.act(lambda table: seats.attend(table, ctx.person_id(table)))
            await hand.answer(ctx, draw, choosing=True)

    async def _move(self, ctx: Context, table_id: int | None, move: Move, decision: int | None) -> None:
        await self._act(ctx, table_id, lambda table: turns.play(table, ctx.person_id(table), move, decision))

    async def _act(self, ctx: Context, table_id: int | None, action: Action) -> None:
        if await self.act_and_show_hand(ctx, await self.table_at(ctx, table_id), action):
            self.router.limit.reset(ctx.user_id)
