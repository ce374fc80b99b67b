"""This module defines the one exception that refuses an action. `bot.text.refusals` puts it into words."""

from enum import StrEnum, auto


class Reason(StrEnum):
    """A reason is the code that says why an action was refused."""

    # These are about a table.
    NO_TABLE = auto()
    TABLE_CLOSED = auto()
    CHANNEL_TAKEN = auto()
    TOO_MANY_TABLES = auto()
    TOO_MANY_OPENED = auto()
    NOT_SEATED = auto()
    NOT_DEALT_IN = auto()
    LEFT_SEAT = auto()
    AWAY_TOO_LONG = auto()
    NOT_HOST = auto()
    ALREADY_DEALT = auto()
    NO_ROUND = auto()
    TOO_FEW_PLAYERS = auto()
    TOO_MANY_PLAYERS = auto()
    TABLE_FULL = auto()
    TABLE_LOCKED = auto()
    REMOVED = auto()
    SEATS_GIVEN = auto()
    PLAYED_TO_THE_END = auto()
    NO_COMPUTER = auto()
    NO_SUCH_PLAYER = auto()
    HELD = auto()
    SHUT_OUT = auto()
    STALE = auto()
    TOO_LATE = auto()
    MAY_NOT_STOP = auto()
    NO_SLOW_GAME = auto()
    NO_DECREE_NOW = auto()
    NOT_PRESIDENT = auto()
    DECREE_FORBIDDEN = auto()
    TOO_MANY_DECREES = auto()
    ALREADY_PLAYED = auto()
    NO_STARTING_AGAIN = auto()

    # These are about an order or a reaction.
    NO_TEASING = auto()
    NOT_IN_PLAY = auto()
    ALREADY_ORDERED = auto()
    NOBODY_TO_ORDER = auto()
    ORDER_OUTDATED = auto()
    ALREADY_REACTED = auto()

    # These are about a tournament.
    TOURNAMENT_OVER = auto()
    NOT_BEGUN = auto()
    ALREADY_BEGUN = auto()
    TOURNAMENT_FULL = auto()
    TOO_FEW_ENTRANTS = auto()
    NOT_ENTERED = auto()
    NO_MORE_STAGES = auto()
    KNOCKOUT_UNDER_WAY = auto()
    DISQUALIFIED = auto()
    NO_SUCH_TABLE = auto()
    NO_SUCH_TOURNAMENT = auto()
    TOO_MANY_TOURNAMENTS = auto()
    CLASH = auto()
    """The person has entered another tournament at the same time. The refusal's number is its id."""
    NO_MATCH_TO_PLAY = auto()
    STAGE_UNDER_WAY = auto()

    # These say why a tournament's table has no thread. Their values are saved.
    NO_THREAD_PERMISSION = "no_permission"
    THREAD_LIMIT = "thread_limit"
    CHANNEL_GONE = "channel_gone"
    DISCORD_UNREACHABLE = "unreachable"

    # These are about a review.
    REVIEW_QUEUE_FULL = auto()
    TOO_MANY_REVIEWS = auto()
    RULES_CORRECTED = auto()
    REVIEW_FAILED = auto()


class Refusal(Exception):
    """An action was turned down and changed nothing. It carries the data that its explanation needs."""

    def __init__(self, reason: Reason, number: int = 0, *, permissions: tuple[str, ...] = ()) -> None:
        super().__init__(reason.name)
        self.reason = reason
        self.number = number
        self.permissions = permissions
