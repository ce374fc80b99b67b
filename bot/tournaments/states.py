"""The states that a tournament and its entrants can be in. Their values are saved."""

from enum import StrEnum


class Format(StrEnum):
    NIGHT = "night"
    KNOCKOUT = "knockout"
    LEAGUE = "league"


class Progress(StrEnum):
    SIGN_UP = "sign_up"
    RUNNING = "running"
    FINISHED = "finished"
    CANCELLED = "cancelled"


class Status(StrEnum):
    IN = "in"
    DROPPED = "dropped"
    """They withdrew or did not play, and are not seated until they come back."""
    DISQUALIFIED = "disqualified"
