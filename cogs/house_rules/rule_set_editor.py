"""This module lets managers save, import, export and delete rule sets, set decree rights and undo changes."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

from bot.runtime.discord_internals import download
from bot.servers.handwritten_options import undoing_loses
from bot.servers.settings import HOUSE_RULES, LONGEST_NAME, RuleSet, ServerSettings
from bot.servers.store import Change, Edit
from bot.text import rule_sets
from bot.text.locales import _
from bot.text.phrases import dotted, lines, small
from bot.text.refusals import UserError
from bot.text.render_options import RenderOptions
from bot.text.rule_texts import RULE_TEXTS
from bot.text.settings_changes import change_text, damaged_fields
from cogs.core.cog import BaseCog, locale_language, pressed
from cogs.core.common_replies import ask_rules_name, send_file
from cogs.core.components import (
    MOST_OPTIONS,
    Colour,
    Option,
    Screen,
    Style,
    Upload,
    beside,
    button,
    labelled,
    panel,
    row,
    select,
    split,
    switch,
    text,
)
from cogs.core.context import Context
from cogs.core.errors import REQUEST_ERRORS, REQUEST_SECONDS
from cogs.core.forms import Field, open_form, retry_on_refusal
from cogs.core.permissions import require_manager
from cogs.core.server_settings import author_of, change_settings, follow_settings
from cogs.house_rules import ids
from cogs.house_rules.confirmation_screens import delete_screen, preset_screen, reset_screen, undo_screen
from cogs.house_rules.edit_targets import RuleSetTarget
from cogs.house_rules.rule_set_files import export_rule_set, import_rule_set, require_small
from cogs.house_rules.rule_set_screens import back_button, editor_home_screen, editor_more_screen
from engine.decrees import DECREEABLE
from engine.options import PRESETS

CHANGES_A_PAGE = 6
_LONGEST_CHANGE = 500


def _cut(wording: str) -> str:
    return wording[:_LONGEST_CHANGE] + ("…" if len(wording) > _LONGEST_CHANGE else "")


def changes_screen(
    changes: Sequence[Change], page: int, undoable: int | None, origin: int, render: RenderOptions
) -> Screen:
    """Draw a page of the log of changes. `changes` has one extra item if there is a further page."""
    wording = [
        lines(
            small(
                dotted(
                    render.text(change.name, 32, _("Someone")),
                    f"<t:{change.at}:R>",
                    # Translators: a noun: marks a change that undid another.
                    _("undo") if change.is_undo else "",
                )
            ),
            _cut(change_text(change, render)),
        )
        for change in changes[:CHANGES_A_PAGE]
    ]
    return panel(
        Colour.FELT,
        text(lines(f"### {_('Who changed what')}", *wording or [_("Nothing has been changed yet.")])),
        row(button(_("Undo the last change"), ids.undo(undoable), Style.BLUE) if undoable else None),
        row(
            back_button(origin),
            button(_("Older"), ids.changes(page + 1)) if len(changes) > CHANGES_A_PAGE else None,
            button(_("Reset"), ids.reset(), Style.RED),
        ),
    )


def rights_screen(settings: ServerSettings, origin: int) -> Screen:
    options = [
        Option(_(RULE_TEXTS[key].name), key, _(RULE_TEXTS[key].about), key in settings.rights.forbidden)
        for key in DECREEABLE
    ]
    parts = split(options, MOST_OPTIONS)
    placeholders = [_("Cards, wilds and locks"), _("Special ranks, passing and going out")]
    if len(parts) != len(placeholders):
        placeholders = [f"{part[0].label} … {part[-1].label}" for part in parts]
    forbidden = (
        select(ids.pick_forbidden(index), placeholder, part, least=0, most=MOST_OPTIONS)
        for index, (placeholder, part) in enumerate(zip(placeholders, parts, strict=True))
    )
    proclamations = lines(
        f"**{_('Proclamations')}**", small(_("One line of a President's own, shown for a round."))
    )
    hosts = lines(f"**{_('Hosts may edit rules')}**", small(_("For their own table only, in its lobby.")))
    return panel(
        Colour.FELT,
        text(lines(f"### {_('Decree rights')}", _("Tick the rules that no decree may change."))),
        *labelled(*forbidden),
        beside(proclamations, switch(ids.allow_proclamations, settings.rights.proclamations)),
        beside(hosts, switch(ids.let_hosts_edit, settings.hosts_may_edit)),
        row(back_button(origin)),
    )


class RuleSetEditor(BaseCog):
    @pressed(ids.back_to_rule_set)
    async def back_to_rule_set(self, ctx: Context, rule_set_id: int) -> None:
        # If the set has been deleted, the house rules are shown, which have no Delete button to hit by
        # mistake.
        exists = (await self.settings(ctx)).find(rule_set_id)
        await RuleSetTarget(self, ctx, rule_set_id if exists else HOUSE_RULES).show_home()

    @pressed(ids.editor_more)
    async def editor_more(self, ctx: Context, rule_set_id: int) -> None:
        settings = await self.settings(ctx)
        rule_set = RuleSetTarget(self, ctx, rule_set_id).within(settings)
        await ctx.show(lambda render: editor_more_screen(settings, rule_set, render))

    @pressed(ids.open_rule_set)
    async def open_rule_set(self, ctx: Context) -> None:
        await RuleSetTarget(self, ctx, int(ctx.values[0])).show_home()

    @pressed(ids.pick_preset)
    async def pick_preset(self, ctx: Context, rule_set_id: int, _menu: int) -> None:
        preset = ctx.values[0]
        rule_set = RuleSetTarget(self, ctx, rule_set_id).within(await self.settings(ctx))
        if rule_set.changes or (rule_set.name and rule_set.preset != preset):
            await ctx.show(lambda render: preset_screen(rule_set, preset, render))
        else:
            await self.confirm_preset(ctx, rule_set_id, preset)

    @pressed(ids.confirm_preset)
    async def confirm_preset(self, ctx: Context, rule_set_id: int, preset: str) -> None:
        target = RuleSetTarget(self, ctx, rule_set_id)
        await change_settings(
            self, ctx, lambda old: old.with_rule_set(target.within(old).playing(preset, PRESETS[preset]))
        )
        await target.show_home()

    @pressed(ids.make_default)
    async def make_default(self, ctx: Context, rule_set_id: int) -> None:
        target = RuleSetTarget(self, ctx, rule_set_id)
        await change_settings(self, ctx, lambda old: old.but(default_id=target.within(old).id))
        await target.show_home()

    @pressed(ids.delete_rule_set)
    async def delete_rule_set(self, ctx: Context, rule_set_id: int) -> None:
        settings = await self.settings(ctx)
        rule_set = RuleSetTarget(self, ctx, rule_set_id).within(settings)
        await ctx.show(lambda render: delete_screen(settings, rule_set, render))

    @pressed(ids.confirm_delete)
    async def confirm_delete(self, ctx: Context, rule_set_id: int) -> None:
        await change_settings(self, ctx, lambda old: old.without_rule_set(rule_set_id))
        await self.changes(ctx, 0)

    @pressed(ids.ask_name)
    async def ask_name(self, ctx: Context, rule_set_id: int) -> None:
        await ask_rules_name(ctx, ids.save_as(rule_set_id))

    @pressed(ids.save_as)
    async def save_as(self, ctx: Context, rule_set_id: int) -> None:
        async with retry_on_refusal(ctx, ids.ask_name(rule_set_id)):
            target = RuleSetTarget(self, ctx, rule_set_id)
            await self._save(ctx, lambda old: rule_sets.with_saved(old, ctx.typed, target.within(old)))

    @pressed(ids.export)
    async def export(self, ctx: Context, rule_set_id: int) -> None:
        rule_set = RuleSetTarget(self, ctx, rule_set_id).within(await self.settings(ctx))
        upload = Upload("president-rules.json", export_rule_set(rule_set))
        await send_file(ctx, _("Any server can load this with **Import**."), upload)

    @pressed(ids.ask_file)
    async def ask_file(self, ctx: Context) -> None:
        require_manager(ctx)
        field = Field(
            _("Name"), _("Leave it empty to use the name in the file."), longest=LONGEST_NAME, required=False
        )
        await open_form(ctx, ids.import_file(), _("Import a rule set"), field, upload=_("Exported file"))

    @pressed(ids.import_file)
    async def import_file(self, ctx: Context) -> None:
        async with retry_on_refusal(ctx, ids.ask_file(), _("Discord will ask for the file again.")):
            require_manager(ctx)
            rules = await self._download(ctx)
            name = ctx.typed or rules.name or _("Imported rules")
            await self._save(ctx, lambda old: rule_sets.with_saved(old, name, rules))

    @pressed(ids.rights)
    async def rights(self, ctx: Context) -> None:
        require_manager(ctx)
        settings = await self.settings(ctx)
        await ctx.show(lambda render: rights_screen(settings, _origin(ctx)))

    @pressed(ids.pick_forbidden)
    async def pick_forbidden(self, ctx: Context, _menu: int) -> None:
        forbidden, allowed = ctx.menu_changes()

        def edit(old: ServerSettings) -> ServerSettings:
            keys = {*old.rights.forbidden, *forbidden}.difference(allowed)
            return old.but(
                rights=replace(old.rights, forbidden=tuple(key for key in DECREEABLE if key in keys))
            )

        await self._change_rights(ctx, edit)

    @pressed(ids.allow_proclamations)
    async def allow_proclamations(self, ctx: Context, on: int) -> None:
        await self._change_rights(
            ctx, lambda old: old.but(rights=replace(old.rights, proclamations=bool(on)))
        )

    @pressed(ids.let_hosts_edit)
    async def let_hosts_edit(self, ctx: Context, on: int) -> None:
        await self._change_rights(ctx, lambda old: old.but(hosts_may_edit=bool(on)))

    @pressed(ids.changes)
    async def changes(self, ctx: Context, page: int) -> None:
        require_manager(ctx)
        stored = await self.store.servers.changes(ctx.guild_id, CHANGES_A_PAGE + 1, page * CHANGES_A_PAGE)
        changes = [change.localised(locale_language(ctx.interaction)) for change in stored]
        undoable = await self.store.servers.undoable(ctx.guild_id)
        await ctx.show(lambda render: changes_screen(changes, page, undoable, _origin(ctx), render))

    @pressed(ids.undo)
    async def undo(self, ctx: Context, change_id: int) -> None:
        require_manager(ctx)
        now = await self.store.servers.settings(ctx.guild_id)
        deleted, lost = undoing_loses(now, await self.store.servers.undone(ctx.guild_id, change_id) or now)
        if deleted or lost:
            await ctx.show(lambda render: undo_screen(deleted, lost, change_id, _origin(ctx), render))
        else:
            await self.confirm_undo(ctx, change_id)

    @pressed(ids.confirm_undo)
    async def confirm_undo(self, ctx: Context, change_id: int) -> None:
        unreadable = await self.store.servers.undo(await author_of(self, ctx), change_id)
        await follow_settings(self, ctx)
        await self.changes(ctx, 0)
        if unreadable is None:
            await ctx.say(_("Someone changed the settings after you last looked, so nothing was undone."))
        elif unreadable:
            wording = _("The record of that change is damaged, so these could not be put back: {fields}.")
            await ctx.say(wording.format(fields=damaged_fields(unreadable)))

    @pressed(ids.reset)
    async def reset(self, ctx: Context) -> None:
        require_manager(ctx)
        house = (await self.settings(ctx)).rule_sets[0]
        await ctx.show(lambda render: reset_screen(house, _origin(ctx), render))

    @pressed(ids.confirm_reset)
    async def confirm_reset(self, ctx: Context) -> None:
        await change_settings(self, ctx, ServerSettings.reset)
        await self.changes(ctx, 0)

    async def _change_rights(self, ctx: Context, edit: Edit) -> None:
        await change_settings(self, ctx, edit)
        await self.rights(ctx)

    async def _save(self, ctx: Context, edit: Edit) -> None:
        settings = await change_settings(self, ctx, edit)
        await ctx.show(lambda render: editor_home_screen(settings, settings.rule_sets[-1], render))

    async def _download(self, ctx: Context) -> RuleSet:
        (attachment,) = ctx.data["resolved"]["attachments"].values()
        require_small(attachment["size"])
        await ctx.defer()
        try:
            async with asyncio.timeout(REQUEST_SECONDS):
                content = await download(ctx.interaction.client, attachment["url"])
        except REQUEST_ERRORS:
            raise UserError(_("Discord would not hand that file over. Please try again.")) from None
        return import_rule_set(content)


def _origin(ctx: Context) -> int:
    """Return the id of the rule set that Back leads to, read from the pressed message's buttons."""
    for control in ctx.pressed_controls():
        name, *values = (control.custom_id or "").split(":")
        if name in (ids.pick_preset.name, ids.back_to_rule_set.name):
            return int(values[0])
    return HOUSE_RULES
