"""Computer players. Each chooses a move from one seat's view alone."""

from enum import StrEnum


class Level(StrEnum):
    """Weakest first. These values are stored: never rename one."""

    EASY = "easy"
    NORMAL = "normal"
    EXPERT = "expert"


DEFAULT_LEVEL = Level.NORMAL
"""Who fills a seat unless a host says otherwise."""
