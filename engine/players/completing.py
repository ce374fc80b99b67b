"""Whether to complete a four out of turn."""

from engine.cards import Hand
from engine.legality import plays_out_of_turn
from engine.players.fouls import leads_to_foul
from engine.players.planning import planner
from engine.plays import Play
from engine.position import Position


def pick(position: Position, seat: int, hand: Hand, plans: bool) -> Play | None:
    """A completion that leads to no foul. A seat that `plans` will not break up a run for it."""
    for play in plays_out_of_turn(position, seat, hand):
        if position.rules.foul and leads_to_foul(position, hand, play):
            continue
        plan = planner(position.rules).plan
        if not plans or len(plan(hand - play.cards)) <= len(plan(hand)):
            return play
    return None
