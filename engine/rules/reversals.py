"""Rules that turn the rank order or the direction of play around."""

from engine.plays import QUAD, Play, size_trait
from engine.position import Position
from engine.rules.powers import rank_rule
from engine.rules.rule import Group, Reversal, Rule


def _revolution(position: Position, play: Play) -> Reversal | None:
    options = position.rules.options
    needed = options.revolution_run if play.is_run else QUAD
    if not needed or play.size < needed:
        return None
    return Reversal.ORDER if options.revolution == "ranks" else Reversal.DIRECTION


REVOLUTION = Rule(key="revolution", group=Group.PLAYS, reverses=_revolution, set_off_by=size_trait(QUAD))
REVOLUTION_RUN = Rule(key="revolution_run", group=Group.PLAYS, needs=(("revolution",), ("runs",)))
JACK_BACK = rank_rule("jack_back", "J", "back")
NINE_REVERSE = rank_rule("nine_reverse", "9", "reverse")
