"""The rules of the house."""

from cogs import rule_sets
from cogs.delivery.call import Call
from cogs.locales import N_, _
from cogs.screens.kit import Colour, panel, press_id, select, text
from cogs.topic import Topic, pressed, require_manager, slash
from cogs.words.phrases import lines
from cogs.words.rules import rules_title, three_lines


class House(Topic):
    @slash("decrees", N_("The rules of the house"))
    async def decrees(self, call: Call) -> None:
        setup = await rule_sets.setup_for(self.store, call.guild_id, None)
        title = _("This server plays {rules}").format(rules=rules_title(setup.preset, "", call.look))
        menu = select(press_id("default_rules"), _("Default rules"), rule_sets.on_offer(setup.preset))
        manager = call.interaction.permissions.manage_guild
        told = text(lines(f"### {title}", *three_lines(setup.options)))
        await call.show(lambda look: panel(Colour.FELT, told, menu if manager else None))

    @pressed
    async def default_rules(self, call: Call) -> None:
        require_manager(call)
        preset = (await rule_sets.setup_for(self.store, call.guild_id, call.values[0])).preset
        await self.store.servers.change(
            call.guild_id, lambda old: old.model_copy(update={"default_rules": preset})
        )
        await self.decrees(call)
