"""The coach's review of one person's round, and their accuracy over time."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from engine.coach.reviews import Review

RECENT_REVIEWS = 10


@dataclass(frozen=True, slots=True, repr=False)
class RoundReview:
    """These fields are stored: add one only with a default, and rename none."""

    review: Review
    moves: tuple[int, ...]
    """For each verdict, how many of the round's moves came before it."""

    @property
    def choices(self) -> int:
        return sum(verdict.mattered and not verdict.forced for verdict in self.review.verdicts)

    @property
    def moments(self) -> list[int]:
        """The verdicts worth a look, in the order of play: the turning points and the best move."""
        best = self.review.best_move
        return sorted({*self.review.turning_points, *([] if best is None else [best])})


class Accuracy(NamedTuple):
    """Of one reviewed round."""

    match_id: int
    number: int
    finished_at: int
    percent: float
    choices: int
    is_kept: bool
    """Whether its review can still be opened. That of a practice round goes when its table does."""


def average(rounds: Sequence[Accuracy]) -> float:
    """A round weighs as much as it had choices, so that one left after a move or two says little."""
    return fmean([each.percent for each in rounds], [each.choices for each in rounds])
