"""This module defines an act: something that a moderator, an organiser or a host did, as it is logged."""

from enum import StrEnum
from typing import NamedTuple

LONGEST_REASON = 150


class Kind(StrEnum):
    """These are the kinds of moderation act. Their values are stored, and are used in `custom_id`s."""

    REMOVE = "remove"
    BAR = "bar"
    HIDE = "hide"
    VOID = "void"
    STOP = "stop"
    DISQUALIFY = "disqualify"
    REPLAY = "replay"
    END_STAGE = "end_stage"
    CALL_OFF = "call_off"
    START_EARLY = "start_early"


class State(StrEnum):
    IN_FORCE = "in force"
    UNDONE = "undone"
    OVER = "over"
    """The act had a time limit, which has passed."""
    UNDO = "undo"
    """This entry records the undoing of an earlier act of the same kind."""


class Act(NamedTuple):
    """An act is one entry in the moderation log. Its fields are the columns of the `acts` table."""

    guild_id: int
    kind: Kind
    moderator_id: int | None
    """This is the id of the person who did it, or None once they have been forgotten."""
    at: int
    reason: str
    person_id: int | None = None
    match_id: int | None = None
    until: int | None = None
    played: bool = False
    """This is true if the moderator was playing in that match or tournament, or with that person."""
    state: State = State.IN_FORCE
    tournament_id: int | None = None


class LoggedAct(NamedTuple):
    id: int
    act: Act
    moderator: str
    person: str
    """The moderator's or the person's name is empty if they have been forgotten."""


class Rulings(NamedTuple):
    """Rulings sum up the moderation log's entries about one tournament. People are given by their ids."""

    acts: int = 0
    disqualified: frozenset[int] = frozenset()
    barred: frozenset[int] = frozenset()
    conceded: frozenset[int] = frozenset()
    """These people made a ruling on the tournament, and so cannot win it."""
    void: frozenset[tuple[int, int, int]] = frozenset()
    """This holds the stage, number and count of replays of each fixture whose match is void."""
