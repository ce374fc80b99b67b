"""Whose options the editor is working on, and who may change them.

A target is a rule set's id, `t` and a table's id for its lobby, or `d`, a table's id and a round for a
decree. Each checks the right to edit on every press.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import TypeAlias

from bot.storage.house import RuleSet, ServerSettings
from bot.tables import decrees, lobby
from bot.tables.table import Table
from cogs.delivery.call import Call
from cogs.hosting import may_edit, show_host_controls
from cogs.locales import _
from cogs.screens.decree import decree_draft, decree_screen
from cogs.screens.editor import Draft
from cogs.screens.house import editor_home
from cogs.topic import Topic, require_manager
from cogs.words.refusals import Objection
from engine.options import PRESETS, Options

Changes: TypeAlias = Callable[[Options], Mapping[str, object]]
"""What to change, given the options as they stand at that moment."""


class Target(ABC):
    def __init__(self, topic: Topic, call: Call) -> None:
        self.topic, self.call = topic, call

    @abstractmethod
    async def read(self) -> Draft: ...

    @abstractmethod
    async def change(self, changes: Changes) -> None: ...

    @abstractmethod
    async def show_home(self) -> None: ...


def target_of(topic: Topic, call: Call, target: str) -> Target:
    if target.startswith("t"):
        return LobbyTarget(topic, call, int(target[1:]))
    if target.startswith("d"):
        return DecreeTarget(topic, call, *map(int, target[1:].split(".")))
    return RuleSetTarget(topic, call, int(target))


class RuleSetTarget(Target):
    def __init__(self, topic: Topic, call: Call, rule_set_id: int) -> None:
        require_manager(call)
        super().__init__(topic, call)
        self._id = rule_set_id

    def within(self, settings: ServerSettings) -> RuleSet:
        if rule_set := settings.find(self._id):
            return rule_set
        raise Objection(_("That rule set has been deleted. Open `/president decrees` again."))

    async def read(self) -> Draft:
        rule_set = self.within(await self.topic.settings(self.call))
        return Draft(str(self._id), rule_set.options, PRESETS[rule_set.preset])

    async def change(self, changes: Changes) -> None:
        def edit(settings: ServerSettings) -> ServerSettings:
            old = self.within(settings)
            return settings.with_rule_set(old.playing(old.preset, old.options.changed(changes(old.options))))

        await self.topic.change_settings(self.call, edit)

    async def show_home(self) -> None:
        settings = await self.topic.settings(self.call)
        rule_set = self.within(settings)
        await self.call.show(lambda look: editor_home(settings, rule_set, look))


class LobbyTarget(Target):
    def __init__(self, topic: Topic, call: Call, table_id: int) -> None:
        super().__init__(topic, call)
        self._live = topic.hall.at(call.channel_id, table_id)

    async def read(self) -> Draft:
        if not may_edit(self.call, await self.topic.settings(self.call)):
            raise Objection(_("This server does not let hosts edit the rules. Pick one of its rule sets."))
        table = self._live.table
        table.require_host(self.call.user_id)
        return Draft(f"t{table.id}", table.options, PRESETS[table.preset])

    async def change(self, changes: Changes) -> None:
        await self.read()
        await self._live.act(lambda table: lobby.edit_rules(table, self.call.user_id, changes(table.options)))

    async def show_home(self) -> None:
        await show_host_controls(self.call, self._live.view().table, await self.topic.settings(self.call))


class DecreeTarget(Target):
    def __init__(self, topic: Topic, call: Call, table_id: int, round_number: int) -> None:
        super().__init__(topic, call)
        self.live = topic.hall.at(call.channel_id, table_id)
        self._round_number = round_number
        decrees.require_president(self.live.table, call.user_id, round_number)

    async def read(self) -> Draft:
        decrees.require_president(self.live.table, self.call.user_id, self._round_number)
        return decree_draft(self.live.view().table)

    async def change(self, changes: Changes, proclamation: str | None = None) -> None:
        def choose(table: Table) -> Table:
            decrees.require_president(table, self.call.user_id, self._round_number)
            draft = decrees.draft(table)
            words = draft.proclamation if proclamation is None else proclamation
            options = draft.options.changed(changes(draft.options))
            return decrees.choose(table, self.call.user_id, self._round_number, options, words)

        await self.live.act(choose)

    async def show_home(self, notice: str = "") -> None:
        await self.read()
        view = self.live.view()
        await self.call.show(lambda look: decree_screen(view, look, notice))
