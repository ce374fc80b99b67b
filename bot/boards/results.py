"""This module defines the results of a finished round: placings, careers and achievements."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pydantic import BaseModel, Field

from bot.boards.highlights import Highlight
from engine.feats import Feat


class Placing(NamedTuple):
    """A placing is one seat's result in a round. Its fields are the columns of the `placings` table."""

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
    """This is true if the player was seated without a lobby and never came.

    The round does not count for them.
    """


@dataclass(frozen=True, slots=True, repr=False)
class FinishedRound:
    number: int
    scoring: str
    """This names the way of scoring. Points can be compared only between rounds scored the same way."""
    record: dict[str, Any]
    placings: tuple[Placing, ...]


@dataclass(frozen=True, slots=True)
class Awards:
    """These are the achievements and ratings that a saved result earned, for the table to announce."""

    achievements: tuple[tuple[int, str], ...] = ()
    ratings: Mapping[int, tuple[int, int]] = field(default_factory=dict)
    """At the end of a match, this maps each player's number to their rating and its change."""
    totals: Mapping[int, Mapping[int, int]] = field(default_factory=dict)
    """At the end of a match, this maps each player's number to their running total after each round."""
    highlights: tuple[Highlight, ...] = ()
    """At the end of a match, these are all its highlights, with the most remarkable first."""


class Career(BaseModel):
    """A career holds one person's lifetime stats.

    It is stored, so give a new field a default and rename none.
    """

    rounds: int = 0
    places: list[int] = Field(default_factory=list)
    """This counts how often the person has finished in each place, starting with first."""
    last_places: int = 0
    streak: int = 0
    best_streak: int = 0
    feats: dict[str, int] = Field(default_factory=dict)
    achievements: list[str] = Field(default_factory=list)

    def count(self, placing: Placing, seats: int, rivals: str | None) -> list[str]:
        """Add a round to the career, and return the achievements that it unlocked.

        `rivals` is the computers' level, or None if the round was against humans.
        """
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
