"""This module describes how long a match lasts, in rounds, points or minutes, and estimates its duration."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias, get_args

from engine.options import Options
from engine.rules import CATALOGUE
from engine.scoring import points_by_place

Minutes: TypeAlias = Literal[10, 15, 30, 60]
MINUTES: tuple[int, ...] = get_args(Minutes)

HUMAN_SECONDS, COMPUTER_SECONDS = 6, 1.5
"""These are the seconds that a human and a computer typically take over a turn."""
_SLOW_SHARE = 0.25
"""At a slow table, a player is assumed to use this share of the turn's time limit."""
TURNS_A_SEAT = 14
_LEADERS_SHARE = 0.6
"""The leader of a match scores roughly this share of first place's points in an average round."""


class Length(NamedTuple):
    """A match ends at the first of these limits that it reaches. Zero means no limit."""

    rounds: int = 0
    target_points: int = 0
    minutes: int = 0


QUICK_MATCH = Length(minutes=15)


@dataclass(frozen=True, slots=True)
class MatchClock:
    """This holds the playing time that a timed match has measured so far. It is saved with its table."""

    read_at: float = 0
    """This is when the clock was last updated, in Unix time."""
    played: float = 0
    """This many seconds of play have counted towards the match's time limit."""
    thinking: Mapping[int, tuple[int, float]] = field(default_factory=dict)
    """This maps each human's player number to their count of turns and the seconds counted for those."""
    called: bool = False
    """This is true once the clock has made the current round the last."""


def plays_differently(options: Options, other: Options) -> bool:
    """Return whether two sets of options differ in anything but the length of the match."""
    return not all(CATALOGUE[key].sets_length for key in options.differences(other))


def expected_seconds(options: Options, length: Length, humans: int, computers: int, slow_turn: int) -> float:
    """Estimate the seconds that a match's rounds or points will take, or return 0 if it has neither limit.

    `slow_turn` is the turn limit at a slow table, and 0 at any other.
    """
    best = max(points_by_place(options, humans + computers))
    to_target = length.target_points / (best * _LEADERS_SHARE) if best > 0 else 0
    limits = [max(limit, 1) for limit in (length.rounds, to_target) if limit]
    human_seconds = slow_turn * _SLOW_SHARE or HUMAN_SECONDS
    return min(limits, default=0) * TURNS_A_SEAT * (humans * human_seconds + computers * COMPUTER_SECONDS)
