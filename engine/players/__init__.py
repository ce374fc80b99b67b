"""This package holds the computer players. This module names their levels, and says what each can be asked.

Every computer chooses from one seat's view alone. `engine.players.levels` has the computer for each level.
The command line imports this module as it starts, so it imports neither the rules nor numpy.
"""

from collections.abc import Callable, Iterable
from enum import StrEnum
from random import Random
from typing import TYPE_CHECKING, NamedTuple, Protocol, TypeAlias

if TYPE_CHECKING:
    from engine.moves import Move
    from engine.views import SeatView


class Level(StrEnum):
    """These are the levels of computer player, weakest first. Their values are stored: never rename one."""

    EASY = "easy"
    NORMAL = "normal"
    EXPERT = "expert"


DEFAULT_LEVEL = Level.NORMAL
"""A computer of this level fills a seat, unless the host chooses another."""

OutOfTime: TypeAlias = Callable[[], bool]
"""A search calls such a function now and then, and stops when it returns True."""


def never() -> bool:
    """Let a search run to its end. This is the default `OutOfTime`."""
    return False


class Candidate(NamedTuple):
    """A candidate is a move that a computer considered, with how good it found the move."""

    move: "Move"
    score: float
    """A higher score is better. Scores can be compared only within one analysis."""
    place: float | None = None
    """If a search tried the move, the seat can expect to finish in this place, counting from 1."""
    error: float | None = None
    """This is the standard error of `place`."""


def best_first(candidates: Iterable[Candidate]) -> list[Candidate]:
    """Sort candidates from the highest score down. Those with equal scores keep their order."""
    return sorted(candidates, key=lambda candidate: -candidate.score)


class Computer(Protocol):
    """Every computer player has these methods.

    The same view and generator give the same answer, unless `out_of_time` cuts a search short.
    """

    @property
    def searches(self) -> bool:
        """Say whether this computer searches, and so takes long enough to need a worker process."""

    def choose(self, view: "SeatView", rng: Random, out_of_time: OutOfTime = never) -> "Move":
        """Return a legal move for the seat of `view`, which must be due to move."""

    def analyse(self, view: "SeatView", rng: Random, out_of_time: OutOfTime = never) -> list[Candidate]:
        """Return the moves that were considered, best first. The first is the one that `choose` makes."""
