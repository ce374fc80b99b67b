"""What every level of computer player can do."""

from collections.abc import Callable, Iterable
from random import Random
from typing import NamedTuple, Protocol, TypeAlias

from engine.moves import Move
from engine.views import SeatView

OutOfTime: TypeAlias = Callable[[], bool]


def never() -> bool:
    return False


class Candidate(NamedTuple):
    move: Move
    score: float
    """Higher is better. Scores compare only within one analysis."""
    place: float | None = None
    """Where the seat can expect to finish, from 1, if a search had time to try the move."""
    error: float | None = None
    """The standard error of `place`."""


def best_first(candidates: Iterable[Candidate]) -> list[Candidate]:
    """Equal scores keep their order."""
    return sorted(candidates, key=lambda candidate: -candidate.score)


class Computer(Protocol):
    """The same view and generator give the same answer, unless `out_of_time` cuts a search short."""

    @property
    def searches(self) -> bool:
        """Whether it takes long enough to need a worker process."""

    def choose(self, view: SeatView, rng: Random, out_of_time: OutOfTime = never) -> Move: ...

    def analyse(self, view: SeatView, rng: Random, out_of_time: OutOfTime = never) -> list[Candidate]:
        """The moves that it weighed, best first. The first is the one that `choose` makes."""
