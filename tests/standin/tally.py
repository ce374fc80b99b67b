"""What the stand-in and its players have seen."""

from collections import Counter, defaultdict, deque
from dataclasses import dataclass, field

from tests.standin.payloads import Json


@dataclass
class Tally:
    """Times are in seconds. Put a new one in `World.tally` to start a measurement."""

    presses: int = 0
    moves: int = 0
    repeated_nonces: int = 0
    """Posts that were answered with an earlier message, unchanged."""
    unanswered: int = 0
    """Interactions with no first response within 3 seconds."""
    answers: list[float] = field(default_factory=list)
    """From each press to its first response."""
    answers_beyond: list[float] = field(default_factory=list)
    """The same, less the injected latency."""
    turn_lags: list[float] = field(default_factory=list)
    """From a move to the next player's seeing their buttons, at tables without computers."""
    mention_lags: list[float] = field(default_factory=list)
    """From a turn's growing slow to its mention, likewise."""
    table_lags: list[float] = field(default_factory=list)
    """From the oldest move that a public table does not show to its next write."""
    requests: Counter[str] = field(default_factory=Counter)
    public: Counter[str] = field(default_factory=Counter)
    """Those of the requests that wrote a public message."""
    bodies: defaultdict[tuple[str, bool], deque[Json]] = field(
        default_factory=lambda: defaultdict(lambda: deque(maxlen=200))
    )
    """The latest of each kind of request, by whether they were public."""
    limited: Counter[str] = field(default_factory=Counter)
    """429s by limit: global, channel, token, follow-ups or threads."""
    errors: Counter[int] = field(default_factory=Counter)
    """Refused requests, by Discord's error code."""
    not_found: Counter[str] = field(default_factory=Counter)
    """The 404s, by the kind of request, such as "DELETE channels"."""

    def count(self, kind: str, body: Json | None = None, *, public: bool = False) -> None:
        self.requests[kind] += 1
        if public:
            self.public[kind] += 1
        if body:
            self.bodies[kind, public].append(body)


def percentile(values: list[float], share: float) -> float:
    return sorted(values)[min(int(len(values) * share), len(values) - 1)] if values else float("nan")
