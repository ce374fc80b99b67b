"""The scheduler runs jobs at times on the wall clock, and runs them again after a failure.

It stores nothing. Each subject keeps its own due times in the database and schedules its jobs at a start.
"""

import logging
import math
import time
from collections.abc import Awaitable, Callable, Hashable
from dataclasses import dataclass, field
from functools import partial
from typing import TypeAlias

from bot.runtime.timers import BackgroundTasks, Timer

log = logging.getLogger(__name__)

Job: TypeAlias = Callable[[], Awaitable[float | None]]
"""A job returns the Unix time at which it should run next, or None if it is finished."""

RETRY_SECONDS = (10, 10, 10, 30, 60, 300)
"""These are the waits after each failure in a row. The last one is repeated for as long as the job fails."""
_SHORTEST_NAP_SECONDS, _NAPS = 60, 100
"""The event loop's clock stops while the host sleeps. So a long wait is made in naps of a hundredth of what
is left, with a look at the wall clock after each.
"""
_TOLERANCE_SECONDS = 0.01


class TryAgain(Exception):
    """A job raises this after a failure that it has dealt with, so that nothing more is logged.

    It runs again after `seconds`, or else after the usual wait for a failure.
    """

    def __init__(self, seconds: float | None = None) -> None:
        self.seconds = seconds


@dataclass(slots=True)
class _Entry:
    job: Job
    due_at: float | None = None
    punctual: bool = True
    longest_wait: float = math.inf
    running: bool = False
    failures: int = 0
    timer: Timer = field(default_factory=Timer)


class Scheduler:
    """Each job has a key, which also names it in the log. Two runs under one key never overlap."""

    def __init__(self, background: BackgroundTasks, now: Callable[[], float]) -> None:
        self.now = now
        self.background = background
        self._entries: dict[Hashable, _Entry] = {}
        self._stopped = False

    def at(self, when: float, key: Hashable, job: Job, *, longest_wait: float = math.inf) -> None:
        """Run a job at a Unix time, in place of whatever was scheduled under its key.

        A job that is never due further off than `longest_wait` does not wait for a clock that was put back.
        """
        if self._stopped:
            return
        entry = self._entries.setdefault(key, _Entry(job))
        entry.job, entry.due_at, entry.longest_wait = job, when, longest_wait
        self._set_timer(key, entry)

    def soon(self, key: Hashable, job: Job) -> None:
        """Run a job now, or as soon as its present run has ended."""
        self.at(self.now(), key, job)

    def every(
        self, seconds: float, key: Hashable, job: Callable[[], Awaitable[object]], *, first: float = 0
    ) -> None:
        """Run a chore after `first` seconds, and then with `seconds` between runs. It may run late."""

        async def repeat() -> float:
            await job()
            return self.now() + seconds

        self._entries.setdefault(key, _Entry(repeat, punctual=False))
        self.at(self.now() + first, key, repeat, longest_wait=max(seconds, first, *RETRY_SECONDS))

    def cancel(self, key: Hashable) -> None:
        """Drop a job's next run. A run that has begun goes on to its end."""
        if entry := self._entries.get(key):
            entry.due_at = None
            self._set_timer(key, entry)

    def follow_wall_clock(self) -> None:
        """Look at the wall clock now. The gateway's reconnecting is a sign that the host has slept."""
        for key, entry in list(self._entries.items()):
            self._set_timer(key, entry)

    def time_asleep(self) -> float:
        """Give a count that grows by the seconds for which the host sleeps or its clock is put forward."""
        return self.now() - time.monotonic()

    def stop(self) -> None:
        """Start no more jobs."""
        self._stopped = True
        for key in list(self._entries):
            self.cancel(key)

    def _set_timer(self, key: Hashable, entry: _Entry) -> None:
        entry.timer.cancel()
        if entry.running:
            return
        if entry.due_at is None or self._stopped:
            del self._entries[key]
        else:
            entry.due_at = min(entry.due_at, self.now() + entry.longest_wait)
            left = max(entry.due_at - self.now(), 0)
            nap = max(left / _NAPS, _SHORTEST_NAP_SECONDS) if entry.punctual else left
            entry.timer.set(min(left, nap), partial(self._start, key, entry))

    def _start(self, key: Hashable, entry: _Entry) -> None:
        if entry.due_at is not None and entry.due_at - self.now() > _TOLERANCE_SECONDS:
            self._set_timer(key, entry)
            return
        entry.due_at, entry.running = None, True
        self.background.run(self._run(key, entry))

    async def _run(self, key: Hashable, entry: _Entry) -> None:
        try:
            again_at = await entry.job()
            entry.failures = 0
        except Exception as error:
            wait: float = RETRY_SECONDS[min(entry.failures, len(RETRY_SECONDS) - 1)]
            if isinstance(error, TryAgain):
                wait = error.seconds or wait
            else:
                log.exception("The job %s failed, and is tried again in %d seconds", key, wait)
            entry.failures += 1
            again_at = self.now() + wait
        if entry.due_at is None:  # Otherwise a job was scheduled under this key meanwhile, and that stands.
            entry.due_at = again_at
        entry.running = False
        self._set_timer(key, entry)
