"""`/president rules` and `/president decrees`: the rules, for anyone to read."""

from dataclasses import replace
from functools import partial

from bot.tables.policy import Policy
from bot.tables.states import Phase
from bot.tables.views import TableView
from bot.text.locales import N_, _
from bot.tournaments.matches import match_options
from cogs.core import shared_ids
from cogs.core.cog import BaseCog
from cogs.core.components import button
from cogs.core.context import Context
from cogs.core.decorators import pressed, slash
from cogs.core.permissions import is_manager, is_moderator
from cogs.house_rules import ids
from cogs.house_rules.house_screens import house_rights_screen, house_screen
from cogs.house_rules.rule_book_screen import RuleBook, rules_screen
from cogs.table_screens import table_ids
from cogs.table_screens.buttons import rulings_button
from engine.match import ROUNDS_APART


class RuleBookPages(BaseCog):
    @slash("rules", N_("Explain the rules in force here"))
    async def rules_command(self, ctx: Context) -> None:
        practice = await self.practice_before(ctx.guild_id, ctx.channel_id, ctx.user_id)
        await (self.practice_rules(ctx, practice.table.id, 0) if practice else self.rule_page(ctx, 0))

    @pressed(shared_ids.rule_page)
    async def rule_page(self, ctx: Context, page: int) -> None:
        live = self.registry.in_channel(ctx.channel_id)
        if live is None:
            await self.house_page(ctx, (await self.settings(ctx)).default.id, page)
            return
        table = live.view()
        book = _book_of(table)
        in_charge = table.is_host(ctx.user_id) or is_moderator(ctx)
        controls = button(_("Host controls"), shared_ids.host_controls(table.id)) if in_charge else None
        await ctx.show(
            lambda render: rules_screen(
                book, page, shared_ids.rule_page, render, [controls, rulings_button(table)]
            )
        )

    @pressed(shared_ids.practice_rules)
    async def practice_rules(self, ctx: Context, table_id: int, page: int) -> None:
        book = _book_of((await self.table_at(ctx, table_id)).view())
        turn_to = partial(shared_ids.practice_rules, table_id)
        back = button(_("Back"), table_ids.hand(table_id))
        await ctx.show(lambda render: rules_screen(book, page, turn_to, render, [back]))

    @pressed(shared_ids.daily_rules)
    async def daily_rules(self, ctx: Context, day: int, page: int) -> None:
        book = RuleBook(
            *await self.dailies.rules(ctx.guild_id, await self.settings(ctx), day), minor=ROUNDS_APART
        )
        turn_to, back = partial(shared_ids.daily_rules, day), button(_("Back"), shared_ids.daily())
        await ctx.show(lambda render: rules_screen(book, page, turn_to, render, [back]))

    @pressed(shared_ids.tournament_rules)
    async def tournament_rules(self, ctx: Context, tournament_id: int, page: int) -> None:
        plan = (await self.visible_tournament(ctx, tournament_id)).plan
        book = RuleBook(plan.preset, plan.rules_name, match_options(plan))
        turn_to = partial(shared_ids.tournament_rules, tournament_id)
        await ctx.show(lambda render: rules_screen(book, page, turn_to, render, []))

    @slash("decrees", N_("The rules of the house"))
    async def decrees(self, ctx: Context) -> None:
        await self.house_page(ctx, (await self.settings(ctx)).default.id, 0)

    @pressed(ids.house_page)
    async def house_page(self, ctx: Context, rule_set_id: int, page: int) -> None:
        settings = await self.settings(ctx)
        shown = settings.find(rule_set_id)
        await ctx.show(
            lambda render: house_screen(
                settings, shown or settings.default, page if shown else 0, is_manager(ctx), render
            )
        )
        if shown is None:
            await ctx.say(_("That rule set has been deleted, so these are the default rules."))

    @pressed(ids.read_rule_set)
    async def read_rule_set(self, ctx: Context, _menu: int) -> None:
        await self.house_page(ctx, int(ctx.values[0]), 0)

    @pressed(ids.read_rights)
    async def read_rights(self, ctx: Context, rule_set_id: int, page: int) -> None:
        settings = await self.settings(ctx)
        await ctx.show(lambda render: house_rights_screen(settings, rule_set_id, page))


def _book_of(table: TableView) -> RuleBook:
    minor = ROUNDS_APART if table.policy is Policy.DAILY else ()
    book = RuleBook(table.preset, table.rules_name, table.options, minor=minor)
    if table.round and table.phase is Phase.PLAYING:
        board = table.round.board
        return replace(book, decreed=board.rules.options, reversed_order=board.reversed)
    return book
