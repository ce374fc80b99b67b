"""A tournament as a value: what was planned, its bracket, its clock and where its tables are.

These fields are saved: add one only with a default, and rename none.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

from bot.refusals import Reason
from bot.tables.store import Place
from bot.tournaments.bracket import LARGEST_TABLE, Bracket, Cancellation, Fixture, Format, Progress
from engine.options import Options


@dataclass(frozen=True, slots=True)
class Plan:
    """What the organiser chose."""

    guild_id: int
    channel_id: int
    """Where the live message is, and the tables' threads."""
    organiser_id: int
    """A person's id."""
    name: str
    format: Format
    preset: str
    rules_name: str
    options: Options
    language: str = "en"
    starts_at: float | None = None
    """In Unix time. None waits for Begin."""
    weekly: bool = False
    when_ready: bool = False
    """A league's tables are played at one sitting, when all are ready, and are not slow tables."""
    stage_days: int = 7
    """How long each stage of a league is open."""
    ping_role_id: int | None = None
    wants_event: bool = False
    rule_set_id: int | None = None
    """The server's rule set that it follows until it begins. None is a preset."""
    allowed: bool = True
    """Whether the server's settings allow a tournament in its channel."""
    zone: str = ""
    """The time zone that its start was typed in, if one was named. Otherwise the server's is used."""
    repeats_from: float | None = None
    """The start whose weekday and local time a weekly tournament keeps, if that is an earlier week's."""
    typed_start: str = ""
    """A start that cannot be read until the server has a time zone."""

    @property
    def largest_table(self) -> int:
        return min(LARGEST_TABLE, self.options.max_players)

    @property
    def is_league(self) -> bool:
        return self.format is Format.LEAGUE

    @property
    def waits_for_ready(self) -> bool:
        return self.is_league and self.when_ready


@dataclass(frozen=True, slots=True)
class Posted:
    """What Discord has of a tournament, so that a restart carries on with it."""

    message_id: int | None = None
    event_id: int | None = None
    champions: tuple[int, ...] = ()
    """These are the people who have been announced as its champion, in order."""


@dataclass(frozen=True, slots=True)
class Sitting:
    """The arrangements for one fixture of the latest stage."""

    place: Place | None = None
    trouble: Reason | None = None
    """Why it has no thread of its own."""
    invited: bool = False
    """Its players have been asked to say when they are ready."""
    called: bool = False
    """Its players have been told that it is being dealt."""
    ready: Mapping[int, float] = field(default_factory=dict)
    """When each person who is ready said so."""
    lapsed: Mapping[int, tuple[float, ...]] = field(default_factory=dict)
    """The earlier times at which each was ready, and stayed so until that lapsed."""
    losses: int = 0
    """How often its table has lost its thread, or could not be read."""


@dataclass(frozen=True, slots=True)
class Tournament:
    id: int
    plan: Plan
    bracket: Bracket
    due_at: float
    """When the sign-up, the stage or the break ends, in Unix time."""
    paused_at: float | None = None
    out_of_time: bool = False
    """The stage has reached its cap, and computers are finishing its tables."""
    sittings: tuple[Sitting, ...] = ()
    spare_places: tuple[Place, ...] = ()
    """Earlier stages' threads, for when no more can be made."""
    posted: Posted = Posted()
    began_at: float | None = None
    ended_at: float | None = None
    cancellation: Cancellation | None = None
    weeks_called_off: int = 0
    """How many of its weekly forerunners in a row did not take place."""

    @property
    def paused(self) -> bool:
        return self.paused_at is not None

    @property
    def stage(self) -> int:
        """The latest, from 0."""
        return len(self.bracket.stages) - 1

    @property
    def fixtures(self) -> tuple[Fixture, ...]:
        """The latest stage's."""
        return self.bracket.stages[-1].fixtures if self.bracket.stages else ()

    @property
    def in_stage(self) -> bool:
        return self.bracket.progress is Progress.RUNNING and not self.bracket.between_stages

    def with_sitting(self, number: int, **changes: Any) -> Self:
        sittings = (replace(s, **changes) if n == number else s for n, s in enumerate(self.sittings))
        return replace(self, sittings=tuple(sittings))
