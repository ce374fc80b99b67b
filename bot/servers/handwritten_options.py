"""This module finds the hand-written options, such as titles and powers, that a change would lose."""

from bot.servers.settings import RuleSet, ServerSettings
from engine.decrees import READY_DECREES
from engine.options import PRESETS, Options, Value
from engine.rules import CATALOGUE
from engine.rules.powers import POWERS
from engine.rules.rule import ListOf

_COMPOSED = (ListOf.TITLES, ListOf.NUMBERS, ListOf.ALL_RANKS)


def handwritten_options_lost(before: Options, *kept: Options) -> dict[str, Value]:
    """Give the titles, points, rank order and powers that `before` has, and none of the `kept` options has.

    A switch or a ready-made choice is put back with one press, so losing it needs no question.
    """
    others = (*kept, *PRESETS.values())
    lost: dict[str, Value] = {
        key: value
        for key, rule in CATALOGUE.items()
        if rule.list_of in _COMPOSED
        and isinstance(value := before[key], tuple)
        and all(options[key] != value for options in others)
        and all(changes.get(key) != value for changes in READY_DECREES.values())
    }
    if powers := tuple(power for power in before.powers if all(power not in each.powers for each in others)):
        lost[POWERS.key] = powers
    return lost


def undoing_loses(now: ServerSettings, undone: ServerSettings) -> tuple[list[RuleSet], dict[str, Value]]:
    """Return the rule sets that an undo would delete, and the hand-written options that others would lose."""
    deleted: list[RuleSet] = []
    lost: dict[str, Value] = {}
    for rule_set in now.rule_sets:
        if earlier := undone.find(rule_set.id):
            lost |= handwritten_options_lost(rule_set.options, earlier.options)
        else:
            deleted.append(rule_set)
    return deleted, lost
