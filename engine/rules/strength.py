"""These rules decide whether an answer is strong enough, and when a revolution reverses the order."""

from dataclasses import replace

from engine.legality import tie_break_margin
from engine.options import Options
from engine.plays import QUAD, Play, size_trait
from engine.position import Lock, Position
from engine.rules.deal_and_match import ANY_WILD
from engine.rules.rule import Group, Reversal, Rule


def _matches(position: Position, play: Play, below: Play | None) -> bool:
    return below is not None and play.ranks == below.ranks and tie_break_margin(position, play, below) == 0


def _was_match(position: Position, play: Play) -> bool:
    return _matches(position, play, position.beaten)


def _is_match(position: Position, play: Play, _: int) -> bool:
    return _matches(position, play, position.pile)


def _match_or_pass(position: Position, play: Play) -> Lock | None:
    return Lock("matching", _is_match, one_turn=True) if _was_match(position, play) else None


def _after_a_match(options: Options) -> list[Rule]:
    """Return the rule for what follows a matching play: a skip, a clear, a lock or nothing."""
    rule = Rule(key="matching", group=Group.PLAYS)
    match options.matching:
        case "match_skips":
            return [replace(rule, skips=_was_match)]
        case "match_clears":
            return [replace(rule, clears=_was_match)]
        case "match_or_pass":
            return [replace(rule, lock=_match_or_pass)]
    return []


def _outnumbers(position: Position, play: Play) -> bool:
    assert position.pile is not None
    return position.rules.options.bigger_sets == "any" or position.strength(play) >= position.strength(
        position.pile
    )


NATURAL_BEATS_WILD = Rule(
    key="natural_beats_wild",
    group=Group.WILDS,
    needs=(ANY_WILD,),
    tie_break=lambda play, pile: bool(pile.stand_ins) - bool(play.stand_ins),
)
SUIT_ORDER = Rule(
    key="suit_order",
    group=Group.CARDS,
    suits_matter=True,
    tie_break=lambda play, pile: play.top_suit - pile.top_suit,
)
MATCHING = Rule(
    key="matching",
    group=Group.PLAYS,
    when=lambda options: options.matching != "exceed",
    allows_match=lambda position, play: True,
    stands_for=_after_a_match,
)
RUN_OVERLAP = Rule(
    key="run_overlap",
    group=Group.PLAYS,
    when=lambda options: not options.run_overlap,
    needs=(("runs",),),
    reaches=lambda play, steps: not play.is_run or steps >= play.size,
)
BIGGER_SETS = Rule(key="bigger_sets", group=Group.PLAYS, outnumbers=_outnumbers)


def _revolution(position: Position, play: Play) -> Reversal | None:
    options = position.rules.options
    needed = options.revolution_run if play.is_run else QUAD
    if not needed or play.size < needed:
        return None
    return Reversal.ORDER if options.revolution == "ranks" else Reversal.DIRECTION


REVOLUTION = Rule(key="revolution", group=Group.PLAYS, reverses=_revolution, set_off_by=size_trait(QUAD))
REVOLUTION_RUN = Rule(key="revolution_run", group=Group.PLAYS, needs=(("revolution",), ("runs",)))
