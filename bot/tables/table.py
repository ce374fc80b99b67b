"""This module defines a table and its players as immutable values. Every action returns a new table.

These fields are the saved format (see `bot.tables.saving`), so give a new one a default and rename none.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Self, TypeAlias

from pydantic import GetPydanticSchema, ValidationInfo
from pydantic_core import core_schema

from bot.people.people import Person
from bot.refusals import Reason, Refusal
from bot.servers.settings import DecreeRights
from bot.tables.decree import Decree, without_decreed_power_names
from bot.tables.match_length import MatchClock
from bot.tables.order import Order
from bot.tables.states import Ending, Phase, Policy, Presence, Reign, Source, Vacancy, Venue
from engine.match import Draw, Match
from engine.options import Options
from engine.players import DEFAULT_LEVEL, Level
from engine.players.rungs import RUNGS, Rung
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
"""This saves a `Source` as a plain string, which spares each save a Python call for every move."""


SLOW_TURN_SECONDS = 15 * 60
_UNDER_WAY = (Phase.PLAYING, Phase.BETWEEN)


@dataclass(frozen=True, slots=True)
class Player:
    """A player is a human or a computer at one table. A computer has no `person`."""

    number: int
    """This number identifies the player for the whole match, whichever seat they are in."""
    person: SavedPerson | None = None
    level: Level = DEFAULT_LEVEL
    """This is the level at which a computer plays this seat."""
    rung: int = 0
    """If this is not 0, the computer plays as this rung of the ladder, and `level` is the rung's level."""
    nickname: int = 0
    presence: Presence = Presence.HERE
    timeouts: int = 0
    passing_ahead: bool = False
    ready: bool = False
    votes_to_stop: bool = False
    forfeits: int = 0
    forfeits_before: int | None = None
    """They owed this many forfeits when the round was dealt. It is None if that was not noted."""
    driver: bool = False
    """A player who is the designated driver owes no forfeits."""
    vacancy: Vacancy | None = None
    first_round: int = 1
    missed: int = 0
    """This counts the rounds from which the player has been absent since they joined."""
    missed_while_removed: int = 0
    """They missed this many rounds while removed. Those are excused if the removal is undone."""
    excused_moves: int = 0
    """This many of the round's moves came before a removal was undone, and do not count as absence."""
    spare_seconds: float | None = None
    """These are the seconds left in the player's time bank, or None at a table without time banks."""
    arrived: bool = True
    """This is false for a player who was seated without a lobby, until they first press something."""

    @property
    def strength(self) -> Level | Rung:
        """Return the rung or the level that a computer in this seat plays as."""
        return RUNGS[self.rung - 1] if self.rung else self.level

    @property
    def is_member(self) -> bool:
        """Return whether this is a human who has not left the table."""
        return self.person is not None and self.presence is not Presence.VACATED

    @property
    def is_present(self) -> bool:
        """Return whether this is a human who is neither away nor gone, and so makes their own moves."""
        return self.person is not None and self.presence is Presence.HERE


@dataclass(frozen=True, slots=True, repr=False)
class PreviousRound:
    seating: tuple[int, ...]
    round: SavedRound
    sources: tuple[Source, ...]


@dataclass(frozen=True, slots=True)
class TournamentState:
    """This is the part of a table's state that only a tournament's table uses."""

    id: int | None = None
    held: bool = False
    """This is true while the tournament is paused. Players cannot end that pause."""
    ended_early: bool = False
    """If this is true, the match ends after the current round and still has a winner."""
    earned_seconds: float = 0
    """Each turn adds this much to a player's time bank. It is 0 at a table that has no banks."""


@dataclass(frozen=True, slots=True, repr=False)
class PracticeState:
    """This is the part of a table's state that only a practice table uses."""

    given: tuple[SavedRound, ...] = ()
    """The table plays these rounds, in place of dealing its own."""
    tag: str = ""
    """This names the given rounds, if a person may play them only once."""
    rung: int = 0
    """The table is a match against this rung of the ladder, or a second try at a round of one."""
    earlier_place: int | None = None
    """This is where its player came when they first played the given round, from 0."""
    moves_seen: int = 0
    """The player has already seen this many of the round's moves."""
    declined: tuple[int, int] | None = None
    """This marks the pile on which the player declined to complete a four of a kind, as the round's number
    and the count of cards in all hands.
    """


@dataclass(frozen=True, slots=True)
class PeckingOrder:
    """These are the seats and the finishing order with which a match ended, for the one that plays on.

    A human is given by their person id. The first computer is -1, the second is -2, and so on.
    """

    seating: tuple[int, ...]
    order: tuple[int, ...]
    reign: int | None = None
    """The first in the order had won this many rounds in a row, if that is known."""


