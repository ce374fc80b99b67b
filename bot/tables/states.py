"""The states that a table and its seats can be in, and what it is for. Their values are saved."""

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


class Policy(StrEnum):
    CASUAL = "casual"
    TOURNAMENT = "tournament"
    PRACTICE = "practice"
    DAILY = "daily"
    """Practice on given deals, which one person plays once and without help."""
    RETRY = "retry"
    """Practice on a round that was played before, from one of its moves on."""

    @property
    def is_practice(self) -> bool:
        """Whether it seats one person, in private and with no clock, and its rounds reach no board."""
        return self in _PRACTICE

    @property
    def takes_newcomers(self) -> bool:
        return self is Policy.CASUAL

    @property
    def has_host(self) -> bool:
        """Whether one of its players may lock it and remove others."""
        return self is Policy.CASUAL

    @property
    def players_may_stop(self) -> bool:
        return self not in (Policy.TOURNAMENT, Policy.DAILY)

    @property
    def allows_decrees(self) -> bool:
        return self is Policy.CASUAL

    @property
    def waits_for_absent(self) -> bool:
        """Whether it pauses for them and gives up their seats. Otherwise computers play on for them."""
        return self is not Policy.TOURNAMENT

    @property
    def allows_hints(self) -> bool:
        return self not in (Policy.TOURNAMENT, Policy.DAILY)


_PRACTICE = (Policy.PRACTICE, Policy.DAILY, Policy.RETRY)
