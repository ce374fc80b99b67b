"""The order of the requests that need no room under the global limit, when they compete for the processor."""

import time
from collections import OrderedDict, deque
from collections.abc import Callable

from bot.runtime.gathering import Gathering
from bot.runtime.timers import Timer
from cogs.delivery.rate_limiter import Priority

GATHERING_SECONDS = 0.25
_LATE_SECONDS = GATHERING_SECONDS + 0.25
_LATE_JOBS = 50
"""More than one pause can hold up at a few tables."""
STRAIN_SECONDS = 30


class EditQueue:
    """Starts what is more urgent than an edit at once, and otherwise one job at each turn of the event loop.

    An answer needs about ten turns, so short turns keep it prompt however many messages are out of date.
    """

    def __init__(self) -> None:
        self._edits: OrderedDict[Callable[[], None], float] = OrderedDict()
        self._chores: OrderedDict[Callable[[], None], float] = OrderedDict()
        """Jobs, and when each was queued."""
        self._late: deque[float] = deque(maxlen=_LATE_JOBS)
        self._timer = Timer()
        self._gathering = Gathering(GATHERING_SECONDS)

    @property
    def strained(self) -> bool:
        """Whether the process is behind: a long queue and a late event loop both make jobs start late."""
        return len(self._late) == _LATE_JOBS and time.monotonic() - self._late[0] < STRAIN_SECONDS

    def submit(self, priority: Priority, start: Callable[[], None]) -> None:
        if priority < Priority.EDIT:
            start()
            return
        (self._edits if priority is Priority.EDIT else self._chores)[start] = time.monotonic()
        wait = self._gathering.wait(hash(start))
        if not self._timer.pending:
            self._timer.set(wait, self._release)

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
