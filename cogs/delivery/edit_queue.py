"""Lets answers to presses overtake the redrawing of everyone else's hands."""

from collections import deque
from collections.abc import Callable

from bot.timers import Timer


class EditQueue:
    """Starts one job at each turn of the event loop.

    An answer needs about ten turns, so short turns keep it prompt however many hands are out of date.
    """

    def __init__(self) -> None:
        self._jobs: deque[Callable[[], None]] = deque()
        self._timer = Timer()

    def submit(self, start: Callable[[], None]) -> None:
        self._jobs.append(start)
        if not self._timer.pending:
            self._timer.set(0, self._release)

    def _release(self) -> None:
        start = self._jobs.popleft()
        if self._jobs:
            self._timer.set(0, self._release)
        start()
