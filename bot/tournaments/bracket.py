"""This module defines a bracket: who has entered a tournament, who sat with whom and how each table ended.

These fields are saved, so give a new one a default and rename none.
"""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self

from bot.refusals import Reason, Refusal


class Format(StrEnum):
    NIGHT = "night"
    KNOCKOUT = "knockout"
    LEAGUE = "league"


class Progress(StrEnum):
    SIGN_UP = "sign_up"
    RUNNING = "running"
    FINISHED = "finished"
    CANCELLED = "cancelled"


class Status(StrEnum):
    IN = "in"
    DROPPED = "dropped"
    """The entrant withdrew or did not play, and is not seated until they come back."""
    DISQUALIFIED = "disqualified"
    """The entrant is disqualified, or barred from the server."""


class Cancellation(StrEnum):
    """These are the reasons for which a tournament can be called off."""

    ORGANISER = "organiser"
    SKIPPED = "skipped"
    """An organiser skipped this week of a weekly tournament."""
    TOO_FEW = "too_few"
    TOO_FEW_CHECKED_IN = "too_few_checked_in"
    NEGLECTED = "neglected"
    """The tournament was never begun, or was left paused for too long."""
    MISSED = "missed"
    """The bot was offline until long after the tournament's start."""
    CHANNEL_GONE = "channel_gone"
    NOT_ALLOWED = "not_allowed"
    """When the tournament was due to start, the server's settings allowed none in its channel."""


FEWEST_ENTRANTS, MOST_ENTRANTS = 3, 256
LARGEST_TABLE = 5


@dataclass(frozen=True, slots=True)
class Attendance:
    """This is what is known of whether an entrant is coming. It is kept only until the start."""

    seen_at: float | None = None
    """This is when they last signed up or checked in."""
    checked_in: bool = False
    asked: bool = False
    """This is true once the reminder to check in has reached them, in time to answer it."""
    expects: float | None = None
    """This is the start that they last heard of, if it has changed since. It is 0 for "at Begin"."""
    hears_of_move: bool = False
    """This is true if the latest notice of a move is meant for them."""


@dataclass(frozen=True, slots=True)
class Entrant:
    person_id: int
    rating: int
    """This is the entrant's rating when they signed up, which seeds the first draw."""
    dropped: bool = False
    disqualified: bool = False
    barred: bool = False
    attendance: Attendance = Attendance()

    @property
    def status(self) -> Status:
        if self.disqualified or self.barred:
            return Status.DISQUALIFIED
        return Status.DROPPED if self.dropped else Status.IN


@dataclass(frozen=True, slots=True)
class Outcome:
    """An outcome is one person's result in one of a tournament's matches."""

    person_id: int
    place: int | None
    """This is the person's place in the match, from 0, or None if it was never played."""
    absent: bool = False
    stayed: bool = False
    """This is true if the person showed up, even if too little to score, and so is seated again."""


@dataclass(frozen=True, slots=True)
class Fixture:
    """A fixture is one table in one stage of a tournament: who is drawn to play, and how they finished."""

    people: tuple[int, ...]
    """These are the ids of the people at the table. In a knockout the best seed is first."""
    outcomes: tuple[Outcome, ...] = ()
    """The outcomes are empty until the match has ended."""
    replays: int = 0
    void: bool = False

    @property
    def counted(self) -> tuple[Outcome, ...]:
        """Return the outcomes that count. A void match is treated as if it was never played."""
        if not self.void:
            return self.outcomes
        by_seed = sorted(self.outcomes, key=lambda outcome: self.people.index(outcome.person_id))
        return tuple(replace(outcome, place=None) for outcome in by_seed)


@dataclass(frozen=True, slots=True)
class Stage:
    fixtures: tuple[Fixture, ...]
    is_final: bool = False
    """This is true if the stage's first table plays for the title."""

    @property
    def over(self) -> bool:
        return all(fixture.outcomes for fixture in self.fixtures)

    def fixture_of(self, person_id: int) -> int | None:
        return next((n for n, fixture in enumerate(self.fixtures) if person_id in fixture.people), None)


@dataclass(frozen=True, slots=True)
class Bracket:
    """A bracket holds a tournament's entrants, and the draw and results of each stage so far."""

    format: Format
    largest_table: int = LARGEST_TABLE
    """A table seats at most this many, which is five unless the rules seat fewer."""
    progress: Progress = Progress.SIGN_UP
    entrants: tuple[Entrant, ...] = ()
    """The entrants are in the order in which they signed up."""
    planned_stages: int = 0
    """The number of stages is settled at the start, but a knockout ends sooner if people drop out."""
    stages: tuple[Stage, ...] = ()
    conceded: tuple[int, ...] = ()
    """These people made a ruling on the tournament, and so cannot win it. They need not have entered."""
    rulings: int = 0
    """This counts the moderation log's entries about the tournament."""

    @property
    def over(self) -> bool:
        return self.progress in (Progress.FINISHED, Progress.CANCELLED)

    @property
    def between_stages(self) -> bool:
        return self.progress is Progress.RUNNING and self.stages[-1].over

    def find(self, person_id: int) -> Entrant | None:
        return next((entrant for entrant in self.entrants if entrant.person_id == person_id), None)

    def entrant(self, person_id: int) -> Entrant:
        if entrant := self.find(person_id):
            return entrant
        raise Refusal(Reason.NOT_ENTERED)

    def with_dropped(self, person_id: int, dropped: bool) -> Self:
        entrants = (replace(e, dropped=dropped) if e.person_id == person_id else e for e in self.entrants)
        return replace(self, entrants=tuple(entrants))

    def with_fixture(self, number: int, fixture: Fixture) -> Self:
        """Return the bracket with one fixture of the latest stage replaced."""
        stage = self.stages[-1]
        fixtures = (*stage.fixtures[:number], fixture, *stage.fixtures[number + 1 :])
        return replace(self, stages=(*self.stages[:-1], replace(stage, fixtures=fixtures)))
