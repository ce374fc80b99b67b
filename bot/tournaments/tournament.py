"""This module defines a tournament as an immutable value: its plan, bracket, clock and tables' places.

These fields are saved, so give a new one a default and rename none.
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
    """A plan holds what the organiser chose for a tournament, such as its format, rules and start."""

    guild_id: int
    channel_id: int
    """This channel holds the tournament's message and its tables' threads."""
    organiser_id: int
    """This is the organiser's person id, and not their Discord id."""
    name: str
    format: Format
    preset: str
    rules_name: str
    options: Options
    language: str = "en"
    starts_at: float | None = None
    """This is the start in Unix time, or None if the tournament waits for its organiser to press Begin."""
    weekly: bool = False
    when_ready: bool = False
    """If this is true, each league table is played at one sitting, when all its players are ready."""
    stage_days: int = 7
    """Each stage of a league is open for this many days."""
    ping_role_id: int | None = None
    wants_event: bool = False
    rule_set_id: int | None = None
    """This is the id of the rule set that the plan follows until it begins, or None for a preset."""
    allowed: bool = True
    """This is true if the server's settings allow a tournament in this channel."""
    zone: str = ""
    """This is the time zone that was typed with the start. If it is empty, the server's zone is used."""
    repeats_from: float | None = None
    """A weekly tournament keeps the weekday and local time of this earlier start, if there is one."""
    typed_start: str = ""
    """This holds a typed start time that cannot be read until the server has chosen a time zone."""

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
    """This records what has been posted in Discord for a tournament, so that it is reused after a restart."""

    message_id: int | None = None
    event_id: int | None = None
    champions: tuple[int, ...] = ()
    """These are the people who have been announced as its champion, in order, with 0 for nobody."""
    disqualified: tuple[int, ...] = ()
    """These people were disqualified when the latest champion was announced."""


@dataclass(frozen=True, slots=True)
class CheckIn:
    """The check-in is the last minutes of a sign-up, in which the entrants say that they are here."""

    wanted: bool = True
    """This is false for a start that was set at short notice."""
    is_open: bool = False
    number: int = 0
    """This counts the times that it has opened, which is more than once only if the start has moved."""


@dataclass(frozen=True, slots=True)
class Moves:
    """This records when a tournament's start was last moved, and the notices that have told of moves."""

    made_at: float = 0
    told: int = 0
    told_at: float = 0


@dataclass(frozen=True, slots=True)
class Sitting:
    """A sitting holds the arrangements for a table of the latest stage: its place, and who is ready."""

    place: Place | None = None
    trouble: Reason | None = None
    """This is the reason that the table has no thread of its own, if it has none."""
    invited: bool = False
    """This is true once the players have been asked to say when they are ready."""
    called: bool = False
    """This is true once the players have been told that the table is being dealt."""
    ready: Mapping[int, float] = field(default_factory=dict)
    """This maps each person who is ready to the time at which they said so."""
    lapsed: Mapping[int, tuple[float, ...]] = field(default_factory=dict)
    """This holds the earlier times at which each person said that they were ready, and waited in vain."""
    losses: int = 0
    """This counts the times that the table has lost its thread or could not be read."""


@dataclass(frozen=True, slots=True)
class Tournament:
    id: int
    plan: Plan
    bracket: Bracket
    due_at: float
    """This is when the current sign-up, stage or break ends, in Unix time."""
    paused_at: float | None = None
    out_of_time: bool = False
    """This is true when the stage's time is up, and computers are finishing its tables."""
    sittings: tuple[Sitting, ...] = ()
    spare_places: tuple[Place, ...] = ()
    """These are earlier stages' threads, which are reused if no more can be made."""
    posted: Posted = Posted()
    began_at: float | None = None
    ended_at: float | None = None
    cancellation: Cancellation | None = None
    weeks_called_off: int = 0
    """For a weekly tournament, this counts the previous weeks in a row in which it did not take place."""
    check_in: CheckIn = CheckIn()
    moves: Moves = Moves()

    @property
    def paused(self) -> bool:
        return self.paused_at is not None

    @property
    def stage(self) -> int:
        """Return the index of the latest stage, from 0."""
        return len(self.bracket.stages) - 1

    @property
    def fixtures(self) -> tuple[Fixture, ...]:
        """Return the fixtures of the latest stage."""
        return self.bracket.stages[-1].fixtures if self.bracket.stages else ()

    @property
    def in_stage(self) -> bool:
        return self.bracket.progress is Progress.RUNNING and not self.bracket.between_stages

    def with_sitting(self, number: int, **changes: Any) -> Self:
        sittings = (replace(s, **changes) if n == number else s for n, s in enumerate(self.sittings))
        return replace(self, sittings=tuple(sittings))
