"""Computer players. Each chooses a move from one seat's view alone."""

from enum import StrEnum


class Level(StrEnum):
    EASY = "easy"
