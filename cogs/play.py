"""The hand, and the moves that are made from it."""

from bot.tables import rounds, seats, turns
from bot.tables.live import LiveTable
from bot.tables.refusals import Reason, Refusal
from bot.tables.views import HandView
from cogs.delivery.call import Call
from cogs.delivery.hand_message import DrawHand
from cogs.locales import N_, _
from cogs.screens.codes import read_cards_code, read_move_code
from cogs.screens.hand import hand_screen
from cogs.screens.kit import Screen
from cogs.screens.picker import Choice, picker_screen
from cogs.topic import Topic, pressed, slash
from cogs.words.look import Look
from cogs.words.refusals import Objection, explain_refusal
from engine.cards import holds
from engine.moves import PASS, Move
from engine.players.hints import hint


class Play(Topic):
    @slash("hand", N_("Show your hand, to you alone"))
    async def hand_command(self, call: Call) -> None:
        await self._attend(call, None)

    @slash("pass", N_("Pass your turn"))
    async def pass_command(self, call: Call) -> None:
        await self._move(call, None, PASS, None)

    @pressed
    async def hand(self, call: Call, table_id: int) -> None:
        await self._attend(call, table_id)

    @pressed
    async def move(self, call: Call, table_id: int, decision: int, code: str) -> None:
        await self._move(call, table_id, read_move_code(code), decision)

    @pressed
    async def choose(
        self, call: Call, table_id: int, decision: int, code: str, page: int, readings: int, _twin: str
    ) -> None:
        live = self.hall.at(call.channel_id, table_id)
        choice = Choice(tuple(read_cards_code(code)), page, readings)

        def draw(view: HandView, look: Look) -> Screen:
            seat, current = view.seat, decision == view.public.table.decision
            if seat and current and view.player in view.public.awaited and holds(seat.hand, choice.cards):
                return picker_screen(view, seat, choice, look)
            return hand_screen(view, look, explain_refusal(Refusal(Reason.STALE)))

        await self._ponder(call, live, draw)

    @pressed
    async def hint(self, call: Call, table_id: int) -> None:
        live = self.hall.at(call.channel_id, table_id)
        if not live.table.hints:
            raise Objection(_("This server has turned hints off."))

        def draw(view: HandView, look: Look) -> Screen:
            return hand_screen(view, look, hint=hint(view.seat) if view.seat and view.seat.to_act else None)

        await self._ponder(call, live, draw)

    @pressed
    async def pass_ahead(self, call: Call, table_id: int, round_number: int, pile: int, passing: int) -> None:
        live = self.hall.at(call.channel_id, table_id)
        await self.act_and_show_hand(
            call,
            live,
            lambda table: turns.pass_ahead(table, call.user_id, (round_number, pile), bool(passing)),
        )

    @pressed
    async def auto_pass(self, call: Call, table_id: int, decision: int) -> None:
        await self.store.people.prefer(call.user_id, "auto_pass", True)
        live, person = self.hall.at(call.channel_id, table_id), await self.person(call)
        await self.act_and_show_hand(
            call, live, lambda table: turns.play(table.with_person(person), call.user_id, PASS, decision)
        )
        await self.hall.update_preferences(call.user_id, person.preferences)

    @pressed
    async def next_round(self, call: Call, table_id: int) -> None:
        live = self.hall.at(call.channel_id, table_id)
        await self.act_and_show_hand(call, live, lambda table: rounds.ready(table, call.user_id))

    async def _attend(self, call: Call, table_id: int | None) -> None:
        live = self.hall.at(call.channel_id, table_id)
        await self.act_and_show_hand(call, live, lambda table: seats.attend(table, call.user_id))

    async def _ponder(self, call: Call, live: LiveTable, draw: DrawHand) -> None:
        """Show a hand that stays as it is for as long as the turn lasts."""
        hand = self.courier.of(live).hand(call.user_id)
        with hand.answering():
            await live.act(lambda table: seats.attend(table, call.user_id))
            await hand.answer(call, draw, choosing=True)

    async def _move(self, call: Call, table_id: int | None, move: Move, decision: int | None) -> None:
        live = self.hall.at(call.channel_id, table_id)
        if await self.act_and_show_hand(
            call, live, lambda table: turns.play(table, call.user_id, move, decision)
        ):
            self.desk.limit.forgive(call.user_id)
