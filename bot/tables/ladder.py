"""This module sets up the ladder's matches, and holds what a person has made of them."""

from dataclasses import dataclass
from typing import NamedTuple

from engine.options import PRESETS
from engine.players.rungs import RUNGS
from engine.rules import lasting

PRESET = "president"
ROUNDS = 3
OPTIONS = PRESETS[PRESET].changed(lasting(ROUNDS))
"""Every server's ladder has these rules, so that a rung means the same everywhere."""

CAST = ((2, 5), (6, 14), (8, 0), (15, 12), (4, 3), (9, 10), (7, 11), (13, 1))
"""Each rung has a character, and a friend who plays as well. They are indexes of `bot.text.computers`."""
SEATS = 3


def character_of(rung: int) -> int:
    return CAST[rung - 1][0]


class RungRecord(NamedTuple):
    """This is how a person has done against one rung. A match that is still open is neither won nor lost."""

    wins: int = 0
    losses: int = 0


@dataclass(frozen=True, slots=True)
class Climb:
    """A climb is one person's record against each rung, from the lowest up."""

    records: tuple[RungRecord, ...] = (RungRecord(),) * len(RUNGS)
    playing: int = 0
    """This is the rung of their open match, or 0 if they have none."""

    @property
    def beaten(self) -> int:
        """Return the highest rung that they have beaten, or 0."""
        return max((rung for rung, record in enumerate(self.records, 1) if record.wins), default=0)

    @property
    def highest_open(self) -> int:
        return min(self.beaten + 1, len(RUNGS))

    @property
    def has_begun(self) -> bool:
        return bool(self.playing) or any(map(any, self.records))


class Climber(NamedTuple):
    """A climber is one row of a server's ladder board."""

    rank: int
    person_id: int
    name: str
    beaten: int
    matches: int
    """They took this many matches to beat all those rungs for the first time."""
