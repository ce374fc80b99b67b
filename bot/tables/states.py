"""This module holds the enums that describe a table and its seats. Their values are stored in saves."""

from enum import StrEnum
from typing import NamedTuple


class Venue(StrEnum):
    """A venue says where a table's messages are shown."""

    CHANNEL = "channel"
    """The table posts in a channel, which holds one table at a time. Each player has a private hand."""
    TOKENS = "tokens"
    """The table is public, but the bot cannot post there and writes only through interaction tokens."""
    PRIVATE = "private"
    """The table is one private message, which only its player sees."""


class Phase(StrEnum):
    LOBBY = "lobby"
    PLAYING = "playing"
    BETWEEN = "between"
    CLOSED = "closed"


class Ending(StrEnum):
    WON = "won"
    STOPPED = "stopped"
    EXPIRED = "expired"
    REPLACED = "replaced"
    CHANNEL_GONE = "channel_gone"


class Presence(StrEnum):
    HERE = "here"
    AWAY = "away"
    VACATED = "vacated"


class Vacancy(StrEnum):
    """A vacancy says why a player's seat is empty."""

    LEFT = "left"
    AWAY = "away"
    REMOVED = "removed"
    INVITED = "invited"
    """The player was invited to a rematch, and has not joined it yet."""


class Source(StrEnum):
    """A source says who or what made a move."""

    PLAYER = "player"
    TIMEOUT = "timeout"
    COMPUTER = "computer"
    FORCED = "forced"
    """The move was an instant pass, made for a person who had no play."""
    GIVEN = "given"
    """The move was part of the prepared round with which a practice table started."""


class Reaction(StrEnum):
    LAUGH = "laugh"
    CLAP = "clap"
    GASP = "gasp"
    GLOAT = "gloat"


class Unplaced(StrEnum):
    """These are the reasons that a player cannot win a match."""

    ABSENT = "absent"
    REMOVED = "removed"
    CONCEDED = "conceded"
    """The player changed the match as a host, moderator or organiser, for example by removing a rival."""
    FORGOTTEN = "forgotten"


class Policy(StrEnum):
    """A policy says what kind of table this is, which decides what its players may do."""

    CASUAL = "casual"
    TOURNAMENT = "tournament"
    PRACTICE = "practice"
    DAILY = "daily"
    """One person plays the daily deal's prepared rounds, once and without hints."""
    LADDER = "ladder"
    """One person plays a rung of the ladder, without hints. Any end to the match but a win is a loss."""
    RETRY = "retry"
    """One person plays an earlier round again, from one of its moves on."""

    @property
    def is_practice(self) -> bool:
        """Return whether the table seats one person privately, with no clock and no effect on the boards."""
        return self in _PRACTICE

    @property
    def takes_newcomers(self) -> bool:
        return self is Policy.CASUAL

    @property
    def has_host(self) -> bool:
        """Return whether the table has a host, who may lock it and remove other players."""
        return self is Policy.CASUAL

    @property
    def players_may_stop(self) -> bool:
        return self not in (Policy.TOURNAMENT, Policy.DAILY)

    @property
    def allows_decrees(self) -> bool:
        return self is Policy.CASUAL

    @property
    def waits_for_absent(self) -> bool:
        """Return whether the table pauses with no human present, and frees absent players' seats."""
        return self is not Policy.TOURNAMENT

    @property
    def allows_hints(self) -> bool:
        return self not in (Policy.TOURNAMENT, Policy.DAILY, Policy.LADDER)


_PRACTICE = (Policy.PRACTICE, Policy.DAILY, Policy.LADDER, Policy.RETRY)


class Reign(NamedTuple):
    """A reign is the run of rounds that the latest round's winner has won."""

    player: int
    rounds: int | None
    """This is None for a run that began before the table kept count."""
