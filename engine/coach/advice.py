"""Choosing the reasons to give: for a hint, for a mistake, and for a move that stood out."""

from itertools import islice
from typing import NamedTuple

from engine.coach.drawbacks import drawbacks
from engine.coach.merits import merits
from engine.coach.prospects import Prospect
from engine.coach.reasons import Fact, Reason
from engine.moves import Move
from engine.players import DEFAULT_LEVEL
from engine.players.levels import choose_at_once
from engine.plays import Play
from engine.views import SeatView

_MOST_DRAWBACKS = 2


class Advice(NamedTuple):
    move: Move
    reason: Reason
    play: Play | None = None


def advise(view: SeatView) -> Advice:
    """A hint for the seat to act. It never searches."""
    move = Prospect(view, choose_at_once(DEFAULT_LEVEL, view))
    return Advice(move.move, next(merits(move)), move.play)


def compare(view: SeatView, better: Move, worse: Move) -> tuple[Reason, tuple[Reason, ...]]:
    """What the better move has that the worse one lacks, and what is wrong with the worse one."""
    good, bad = Prospect(view, better), Prospect(view, worse)
    flaws = tuple(islice(drawbacks(bad, good), _MOST_DRAWBACKS))
    shared = {reason.fact for reason in merits(bad)} | {Fact.PLAYS_LEFT, Fact.ONLY_ANSWER}
    own = [reason for reason in merits(good) if reason.fact not in shared]
    # A merit about the cards that a flaw has just named would only say the same again.
    named = {flaw.cards for flaw in flaws if flaw.cards}
    fresh = (reason for reason in own if reason.cards not in named)
    return next(fresh, own[0] if own else Reason(Fact.ENDS_BETTER)), flaws
