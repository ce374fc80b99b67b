"""The edit queue orders presses and requests by token, which compete for the processor and no rate limit."""

import asyncio
import time
from collections import OrderedDict, deque
from collections.abc import Callable

from bot.runtime.timers import Timer
from cogs.delivery.rate_limiter import Priority

_LATE_SECONDS = 0.25
_LATE_JOBS = 50
"""This many late jobs are a sign of strain. One pause of the process makes fewer late at a few tables."""
STRAIN_SECONDS = 30
URGENT_A_TURN = 4
"""This many urgent jobs start in one turn of the event loop, which is enough for a move at most tables."""
PRESSES_AT_ONCE = 16
"""This many presses of a crowd are let in together, at every other turn of the event loop."""


class EditQueue:
    """This starts a few urgent jobs at each turn of the event loop, or else one edit or chore.

    An answer needs about ten turns, so short turns keep it prompt however many messages are out of date.
    A crowd of presses, as after a restart, is let in a few at a time, and meanwhile only one job starts in
    a turn. The turns stay short, so a press that has to wait can still be deferred in time.
    """

    def __init__(self) -> None:
        self._urgent: OrderedDict[Callable[[], None], float] = OrderedDict()
        self._edits: OrderedDict[Callable[[], None], float] = OrderedDict()
        self._chores: OrderedDict[Callable[[], None], float] = OrderedDict()
        """Each queue maps a job to the time at which it was queued."""
        self._late: deque[float] = deque(maxlen=_LATE_JOBS)
        self._urgent_room = URGENT_A_TURN
        self._presses = asyncio.Semaphore(PRESSES_AT_ONCE)
        self._timer = Timer()

    @property
    def strained(self) -> bool:
        """Say whether the process is behind. A long queue and a late event loop both make jobs late."""
        return len(self._late) == _LATE_JOBS and time.monotonic() - self._late[0] < STRAIN_SECONDS

    async def admit_press(self) -> None:
        """Wait until a press may be handled. Without a crowd, that is one turn of the event loop."""
        async with self._presses:
            await asyncio.sleep(0)

    def submit(self, priority: Priority, start: Callable[[], None]) -> None:
        if not self._timer.pending:
            self._timer.set(0, self._release)
        if priority >= Priority.EDIT:
            (self._edits if priority is Priority.EDIT else self._chores)[start] = time.monotonic()
        elif self._urgent_room:
            self._urgent_room -= 1
            start()
        else:
            self._urgent[start] = time.monotonic()

    def promote(self, priority: Priority, start: Callable[[], None]) -> None:
        """If `start` is waiting behind jobs of this priority, submit it again."""
        for queued_as, queue in (Priority.EDIT, self._edits), (Priority.DELETE, self._chores):
            if priority < queued_as and queue.pop(start, None) is not None:
                self.submit(priority, start)

    def _release(self) -> None:
        room = 1 if self._presses.locked() else URGENT_A_TURN
        urgent = min(len(self._urgent), room)
        self._urgent_room = room - urgent
        if not (queue := self._urgent or self._edits or self._chores):
            return
        self._timer.set(0, self._release)
        for _ in range(urgent or 1):
            start, queued_at = queue.popitem(last=False)
            if (now := time.monotonic()) - queued_at > _LATE_SECONDS:
                self._late.append(now)
            start()
