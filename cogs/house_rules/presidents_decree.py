"""This module handles the decree, in which a new President changes the rules for the next round."""

from bot.servers.handwritten_options import handwritten_options_lost
from bot.tables import decrees, rounds, seats
from bot.tables.decree import LONGEST_PROCLAMATION, Decree
from bot.tables.table import Table
from bot.text.decrees import overruled_text
from bot.text.escaping import one_line
from bot.text.locales import _
from cogs.core.cog import pressed
from cogs.core.context import Context
from cogs.core.forms import Field, open_form, retry_on_refusal
from cogs.core.table_cog import TableCog
from cogs.house_rules import ids
from cogs.house_rules.confirmation_screens import replace_decree_screen
from cogs.house_rules.edit_targets import Changes, DecreeTarget
from cogs.house_rules.presidents_decree_screen import chosen_in_other_menus, decree_screen
from cogs.table_screens import table_ids
from engine.decrees import combined, overruled


class Decrees(TableCog):
    @pressed(table_ids.decree)
    async def decree(self, ctx: Context, table_id: int, round_number: int) -> None:
        target = DecreeTarget(self, ctx, table_id, round_number)
        await target.live.act(
            lambda table: decrees.set_menu(
                seats.attend(table, ctx.person_id(table)), ctx.person_id(table), round_number, True
            )
        )
        view = target.view()
        await ctx.send(lambda render: decree_screen(view, render))

    @pressed(ids.pick_decrees)
    async def pick_decrees(self, ctx: Context, table_id: int, round_number: int) -> None:
        await self.pick_more_decrees(ctx, table_id, round_number, 0)

    @pressed(ids.pick_more_decrees)
    async def pick_more_decrees(self, ctx: Context, table_id: int, round_number: int, menu: int) -> None:
        target = DecreeTarget(self, ctx, table_id, round_number)
        added, removed = ctx.menu_changes()
        ticked = [*chosen_in_other_menus(target.view(), menu), *ctx.values]
        picked = [*(name for name in ticked if name not in added), *added]
        lost, usual = overruled(picked), target.live.table.options
        made = [name for name in picked if name not in lost]
        dropped = [*removed, *(name for name in lost if name not in added)]
        await target.change(lambda edited: combined(usual, edited, made, dropped))
        await target.show_home(overruled_text(lost))

    @pressed(ids.ask_proclamation)
    async def ask_proclamation(self, ctx: Context, table_id: int, round_number: int) -> None:
        current = decrees.chosen_so_far(
            DecreeTarget(self, ctx, table_id, round_number).live.table
        ).proclamation
        about = _("One line. The table shows it for the round, and nothing enforces it.")
        field = Field(_("Proclamation"), about, current, LONGEST_PROCLAMATION, required=False)
        await open_form(ctx, ids.proclaim(table_id, round_number), _("Your decree"), field)

    @pressed(ids.proclaim)
    async def proclaim(self, ctx: Context, table_id: int, round_number: int) -> None:
        words = one_line(ctx.typed, LONGEST_PROCLAMATION)
        async with retry_on_refusal(ctx, ids.ask_proclamation(table_id, round_number)):
            await self._change(DecreeTarget(self, ctx, table_id, round_number), lambda options: {}, words)

    @pressed(ids.repeat_decree)
    async def repeat_decree(self, ctx: Context, table_id: int, round_number: int) -> None:
        target = DecreeTarget(self, ctx, table_id, round_number)
        await self._ask_to_replace(target, _last(target), ids.confirm_repeat_decree(table_id, round_number))

    @pressed(ids.confirm_repeat_decree)
    async def confirm_repeat_decree(self, ctx: Context, table_id: int, round_number: int) -> None:
        target = DecreeTarget(self, ctx, table_id, round_number)
        await self._replace(target, _last(target))

    @pressed(ids.clear_decree)
    async def clear_decree(self, ctx: Context, table_id: int, round_number: int) -> None:
        target = DecreeTarget(self, ctx, table_id, round_number)
        await self._ask_to_replace(target, _blank(target), ids.confirm_clear_decree(table_id, round_number))

    @pressed(ids.confirm_clear_decree)
    async def confirm_clear_decree(self, ctx: Context, table_id: int, round_number: int) -> None:
        target = DecreeTarget(self, ctx, table_id, round_number)
        await self._replace(target, _blank(target))

    @pressed(ids.close_decree)
    async def close_decree(self, ctx: Context, table_id: int, round_number: int) -> None:
        def close(table: Table) -> Table:
            if table.round_number != round_number:
                return seats.attend(table, ctx.person_id(table))
            return rounds.ready(
                decrees.set_menu(table, ctx.person_id(table), round_number, False), ctx.person_id(table)
            )

        await self.act_and_show_hand(ctx, self.registry.at(ctx.channel_id, table_id), close)

    async def _change(self, target: DecreeTarget, changes: Changes, proclamation: str | None = None) -> None:
        await target.change(changes, proclamation)
        await target.show_home()

    async def _replace(self, target: DecreeTarget, new: Decree) -> None:
        await self._change(target, new.options.differences, new.proclamation)

    async def _ask_to_replace(self, target: DecreeTarget, new: Decree, confirm_id: str) -> None:
        """Replace the draft decree, asking first if that would lose something that the President wrote."""
        table = target.live.table
        draft, last = decrees.chosen_so_far(table), table.last_decree or _blank(target)
        lost = handwritten_options_lost(draft.options, table.options, last.options)
        words = "" if draft.proclamation == last.proclamation else draft.proclamation
        if (lost or words) and new != draft:
            back_id = ids.edit_home((await target.read()).target)
            await target.ctx.show(
                lambda render: replace_decree_screen(lost, words, confirm_id, back_id, render)
            )
        else:
            await self._replace(target, new)


def _last(target: DecreeTarget) -> Decree:
    return target.live.table.last_decree or decrees.chosen_so_far(target.live.table)


def _blank(target: DecreeTarget) -> Decree:
    return Decree(decrees.chosen_so_far(target.live.table).by, target.live.table.options)
