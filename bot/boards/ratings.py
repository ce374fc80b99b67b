"""This module works out skill ratings from the order in which humans finish a round."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeAlias

from openskill.models import PlackettLuce

from bot.boards.results import Placing

PROVISIONAL_ROUNDS = 30
"""A rating is provisional until it has this many rounds.

An index and the triggers on `scores` hold the number too, so changing it takes a migration.
"""
RATING_VERSION = 3
"""This is the version of the rating rules. Each round stores it, so that a rebuild changes no old result.

Under version 1, absent players came last for everyone and removed players did not count. Under versions 1 and
2, a round with no points was rated.
"""
_MODEL = PlackettLuce()

Field: TypeAlias = tuple[tuple[int, int], ...]
"""A field lists the people against whom someone is rated in a round, each as an id and a rank."""


class Skill(NamedTuple):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma

    @property
    def rating(self) -> int:
        """Return the rating that boards show, which starts at 1,000.

        It is a cautious estimate of the skill, so that one lucky evening does not top the board.
        """
        return round(1000 + 20 * (self.mu - 3 * self.sigma))


def rated(skills: Sequence[Skill], ranks: Sequence[int]) -> list[Skill]:
    """Return the players' skills after a round. A lower rank is better, and equal ranks tie."""
    teams = _MODEL.rate([[_MODEL.rating(*skill)] for skill in skills], ranks=list(ranks))
    return [Skill(player.mu, player.sigma) for (player,) in teams]


def field_of(own: Placing, placings: Sequence[Placing], version: int) -> Field:
    """Return the people and ranks from which one player's new rating is worked out.

    An absent player comes last only in their own rating: the others still have to beat that seat. A removed
    player's seat counts only against those who finish behind it, so that a removal helps nobody.
    """

    def rank(placing: Placing) -> int:
        return len(placings) if placing.absent and (placing is own or version == 1) else placing.place

    return tuple(
        sorted(
            (placing.person_id, rank(placing))
            for placing in placings
            if placing.person_id
            and not placing.no_show
            and (not placing.removed or (version > 1 and placing.place < rank(own)))
        )
    )


def skills_after(field: Field, before: Mapping[int, Skill]) -> dict[int, Skill]:
    people, ranks = zip(*field, strict=True)
    return dict(zip(people, rated([before[person] for person in people], ranks), strict=True))
