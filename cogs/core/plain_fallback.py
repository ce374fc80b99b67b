"""This module resends a message that Discord or AutoMod rejected, without emojis or users' own text."""

import logging
from collections.abc import Awaitable, Callable
from typing import TypeVar

import discord

from bot.text.render_options import PLAIN, RenderOptions
from cogs.core.errors import Failure, describe, failure_of

log = logging.getLogger(__name__)

T = TypeVar("T")

_MOST_PLAIN_WRITES = 16


class PlainFallback:
    """This decides when a message is drawn plainly, with no emojis or users' text, after a rejection.

    A name that AutoMod blocks would have every edit rejected, so each rejection in a row doubles the number
    of plain writes before the full message is tried again.
    """

    def __init__(self) -> None:
        self._left = 0
        """This many plain writes are still to be made."""
        self._streak = 0
        """This many plain writes followed the latest rejection. It is 0 once a full message is taken."""

    async def send(self, request: Callable[[RenderOptions], Awaitable[T]], usual: RenderOptions) -> T:
        """Make a request, and make it again plainly if it is rejected. Any other failure is raised."""
        while True:
            try:
                answer = await request(self.render(usual))
            except discord.HTTPException as error:
                if not self.recover(failure_of(error)):
                    raise
                log.warning("A request was rejected, and is made again plainly (%s)", describe(error))
            else:
                self.written()
                return answer

    # A caller that can make only one request at a time uses the three methods below in place of `send`.

    def render(self, usual: RenderOptions) -> RenderOptions:
        return PLAIN if self._left else usual

    def recover(self, failure: Failure) -> bool:
        """Record a failure, and return whether the request should be made again as plain text."""
        if failure is not Failure.REJECTED or self._left:
            return False
        self._left = self._streak = min(2 * self._streak, _MOST_PLAIN_WRITES) or 1
        return True

    def written(self) -> None:
        if self._left:
            self._left -= 1
        else:
            self._streak = 0
