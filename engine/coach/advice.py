"""Choosing the reasons to give: for a hint, for a mistake, and for a move that stood out."""

from itertools import islice
from typing import NamedTuple

from engine.cards import holds
from engine.coach.drawbacks import drawbacks
from engine.coach.merits import merits
from engine.coach.prospects import Prospect
from engine.coach.reasons import Fact, Reason
from engine.moves import Move
from engine.players import Level
from engine.players.levels import choose_at_once
from engine.plays import Play
from engine.views import SeatView

_MOST_DRAWBACKS = 2
_KEEPING = {
    Fact.KEEPS_WINNER, Fact.KEEPS_HIGHER, Fact.SPARES_GROUP, Fact.KEEPS_GROUP, Fact.KEEPS_GROUP_AND_CARDS,
    Fact.SAVES_WILD, Fact.SAVES_WINNER, Fact.SAVES_STRONGEST, Fact.WOULD_BE_ANSWERED, Fact.SAVES_CARDS,
}  # fmt: skip
"""The merits that are about cards kept. They count for nothing if the other move keeps those too."""
_ECHOES = {
    Fact.STRANDS: (Fact.BEATS_NOTHING, Fact.WEAKEST, Fact.WHOLE_GROUP),
    Fact.LEAVES_WEAKEST: (Fact.WEAKEST, Fact.WHOLE_GROUP),
    Fact.MISSES_CHANCE: (Fact.WHOLE_GROUP,),
}
"""For a flaw, the merits that would only say it again."""


class Advice(NamedTuple):
    move: Move
    reason: Reason
    play: Play | None = None


def advise(view: SeatView) -> Advice:
    """A hint for the seat to act: the move that the network likes best, with no search."""
    move = Prospect(view, choose_at_once(Level.EXPERT, view))
    return Advice(move.move, next(merits(move)), move.play)


def compare(view: SeatView, better: Move, worse: Move) -> tuple[Reason | None, tuple[Reason, ...]]:
    """A merit that only the better move has, unless it would add nothing; and the worse one's flaws."""
    good, bad = Prospect(view, better), Prospect(view, worse)
    flaws = tuple(islice(drawbacks(bad, good), _MOST_DRAWBACKS))
    said = {Fact.PLAYS_LEFT, Fact.ONLY_ANSWER, *(reason.fact for reason in merits(bad))}
    said.update(*(_ECHOES.get(flaw.fact, ()) for flaw in flaws))
    named = {card for flaw in flaws for card in flaw.groups[0]}

    def adds(merit: Reason) -> bool:
        kept = [card for group in merit.groups for card in group]
        lost = named.isdisjoint(kept) and not holds(bad.left, kept)
        return merit.fact not in said and (merit.fact not in _KEEPING or lost)

    return next(filter(adds, merits(good)), None if flaws else Reason(Fact.ENDS_BETTER)), flaws
