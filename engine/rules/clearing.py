"""These rules say what a pass or a skip does, and when the pile clears."""

from engine.cards import Hand
from engine.legality import can_answer
from engine.plays import QUAD
from engine.position import Position
from engine.rules.rule import Group, Rule

PASS_LOCKS_OUT = Rule(key="pass_locks_out", group=Group.CLEARING, locks_out=lambda position: True)
ANSWER_OWN_PLAY = Rule(key="answer_own_play", group=Group.CLEARING, owner_answers=lambda position: True)
CLEAR_AFTER = Rule(
    key="clear_after",
    group=Group.CLEARING,
    passes_clear=lambda position: position.passed.bit_count() >= position.rules.options.clear_after,
)
PASS_FORFEIT = Rule(
    key="pass_forfeit",
    group=Group.PARTY,
    forfeits=lambda position, seat, play: () if play else (seat,),
)


def is_unbeatable(position: Position, cards: Hand | None = None) -> bool:
    """Say whether no seat could ever answer the pile from `cards`, or by default from all unseen cards."""
    cards = position.unseen if cards is None else cards
    if position.locks and (lasting := position.lasting_locks()) is not position.locks:
        position = position.copy()
        position.locks = lasting
    if can_answer(position, cards):
        return False
    return not (position.rules.out_of_turn and _can_cut_in(position, cards))


def _can_cut_in(position: Position, cards: Hand) -> bool:
    """Say whether the cards hold a play that may be made out of turn."""
    return any(any(find(position, cards)) for _, find in position.rules.out_of_turn)


FOUR_IN_ROW_CLEARS = Rule(
    key="four_in_row_clears",
    group=Group.CLEARING,
    needs=(("matching", "suit_order", "natural_beats_wild", "bigger_sets"),),
    clears=lambda position, play: position.in_a_row >= QUAD and position.in_a_row > play.size,
)
UNBEATABLE_CLEARS = Rule(key="unbeatable_clears", group=Group.CLEARING, dead_pile=is_unbeatable)
GOING_OUT_CLEARS = Rule(
    key="going_out_clears",
    group=Group.CLEARING,
    dead_pile=lambda position: not position.hands[position.owner],
)
