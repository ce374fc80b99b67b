"""The catalogue: one rule for each option. Within a stage, rules act in the order listed here."""

from collections.abc import Mapping

from engine.options import Options
from engine.rules import (
    between,
    clearing,
    deck,
    finishing,
    gifts,
    locks,
    passing,
    privileges,
    reversals,
    strength,
)
from engine.rules.rule import Rule

_RULES = (
    deck.RANK_ORDER,
    deck.JOKERS,
    deck.JOKERS_WILD,
    deck.WILD_CARDS,
    deck.WILDS_IN_QUADS,
    deck.RUNS,
    strength.NATURAL_BEATS_WILD,
    strength.SUIT_ORDER,
    strength.RUN_OVERLAP,
    strength.MATCHING,
    privileges.TRUMPS,
    privileges.SPADE_THREE,
    privileges.SOCIAL,
    locks.SUIT_LOCK,
    locks.WILDS_START_LOCK,
    locks.NUMBER_LOCK,
    reversals.REVOLUTION,
    reversals.REVOLUTION_RUN,
    clearing.EIGHT_KILL,
    clearing.TWOS_CLEAR,
    reversals.JACK_BACK,
    reversals.NINE_REVERSE,
    passing.FIVE_SKIP,
    gifts.SEVEN_PASS,
    gifts.TEN_DISCARD,
    passing.CLEAR_AFTER,
    passing.PASS_LOCKS_OUT,
    passing.ANSWER_OWN_PLAY,
    passing.PASS_FORFEIT,
    clearing.FOUR_IN_ROW_CLEARS,
    clearing.UNBEATABLE_CLEARS,
    finishing.FORBIDDEN_FINISH,
    finishing.GEKOKUJO,
    finishing.CAPITAL_FALL,
    between.FIRST_LEAD,
    between.LATER_LEAD,
    between.EXCHANGE,
    between.RESEAT,
    between.DECREE_LIMIT,
    between.MAX_PLAYERS,
    between.POINTS,
    between.TARGET_POINTS,
    between.ROUNDS,
    between.TITLES,
)

CATALOGUE: Mapping[str, Rule] = {rule.key: rule for rule in _RULES}


def acts(key: str, options: Options) -> bool:
    """Whether a rule is on, and has what it needs to make any difference."""
    return CATALOGUE[key].is_on(options) and not unmet_needs(key, options)


def unmet_needs(key: str, options: Options) -> list[tuple[str, ...]]:
    """The groups of rules of which a rule needs one, and has none."""
    return [group for group in CATALOGUE[key].needs if not any(acts(other, options) for other in group)]
