"""The states that a table and its seats can be in. Their values are saved."""

from enum import StrEnum


class Venue(StrEnum):
    """Where a table is shown."""

    CHANNEL = "channel"
    """Public messages in a channel, which holds one such table at a time, and a hand for each player."""
    TOKENS = "tokens"
    """The same, where the bot cannot write by channel id and has only the tokens of interactions."""
    PRIVATE = "private"
    """Its player's hand alone."""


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
    """Why a seat was vacated."""

    LEFT = "left"
    AWAY = "away"
    REMOVED = "removed"
    INVITED = "invited"
    """It was never taken: its player was asked to a rematch, and has not come."""


class Source(StrEnum):
    """Who made a move."""

    PLAYER = "player"
    TIMEOUT = "timeout"
    COMPUTER = "computer"
    GIVEN = "given"
    """It was already made when a practice table took the round up."""


class Unplaced(StrEnum):
    """Why a player cannot win a match."""

    ABSENT = "absent"
    REMOVED = "removed"
    CONCEDED = "conceded"
    """They used a power on it."""
    FORGOTTEN = "forgotten"
