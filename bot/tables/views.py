"""What a screen may know of a table: plain data, with nothing in it that its reader may not see."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from bot.boards.results import Awards
from bot.servers.settings import DecreeRights
from bot.tables.decree import Decree
from bot.tables.states import Ending, Phase, Policy, Presence, Source, Unplaced, Vacancy, Venue
from engine.match import Draw, Match
from engine.options import Options
from engine.players import Level
from engine.views import PublicView, SeatView


class PlayerView(NamedTuple):
    """A player as everyone sees them."""

    number: int
    is_human: bool
    user_id: int | None
    name: str
    """Empty for a computer, and for someone who has been forgotten."""
    level: Level
    nickname: int
    presence: Presence
    vacancy: Vacancy | None
    is_member: bool
    is_removed: bool
    ready: bool
    forfeits: int
    driver: bool
    missed: int
    unplaced: Unplaced | None
    """Why they could not win, once the table has closed."""
    timeouts: int
    """How many turns running their time has run out."""


class RoundView(NamedTuple):
    """A round, who sat where in it, and who made each move."""

    seated: tuple[PlayerView, ...]
    public: PublicView
    sources: tuple[Source, ...]


class Standing(NamedTuple):
    player: PlayerView
    may_win: bool


@dataclass(frozen=True, slots=True, weakref_slot=True, eq=False)
class TableView:
    """What the whole channel may know. There is one for each saved change, so it compares by identity."""

    id: int
    guild_id: int
    channel_id: int
    venue: Venue
    policy: Policy
    language: str
    preset: str
    rules_name: str
    match: Match
    turn_seconds: int
    is_slow: bool
    level: Level
    hints: bool
    locked: bool
    phase: Phase
    ending: Ending | None
    paused: bool
    resting: bool
    last_round: bool
    ends_at: int | None
    """When a match that is played against the clock should end, in Unix time. None while it is paused."""
    minutes: int
    is_rematch: bool
    tournament_id: int | None
    held: bool
    """Its tournament is paused."""
    players: tuple[PlayerView, ...]
    departed: tuple[PlayerView, ...]
    host: int | None
    round: PublicView | None
    sources: tuple[Source, ...]
    previous: RoundView | None
    """The round before, at a slow table."""
    round_number: int
    draws: tuple[Draw, ...]
    decision: int
    first_fired: Mapping[str, int]
    awaited: tuple[PlayerView, ...]
    deadline: int | None
    """When the wait ends, in Unix time, if players should see it."""
    votes_needed: int
    """How many more must ask for the match to stop; 0 until someone has."""
    decree: Decree | None
    next_decree: Decree | None
    """None until its President has closed the menu."""
    next_president: PlayerView | None
    decreeing: PlayerView | None
    """Whoever has the decree menu open."""
    decree_awaited: bool
    standings: tuple[Standing, ...]
    """Empty until the table closes."""
    winner: PlayerView | None
    awards: Awards
    """What the last result earned."""
    moves_seen: int
    """At a practice table, the round's moves after this many are news."""
    earlier_place: int | None
    has_rulings: bool
    short_turn: bool
    """Whoever is awaited has used up their time bank."""
    lacking: tuple[str, ...] | None = None
    """None while the bot may post where the table is. Otherwise these are the permissions that it lacks."""

    @property
    def options(self) -> Options:
        return self.match.options

    @property
    def members(self) -> list[PlayerView]:
        return [player for player in self.players if player.is_member]

    @property
    def dealt_in(self) -> list[PlayerView]:
        seating = self.match.seating
        return [p for p in self.players if p.is_human and (p.number in seating or not seating)]

    @property
    def waiting_for(self) -> tuple[PlayerView, ...]:
        """The humans who have yet to move, or at a result to be ready."""
        if self.phase is not Phase.BETWEEN or self.paused:
            return self.awaited
        present = (player for player in self.dealt_in if player.presence is Presence.HERE)
        return tuple(player for player in present if not player.ready or player == self.decreeing)

    @property
    def computer_moved_last(self) -> bool:
        return self.sources[-1:] == (Source.COMPUTER,)

    def player(self, number: int) -> PlayerView:
        for player in self.players + self.departed:
            if player.number == number:
                return player
        raise LookupError(number)

    def at_seat(self, seat: int) -> PlayerView:
        return self.player(self.match.seating[seat])

    def of_user(self, user_id: int) -> PlayerView | None:
        """Among the departed too."""
        return next((player for player in self.players + self.departed if player.user_id == user_id), None)

    def is_host(self, user_id: int) -> bool:
        player = self.of_user(user_id)
        return player is not None and player.is_member and player.number == self.host


@dataclass(frozen=True, slots=True)
class HandView:
    """What one player may know."""

    table: TableView
    player: PlayerView
    seat: SeatView | None
    """None in the lobby, and for a newcomer until the next deal."""
    passing_ahead: bool
    auto_pass: bool
    text_cards: bool


@dataclass(frozen=True, slots=True)
class DecreeView:
    """What the new President may know while choosing."""

    table: TableView
    chosen: Decree | None
    rights: DecreeRights
    allowed: tuple[str, ...]
    can_repeat: bool


class Mention(NamedTuple):
    """Someone whom the table waits for, and who wants to be told."""

    user_id: int
    silent: bool
    """Their pass is automatic."""


class ShownTable(Protocol):
    def view(self) -> TableView: ...

    def hand(self, user_id: int) -> HandView | None:
        """None for someone who is not at the table."""

    def mentions(self) -> list[Mention]: ...

    def shown(self, decision: int) -> None:
        """A message that asks for this decision has reached Discord, so its player could know."""

    def set_lacking(self, lacking: tuple[str, ...] | None) -> None:
        """Say which permissions keep the bot from posting, or with None that it may post again.

        Until it may, a match stays paused and takes no move. An empty tuple is a refusal with no known cause.
        """

    async def pause(self) -> None:
        """Nothing can be shown for now."""

    async def close_unshown(self) -> None:
        """Nothing can ever be shown again."""
