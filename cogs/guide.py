"""The rules in force, and help."""

from bot.tables.table import Phase
from cogs import rule_sets
from cogs.delivery.call import Call
from cogs.hosting import show_host_controls
from cogs.locales import N_, _
from cogs.screens.guide import help_screen, rules_screen
from cogs.screens.kit import button, press_id
from cogs.topic import Topic, pressed, slash
from cogs.words.rules import rules_title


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
            await show_host_controls(call, table)
        else:
            await self.rule_page(call, 0)

    @pressed
    async def rule_page(self, call: Call, page: int) -> None:
        live = self.hall.find(call.channel_id)
        reversed_order, controls = False, None
        if live:
            view = live.view()
            table, options = view.table, view.table.options
            preset, name = table.preset, table.rules_name
            if view.round and table.phase is Phase.PLAYING:
                options, reversed_order = view.round.board.rules.options, view.round.board.reversed
            if table.is_host(call.user_id):
                controls = button(_("Host controls"), press_id("host_controls", table.id))
        else:
            setup = await rule_sets.setup_for(self.store, call.guild_id, None)
            preset, name, options = setup.preset, setup.rules_name, setup.options
        await call.show(
            lambda look: rules_screen(
                rules_title(preset, name, look), options, reversed_order, page, look, controls
            )
        )
