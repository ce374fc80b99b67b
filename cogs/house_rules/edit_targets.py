"""This module reads and changes the options being edited, which are a rule set's, a lobby's or a decree's.

A target is written as a rule set's id, as `t` and a table's id for a lobby, or as `d`, a table's id and a
round for a decree. Each checks the right to edit on every press.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import TypeAlias

from bot.servers.settings import RuleSet, ServerSettings
from bot.tables import decrees, lobby
from bot.tables.table import Table
from bot.tables.view_builders import decree_view
from bot.tables.views import DecreeView
from bot.text.locales import _
from bot.text.refusals import UserError
from cogs.core import shared_ids
from cogs.core.cog import BaseCog
from cogs.core.context import Context
from cogs.core.permissions import may_edit, require_manager
from cogs.core.posting import require_may_talk
from cogs.core.server_settings import change_settings
from cogs.house_rules.presidents_decree_screen import decree_options, decree_screen
from cogs.house_rules.rule_set_screens import editor_home_screen
from cogs.table_screens.rule_menus import EditedOptions
from engine.options import PRESETS, Options

Changes: TypeAlias = Callable[[Options], Mapping[str, object]]
"""This is a function that takes the current options and returns the changes to make."""


class Target(ABC):
    def __init__(self, cog: BaseCog, ctx: Context) -> None:
        self.cog, self.ctx = cog, ctx

    @abstractmethod
    async def read(self) -> EditedOptions: ...

    @abstractmethod
    async def change(self, changes: Changes) -> None: ...

    @abstractmethod
    async def show_home(self) -> None: ...


def target_of(cog: BaseCog, ctx: Context, target: str) -> Target:
    if target.startswith("t"):
        return LobbyTarget(cog, ctx, int(target[1:]))
    if target.startswith("d"):
        return DecreeTarget(cog, ctx, *map(int, target[1:].split(".")))
    return RuleSetTarget(cog, ctx, int(target))


class RuleSetTarget(Target):
    def __init__(self, cog: BaseCog, ctx: Context, rule_set_id: int) -> None:
        require_manager(ctx)
        super().__init__(cog, ctx)
        self._id = rule_set_id

    def within(self, settings: ServerSettings) -> RuleSet:
        if rule_set := settings.find(self._id):
            return rule_set
        raise UserError(_("That rule set has been deleted. Open `/president decrees` again."))

    async def read(self) -> EditedOptions:
        rule_set = self.within(await self.cog.settings(self.ctx))
        return EditedOptions(str(self._id), rule_set.options, PRESETS[rule_set.preset])

    async def change(self, changes: Changes) -> None:
        def edit(settings: ServerSettings) -> ServerSettings:
            old = self.within(settings)
            return settings.with_rule_set(old.playing(old.preset, old.options.changed(changes(old.options))))

        await change_settings(self.cog, self.ctx, edit)

    async def show_home(self) -> None:
        settings = await self.cog.settings(self.ctx)
        rule_set = self.within(settings)
        await self.ctx.show(lambda render: editor_home_screen(settings, rule_set, render))


class LobbyTarget(Target):
    def __init__(self, cog: BaseCog, ctx: Context, table_id: int) -> None:
        super().__init__(cog, ctx)
        self._live = cog.registry.at(ctx.channel_id, table_id)

    async def read(self) -> EditedOptions:
        if not may_edit(self.ctx, await self.cog.settings(self.ctx)):
            raise UserError(_("The house does not let hosts edit the rules. Pick one of its rule sets."))
        table = self._live.table
        table.require_host(self.ctx.person_id(table))
        return EditedOptions(f"t{table.id}", table.options, PRESETS[table.preset])

    async def change(self, changes: Changes) -> None:
        require_may_talk(self.ctx.interaction)
        await self.read()
        await self._live.act(
            lambda table: lobby.edit_rules(table, self.ctx.person_id(table), changes(table.options))
        )

    async def show_home(self) -> None:
        await self.cog.router.forward(self.ctx, shared_ids.host_controls(self._live.table.id))


class DecreeTarget(Target):
    def __init__(self, cog: BaseCog, ctx: Context, table_id: int, round_number: int) -> None:
        super().__init__(cog, ctx)
        self.live = cog.registry.at(ctx.channel_id, table_id)
        self._round_number = round_number
        decrees.require_president(self.live.table, ctx.person_id(self.live.table), round_number)

    async def read(self) -> EditedOptions:
        decrees.require_president(self.live.table, self.ctx.person_id(self.live.table), self._round_number)
        return decree_options(self.view())

    def view(self) -> DecreeView:
        return decree_view(self.live.table, self.live.view())

    async def change(self, changes: Changes, proclamation: str | None = None) -> None:
        if proclamation or self.ctx.typed:  # The table would show these words.
            require_may_talk(self.ctx.interaction)

        def choose(table: Table) -> Table:
            decrees.require_president(table, self.ctx.person_id(table), self._round_number)
            edited = decrees.chosen_so_far(table)
            words = edited.proclamation if proclamation is None else proclamation
            options = edited.options.changed(changes(edited.options))
            return decrees.choose(table, self.ctx.person_id(table), self._round_number, options, words)

        await self.live.act(choose)

    async def show_home(self, notice: str = "") -> None:
        await self.read()
        view = self.view()
        await self.ctx.show(lambda render: decree_screen(view, render, notice))
