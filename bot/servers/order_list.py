"""This module holds the list of things that a player can be ordered to do, which a manager may edit."""

from dataclasses import dataclass
from typing import Annotated
from zlib import crc32

from pydantic import Field

MOST_OWN_TASKS = 8
LONGEST_TASK = 40


@dataclass(frozen=True, slots=True)
class Task:
    """A task is one thing that a player can be ordered to do."""

    words: Annotated[str, Field(max_length=LONGEST_TASK)]
    """These are a manager's own words, or for a standard task the key of its wording."""
    is_drink: bool = False
    is_own: bool = False

    @property
    def code(self) -> str:
        """Return the name of the task in a button's id. It stays the same when the list changes."""
        return f"{crc32(f'{self.is_drink} {self.words}'.encode()):x}" if self.is_own else self.words


STANDARD_TASKS = (
    *map(Task, ("snacks", "bow", "praise", "anthem", "majesty", "joke")),
    Task("drink", is_drink=True),
    Task("toast", is_drink=True),
)


@dataclass(frozen=True, slots=True)
class OrderList:
    """This is a server's list: the standard tasks, less those that it has dropped, and then its own."""

    dropped: tuple[str, ...] = ()
    own: Annotated[tuple[Task, ...], Field(max_length=MOST_OWN_TASKS)] = ()

    def tasks(self, *, drinks: bool) -> list[Task]:
        standard = (task for task in STANDARD_TASKS if task.words not in self.dropped)
        return [task for task in (*standard, *self.own) if drinks or not task.is_drink]
