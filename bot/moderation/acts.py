"""What moderators, organisers and hosts do with their powers, as it is logged."""

from enum import StrEnum
from typing import NamedTuple

LONGEST_REASON = 150


class Kind(StrEnum):
    """These values are stored, and are in `custom_id`s."""

    REMOVE = "remove"
    BAR = "bar"
    HIDE = "hide"
    VOID = "void"
    STOP = "stop"
    DISQUALIFY = "disqualify"
    REPLAY = "replay"
    END_STAGE = "end_stage"
    CALL_OFF = "call_off"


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
    """Whoever did it was in that match or tournament, or was playing with that person."""
    state: State = State.IN_FORCE
    tournament_id: int | None = None


class LoggedAct(NamedTuple):
    id: int
    act: Act
    moderator: str
    person: str
    """Either name is empty for someone forgotten."""


class Rulings(NamedTuple):
    """What the log holds against one tournament. People are given by their ids."""

    acts: int = 0
    disqualified: frozenset[int] = frozenset()
    barred: frozenset[int] = frozenset()
    conceded: frozenset[int] = frozenset()
    """These people used a power on it, and so cannot win it."""
    void: frozenset[tuple[int, int, int]] = frozenset()
    """The stage, number and count of replays of each fixture whose match is void."""
