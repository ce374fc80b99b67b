"""These rules give a rank an effect.

A house's own powers and the well-known rules about a rank, such as the 8-kill, are all built here.
"""

from collections.abc import Iterable
from dataclasses import replace

from engine.cards import RANK_NAMES, Hand
from engine.events import Kind
from engine.options import ANY_RANK, Effect, Options, Power
from engine.plays import Play, rank_trait, size_trait
from engine.position import Position
from engine.rules.rule import Group, ListOf, OnPlay, Precedence, Privilege, Reversal, Rule
from engine.sets_and_runs import natural_sets

_OWED = {"give": Kind.GAVE, "discard": Kind.DISCARDED, "purge": Kind.NAMED}
_REVERSALS = {"reverse": Reversal.DIRECTION, "revolution": Reversal.ORDER, "back": Reversal.ORDER_FOR_PILE}


def times_set_off(power: Power) -> OnPlay[int]:
    """Return a function that counts how often a play sets the power off: once for each card of its rank."""
    count = power.count
    if power.rank == ANY_RANK:
        return lambda position, play: int(play.size == count and not (play.is_run or play.jokers_alone))
    rank = RANK_NAMES.index(power.rank)
    if count:
        ranks = (rank,) * count
        return lambda position, play: count if play.ranks == ranks else 0
    return lambda position, play: (
        play.ranks.count(rank)
        if rank in play.ranks and (not play.is_run or position.rules.options.run_effects)
        else 0
    )


def rank_rule(key: str, rank: str, effect: Effect) -> Rule:
    """Build the rule for a well-known power that has an option of its own."""
    return replace(rule_of(Power(rank=rank, effect=effect)), key=key)


def rule_of(power: Power) -> Rule:
    """Build the rule that carries out a power, in the stage where its effect belongs."""
    traits = size_trait(power.count) if power.rank == ANY_RANK else rank_trait(RANK_NAMES.index(power.rank))
    rule = Rule(key=power.key, group=Group.SPECIAL_CARDS, power=power, set_off_by=traits)
    times = times_set_off(power)
    match power.effect:
        case "clear":
            return replace(rule, clears=times)
        case "skip":
            return replace(rule, skips=times)
        case "foul":
            return replace(rule, foul=times)
        case "give" | "discard" | "purge":
            kind = _OWED[power.effect]
            return replace(rule, owes=lambda position, play: (kind, times(position, play)))
        case "reverse" | "revolution" | "back":
            reversal = _REVERSALS[power.effect]
            return replace(rule, reverses=lambda position, play: reversal if times(position, play) else None)
        case "forfeit":
            return replace(
                rule,
                forfeits=lambda position, seat, play: (
                    range(position.rules.seats) if play and times(position, play) else ()
                ),
            )
        case "sweep":
            return _privileged(rule, power, times, Privilege.SWEEPS, Precedence.SWEEP)
        case "transparent":

            def fits(position: Position, play: Play) -> int:
                pile = position.pile
                if pile is None or pile.is_run or pile.size != play.size:
                    return 0
                return times(position, play)

            return _privileged(rule, power, fits, Privilege.LEAVES, Precedence.TRANSPARENT)


def _privileged(
    rule: Rule, power: Power, fits: OnPlay[int], privilege: Privilege, precedence: Precedence
) -> Rule:
    """Make a rule grant a privilege to each set that has no stand-in and that `fits` accepts."""
    cards = -1 if power.rank == ANY_RANK else 255 << 8 * RANK_NAMES.index(power.rank)

    def find(position: Position, hand: Hand) -> Iterable[Play]:
        return [play for play in natural_sets(hand & cards) if fits(position, play)] if hand & cards else ()

    def grants(position: Position, play: Play) -> Privilege | None:
        return privilege if not (play.is_run or play.stand_ins) and fits(position, play) else None

    return replace(rule, privileged=find, privilege=grants, precedence=precedence)


def _house_powers(options: Options) -> Iterable[Rule]:
    return map(rule_of, options.powers)


POWERS = Rule(key="powers", group=Group.SPECIAL_CARDS, list_of=ListOf.POWERS, stands_for=_house_powers)
RUN_EFFECTS = Rule(
    key="run_effects", group=Group.PLAYS, when=lambda options: not options.run_effects, needs=(("runs",),)
)
FIVE_SKIP = rank_rule("five_skip", "5", "skip")
EIGHT_KILL = rank_rule("eight_kill", "8", "clear")
TWOS_CLEAR = rank_rule("twos_clear", "2", "clear")
JACK_BACK = rank_rule("jack_back", "J", "back")
NINE_REVERSE = rank_rule("nine_reverse", "9", "reverse")
SEVEN_PASS = rank_rule("seven_pass", "7", "give")
TEN_DISCARD = rank_rule("ten_discard", "10", "discard")
