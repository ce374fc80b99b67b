"""The rate limiter keeps the requests that count against Discord's global limit under that limit."""

import asyncio
import math
import time
from collections import OrderedDict, deque
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from enum import IntEnum
from typing import TypeAlias

from bot.runtime.timers import Timer, poll_until

RISES_AT = 0.75
_HOLDS_AT = 0.5
"""The pressure begins above the first share of the limit, and lasts while demand is above the second."""
_AVERAGED_SECONDS = 10
"""Demand is averaged over this long, so that a short burst does not decide a table's venue for life."""
CALM_SECONDS = 60
"""Demand must stay low for this long before the pressure is over."""


class Pressure:
    """Pressure is high while the bot is near the global limit. New tables then open on tokens."""

    def __init__(self, limit: float) -> None:
        self._limit = limit
        self._rate = self._counted_at = self._high_until = 0.0

    @property
    def high(self) -> bool:
        return time.monotonic() < self._high_until

    def count(self) -> None:
        """Count a request that was made by channel id."""
        now = time.monotonic()
        kept = math.exp(min(self._counted_at - now, 0) / _AVERAGED_SECONDS)
        self._rate, self._counted_at = self._rate * kept + 1 / _AVERAGED_SECONDS, now
        if self._rate > self._limit * (_HOLDS_AT if now < self._high_until else RISES_AT):
            self.rise()

    def rise(self) -> None:
        self._high_until = time.monotonic() + CALM_SECONDS


_STEADY_SHARE = 0.9
_BURST_SHARE = 0.04
_LONGEST_WAY_SECONDS = 1.0
"""A request with no reply is taken to have reached Discord by then."""
_PATIENCE_SECONDS = 30
"""A request that has waited this long goes before any edit, so that nothing starves."""

_Queue: TypeAlias = OrderedDict[Callable[[], None], float]
"""A queue maps each job to the time at which it was queued."""


class Priority(IntEnum):
    MENTION = 0
    POST = 1
    EDIT = 2
    DELETE = 3
    CHORE = 4


class RateLimiter:
    """This starts jobs by priority, then in order. A writer queues one job at most, so tables take turns."""

    def __init__(self, limit: float) -> None:
        self.pressure = Pressure(limit)
        self._limit = limit
        self._rate = limit * _STEADY_SHARE
        self._burst = max(1.0, limit * _BURST_SHARE)
        self._allowance = self._burst
        self._counted_at: float | None = None
        self._queues: list[_Queue] = [OrderedDict() for _ in Priority]
        self._on_their_way: dict[Callable[[], None], float] = {}
        self._arrived: deque[float] = deque()
        """These are the times by which recent requests had arrived. Each counts for a second after that."""
        self._timer = Timer()
        self._paused = False

    def submit(self, priority: Priority, start: Callable[[], None]) -> None:
        """Call `start`, which makes one request, as soon as there is room for it."""
        self._queues[priority][start] = time.monotonic()
        if not self._timer.pending:
            self._release()

    @asynccontextmanager
    async def turn(self, priority: Priority) -> AsyncIterator[None]:
        """Wait for room for the one request that is made inside."""
        has_room = asyncio.Event()
        self.submit(priority, has_room.set)
        try:
            await poll_until(has_room.is_set)
            yield
        finally:
            self.finished(has_room.set)

    def promote(self, priority: Priority, start: Callable[[], None]) -> None:
        """If `start` is waiting in a less urgent queue, move it to this one."""
        for queue in self._queues[priority + 1 :]:
            if queue.pop(start, None) is not None:
                self.submit(priority, start)

    def finished(self, start: Callable[[], None]) -> None:
        """Note that the request that `start` made has been answered, or has failed."""
        if self._on_their_way.pop(start, None) is not None:
            self._arrived.append(time.monotonic())

    def pause(self) -> None:
        """Start nothing until `resume`, since requests would pile up inside discord.py and all go at once."""
        self._paused = True
        self.pressure.rise()

    def resume(self) -> None:
        if self._paused:
            self._paused = False
            self._release()

    def close(self) -> None:
        self._timer.cancel()

    def _release(self) -> None:
        now = time.monotonic()
        if self._counted_at is not None:
            self._allowance = min(self._burst, self._allowance + (now - self._counted_at) * self._rate)
        self._counted_at = now
        while not self._paused and (queue := self._next_queue(now)):
            if self._allowance < 1 or self._counted(now) >= self._limit:
                wait = (1 - self._allowance if self._allowance < 1 else 0.25) / self._rate
                self._timer.set(wait + 1e-3, self._release)
                return
            self._allowance -= 1
            start, _ = queue.popitem(last=False)
            self._on_their_way[start] = now
            if queue is not self._queues[Priority.CHORE]:
                self.pressure.count()
            start()

    def _counted(self, now: float) -> int:
        """Give the number of requests that Discord could count in the same second as one sent now."""
        for start, sent in list(self._on_their_way.items()):
            if now - sent > _LONGEST_WAY_SECONDS:
                self.finished(start)
        while self._arrived and now - self._arrived[0] > 1:
            self._arrived.popleft()
        return len(self._on_their_way) + len(self._arrived)

    def _next_queue(self, now: float) -> _Queue | None:
        urgent, patient = self._queues[: Priority.EDIT], self._queues[Priority.EDIT :]
        overdue = sorted((q for q in patient if q and now - _oldest(q) > _PATIENCE_SECONDS), key=_oldest)
        return next((queue for queue in (*urgent, *overdue, *patient) if queue), None)


def _oldest(queue: _Queue) -> float:
    return next(iter(queue.values()))
