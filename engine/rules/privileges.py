"""These rules let a play go on a pile whatever the pile's shape, strength or lock.

Such a play is privileged.
"""

from collections.abc import Iterable

from engine.cards import JOKER_RANK, KING, ONE, SPADES, THREE, Hand, Rank, card_of, mask_of
from engine.plays import QUAD, Play, rank_trait
from engine.position import Position
from engine.rules.rule import Group, ListOf, Precedence, Privilege, Rule
from engine.sets_and_runs import natural_sets, natural_sets_of

_SPADE_THREE = ONE[card_of(THREE, SPADES)]
_SPADE_THREES = mask_of([card_of(THREE, SPADES)])


def is_trump(position: Position, play: Play) -> bool:
    return not (play.is_run or play.stand_ins or play.cards & ~position.rules.trumps)


def _on_lone_joker(position: Position) -> bool:
    return position.pile is not None and position.pile.has_joker and position.pile.size == 1


def _spade_threes(position: Position, hand: Hand) -> Iterable[Play]:
    return natural_sets(_SPADE_THREE) if hand & _SPADE_THREES and _on_lone_joker(position) else ()


def _spade_three(position: Position, play: Play) -> Privilege | None:
    return Privilege.SWEEPS if play.cards == _SPADE_THREE and _on_lone_joker(position) else None


def _completions(position: Position, hand: Hand) -> Iterable[Play]:
    """Return the sets in a hand that would make up four in a row of the pile's rank."""
    pile = position.pile
    if pile is None or not hand >> 8 * pile.ranks[0] & 255 or pile.is_run or pile.jokers_alone:
        return ()
    lacking = QUAD - position.in_a_row
    return natural_sets_of(hand, pile.ranks[0], lacking) if lacking > 0 else ()


def _completions_on_turn(position: Position, hand: Hand) -> Iterable[Play]:
    return () if position.turn == position.owner else _completions(position, hand)


def _completion(position: Position, play: Play) -> Privilege | None:
    return Privilege.SWEEPS if play in _completions_on_turn(position, play.cards) else None


def social_rank(seats: int) -> Rank | None:
    """Return the rank whose number equals the number of seats, if there is one."""
    rank = THREE + seats - 3
    return rank if rank <= KING else None


def _is_social(position: Position, play: Play) -> bool:
    return not play.is_run and play.ranks[0] == social_rank(position.rules.seats)


def _socials(position: Position, hand: Hand) -> Iterable[Play]:
    rank = social_rank(position.rules.seats)
    if rank is None or position.rules.options.social != "playable":
        return ()
    return natural_sets_of(hand, rank, 0)


def _social(position: Position, play: Play) -> Privilege | None:
    playable = position.pile is not None and position.rules.options.social == "playable"
    return Privilege.LEAVES if playable and not play.stand_ins and _is_social(position, play) else None


def _toast(position: Position, seat: int, play: Play | None) -> Iterable[int]:
    return range(position.rules.seats) if play and _is_social(position, play) else ()


TRUMPS = Rule(
    key="trumps",
    list_of=ListOf.CARDS,
    group=Group.CARDS,
    privileged=lambda position, hand: natural_sets(hand & position.rules.trumps),
    privilege=lambda position, play: Privilege.SWEEPS if is_trump(position, play) else None,
    precedence=Precedence.TRUMP,
)
SPADE_THREE = Rule(
    key="spade_three",
    group=Group.CARDS,
    needs=(("jokers",),),
    singles_out=_SPADE_THREES,
    privileged=_spade_threes,
    privilege=_spade_three,
    privileged_on=rank_trait(JOKER_RANK),
    precedence=Precedence.SPADE_THREE,
)
COMPLETE_FOUR = Rule(
    key="complete_four",
    group=Group.CLEARING,
    privileged=_completions_on_turn,
    privilege=_completion,
    precedence=Precedence.COMPLETION,
    out_of_turn=_completions,
)
SOCIAL = Rule(key="social", group=Group.PARTY, privileged=_socials, privilege=_social, forfeits=_toast)