@dataclass(frozen=True, slots=True, repr=False)
class Table:
    """A table is the whole state of one match: its players, rules, current round and clocks."""

    id: int
    guild_id: int
    channel_id: int
    preset: str
    rules_name: str
    """This is the name of the server's saved rule set, or empty if the table plays a preset."""
    match: Match
    turn_seconds: int
    players: tuple[Player, ...]
    """The players are everyone in the lobby or in a seat, and newcomers who wait for the next deal."""
    host: int | None = 0
    """This is the host's player number, or None if the table has no host."""
    next_number: int = 1
    phase: Phase = Phase.LOBBY
    ending: Ending | None = None
    round: SavedRound = None
    round_number: int = 0
    sources: tuple[SavedSource, ...] = ()
    draws: tuple[Draw, ...] = ()
    decision: int = 0
    """This rises with each new decision, which shows that a button drawn for an earlier one is stale."""
    level: Level = DEFAULT_LEVEL
    """Computers that are added to the table play at this level."""
    locked: bool = False
    removed: tuple[int, ...] = ()
    """These are the ids of the people who were removed. One may still be finishing the current round."""
    barred: tuple[int, ...] = ()
    """These are the ids of the people who are barred from the server or disqualified from the tournament."""
    conceded: tuple[int, ...] = ()
    """These are the ids of the people who cannot win because they removed a rival or stopped the match."""
    has_rulings: bool = False
    """This is true if the moderation log has an entry about this table."""
    departed: tuple[Player, ...] = ()
    """These players have no seat now: they left and keep their points, or were invited to a rematch."""
    opener: int | None = None
    """This is the id of the person who opened the table."""
    waiting_since: float | None = None
    """This is when the table began its current wait, in Unix time."""
    resting: bool = False
    """This is true when the table is paused because nobody has pressed anything for a while."""
    last_round: bool = False
    rights: DecreeRights = field(default_factory=DecreeRights)
    hints: bool = True
    teasing: bool = True
    orders: tuple[Order, ...] = ()
    """These are the orders of the latest round, and any that were given since its result."""
    language: str = "en"
    first_fired: Mapping[str, int] = field(default_factory=dict)
    """This maps each special rule to the number of the decision at which it first acted in this match."""
    winner: int | None = None
    """This is the number of the player who went out first in the current round."""
    reign: Reign | None = None
    came_first: int | None = None
    came_last: int | None = None
    """These two players won and lost the round before. If they have left, others wear their titles."""
    decreeing: bool = False
    """This is true while the round's winner has the decree menu open."""
    decree: Decree | None = None
    next_decree: Decree | None = None
    last_decree: Decree | None = None
    previous: PreviousRound | None = None
    """A slow table keeps its previous round, to show to players who come back after the next deal."""
    venue: Venue = Venue.CHANNEL
    policy: Policy = Policy.CASUAL
    ends_at: float | None = None
    """This is when a timed match should end, in Unix time."""
    minutes: int = 0
    """This is the length of a timed match, or 0 if the match is not timed."""
    clock: MatchClock = field(default_factory=MatchClock)
    length_chosen: bool = False
    """This is true if the host chose the match's length, which then stays when they pick other rules."""
    instant_passes: bool = False
    """If this is true, every seat that cannot play passes at once."""
    rematch_of: int | None = None
    """If this table is a rematch, this is the id of the earlier table."""
    plays_on_from: PeckingOrder | None = None
    """If this is set, the first round keeps the earlier table's seats and titles."""
    taken_over_at: int | None = None
    """This is how many moves had been made when computers began to finish the round for everyone."""
    tournament: TournamentState = TournamentState()
    practice: PracticeState = PracticeState()

    @property
    def options(self) -> Options:
        return self.match.options

    @property
    def members(self) -> list[Player]:
        return [player for player in self.players if player.is_member]

    @property
    def invited(self) -> list[Person]:
        """Return those who were asked back from the earlier table, and could still come but have not."""
        asked = (p for p in self.departed if p.vacancy is Vacancy.INVITED and not self.is_removed(p))
        return [player.person for player in asked if player.person and player.person.user_id]

    @property
    def dealt_in(self) -> list[Player]:
        """Return the humans who have a seat in this round, even if they have left.

        In the lobby, return them all.
        """
        seating = self.match.seating
        return [p for p in self.players if p.person and (p.number in seating or not seating)]

    @property
    def present(self) -> list[Player]:
        """Return the humans who are dealt in and are neither away nor gone."""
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
        """Return whether turns are so long that the match is played over hours or days."""
        return self.turn_seconds >= SLOW_TURN_SECONDS

    @property
    def solo(self) -> bool:
        """Return whether only one human is playing, so that nobody else waits for their moves."""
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
        """Return the person id of a Discord user at this table, or 0 if the table does not know them."""
        for player in self.players + self.departed:
            if player.person and player.person.user_id == user_id:
                return player.person.id
        return 0

    def find(self, person_id: int) -> Player | None:
        return next((p for p in self.players if p.person and p.person.id == person_id), None)

    def known(self, person_id: int) -> Player | None:
        """Return a person's player, even if they have left the table, or None if there is none."""
        everyone = self.players + self.departed
        return next((p for p in everyone if p.person and p.person.id == person_id), None)

    def is_removed(self, player: Player) -> bool:
        return player.person is not None and player.person.id in self.removed + self.barred

    def member(self, person_id: int) -> Player:
        """Return a person's player, or raise a refusal that says why they are not at the table."""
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
        """Return the table with a person's name and preferences brought up to date."""
        player = self.known(person.id)
        return self.with_player(player.number, person=person) if player and player.person != person else self

    def closed(self, ending: Ending) -> Self:
        # Decrees and orders hold people's own words, and nothing needs them after the match.
        table = replace(self.without_decreed_names(), decree=None, next_decree=None, last_decree=None)
        return replace(table, phase=Phase.CLOSED, ending=ending, orders=())

    def without_decreed_names(self, in_round: bool = True) -> Self:
        """Return the table with the names of decreed powers removed from its previous round, and from its
        current round too if `in_round` is true.
        """
        previous = self.previous and replace(
            self.previous, round=without_decreed_power_names(self.previous.round, self.options)
        )
        round_ = without_decreed_power_names(self.round, self.options) if in_round else self.round
        return replace(self, previous=previous, round=round_)
