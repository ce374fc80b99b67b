"""Rules that turn the rank order or the direction of play around."""

from engine.cards import JACK, NINE
from engine.plays import QUAD, Play
from engine.position import Position
from engine.rules.rule import Group, Reversal, Rule


def _revolution(position: Position, play: Play) -> Reversal | None:
    options = position.rules.options
    needed = options.revolution_run if play.is_run else QUAD
    if not needed or play.size < needed:
        return None
    return Reversal.ORDER if options.revolution == "ranks" else Reversal.DIRECTION


REVOLUTION = Rule(key="revolution", group=Group.PLAYS, reverses=_revolution)
REVOLUTION_RUN = Rule(key="revolution_run", group=Group.PLAYS, needs=(("revolution",), ("runs",)))
JACK_BACK = Rule(
    key="jack_back",
    group=Group.SPECIAL_CARDS,
    reverses=lambda position, play: Reversal.ORDER_FOR_PILE if JACK in play.ranks else None,
)
NINE_REVERSE = Rule(
    key="nine_reverse",
    group=Group.SPECIAL_CARDS,
    reverses=lambda position, play: Reversal.DIRECTION if NINE in play.ranks else None,
)
