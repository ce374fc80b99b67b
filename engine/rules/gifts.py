"""Rules that make a player part with more cards after a play."""

from engine.rules.powers import rank_rule

SEVEN_PASS = rank_rule("seven_pass", "7", "give")
TEN_DISCARD = rank_rule("ten_discard", "10", "discard")
