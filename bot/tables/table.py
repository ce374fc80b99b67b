"""A table as a value. Every action gives a new one, which is saved before anyone sees it.

These fields are the saved format (see `bot.tables.saving`): add one only with a default, and rename none.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Self, TypeAlias

from pydantic import GetPydanticSchema, ValidationInfo
from pydantic_core import core_schema

from bot.people.people import Person
from bot.refusals import Reason, Refusal
from bot.servers.settings import DecreeRights
from bot.tables.decree import Decree, wordless_round
from bot.tables.match_length import MatchClock
from bot.tables.states import Ending, Phase, Policy, Presence, Source, Vacancy, Venue
from engine.match import Draw, Match
from engine.options import Options
from engine.players import DEFAULT_LEVEL, Level
from engine.records import Record, RefusedMove, record_of
from engine.round import Round


def _person(person_id: int, info: ValidationInfo) -> Person:
    people: dict[int, Person] = info.context or {}
    return people[person_id]


def _round(record: dict[str, Any] | None, _: ValidationInfo) -> Round | None:
    try:
        return None if record is None else Record.model_validate(record).round()
    except RefusedMove:
        # A rule was corrected since the move was made. The table deals that round again.
        return None


def _saved_as(write: Callable[[Any], object], read: Callable[[Any, Any], object]) -> GetPydanticSchema:
    writer = core_schema.plain_serializer_function_ser_schema(write)
    schema = core_schema.with_info_plain_validator_function(read, serialization=writer)
    return GetPydanticSchema(lambda source, handler: schema)


SavedPerson: TypeAlias = Annotated[Person, _saved_as(lambda person: person.id, _person)]
SavedRound: TypeAlias = Annotated[
    Round | None, _saved_as(lambda round_: round_ and record_of(round_), _round)
]
SavedSource: TypeAlias = Annotated[
    Source,
    GetPydanticSchema(
        lambda source, handler: {**handler(source), "serialization": core_schema.simple_ser_schema("str")}
    ),
]
"""As the string that it is. Pydantic would ask Python for each one's `value`, at every save."""


SLOW_TURN_SECONDS = 15 * 60
_UNDER_WAY = (Phase.PLAYING, Phase.BETWEEN)


@dataclass(frozen=True, slots=True)
class Player:
    number: int
    """Theirs for the whole match, wherever they sit."""
    person: SavedPerson | None = None
    level: Level = DEFAULT_LEVEL
    """How well a computer plays this seat."""
    nickname: int = 0
    presence: Presence = Presence.HERE
    timeouts: int = 0
    passing_ahead: bool = False
    ready: bool = False
    votes_to_stop: bool = False
    forfeits: int = 0
    driver: bool = False
    """The designated driver owes no forfeits."""
    vacancy: Vacancy | None = None
    first_round: int = 1
    missed: int = 0
    """How many rounds they have been absent from, since their first."""
    missed_while_removed: int = 0
    """How many of those they were removed for. They are let off these if the removal is undone."""
    excused_moves: int = 0
    """How many of this round's moves had been made when their removal was undone."""
    spare_seconds: float | None = None
    """What is left in their time bank, at a table that has them."""
    arrived: bool = True
    """False for someone who was seated with no lobby, until their first press."""

    @property
    def is_member(self) -> bool:
        """A human who has not left."""
        return self.person is not None and self.presence is not Presence.VACATED

    @property
    def is_present(self) -> bool:
        """A human who makes their own moves."""
        return self.person is not None and self.presence is Presence.HERE


@dataclass(frozen=True, slots=True, repr=False)
class PreviousRound:
    seating: tuple[int, ...]
    round: SavedRound
    sources: tuple[Source, ...]


@dataclass(frozen=True, slots=True)
class TournamentState:
    """The part of a table that only a tournament's table uses."""

    id: int | None = None
    held: bool = False
    """The tournament is paused, and no press ends that."""
    ended_early: bool = False
    """The match ends with the present round, and has a result all the same."""
    earned_seconds: float = 0
    """Each turn adds this much to a player's time bank. It is 0 at a table that has no banks."""


