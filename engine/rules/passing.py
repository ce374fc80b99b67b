"""Rules about passes and skips."""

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
