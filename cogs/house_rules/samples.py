"""This module offers the self-test the largest screens that show and edit rules."""

from functools import partial

from bot.tables.view_builders import decree_view, table_view
from cogs.core import shared_ids
from cogs.core.samples import PRESET, RULES_NAME, Samples, every_rule, sample_match
from cogs.house_rules.option_editor_screens import group_screen, option_screen
from cogs.house_rules.power_screens import powers_screen
from cogs.house_rules.presidents_decree_screen import decree_screen
from cogs.house_rules.rule_book import RuleBook, rules_screen
from cogs.table_screens.rule_menus import EditedOptions
from engine.options import PRESETS
from engine.rules.rule import Group


def samples() -> Samples:
    options, between = every_rule(), sample_match().between
    book, edited = RuleBook(PRESET, RULES_NAME, options), EditedOptions("s0", options, PRESETS[PRESET])
    return {
        "rules": partial(rules_screen, book, 0, shared_ids.rule_page),
        "rules, second page": partial(rules_screen, book, 1, shared_ids.rule_page),
        **{f"rule editor, {group.name.lower()}": partial(group_screen, edited, group) for group in Group},
        "trumps": partial(option_screen, edited, "trumps"),
        "powers": partial(powers_screen, edited),
        "decree": partial(decree_screen, decree_view(between, table_view(between))),
    }
