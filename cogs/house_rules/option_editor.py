"""This module handles the buttons, menus and forms that change one option of the rules."""

import re
import unicodedata

from bot.servers.handwritten_options import handwritten_options_lost
from bot.text.escaping import escaped
from bot.text.locales import _
from bot.text.phrases import number_text
from bot.text.refusals import UserError
from bot.text.rule_texts import RULE_TEXTS
from bot.text.titles import title_set
from cogs.core import shared_ids
from cogs.core.cog import BaseCog, pressed
from cogs.core.context import Context
from cogs.core.forms import Field, open_form, retry_on_refusal, typed_lines
from cogs.house_rules import ids
from cogs.house_rules.confirmation_screens import replace_option_screen
from cogs.house_rules.edit_targets import target_of
from cogs.house_rules.option_editor_screens import (
    RANK_ORDER,
    group_screen,
    option_screen,
    order_screen,
    page_of,
)
from engine.cards import RANK_NAMES, RANKS
from engine.options import LONGEST_TITLE, MOST_POINTS, MOST_SEATS, Options, Value, choices
from engine.rules import CATALOGUE
from engine.rules.rule import Group, ListOf

_QUOTED = 16


def option_field(options: Options, key: str) -> Field:
    """Return the field in which a number, custom points or custom titles are typed."""
    name, value = _(RULE_TEXTS[key].name), options[key]
    if CATALOGUE[key].list_of is ListOf.TITLES:
        titles = map(str, value) if isinstance(value, tuple) else title_set(str(value))
        about = _("One a line: first, second, third (optional), the rest, second last, last.")
        return Field(name, about, "\n".join(filter(None, titles)), 200, several_lines=True)
    if CATALOGUE[key].list_of is ListOf.NUMBERS:
        given = " ".join(map(str, value)) if isinstance(value, tuple) else ""
        return Field(name, _("From first place down, such as 30 20 10. The other places score 0."), given)
    return Field(name, _(RULE_TEXTS[key].about), str(value), 4)


def typed_value(key: str, typed: str) -> Value:
    """Parse what was typed for an option, or raise a `UserError` that names the bad line or number."""
    if CATALOGUE[key].list_of is ListOf.TITLES:
        return _titles(typed_lines(typed))
    typed = unicodedata.normalize("NFKC", typed).replace("−", "-").strip(" ,;")
    if CATALOGUE[key].list_of is not ListOf.NUMBERS:
        return _number(typed, int(choices(key)[0]), int(choices(key)[-1]))
    words = re.split(r"[\s,;、]+", typed)
    if len(words) > MOST_SEATS:
        wording = _("That is {count} numbers, and a table has at most {most} places.")
        raise UserError(wording.format(count=len(words), most=MOST_SEATS))
    return tuple(_number(word, -MOST_POINTS, MOST_POINTS) for word in words)


def _number(word: str, least: int, most: int) -> int:
    if re.fullmatch(r"[-+]?\d{1,9}", word) and least <= int(word) <= most:
        return int(word)
    wording = _("“{word}” is not a whole number from {least} to {most}.")
    raise UserError(wording.format(word=escaped(word, _QUOTED), least=number_text(least), most=most))


def _titles(titles: list[str]) -> tuple[str, ...]:
    for number, title in enumerate(titles, 1):
        if len(title) > LONGEST_TITLE:
            wording = _("Line {number}, “{title}”, is too long: a title has at most {most} characters.")
            raise UserError(wording.format(number=number, title=escaped(title, _QUOTED), most=LONGEST_TITLE))
    if len(titles) not in (5, 6):
        raise UserError(_("Give five or six titles, one a line. You gave {count}.").format(count=len(titles)))
    return (*titles[:2], "", *titles[2:]) if len(titles) == 5 else tuple(titles)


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
        # A value that a decree replaces is not lost, because the table's usual rules still hold it.
        if lost := handwritten_options_lost(edited.options, after, edited.usual):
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
        added, removed = (" ".join(values).split() for values in ctx.menu_changes())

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
        async with retry_on_refusal(ctx, ids.ask_option(target, key)):
            await target_of(self, ctx, target).read()
            await self._set(ctx, target, key, typed_value(key, ctx.typed))

    async def _set(self, ctx: Context, target: str, key: str, value: Value) -> None:
        await target_of(self, ctx, target).change(lambda options: {key: value})
        edited = await target_of(self, ctx, target).read()
        await ctx.show(
            lambda render: group_screen(edited, CATALOGUE[key].group, render, page_of(edited, key))
        )
