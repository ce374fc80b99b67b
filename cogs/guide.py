"""The rules in force, and help."""

from dataclasses import replace

from bot.tables.table import Phase
from cogs.delivery.call import Call
from cogs.hosting import is_moderator, show_host_controls
from cogs.locales import N_, _
from cogs.screens.guide import RuleBook, help_screen, rules_screen
from cogs.screens.kit import button, press_id
from cogs.topic import Topic, pressed, slash


class Guide(Topic):
    @slash("help", N_("How to play, and every command"))
    async def help(self, call: Call) -> None:
        await call.send(lambda look: help_screen())

    @slash("rules", N_("Explain the rules in force here"))
    async def rules_command(self, call: Call) -> None:
        await self.rule_page(call, 0)

    @pressed
    async def rules(self, call: Call, table_id: int) -> None:
        table = self.hall.at(call.channel_id, table_id).view().table
        if table.phase is Phase.LOBBY and table.is_host(call.user_id):
            await show_host_controls(call, table, await self.settings(call))
        else:
            await self.rule_page(call, 0)

    @pressed
    async def rule_page(self, call: Call, page: int) -> None:
        controls = None
        if live := self.hall.find(call.channel_id):
            table, round_ = live.view().table, live.view().round
            book = RuleBook(table.preset, table.rules_name, table.options)
            if round_ and table.phase is Phase.PLAYING:
                book = replace(book, decreed=round_.board.rules.options, reversed_order=round_.board.reversed)
            if table.is_host(call.user_id) or is_moderator(call):
                controls = button(_("Host controls"), press_id("host_controls", table.id))
        else:
            default = (await self.settings(call)).default
            book = RuleBook(default.preset, default.name, default.options)
        await call.show(lambda look: rules_screen(book, ("rule_page", page), look, controls))
