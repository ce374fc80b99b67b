"""Whether tables in channels leave too little of the global limit for another to open in one."""

import math
import time

RISES_AT = 0.75
_HOLDS_AT = 0.5
"""Shares of the limit."""
_AVERAGED_SECONDS = 10
"""A table keeps its venue for life, so a short burst of requests, as after a restart, must not decide it."""
CALM_SECONDS = 60
"""How long demand must stay low before the pressure is over."""


class Pressure:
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
