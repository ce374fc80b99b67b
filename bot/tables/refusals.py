"""Why a table turns an action down. The words for each reason are in `bot.text.refusals`."""

from enum import Enum, auto


class Reason(Enum):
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


class Refusal(Exception):
    """An action that changed nothing, with the number that its explanation needs."""

    def __init__(self, reason: Reason, number: int = 0) -> None:
        super().__init__(reason.name)
        self.reason = reason
        self.number = number


class ShutOut(Refusal):
    """The bot may not post where the table is. It is `lacking` these permissions, if any are to blame."""

    def __init__(self, lacking: tuple[str, ...]) -> None:
        super().__init__(Reason.SHUT_OUT)
        self.lacking = lacking
