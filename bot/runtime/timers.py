"""Background tasks run beside a request, and timers pace work over seconds. The scheduler uses both."""

import asyncio
import logging
from collections.abc import Callable, Coroutine

log = logging.getLogger(__name__)


class BackgroundTasks:
    """This keeps tasks alive until they end, and logs the failure of any."""

    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[object]] = set()
        self._closed = False

    def run(self, work: Coroutine[object, object, object]) -> None:
        if self._closed:
            work.close()
            return
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._finished)

    async def close(self, grace: float) -> None:
        """Start nothing more, and give what is running `grace` seconds to end."""
        self._closed = True
        if self._tasks:
            _, unfinished = await asyncio.wait(self._tasks, timeout=grace)
            for task in unfinished:
                task.cancel()

    def _finished(self, task: asyncio.Task[object]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("Background work failed", exc_info=error)


async def poll_until(condition: Callable[[], object]) -> None:
    """Wait until a condition holds, looking at it at least ten times a second.

    Use this in place of an event that a timer sets. SimCord, which runs the demo, stops its clocks while any
    task waits for an event.
    """
    pause = 0.001
    while not condition():
        await asyncio.sleep(pause)
        pause = min(2 * pause, 0.1)


class Timer:
    """A timer holds one pending call. Setting it again replaces that call."""

    __slots__ = ("_handle",)

    def __init__(self) -> None:
        self._handle: asyncio.Handle | None = None

    @property
    def pending(self) -> bool:
        return self._handle is not None

    def set(self, seconds: float, call: Callable[[], None]) -> None:
        self.cancel()
        loop = asyncio.get_running_loop()
        self._handle = (
            loop.call_later(seconds, self._ring, call) if seconds else loop.call_soon(self._ring, call)
        )

    def cancel(self) -> None:
        if self._handle:
            self._handle.cancel()
            self._handle = None

    def _ring(self, call: Callable[[], None]) -> None:
        self._handle = None
        call()
