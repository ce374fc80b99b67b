"""This module defines the views of a tournament: plain data for screens, which never holds a card."""

from dataclasses import dataclass, field
from enum import Enum, auto
from fractions import Fraction
from typing import NamedTuple

from bot.refusals import Reason
from bot.tournaments.bracket import Attendance, Cancellation, Progress, Status
from bot.tournaments.tournament import Moves, Plan, Posted


class Next(Enum):
    """This says what happens next in a tournament, at the time `TournamentView.next_at`."""

    BEGIN = auto()
    """Nothing happens until the organiser presses Begin."""
    START = auto()
    STAGE_ENDS = auto()
    """The stage ends then at the latest."""
    RESULTS = auto()
    """The stage's time is up, and results follow as soon as computers have finished its tables."""
    NEXT_STAGE = auto()
    RESUME = auto()
    """Nothing happens until the organiser resumes the tournament."""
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
    """The name is empty for someone who has been forgotten."""
    status: Status
    points: int
    wins: int
    opposition: Fraction
    stages: int
    """This counts the stages in which the entrant has been seated."""
    knocked_out: bool
    conceded: bool
    """This is true if the entrant made a ruling on the tournament, and so cannot win it."""
    barred: bool
    finalist: bool = False
    placed_by_final: bool = False
    """This is true if the entrant's place comes from the final's result, and not from their points."""
    attendance: Attendance = Attendance()


class SeatView(NamedTuple):
    entrant: EntrantView
    ready_until: int | None
    place: int | None
    """This is the place at the table, from 0. It is None until the match ends, or if it was never played."""
    points: int
    absent: bool
    goes_on: bool
    """In a knockout, this is true if the entrant advances to the next stage."""


class FixtureView(NamedTuple):
    number: int
    """Tables are numbered from 0."""
    state: TableState
    seats: tuple[SeatView, ...]
    """Once the match has ended, the seats are in finishing order."""
    is_final: bool
    channel_id: int | None
    trouble: Reason | None
    """This is the reason that the table has no thread of its own. With no `channel_id`, it awaits one."""
    table_id: int | None
    """This is the id of the fixture's table, while that is open."""
    match_id: int | None
    """This is the id of the fixture's match, once that has been dealt."""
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
    """This is the current stage, counted from 1. It is 0 during the sign-up."""
    stages: int
    is_final: bool
    tables: tuple[FixtureView, ...]
    """These are the tables of the latest stage."""
    standings: tuple[EntrantView, ...]
    """The standings are best first or, during the sign-up, in the order of signing up."""
    podium: tuple[EntrantView, ...]
    final_is_void: bool
    has_rulings: bool
    check_in_at: int | None = None
    """This is when the check-in opens, while that is still to come."""
    checking_in: bool = False
    check_ins: int = 0
    """This counts the times that the check-in has opened."""
    moves: Moves = field(default_factory=Moves)

    @property
    def over(self) -> bool:
        return self.progress in (Progress.FINISHED, Progress.CANCELLED)

    def of_user(self, user_id: int) -> EntrantView | None:
        return next((entrant for entrant in self.standings if entrant.user_id == user_id), None)

    def table_of(self, user_id: int) -> FixtureView | None:
        return next((t for t in self.tables if any(s.entrant.user_id == user_id for s in t.seats)), None)
