"""Events record what happens in a round.

An `Event` is public, and a `Transfer` is known to two seats alone.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from engine.cards import Hand
from engine.plays import Play
from engine.printed_cards import Cards


class Kind(StrEnum):
    """These are the kinds of event."""

    PLAYED = "played"
    PASSED = "passed"
    SKIPPED = "skipped"
    FIRED = "fired"
    """The event's `rule` acted on the last play, for example by locking, reversing or clearing the pile."""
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
    """The seat took the worst free place because of the event's `rule`."""
    CLEARED = "cleared"
    """The pile cleared, and the seat leads."""


TURNS = (Kind.PLAYED, Kind.PASSED, Kind.GAVE, Kind.DISCARDED, Kind.NAMED)
"""An event of one of these kinds begins a move, and the events after it are what that move set off."""


class Event(NamedTuple):
    """An event is one thing that everyone at the table saw happen to a seat."""

    kind: Kind
    seat: int
    play: Play | None = None
    rule: str = ""
    number: int = 0
    """This is how many cards changed hands, or which place was taken, counting from 0."""
    to: int | None = None
    """This seat received the cards, if any changed hands."""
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
    """A transfer records which cards one seat handed to another."""

    kind: Kind
    giver: int
    taker: int
    cards: Hand


@dataclass(slots=True)
class Log:
    """A log collects the events and transfers of a move. A search passes no log, and so makes no events."""

    events: list[Event] = field(default_factory=list)
    transfers: list[Transfer] = field(default_factory=list)
