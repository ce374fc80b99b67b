"""Rules that clear the pile without waiting for passes."""

from engine.cards import EIGHT, TWO
from engine.legality import can_answer
from engine.plays import QUAD
from engine.rules.rule import Group, Rule

EIGHT_KILL = Rule(
    key="eight_kill", group=Group.SPECIAL_CARDS, clears=lambda position, play: EIGHT in play.ranks
)
TWOS_CLEAR = Rule(
    key="twos_clear", group=Group.SPECIAL_CARDS, clears=lambda position, play: TWO in play.ranks
)
FOUR_IN_ROW_CLEARS = Rule(
    key="four_in_row_clears",
    group=Group.CLEARING,
    needs=(("matching", "suit_order", "natural_beats_wild"),),
    clears=lambda position, play: position.in_a_row >= QUAD and position.in_a_row > play.size,
)
UNBEATABLE_CLEARS = Rule(
    key="unbeatable_clears",
    group=Group.CLEARING,
    dead_pile=lambda position: not can_answer(position, position.unseen),
)
