"""What moderators do, as it is logged."""

from enum import StrEnum
from typing import NamedTuple

LONGEST_REASON = 150


class Kind(StrEnum):
    """These values are stored, and are in `custom_id`s."""

    REMOVE = "remove"
    BAR = "bar"
    HIDE = "hide"
    VOID = "void"


class State(StrEnum):
    IN_FORCE = "in force"
    UNDONE = "undone"
    OVER = "over"
    """Its time ran out."""
    UNDO = "undo"
    """It is the undoing of an earlier act of its kind."""


class Act(NamedTuple):
    """The columns of `acts`."""

    guild_id: int
    kind: Kind
    moderator_id: int | None
    """None once they are forgotten."""
    at: int
    reason: str
    person_id: int | None = None
    match_id: int | None = None
    until: int | None = None
    played: bool = False
    """The moderator played in that match, or was at a table with that person."""
    state: State = State.IN_FORCE


class LoggedAct(NamedTuple):
    id: int
    act: Act
    moderator: str
    person: str
    """Either name is empty for someone forgotten."""
