"""What Discord's errors mean."""

from enum import Enum, auto

import aiohttp
import discord

REQUEST_SECONDS = 30
"""discord.py would wait five minutes for an answer."""
_USUAL_WAIT_SECONDS = 10


class Failure(Enum):
    PASSING = auto()
    """A server error, a reset or a timeout."""
    RATE_LIMITED = auto()
    ANSWERED_LATE = auto()
    TOKEN_DEAD = auto()
    NO_FOLLOW_UPS = auto()
    """A token has used up its own follow-ups."""
    FOLLOW_UPS_LIMITED = auto()
    """The channel has had too many follow-ups just now. `Token.wait` says when there is room again."""
    FORCED_PRIVATE = auto()
    """A message for everyone was shown to one user. Many of the causes, such as slow mode, are brief."""
    MESSAGE_GONE = auto()
    NOT_AUTHOR = auto()
    MESSAGE_TOO_OLD = auto()
    CHANNEL_GONE = auto()
    NO_ACCESS = auto()
    THREAD_ARCHIVED = auto()
    THREAD_LOCKED = auto()
    REJECTED = auto()
    """Discord or AutoMod will not have what the message holds."""

    @property
    def passes(self) -> bool:
        """Whether the same request is worth another try."""
        return self in (Failure.PASSING, Failure.RATE_LIMITED, Failure.FOLLOW_UPS_LIMITED)

    @property
    def spends_token(self) -> bool:
        """Whether it is about one token, so that another may still do."""
        return self in (Failure.TOKEN_DEAD, Failure.NO_FOLLOW_UPS, Failure.FORCED_PRIVATE)


class Undelivered(Exception):
    """A failure for which Discord gave no error."""

    def __init__(self, failure: Failure) -> None:
        self.failure = failure


REQUEST_ERRORS = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError, Undelivered)

_FAILURES = {
    10003: Failure.CHANNEL_GONE,
    10004: Failure.CHANNEL_GONE,
    10008: Failure.MESSAGE_GONE,
    10015: Failure.TOKEN_DEAD,
    10062: Failure.ANSWERED_LATE,
    30046: Failure.MESSAGE_TOO_OLD,
    40060: Failure.ANSWERED_LATE,
    40094: Failure.NO_FOLLOW_UPS,
    50001: Failure.NO_ACCESS,
    50005: Failure.NOT_AUTHOR,
    50013: Failure.NO_ACCESS,
    50027: Failure.TOKEN_DEAD,
    50035: Failure.REJECTED,
    50083: Failure.THREAD_ARCHIVED,
    160005: Failure.THREAD_LOCKED,
    200000: Failure.REJECTED,
    200001: Failure.REJECTED,
    240000: Failure.REJECTED,
}
# Trying again after a 401 or a 403 counts towards a ban.
_STATUSES = {401: Failure.NO_ACCESS, 403: Failure.NO_ACCESS, 429: Failure.RATE_LIMITED}


def failure_of(error: BaseException) -> Failure:
    if isinstance(error, Undelivered):
        return error.failure
    if isinstance(error, discord.RateLimited):
        return Failure.RATE_LIMITED
    if not isinstance(error, discord.HTTPException):
        return Failure.PASSING
    return _FAILURES.get(error.code) or _STATUSES.get(error.status, Failure.PASSING)


def retry_after(error: discord.HTTPException) -> float:
    """The seconds for which a 429 asks us to wait."""
    return float(error.response.headers.get("Retry-After", _USUAL_WAIT_SECONDS))


def describe(error: BaseException) -> str:
    """An error for the log. Its own text could quote a payload, or an address with a token in it."""
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}"
    return error.failure.name.lower() if isinstance(error, Undelivered) else type(error).__name__
