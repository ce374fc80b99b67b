"""Discord's rate limits, and the headers that tell of them."""

import time
from collections import deque
from collections.abc import Callable
from typing import NamedTuple


class Limits(NamedTuple):
    everything: int = 50
    """Requests a second, leaving out callbacks and token routes."""
    channel: tuple[int, float] = (5, 5)
    """Requests, in so many seconds."""
    token: tuple[int, float] = (5, 2)
    threads: tuple[int, float] = (50, 300)
    """New ones in a channel. Discord does not document this limit."""
    follow_ups: tuple[int, float] = (30, 60)
    """All the tokens in a channel share this one, which is known only from users' reports."""


LIFTED = Limits(10_000, (10_000, 1), (10_000, 1), (10_000, 1), (10_000, 1))


class GlobalLimit:
    """A sliding second, which is stricter than any fixed one."""

    def __init__(self, limit: int) -> None:
        self._recent: deque[float] = deque(maxlen=limit)
        self._shut_until = 0.0

    def shut(self, seconds: float) -> None:
        """Refuse everything for a while, as Discord may after a burst."""
        self._shut_until = time.monotonic() + seconds

    def take(self) -> float:
        """Count a request and give 0, or give the seconds until there is room."""
        now = time.monotonic()
        if now < self._shut_until:
            return self._shut_until - now
        if len(self._recent) == self._recent.maxlen and now - self._recent[0] < 1:
            return self._recent[0] + 1 - now
        self._recent.append(now)
        return 0


class Bucket:
    """A window that opens with its first request."""

    __slots__ = ("_limit", "_name", "_now", "_resets_at", "_seconds", "_used")

    def __init__(
        self, name: str, limit: int, seconds: float, now: Callable[[], float] = time.monotonic
    ) -> None:
        self._name, self._limit, self._seconds, self._now = name, limit, seconds, now
        self._used = 0
        self._resets_at = 0.0

    def take(self) -> tuple[float, dict[str, str]]:
        """Like `GlobalLimit.take`, with the reply's headers."""
        now = self._now()
        if now >= self._resets_at:
            self._used, self._resets_at = 0, now + self._seconds
        self._used += 1
        left = self._resets_at - now
        return left if self._used > self._limit else 0, {
            "X-RateLimit-Bucket": self._name,
            "X-RateLimit-Limit": str(self._limit),
            "X-RateLimit-Remaining": str(max(self._limit - self._used, 0)),
            "X-RateLimit-Reset": f"{time.time() + left:.3f}",
            "X-RateLimit-Reset-After": f"{left:.3f}",
        }
