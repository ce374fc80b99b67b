"""The ways in which a request for a message can go wrong."""

from collections import Counter
from enum import Enum, auto
from random import Random


class Fault(Enum):
    BAD_GATEWAY = auto()
    """A 502, which discord.py retries."""
    UNAVAILABLE = auto()
    """A 503, which it does not retry on channel routes."""
    RATE_LIMITED = auto()
    RESET_BEFORE = auto()
    RESET_AFTER = auto()
    """The request takes effect, and its reply is lost."""
    SLOW = auto()


class Faults:
    def __init__(self, rng: Random) -> None:
        self.chances: dict[Fault, float] = {}
        """The share of requests that each fault strikes."""
        self.slow_seconds = 2.0
        self.planned: dict[str, Fault] = {}
        """A fault for the next request of a kind, such as "POST channels"."""
        self.struck: Counter[Fault] = Counter()
        self._rng = rng

    def draw(self, kind: str) -> Fault | None:
        if planned := self.planned.pop(kind, None):
            self.struck[planned] += 1
            return planned
        for fault, chance in self.chances.items():
            if self._rng.random() < chance:
                self.struck[fault] += 1
                return fault
        return None
