"""The edit queue orders the requests by token, which compete for the processor and for no rate limit."""

import time
from collections import OrderedDict, deque
from collections.abc import Callable

from bot.runtime.timers import Timer
from cogs.delivery.rate_limiter import Priority

_LATE_SECONDS = 0.25
_LATE_JOBS = 50
"""This many late jobs are a sign of strain. One pause of the process makes fewer late at a few tables."""
STRAIN_SECONDS = 30


class EditQueue:
    """This starts urgent jobs at once, and edits and chores one at each turn of the event loop.

    An answer needs about ten turns, so short turns keep it prompt however many messages are out of date.
    """

    def __init__(self) -> None:
        self._edits: OrderedDict[Callable[[], None], float] = OrderedDict()
        self._chores: OrderedDict[Callable[[], None], float] = OrderedDict()
        """Each queue maps a job to the time at which it was queued."""
        self._late: deque[float] = deque(maxlen=_LATE_JOBS)
        self._timer = Timer()

    @property
    def strained(self) -> bool:
        """Say whether the process is behind. A long queue and a late event loop both make jobs late."""
        return len(self._late) == _LATE_JOBS and time.monotonic() - self._late[0] < STRAIN_SECONDS

    def submit(self, priority: Priority, start: Callable[[], None]) -> None:
        if priority < Priority.EDIT:
            start()
            return
        (self._edits if priority is Priority.EDIT else self._chores)[start] = time.monotonic()
        if not self._timer.pending:
            self._timer.set(0, self._release)

    def promote(self, priority: Priority, start: Callable[[], None]) -> None:
        """If `start` is waiting behind jobs of this priority, submit it again."""
        for queued_as, queue in (Priority.EDIT, self._edits), (Priority.DELETE, self._chores):
            if priority < queued_as and queue.pop(start, None) is not None:
                self.submit(priority, start)

    def _release(self) -> None:
        if queue := self._edits or self._chores:
            start, queued_at = queue.popitem(last=False)
            if (now := time.monotonic()) - queued_at > _LATE_SECONDS:
                self._late.append(now)
            if self._edits or self._chores:
                self._timer.set(0, self._release)
            start()
