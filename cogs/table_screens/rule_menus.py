"""This module builds the menus of rules and pace that both a host and a manager use."""

from collections.abc import Collection
from dataclasses import dataclass

from bot.servers.settings import RuleSet, ServerSettings
from bot.text.game_names import preset_about, preset_label
from bot.text.locales import _
from bot.text.phrases import duration
from bot.text.render_options import RenderOptions
from bot.text.rule_sets import HOUSE
from bot.text.rule_texts import GROUP_NAMES, PRESET_TEXTS
from bot.text.rules import rule_names
from cogs.core import shared_ids
from cogs.core.components import Component, Option, button, select
from engine.options import Options, Power
from engine.rules import CATALOGUE
from engine.rules.powers import POWERS
from engine.rules.rule import Group

_QUICK_PACES = (15, 30, 60, 120, 300)
PACES = (*_QUICK_PACES, 900, 3600, 4 * 3600, 12 * 3600, 24 * 3600)
_REGIONAL_PRESETS = {"fr": "french", "de": "german", "ja": "daifugo"}


def pace_menu(custom_id: str, turn_seconds: int, *, slow: bool = True) -> Component:
    paces = [
        Option(
            _("{time} a turn").format(time=duration(seconds)), str(seconds), chosen=seconds == turn_seconds
        )
        for seconds in sorted({*(PACES if slow else _QUICK_PACES), turn_seconds})
    ]
    return select(custom_id, _("Pace"), paces)


@dataclass(frozen=True)
class EditedOptions:
    """This holds the rule options that a host or a manager is editing."""

    target: str
    """This names the table or rule set being edited, in each `custom_id`. See `edit_targets.py`."""
    options: Options
    usual: Options
    """These are the options that changes are compared with."""
    keys: Collection[str] = tuple(CATALOGUE)
    fixed_names: Collection[Power] = ()
    """These powers cannot be renamed in this editor."""


def add_power_button(edited: EditedOptions) -> Component | None:
    may_add = POWERS.key in edited.keys
    return button(_("Add a power"), shared_ids.add_power(edited.target)) if may_add else None


def group_menu(edited: EditedOptions, placeholder: str) -> Component | None:
    groups = {group: keys_in(edited, group) for group in Group}
    options = [
        Option(_(GROUP_NAMES[group]), group, rule_names(keys)) for group, keys in groups.items() if keys
    ]
    return select(shared_ids.edit_group(edited.target), placeholder, options) if options else None


def keys_in(edited: EditedOptions, group: Group) -> list[str]:
    return [key for key, rule in CATALOGUE.items() if rule.group is group and key in edited.keys]


def preset_options(language: str, chosen: str = "", drinks: bool = False) -> list[Option]:
    """Return a menu option for each preset, starting with the game of the server's `language`."""
    options = [
        Option(preset_label(key, drinks), key, preset_about(key, drinks), key == chosen)
        for key in PRESET_TEXTS
    ]
    return sorted(options, key=lambda option: option.value != _REGIONAL_PRESETS.get(language))


def standard_options(settings: ServerSettings, chosen: str = "", drinks: bool = False) -> list[Option]:
    """Return menu options for the presets, after one for the house rules if those have any changes."""
    house = settings.rule_sets[0]
    own = [Option(_("House rules"), HOUSE, _based_on(house), chosen == HOUSE)] if house.changes else []
    # A saved rule set hides a preset of the same name.
    taken = {rule_set.name.casefold() for rule_set in settings.named}
    return own + [
        option for option in preset_options(settings.speaks, chosen, drinks) if option.value not in taken
    ]


def saved_options(settings: ServerSettings, render: RenderOptions, chosen: str = "") -> list[Option]:
    return [
        Option(
            render.label(rule_set.name, str(rule_set.id)),
            rule_set.name,
            _based_on(rule_set),
            rule_set.name == chosen,
        )
        for rule_set in settings.named
    ]


def _based_on(rule_set: RuleSet) -> str:
    return _("Based on {preset}").format(preset=_(PRESET_TEXTS[rule_set.preset][0]))
