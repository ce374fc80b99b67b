"""This module sorts Discord's errors into kinds of failure, and puts the bot's own refusals into words."""

import logging
from enum import Enum, auto

import aiohttp
import discord

from bot.db.database import StorageError
from bot.refusals import Refusal
from bot.text.refusals import UserError, explain_option, explain_refusal, explain_storage
from engine.options import BadOption

log = logging.getLogger(__name__)

REQUEST_SECONDS = 30
"""A request to Discord is given up after this long. By itself, discord.py would wait five minutes."""
_USUAL_WAIT_SECONDS = 10


class Failure(Enum):
    TRANSIENT = auto()
    """The request met a temporary fault: a server error, a connection reset or a timeout."""
    RATE_LIMITED = auto()
    ANSWERED_LATE = auto()
    TOKEN_DEAD = auto()
    NO_FOLLOW_UPS = auto()
    """A token has used up its own follow-ups."""
    FOLLOW_UPS_LIMITED = auto()
    """The channel has had too many follow-ups just now. `Token.wait` says when there is room again."""
    FORCED_PRIVATE = auto()
    """Discord showed a public message to one user only. Many causes, such as slow mode, are brief."""
    NOT_PRIVATE = auto()
    """Discord showed a private message to everyone, and it has been taken back."""
    MESSAGE_GONE = auto()
    NOT_AUTHOR = auto()
    MESSAGE_TOO_OLD = auto()
    CHANNEL_GONE = auto()
    NO_ACCESS = auto()
    THREAD_ARCHIVED = auto()
    THREAD_LOCKED = auto()
    REJECTED = auto()
    """Discord or AutoMod rejected the content of the message."""

    @property
    def is_transient(self) -> bool:
        """Return whether the failure is temporary, so that the same request is worth another try."""
        return self in (Failure.TRANSIENT, Failure.RATE_LIMITED, Failure.FOLLOW_UPS_LIMITED)

    @property
    def spends_token(self) -> bool:
        """Return whether the failure concerns only one interaction token, so that another may still work."""
        return self in (Failure.TOKEN_DEAD, Failure.NO_FOLLOW_UPS, Failure.FORCED_PRIVATE)


class Undelivered(Exception):
    """This is raised when a message was not delivered although Discord returned no error."""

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
# A 401 or a 403 is never retried, because Discord bans a bot that causes too many of them.
_STATUSES = {401: Failure.NO_ACCESS, 403: Failure.NO_ACCESS, 429: Failure.RATE_LIMITED}


def failure_of(error: BaseException) -> Failure:
    if isinstance(error, Undelivered):
        return error.failure
    if isinstance(error, discord.RateLimited):
        return Failure.RATE_LIMITED
    if not isinstance(error, discord.HTTPException):
        return Failure.TRANSIENT
    return _FAILURES.get(error.code) or _STATUSES.get(error.status, Failure.TRANSIENT)


def retry_after(error: discord.HTTPException) -> float:
    """Return the number of seconds for which a 429 response asks us to wait."""
    return float(error.response.headers.get("Retry-After", _USUAL_WAIT_SECONDS))


def describe(error: BaseException) -> str:
    """Describe an error for the log, without its own text, which could quote a payload or a token."""
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}"
    return error.failure.name.lower() if isinstance(error, Undelivered) else type(error).__name__


REFUSALS = (UserError, Refusal, BadOption, StorageError)


def explain(error: UserError | Refusal | BadOption | StorageError) -> str:
    """Return the words for a refusal. A database error is also logged, so that the operator can fix it."""
    match error:
        case Refusal():
            return explain_refusal(error)
        case BadOption():
            return explain_option(error)
        case StorageError():
            log.error("The database refused an action: %s", error)
            return explain_storage(error)
    return str(error)
