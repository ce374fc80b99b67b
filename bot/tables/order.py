"""This module defines an order, which a player gives to someone of lower rank. It is saved with its table."""

from dataclasses import dataclass

from bot.servers.order_list import Task

MOVES_ON_TABLE = 3
"""The table shows one order at a time, for this many moves."""


@dataclass(frozen=True, slots=True)
class Order:
    by: int
    """This is the number of the player who gave the order."""
    to: int
    task: Task | None
    """This is None once either player has been forgotten."""
    places: tuple[int, int | None]
    """These places gave the two players their titles at the time. The second player may have had none."""
    seats: int
    rounds_played: int
    """A player has one order from each result until the next."""
    given_at: int
    """This is the table's decision when the order was given."""
    shown_at: int
    """The table shows the order from this decision on. It is a later one, so that no edit is added."""
    is_forfeit: bool = False
