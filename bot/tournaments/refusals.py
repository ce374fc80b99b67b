"""Why a tournament turns an action down."""

from enum import Enum, auto


class Objection(Enum):
    OVER = auto()
    NOT_BEGUN = auto()
    ALREADY_BEGUN = auto()
    FULL = auto()
    TOO_FEW = auto()
    NOT_ENTERED = auto()
    NO_MORE_STAGES = auto()
    KNOCKOUT_UNDER_WAY = auto()
    DISQUALIFIED = auto()
    NO_SUCH_TABLE = auto()
    NO_SUCH_TOURNAMENT = auto()
    TOO_MANY_TOURNAMENTS = auto()
    CLASH = auto()
    """They have entered another that is played at the same time. The number is its id."""
    NO_MATCH_TO_PLAY = auto()
    STAGE_UNDER_WAY = auto()


class TournamentRefusal(Exception):
    """An action that changed nothing, with the number that its explanation needs."""

    def __init__(self, objection: Objection, number: int = 0) -> None:
        super().__init__(objection.name)
        self.objection = objection
        self.number = number
