"""The catalogue: every `Rule` in this package's modules, one for each option."""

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
    clearing.EIGHT_KILL,
    clearing.TWOS_CLEAR,
    strength.JACK_BACK,
    strength.NINE_REVERSE,
    clearing.FIVE_SKIP,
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
"""The order of menus, and in which rules act within a stage. A rule that is not listed comes after these."""

_FOUND = [
    rule
    for module in iter_modules(__path__)
    for rule in vars(import_module(f"{__name__}.{module.name}")).values()
    if isinstance(rule, Rule)
]

CATALOGUE: Mapping[str, Rule] = {rule.key: rule for rule in (*_ORDER, *_FOUND)}
FORFEIT_RULES = tuple(key for key, rule in CATALOGUE.items() if rule.forfeits)


def rules_in(options: Options) -> list[Rule]:
    """The rules that are on, with each of the house's powers."""
    on = []
    for rule in CATALOGUE.values():
        if rule.is_on(options):
            on += [rule, *(rule.stands_for(options) if rule.stands_for else ())]
    return on


def acts(key: str, options: Options) -> bool:
    """Whether a rule is on, and has what it needs to make any difference."""
    return CATALOGUE[key].is_on(options) and not unmet_needs(key, options)


def unmet_needs(key: str, options: Options) -> list[tuple[str, ...]]:
    """The groups of rules of which a rule needs one, and has none."""
    return [group for group in CATALOGUE[key].needs if not any(acts(other, options) for other in group)]


def length_of(options: Options) -> dict[str, Value]:
    """The options that say how long a match is."""
    return {key: options[key] for key, rule in CATALOGUE.items() if rule.sets_length}


def lasting(rounds: int, target_points: int = 0) -> dict[str, Value]:
    """The changes that give a match this length."""
    return {deal_and_match.ROUNDS.key: rounds, deal_and_match.TARGET_POINTS.key: target_points}
