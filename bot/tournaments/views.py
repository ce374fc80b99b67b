"""What a screen may know of a tournament: plain data, and never a card."""

from dataclasses import dataclass
from enum import Enum, auto
from fractions import Fraction
from typing import NamedTuple

from bot.refusals import Reason
from bot.tournaments.bracket import Cancellation, Progress, Status
from bot.tournaments.tournament import Plan, Posted


class Next(Enum):
    """What happens at `TournamentView.next_at`."""

    BEGIN = auto()
    """Nothing, until the organiser presses Begin."""
    START = auto()
    STAGE_ENDS = auto()
    """At the latest."""
    RESULTS = auto()
    """At once: the stage's time is up, and computers are finishing its tables."""
    NEXT_STAGE = auto()
    RESUME = auto()
    """Nothing, until the organiser resumes it."""
    NOTHING = auto()


class TableState(Enum):
    OPENING = auto()
    AWAITING_READY = auto()
    PLAYING = auto()
    FINISHED = auto()


class EntrantView(NamedTuple):
    person_id: int
    user_id: int | None
    name: str
    """Empty for someone who has been forgotten."""
    status: Status
    points: int
    wins: int
    opposition: Fraction
    stages: int
    """How many they have been seated in."""
    knocked_out: bool
    conceded: bool
    """They used a power on it, and so cannot win it."""
    barred: bool


class SeatView(NamedTuple):
    entrant: EntrantView
    ready_until: int | None
    place: int | None
    """From 0. None until the table ends, and if it was never played."""
    points: int
    absent: bool
    goes_on: bool
    """In a knockout."""


class FixtureView(NamedTuple):
    number: int
    """From 0."""
    state: TableState
    seats: tuple[SeatView, ...]
    """In finishing order, once it has ended."""
    is_final: bool
    channel_id: int | None
    trouble: Reason | None
    """Why it has no thread of its own. Without a `channel_id` it is waiting for one."""
    table_id: int | None
    """Its table, while that is open."""
    match_id: int | None
    """Its match, once that has been dealt."""
    round_number: int
    rounds: int
    replays: int
    void: bool


@dataclass(frozen=True, slots=True, eq=False)
class TournamentView:
    id: int
    plan: Plan
    posted: Posted
    progress: Progress
    cancellation: Cancellation | None
    paused: bool
    next: Next
    next_at: int | None
    began_at: int | None
    ended_at: int | None
    stage: int
    """From 1, and 0 during the sign-up."""
    stages: int
    is_final: bool
    tables: tuple[FixtureView, ...]
    """The latest stage's."""
    standings: tuple[EntrantView, ...]
    """Best first. During the sign-up, in the order of signing up."""
    podium: tuple[EntrantView, ...]
    final_is_void: bool
    has_rulings: bool

    @property
    def over(self) -> bool:
        return self.progress in (Progress.FINISHED, Progress.CANCELLED)

    def of_user(self, user_id: int) -> EntrantView | None:
        return next((entrant for entrant in self.standings if entrant.user_id == user_id), None)

    def table_of(self, user_id: int) -> FixtureView | None:
        return next((t for t in self.tables if any(s.entrant.user_id == user_id for s in t.seats)), None)
