"""This module lets a manager edit the list of orders that players can give."""

from collections.abc import Callable
from dataclasses import replace

from bot.servers.order_list import LONGEST_TASK, MOST_OWN_TASKS, STANDARD_TASKS, OrderList, Task
from bot.servers.settings import ServerSettings
from bot.text.escaping import one_line
from bot.text.locales import _
from bot.text.orders import task_label, task_text
from bot.text.phrases import lines, small, spaced
from bot.text.refusals import UserError
from bot.text.render_options import RenderOptions
from cogs.core import shared_ids
from cogs.core.cog import BaseCog, pressed
from cogs.core.components import (
    Colour,
    Option,
    Screen,
    Style,
    beside,
    button,
    confirmation_screen,
    panel,
    row,
    select,
    text,
)
from cogs.core.context import Context
from cogs.core.forms import Field, open_form, retry_on_refusal
from cogs.core.permissions import require_manager
from cogs.core.server_settings import change_settings
from cogs.servers import ids


def order_list_screen(settings: ServerSettings, render: RenderOptions) -> Screen:
    orders = settings.orders
    standard = [
        Option(task_label(task, render), task.code, chosen=task.words not in orders.dropped)
        for task in STANDARD_TASKS
        if render.drinks or not task.is_drink
    ]
    is_full = len(orders.own) >= MOST_OWN_TASKS
    return panel(
        Colour.FELT,
        text(
            lines(
                f"### {_('Orders')}",
                _("Once a round, a player may give one of these to anyone of lower rank."),
                "" if settings.teasing else "⚠️ " + _("Teasing is off, so nobody can give one."),
                f"**{_('Standard orders')}**",
            )
        ),
        select(ids.standard_orders(), _("None"), standard, least=0, most=len(standard)),
        text(f"**{_('Your own')}**" if orders.own else ""),
        *(
            beside(
                spaced("🍻" if task.is_drink and render.drinks else "", task_text(task, render)),
                button(_("Delete"), ids.ask_to_delete_order(task.code)),
            )
            for task in orders.own
        ),
        text(small(_("The list is full. Delete one to add another.")) if is_full else ""),
        row(
            None if is_full else button(_("Add an order"), ids.ask_for_order(0), Style.BLUE),
            button(_("Add a drinking order"), ids.ask_for_order(1))
            if render.drinks and not is_full
            else None,
            button(_("Back"), shared_ids.server()),
        ),
    )


class OrderListEditor(BaseCog):
    @pressed(ids.order_list)
    async def order_list(self, ctx: Context) -> None:
        require_manager(ctx)
        settings = await self.settings(ctx)
        await ctx.show(lambda render: order_list_screen(settings, render))

    @pressed(ids.standard_orders)
    async def standard_orders(self, ctx: Context) -> None:
        ticked, unticked = ctx.menu_changes()

        def edit(old: OrderList) -> OrderList:
            dropped = {*old.dropped, *unticked} - {*ticked}
            return replace(old, dropped=tuple(task.words for task in STANDARD_TASKS if task.words in dropped))

        await self._change(ctx, edit)

    @pressed(ids.ask_for_order)
    async def ask_for_order(self, ctx: Context, is_drink: int) -> None:
        require_manager(ctx)
        if is_drink:
            about = _("It is offered only in age-restricted channels, and never for the driver.")
        else:
            about = _("Such as “Do a dance!” It is offered in every channel, so keep it mild.")
        field = Field(_("Order"), about, longest=LONGEST_TASK)
        await open_form(ctx, ids.order_typed(is_drink), _("Add an order"), field)

    @pressed(ids.order_typed)
    async def order_typed(self, ctx: Context, is_drink: int) -> None:
        task = Task(one_line(ctx.typed, LONGEST_TASK), bool(is_drink), is_own=True)

        def edit(old: OrderList) -> OrderList:
            if not task.words:
                raise UserError(_("An order needs some words."))
            if any(own.words == task.words for own in old.own):
                raise UserError(_("That order is on the list already."))
            if len(old.own) >= MOST_OWN_TASKS:
                raise UserError(_("The list is full. Delete one to add another."))
            return replace(old, own=(*old.own, task))

        async with retry_on_refusal(ctx, ids.ask_for_order(is_drink)):
            await self._change(ctx, edit)

    @pressed(ids.ask_to_delete_order)
    async def ask_to_delete_order(self, ctx: Context, code: str) -> None:
        require_manager(ctx)
        task = next((task for task in (await self.settings(ctx)).orders.own if task.code == code), None)
        if task is None:
            await self.order_list(ctx)
            return
        await ctx.show(
            lambda render: confirmation_screen(
                _("Delete {name}?").format(name=task_text(task, render)),
                "",
                label=_("Delete"),
                confirm_id=ids.delete_order(code),
                back_id=ids.order_list(),
            )
        )

    @pressed(ids.delete_order)
    async def delete_order(self, ctx: Context, code: str) -> None:
        await self._change(ctx, lambda old: replace(old, own=tuple(t for t in old.own if t.code != code)))

    async def _change(self, ctx: Context, edit: Callable[[OrderList], OrderList]) -> None:
        settings = await change_settings(self, ctx, lambda old: old.but(orders=edit(old.orders)))
        await ctx.show(lambda render: order_list_screen(settings, render))
