"""Who has entered a tournament, who sat with whom, how each table ended, and the states that these can be in.

These fields are saved: add one only with a default, and rename none.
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
    """They withdrew or did not play, and are not seated until they come back."""
    DISQUALIFIED = "disqualified"
    """They are disqualified, or barred from the server."""


class Cancellation(StrEnum):
    """Why a tournament was called off."""

    ORGANISER = "organiser"
    TOO_FEW = "too_few"
    NEGLECTED = "neglected"
    """It was never begun, or was left paused."""
    MISSED = "missed"
    """The bot was down until long after its start."""
    CHANNEL_GONE = "channel_gone"
    NOT_ALLOWED = "not_allowed"
    """At its start, the server's settings allowed no tournament in its channel."""


FEWEST_ENTRANTS, MOST_ENTRANTS = 3, 256
LARGEST_TABLE = 5


@dataclass(frozen=True, slots=True)
class Entrant:
    person_id: int
    rating: int
    """When they signed up. It seeds the first draw."""
    dropped: bool = False
    disqualified: bool = False
    barred: bool = False

    @property
    def status(self) -> Status:
        if self.disqualified or self.barred:
            return Status.DISQUALIFIED
        return Status.DROPPED if self.dropped else Status.IN


@dataclass(frozen=True, slots=True)
class Outcome:
    """One person's match."""

    person_id: int
    place: int | None
    """From 0, as on the table's podium. None if the match was never played."""
    absent: bool = False
    stayed: bool = False
    """They showed up, although perhaps too little to score, and so are seated again."""


@dataclass(frozen=True, slots=True)
class Fixture:
    """One table of one stage."""

    people: tuple[int, ...]
    """In a knockout, the best seed first."""
    outcomes: tuple[Outcome, ...] = ()
    """Empty until it has ended."""
    replays: int = 0
    void: bool = False

    @property
    def counted(self) -> tuple[Outcome, ...]:
        """The outcomes that count. A void match is as one that was never played."""
        if not self.void:
            return self.outcomes
        by_seed = sorted(self.outcomes, key=lambda outcome: self.people.index(outcome.person_id))
        return tuple(replace(outcome, place=None) for outcome in by_seed)


@dataclass(frozen=True, slots=True)
class Stage:
    fixtures: tuple[Fixture, ...]
    is_final: bool = False
    """Whether its first table plays for the title."""

    @property
    def over(self) -> bool:
        return all(fixture.outcomes for fixture in self.fixtures)

    def fixture_of(self, person_id: int) -> int | None:
        return next((n for n, fixture in enumerate(self.fixtures) if person_id in fixture.people), None)


@dataclass(frozen=True, slots=True)
class Bracket:
    format: Format
    largest_table: int = LARGEST_TABLE
    """Less than five where the rules seat fewer."""
    progress: Progress = Progress.SIGN_UP
    entrants: tuple[Entrant, ...] = ()
    """In the order in which they signed up."""
    planned_stages: int = 0
    """Settled at the start. A knockout is shorter if people drop out."""
    stages: tuple[Stage, ...] = ()
    conceded: tuple[int, ...] = ()
    """The people who used a power on it, and so cannot win it. They need not have entered."""
    rulings: int = 0
    """How many acts the log holds about it."""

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
        """With one table of the latest stage changed."""
        stage = self.stages[-1]
        fixtures = (*stage.fixtures[:number], fixture, *stage.fixtures[number + 1 :])
        return replace(self, stages=(*self.stages[:-1], replace(stage, fixtures=fixtures)))
