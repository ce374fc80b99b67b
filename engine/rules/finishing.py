"""Rules that act when a player goes out."""

from engine.options import Power
from engine.plays import Play
from engine.position import Position
from engine.rules.powers import times_set_off
from engine.rules.privileges import is_trump
from engine.rules.rule import Group, Rule, Upset

_eights = times_set_off(Power(rank="8", effect="foul"))


def _forbidden(position: Position, play: Play) -> bool:
    strongest = position.rules.shapes.order[0 if position.reversed else -1]
    eight = position.rules.options.eight_kill and bool(_eights(position, play))
    return play.has_joker or strongest in play.ranks or eight or is_trump(position, play)


def _gekokujo(position: Position, seat: int) -> Upset | None:
    return Upset(order=position.previous[::-1]) if position.previous[-1:] == (seat,) else None


def _capital_fall(position: Position, seat: int) -> Upset | None:
    reigning = position.previous and position.still_in >> position.previous[0] & 1
    return Upset(falls=position.previous[0]) if reigning else None


FORBIDDEN_FINISH = Rule(key="forbidden_finish", group=Group.FINISHING, foul=_forbidden)
GEKOKUJO = Rule(key="gekokujo", group=Group.FINISHING, first_out=_gekokujo)
CAPITAL_FALL = Rule(key="capital_fall", group=Group.FINISHING, first_out=_capital_fall)
