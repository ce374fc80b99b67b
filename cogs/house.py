"""`/president decrees`: the rules of the house, and the managers' editor for them."""

import asyncio
from collections.abc import Iterable, Iterator
from dataclasses import replace

import discord

from bot.storage.house import HOUSE_RULES, LONGEST_NAME, RuleSet, ServerSettings
from bot.storage.servers import Edit
from cogs import rule_sets
from cogs.delivery import wire
from cogs.delivery.call import Call
from cogs.drafts import RuleSetTarget
from cogs.locales import N_, _
from cogs.rule_files import export_rule_set, import_rule_set, require_small
from cogs.screens.forms import Field, form
from cogs.screens.guide import RuleBook, house_notes, rules_screen
from cogs.screens.house import (
    CHANGES_A_PAGE,
    changes_screen,
    delete_screen,
    editor_home,
    origin_of,
    reset_screen,
    rights_screen,
)
from cogs.screens.kit import Style, Upload, button, press_id
from cogs.topic import Topic, pressed, require_manager, slash
from cogs.words.changes import damaged_fields
from cogs.words.refusals import Objection
from engine.decrees import DECREEABLE
from engine.options import PRESETS


class House(Topic):
    @slash("decrees", N_("The rules of the house"))
    async def decrees(self, call: Call) -> None:
        await self.house_page(call, (await self.settings(call)).default.id, 0)

    @pressed
    async def house_page(self, call: Call, rule_set_id: int, page: int) -> None:
        settings = await self.settings(call)
        shown, manager = (
            settings.find(rule_set_id) or settings.default,
            call.interaction.permissions.manage_guild,
        )
        book = RuleBook(shown.preset, shown.name, shown.options)
        edit = button(_("Edit"), press_id("edit_home", shown.id), Style.BLUE) if manager else None
        await call.show(
            lambda look: rules_screen(
                book, (press_id("house_page", shown.id), page), look, edit, house_notes(settings, look)
            )
        )

    @pressed
    async def back_to_rule_set(self, call: Call, rule_set_id: int) -> None:
        # In place of a deleted set come the house rules, which have no Delete to hit by mistake.
        exists = (await self.settings(call)).find(rule_set_id)
        await RuleSetTarget(self, call, rule_set_id if exists else HOUSE_RULES).show_home()

    @pressed
    async def edit_default(self, call: Call) -> None:
        """Back, on screens that an earlier release sent."""
        await RuleSetTarget(self, call, (await self.settings(call)).default.id).show_home()

    @pressed
    async def open_rule_set(self, call: Call) -> None:
        await RuleSetTarget(self, call, int(call.values[0])).show_home()

    @pressed
    async def pick_preset(self, call: Call, rule_set_id: int) -> None:
        target, preset = RuleSetTarget(self, call, rule_set_id), call.values[0]
        await self.change_settings(
            call, lambda old: old.with_rule_set(target.within(old).playing(preset, PRESETS[preset]))
        )
        await target.show_home()

    @pressed
    async def make_default(self, call: Call, rule_set_id: int) -> None:
        target = RuleSetTarget(self, call, rule_set_id)
        await self.change_settings(call, lambda old: old.but(default_id=target.within(old).id))
        await target.show_home()

    @pressed
    async def delete_rule_set(self, call: Call, rule_set_id: int) -> None:
        settings = await self.settings(call)
        rule_set = RuleSetTarget(self, call, rule_set_id).within(settings)
        await call.show(lambda look: delete_screen(settings, rule_set, look))

    @pressed
    async def confirm_delete(self, call: Call, rule_set_id: int) -> None:
        await self.change_settings(call, lambda old: old.without_rule_set(rule_set_id))
        await self.changes(call, 0)

    @pressed
    async def ask_name(self, call: Call, rule_set_id: int) -> None:
        require_manager(call)
        field = Field(_("Name"), _("Players will find it under /president start."), longest=LONGEST_NAME)
        await call.ask(form(press_id("save_as", rule_set_id), _("Save these rules"), field))

    @pressed
    async def save_as(self, call: Call, rule_set_id: int) -> None:
        target = RuleSetTarget(self, call, rule_set_id)
        await self._save(call, lambda old: rule_sets.with_saved(old, call.typed, target.within(old)))

    @pressed
    async def export(self, call: Call, rule_set_id: int) -> None:
        rule_set = RuleSetTarget(self, call, rule_set_id).within(await self.settings(call))
        upload = Upload("president-rules.json", export_rule_set(rule_set))
        await self.send_file(call, _("Any server can load this with **Import**."), upload)

    @pressed
    async def ask_file(self, call: Call) -> None:
        require_manager(call)
        field = Field(
            _("Name"), _("Leave it empty to use the name in the file."), longest=LONGEST_NAME, required=False
        )
        await call.ask(
            form(press_id("import_file"), _("Import a rule set"), field, upload=_("Exported file"))
        )

    @pressed
    async def import_file(self, call: Call) -> None:
        require_manager(call)
        rules = await self._download(call)
        name = call.typed or rules.name or _("Imported rules")
        await self._save(call, lambda old: rule_sets.with_saved(old, name, rules))

    @pressed
    async def rights(self, call: Call) -> None:
        require_manager(call)
        settings = await self.settings(call)
        await call.show(lambda look: rights_screen(settings, _origin(call)))

    @pressed
    async def pick_rights(self, call: Call, _menu: int) -> None:
        allowed, forbidden = call.ticks()

        def edit(old: ServerSettings) -> ServerSettings:
            keys = {*old.rights.forbidden, *forbidden}.difference(allowed)
            return old.but(
                rights=replace(old.rights, forbidden=tuple(key for key in DECREEABLE if key in keys))
            )

        await self._change_rights(call, edit)

    @pressed
    async def allow_proclamations(self, call: Call, on: int) -> None:
        await self._change_rights(
            call, lambda old: old.but(rights=replace(old.rights, proclamations=bool(on)))
        )

    @pressed
    async def let_hosts_edit(self, call: Call, on: int) -> None:
        await self._change_rights(call, lambda old: old.but(hosts_may_edit=bool(on)))

    @pressed
    async def changes(self, call: Call, page: int) -> None:
        require_manager(call)
        changes = await self.store.servers.changes(call.guild_id, CHANGES_A_PAGE + 1, page * CHANGES_A_PAGE)
        undoable = await self.store.servers.undoable(call.guild_id)
        await call.show(lambda look: changes_screen(changes, page, undoable, _origin(call), look))

    @pressed
    async def undo(self, call: Call, change_id: int) -> None:
        unreadable = await self.store.servers.undo(await self.author(call), change_id)
        await self.update_tables(call)
        await self.changes(call, 0)
        if unreadable is None:
            await call.say(_("Someone changed the settings after you last looked, so nothing was undone."))
        elif unreadable:
            told = _("The record of that change is damaged, so these could not be put back: {fields}.")
            await call.say(told.format(fields=damaged_fields(unreadable)))

    @pressed
    async def reset(self, call: Call) -> None:
        require_manager(call)
        await call.show(lambda look: reset_screen(_origin(call)))

    @pressed
    async def confirm_reset(self, call: Call) -> None:
        await self.change_settings(call, ServerSettings.reset)
        await self.changes(call, 0)

    async def _change_rights(self, call: Call, edit: Edit) -> None:
        await self.change_settings(call, edit)
        await self.rights(call)

    async def _save(self, call: Call, edit: Edit) -> None:
        settings = await self.change_settings(call, edit)
        await call.show(lambda look: editor_home(settings, settings.rule_sets[-1], look))

    async def _download(self, call: Call) -> RuleSet:
        (attachment,) = call.data["resolved"]["attachments"].values()
        require_small(attachment["size"])
        await call.defer()
        try:
            async with asyncio.timeout(wire.REQUEST_SECONDS):
                content = await call.interaction.client.http.get_from_cdn(attachment["url"])
        except wire.REQUEST_ERRORS:
            raise Objection(_("Discord would not hand that file over. Please try again.")) from None
        return import_rule_set(content)


def _origin(call: Call) -> int:
    """The rule set that Back leads to. It is read from the screen, so no other button need carry it."""
    message = call.interaction.message
    return origin_of(_custom_ids(message.components if message else [])) or HOUSE_RULES


def _custom_ids(components: Iterable[discord.Component]) -> Iterator[str]:
    for component in components:
        yield getattr(component, "custom_id", None) or ""
        yield from _custom_ids(getattr(component, "children", ()))