@dataclass(frozen=True, slots=True, repr=False)
class PracticeState:
    """The part of a table that only a practice table uses."""

    given: tuple[SavedRound, ...] = ()
    """The table plays these rounds, in place of dealing its own."""
    tag: str = ""
    """This names the given rounds, if a person may play them only once."""
    earlier_place: int | None = None
    """This is where its player came when they first played the given round, from 0."""
    moves_seen: int = 0
    """This many of the round's moves had been made before the latest press."""
    declined: tuple[int, int] | None = None
    """Its player let a four go by in this round, when this many cards were held in all."""


@dataclass(frozen=True, slots=True, repr=False)
class Table:
    id: int
    guild_id: int
    channel_id: int
    preset: str
    rules_name: str
    """The name of the server's rule set, or empty for a preset."""
    match: Match
    turn_seconds: int
    players: tuple[Player, ...]
    """Everyone in the lobby or in a seat, and newcomers waiting for the next deal."""
    host: int | None = 0
    """The host's number, if the table has one."""
    next_number: int = 1
    phase: Phase = Phase.LOBBY
    ending: Ending | None = None
    round: SavedRound = None
    round_number: int = 0
    sources: tuple[SavedSource, ...] = ()
    draws: tuple[Draw, ...] = ()
    decision: int = 0
    """Counts what players have been asked to decide, so that a press made for an earlier one is known."""
    level: Level = DEFAULT_LEVEL
    """The level of each computer that is added."""
    locked: bool = False
    removed: tuple[int, ...] = ()
    """The people who were removed. One who holds cards may still be playing their last round."""
    barred: tuple[int, ...] = ()
    """The people who are barred from the server, or disqualified from its tournament."""
    conceded: tuple[int, ...] = ()
    """The people who used a power on it, and so cannot win it."""
    has_rulings: bool = False
    """The log holds an act about it."""
    departed: tuple[Player, ...] = ()
    """Those whose seats have gone, who keep their totals and standings, and those invited to a rematch."""
    opener: int | None = None
    """The person who opened it."""
    waiting_since: float | None = None
    """When the present wait began, in Unix time."""
    resting: bool = False
    """Nobody has pressed anything for a while."""
    last_round: bool = False
    rights: DecreeRights = field(default_factory=DecreeRights)
    hints: bool = True
    language: str = "en"
    first_fired: Mapping[str, int] = field(default_factory=dict)
    """The decision after which each special rule first acted in this match."""
    winner: int | None = None
    """The first player out of the current round."""
    decreeing: bool = False
    """The winner has the decree menu open."""
    decree: Decree | None = None
    next_decree: Decree | None = None
    last_decree: Decree | None = None
    previous: PreviousRound | None = None
    """Kept at a slow table, for whoever comes back after the next deal."""
    venue: Venue = Venue.CHANNEL
    policy: Policy = Policy.CASUAL
    ends_at: float | None = None
    """When a match that is played against the clock should end, in Unix time."""
    minutes: int = 0
    """How long the match should take, if it is timed."""
    clock: MatchClock = field(default_factory=MatchClock)
    length_chosen: bool = False
    """The host chose the length, so it stays when they pick another game."""
    rematch_of: int | None = None
    """The id of the table whose players were invited to this one."""
    taken_over_at: int | None = None
    """How many moves had been made when computers were told to finish the round for everyone."""
    tournament: TournamentState = TournamentState()
    practice: PracticeState = PracticeState()

    @property
    def options(self) -> Options:
        return self.match.options

    @property
    def members(self) -> list[Player]:
        return [player for player in self.players if player.is_member]

    @property
    def dealt_in(self) -> list[Player]:
        """The humans who have a seat in this round, vacated or not. In the lobby, all of them."""
        seating = self.match.seating
        return [p for p in self.players if p.person and (p.number in seating or not seating)]

    @property
    def present(self) -> list[Player]:
        """The humans dealt in who make their own moves."""
        return [player for player in self.dealt_in if player.is_present]

    @property
    def paused(self) -> bool:
        return self.phase in _UNDER_WAY and (self.resting or self.tournament.held or self._is_deserted())

    def _is_deserted(self) -> bool:
        for player in self.players:
            if player.is_present and player.number in self.match.seating:
                return False
        return self.policy.waits_for_absent

    @property
    def is_slow(self) -> bool:
        """Played over hours or days, and not at one sitting."""
        return self.turn_seconds >= SLOW_TURN_SECONDS

    @property
    def solo(self) -> bool:
        """One human, for whom nobody else is waiting."""
        return self.policy.waits_for_absent and sum(player.is_member for player in self.dealt_in) == 1

    def player(self, number: int) -> Player:
        for player in self.players + self.departed:
            if player.number == number:
                return player
        raise Refusal(Reason.NO_SUCH_PLAYER)

    def at_seat(self, seat: int) -> Player:
        return self.player(self.match.seating[seat])

    def seat_of(self, player: Player) -> int | None:
        seating = self.match.seating
        return seating.index(player.number) if player.number in seating else None

    def person_id(self, user_id: int) -> int:
        """Who a Discord user is at this table. A stranger is 0, which is nobody's id."""
        for player in self.players + self.departed:
            if player.person and player.person.user_id == user_id:
                return player.person.id
        return 0

    def find(self, person_id: int) -> Player | None:
        return next((p for p in self.players if p.person and p.person.id == person_id), None)

    def known(self, person_id: int) -> Player | None:
        """Like `find`, but also among the departed."""
        everyone = self.players + self.departed
        return next((p for p in everyone if p.person and p.person.id == person_id), None)

    def is_removed(self, player: Player) -> bool:
        return player.person is not None and player.person.id in self.removed + self.barred

    def member(self, person_id: int) -> Player:
        """The player that a person is, or the reason that they are none."""
        player = self.known(person_id)
        if player is None or player.vacancy is Vacancy.INVITED:
            raise Refusal(Reason.NOT_SEATED)
        if not player.is_member:
            if self.is_removed(player):
                raise Refusal(Reason.REMOVED)
            raise Refusal(Reason.AWAY_TOO_LONG if player.vacancy is Vacancy.AWAY else Reason.LEFT_SEAT)
        return player

    def is_host(self, person_id: int) -> bool:
        player = self.find(person_id)
        return player is not None and player.number == self.host and player.is_member

    def require_host(self, person_id: int) -> None:
        if not self.is_host(person_id):
            raise Refusal(Reason.NOT_HOST)

    def with_player(self, number: int, **changes: Any) -> Self:
        def changed(players: tuple[Player, ...]) -> tuple[Player, ...]:
            return tuple(replace(p, **changes) if p.number == number else p for p in players)

        return replace(self, players=changed(self.players), departed=changed(self.departed))

    def with_tournament(self, **changes: Any) -> Self:
        return replace(self, tournament=replace(self.tournament, **changes))

    def with_practice(self, **changes: Any) -> Self:
        return replace(self, practice=replace(self.practice, **changes))

    def with_person(self, person: Person) -> Self:
        """The table with a person's name and preferences brought up to date."""
        player = self.known(person.id)
        return self.with_player(player.number, person=person) if player and player.person != person else self

    def closed(self, ending: Ending) -> Self:
        # Decrees hold people's own words, and nothing needs them after the match.
        table = replace(self.without_decreed_names(), decree=None, next_decree=None, last_decree=None)
        return replace(table, phase=Phase.CLOSED, ending=ending)

    def without_decreed_names(self, in_round: bool = True) -> Self:
        """The table with no name on a decreed power in its previous round, and perhaps in this one."""
        previous = self.previous and replace(
            self.previous, round=wordless_round(self.previous.round, self.options)
        )
        round_ = wordless_round(self.round, self.options) if in_round else self.round
        return replace(self, previous=previous, round=round_)
