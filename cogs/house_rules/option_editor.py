"""The option editor's presses, for whichever target they name."""

from bot.model.own_work import own_work_lost
from bot.text.locales import _
from bot.text.rule_texts import RULE_TEXTS
from cogs.core import shared_ids
from cogs.core.cog import BaseCog
from cogs.core.context import Context
from cogs.core.decorators import pressed
from cogs.core.forms import keeping_typed, open_form
from cogs.house_rules import ids
from cogs.house_rules.edit_targets import target_of
from cogs.house_rules.loss_screens import replace_option_screen
from cogs.house_rules.option_editor_screens import (
    RANK_ORDER,
    group_screen,
    option_screen,
    order_screen,
    page_of,
)
from cogs.house_rules.typed_options import option_field, typed_value
from engine.cards import RANK_NAMES, RANKS
from engine.options import Options, Value, choices
from engine.rules import CATALOGUE
from engine.rules.rule import Group


class OptionEditor(BaseCog):
    @pressed(ids.edit_home)
    async def edit_home(self, ctx: Context, target: str) -> None:
        await target_of(self, ctx, target).show_home()

    @pressed(shared_ids.edit_group)
    async def edit_group(self, ctx: Context, target: str) -> None:
        await self.show_group(ctx, target, Group(ctx.values[0]))

    @pressed(ids.show_group)
    async def show_group(self, ctx: Context, target: str, group: Group) -> None:
        await self.group_page(ctx, target, group, 0)

    @pressed(ids.group_page)
    async def group_page(self, ctx: Context, target: str, group: Group, page: int) -> None:
        edited = await target_of(self, ctx, target).read()
        await ctx.show(lambda render: group_screen(edited, group, render, page))

    @pressed(ids.edit_option)
    async def edit_option(self, ctx: Context, target: str, key: str) -> None:
        edited = await target_of(self, ctx, target).read()
        await ctx.show(lambda render: option_screen(edited, key, render))

    @pressed(ids.switch_option)
    async def switch_option(self, ctx: Context, target: str, key: str, on: int) -> None:
        await self._set(ctx, target, key, bool(on))

    @pressed(ids.pick_option)
    async def pick_option(self, ctx: Context, target: str, key: str) -> None:
        choice, edited = int(ctx.values[0]), await target_of(self, ctx, target).read()
        after = edited.options.changed({key: choices(key)[choice]})
        # What a decree sets aside is still in the table's usual rules.
        if lost := own_work_lost(edited.options, after, edited.usual):
            confirm_id, back_id = ids.confirm_option(target, key, choice), ids.edit_option(target, key)
            await ctx.show(lambda render: replace_option_screen(lost, confirm_id, back_id, render))
        else:
            await self.confirm_option(ctx, target, key, choice)

    @pressed(ids.confirm_option)
    async def confirm_option(self, ctx: Context, target: str, key: str, choice: int) -> None:
        await self._set(ctx, target, key, choices(key)[choice])

    @pressed(ids.pick_one_card)
    async def pick_one_card(self, ctx: Context, target: str, key: str, _menu: int) -> None:
        await self._set(ctx, target, key, ctx.values[0])

    @pressed(ids.pick_sizes)
    async def pick_sizes(self, ctx: Context, target: str, key: str) -> None:
        await self._set(ctx, target, key, tuple(map(int, ctx.values[0].strip("0"))))

    @pressed(ids.pick_cards)
    async def pick_cards(self, ctx: Context, target: str, key: str, _menu: int) -> None:
        added, removed = (" ".join(values).split() for values in ctx.ticks())

        def changes(options: Options) -> dict[str, object]:
            held = value if isinstance(value := options[key], tuple) else ()
            return {key: tuple(dict.fromkeys([name for name in held if name not in removed] + added))}

        await target_of(self, ctx, target).change(changes)
        await self.edit_option(ctx, target, key)

    @pressed(ids.order_ranks)
    async def order_ranks(self, ctx: Context, target: str, code: str) -> None:
        placed = [int(digit, 16) for digit in code]
        if len(placed) == len(RANKS):
            await self._set(ctx, target, RANK_ORDER, tuple(RANK_NAMES[rank] for rank in placed))
        else:
            edited = await target_of(self, ctx, target).read()
            await ctx.show(lambda render: order_screen(edited, placed))

    @pressed(ids.ask_option)
    async def ask_option(self, ctx: Context, target: str, key: str) -> None:
        edited = await target_of(self, ctx, target).read()
        field = option_field(edited.options, key)
        await open_form(ctx, ids.type_option(target, key), _(RULE_TEXTS[key].name), field)

    @pressed(ids.type_option)
    async def type_option(self, ctx: Context, target: str, key: str) -> None:
        async with keeping_typed(ctx, ids.ask_option(target, key)):
            await target_of(self, ctx, target).read()
            await self._set(ctx, target, key, typed_value(key, ctx.typed))

    async def _set(self, ctx: Context, target: str, key: str, value: Value) -> None:
        await target_of(self, ctx, target).change(lambda options: {key: value})
        edited = await target_of(self, ctx, target).read()
        await ctx.show(
            lambda render: group_screen(edited, CATALOGUE[key].group, render, page_of(edited, key))
        )
