"""What happens in a round. An `Event` is public; a `Transfer` is known to its two seats alone."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from engine.cards import Cards, Hand
from engine.plays import Play


class Kind(StrEnum):
    PLAYED = "played"
    PASSED = "passed"
    SKIPPED = "skipped"
    FIRED = "fired"
    """`rule` acted on the last play: it let it through, locked, reversed, cleared or skipped."""
    FORFEIT = "forfeit"
    PAID_TRIBUTE = "paid_tribute"
    RETURNED = "returned"
    GAVE = "gave"
    DISCARDED = "discarded"
    NAMED = "named"
    """The seat named the ranks of `cards`."""
    PURGED = "purged"
    """The seat discarded `cards`, since their ranks were named."""
    WENT_OUT = "went_out"
    DEMOTED = "demoted"
    """The seat took the worst free place because of `rule`."""
    CLEARED = "cleared"
    """The pile cleared, and the seat leads."""


TURNS = (Kind.PLAYED, Kind.PASSED, Kind.GAVE, Kind.DISCARDED, Kind.NAMED)
"""Each of these is the first event of a move, and the events after it are what that move set off."""


class Event(NamedTuple):
    kind: Kind
    seat: int
    play: Play | None = None
    rule: str = ""
    number: int = 0
    """How many cards changed hands, or the place taken, counting from 0."""
    to: int | None = None
    cards: Hand = 0
    """These are the cards that were discarded face up, or a card of each rank that was named."""

    def __repr__(self) -> str:
        details = [f"seat {self.seat}", self.kind]
        if self.play or self.cards:
            details.append(str(self.play or Cards(self.cards)))
        if self.to is not None:
            details.append(f"{self.number} to seat {self.to}")
        if self.rule:
            details.append(f"({self.rule})")
        return f"<Event {' '.join(details)}>"


def piles_cleared(events: Iterable[Event]) -> int:
    return [event.kind for event in events].count(Kind.CLEARED)


class Transfer(NamedTuple):
    kind: Kind
    giver: int
    taker: int
    cards: Hand


@dataclass(slots=True)
class Log:
    """Collects what a step does. A search passes none, and pays for none."""

    events: list[Event] = field(default_factory=list)
    transfers: list[Transfer] = field(default_factory=list)
