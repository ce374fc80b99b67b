"""How long a match is, as apart from how it is played."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias, get_args

from engine.options import Options
from engine.rules import CATALOGUE
from engine.scoring import points_by_place

Minutes: TypeAlias = Literal[10, 15, 30, 60]
MINUTES: tuple[int, ...] = get_args(Minutes)

HUMAN_SECONDS, COMPUTER_SECONDS = 6, 1.5
"""A usual turn."""
_SLOW_SHARE = 0.25
"""How much of a slow turn's limit a player is taken to use."""
TURNS_A_SEAT = 14
_LEADERS_SHARE = 0.6
"""Roughly how much of first place's points the match's leader takes in a round."""


class Length(NamedTuple):
    """A match ends at the first of these that it reaches. Zero is no limit."""

    rounds: int = 0
    target_points: int = 0
    minutes: int = 0


@dataclass(frozen=True, slots=True)
class MatchClock:
    """What a timed match has measured so far. It is saved with its table."""

    read_at: float = 0
    """In Unix time."""
    played: float = 0
    """The seconds that have counted."""
    thinking: Mapping[int, tuple[int, float]] = field(default_factory=dict)
    """Each human's turns and the seconds that they counted for, by player number."""
    called: bool = False
    """Whether the clock has made this round the last."""


def plays_differently(options: Options, other: Options) -> bool:
    """Whether the play itself differs, whatever the length of the match."""
    return not all(CATALOGUE[key].sets_length for key in options.differences(other))


def expected_seconds(options: Options, length: Length, humans: int, computers: int, slow_turn: int) -> float:
    """Roughly how long its rounds or points take, or 0 if it has neither. `slow_turn` is 0 at one sitting."""
    best = max(points_by_place(options, humans + computers))
    to_target = best > 0 and length.target_points / (best * _LEADERS_SHARE)
    limits = [max(limit, 1) for limit in (length.rounds, to_target) if limit]
    human_seconds = slow_turn * _SLOW_SHARE or HUMAN_SECONDS
    return min(limits, default=0) * TURNS_A_SEAT * (humans * human_seconds + computers * COMPUTER_SECONDS)
