"""A reason: one fact about a move, with the cards that it concerns."""

from dataclasses import dataclass
from enum import StrEnum, auto


class Fact(StrEnum):
    """These values are stored: never rename one."""

    ENDS_BETTER = auto()


@dataclass(frozen=True, slots=True)
class Reason:
    fact: Fact
    cards: str = ""
    """In record form. Each fact says which cards these are."""
    number: int = 0
