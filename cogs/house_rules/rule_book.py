"""`/president rules`: the rules in force."""

from dataclasses import replace

from bot.tables.states import Phase
from bot.text.locales import N_, _
from cogs.core import shared_ids
from cogs.core.cog import BaseCog
from cogs.core.components import button
from cogs.core.context import Context
from cogs.core.decorators import pressed, slash
from cogs.core.permissions import is_moderator
from cogs.house_rules.rule_book_screen import RuleBook, rules_screen


class RuleBookPages(BaseCog):
    @slash("rules", N_("Explain the rules in force here"))
    async def rules_command(self, ctx: Context) -> None:
        await self.rule_page(ctx, 0)

    @pressed(shared_ids.rule_page)
    async def rule_page(self, ctx: Context, page: int) -> None:
        controls = None
        if live := self.registry.in_channel(ctx.channel_id):
            table, round_ = live.view(), live.view().round
            book = RuleBook(table.preset, table.rules_name, table.options)
            if round_ and table.phase is Phase.PLAYING:
                book = replace(book, decreed=round_.board.rules.options, reversed_order=round_.board.reversed)
            if table.is_host(ctx.user_id) or is_moderator(ctx):
                controls = button(_("Host controls"), shared_ids.host_controls(table.id))
        else:
            default = (await self.settings(ctx)).default
            book = RuleBook(default.preset, default.name, default.options)
        await ctx.show(lambda render: rules_screen(book, page, shared_ids.rule_page, render, controls))
