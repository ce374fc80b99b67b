"""This module finds the rules and powers that are switched on but cannot do what they say, and says why."""

from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from engine.cards import JOKER, RANK_NAMES, Card, rank_of
from engine.dealing import leading_card
from engine.options import ANY_RANK, CARD_OPTIONS, Effect, Options, Power, named_cards
from engine.plays import QUAD
from engine.rules import rules_in
from engine.scoring import points_by_place

_ACT_ONCE = ("clear", "foul", "sweep", "transparent")
_TURNS = ("reverse", "revolution", "back")
_LOST_IN_A_CLEAR = ("skip", "back")
_REVOLUTIONS: dict[str, Effect] = {"ranks": "revolution", "direction": "reverse"}


class Cause(Enum):
    """These are the reasons why a rule or a power may fail to act."""

    NOT_IN_DECK = auto()
    """The cards that it is about were removed from the deck."""
    NO_POINTS = auto()
    """No place scores, so nobody can reach the target."""
    NO_LEAD_CARD = auto()
    """The first play must hold the card that gives the lead, but no card gives the lead."""
    HIDDEN = auto()
    """The same cards make a privileged play, and a privileged play sets off no other rule."""
    HIDDEN_IF_NATURAL = auto()
    """It is hidden in that way, except in a run or in a set with a wild card."""
    HIDDEN_ON_A_PILE = auto()
    """It is hidden in that way, except on a lead."""
    CLEARED_FIRST = auto()
    """Another rule clears the pile before it can matter."""
    CANCELLED = auto()
    """Another rule reverses the same thing, so the two cancel out."""
    REPEATED = auto()
    """Another rule already does the same."""


class Flaw(NamedTuple):
    """A flaw says why one rule or power cannot do what it says."""

    cause: Cause
    by: str = ""
    """This is the key of the rule or the power that is in the way."""


class _KeyedPower(NamedTuple):
    """This is a rule or a power, written as a power so that the two can be compared."""

    key: str
    power: Power


def option_flaw(key: str, options: Options) -> Flaw | None:
    """Return the flaw of any option but `powers`, or None if it has none.

    It does not check whether the other rules that a rule needs are on. `engine.rules.unmet_needs` does that.
    """
    if key == "target_points":
        return Flaw(Cause.NO_POINTS) if target_is_out_of_reach(options, options.max_players) else None
    if key == "open_with_card":
        is_idle = options.open_with_card and not any(_cards_named(lead, options) for lead in CARD_OPTIONS)
        return Flaw(Cause.NO_LEAD_CARD) if is_idle else None
    if (cards := _cards_named(key, options)) and all(_is_removed(card, options) for card in cards):
        return Flaw(Cause.NOT_IN_DECK)
    powers = _all_powers(options)
    index = next((index for index, keyed in enumerate(powers) if keyed.key == key), None)
    return None if index is None else _flaw(powers, index, options)


def power_flaws(options: Options) -> list[Flaw | None]:
    """Return a flaw, or None, for each of the house's powers in order."""
    powers = _all_powers(options)
    return [_flaw(powers, index, options) for index in range(len(powers) - len(options.powers), len(powers))]


def target_is_out_of_reach(options: Options, seats: int) -> bool:
    """Say whether the match has a target although no place scores a point."""
    return options.target_points > 0 and max(points_by_place(options, seats)) <= 0


def _cards_named(key: str, options: Options) -> frozenset[Card]:
    """Return the cards that an option's value refers to."""
    value = options[key]
    if key in CARD_OPTIONS and (card := leading_card(str(value))) is not None:
        return frozenset([card])
    lists = {"trumps": options.trumps, "wild_cards": options.wild_cards, "spade_three": ("3S",)}
    return named_cards(lists.get(key, ()) if value else ())


def _is_removed(card: Card, options: Options) -> bool:
    return card != JOKER and RANK_NAMES[rank_of(card)] in options.removed_ranks


@lru_cache(maxsize=64)  # The list is cached because a screen asks about every option in turn.
def _all_powers(options: Options) -> list[_KeyedPower]:
    """List the named rules that can be written as powers, and then the house's powers."""
    named = [
        _KeyedPower(rule.key, rule.power)
        for rule in rules_in(options)
        if rule.power and rule.key != rule.power.key
    ]
    return [*named, *(_KeyedPower(power.key, power) for power in options.powers)]


def _implied(options: Options) -> list[_KeyedPower]:
    """List the powers that trumps and revolutions include, although those rules do more than a power can."""
    trumps = named_cards(options.trumps)
    found = [
        _KeyedPower("trumps", Power(rank=rank, effect="sweep"))
        for rank in RANK_NAMES[: rank_of(JOKER)]
        if named_cards((rank,)) <= trumps
    ]
    if effect := _REVOLUTIONS.get(options.revolution):
        found.append(_KeyedPower("revolution", Power(rank=ANY_RANK, count=QUAD, effect=effect)))
    return found


def _covers(wider: Power, power: Power) -> bool:
    """Say whether every play that sets off `power` sets off `wider` too."""
    return wider.rank in (power.rank, ANY_RANK) and wider.count in (power.count, 0)


def _flaw(powers: list[_KeyedPower], index: int, options: Options) -> Flaw | None:
    """Return the flaw of the power at `index`, given all the others."""
    power = powers[index].power
    if power.rank in options.removed_ranks:
        return Flaw(Cause.NOT_IN_DECK)
    earlier, later = _implied(options) + powers[:index], powers[index + 1 :]
    if power.effect in _ACT_ONCE:  # Of two powers that are alike, only the second counts as repeated.
        later = [
            each for each in later if each.power.effect != power.effect or not _covers(power, each.power)
        ]

    def doing(effect: Effect) -> list[str]:
        return [key for key, other in earlier + later if other.effect == effect and _covers(other, power)]

    same = doing(power.effect)
    if same and power.effect in _ACT_ONCE:
        return Flaw(Cause.REPEATED, same[0])
    if (sweeps := doing("sweep")) and power.effect != "foul":
        return Flaw(Cause.HIDDEN_IF_NATURAL if _may_be_unnatural(power, options) else Cause.HIDDEN, sweeps[0])
    if len(same) % 2 and power.effect in _TURNS:
        return Flaw(Cause.CANCELLED, same[0])
    if (clears := doing("clear")) and power.effect in _LOST_IN_A_CLEAR:
        return Flaw(Cause.CLEARED_FIRST, clears[0])
    if (transparent := doing("transparent")) and power.effect != "sweep":
        return Flaw(Cause.HIDDEN_ON_A_PILE, transparent[0])
    return None


def _may_be_unnatural(power: Power, options: Options) -> bool:
    """Say whether a run, or a set with a wild card, could set the power off."""
    if power.effect == "transparent" or power.count == 1:
        return False
    in_runs = not power.count and options.runs and options.run_effects
    wilds = [
        card
        for card in options.wilds
        if (options.jokers if card == JOKER else not _is_removed(card, options))
    ]
    return in_runs or (bool(wilds) and (power.count < QUAD or options.wilds_in_quads))
