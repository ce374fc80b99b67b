"""This module defines the views of a table: plain data that holds nothing its reader may not see."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from bot.boards.results import Awards
from bot.servers.settings import DecreeRights
from bot.tables.decree import Decree
from bot.tables.order import Order
from bot.tables.states import (
    Ending,
    Phase,
    Policy,
    Presence,
    Reaction,
    Reign,
    Source,
    Unplaced,
    Vacancy,
    Venue,
)
from engine.cards import Card
from engine.match import Draw, Match
from engine.options import Options
from engine.players import Level
from engine.views import PublicView, SeatView


class PlayerView(NamedTuple):
    """This is what everyone may know about a player."""

    number: int
    is_human: bool
    user_id: int | None
    name: str
    """The name is empty for a computer, and for someone who has been forgotten."""
    level: Level
    rung: int
    nickname: int
    presence: Presence
    vacancy: Vacancy | None
    is_member: bool
    is_removed: bool
    ready: bool
    forfeits: int
    round_forfeits: int | None
    """This many of their forfeits are from the latest round. It is None if that is not known."""
    may_be_teased: bool
    driver: bool
    missed: int
    unplaced: Unplaced | None
    """Once the table has closed, this says why the player could not win, if they could not."""
    warned: bool
    """This says whether the player has run out of time, and would be away if they did so again."""


class RoundView(NamedTuple):
    """This is the public view of a round, with who sat where and who made each move."""

    seated: tuple[PlayerView, ...]
    public: PublicView
    sources: tuple[Source, ...]


class Standing(NamedTuple):
    player: PlayerView
    may_win: bool


@dataclass(frozen=True, slots=True, weakref_slot=True, eq=False)
class TableView:
    """This is what the whole channel may know about a table.

    One is made for each saved change, so views are compared by identity.
    """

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
    teasing: bool
    locked: bool
    phase: Phase
    ending: Ending | None
    paused: bool
    resting: bool
    last_round: bool
    ends_at: int | None
    """This is when a timed match should end, in Unix time. It is None while the match is paused."""
    minutes: int
    instant_passes: bool
    is_rematch: bool
    plays_on: bool
    """This is true if the first round keeps the seats and titles of the earlier table."""
    tournament_id: int | None
    held: bool
    """This is true while the table's tournament is paused."""
    players: tuple[PlayerView, ...]
    departed: tuple[PlayerView, ...]
    host: int | None
    round: PublicView | None
    sources: tuple[Source, ...]
    previous: RoundView | None
    """At a slow table, this is the previous round."""
    round_number: int
    draws: tuple[Draw, ...]
    decision: int
    first_fired: Mapping[str, int]
    awaited: tuple[PlayerView, ...]
    deadline: int | None
    """This is when the current wait ends, in Unix time, or None if no countdown is shown."""
    votes_needed: int
    """This many more players must vote to stop the match. It is 0 until someone has voted."""
    decree: Decree | None
    next_decree: Decree | None
    """This is the decree for the next round. It is None until its author has closed the decree menu."""
    next_president: PlayerView | None
    decreeing: PlayerView | None
    """This is the player who has the decree menu open, if anyone has."""
    decree_awaited: bool
    standings: tuple[Standing, ...]
    """These are the final standings, which are empty until the table closes."""
    winner: PlayerView | None
    loser: PlayerView | None
    awards: Awards
    """These are the achievements and rating changes that the latest result earned."""
    moves_seen: int
    """At a practice table, the player has already seen this many of the round's moves."""
    earlier_place: int | None
    reign: Reign | None
    came_first: int | None
    came_last: int | None
    left_holding: tuple[Card, ...]
    """Once a round is over, these are the cards that the player who came last still held."""
    has_rulings: bool
    short_turn: bool
    """This is true if the turn is shortened because its player has used up their time bank."""
    orders: tuple[Order, ...]
    reactions: tuple[tuple[int | None, Reaction], ...]
    """Each reaction comes with its player's number, or with None if a watcher made it."""
    lacking: tuple[str, ...] | None = None
    """These are the permissions that the bot lacks for posting here, or None while it may post."""

    @property
    def options(self) -> Options:
        return self.match.options

    @property
    def rung(self) -> int:
        """Return the highest rung of the ladder that is seated, or 0 if there is none."""
        return max((player.rung for player in self.players), default=0)

    @property
    def members(self) -> list[PlayerView]:
        return [player for player in self.players if player.is_member]

    @property
    def invited(self) -> list[PlayerView]:
        """Return those who were asked back from the earlier table, and could still come but have not."""
        return [p for p in self.departed if p.vacancy is Vacancy.INVITED and p.user_id and not p.is_removed]

    @property
    def dealt_in(self) -> list[PlayerView]:
        seating = self.match.seating
        return [p for p in self.players if p.is_human and (p.number in seating or not seating)]

    @property
    def waiting_for(self) -> tuple[PlayerView, ...]:
        """Return the humans who have yet to move or, between rounds, to press Next round."""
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

    def place_of(self, player: PlayerView) -> int | None:
        """Return a player's place in the pecking order, from 0. Nobody has one until a round has ended."""
        order = self.match.order
        return order.index(player.number) if player.number in order else None

    def of_user(self, user_id: int) -> PlayerView | None:
        """Return the player who is this Discord user, even if they have left the table."""
        return next((player for player in self.players + self.departed if player.user_id == user_id), None)

    def is_host(self, user_id: int) -> bool:
        player = self.of_user(user_id)
        return player is not None and player.is_member and player.number == self.host


@dataclass(frozen=True, slots=True)
class HandView:
    """This is what one player may know: the public table and their own hand."""

    table: TableView
    player: PlayerView
    seat: SeatView | None
    """This is the player's view of the round.

    It is None in the lobby, and for a newcomer until the next deal.
    """
    passing_ahead: bool
    auto_pass: bool
    text_cards: bool
    may_order: bool = False
    reaction: Reaction | None = None
    """This is the player's reaction, while it is on the table or on its way there."""


@dataclass(frozen=True, slots=True)
class DecreeView:
    """This is what the new President is shown while choosing a decree."""

    table: TableView
    chosen: Decree | None
    rights: DecreeRights
    allowed: tuple[str, ...]
    can_repeat: bool


class Mention(NamedTuple):
    """This is a player who is to be mentioned because the table is waiting for them."""

    user_id: int
    silent: bool
    """This is true if the player's turn will be passed automatically, so that they need no notification."""


class ShownTable(Protocol):
    """This is the part of a live table that the code which posts its messages may use."""

    def view(self) -> TableView: ...

    def hand(self, user_id: int) -> HandView | None:
        """Return a user's view of their hand, or None if they are not at the table."""

    def mentions(self) -> list[Mention]: ...

    def shown(self, decision: int) -> None:
        """Record that the message for this decision has reached Discord, so that its player can see it."""

    def set_lacking(self, lacking: tuple[str, ...] | None) -> None:
        """Say which permissions keep the bot from posting, or with None that it may post again.

        Until it may, a match stays paused and takes no move. An empty tuple is a refusal with no known cause.
        """

    async def pause(self) -> None:
        """Pause the table, because its messages cannot be shown for now."""

    async def close_unshown(self) -> None:
        """Close the table, because its messages can never be shown again."""
