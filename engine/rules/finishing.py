"""These rules act when a player goes out."""

from engine.options import Power
from engine.plays import Play
from engine.position import Position
from engine.rules.powers import times_set_off
from engine.rules.privileges import is_trump
from engine.rules.rule import Group, Rule, Upset

_eights = times_set_off(Power(rank="8", effect="foul"))


def _forbidden(position: Position, play: Play) -> bool:
    """Say whether a play holds a joker, the strongest rank or a clearing 8, or is a trump."""
    strongest = position.rules.shapes.order[0 if position.reversed else -1]
    eight = position.rules.options.eight_kill and bool(_eights(position, play))
    return play.has_joker or strongest in play.ranks or eight or is_trump(position, play)


def _gekokujo(position: Position, seat: int) -> Upset | None:
    """Reverse last round's order, if the seat that came last has gone out first."""
    return Upset(order=position.previous[::-1]) if position.previous[-1:] == (seat,) else None


def _capital_fall(position: Position, seat: int) -> Upset | None:
    """Demote last round's winner, if they still hold cards when another seat goes out first."""
    reigning = position.previous and position.still_in >> position.previous[0] & 1
    return Upset(falls=position.previous[0]) if reigning else None


FORBIDDEN_FINISH = Rule(key="forbidden_finish", group=Group.FINISHING, foul=_forbidden)
GEKOKUJO = Rule(key="gekokujo", group=Group.FINISHING, first_out=_gekokujo)
CAPITAL_FALL = Rule(key="capital_fall", group=Group.FINISHING, first_out=_capital_fall)
