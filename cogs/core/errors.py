"""What Discord's errors mean."""

from enum import Enum, auto

import aiohttp
import discord

REQUEST_SECONDS = 30
"""discord.py would wait five minutes for an answer."""
REQUEST_ERRORS = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)


class Failure(Enum):
    PASSING = auto()
    """A server error, a reset or a timeout."""
    RATE_LIMITED = auto()
    ANSWERED_LATE = auto()
    TOKEN_DEAD = auto()
    MESSAGE_GONE = auto()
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
        return self in (Failure.PASSING, Failure.RATE_LIMITED)


_FAILURES = {
    10003: Failure.CHANNEL_GONE,
    10004: Failure.CHANNEL_GONE,
    10008: Failure.MESSAGE_GONE,
    10015: Failure.TOKEN_DEAD,
    10062: Failure.ANSWERED_LATE,
    30046: Failure.MESSAGE_TOO_OLD,
    40060: Failure.ANSWERED_LATE,
    50001: Failure.NO_ACCESS,
    50013: Failure.NO_ACCESS,
    50027: Failure.TOKEN_DEAD,
    50035: Failure.REJECTED,
    50083: Failure.THREAD_ARCHIVED,
    160005: Failure.THREAD_LOCKED,
    200000: Failure.REJECTED,
    240000: Failure.REJECTED,
}
# Trying again after a 401 or a 403 counts towards a ban.
_STATUSES = {401: Failure.NO_ACCESS, 403: Failure.NO_ACCESS, 429: Failure.RATE_LIMITED}


def failure_of(error: BaseException) -> Failure:
    if isinstance(error, discord.RateLimited):
        return Failure.RATE_LIMITED
    if not isinstance(error, discord.HTTPException):
        return Failure.PASSING
    return _FAILURES.get(error.code) or _STATUSES.get(error.status, Failure.PASSING)


def describe(error: BaseException) -> str:
    """An error for the log. Its own text could quote a payload, or an address with a token in it."""
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}"
    return type(error).__name__
