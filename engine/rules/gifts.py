"""Rules that make a player part with more cards after a play."""

from engine.cards import SEVEN, TEN
from engine.events import Kind
from engine.rules.rule import Group, Rule

SEVEN_PASS = Rule(
    key="seven_pass",
    group=Group.SPECIAL_CARDS,
    owes=lambda position, play: (Kind.GAVE, play.ranks.count(SEVEN)),
)
TEN_DISCARD = Rule(
    key="ten_discard",
    group=Group.SPECIAL_CARDS,
    owes=lambda position, play: (Kind.DISCARDED, play.ranks.count(TEN)),
)
