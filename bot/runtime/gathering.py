"""With many tables in play, work waits a moment for more of its kind.

Jobs of one kind cost much less in a run than one by one, since their code stays in the processor's cache.
"""

import asyncio
import time

BUSY_FROM = 40
"""How many different things ask for the work in one second."""


class Gathering:
    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._askers: set[int] = set()
        self._counted_since = self._busy_until = 0.0
        self._over: asyncio.Event | None = None

    def wait(self, asker: int) -> float:
        """Count a job, and give the seconds for which it should wait. One table's bursts count once."""
        now = time.monotonic()
        if now - self._counted_since > 1:
            self._askers, self._counted_since = set(), now
        self._askers.add(asker)
        if len(self._askers) >= BUSY_FROM:
            self._busy_until = now + 2
        return self._seconds if now < self._busy_until else 0

    async def join(self, asker: int) -> None:
        """Count a job, and wait with the others. They go on in the order in which they came."""
        if (seconds := self.wait(asker)) and self._over is None:
            self._over = asyncio.Event()
            asyncio.get_running_loop().call_later(seconds, self._end, self._over)
        if self._over:
            await self._over.wait()

    def _end(self, over: asyncio.Event) -> None:
        self._over = None
        over.set()
