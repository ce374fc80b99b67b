"""This is the catalogue of rules. It has one `Rule` for each option, found in this package's modules."""

from collections.abc import Mapping
from importlib import import_module
from pkgutil import iter_modules

from engine.options import Options, Value
from engine.rules import clearing, deal_and_match, finishing, locks, powers, privileges, strength
from engine.rules.rule import Rule

_ORDER = (
    deal_and_match.RANK_ORDER,
    deal_and_match.JOKERS,
    deal_and_match.REMOVED_RANKS,
    deal_and_match.JOKERS_WILD,
    deal_and_match.WILD_CARDS,
    deal_and_match.WILDS_IN_QUADS,
    deal_and_match.RUNS,
    strength.NATURAL_BEATS_WILD,
    strength.SUIT_ORDER,
    strength.RUN_OVERLAP,
    strength.MATCHING,
    strength.BIGGER_SETS,
    privileges.TRUMPS,
    privileges.SPADE_THREE,
    privileges.SOCIAL,
    locks.SUIT_LOCK,
    locks.WILDS_START_LOCK,
    locks.NUMBER_LOCK,
    locks.STRICT_LOCK,
    strength.REVOLUTION,
    strength.REVOLUTION_RUN,
    powers.RUN_EFFECTS,
    powers.EIGHT_KILL,
    powers.TWOS_CLEAR,
    powers.JACK_BACK,
    powers.NINE_REVERSE,
    powers.FIVE_SKIP,
    powers.SEVEN_PASS,
    powers.TEN_DISCARD,
    powers.POWERS,
    clearing.CLEAR_AFTER,
    clearing.PASS_LOCKS_OUT,
    clearing.ANSWER_OWN_PLAY,
    clearing.PASS_FORFEIT,
    clearing.FOUR_IN_ROW_CLEARS,
    privileges.COMPLETE_FOUR,
    clearing.GOING_OUT_CLEARS,
    clearing.UNBEATABLE_CLEARS,
    finishing.FORBIDDEN_FINISH,
    finishing.GEKOKUJO,
    finishing.CAPITAL_FALL,
    deal_and_match.FIRST_LEAD,
    deal_and_match.LATER_LEAD,
    deal_and_match.OPEN_WITH_CARD,
    deal_and_match.EVEN_DEAL,
    deal_and_match.EXCHANGE,
    deal_and_match.EXCHANGE_SIZES,
    deal_and_match.RESEAT,
    deal_and_match.DECREE_LIMIT,
    deal_and_match.MAX_PLAYERS,
    deal_and_match.POINTS,
    deal_and_match.TARGET_POINTS,
    deal_and_match.ROUNDS,
    deal_and_match.TITLES,
)
"""Menus list the rules in this order, and within a stage they act in it. Any other rule comes after these."""

_FOUND = [
    rule
    for module in iter_modules(__path__)
    for rule in vars(import_module(f"{__name__}.{module.name}")).values()
    if isinstance(rule, Rule)
]

CATALOGUE: Mapping[str, Rule] = {rule.key: rule for rule in (*_ORDER, *_FOUND)}
FORFEIT_RULES = tuple(key for key, rule in CATALOGUE.items() if rule.forfeits)


def rules_in(options: Options) -> list[Rule]:
    """List the rules that are on, with a rule for each of the house's powers."""
    on = []
    for rule in CATALOGUE.values():
        if rule.is_on(options):
            on += [rule, *(rule.stands_for(options) if rule.stands_for else ())]
    return on


def acts(key: str, options: Options) -> bool:
    """Say whether a rule is on, and the other rules that it needs in order to matter are on too."""
    return CATALOGUE[key].is_on(options) and not unmet_needs(key, options)


def unmet_needs(key: str, options: Options) -> list[tuple[str, ...]]:
    """List the groups of rules from which this rule needs at least one, and of which none acts."""
    return [group for group in CATALOGUE[key].needs if not any(acts(other, options) for other in group)]


def length_of(options: Options) -> dict[str, Value]:
    """Return the options that say how long a match is."""
    return {key: options[key] for key, rule in CATALOGUE.items() if rule.sets_length}


def lasting(rounds: int, target_points: int = 0) -> dict[str, Value]:
    """Return the changes to the options that give a match this length."""
    return {deal_and_match.ROUNDS.key: rounds, deal_and_match.TARGET_POINTS.key: target_points}
