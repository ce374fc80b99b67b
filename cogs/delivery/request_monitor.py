"""The monitor sees whether writes to channels get through, and waits out Discord's global limit."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress

import aiohttp
import discord
import orjson

from bot.runtime.discord_internals import end_global_limit, trace_requests
from bot.runtime.timers import Timer
from cogs.core.errors import REQUEST_ERRORS, REQUEST_SECONDS, failure_of
from cogs.delivery.rate_limiter import RateLimiter

_FORGOTTEN_AFTER_SECONDS = 6 * 60
"""This is longer than a writer's longest rest, so a failure this old is no longer being retried."""


class RequestMonitor:
    """This times each global 429, and lets discord.py's requests go when it is over.

    discord.py stops every request until the one that was refused has slept it out. If that one is cancelled
    meanwhile, nothing else would ever let the others go.
    """

    def __init__(self, client: discord.Client, rate_limiter: RateLimiter) -> None:
        self._client = client
        self._rate_limiter = rate_limiter
        self._limit = Timer()
        self._limited_from = self._limited_until = 0.0
        self._failing_since: float | None = None
        self._failed_at = 0.0
        self.trace = aiohttp.TraceConfig()
        """This traces the client's session, because discord.py tells nobody of a 429."""
        self.trace.on_request_end.append(self._answered)
        trace_requests(client, self.trace)

    @asynccontextmanager
    async def deadline(self) -> AsyncIterator[None]:
        """Limit the time of a request that is made with the bot's own token."""
        try:
            async with asyncio.timeout(REQUEST_SECONDS):
                yield
        except TimeoutError:
            if not self._limit.pending:
                self._resume()
            raise

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Surround one request to a channel. Even a refusal shows that requests get through."""
        started_at = time.monotonic()
        try:
            yield
        except (*REQUEST_ERRORS, asyncio.CancelledError) as error:  # Its deadline cancels it.
            if not failure_of(error).is_transient:
                self._failing_since = None
            else:
                if not self._is_failing():
                    self._failing_since = started_at
                self._failed_at = time.monotonic()
            raise
        self._failing_since = None

    def trouble(self) -> str | None:
        """Say why channels are not being written to, if that lasts longer than one request may take."""
        if self._limit.pending and self._limited_until - self._limited_from > REQUEST_SECONDS:
            left = max(self._limited_until - time.monotonic(), 0)
            return f"Discord's global rate limit holds up channel writes for {left:.0f} more seconds"
        if self._is_failing() and time.monotonic() - (self._failing_since or 0) > REQUEST_SECONDS:
            return "channel writes keep failing"
        return None

    def close(self) -> None:
        self._limit.cancel()

    def _is_failing(self) -> bool:
        return (
            self._failing_since is not None and time.monotonic() - self._failed_at < _FORGOTTEN_AFTER_SECONDS
        )

    async def _answered(
        self, _session: object, _context: object, request: aiohttp.TraceRequestEndParams
    ) -> None:
        # Interactions' tokens are outside the global limit.
        if request.response.status == 429 and "Authorization" in request.headers:
            with suppress(ValueError, LookupError, TypeError):  # The reply may be a proxy's own page.
                told = orjson.loads(await request.response.read())
                if told["global"]:
                    self._hold(float(told["retry_after"]))

    def _hold(self, seconds: float) -> None:
        now = time.monotonic()
        if not self._limit.pending:
            self._limited_from = self._limited_until = now
        self._limited_until = max(self._limited_until, now + seconds)
        self._rate_limiter.pause()
        self._limit.set(self._limited_until - now, self._resume)

    def _resume(self) -> None:
        end_global_limit(self._client)
        self._rate_limiter.resume()
