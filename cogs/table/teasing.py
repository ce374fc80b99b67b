"""This module handles Order and the reactions. Neither moves the presser's hand."""

from bot.moderation.acts import Kind
from bot.refusals import Reason, Refusal
from bot.servers.order_list import Task
from bot.tables import orders
from bot.tables.live_table import LiveTable
from bot.tables.states import Reaction
from bot.text.locales import _
from bot.text.orders import order_line
from bot.text.refusals import UserError, explain_refusal
from cogs.core.cog import pressed
from cogs.core.components import note
from cogs.core.context import Context
from cogs.core.errors import REFUSALS, explain
from cogs.core.posting import require_may_talk
from cogs.core.table_cog import TableCog
from cogs.table_screens import table_ids
from cogs.table_screens.hand import hand_screen
from cogs.table_screens.teasing import order_screen, reacted_line, reactions_screen


class Teasing(TableCog):
    @pressed(table_ids.react)
    async def react(self, ctx: Context, table_id: int, reaction: Reaction) -> None:
        """React from a hand, which is redrawn where it stands with the reason for any refusal."""
        live, notice = self.enter_table(ctx, table_id), ""
        hand = self.publisher.of(live).hand(ctx.user_id)
        with hand.answering():
            try:
                await self._require_voice(ctx, live)
                live.react(ctx.user_id, reaction)
            except REFUSALS as error:
                notice = explain(error)
            await hand.answer_in_place(ctx, lambda view, render: hand_screen(view, render, notice))

    @pressed(table_ids.reactions)
    async def reactions(self, ctx: Context, table_id: int) -> None:
        live = self.enter_table(ctx, table_id)
        await self._require_voice(ctx, live)
        await ctx.send(lambda render: reactions_screen(live.view()))

    @pressed(table_ids.react_apart)
    async def react_apart(self, ctx: Context, table_id: int, reaction: Reaction) -> None:
        live = self.enter_table(ctx, table_id)
        try:
            await self._require_voice(ctx, live)
            live.react(ctx.user_id, reaction)
            notice = reacted_line(reaction)
        except REFUSALS as error:
            notice = f"⚠️ {explain(error)}"
        await ctx.show(lambda render: reactions_screen(live.view(), notice))

    @pressed(table_ids.order)
    async def order(self, ctx: Context, table_id: int) -> None:
        """Offer the orders on a message of their own, which others' moves cannot redraw."""
        await self._offer(ctx, self.enter_table(ctx, table_id), None, in_place=False)

    @pressed(table_ids.order_whom)
    async def order_whom(self, ctx: Context, table_id: int, number: int) -> None:
        try:
            await self._offer(ctx, self.enter_table(ctx, table_id), number)
        except REFUSALS as error:
            await _withdraw_offer(ctx, explain(error))

    @pressed(table_ids.give_order)
    async def give_order(
        self, ctx: Context, table_id: int, rounds_played: int, number: int, code: str
    ) -> None:
        try:
            await self._give(ctx, self.enter_table(ctx, table_id), rounds_played, number, code)
        except REFUSALS as error:
            await _withdraw_offer(ctx, explain(error))

    async def _give(self, ctx: Context, live: LiveTable, rounds_played: int, number: int, code: str) -> None:
        await self._require_voice(ctx, live)
        task = next((task for task in await self._tasks(ctx) if task.code == code), None)
        try:
            if task is None:
                raise Refusal(Reason.ORDER_OUTDATED)
            table = await live.act(
                lambda table: orders.give(table, ctx.person_id(table), number, task, rounds_played)
            )
        except Refusal as refusal:
            if refusal.reason is not Reason.ORDER_OUTDATED:
                raise
            await self._offer(ctx, live, number, explain_refusal(refusal))
            return
        view, order = live.view(), table.orders[-1]
        giver = view.player(order.by)
        if (
            ctx.private_message_id
            and giver not in view.awaited
            and self.publisher.of(live).has_hand(ctx.user_id)
        ):
            # Their hand shows the order, so the list goes and leaves the hand at the bottom of the screen.
            await ctx.defer()
            await ctx.token.private(ctx.private_message_id).discard()
        else:
            await ctx.show(lambda render: note(order_line(view, order, render, giver)))

    async def _offer(
        self, ctx: Context, live: LiveTable, number: int | None, notice: str = "", *, in_place: bool = True
    ) -> None:
        """Offer the tasks for the player with this number, or else for the lowest in rank."""
        await self._require_voice(ctx, live)
        tasks, view = await self._tasks(ctx), live.view()
        below = (view.player(each.number) for each in orders.targets(live.table, ctx.person_id(live.table)))
        suitable = {each: [task for task in tasks if not (task.is_drink and each.driver)] for each in below}
        targets = [each for each in suitable if suitable[each]]
        if not targets:
            raise UserError(_("There is no order to give. A manager can add some in `/president server`."))
        target = next((each for each in targets if each.number == number), targets[-1])
        answer = ctx.show if in_place else ctx.send
        await answer(lambda render: order_screen(view, targets, target, suitable[target], render, notice))

    async def _tasks(self, ctx: Context) -> list[Task]:
        return (await self.settings(ctx)).orders.tasks(drinks=ctx.render.drinks)

    async def _require_voice(self, ctx: Context, live: LiveTable) -> None:
        """Refuse a member who may put nothing on this table. A removal outlasts being forgotten."""
        require_may_talk(ctx.interaction)
        await self.require_not_barred(ctx)
        if await self.store.moderation.sanction(Kind.REMOVE, live.table.guild_id, ctx.user_id, live.table.id):
            raise Refusal(Reason.REMOVED)
        orders.require_teasing(live.table, ctx.person_id(live.table))


async def _withdraw_offer(ctx: Context, reason: str) -> None:
    await ctx.show(lambda render: note(reason))
