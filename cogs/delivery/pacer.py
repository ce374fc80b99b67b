"""Keeps the requests that count against Discord's global limit under it."""

import time
from collections import OrderedDict
from collections.abc import Callable
from enum import IntEnum
from typing import TypeAlias

from bot.tables.timers import Timer

_STEADY_SHARE = 0.9
_BURST_SHARE = 0.04
"""With the steady share, this leaves room for requests that bunch up on their way."""
_PATIENCE_SECONDS = 30
"""A request that has waited this long goes before any edit, so that nothing starves."""

_Queue: TypeAlias = OrderedDict[Callable[[], None], float]
"""Jobs, and when each was queued."""


class Priority(IntEnum):
    MENTION = 0
    POST = 1
    EDIT = 2
    DELETE = 3
    CHORE = 4


class Pacer:
    """Starts jobs by priority, then in order. A writer queues one job at most, so tables take turns."""

    def __init__(self, limit: float) -> None:
        self._rate = limit * _STEADY_SHARE
        self._burst = max(1.0, limit * _BURST_SHARE)
        self._allowance = self._burst
        self._counted_at: float | None = None
        self._queues: list[_Queue] = [OrderedDict() for _ in Priority]
        self._timer = Timer()

    def submit(self, priority: Priority, start: Callable[[], None]) -> None:
        """Call `start`, which makes one request, as soon as there is room for it."""
        self._queues[priority][start] = time.monotonic()
        if not self._timer.pending:
            self._release()

    def promote(self, priority: Priority, start: Callable[[], None]) -> None:
        """If `start` is waiting in a less urgent queue, move it to this one."""
        for queue in self._queues[priority + 1 :]:
            if queue.pop(start, None) is not None:
                self.submit(priority, start)

    def close(self) -> None:
        self._timer.cancel()

    def _release(self) -> None:
        now = time.monotonic()
        if self._counted_at is not None:
            self._allowance = min(self._burst, self._allowance + (now - self._counted_at) * self._rate)
        self._counted_at = now
        while queue := self._next_queue(now):
            if self._allowance < 1:
                self._timer.set((1 - self._allowance) / self._rate + 1e-4, self._release)
                return
            self._allowance -= 1
            start, _ = queue.popitem(last=False)
            start()

    def _next_queue(self, now: float) -> _Queue | None:
        urgent, patient = self._queues[: Priority.EDIT], self._queues[Priority.EDIT :]
        overdue = sorted((q for q in patient if q and now - _oldest(q) > _PATIENCE_SECONDS), key=_oldest)
        return next((queue for queue in (*urgent, *overdue, *patient) if queue), None)


def _oldest(queue: _Queue) -> float:
    return next(iter(queue.values()))
