"""Roles that are given as prizes, and what can keep the bot from giving one."""

from enum import Enum, StrEnum, auto
from typing import NamedTuple


class Prize(StrEnum):
    TOURNAMENT = "tournament"
    SEASON = "season"


class RoleChange(NamedTuple):
    """A request that is owed to Discord."""

    guild_id: int
    role_id: int
    user_id: int
    give: bool


class RoleProblem(Enum):
    GONE = auto()
    EVERYONE = auto()
    MANAGED = auto()
    ABOVE_BOT = auto()
    NO_PERMISSION = auto()
    MEMBER_LEFT = auto()
    REFUSED = auto()
    NO_ANSWER = auto()
