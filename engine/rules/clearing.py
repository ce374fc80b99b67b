"""Rules that clear the pile without waiting for passes."""

from engine.cards import Hand
from engine.legality import can_answer
from engine.plays import QUAD
from engine.position import Position
from engine.rules.powers import rank_rule
from engine.rules.rule import Group, Rule

PASS_LOCKS_OUT = Rule(key="pass_locks_out", group=Group.CLEARING, locks_out=lambda position: True)
ANSWER_OWN_PLAY = Rule(key="answer_own_play", group=Group.CLEARING, encore=lambda position: True)
CLEAR_AFTER = Rule(
    key="clear_after",
    group=Group.CLEARING,
    passes_clear=lambda position: position.passed.bit_count() >= position.rules.options.clear_after,
)
FIVE_SKIP = rank_rule("five_skip", "5", "skip")
PASS_FORFEIT = Rule(
    key="pass_forfeit",
    group=Group.PARTY,
    forfeits=lambda position, seat, play: () if play else (seat,),
)


def is_unbeatable(position: Position, cards: Hand | None = None) -> bool:
    """Whether no seat, now or later, could answer the pile from these cards, or else from all unseen."""
    cards = position.unseen if cards is None else cards
    if position.locks and (lasting := position.lasting_locks()) is not position.locks:
        position = position.copy()
        position.locks = lasting
    if can_answer(position, cards):
        return False
    return not (position.rules.out_of_turn and _can_cut_in(position, cards))


def _can_cut_in(position: Position, cards: Hand) -> bool:
    return any(any(find(position, cards)) for _, find in position.rules.out_of_turn)


EIGHT_KILL = rank_rule("eight_kill", "8", "clear")
TWOS_CLEAR = rank_rule("twos_clear", "2", "clear")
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
