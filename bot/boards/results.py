"""What a finished round leaves behind: its placings, and each player's career and achievements."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pydantic import BaseModel, Field

from engine.feats import Feat


class Placing(NamedTuple):
    """How one seat did; the columns of `placings`."""

    seat: int
    player: int
    person_id: int | None
    level: str | None
    nickname: int
    place: int
    points: int
    total: int
    absent: bool
    feats: str = ""
    removed: bool = False
    no_show: bool = False
    """They were seated with no lobby and have pressed nothing, so the round does not count for them."""


@dataclass(frozen=True, slots=True, repr=False)
class FinishedRound:
    number: int
    scoring: str
    """Points are comparable only between rounds that agree on this."""
    record: dict[str, Any]
    placings: tuple[Placing, ...]


@dataclass(frozen=True, slots=True)
class Awards:
    """What a saved result earned, by player number, for the table to announce."""

    achievements: tuple[tuple[int, str], ...] = ()
    ratings: Mapping[int, tuple[int, int]] = field(default_factory=dict)
    """At the end of a match: each rating, and how much the match changed it."""
    totals: Mapping[int, Mapping[int, int]] = field(default_factory=dict)
    """At the end of a match: each running total, by round."""


class Career(BaseModel):
    """These fields are stored: add one only with a default, and rename none."""

    rounds: int = 0
    places: list[int] = Field(default_factory=list)
    """How often they finished in each place, from first."""
    last_places: int = 0
    streak: int = 0
    best_streak: int = 0
    feats: dict[str, int] = Field(default_factory=dict)
    achievements: list[str] = Field(default_factory=list)

    def count(self, placing: Placing, seats: int, rivals: str | None) -> list[str]:
        """Add a round, against computers of level `rivals` or else humans. Gives what it newly achieved."""
        self.rounds += 1
        place = seats - 1 if placing.absent else placing.place
        self.places += [0] * (seats - len(self.places))
        self.places[place] += 1
        self.last_places += place == seats - 1
        self.streak = self.streak + 1 if place == 0 else 0
        self.best_streak = max(self.best_streak, self.streak)
        feats = [] if placing.absent else placing.feats.split()
        for feat in feats:
            self.feats[feat] = self.feats.get(feat, 0) + 1
        earned = [
            key
            for key, met in ACHIEVEMENTS.items()
            if key not in self.achievements and met(self, feats, rivals)
        ]
        self.achievements += earned
        return earned


Test = Callable[[Career, list[str], str | None], bool]


def _feat(feat: Feat, times: int = 1) -> Test:
    return lambda career, feats, rivals: feats.count(feat) >= times


ACHIEVEMENTS: Mapping[str, Test] = {
    "inauguration": lambda career, feats, rivals: career.streak >= 1,
    "rags_to_riches": _feat(Feat.LAST_TO_FIRST),
    "third_term": lambda career, feats, rivals: career.streak >= 3,
    "landslide": _feat(Feat.NEVER_PASSED),
    "revolutionary": _feat(Feat.REVOLUTION),
    "restoration": _feat(Feat.COUNTER_REVOLUTION),
    "giant_killer": _feat(Feat.SPADE_THREE),
    "coup": _feat(Feat.TOPPLED),
    "crazy_eights": _feat(Feat.EIGHT_KILL, 3),
    "long_march": _feat(Feat.LONG_RUN),
    "grand_exit": _feat(Feat.BIG_FINISH),
    "machine_breaker": lambda career, feats, rivals: career.streak >= 1 and rivals == "expert",
    "elder": lambda career, feats, rivals: career.rounds >= 100,
}
