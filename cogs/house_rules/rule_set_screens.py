"""This module draws the first page of a manager's editor for a rule set, and the page under **More**."""

from bot.servers.settings import HOUSE_RULES, RuleSet, ServerSettings
from bot.text.decrees import option_text
from bot.text.locales import _
from bot.text.phrases import dotted, lines, small
from bot.text.render_options import RenderOptions
from bot.text.rule_sets import fitting
from bot.text.rules import all_warnings, rules_title
from bot.text.settings_changes import damage_warning, rule_set_title
from cogs.core.components import (
    Colour,
    Component,
    Option,
    Screen,
    Style,
    button,
    divider,
    menus,
    panel,
    row,
    select,
    text,
)
from cogs.house_rules import ids
from cogs.table_screens.rule_menus import (
    EditedOptions,
    add_power_button,
    group_menu,
    preset_options,
)
from engine.options import PRESETS

_ROOM_FOR_CHANGES, _ROOM_FOR_WARNINGS = 1800, 1000
"""These limits are in characters. **Read the rules** shows whatever does not fit."""


def _differences(edited: EditedOptions, preset: str, render: RenderOptions) -> str:
    """Describe how the options differ from their preset, and warn of any that can have no effect."""
    changes, name = edited.options.differences(edited.usual), rules_title(preset, "", render)
    wording = _("Based on {preset}, with these changes:") if changes else _("{preset}, with no changes.")
    warnings = [
        _("{rule}: {sentence}").format(rule=rule, sentence=warning)
        for rule, warning in all_warnings(edited.options, edited.usual, render)
    ]
    settings = fitting([option_text(key, value, render) for key, value in changes.items()], _ROOM_FOR_CHANGES)
    changed = dotted(*settings)
    return lines(wording.format(preset=name), changed, *map(small, fitting(warnings, _ROOM_FOR_WARNINGS)))


def _title(settings: ServerSettings, rule_set: RuleSet, render: RenderOptions) -> str:
    is_default = rule_set.id == settings.default.id and settings.named
    return "### " + dotted(rule_set_title(rule_set, render), _("the default") if is_default else "")


def editor_home_screen(settings: ServerSettings, rule_set: RuleSet, render: RenderOptions) -> Screen:
    edited = EditedOptions(str(rule_set.id), rule_set.options, PRESETS[rule_set.preset])
    others = [
        Option(render.label(other.name) if other.name else _("House rules"), str(other.id))
        for other in settings.rule_sets
        if other.id != rule_set.id
    ]
    wording = lines(
        _title(settings, rule_set, render),
        damage_warning(settings),
        _differences(edited, rule_set.preset, render),
        small(_("Saved as you go. Running matches keep their rules.")),
    )
    is_default = rule_set.id == settings.default.id
    return panel(
        Colour.FELT,
        text(wording),
        *menus(
            lambda menu: ids.pick_preset(rule_set.id, menu),
            _("Start from a preset"),
            preset_options(settings.speaks),
        ),
        group_menu(edited, _("Change options")),
        select(ids.open_rule_set(), _("Edit another rule set"), others) if others else None,
        row(None if is_default else button(_("Make default"), ids.make_default(rule_set.id))),
        row(button(_("Done"), ids.house_page(rule_set.id, 0), Style.BLUE), add_power_button(edited)),
        row(
            button(_("Changes and undo"), ids.changes(0)),
            button(_("More"), ids.editor_more(rule_set.id)),
        ),
    )


def editor_more_screen(settings: ServerSettings, rule_set: RuleSet, render: RenderOptions) -> Screen:
    """Draw the page of what a manager seldom needs: copies, files, decree rights and deleting."""
    delete = button(_("Delete"), ids.delete_rule_set(rule_set.id), Style.RED)
    return panel(
        Colour.FELT,
        text(lines(_title(settings, rule_set, render), small(_("Keep a copy that any host can pick.")))),
        row(button(_("Save as…"), ids.ask_name(rule_set.id))),
        text(small(_("Move rules between servers as a file."))),
        row(button(_("Export"), ids.export(rule_set.id)), button(_("Import"), ids.ask_file())),
        text(small(_("Limit what Presidents and hosts may change."))),
        row(button(_("Decree rights"), ids.rights())),
        divider(),
        row(back_button(rule_set.id), None if rule_set.id == HOUSE_RULES else delete),
    )


def back_button(origin: int) -> Component:
    return button(_("Back"), ids.back_to_rule_set(origin))
