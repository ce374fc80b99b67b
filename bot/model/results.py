"""What a finished round leaves behind."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple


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
