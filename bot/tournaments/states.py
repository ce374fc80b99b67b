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
    """They are disqualified, or barred from the server."""


class Cancellation(StrEnum):
    """Why a tournament was called off."""

    ORGANISER = "organiser"
    TOO_FEW = "too_few"
    NEGLECTED = "neglected"
    """It was never begun, or was left paused."""
    MISSED = "missed"
    """The bot was down until long after its start."""
    CHANNEL_GONE = "channel_gone"
    NOT_ALLOWED = "not_allowed"
    """At its start, the server's settings allowed no tournament in its channel."""


class Trouble(StrEnum):
    """Why no thread could be made."""

    NO_PERMISSION = "no_permission"
    THREAD_LIMIT = "thread_limit"
    CHANNEL_GONE = "channel_gone"
    """The tournament's own channel, so it is called off."""
    UNREACHABLE = "unreachable"
