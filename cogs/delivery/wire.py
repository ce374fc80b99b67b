"""Between our screens and discord.py: what to hand it, and what its errors mean."""

import io
from enum import Enum, auto
from typing import Any

import aiohttp
import discord

from cogs.screens.kit import Component, Screen

REQUEST_SECONDS = 30
"""discord.py would wait five minutes for an answer."""
REQUEST_ERRORS = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)
NO_MENTIONS = discord.AllowedMentions.none()


class _Drawing(discord.ui.LayoutView):
    """A view for drawing only. It is never stored or timed out; `cogs.desk` routes the presses."""

    def __init__(self, screen: Screen) -> None:
        super().__init__(timeout=None)
        self._screen = screen
        self.stop()

    def to_components(self) -> list[Component]:
        return self._screen.components

    def has_components_v2(self) -> bool:
        return not self._screen.content


class _Token(discord.Webhook):
    __slots__ = ()

    def _create_message(self, data: Any, **_: Any) -> discord.Object:
        """Only a hand's id is ever wanted, so the rest of each reply is left unparsed."""
        return discord.Object(data["id"])


def token_of(interaction: discord.Interaction) -> discord.Webhook:
    """Like `interaction.followup`."""
    token = _Token.partial(interaction.application_id, interaction.token, client=interaction.client)
    token.type = discord.WebhookType.application
    return token


def arguments(
    screen: Screen, *, editing: bool, mentions: discord.AllowedMentions = NO_MENTIONS
) -> dict[str, Any]:
    """The keyword arguments with which any of discord.py's methods sends a screen, or edits to it."""
    given: dict[str, Any] = {"view": _Drawing(screen), "allowed_mentions": mentions}
    if screen.content:
        given["content"] = screen.content
    if screen.uploads:
        given["attachments" if editing else "files"] = [
            discord.File(io.BytesIO(upload.content), upload.name, description=upload.description)
            for upload in screen.uploads
        ]
    return given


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
