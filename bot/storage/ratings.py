"""Skill ratings, from the order in which humans finish."""

from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import PlackettLuce

PROVISIONAL_ROUNDS = 30
_MODEL = PlackettLuce()


class Skill(NamedTuple):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma

    @property
    def rating(self) -> int:
        """A cautious estimate, so that one lucky evening does not top the board. It starts at 1,000."""
        return round(1000 + 20 * (self.mu - 3 * self.sigma))


def rated(skills: Sequence[Skill], ranks: Sequence[int]) -> list[Skill]:
    """The skills after a round. A lower rank is better, and equal ranks tie."""
    teams = _MODEL.rate([[_MODEL.rating(*skill)] for skill in skills], ranks=list(ranks))
    return [Skill(player.mu, player.sigma) for (player,) in teams]
