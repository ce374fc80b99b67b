"""This module holds the computer for each level, and the ways to ask one for a move."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from random import Random

from engine.moves import Move, move_of
from engine.players import (
    Candidate,
    Computer,
    Level,
    OutOfTime,
    easy,
    expert,
    never,
    normal,
    policy,
)
from engine.players.special_moves import pick_completion
from engine.views import SeatView


@dataclass(frozen=True)
class _Instant:
    """This kind of computer answers at once, and needs no generator."""

    chooses: Callable[[SeatView], Move]
    analyses: Callable[[SeatView], list[Candidate]]
    searches = False

    def choose(self, view: SeatView, rng: Random, out_of_time: OutOfTime = never) -> Move:
        return self.chooses(view)

    def analyse(self, view: SeatView, rng: Random, out_of_time: OutOfTime = never) -> list[Candidate]:
        return self.analyses(view)


class _Expert:
    searches = True
    choose = staticmethod(expert.choose)
    analyse = staticmethod(expert.analyse)


COMPUTERS: Mapping[Level, Computer] = {
    Level.EASY: _Instant(easy.choose, easy.analyse),
    Level.NORMAL: _Instant(normal.choose, normal.analyse),
    Level.EXPERT: _Expert(),
}


def choose(level: Level, view: SeatView, rng: Random) -> Move:
    """Return a level's move. The same view and generator always give the same move."""
    return COMPUTERS[level].choose(view, rng)


def choose_at_once(level: Level, view: SeatView) -> Move:
    """Return a level's move without any search. A level that would search plays by its network alone."""
    return policy.choose(view) if COMPUTERS[level].searches else choose(level, view, Random(0))


def completion(level: Level, view: SeatView) -> Move | None:
    """Return the move with which a computer completes a four out of turn, if it can and wants to."""
    if view.to_act:
        return None
    play = pick_completion(view.public.board, view.seat, view.hand, plans=level is not Level.EASY)
    return move_of(play) if play else None
