"""This module handles adding, naming and removing powers, in a rule set, a lobby or a decree."""

from collections.abc import Callable

from bot.text.escaping import one_line
from bot.text.locales import _
from bot.text.powers import WELL_KNOWN, power_of, power_sentence
from bot.text.refusals import UserError
from cogs.core import shared_ids
from cogs.core.cog import BaseCog, pressed
from cogs.core.context import Context
from cogs.core.forms import Field, open_form, retry_on_refusal
from cogs.house_rules import ids
from cogs.house_rules.confirmation_screens import remove_power_screen
from cogs.house_rules.edit_targets import target_of
from cogs.house_rules.power_screens import (
    counts_screen,
    effects_screen,
    full_notice,
    is_full,
    power_screen,
    powers_screen,
    ranks_screen,
)
from engine.options import LONGEST_POWER_NAME, MOST_POWERS, Options, Power
from engine.rules.powers import POWERS


def _power(rank: str, count: int | str, effect: str) -> Power:
    return Power.model_validate({"rank": rank, "count": int(count), "effect": effect})


def _held(power: Power, options: Options) -> Power:
    """Return the options' own copy of a power, with its name, or refuse if it has been removed."""
    if held := power_of(power.key, options):
        return held
    raise UserError(_("That power has been removed."))


class PowerEditor(BaseCog):
    @pressed(shared_ids.add_power)
    async def add_power(self, ctx: Context, target: str) -> None:
        edited = await target_of(self, ctx, target).read()
        await ctx.show(
            lambda render: powers_screen(edited, render) if is_full(edited) else ranks_screen(edited)
        )

    @pressed(ids.power_rank)
    async def power_rank(self, ctx: Context, target: str, rank: str) -> None:
        await target_of(self, ctx, target).read()
        await ctx.show(lambda render: counts_screen(target, rank))

    @pressed(ids.power_count)
    async def power_count(self, ctx: Context, target: str, rank: str, count: int) -> None:
        await target_of(self, ctx, target).read()
        await ctx.show(lambda render: effects_screen(target, rank, count))

    @pressed(ids.pick_known_power)
    async def pick_known_power(self, ctx: Context, target: str) -> None:
        await self._add(ctx, target, _power(*ctx.values[0].split()))

    @pressed(ids.pick_effect)
    async def pick_effect(self, ctx: Context, target: str, rank: str, count: int) -> None:
        await self._add(ctx, target, _power(rank, count, ctx.values[0]))

    @pressed(ids.show_power)
    async def show_power(self, ctx: Context, target: str, rank: str, count: int, effect: str) -> None:
        edited = await target_of(self, ctx, target).read()
        power = _held(_power(rank, count, effect), edited.options)
        await ctx.show(lambda render: power_screen(edited, power, render))

    @pressed(ids.ask_power_name)
    async def ask_power_name(self, ctx: Context, target: str, rank: str, count: int, effect: str) -> None:
        power = _held(_power(rank, count, effect), (await target_of(self, ctx, target).read()).options)
        field = Field(_("Name"), power_sentence(power), power.name, LONGEST_POWER_NAME, required=False)
        await open_form(ctx, ids.name_power(target, rank, count, effect), _("Name your power"), field)

    @pressed(ids.name_power)
    async def name_power(self, ctx: Context, target: str, rank: str, count: int, effect: str) -> None:
        def rename(options: Options) -> list[Power]:
            old = _held(_power(rank, count, effect), options)
            new = old.named(one_line(ctx.typed, LONGEST_POWER_NAME))
            return [new if power.key == old.key else power for power in options.powers]

        async with retry_on_refusal(ctx, ids.ask_power_name(target, rank, count, effect)):
            await self._change(ctx, target, rename)
            await self.show_power(ctx, target, rank, count, effect)

    @pressed(ids.remove_power)
    async def remove_power(self, ctx: Context, target: str, rank: str, count: int, effect: str) -> None:
        edited = await target_of(self, ctx, target).read()
        power = power_of(_power(rank, count, effect).key, edited.options)
        # Removal is confirmed only if the power could not be put back with one press.
        if power and power not in WELL_KNOWN and power not in edited.usual.powers:
            await ctx.show(lambda render: remove_power_screen(target, power, render))
        else:
            await self.confirm_remove_power(ctx, target, rank, count, effect)

    @pressed(ids.confirm_remove_power)
    async def confirm_remove_power(
        self, ctx: Context, target: str, rank: str, count: int, effect: str
    ) -> None:
        key = _power(rank, count, effect).key
        await self._change(
            ctx, target, lambda options: [power for power in options.powers if power.key != key]
        )
        edited = await target_of(self, ctx, target).read()
        await ctx.show(lambda render: powers_screen(edited, render))

    async def _add(self, ctx: Context, target: str, power: Power) -> None:
        # A power that a decree removed and now adds back gets its usual name again.
        power = power_of(power.key, (await target_of(self, ctx, target).read()).usual) or power

        def add(options: Options) -> list[Power]:
            if power_of(power.key, options):
                return list(options.powers)
            if len(options.powers) >= MOST_POWERS:
                raise UserError(full_notice())
            return [*options.powers, power]

        await self._change(ctx, target, add)
        await self.show_power(ctx, target, power.rank, power.count, power.effect)

    async def _change(self, ctx: Context, target: str, powers: Callable[[Options], list[Power]]) -> None:
        await target_of(self, ctx, target).change(lambda options: {POWERS.key: powers(options)})
