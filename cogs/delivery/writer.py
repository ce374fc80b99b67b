"""Each message has one writer, which makes one request at a time and sends only the newest state."""

import asyncio
import logging
from abc import ABC, abstractmethod
from collections.abc import Callable

from bot.runtime.timers import Timer
from cogs.core.errors import REQUEST_ERRORS, REQUEST_SECONDS, Failure, describe, failure_of
from cogs.delivery.rate_limiter import Priority
from cogs.delivery.services import DeliveryServices

log = logging.getLogger(__name__)

_BACKOFF_SECONDS = (1, 5, 15, 30, 60, 120, 300)


class Writer(ABC):
    """A writer keeps no queue and no idle task. `wake` starts a task if a request is due."""

    def __init__(self, services: DeliveryServices, *, paced: bool = True) -> None:
        """A writer is `paced` if its requests count against the global limit."""
        self.services = services
        self.busy = False
        self.on_written: Callable[[], None] | None = None
        """This is called after each request, whether or not it succeeded."""
        self._paced = paced
        self._rest = Timer()
        self._failures = 0

    @abstractmethod
    def due(self) -> Priority | None:
        """Give the priority of the next request, or None if none is needed."""

    @abstractmethod
    async def write(self) -> None:
        """Make the one request that is due now, if one still is."""

    @abstractmethod
    def recover(self, failure: Failure) -> bool:
        """Take in a failed request. Give True if that changed what is due, so that no wait is needed."""

    @property
    def healthy(self) -> bool:
        return not self._failures

    def wake(self) -> None:
        if self._rest.pending and not self.busy:
            return
        if (priority := self.due()) is None:
            return
        queue = self.services.rate_limiter if self._paced else self.services.edit_queue
        if self.busy:
            queue.promote(priority, self._start)
        else:
            self.busy = True
            queue.submit(priority, self._start)

    def rest(self, seconds: float) -> None:
        """Make no request for some seconds."""
        if seconds:
            self._rest.set(seconds, self.wake)

    def hurry(self) -> None:
        """End any rest, and wake."""
        self._rest.cancel()
        self.wake()

    def close(self) -> None:
        self._rest.cancel()

    def _start(self) -> None:
        self.services.background.run(self._run())

    async def _run(self) -> None:
        try:
            async with self.services.monitor.deadline() if self._paced else asyncio.timeout(REQUEST_SECONDS):
                await self.write()
        except REQUEST_ERRORS as error:
            failure = failure_of(error)
            log.warning("%s: %s (%s)", type(self).__name__, failure.name.lower(), describe(error))
            self._failures += 1
            recovered = self.recover(failure)
            if recovered and (failure.spends_token or failure is Failure.FOLLOW_UPS_LIMITED):
                self._failures -= 1  # Tokens run out or make their own wait, so this cannot spin.
            elif not recovered or self._failures > 2:
                if self._failures > len(_BACKOFF_SECONDS):
                    return  # The next change tries again.
                self.rest(_BACKOFF_SECONDS[self._failures - 1])
        else:
            self._failures = 0
        finally:
            self.busy = False
            self.services.rate_limiter.finished(self._start)
        self.wake()
        if self.on_written:
            self.on_written()
